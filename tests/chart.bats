#!/usr/bin/env bats
# The chart, as Helm renders it. tests/control-plane/16-chart.bats installs it.

bats_require_minimum_version 1.5.0
load repository

MODULE=registry://example.com/replica-guard:v1

setup() {
  enter_empty_folder
  # Neither tool may find a cluster.
  export KUBECONFIG=$PWD/no-cluster HELM_CACHE_HOME=$PWD
}

render() {
  helm template guard "$ROOT/charts/replica-guard" --set "module=$MODULE" "$@"
}

as_json() {
  kubectl patch --local -f - --type merge -p '{}' -o json | jq --slurp .
}

# Leaves what decides behaviour: not labels, or the end that the chart gives a name.
essentials() {
  as_json | jq --sort-keys 'map(.metadata |= (.name | sub("(-monitor)?(-[0-9a-f]{6})?$"; ""))) | sort_by(.kind, .metadata)'
}

# agree SETTINGS VALUES FLAG...
agree() {
  echo "comparing $*"
  put settings.yaml "$1"
  put values.yaml "settings: $1"
  replica-guard manifest --module "$MODULE" --settings settings.yaml "${@:3}" 2>/dev/null | essentials >command.json
  render --values values.yaml --set "$2" | essentials >chart.json
  jq --exit-status 'any(.kind == "ClusterAdmissionPolicy")' chart.json >/dev/null
  diff command.json chart.json
}

@test "the chart and the command agree, over modes, failure policies, grants and settings" {
  local settings mode failure grants turn=0
  local all_grants=('' all 'keda,flagger' 'configmaps,nodes,argo-rollouts,openshift')
  while read -r settings; do
    for mode in monitor protect; do
      for failure in Ignore Fail; do
        grants=${all_grants[turn++ % 4]}
        agree "$settings" "mode=$mode,failurePolicy=$failure${grants:+,grants={$grants\}}" --mode "$mode" --failure-policy "$failure" ${grants:+--grant "$grants"}
      done
    done
    turn=$((turn + 1))
  done <<'SETTINGS'
{}
{profile: strict, lookupScope: cluster, bounds: [{match: {kinds: [Deployment]}, min: 2, max: 1000000, allowed: [2, 4-2000000]}]}
{preflight: skip}
{rules: {election-missing: fix, volume-surge: fix, quorum-even: warn}}
{profile: strict, overrides: [{reason: "a <b> & 'c'", users: [ci], rules: {replica-bounds: fix, autoscaler-floor: fix}}]}
{customKinds: [{group: example.com, kind: Db, plural: dbs, replicasPath: spec.size}, {group: example.com, version: v1, kind: Queue, plural: queues, replicasPath: spec.size}]}
{customKinds: [{group: rabbitmq.com, version: v1beta1, kind: RabbitmqCluster}, {group: argoproj.io, version: v1alpha1, kind: Rollout}, {group: kafka.strimzi.io, kind: KafkaNodePool}]}
{customKinds: [{group: policy, version: v1, kind: Odd, plural: odds, replicasPath: spec.size}, {group: apps, version: v1, kind: Even, plural: evens, replicasPath: spec.size}]}
SETTINGS
}

@test "the chart and the command agree on every other flag" {
  agree '{}' 'policyServer=guards,serviceAccount=admission/server,excludeNamespaces={zoo,flux-system,kube-system},breakGlassGroup=on "call" <now>' \
    --policy-server guards --service-account admission/server --exclude-namespace zoo --exclude-namespace flux-system \
    --exclude-namespace kube-system --break-glass-group 'on "call" <now>'
  agree '{}' 'withhold={nodes,keda}' --withhold nodes,keda
  agree '{}' 'withhold={all}' --withhold all
  agree '{}' 'grants={all,keda},withhold={claims}' --grant all,keda --withhold claims
}

@test "every flag of manifest has a value" {
  local flag
  for flag in $(replica-guard manifest --help | grep -oE '^ +--[a-z-]+' | tr -d ' -'); do
    grep -iE "^${flag}s?:" "$ROOT/charts/replica-guard/values.yaml"
  done
  [[ -n $flag ]]
}

@test "invalid settings fail at helm template" {
  local settings
  while read -r settings; do
    put values.yaml 'settings:' "  $settings"
    echo "trying $settings"
    run -1 render --values values.yaml
    [[ $output == *settings* ]]
  done < <(awk 'NR % 3 == 1' "$ROOT/tests/invalid-settings.txt")
}

@test "the example settings render" {
  local file
  for file in "$ROOT"/examples/settings.yaml "$ROOT"/tests/control-plane/profiles/*.yaml; do
    { echo 'settings:' && sed 's/^/  /' "$file"; } >values.yaml
    render --values values.yaml >/dev/null
  done
}

@test "the values in the recipes for Argo CD and Flux render" {
  local file
  for file in "$ROOT"/examples/gitops/{argo-cd,flux}.yaml; do
    as_json <"$file" | jq '.[].spec | .values // .source.helm.valuesObject // empty' >values.json
    render --values values.json | grep -F 'profile: strict'
  done
}

@test "a value that the cluster would refuse, or that makes lists hang, is refused by both with its cause" {
  local flag value text cause module
  while IFS='|' read -r flag value text cause; do
    [[ $flag == module ]] && module=() || module=(--module "$MODULE")
    run -2 replica-guard manifest "--$flag=$text" "${module[@]}"
    [[ $output == *"$cause"* ]]
    run -1 render --set-string "$value=$text"
    [[ $output == *"${value%[*}"* ]]
  done <<'VALUES'
exclude-namespace|excludeNamespaces[0]|-a-|no dash at either end
service-account|serviceAccount|kubewarden/Policy_Server|lists hang
service-account|serviceAccount|policy-server|NAMESPACE/NAME
module|module|not a uri|registry://HOST/PATH:TAG
policy-server|policyServer||PolicyServer's name
grant|grants[0]|secrets|configmaps
VALUES
}

@test "the placeholder module cannot reach a cluster that runs Kubewarden" {
  helm lint --strict "$ROOT/charts/replica-guard"
  run -1 helm template guard "$ROOT/charts/replica-guard" --api-versions policies.kubewarden.io/v1
  [[ $output == *"module is still the placeholder"* ]]
}

@test "a retired grant keeps its RBAC, and the policy no longer uses it" {
  local values
  for values in 'retiredGrants={nodes}' 'retiredGrants={nodes},grants={claims}' 'retiredGrants={all},withhold={nodes}'; do
    render --set "$values" | as_json | jq --exit-status '
      any(.[].rules[]?.resources[]; . == "nodes") and all(.[].spec.contextAwareResources[]?; .kind != "Node")'
  done
}

@test "an empty list of grants gives none" {
  diff <(render --set-json 'grants=[]') <(render --set 'withhold={all,keda,flagger,argo-rollouts,openshift}')
  run -1 diff <(render --set-json 'grants=[]') <(render)
}

@test "a server of its own outwaits the webhook, whatever else is in its environment" {
  render --set 'ownServer.enabled=true,ownServer.image=example.com/server:1,ownServer.spec.env[0].name=A' | as_json | jq --exit-status '
    first(.[] | select(.kind == "ClusterAdmissionPolicy")).spec as $policy | INDEX(.kind).PolicyServer.spec.env
    | map(.name) == ["KUBEWARDEN_POLICY_TIMEOUT", "TOKIO_WORKER_THREADS", "A"] and (.[0].value | tonumber) > $policy.timeoutSeconds and $policy.timeoutEvalSeconds == null'
}

@test "Argo CD applies the RBAC, then the server, then the policies" {
  render --set ownServer.enabled=true,ownServer.image=example.com/server:1 | as_json | jq --exit-status '
    group_by(.metadata.annotations["argocd.argoproj.io/sync-wave"] | tonumber) | map(map(.kind) | sort)
    == [["ClusterRole", "ClusterRoleBinding", "ServiceAccount"], ["PolicyServer"], ["ClusterAdmissionPolicy", "ClusterAdmissionPolicy"]]'
}

@test "a server of its own gets the policies and the RBAC, and passes the strict profile" {
  run -1 render --set ownServer.enabled=true
  [[ $output == *"ownServer.image is missing"* ]]
  render --set ownServer.enabled=true,ownServer.image=example.com/server:1,ownServer.namespace=admission | as_json >objects.json
  jq --exit-status 'INDEX(.kind) | .ClusterAdmissionPolicy.spec.policyServer == .PolicyServer.metadata.name
    and .ClusterRoleBinding.subjects == [{kind: "ServiceAccount", namespace: "admission", name: .PolicyServer.spec.serviceAccountName}]
    and .ServiceAccount.metadata.name == .PolicyServer.spec.serviceAccountName' objects.json

  # With the Deployment and the budget that Kubewarden's controller makes of a PolicyServer.
  jq '{apiVersion: "v1", kind: "List", items: (. + map(select(.kind == "PolicyServer")
    | {matchLabels: {"kubewarden/policy-server": .metadata.name}} as $selector | {name: "policy-server", namespace: "admission"} as $metadata
    | {apiVersion: "policy/v1", kind: "PodDisruptionBudget", metadata: $metadata, spec: {selector: $selector, maxUnavailable: .spec.maxUnavailable}},
      {apiVersion: "apps/v1", kind: "Deployment", metadata: $metadata, spec: {replicas: .spec.replicas, selector: $selector, template: {
        metadata: {labels: $selector.matchLabels}, spec: {affinity: .spec.affinity, containers: [{name: "server", image: .spec.image}]}}}}))}' objects.json >all.json
  put strict.yaml 'profile: strict' 'rules: {spread-missing: deny, budget-missing: deny}'
  reports 0 '.findings == []' --settings strict.yaml all.json
  jq 'del(.items[].spec.template.spec.affinity?)' all.json >unspread.json
  reports 1 'any(.findings[]; .rule == "spread-missing")' --settings strict.yaml unspread.json
}

@test "the values in the manual render" {
  awk '/^# values.yaml/ {inside = 1} /^`/ {inside = 0} inside' "$ROOT/docs/installation.md" >"$BATS_TEST_TMPDIR/manual.yaml"
  render --values "$BATS_TEST_TMPDIR/manual.yaml" | as_json | jq --exit-status '
    any(.kind == "PolicyServer") and any(.spec | .mode == "protect" and .settings.profile == "strict") and all(.[].rules[]?.resources[]; . != "nodes")'
}
