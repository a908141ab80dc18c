#!/usr/bin/env bats
# The replica-guard command, as a user runs it.

bats_require_minimum_version 1.5.0

setup() {
  ROOT=$(cd "$BATS_TEST_DIRNAME/.." && pwd)
  PATH=$ROOT/target/debug:$PATH
  cd "$BATS_TEST_TMPDIR" || return
  operator web 2 --leader-elect=false >denied.yaml
  operator web 1 --leader-elect >warned.yaml
}

# operator NAME REPLICAS FLAG
operator() {
  printf '%s\n' 'apiVersion: apps/v1' 'kind: Deployment' "metadata: {name: $1}" 'spec:' "  replicas: $2" '  template:' '    spec:' \
    '      containers:' '      - name: main' "        args: [$3]"
}

# The folder of a package that Cargo.lock names.
package_folder() {
  cargo metadata --locked --format-version 1 --manifest-path "$ROOT/Cargo.toml" |
    jq --raw-output --arg name "$1" '.packages[] | select(.name == $name) | .manifest_path | rtrimstr("/Cargo.toml")'
}

# Findings of each level and an unreadable input, in files and on an object whose names are full of markup.
awkward_report() {
  operator '"<a>&\"]]>%0A\n::error::\e[31m\u009b\u202e\u200b|[a](http://b.example) @c"' 2 --leader-elect=false >'a b,c:<d>.yaml'
  replica-guard check --format "$1" 'a b,c:<d>.yaml' warned.yaml 'missing <e>.yaml' >report || (($? == 2))
}

@test "text shows the file, the line, the source, the remedy and a summary" {
  run -1 replica-guard check denied.yaml
  diff - <(echo "$output") <<'TEXT'
error[election-missing]: 2 replicas of Deployment "web" (container "main") would all reconcile at once: --leader-elect=false (spec.template.spec.containers[0].args[0])
  --> denied.yaml:10:16
   |
10 |         args: [--leader-elect=false]
   |                ^^^^^^^^^^^^^^^^^^^^ Deployment default/web
   |
   = help: Switch it on and let that roll out, then scale. If its replicas are active-active or sharded, annotate its pod template replica-guard/election: not-needed.

1 workload judged; 1 manifest checked: 1 denial, 0 warnings
TEXT
  [[ $(CLICOLOR_FORCE=1 replica-guard check warned.yaml) == *$'\e['* ]]
}

@test "the exit code follows --fail-on, and unusable input is 2" {
  run -0 replica-guard check - <warned.yaml
  run -1 replica-guard check --fail-on warn warned.yaml
  run -2 replica-guard check missing.yaml
  run -2 replica-guard check - </dev/null
  printf 'caf\xe9' >latin.yaml
  run -2 --separate-stderr replica-guard check latin.yaml
  # shellcheck disable=SC2154 # bats sets it
  [[ -z $output && $stderr == *"latin.yaml:1: not UTF-8"* ]]
}

@test "a folder is searched, but for what is hidden" {
  mkdir -p tree/deep tree/.hidden
  cp denied.yaml tree/.hidden/ && sed '$a\        image: a' warned.yaml >tree/deep/a.yml && echo '{{' >tree/notes.txt
  run -0 replica-guard check tree
  [[ ${lines[-1]} == "1 workload judged; 1 manifest checked: 0 denials, 1 warning" ]]
}

@test "--as, --as-group and --namespace reach the overrides" {
  echo 'overrides: [{reason: a, users: [ci], groups: [bots], match: {namespaces: [dev]}, rules: {"*": warn}}]' >settings.yaml
  run -0 replica-guard check denied.yaml --settings settings.yaml --as ci --as-group bots --namespace dev
  run -1 replica-guard check denied.yaml --settings settings.yaml --as ci --namespace dev
}

@test "SARIF passes its schema" {
  awkward_report sarif
  check-jsonschema --regex-variant nonunicode --schemafile "$(package_folder serde-sarif)/src/schema.json" --default-filetype json report
  jq --exit-status '[.runs[0].results[] | [.level, .locations[0].physicalLocation.artifactLocation.uri]]
    == [["error", "a%20b%2Cc%3A%3Cd%3E.yaml"], ["warning", "warned.yaml"]]' report
}

@test "JUnit passes its schema" {
  awkward_report junit
  # JUnit has no one standard, and these two schemas differ.
  xmllint --noout --schema "$(package_folder junit-report)/tests/JUnit.xsd" report
  xmllint --noout --schema "$(package_folder junit-report)/tests/JUnit-alternative.xsd" report
  [[ $(xmllint --xpath 'concat(count(//testcase), count(//failure), count(//error))' report) == 311 ]]
}

@test "a name cannot start a GitHub command or drive the terminal" {
  awkward_report github
  [[ $(grep -c '^::' report) == 3 && $(head -n 1 report) == '::error file=a b%2Cc%3A<d>.yaml,line=10,title=election-missing::'*%250A%0A* ]]
  awkward_report text
  run -1 grep -e $'\e' -e '^::' report
}

@test "no format lets a control, bidirectional or zero-width character through" {
  printf '# \xc2\x9b \xe2\x80\xae \xe2\x80\x8b\n' >marks
  sed -i "10s/\$/ $(cat marks)/" warned.yaml
  for format in text json sarif junit github markdown; do
    awkward_report $format
    grep -i -e 'u{\?202e' report
    run -1 grep -e $'\xc2\x9b' -e $'\xe2\x80\xae' -e $'\xe2\x80\x8b' report
  done
  awkward_report json
  jq --exit-status '.findings[0].name | contains("\u009b\u202e\u200b")' report
}

@test "in Markdown a name makes no tag, link, mention or cell" {
  awkward_report markdown
  cmark-gfm --unsafe --extension table --extension autolink report >page
  [[ $(grep -c '<td>' page) == 10 && $(grep -o '<[a-z0-9]*' page | sort -u | tr -d '<\n') == codeh3lipspanstrongtabletbodytdththeadtrul ]]
  run -1 grep ' @c' page
}

@test "a SARIF fingerprint holds while lines and counts change, and differs between objects" {
  fingerprints() { replica-guard check --format sarif "$@" | jq --raw-output '.runs[0].results[].partialFingerprints[]'; }
  before=$(fingerprints denied.yaml)
  { operator other 2 --leader-elect=false && echo --- && operator web 3 --leader-elect=false; } >denied.yaml
  mapfile -t after < <(fingerprints ./denied.yaml)
  [[ ${after[1]} == "$before" && ${after[0]} != "$before" ]]
}

@test "a closed pipe is no panic, and keeps the verdict" {
  for name in {1..500}; do operator "web-$name" 2 --leader-elect=false && echo ---; done >many.yaml
  replica-guard check many.yaml 2>errors | head -n 1
  [[ ${PIPESTATUS[0]} == 1 && ! -s errors ]]
}

@test "fix prints manifests alone on standard output" {
  echo 'rules: {election-missing: fix}' >settings.yaml
  replica-guard fix --settings settings.yaml <denied.yaml | cmp - <(operator web 2 '"--leader-elect=true"')
  replica-guard fix denied.yaml | cmp - denied.yaml
}

@test "explain and completions" {
  run -0 replica-guard explain
  [[ ${lines[0]} == "replica-bounds "* ]]
  run -0 replica-guard explain quorum-even
  [[ $output == *"What to do: Use an odd count."* ]]
  run -2 replica-guard explain quorum-evn
  [[ $output == *"did you mean quorum-even?"* ]]
  replica-guard completions bash | grep -- --skip-preflight
}

@test "what explain prints of the catalog can be pasted into the settings" {
  local file name
  [[ $(replica-guard explain etcd) == *"run etcdctl member remove"* ]]
  [[ $(replica-guard explain Elasticsearch) == *"each: spec.nodeSets"* ]]
  run -2 replica-guard explain Cluster
  [[ $output == *"Cluster.postgresql.cnpg.io or Cluster.cluster.x-k8s.io"* ]]
  operator web 2 '"--leader-elect"' >web.yaml
  for file in "$ROOT"/catalog/*/*.yaml; do
    name=$(basename "$file" .yaml)
    # Several operators have a kind that is called after the program.
    if ! replica-guard explain "$name" >"pasted-$name.yaml" 2>complaint; then
      replica-guard explain "$(sed -n 's/.*could be \([^ ]*\) or .*/\1/p' complaint)" >"pasted-$name.yaml"
    fi
    replica-guard check web.yaml --settings "pasted-$name.yaml" >/dev/null
  done
  check-jsonschema --schemafile "$ROOT/settings.schema.json" pasted-*.yaml
}

@test "the manual's example of a new operator does what it says" {
  sed -n '/^   customKinds:/,/every write fails/s/^   //p' "$ROOT/docs/catalog.md" >settings.yaml
  store() { echo "{apiVersion: store.example.com/v1, kind: Store, metadata: {name: main}, spec: {$1}}"; }
  store 'nodes: {replicas: 3}' >old.yaml
  store 'nodes: {replicas: 2}, copies: 3, coordinators: {replicas: 1}' >new.yaml
  store 'nodes: {replicas: 1}, coordinators: {replicas: 4}' >even.yaml
  run -1 replica-guard check new.yaml --against old.yaml --settings settings.yaml
  [[ $output == *scale-down-unacknowledged*members-too-few* ]]
  run -0 replica-guard check even.yaml --against old.yaml --settings settings.yaml
  [[ $output == *quorum-even* ]]
  run -0 replica-guard why Store/main old.yaml --settings settings.yaml
  [[ $output == *'pool "coordinators": 3, since spec.coordinators.replicas is left out'* ]]
  [[ $output == *'pool "nodes": at least 1, for the default of 1, since spec.copies is left out'* ]]
  run -0 replica-guard why Store/main new.yaml --settings settings.yaml
  [[ $output == *'pool "nodes": at least 3, for spec.copies of 3'* ]]
}

@test "the settings schema takes good settings and refuses bad ones" {
  check-jsonschema --schemafile "$ROOT/settings.schema.json" "$ROOT"/examples/settings.yaml "$ROOT"/tests/control-plane/profiles/*
  for bad in 'bounds: [{mni: 2}]' 'rules: {quorum-even: fix}' 'overrides: [{users: [a], rules: {"*": warn}}]'; do
    echo "$bad" >bad.yaml
    run -1 check-jsonschema --schemafile "$ROOT/settings.schema.json" bad.yaml
  done
}

@test "a file over the limit is refused by its size" {
  dd if=/dev/null of=huge.yaml bs=1 seek=$((2 ** 30 + 1)) 2>/dev/null
  # With no room to read it, reading would end in another error.
  run -2 bash -c 'ulimit -v 500000; replica-guard check huge.yaml'
  [[ $output == *"larger than the limit of 1 GiB"* ]]
}
