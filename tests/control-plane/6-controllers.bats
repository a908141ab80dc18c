#!/usr/bin/env bats
# Reads the API server's audit log of the files before this one.

load helpers

@test "the HPA and deployment controllers wrote, and were never denied" {
  jq --slurp --exit-status '
    def by($controller): map(select(.user.username == "system:serviceaccount:kube-system:" + $controller));
    def denied: map(select(.responseStatus.message // "" | contains("admission webhook")));
    (by("horizontal-pod-autoscaler") | any(.objectRef.subresource == "scale"))
    and (by("deployment-controller") | any(.objectRef.resource == "replicasets"))
    and (denied | length > 0 and all(.user.username | startswith("system:") | not))' "$CLUSTER/audit.jsonl"
}
