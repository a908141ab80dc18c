"""The manifests that the policy judges and that the pods are started from."""

import copy
import hashlib
import json
from dataclasses import dataclass, field
from typing import Any, Self

Object = dict[str, Any]

ACKNOWLEDGEMENT = "replica-guard/acknowledge-scale-down"
POD_FIELDS = {
    "POD_NAME": "metadata.name",
    "POD_IP": "status.podIP",
    "POD_INDEX": "metadata.labels['apps.kubernetes.io/pod-index']",
}


@dataclass(frozen=True)
class Release:
    """What a chart renders: a StatefulSet, and the ConfigMap that it mounts."""

    stateful_set: Object
    config_map: Object

    @property
    def replicas(self) -> int:
        return int(self.stateful_set["spec"]["replicas"])

    def scaled(self, replicas: int) -> Self:
        """As `kubectl scale` leaves it."""
        changed = copy.deepcopy(self)
        changed.stateful_set["spec"]["replicas"] = replicas
        return changed

    def acknowledged(self, step: str) -> Self:
        changed = copy.deepcopy(self)
        changed.stateful_set["metadata"]["annotations"] = {ACKNOWLEDGEMENT: step}
        return changed

    def __repr__(self) -> str:
        return f"{self.replicas} replicas"

    def text(self) -> str:
        return json.dumps({"apiVersion": "v1", "kind": "List", "items": [self.config_map, self.stateful_set]}, indent=1)


@dataclass(frozen=True)
class Container:
    """Its claim is at /data and the release's files are in /config. It has the variables of POD_FIELDS."""

    name: str
    image: str
    command: list[str]
    # A port that is open once it is ready, or a port and an HTTP path.
    ready: int | tuple[int, str]
    env: dict[str, str] = field(default_factory=dict)

    def manifest(self) -> Object:
        downward = [{"name": name, "valueFrom": {"fieldRef": {"fieldPath": path}}} for name, path in POD_FIELDS.items()]
        probe: Object = (
            {"tcpSocket": {"port": self.ready}}
            if isinstance(self.ready, int)
            else {"httpGet": {"port": self.ready[0], "path": self.ready[1]}}
        )
        return {
            "name": self.name,
            "image": self.image,
            "command": self.command,
            "env": [*downward, *({"name": name, "value": value} for name, value in self.env.items())],
            "readinessProbe": probe,
            "volumeMounts": [{"name": "data", "mountPath": "/data"}, {"name": "config", "mountPath": "/config"}],
        }


def release(
    name: str, replicas: int, *containers: Container, files: dict[str, str] | None = None, in_order: bool = False
) -> Release:
    """A changed file rolls the pods, through the checksum that charts put in the pod template."""
    files = files or {}
    labels = {"app.kubernetes.io/name": name, "app.kubernetes.io/instance": name}
    checksum = hashlib.sha256(json.dumps(files).encode()).hexdigest()
    claim = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}
    spec = {
        "replicas": replicas,
        "serviceName": name,
        "podManagementPolicy": "OrderedReady" if in_order else "Parallel",
        "selector": {"matchLabels": labels},
        "template": {
            "metadata": {"labels": labels, "annotations": {"checksum/config": checksum}},
            "spec": {
                "terminationGracePeriodSeconds": 30,
                "containers": [container.manifest() for container in containers],
                "volumes": [{"name": "config", "configMap": {"name": name}}],
            },
        },
        "volumeClaimTemplates": [{"metadata": {"name": "data"}, "spec": claim}],
    }
    return Release(
        {"apiVersion": "apps/v1", "kind": "StatefulSet", "metadata": {"name": name}, "spec": spec},
        {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name}, "data": files},
    )


def shell(script: str) -> list[str]:
    return ["bash", "-ec", script]
