"""Vault on Raft. The lab unseals each pod that starts, as auto-unseal would."""

from typing import Any

import httpx

from lab.manifests import Container, Release, release, shell
from lab.pod import Pod
from lab.program import Instruction, Program
from lab.waiting import eventually

SETTINGS = """
disable_mlock = true
listener "tcp" {
  tls_disable = 1
  address = "POD_IP:8200"
  cluster_address = "POD_IP:8201"
}
storage "raft" {
  path = "/data"
  performance_multiplier = 2
  retry_join { leader_api_addr = "http://vault-0.vault:8200" }
}
"""
START = 'sed "s/POD_IP/$POD_IP/" /config/vault.hcl >/tmp/vault.hcl; exec vault server -config=/tmp/vault.hcl'


class Vault(Program):
    name = entry = "vault"
    packages = ["conda:vault"]
    version = ["vault", "version"]
    forms_unready = True
    token = key = ""

    def chart(self, members: int, factor: dict[str, int]) -> Release:
        env = {
            "VAULT_RAFT_NODE_ID": "$(POD_NAME)",
            "VAULT_API_ADDR": "http://$(POD_NAME).vault:8200",
            "VAULT_CLUSTER_ADDR": "https://$(POD_NAME).vault:8201",
        }
        container = Container("vault", "hashicorp/vault", shell(START), (8200, "/v1/sys/health?standbyok=true"), env)
        return release(self.name, members, container, files={"vault.hcl": SETTINGS})

    def form(self, pods: list[Pod]) -> None:
        if not self.token:
            secrets = self.call(pods[0], "PUT", "sys/init", secret_shares=1, secret_threshold=1)
            self.token, self.key = secrets["root_token"], secrets["keys"][0]
        # A new server votes only once autopilot has watched it for a while.
        servers = self.call(pods[0], "GET", "sys/storage/raft/configuration")["data"]["config"]["servers"]
        assert sum(server["voter"] for server in servers) == len(pods)

    def tend(self, pods: list[Pod]) -> None:
        for pod in pods:
            if self.key and self.call(pod, "GET", "sys/seal-status")["sealed"]:
                self.call(pod, "PUT", "sys/unseal", key=self.key)

    def write(self, pod: Pod, key: str) -> None:
        self.call(pod, "PUT", f"cubbyhole/{key}", value=key)

    def holds(self, pod: Pod, key: str) -> bool:
        return key in self.call(pod, "LIST", "cubbyhole")["data"]["keys"]

    def call(self, pod: Pod, method: str, path: str, **body: object) -> Any:
        url, headers = f"http://{pod.host}:8200/v1/{path}", {"X-Vault-Token": self.token}
        answer = httpx.request(method, url, json=body, headers=headers, timeout=60, follow_redirects=True, verify=False)
        return answer.raise_for_status().json() if answer.content else answer.raise_for_status()

    def instructions(self) -> dict[str, Instruction]:
        return {"run operator raft remove-peer": self.remove}

    def remove(self, pods: list[Pod], ordinal: int) -> None:
        access = [f"VAULT_TOKEN={self.token}", f"VAULT_ADDR=http://{pods[0].host}:8200"]
        command = ["env", *access, "vault", "operator", "raft", "remove-peer", pods[ordinal].name]
        eventually("the removal", lambda: pods[0].run(*command))
