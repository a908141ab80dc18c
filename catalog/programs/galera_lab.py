"""MariaDB with Galera. The first pod starts the cluster when it has no data."""

from typing import Any

import pymysql

from lab.manifests import Container, Release, release, shell
from lab.pod import Pod
from lab.program import Program

SETTINGS = """
[mysqld]
datadir=/data/mysql
socket=/tmp/mysql.sock
skip-name-resolve
innodb_buffer_pool_size=16M
innodb_log_file_size=8M
binlog_format=ROW
wsrep_on=ON
wsrep_provider=/usr/lib/galera/libgalera_smm.so
wsrep_cluster_name=lab
wsrep_cluster_address=gcomm://galera-0.galera,galera-1.galera,galera-2.galera
"""
START = """
mkdir -p /data/mysql
if [ $POD_INDEX = 0 ] && [ ! -d /data/mysql/mysql ]; then
  mariadb-install-db --no-defaults --datadir=/data/mysql --innodb-log-file-size=8M \\
    --auth-root-authentication-method=normal
  first=--wsrep-new-cluster
fi
exec mariadbd --defaults-file=/config/my.cnf --bind-address=$POD_IP --wsrep-node-address=$POD_IP $first \\
  --wsrep-provider-options="gmcast.listen_addr=tcp://$POD_IP:4567;gcache.size=8M"
"""


class Galera(Program):
    name = entry = "galera"
    packages = ["debian:mariadb-server"]
    version = ["mariadbd", "--version"]

    def chart(self, members: int, factor: dict[str, int]) -> Release:
        container = Container("mariadb", "mariadb", shell(START), 3306)
        return release(self.name, members, container, files={"my.cnf": SETTINGS}, in_order=True)

    def form(self, pods: list[Pod]) -> None:
        self.query(pods[0], "CREATE TABLE IF NOT EXISTS test.stored (name VARCHAR(40) PRIMARY KEY)")

    def write(self, pod: Pod, key: str) -> None:
        self.query(pod, "REPLACE INTO test.stored VALUES (%s)", key)

    def holds(self, pod: Pod, key: str) -> bool:
        return bool(self.query(pod, "SELECT name FROM test.stored WHERE name = %s", key))

    def query(self, pod: Pod, statement: str, *values: str) -> Any:
        connection = pymysql.connect(host=pod.host, user="root", autocommit=True, read_timeout=5, ssl_disabled=True)
        with connection, connection.cursor() as cursor:
            return cursor.execute(statement, values)
