#!/usr/bin/env bats
# `make push` and the release's scripts, against a registry on loopback.

bats_require_minimum_version 1.5.0
load control-plane/cluster
load repository

setup() {
  export CLUSTER=$BATS_TEST_TMPDIR HELM_CACHE_HOME=$BATS_TEST_TMPDIR KUBECONFIG=$BATS_TEST_TMPDIR/no-cluster
  enter_empty_folder
  VERSION=$(sed -n 's/^version = "\(.*\)"/\1/p' "$ROOT/Cargo.toml")
  start_registry
  REPOSITORY=$REGISTRY/policies/replica-guard
}

teardown() {
  stop registry
}

# published_chart_names CHART-VERSION TAG
published_chart_names() {
  helm template guard "oci://$REPOSITORY/charts/replica-guard" --version "$1" --plain-http | grep -xF "  module: registry://$REPOSITORY:$2"
}

# Signing and GitHub need the internet, so these two only write down what they are asked.
record_cosign_and_gh() {
  fake cosign "echo cosign \"\$@\" >>'$PWD/calls'"
  fake gh "echo gh \"\$@\" >>'$PWD/calls'"
  mkdir assets
}

# image_archive ARCHITECTURE: in the form that pack-image gives it. Building a real one needs a base image from the internet.
image_archive() {
  printf '{"os": "linux", "architecture": "%s"}' "$1" >config.json
  oras push --oci-layout "$1:image" --config config.json:application/vnd.oci.image.config.v1+json
  tar -C "$1" -cf "assets/replica-guard-image-$1.tar" blobs index.json oci-layout
}

@test "make push: what is pulled is what was pushed, in Kubewarden's form, and it runs" {
  run -0 --separate-stderr make --silent --no-print-directory -C "$ROOT" push REPOSITORY="$REPOSITORY" TAG=test ORAS_FLAGS=--plain-http
  [[ ${lines[-1]} == "$REPOSITORY@$(oras resolve --plain-http "$REPOSITORY:test")" ]]
  oras manifest fetch --plain-http "${lines[-1]}" | jq --exit-status --arg digest "sha256:$(sha256sum <"$ROOT/annotated-policy.wasm" | cut -c-64)" '
    .config.mediaType == "application/vnd.wasm.config.v1+json" and .annotations["io.kubewarden.policy.title"] == "replica-guard"
    and (.layers | map([.mediaType, .digest])) == [["application/vnd.wasm.content.layer.v1+wasm", $digest]]'
  oras pull --plain-http "${lines[-1]}"
  cmp annotated-policy.wasm "$ROOT/annotated-policy.wasm"
  testhost run --request-path "$ROOT"/examples/requests/3-*.json annotated-policy.wasm | jq --exit-status '.status.code == 403'
  published_chart_names "$VERSION-tag-test" test
}

@test "a release pushes and signs the module, the chart and the image, and attaches files that name them" {
  record_cosign_and_gh
  "$ROOT/scripts/pack-command" "$BINARIES/replica-guard" test assets
  image_archive amd64
  image_archive arm64
  local before module architecture
  before=$(git -C "$ROOT" status --porcelain)
  "$ROOT/scripts/release" "v$VERSION" "${REPOSITORY^^}" assets --plain-http
  [[ $(git -C "$ROOT" status --porcelain) == "$before" ]]

  published_chart_names "$VERSION" "v$VERSION"
  module=$REPOSITORY@$(oras resolve --plain-http "$REPOSITORY:v$VERSION")
  grep -xF "cosign sign --yes $module" calls
  grep -xF "cosign sign --yes --new-bundle-format=false --use-signing-config=false $module" calls
  grep -xF "cosign sign --yes $REPOSITORY/command@$(oras resolve --plain-http "$REPOSITORY/command:v$VERSION")" calls
  for architecture in amd64 arm64; do
    oras manifest fetch-config --plain-http --platform "linux/$architecture" "$REPOSITORY/command:v$VERSION" | grep -F "$architecture"
  done
  grep -xF "cosign sign --yes $REPOSITORY/charts/replica-guard@$(oras resolve --plain-http "$REPOSITORY/charts/replica-guard:$VERSION")" calls
  grep "^gh release create v$VERSION .* checksums.txt .*policy.wasm replica-guard-$VERSION.tgz .*replica-guard-test.tar.gz" calls
  oras pull --plain-http "$REPOSITORY:v$VERSION"
  cmp annotated-policy.wasm assets/policy.wasm
  cd assets
  sha256sum --check checksums.txt
  grep ' commit.txt$' checksums.txt
  [[ $(<commit.txt) == "$(git -C "$ROOT" rev-parse HEAD)" ]]
  grep -F "$REPOSITORY:v$VERSION" replica-guard.yaml
  grep -F "$REPOSITORY:v$VERSION" artifacthub-pkg.yml
  tar -xf replica-guard-test.tar.gz && [[ -f LICENSE && $(./replica-guard --version) == *"$VERSION" ]]
}

@test "a tag that is not the version publishes nothing" {
  record_cosign_and_gh
  run -1 "$ROOT/scripts/release" v99.0.0 "$REPOSITORY" assets --plain-http
  [[ $output == *"nothing was published"* && ! -e calls && ! -e storage ]]
}

@test "a failed push signs and releases nothing" {
  record_cosign_and_gh
  stop registry
  run ! "$ROOT/scripts/release" "v$VERSION" "$REPOSITORY" assets --plain-http
  [[ $output == *"connection refused"* && ! -e calls ]]
}
