"""etcd with a list of members in a flag."""

import base64
import json

import httpx

from lab.manifests import Container, Release, release
from lab.moves import Apply, Instruct, Move
from lab.pod import Pod
from lab.program import Edit, Instruction, Program
from lab.waiting import eventually


class Etcd(Program):
    name = entry = "etcd"
    packages = ["conda:etcd"]
    version = ["etcd", "--version"]

    def chart(self, members: int, factor: dict[str, int], state: str = "new") -> Release:
        peers = ",".join(f"{host.split('.')[0]}=http://{host}:2380" for host in self.hosts(members))
        env = {
            "ETCD_NAME": "$(POD_NAME)",
            "ETCD_DATA_DIR": "/data/etcd",
            "ETCD_LISTEN_PEER_URLS": "http://$(POD_IP):2380",
            "ETCD_LISTEN_CLIENT_URLS": "http://$(POD_IP):2379",
            "ETCD_INITIAL_ADVERTISE_PEER_URLS": "http://$(POD_NAME).etcd:2380",
            "ETCD_ADVERTISE_CLIENT_URLS": "http://$(POD_NAME).etcd:2379",
            "ETCD_INITIAL_CLUSTER": peers,
            "ETCD_INITIAL_CLUSTER_STATE": state,
        }
        return release(self.name, members, Container("etcd", "quay.io/coreos/etcd", ["etcd"], (2379, "/health"), env))

    def write(self, pod: Pod, key: str) -> None:
        self.call(pod, "put", key)

    def holds(self, pod: Pod, key: str) -> bool:
        return "kvs" in self.call(pod, "range", key).json()

    def call(self, pod: Pod, verb: str, key: str) -> httpx.Response:
        body = {"key": base64.b64encode(key.encode()).decode()}
        return httpx.post(f"http://{pod.host}:2379/v3/kv/{verb}", json=body, verify=False).raise_for_status()

    def instructions(self) -> dict[str, Instruction]:
        return {"run etcdctl member remove": self.remove, "run etcdctl member add": self.add}

    def edits(self) -> dict[str, Edit]:
        words = (
            "Add one member at a time: run etcdctl member add, then raise the count and the list together, "
            "with the initial cluster state set to existing"
        )
        return {words: self.grow}

    def grow(self, start: int, end: int) -> list[Move]:
        moves: list[Move] = []
        for ordinal in range(start, end):
            moves += [Instruct("run etcdctl member add", ordinal), Apply(self.chart(ordinal + 1, {}, "existing"))]
        return moves

    def add(self, pods: list[Pod], ordinal: int) -> None:
        self.member(pods, "add", f"etcd-{ordinal}", f"--peer-urls=http://etcd-{ordinal}.etcd:2380")

    def remove(self, pods: list[Pod], ordinal: int) -> None:
        members = json.loads(self.member(pods, "list", "--write-out=json"))["members"]
        self.member(pods, "remove", next(f"{one['ID']:x}" for one in members if one["name"] == pods[ordinal].name))

    def member(self, pods: list[Pod], *arguments: str) -> str:
        """etcd refuses a change of members until all have been connected for 5 s."""
        command = ["etcdctl", f"--endpoints=http://{pods[0].host}:2379", "member", *arguments]
        return eventually("etcd to take the command", lambda: pods[0].run(*command))
