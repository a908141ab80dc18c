"""Runs a pod's containers as a kubelet would, each in a sandbox that has the pod's name, claim and files."""

import json
import os
import re
import signal
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import httpx

from lab import tools
from lab.manifests import POD_FIELDS, Object
from lab.waiting import LabError

MOST_PODS = 16
RESTART_SECONDS = 1
PROBE_SECONDS = 1


def address(ordinal: int) -> str:
    return f"127.0.1.{10 + ordinal}"


def host_name(name: str, ordinal: int) -> str:
    return f"{name}-{ordinal}.{name}"


def hosts_file(name: str) -> str:
    pods = (f"{address(ordinal)} {host_name(name, ordinal)} {name}-{ordinal}\n" for ordinal in range(MOST_PODS))
    return "127.0.0.1 localhost\n" + "".join(pods)


def expand(text: str, variables: dict[str, str]) -> str:
    """Kubernetes fills in $(NAME) where it knows the name, and reads $$ as $."""
    return re.sub(r"\$\$|\$\((\w+)\)", lambda found: variables.get(found[1], found[0]) if found[1] else "$", text)


class Pod:
    def __init__(self, name: str, ordinal: int, template: Object, folder: Path, packages: list[str]) -> None:
        self.ordinal, self.template = ordinal, template
        self.name, self.host, self.ip = f"{name}-{ordinal}", host_name(name, ordinal), address(ordinal)
        self.is_ready = False
        self.exits = 0
        self.kill_at: float | None = None
        self._folder, self._packages = folder, packages
        self._containers: list[Object] = template["spec"]["containers"]
        self._running: dict[str, tuple[subprocess.Popen[bytes], int]] = {}
        self._start_at: dict[str, float] = {}
        self._probe_at = 0.0

    @property
    def is_gone(self) -> bool:
        return self.kill_at is not None and not self._running

    def sync(self) -> None:
        now = time.monotonic()
        for name, (sandbox, _) in list(self._running.items()):
            if sandbox.poll() is not None:
                del self._running[name]
                self.exits += self.kill_at is None
                self.is_ready, self._start_at[name] = False, now + RESTART_SECONDS * 2 ** min(self.exits - 1, 3)
        if self.kill_at is not None:
            if now >= self.kill_at:
                self._signal(signal.SIGKILL)
            return
        for container in self._containers:
            if container["name"] not in self._running and now >= self._start_at.get(container["name"], 0):
                self._start(container)
        if now >= self._probe_at:
            self.is_ready, self._probe_at = all(map(self._passes_probe, self._containers)), now + PROBE_SECONDS

    def delete(self) -> None:
        if self.kill_at is None:
            self.is_ready = False
            self.kill_at = time.monotonic() + self.template["spec"]["terminationGracePeriodSeconds"]
            self._signal(signal.SIGTERM)

    def run(self, *command: str, text: str = "") -> str:
        """As `kubectl exec` in its first container, with `text` as the input."""
        sandbox, _ = self._sandbox(self._containers[0])
        result = subprocess.run([*sandbox, *command], input=text, capture_output=True, text=True, timeout=120)
        if result.returncode:
            raise LabError(f"{' '.join(command)} failed in {self.name}: {(result.stdout + result.stderr)[-600:]}")
        return result.stdout

    def _sandbox(self, container: Object) -> tuple[list[str], dict[str, str]]:
        fields = dict(zip(POD_FIELDS.values(), [self.name, self.ip, str(self.ordinal)], strict=True))
        variables: dict[str, str] = {}
        for entry in container["env"]:
            variables[entry["name"]] = (
                expand(entry["value"], variables)
                if "value" in entry
                else fields[entry["valueFrom"]["fieldRef"]["fieldPath"]]
            )
        arguments = [tools.BUBBLEWRAP, *tools.image(self._packages), "--hostname", self.name]
        for name, value in variables.items():
            arguments += ["--setenv", name, value]
        config_maps = {volume["name"] for volume in self.template["spec"]["volumes"]}
        for mount in container["volumeMounts"]:
            is_shared = mount["name"] in config_maps
            source = self._folder / "volumes" / (mount["name"] if is_shared else f"{mount['name']}-{self.name}")
            source.mkdir(exist_ok=True)
            arguments += ["--ro-bind" if is_shared else "--bind", str(source), mount["mountPath"]]
        return [*arguments, "--chdir", "/tmp"], variables

    def _start(self, container: Object) -> None:
        arguments, variables = self._sandbox(container)
        command = [expand(word, variables) for word in container["command"]]
        reader, writer = os.pipe()
        with (self._folder / f"{self.name}.{container['name']}.log").open("ab") as log, open(reader) as info:
            sandbox = subprocess.Popen(
                [*arguments, "--as-pid-1", "--info-fd", str(writer), *command],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=[writer],
            )
            os.close(writer)
            # Bubblewrap passes no signal on, so they go to the program itself.
            self._running[container["name"]] = (sandbox, json.load(info)["child-pid"])

    def _signal(self, number: int) -> None:
        for _, pid in self._running.values():
            with suppress(ProcessLookupError):
                os.kill(pid, number)

    def _passes_probe(self, container: Object) -> bool:
        probe = container["readinessProbe"]
        try:
            if request := probe.get("httpGet"):
                url = f"http://{self.ip}:{request['port']}{request['path']}"
                return httpx.get(url, timeout=PROBE_SECONDS, verify=False).status_code < httpx.codes.BAD_REQUEST
            socket.create_connection((self.ip, probe["tcpSocket"]["port"]), PROBE_SECONDS).close()
        except (OSError, httpx.HTTPError):
            return False
        return True
