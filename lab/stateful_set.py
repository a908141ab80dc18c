"""Creates, deletes and rolls pods in the order that Kubernetes' StatefulSet controller does."""

import threading
import time
from pathlib import Path

from lab.manifests import Release
from lab.pod import Pod
from lab.waiting import begin

SYNC_SECONDS = 0.1


class StatefulSet:
    def __init__(self, release: Release, folder: Path, packages: list[str]) -> None:
        self._folder, self._packages = folder, packages
        self._pods: dict[int, Pod] = {}
        self._lock = threading.Lock()
        self.apply(release)
        self._controller = begin(self._control)

    def apply(self, release: Release) -> None:
        files = self._folder / "volumes/config"
        files.mkdir(exist_ok=True)
        with self._lock:
            for name, text in release.config_map["data"].items():
                (files / name).write_text(text)
            self.release = release
            for pod in self._pods.values():
                pod.exits = 0

    def delete_surplus(self) -> None:
        with self._lock:
            for pod in self._pods.values():
                if pod.ordinal >= self.release.replicas:
                    pod.delete()

    @property
    def pods(self) -> list[Pod]:
        """Those that exist now, by ordinal."""
        if self._controller.done():
            self._controller.result()
        return [pod for _, pod in sorted(self._pods.copy().items())]

    @property
    def is_rolled_out(self) -> bool:
        template, pods = self.release.stateful_set["spec"]["template"], self.pods
        return [pod.ordinal for pod in pods] == list(range(self.release.replicas)) and all(
            pod.is_ready and pod.template == template for pod in pods
        )

    def _control(self) -> None:
        while True:
            with self._lock:
                for pod in list(self._pods.values()):
                    pod.sync()
                    if pod.is_gone:
                        del self._pods[pod.ordinal]
                self._reconcile()
            time.sleep(SYNC_SECONDS)

    def _reconcile(self) -> None:
        name, spec = self.release.stateful_set["metadata"]["name"], self.release.stateful_set["spec"]
        wanted, is_ordered = range(spec["replicas"]), spec["podManagementPolicy"] == "OrderedReady"
        for ordinal in wanted:
            if ordinal not in self._pods:
                self._pods[ordinal] = Pod(name, ordinal, spec["template"], self._folder, self._packages)
            if is_ordered and not self._pods[ordinal].is_ready:
                return
        first_unready = min((pod.ordinal for pod in self._pods.values() if not pod.is_ready), default=None)
        for ordinal in sorted(set(self._pods) - set(wanted), reverse=True):
            if not is_ordered or self._pods[ordinal].is_ready or ordinal == first_unready:
                self._pods[ordinal].delete()
            if is_ordered:
                return
        for pod in (self._pods[ordinal] for ordinal in reversed(wanted)):
            if pod.template != spec["template"]:
                pod.delete()
            if not pod.is_ready:
                return
