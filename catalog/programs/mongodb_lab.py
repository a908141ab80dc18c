"""A MongoDB replica set. The lab adds each new pod to it, as the usual charts' scripts do."""

from contextlib import suppress
from typing import Any

from pymongo import MongoClient
from pymongo.errors import NotPrimaryError

from lab.manifests import Container, Release, release
from lab.pod import Pod
from lab.program import Instruction, Program
from lab.waiting import eventually


def connect(pod: Pod, **options: Any) -> MongoClient[dict[str, Any]]:
    return MongoClient(pod.host, timeoutMS=4000, **options)


class MongoDb(Program):
    name = entry = "mongodb"
    packages = ["conda:mongodb"]
    version = ["mongod", "--version"]
    slowness = 15
    added = 0

    def chart(self, members: int, factor: dict[str, int]) -> Release:
        command = ["mongod", "--replSet=rs0", "--dbpath=/data", "--bind_ip=$(POD_IP)", "--wiredTigerCacheSizeGB=0.25"]
        return release(self.name, members, Container("mongodb", "mongo", command, 27017), in_order=True)

    def form(self, pods: list[Pod]) -> None:
        members = [{"_id": pod.ordinal, "host": pod.host} for pod in pods]
        with connect(pods[0], directConnection=True) as client:
            if "setName" not in client.admin.command("hello"):
                client.admin.command("replSetInitiate", {"_id": "rs0", "members": members})
        self.added = len(pods)

    def tend(self, pods: list[Pod]) -> None:
        if 0 < self.added < len(pods) and (pod := pods[self.added]).is_ready:
            self.reconfigure(pods[0], pod, {"_id": pod.ordinal, "host": pod.host})
            self.added += 1

    def write(self, pod: Pod, key: str) -> None:
        with connect(pod, directConnection=True, w="majority") as client:
            client.lab.keys.insert_one({"key": key})

    def holds(self, pod: Pod, key: str) -> bool:
        with connect(pod, directConnection=True) as client:
            return client.lab.keys.find_one({"key": key}) is not None

    def instructions(self) -> dict[str, Instruction]:
        return {"run rs.remove() on the primary": self.remove}

    def remove(self, pods: list[Pod], ordinal: int) -> None:
        def attempt() -> None:
            # A primary refuses to remove itself.
            with suppress(NotPrimaryError), connect(pods[ordinal], directConnection=True) as client:
                client.admin.command("replSetStepDown", 60, secondaryCatchUpPeriodSecs=2)
            self.reconfigure(pods[0], pods[ordinal])

        eventually("the removal", attempt)

    def reconfigure(self, seed: Pod, pod: Pod, *member: dict[str, Any]) -> None:
        """Neither registry has mongosh. Its rs.add() and rs.remove() send these commands to the primary."""
        with connect(seed, replicaSet="rs0") as client:
            config = client.admin.command("replSetGetConfig")["config"]
            others = [one for one in config["members"] if one["_id"] != pod.ordinal]
            changes = {"version": config["version"] + 1, "members": [*others, *member]}
            client.admin.command("replSetReconfig", config | changes)
