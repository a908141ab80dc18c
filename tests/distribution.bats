#!/usr/bin/env bats
# The ways in which the module and the command reach a user.

bats_require_minimum_version 1.5.0
load control-plane/cluster

setup() {
  export CLUSTER=$BATS_TEST_TMPDIR
  cd "$BATS_TEST_TMPDIR" || return
}

teardown() {
  stop registry
}

# install_and_run CARGO-INSTALL-ARGUMENTS...
install_and_run() {
  CARGO_TARGET_DIR=$ROOT/target/install CARGO_PROFILE_DEV_DEBUG=false cargo install --debug --root installed "$@"
  run -1 installed/bin/replica-guard check "$ROOT"/examples/requests/3-*.json
  [[ $output == *quorum-even* ]]
}

@test "make push: what is pulled is what was pushed, in Kubewarden's form, and it runs" {
  local address
  address=127.0.0.1:$(free_port)
  printf '%s\n' 'version: 0.1' "storage: {filesystem: {rootdirectory: $PWD/storage}}" "http: {addr: '$address'}" >registry.yml
  start registry docker-registry serve registry.yml
  eventually curl --fail "http://$address/v2/"
  run -0 --separate-stderr make --silent --no-print-directory -C "$ROOT" push REPOSITORY="$address/policies/replica-guard" TAG=test ORAS_FLAGS=--plain-http
  [[ ${lines[-1]} == "$address/policies/replica-guard@$(oras resolve --plain-http "$address/policies/replica-guard:test")" ]]
  oras manifest fetch --plain-http "${lines[-1]}" | jq --exit-status --arg digest "sha256:$(sha256sum <"$ROOT/annotated-policy.wasm" | cut -c-64)" '
    .config.mediaType == "application/vnd.wasm.config.v1+json" and .annotations["io.kubewarden.policy.title"] == "replica-guard"
    and (.layers | map([.mediaType, .digest])) == [["application/vnd.wasm.content.layer.v1+wasm", $digest]]'
  oras pull --plain-http "${lines[-1]}"
  cmp annotated-policy.wasm "$ROOT/annotated-policy.wasm"
  "$BINARIES/testhost" run --request-path "$ROOT"/examples/requests/3-*.json annotated-policy.wasm | jq --exit-status '.status.code == 403'
}

@test "cargo install works from a git URL" {
  mkdir source
  git -C "$ROOT" ls-files --cached --others --exclude-standard -z | tar -C "$ROOT" --null --ignore-failed-read -T - -c | tar -C source -x
  git -C source init --quiet && git -C source add . && git -C source -c user.name=test -c user.email=test@example.com commit --quiet -m test
  install_and_run --locked --git "file://$PWD/source" replica-guard-cli
}

@test "cargo install works from the packaged crates" {
  cargo package --manifest-path "$ROOT/Cargo.toml" --target-dir packages --allow-dirty --no-verify --exclude-lockfile \
    --package replica-guard --package replica-guard-manifests --package replica-guard-cli
  for crate in packages/package/*.crate; do tar -xf "$crate"; done
  install_and_run --path replica-guard-cli-* \
    --config "patch.crates-io.replica-guard.path='$(echo "$PWD"/replica-guard-[0-9]*)'" \
    --config "patch.crates-io.replica-guard-manifests.path='$(echo "$PWD"/replica-guard-manifests-*)'"
}

@test "the pre-commit hook is valid" {
  pre-commit validate-manifest "$ROOT/.pre-commit-hooks.yaml"
}
