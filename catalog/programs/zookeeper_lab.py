"""ZooKeeper with a static list of servers in its file."""

from collections.abc import Iterator
from contextlib import contextmanager

from kazoo.client import KazooClient

from lab.manifests import Container, Release, release, shell
from lab.moves import Apply
from lab.pod import Pod
from lab.program import Edit, Program

JARS = ":".join(f"/usr/share/java/{jar}.jar" for jar in ["zookeeper", "slf4j-simple"])
JAVA = f"java -Xmx96m -Xshare:auto -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -cp {JARS}"
START = f"""
echo $((POD_INDEX + 1)) >/data/myid
(cat /config/zoo.cfg; echo "clientPortAddress=$POD_IP") >/tmp/zoo.cfg
exec {JAVA} org.apache.zookeeper.server.quorum.QuorumPeerMain /tmp/zoo.cfg
"""


class ZooKeeper(Program):
    name = entry = "zookeeper"
    packages = ["debian:libzookeeper-java", "conda:openjdk=17"]
    version = [*JAVA.split(), "org.apache.zookeeper.version.VersionInfoMain"]
    extra: list[str] = []

    def chart(self, members: int, factor: dict[str, int]) -> Release:
        servers = [f"server.{index + 1}={host}:2888:3888" for index, host in enumerate(self.hosts(members))]
        basics = ["dataDir=/data", "clientPort=2181", "tickTime=1000", "initLimit=10", "syncLimit=5"]
        text = "\n".join([*basics, "admin.enableServer=false", *self.extra, *servers]) + "\n"
        container = Container("zookeeper", "zookeeper", shell(START), 2181)
        return release(self.name, members, container, files={"zoo.cfg": text})

    def write(self, pod: Pod, key: str) -> None:
        with self.session(pod) as client:
            client.create(f"/{key}")

    def holds(self, pod: Pod, key: str) -> bool:
        with self.session(pod) as client:
            client.sync("/")
            return client.exists(f"/{key}") is not None

    def edits(self) -> dict[str, Edit]:
        return {
            "take it out of the server list, in this write or by reconfig": lambda _, end: [Apply(self.chart(end, {}))],
            "Raise the count and the server list together, one member at a time": lambda start, end: [
                Apply(self.chart(members, {})) for members in range(start + 1, end + 1)
            ],
        }

    @contextmanager
    def session(self, pod: Pod) -> Iterator[KazooClient]:
        client = KazooClient(f"{pod.host}:2181")
        client.start(timeout=3)
        try:
            yield client
        finally:
            client.stop()
            client.close()


class ZooKeeperNeverStandalone(ZooKeeper):
    """A lone server is an ensemble of one."""

    name = "zookeeper-ensemble"
    sizes = range(1, 4)
    extra = ["standaloneEnabled=false"]
