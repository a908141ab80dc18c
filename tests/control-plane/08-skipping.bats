#!/usr/bin/env bats
# The match condition that keeps an update from the policy server must change no verdict.

load helpers

SEED=${SKIPPING_SEED:-7}
COUNT=${SKIPPING_COUNT:-400}

setup_file() {
  kubectl get validatingwebhookconfiguration replica-guard-bounded -o json | jq '.metadata = {name: "unconditional"}
    | .webhooks[0] |= (del(.matchConditions[] | select(.name == "may-change-a-verdict")) | .name = "unconditional.kubewarden.admission"
      | .namespaceSelector.matchExpressions[-1].values = ["unconditional"])' | kubectl apply -f -
}

teardown_file() {
  kubectl delete validatingwebhookconfiguration unconditional
}

generate() {
  random_numbers "$SEED" $((COUNT * 20)) | jq -n -c -L "$ROOT/tests/control-plane" --argjson count "$COUNT" "include \"updates\"; $1"
}

# replies NAMESPACE: for each update, sent as a dry run, its warnings and its denial or status.
replies() {
  generate updates | jq --raw-output --arg namespace "$1" --slurpfile config "$KUBECONFIG" '
    $config[0] as {clusters: [{cluster: {$server, "certificate-authority": $ca}}], users: [{user: {$token}}]} | "next", ({
      url: "\($server)/apis/\(.api)/namespaces/\($namespace)/\(.path)?dryRun=All", request: "PATCH", data: (.patch | tojson), cacert: $ca,
      header: "Content-Type: application/merge-patch+json", "oauth2-bearer": $token, "write-out": "{\"headers\": %{header_json}}\n"
    } | to_entries[] | "\(.key) = \(.value | tojson)")' | tail --lines +2 | curl --no-progress-meter --config - |
    jq -n -c 'inputs as $body | {warnings: input.headers.warning, denial: ($body.message // "" | sub(".*denied the request: "; ""))}'
}

skipped() {
  kubectl get --raw /metrics | awk '/^apiserver_admission_match_condition_exclusions_total.*name="replica-guard-bounded\./ {sum += $2} END {print sum + 0}'
}

@test "random updates get the same replies with the condition and without it" {
  local profile before
  for profile in bounded unconditional; do
    enter_namespace "skipping-$profile" "$profile"
    generate 'stored[]' | kubectl create --as admin --as-group system:masters --as-group replica-guard:break-glass -f -
    eventually denied replica-bounds kubectl scale deployment bare --replicas 20 --dry-run=server
  done
  before=$(skipped)
  replies skipping-bounded >"$BATS_TEST_TMPDIR/with"
  replies skipping-unconditional >"$BATS_TEST_TMPDIR/without"
  diff <(paste <(generate updates) "$BATS_TEST_TMPDIR/with") <(paste <(generate updates) "$BATS_TEST_TMPDIR/without")

  # Every stored object has a fault, so an update is silent only if it is not judged. Each of those must have been skipped.
  local silent
  silent=$(grep --count --fixed-strings '{"warnings":null,"denial":""}' "$BATS_TEST_TMPDIR/with")
  echo "of $COUNT updates, $silent were silent and $(($(skipped) - before)) were skipped"
  ((silent > COUNT / 10 && silent < COUNT * 9 / 10))
  (($(skipped) - before == silent))
}
