# shellcheck source=tests/control-plane/cluster.bash
source "$(dirname "${BASH_SOURCE[0]}")/cluster.bash"

setup_suite() {
  export CLUSTER=$BATS_SUITE_TMPDIR
  start_control_plane
  kubectl apply -f "$ROOT/tests/control-plane/objects/crds.yaml"
  start_policy_server
}

teardown_suite() {
  stop_cluster
}
