"""Valkey as a cluster of primaries, and as one primary with replicas under Sentinel."""

from typing import Any

from redis import Redis
from redis.backoff import NoBackoff
from redis.cluster import RedisCluster
from redis.retry import Retry

from lab.manifests import Container, Release, release, shell
from lab.pod import Pod
from lab.program import Instruction, Program
from lab.waiting import eventually

# Enough keys to fall in every primary's slots.
SPREAD = range(40)
OPTIONS = "--dir /data --bind $POD_IP --bind-source-addr $POD_IP --appendonly yes"


def call(host: str, port: int, *command: object) -> Any:
    with Redis(host, port, socket_timeout=3, decode_responses=True, retry=Retry(NoBackoff(), 0)) as client:
        return client.execute_command(*command)


class Cluster(Program):
    name = entry = "redis-cluster"
    packages = ["conda:valkey-server"]
    version = ["valkey-server", "--version"]
    is_formed = False
    met: frozenset[str] = frozenset()

    def chart(self, members: int, factor: dict[str, int]) -> Release:
        cluster = "--cluster-enabled yes --cluster-announce-ip $POD_IP --cluster-node-timeout 3000"
        start = f"exec valkey-server {OPTIONS} {cluster}"
        return release(self.name, members, Container("valkey", "valkey/valkey", shell(start), 6379))

    def form(self, pods: list[Pod]) -> None:
        # valkey-cli refuses to create a cluster of fewer than 3.
        for index, pod in enumerate(pods):
            first, end = (16384 * number // len(pods) for number in (index, index + 1))
            call(pod.ip, 6379, "CLUSTER", "ADDSLOTSRANGE", first, end - 1)
            call(pod.ip, 6379, "CLUSTER", "SET-CONFIG-EPOCH", index + 1)
        self.is_formed = True

    def tend(self, pods: list[Pod]) -> None:
        for pod in pods[1:]:
            # Only once, so that a node which has been taken out stays out.
            if self.is_formed and pod.name not in self.met and pod.is_ready:
                call(pod.ip, 6379, "CLUSTER", "MEET", pods[0].ip, 6379)
                self.met = self.met | {pod.name}

    def write(self, pod: Pod, key: str) -> None:
        with RedisCluster(pod.ip, 6379, socket_timeout=3) as client:
            for number in SPREAD:
                client.set(f"{key}{number}x", key)

    def holds(self, pod: Pod, key: str) -> bool:
        with RedisCluster(pod.ip, 6379, socket_timeout=3) as client:
            return all(client.exists(f"{key}{number}x") for number in SPREAD)

    def instructions(self) -> dict[str, Instruction]:
        return {"move its slots with --cluster reshard, then del-node it": self.remove}

    def remove(self, pods: list[Pod], ordinal: int) -> None:
        tool, entry = ["valkey-cli", "--cluster"], f"{pods[0].ip}:6379"
        source, target = (call(one.ip, 6379, "CLUSTER", "MYID") for one in (pods[ordinal], pods[0]))
        move = ["--cluster-from", source, "--cluster-to", target, "--cluster-slots", "16384", "--cluster-yes"]
        eventually("the nodes to agree", lambda: pods[0].run(*tool, "check", entry))
        pods[0].run(*tool, "reshard", entry, *move)
        eventually("the removal", lambda: pods[0].run(*tool, "del-node", entry, source))


class Sentinel(Program):
    """Each pod has a server and a Sentinel."""

    name = entry = "sentinel"
    packages = ["conda:valkey-server"]
    version = ["valkey-server", "--version"]
    factors = {"quorum": 4, "min-replicas-to-write": 3}

    def chart(self, members: int, factor: dict[str, int]) -> Release:
        first = self.hosts(1)[0]
        files = {
            "valkey.conf": "repl-diskless-sync-delay 0\n"
            + f"min-replicas-to-write {factor.get('min-replicas-to-write', 0)}\n",
            "sentinel.conf": "sentinel resolve-hostnames yes\n"
            + f"sentinel monitor main {first} 6379 {factor.get('quorum', 2)}\n"
            + "sentinel down-after-milliseconds main 3000\n",
        }
        # As in the usual charts, a pod that starts asks the other Sentinels which server is the primary.
        find_primary = f"""
            primary=$(getent hosts {first} | cut -d' ' -f1)
            for ordinal in 0 1 2 3 4; do
              host=sentinel-$ordinal.sentinel
              answer=$(valkey-cli -h $host -p 26379 sentinel get-master-addr-by-name main | head -1)
              primary=${{answer:-$primary}}
            done
        """
        server = f"""{find_primary}
            [ $primary = $POD_IP ] || follow="--replicaof $primary 6379"
            exec valkey-server /config/valkey.conf {OPTIONS} $follow
        """
        sentinel = f"""{find_primary}
            sed "s/{first}/$primary/" /config/sentinel.conf >/tmp/sentinel.conf
            echo "sentinel myid $(echo $POD_NAME | sha1sum | cut -c1-40)" >>/tmp/sentinel.conf
            exec valkey-server /tmp/sentinel.conf --sentinel --bind $POD_IP --bind-source-addr $POD_IP
        """
        containers = (
            Container("valkey", "valkey/valkey", shell(server), 6379),
            Container("sentinel", "valkey/valkey", shell(sentinel), 26379),
        )
        return release(self.name, members, *containers, files=files, in_order=True)

    def form(self, pods: list[Pod]) -> None:
        assert all(len(call(pod.ip, 26379, "SENTINEL", "SENTINELS", "main")) == len(pods) - 1 for pod in pods)

    def write(self, pod: Pod, key: str) -> None:
        primary, port = call(pod.ip, 26379, "SENTINEL", "GET-MASTER-ADDR-BY-NAME", "main")
        call(primary, int(port), "SET", key, key)

    def could_fail_over(self, pod: Pod) -> bool:
        return str(call(pod.ip, 26379, "SENTINEL", "CKQUORUM", "main")).startswith("OK")

    def holds(self, pod: Pod, key: str) -> bool:
        return bool(call(pod.ip, 6379, "EXISTS", key))

    def instructions(self) -> dict[str, Instruction]:
        return {"run SENTINEL RESET on each that is left": self.reset}

    def reset(self, pods: list[Pod], _: int) -> None:
        for pod in pods:
            call(pod.ip, 26379, "SENTINEL", "RESET", "*")
