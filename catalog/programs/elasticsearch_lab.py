"""OpenSearch, where every node may be the cluster manager and holds data. Its index has up to one replica."""

from typing import Any

import httpx

from lab.manifests import Container, Release, release, shell
from lab.pod import Pod
from lab.program import Instruction, Program
from lab.waiting import eventually

# Enough documents to fall in every shard.
SPREAD = range(60)
HOME = 'home=$(dirname "$(readlink -f "$(command -v opensearch)")")/..'
# It starts several times as fast with only the module that serves HTTP, and without its launcher.
START = f"""{HOME}
mkdir -p home/modules home/plugins home/config
cp -r $home/modules/transport-netty4 home/modules; cp $home/config/log4j2.properties /config/opensearch.yml home/config
exec java -Xms256m -Xmx256m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -javaagent:$home/agent/opensearch-agent.jar \\
  -Dopensearch.path.home=/tmp/home -Dopensearch.path.conf=/tmp/home/config -Dopensearch.distribution.type=tar \\
  -Dlog4j2.disable.jmx=true -cp "$home/lib/*" org.opensearch.bootstrap.OpenSearch
"""
SETTINGS = """
node.name: ${POD_NAME}
path.data: /data
network.host: ${POD_IP}
discovery.seed_hosts: [opensearch-0.opensearch]
cluster.initial_cluster_manager_nodes: [opensearch-0]
cluster.routing.allocation.disk.threshold_enabled: false
"""


class OpenSearch(Program):
    name = "opensearch"
    entry = "elasticsearch"
    packages = ["conda:opensearch"]
    sizes = range(1, 5)
    version = shell(f"{HOME}; basename $home/lib/opensearch-core-*")

    def chart(self, members: int, factor: dict[str, int]) -> Release:
        container = Container("opensearch", "opensearchproject/opensearch", shell(START), 9200)
        return release(self.name, members, container, files={"opensearch.yml": SETTINGS})

    def form(self, pods: list[Pod]) -> None:
        self.call(pods[0], "GET", f"_cluster/health?wait_for_nodes={len(pods)}")
        # By default it waits a minute for a lost node before it makes new copies.
        settings = {"number_of_shards": 12, "auto_expand_replicas": "0-1", "unassigned.node_left.delayed_timeout": 0}
        if not self.call(pods[0], "GET", "lab*"):
            self.call(pods[0], "PUT", "lab", {"settings": settings})

    def write(self, pod: Pod, key: str) -> None:
        # A write that is confirmed before the replicas exist has only one copy.
        self.call(pod, "GET", "_cluster/health?wait_for_status=green&timeout=2s")
        lines = "".join(f'{{"index": {{"_id": "{key}{number}x"}}}}\n{{}}\n' for number in SPREAD)
        url, headers = f"http://{pod.host}:9200/lab/_bulk?timeout=2s", {"Content-Type": "application/x-ndjson"}
        assert not httpx.post(url, content=lines, headers=headers, verify=False).json()["errors"]

    def holds(self, pod: Pod, key: str) -> bool:
        found = self.call(pod, "POST", "lab/_mget", {"ids": [f"{key}{number}x" for number in SPREAD]})
        return all(document["found"] for document in found["docs"])

    def call(self, pod: Pod, method: str, path: str, body: object = None) -> Any:
        answer = httpx.request(method, f"http://{pod.host}:9200/{path}", json=body, timeout=40, verify=False)
        return answer.json() if answer.raise_for_status().text else None

    def instructions(self) -> dict[str, Instruction]:
        return {
            "move its data off": self.drain,
            "move any shards off, and POST it to /_cluster/voting_config_exclusions": self.remove,
        }

    def drain(self, pods: list[Pod], ordinal: int) -> None:
        going = [pod.name for pod in pods[ordinal:]]
        settings = {"persistent": {"cluster.routing.allocation.exclude._name": ",".join(going)}}
        self.call(pods[0], "PUT", "_cluster/settings", settings)

        def is_empty() -> bool:
            places = str(self.call(pods[0], "GET", "_cat/shards?format=json&h=node"))
            return not any(name in places for name in going)

        eventually("the shards to move", is_empty)

    def remove(self, pods: list[Pod], ordinal: int) -> None:
        self.drain(pods, ordinal)
        self.call(pods[0], "POST", f"_cluster/voting_config_exclusions?node_names={pods[ordinal].name}")
