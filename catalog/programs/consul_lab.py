"""Consul's servers, with and without leaving when they are stopped."""

import json

import httpx

from lab.manifests import Container, Release, release
from lab.moves import Apply
from lab.pod import Pod
from lab.program import Edit, Instruction, Program


class Consul(Program):
    name = entry = "consul"
    packages = ["conda:consul"]
    version = ["consul", "version"]
    leaves = False

    def chart(self, members: int, factor: dict[str, int]) -> Release:
        settings = {
            "server": True,
            "bootstrap_expect": members,
            "data_dir": "/data",
            "retry_join": self.hosts(members),
            "retry_interval": "1s",
            "disable_update_check": True,
            "performance": {"raft_multiplier": 2},
        } | ({"leave_on_terminate": True} if self.leaves else {})
        command = ["consul", "agent", "-config-file=/config/server.json", "-bind=$(POD_IP)", "-client=$(POD_IP)"]
        container = Container("consul", "hashicorp/consul", command, 8500)
        return release(self.name, members, container, files={"server.json": json.dumps(settings)})

    def write(self, pod: Pod, key: str) -> None:
        httpx.put(f"http://{pod.host}:8500/v1/kv/{key}", content=key, verify=False).raise_for_status()

    def holds(self, pod: Pod, key: str) -> bool:
        answer = httpx.get(f"http://{pod.host}:8500/v1/kv/{key}?consistent", verify=False)
        return answer.status_code != httpx.codes.NOT_FOUND and answer.raise_for_status().is_success

    def instructions(self) -> dict[str, Instruction]:
        return {"run consul leave": self.leave}

    def edits(self) -> dict[str, Edit]:
        return {"Raise bootstrap_expect along with the count": lambda _, end: [Apply(self.chart(end, {}))]}

    def leave(self, pods: list[Pod], ordinal: int) -> None:
        pods[ordinal].run("consul", "leave", f"-http-addr={pods[ordinal].host}:8500")


class ConsulThatLeaves(Consul):
    name = "consul-leaving"
    leaves = True
