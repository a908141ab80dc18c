"""RabbitMQ with quorum queues of the default size."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product

import pika
from pika.adapters.blocking_connection import BlockingChannel

from lab.client import STORED
from lab.manifests import Container, Release, release, shell
from lab.pod import Pod
from lab.program import Instruction, Program
from lab.waiting import eventually

# The broker picks where a queue's members go, so it takes several queues to use every pod.
QUEUES = [f"queue{number}" for number in range(12)]
# A message is hidden from the other clients while one reads it, and those that hang keep theirs.
COPIES = 50
START = "umask 077; [ -f ~/.erlang.cookie ] || echo -n lab >~/.erlang.cookie; exec rabbitmq-server"


class RabbitMq(Program):
    name = entry = "rabbitmq"
    packages = ["conda:rabbitmq-server"]
    version = ["rabbitmqctl", "version"]
    slowness = 45
    daemon = ["epmd", "-address", "127.0.0.1"]

    def chart(self, members: int, factor: dict[str, int]) -> Release:
        # The pods share one port mapper, so their node names and ports differ.
        env = {
            "RABBITMQ_NODENAME": "$(POD_NAME)@localhost",
            "RABBITMQ_DIST_PORT": "2567$(POD_INDEX)",
            "RABBITMQ_CONFIG_FILE": "/config/rabbitmq.conf",
            "RABBITMQ_MNESIA_BASE": "/data",
            "RABBITMQ_ENABLED_PLUGINS_FILE": "/data/plugins",
            "HOME": "/data",
            "RABBITMQ_LOGS": "-",
            "RABBITMQ_LOG_BASE": "/tmp",
            "ERL_FLAGS": "+S 1:1 +sbwt none +sbwtdcpu none +sbwtdio none",
        }
        settings = [
            "cluster_formation.peer_discovery_backend = classic_config",
            "cluster_formation.classic_config.nodes.1 = rabbitmq-0@localhost",
            "listeners.tcp.default = $(POD_IP):5672",
            "distribution.listener.interface = 127.0.0.1",
            "loopback_users = none",
        ]
        container = Container("rabbitmq", "rabbitmq", shell(START), 5672, env)
        return release(
            self.name, members, container, files={"rabbitmq.conf": "\n".join(settings) + "\n"}, in_order=True
        )

    def form(self, pods: list[Pod]) -> None:
        for number, queue in enumerate(QUEUES):
            with self.channel(pods[number % len(pods)]) as channel:
                # Reading puts each message back, which by default drops it the twentieth time.
                channel.queue_declare(queue, durable=True, arguments={"x-queue-type": "quorum", "x-delivery-limit": -1})

    def write(self, pod: Pod, key: str) -> None:
        with self.channel(pod) as channel:
            channel.confirm_delivery()
            for queue, _ in product(QUEUES, range(COPIES if key == STORED else 1)):
                channel.basic_publish("", queue, key, pika.BasicProperties(delivery_mode=2), mandatory=True)

    def holds(self, pod: Pod, key: str) -> bool:
        with self.channel(pod) as channel:
            return all(key.encode() in self.unacknowledged(channel, queue) for queue in QUEUES)

    def unacknowledged(self, channel: BlockingChannel, queue: str) -> Iterator[bytes]:
        """Its messages, which go back when the channel closes."""
        while (body := channel.basic_get(queue)[2]) is not None:
            yield body

    @contextmanager
    def channel(self, pod: Pod) -> Iterator[BlockingChannel]:
        with pika.BlockingConnection(pika.ConnectionParameters(pod.host)) as connection:
            yield connection.channel()

    def instructions(self) -> dict[str, Instruction]:
        return {"run rabbitmq-queues grow and shrink, then stop_app and reset": self.remove}

    def remove(self, pods: list[Pod], ordinal: int) -> None:
        kept, going = (f"{pod.name}@localhost" for pod in (pods[0], pods[ordinal]))
        pods[0].run("rabbitmq-queues", "grow", kept, "all")
        eventually("its queues to move", lambda: "error" not in pods[0].run("rabbitmq-queues", "shrink", going))
        pods[ordinal].run("rabbitmqctl", "stop_app")
        pods[ordinal].run("rabbitmqctl", "reset")
