"""NATS JetStream in cluster mode, with streams of up to 3 replicas."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from typing import TypeVar

import nats
from nats.aio.client import Client
from nats.js.errors import NotFoundError

from lab.manifests import Container, Release, release
from lab.pod import Pod
from lab.program import Instruction, Program
from lab.waiting import eventually

T = TypeVar("T")

# The server picks where a stream's replicas go, so it takes several streams to use every pod.
STREAMS = [f"stream{number}" for number in range(12)]
SETTINGS = """
server_name: $POD_NAME
host: $POD_IP
http: $MONITOR
jetstream { store_dir: /data }
accounts {
  app { jetstream: enabled, users: [{user: app, password: lab}] }
  system { users: [{user: system, password: lab}] }
}
system_account: system
cluster {
  name: nats
  host: $POD_IP
  port: 6222
  routes: [ROUTES]
}
"""


class Nats(Program):
    name = entry = "nats"
    packages = ["debian:nats-server"]
    version = ["nats-server", "--version"]

    def chart(self, members: int, factor: dict[str, int]) -> Release:
        text = SETTINGS.replace("ROUTES", ", ".join(f'"nats://{host}:6222"' for host in self.hosts(members)))
        command, env = ["nats-server", "--config", "/config/nats.conf"], {"MONITOR": '"$(POD_IP):8222"'}
        container = Container("nats", "nats", command, (8222, "/healthz?js-server-only=true"), env)
        return release(self.name, members, container, files={"nats.conf": text})

    def form(self, pods: list[Pod]) -> None:
        async def add_streams(client: Client) -> None:
            for stream in STREAMS:
                await client.jetstream().add_stream(
                    name=stream, subjects=[f"{stream}.*"], num_replicas=min(3, len(pods))
                )

        self.call(pods[0], "app", add_streams)

    def write(self, pod: Pod, key: str) -> None:
        async def publish(client: Client) -> None:
            for stream in STREAMS:
                await client.jetstream().publish(f"{stream}.{key}", timeout=2)

        self.call(pod, "app", publish)

    def holds(self, pod: Pod, key: str) -> bool:
        async def read(client: Client) -> bool:
            try:
                for stream in STREAMS:
                    await client.jetstream(timeout=2).get_last_msg(stream, f"{stream}.{key}")
            except NotFoundError:
                return False
            return True

        return self.call(pod, "app", read)

    def call(self, pod: Pod, user: str, action: Callable[[Client], Awaitable[T]]) -> T:
        async def connected() -> T:
            url = f"nats://{user}:lab@{pod.host}:4222"
            async with await nats.connect(url, allow_reconnect=False, max_reconnect_attempts=1) as client:
                return await action(client)

        return asyncio.run(connected())

    def instructions(self) -> dict[str, Instruction]:
        return {"run nats server cluster peer-remove": self.remove}

    def remove(self, pods: list[Pod], ordinal: int) -> None:
        """Neither registry has the nats command, so this sends the request that the command does."""
        request = json.dumps({"peer": pods[ordinal].name}).encode()

        async def ask(client: Client) -> bool:
            return "success" in json.loads((await client.request("$JS.API.SERVER.REMOVE", request, 5)).data)

        eventually("the removal", lambda: self.call(pods[0], "system", ask))
