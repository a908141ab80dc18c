#!/usr/bin/env bats
# The ways in which the command reaches a user.

bats_require_minimum_version 1.5.0
load control-plane/cluster
load repository

setup() {
  export CLUSTER=$BATS_TEST_TMPDIR
  cd "$BATS_TEST_TMPDIR" || return
}

teardown() {
  stop site
}

# A stand-in for GitHub on loopback, at $SITE. It has a release of owner/guard, whose source is in $SOURCE.
serve_release() {
  enter_empty_folder
  TAG=v$(sed -n 's/^version = "\(.*\)"/\1/p' "$ROOT/Cargo.toml")
  SOURCE=$BATS_TEST_TMPDIR/source ASSETS=$BATS_TEST_TMPDIR/site/owner/guard/releases/download/$TAG
  mkdir -p "$SOURCE" "$ASSETS"
  cp -R "$ROOT"/{scripts,Cargo.toml,.pre-commit-hooks.yaml} "$SOURCE"
  (cd "$SOURCE" && commit && git tag "$TAG" && git rev-parse HEAD >"$ASSETS/commit.txt")
  publish_command released
  publish_checksums

  local port
  port=$(free_port)
  SITE=http://127.0.0.1:$port
  start site python3 -m http.server "$port" --bind 127.0.0.1 --directory ../site
  eventually curl --fail "$SITE"
  fake cargo "echo \"\$PWD: cargo \$*\" >'$BATS_TEST_TMPDIR/built'"
  pretend_to_be Linux x86_64
}

# publish_command WORD: each platform's command prints the word and its platform, then runs the built one.
publish_command() {
  local platform
  for platform in {linux,macos}-{x86_64,aarch64}; do
    put ../packed/replica-guard '#!/bin/bash' "echo $1 $platform >&2" "exec '$BINARIES/replica-guard' \"\$@\""
    chmod +x ../packed/replica-guard
    "$ROOT/scripts/pack-command" ../packed/replica-guard "$platform" "$ASSETS"
  done
}

publish_checksums() {
  (cd "$ASSETS" && sha256sum commit.txt replica-guard-* >checksums.txt)
}

# pretend_to_be SYSTEM MACHINE
pretend_to_be() {
  fake uname "case \$1 in -m) echo $2 ;; *) echo $1 ;; esac"
}

# action_installs REPOSITORY REF
action_installs() {
  RUNNER_TEMP=$PWD GITHUB_SERVER_URL=$SITE ACTION_REPOSITORY=$1 ACTION_REF=$2 "$SOURCE/scripts/github-install"
}

# Git clones the hooks from $SOURCE, but remembers the stand-in's URL.
use_hooks() {
  local url=$SITE/owner/guard.git
  export PRE_COMMIT_HOME=$BATS_TEST_TMPDIR/cache GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=url.$SOURCE.insteadOf GIT_CONFIG_VALUE_0=$url
  put .pre-commit-config.yaml 'repos:' "- repo: $url" "  rev: $TAG" '  hooks: [{id: replica-guard-download}, {id: replica-guard-changes-download}]'
  commit && pre-commit install
}

# install_and_run CARGO-INSTALL-ARGUMENTS...
install_and_run() {
  CARGO_TARGET_DIR=$ROOT/target/install CARGO_PROFILE_DEV_DEBUG=false cargo install --debug --root installed "$@"
  run -1 installed/bin/replica-guard check "$ROOT"/examples/requests/3-*.json
  [[ $output == *quorum-even* ]]
}

@test "cargo install works from a git URL" {
  mkdir source
  git -C "$ROOT" ls-files --cached --others --exclude-standard -z | tar -C "$ROOT" --null --ignore-failed-read -T - -c | tar -C source -x
  git -C source init --quiet && git -C source add . && git -C source -c user.name=test -c user.email=test@example.com commit --quiet -m test
  install_and_run --locked --git "file://$PWD/source" replica-guard-cli
}

@test "cargo install works from the packaged crates" {
  cargo package --manifest-path "$ROOT/Cargo.toml" --target-dir packages --allow-dirty --no-verify --exclude-lockfile \
    --package replica-guard --package replica-guard-json --package replica-guard-manifests --package replica-guard-cli
  for crate in packages/package/*.crate; do tar -xf "$crate"; done
  install_and_run --path replica-guard-cli-* \
    --config "patch.crates-io.replica-guard.path='$(echo "$PWD"/replica-guard-[0-9]*)'" \
    --config "patch.crates-io.replica-guard-json.path='$(echo "$PWD"/replica-guard-json-*)'" \
    --config "patch.crates-io.replica-guard-manifests.path='$(echo "$PWD"/replica-guard-manifests-*)'"
}

@test "the pre-commit hook is valid" {
  pre-commit validate-manifest "$ROOT/.pre-commit-hooks.yaml"
}

@test "the Action downloads the command for its platform, by the release's tag or its commit" {
  serve_release
  while read -r system machine platform ref; do
    grep -F "platform: $platform," "$ROOT/.github/workflows/release.yml"
    pretend_to_be "$system" "$machine"
    action_installs owner/guard "$ref"
    run -0 replica-guard/bin/replica-guard --version
    [[ ${lines[0]} == "released $platform" && $(ls replica-guard/bin) == replica-guard && ! -e ../built ]]
  done <<EOF
Linux x86_64 linux-x86_64 $TAG
Linux aarch64 linux-aarch64 $TAG
Darwin x86_64 macos-x86_64 $TAG
Darwin arm64 macos-aarch64 $(<"$ASSETS/commit.txt")
EOF
}

# action_builds REPOSITORY REF REASON
action_builds() {
  local said
  said=$(action_installs "$1" "$2" 2>&1)
  [[ $said == *"$3"*::notice::* && $(<../built) == "$SOURCE: cargo install "* && ! -e replica-guard/bin/replica-guard ]]
  rm ../built
}

@test "the Action builds the command in its own folder where no release fits" {
  serve_release
  action_builds owner/guard main "main is neither the tag $TAG nor its commit"
  action_builds owner/fork "$TAG" "could not download checksums.txt"
  action_builds '' '' ''
  pretend_to_be Linux riscv64
  action_builds owner/guard "$TAG" "has no replica-guard-linux-riscv64.tar.gz"
}

@test "the Action neither installs nor builds after a download that fails its checksum" {
  serve_release
  CHECKSUMS_SHA256=$(sha256sum <"$ASSETS/checksums.txt" | cut -c-64)
  export CHECKSUMS_SHA256
  action_installs owner/guard "$TAG"
  rm replica-guard/bin/replica-guard

  publish_command replaced
  run -1 action_installs owner/guard "$TAG"
  [[ $output == *"linux-x86_64.tar.gz of release $TAG does not match its checksum"* ]]
  publish_checksums
  run -1 action_installs owner/guard "$TAG"
  [[ $output == *"does not match checksums-sha256"* && -z $(ls replica-guard/bin) && ! -e ../built ]]
}

@test "the hooks download the command once, and stop a bad commit" {
  serve_release
  use_hooks
  # In a linked work tree, git gives its hooks a GIT_DIR.
  git worktree add --quiet ../linked
  cd ../linked
  operator web 1 >web.yaml
  commit
  stop site
  operator web 2 >web.yaml
  run -1 git commit --all --message unsound
  [[ $(grep -c '^released' <<<"$output") == 2 && $(grep -c '\[election-missing\]' <<<"$output") == 2 ]]
}

@test "the hooks run no command that fails its checksum" {
  serve_release
  use_hooks
  publish_command replaced
  run -1 pre-commit run --all-files
  [[ $output == *"does not match its checksum"* && $output != *replaced* ]]
}

@test "a hook that was cloned over SSH downloads over HTTPS, or from a mirror" {
  serve_release
  git -C "$SOURCE" remote add origin "$SOURCE"
  REPLICA_GUARD_REPOSITORY=$SITE/owner/guard run -0 "$SOURCE/scripts/pre-commit-hook" --version
  [[ $output == released* ]]

  rm -r "$SOURCE/.tools"
  fake curl 'echo "$*"; exit 22'
  for origin in git@git.example:owner/guard.git ssh://git@git.example:2222/owner/guard https://git.example/owner/guard.git/; do
    git -C "$SOURCE" remote set-url origin "$origin"
    run -2 "$SOURCE/scripts/pre-commit-hook" --version
    [[ $output == *" https://git.example/owner/guard/releases/download/$TAG/checksums.txt"* ]]
  done
}
