"""PostgreSQL, where the first pod is the primary and the others stream from it."""

import psycopg

from lab.manifests import Container, Release, release, shell
from lab.pod import Pod
from lab.program import Program

START = """
if [ ! -f $PGDATA/PG_VERSION ] && [ $POD_INDEX = 0 ]; then
  initdb --username=postgres --auth=trust --no-sync
elif [ ! -f $PGDATA/PG_VERSION ]; then
  pg_basebackup --host=postgresql-0.postgresql --username=postgres --pgdata=$PGDATA --write-recovery-conf \\
    --checkpoint=fast --no-sync
fi
exec postgres -c config_file=/config/postgresql.conf -c listen_addresses=$POD_IP
"""


class PostgreSql(Program):
    name = entry = "postgresql"
    packages = ["conda:postgresql"]
    version = ["postgres", "--version"]
    factors = {"synchronous_standby_names": 3}

    def chart(self, members: int, factor: dict[str, int]) -> Release:
        standbys = factor.get("synchronous_standby_names", members // 2)
        names = f"ANY {standbys} (*)" if standbys else ""
        text = f"shared_buffers = 16MB\nwal_keep_size = 256MB\nsynchronous_standby_names = '{names}'\n"
        container = Container("postgresql", "postgres", shell(START), 5432, {"PGDATA": "/data/postgresql"})
        return release(self.name, members, container, files={"postgresql.conf": text}, in_order=True)

    def form(self, pods: list[Pod]) -> None:
        self.query(pods[0], "CREATE TABLE IF NOT EXISTS stored (name text)")

    def write(self, pod: Pod, key: str) -> None:
        self.query(pod, "INSERT INTO stored VALUES (%s)", key)

    def holds(self, pod: Pod, key: str) -> bool:
        return self.query(pod, "SELECT name FROM stored WHERE name = %s", key) > 0

    def query(self, pod: Pod, statement: str, *values: str) -> int:
        with psycopg.connect(host=pod.host, user="postgres", autocommit=True, connect_timeout=3) as connection:
            return connection.execute(statement.encode(), values).rowcount
