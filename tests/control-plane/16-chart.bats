#!/usr/bin/env bats
# The chart's life under real Helm. No controller acts on the policies that it makes.

load helpers

setup_file() {
  install_crds kubewarden
}

setup() {
  under none
  export HELM_CACHE_HOME=$BATS_TEST_TMPDIR
}

teardown() {
  helm uninstall guard --ignore-not-found
  kubectl delete clusterrole,clusterrolebinding guard --ignore-not-found
}

# The suite's own RBAC already has the default name.
upgrade() {
  helm upgrade --install guard "$ROOT/charts/replica-guard" --set name=guard,module=registry://example.com/replica-guard:v1 "$@"
}

# policies_are NAME...
policies_are() {
  diff <(printf '%s\n' "$@") <(kubectl get clusteradmissionpolicies -o json | jq --raw-output '.items[].metadata.name')
}

own_server() {
  echo "ownServer.enabled=true,ownServer.image=example.com/server:1,ownServer.namespace=test-$BATS_SUITE_TEST_NUMBER-none"
}

# protecting_servers_are NAME...
protecting_servers_are() {
  diff <(printf '%s\n' "$@") <(kubectl get clusteradmissionpolicies -o json | jq --raw-output '[.items[].spec | select(.mode == "protect").policyServer] | sort[]')
}

# As Kubewarden's controller would, once the policy server has rolled out.
activate_policies() {
  kubectl get clusteradmissionpolicies -o json |
    kubectl patch -f - --type merge -p '{"status": {"policyStatus": "active", "conditions": [{"type": "PolicyActive", "status": "True"}]}}'
}

may_list() {
  kubectl auth can-i list "$1" --all-namespaces --as "system:serviceaccount:$2"
}

@test "an install writes the RBAC before the policy, and an uninstall leaves it to a shared server" {
  upgrade --set serviceAccount=admission/server
  policies_are guard-deletes-monitor guard-monitor
  eventually may_list nodes admission:server
  run -1 may_list secrets admission:server
  jq --slurp --exit-status 'map(.objectRef | select(.name // "" | test("^guard(-monitor)?$")).resource)[:3]
    == ["clusterroles", "clusterrolebindings", "clusteradmissionpolicies"]' "$CLUSTER/audit.jsonl"
  helm uninstall guard
  [[ -z $(kubectl get clusteradmissionpolicies -o name) ]]
  may_list nodes admission:server
  upgrade
  has clusterrolebinding/guard '[.subjects[].namespace] == ["kubewarden"]'
}

@test "an uninstall with a server of its own leaves nothing" {
  upgrade --set "$(own_server)"
  helm uninstall guard
  [[ -z $(kubectl get clusteradmissionpolicies,policyservers,clusterroles,clusterrolebindings --selector app.kubernetes.io/instance=guard -o name) ]]
}

@test "protect goes back to monitor by an upgrade or a rollback, though no policy can" {
  upgrade
  upgrade --set mode=protect
  policies_are guard guard-deletes
  run -1 kubectl patch clusteradmissionpolicy guard --type merge -p '{"spec": {"mode": "monitor"}}'
  [[ $output == *"cannot go back"* ]]
  helm rollback guard 1
  policies_are guard-deletes-monitor guard-monitor
  upgrade --set mode=protect
  upgrade --set mode=monitor
  policies_are guard-deletes-monitor guard-monitor
}

@test "a list of grants outlives an upgrade that reuses the values, and no other" {
  upgrade --set-json 'grants=[]'
  upgrade --reuse-values
  has clusterrole/guard 'all(.rules[].resources[]; . != "nodes")'
  upgrade
  has clusterrole/guard 'any(.rules[].resources[]; . == "nodes")'
}

@test "the repairs policy goes with the last fix, and the one for CRDs with Fail" {
  upgrade --set mode=protect,failurePolicy=Fail,settings.rules.election-missing=fix
  policies_are guard guard-crds guard-deletes guard-repairs
  upgrade --set mode=protect
  policies_are guard guard-deletes
  has clusteradmissionpolicy/guard '.spec.settings | . == {} or . == null'
}

@test "in protect mode the earlier server keeps its policy and its RBAC until the new policy is active" {
  local namespace=test-$BATS_SUITE_TEST_NUMBER-none
  upgrade --set mode=protect,serviceAccount=admission/server
  activate_policies
  for _ in first again; do
    run -0 upgrade --set "mode=protect,$(own_server)"
    [[ $output == *"run the same upgrade again"* ]]
    protecting_servers_are default guard
    has clusteradmissionpolicy/guard '.status.policyStatus == "active"'
    may_list deployments admission:server
  done
  has policyserver/guard '.spec.replicas == 2 and .spec.maxUnavailable == 1'
  eventually may_list deployments "$namespace:guard"
  activate_policies
  upgrade --set "mode=protect,$(own_server)"
  protecting_servers_are guard
  # The earlier server may still be answering, so its account keeps its rights for one more upgrade.
  may_list deployments admission:server
  upgrade --set "mode=protect,$(own_server)"
  has clusterrolebinding/guard '[.subjects[].name] == ["guard"]'
}

@test "a server of its own outlasts the move away from it" {
  upgrade --set "mode=protect,$(own_server)"
  activate_policies
  upgrade --set "mode=protect,$(own_server),ownServer.enabled=false"
  protecting_servers_are default guard
  kubectl get policyserver/guard serviceaccount/guard
  activate_policies
  upgrade --set mode=protect
  protecting_servers_are default
  [[ -z $(kubectl get policyserver/guard serviceaccount/guard --ignore-not-found -o name) ]]
}

@test "a move that also asks for monitor mode stops denying at once" {
  upgrade --set mode=protect
  run -0 upgrade --set mode=monitor,policyServer=other
  [[ $output == *"turned protect mode off"* ]]
  has clusteradmissionpolicies '[.items[].spec | .mode, .policyServer] | unique == ["monitor", "other"]'
}

@test "the command in the notes waits for the policies" {
  local command
  command=$(upgrade | grep 'kubectl wait')
  run -1 bash -c "${command/5m/1s}"
  activate_policies
  bash -c "$command"
}

@test "invalid settings leave the release as it was" {
  upgrade
  run -1 upgrade --set 'settings.bounds[0].min=5,settings.bounds[0].max=2'
  has clusteradmissionpolicy/guard-monitor '.spec.settings.bounds == null'
}

@test "Helm takes over what manifest printed, and the leftovers can be selected" {
  "$BINARIES/replica-guard" manifest --module registry://example.com/replica-guard:v1 --mode protect --failure-policy Fail |
    sed 's/^  name: replica-guard/  name: guard/' | apply
  run -1 upgrade --set mode=protect
  local force=()
  [[ $(helm version --short) == v3* ]] || force=(--force-conflicts)
  upgrade --set mode=protect --take-ownership "${force[@]}"
  kubectl delete clusteradmissionpolicies --selector 'app.kubernetes.io/name=replica-guard,app.kubernetes.io/managed-by!=Helm'
  policies_are guard guard-deletes
}
