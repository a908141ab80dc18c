#!/usr/bin/env bats
# --base, and the recipes that use it.

bats_require_minimum_version 1.5.0
load repository

setup() {
  enter_empty_folder
}

# plane FILE REPLICAS
plane() {
  put "$1" 'apiVersion: controlplane.cluster.x-k8s.io/v1beta2' 'kind: KubeadmControlPlane' 'metadata: {name: a}' "spec: {replicas: $2}"
}

@test "only what is new or worse is reported, and the work tree is not touched" {
  for name in same better worse; do operator $name 3 >$name.yaml; done
  commit
  operator better 2 >better.yaml && operator worse 4 >worse.yaml && operator new 2 >new.yaml && mv same.yaml moved.yaml
  before=$(git status --porcelain && cksum .git/index ./*)
  reports 1 '[.findings[].name] == ["new", "worse"] and .summary.existing == 2' . --base main
  [[ $(git status --porcelain && cksum .git/index ./*) == "$before" ]]
}

@test "a change is judged as an update, each file against its own earlier self" {
  plane dev.yaml 1 && plane prod.yaml 3 && commit
  reports 0 '.findings == []' . --base main
  plane prod.yaml 1
  reports 1 '[.findings[] | [.file, .rule]] == [["./prod.yaml", "scale-down-unacknowledged"]]' . --base main
}

@test "deleting an autoscaler's target is found, and deleting everything passes" {
  operator web 1 --verbose | sed /replicas/d >web.yaml && operator other 1 >other.yaml
  autoscaler web >hpa.yaml
  commit && rm web.yaml
  reports 0 '[.findings[].rule] == ["autoscaler-target-missing"]' . --base main
  rm ./*.yaml
  reports 0 '.summary.manifests == 0' . --base main
}

@test "overlays and charts are rendered on both sides, with the values of each" {
  overlays 2 && chart app 1 && put .values 'replicas: 2' && commit
  reports 0 '.findings == [] and .summary.unchanged == 3' . --base main --values .values
  mkdir envs && git mv prod envs/ && sed -i 's,\.\./base,../../base,' envs/prod/kustomization.yaml
  sed -i 's/replicas: 1/replicas: 2/' base/web.yaml && put .values 'replicas: 3'
  reports 1 '[.findings[].origin] == ["./dev", "./app"]' . --base main --values .values
  (cd dev && reports 1 '.findings | length == 1' . --base main)
}

@test "objects keep their history when a folder becomes an overlay, is renamed, or is split" {
  plane prod/plane.yaml 5 && operator web 2 >prod/web.yaml && commit
  put prod/kustomization.yaml 'resources: [plane.yaml, web.yaml]'
  reports 0 '.summary.existing == 1' . --base main
  commit && mv prod production && plane production/plane.yaml 1
  reports 1 '[.findings[].rule] == ["scale-down-unacknowledged"]' . --base main
  for name in a b; do put $name/kustomization.yaml 'resources: [../production]'; done
  reports 0 '.summary.existing == 2' . --base main
  git clean -dfq && git checkout --quiet . && rm prod/kustomization.yaml
  reports 0 '.summary.existing == 1' . --base main
}

@test "context, a deleted path and an unknown count are compared with the base too" {
  put .settings 'rules: {budget-missing: deny}' && operator web 2 --verbose >web.yaml && operator other "\${COUNT}" >other.yaml
  put context/budget.yaml 'apiVersion: policy/v1' 'kind: PodDisruptionBudget' 'metadata: {name: web}' \
    'spec: {maxUnavailable: 1, selector: {matchLabels: {app: web}}}'
  commit && rm context/budget.yaml && operator other 3 >other.yaml
  reports 1 '[.findings[].rule] == ["budget-missing"]' web.yaml --context context --base main --settings .settings
  reports 1 '[.findings[].rule] == ["budget-missing"]' web.yaml context/budget.yaml --base main --settings .settings
  reports 1 '[.findings[].rule] == ["election-missing"]' other.yaml --base main
}

@test "three dots compare with the commit at which the branch began" {
  operator web 2 >web.yaml && commit && git branch topic && operator web 1 >web.yaml && commit && git switch --quiet topic
  reports 1 '.notes[0].cause | endswith("write main...")' . --base main
  reports 0 '.summary.existing == 1 and .notes == []' . --base main...
}

@test "a chart's packed dependencies serve the base too, unless they changed" {
  chart ../inner 2 && chart app 1 && rm app/templates/web.yaml && sed -i s/operator/app/ app/Chart.yaml
  echo 'dependencies: [{name: operator, version: 0.1.0}]' >>app/Chart.yaml
  helm package ../inner --destination app/charts && put .gitignore '*.tgz' && commit
  echo 'other: 1' >>app/values.yaml
  reports 0 '.summary.existing == 1' . --base main
  sed -i 's/0.1.0}/0.2.0}/' app/Chart.yaml && rm app/charts/* && helm package ../inner --version 0.2.0 --destination app/charts
  reports 1 '.notes[0].cause | contains("all its findings count as new")' . --base main
}

@test "a chart that fails in the same way on both sides does not fail another change" {
  chart app 1 && put app/templates/secret.yaml '{{ required "it is needed" .Values.password }}' && operator web 1 >web.yaml && commit
  operator web 1 --verbose >web.yaml
  reports 0 '.problems == []' . --base main
  chart app 2
  reports 2 '.findings == []' . --base main
}

@test "a folder can be the base, but never in place of a revision" {
  operator web 2 | put new/web.yaml && operator web 2 | put old/web.yaml
  reports 0 '.summary.existing == 1' new --base old
  reports 0 '.summary.existing == 1' new/web.yaml --base old
  plane new/deep/plane.yaml 1 && plane old/deep/plane.yaml 5
  reports 1 '.findings[0].rule == "scale-down-unacknowledged"' new/deep --base old
  rm -r ./*/deep
  git init --quiet --initial-branch old && git commit --quiet --allow-empty --message empty
  reports 1 '.summary.existing == 0' new --base old
  reports 0 '.summary.existing == 1' new --base ./old
}

@test "reading the base runs no filter, and follows no link out of it" {
  put .gitattributes '*.yaml filter=spy export-ignore' && operator web 2 >web.yaml
  operator linked 2 >../linked.yaml && ln -s "$BATS_TEST_TMPDIR/linked.yaml" linked.yaml && commit
  git config filter.spy.smudge "touch '$PWD/ran'; cat"
  rm linked.yaml && cp ../linked.yaml .
  reports 1 '[.findings[].name] == ["linked"] and .summary.existing == 1' . --base main
  [[ ! -e ran ]]
}

@test "a shallow clone that lacks the revision says what to fetch, and that works" {
  operator web 2 >web.yaml && commit && git switch --quiet --create topic && commit
  git clone --quiet --depth 1 "file://$PWD" ../clone && cd ../clone
  run -2 replica-guard check . --base origin/main
  [[ $output == *"shallow"* ]]
  eval "$(grep -o 'git fetch .*' <<<"$output")"
  reports 0 '.summary.existing == 1' . --base origin/main
  run -2 replica-guard check - --base origin/main <web.yaml
}

@test "so does a complete clone of one branch" {
  operator web 2 >web.yaml && commit && git switch --quiet --create topic && commit
  git clone --quiet --single-branch "file://$PWD" ../clone && cd ../clone
  run -2 replica-guard check . --base origin/main...
  eval "$(grep -o 'git fetch .*' <<<"$output")"
  reports 0 '.summary.existing == 1' . --base origin/main...
}

@test "--against points at the namespace that would match" {
  operator web 2 --verbose >web.yaml && sed 's/{name: web}/{name: web, namespace: shop}/' web.yaml >stored.yaml
  reports 0 '[.notes[] | .cause + (.hint // "") | select(contains("--namespace"))] | length == 2' web.yaml --against stored.yaml
  reports 0 '.notes == []' web.yaml --against stored.yaml --namespace shop
}

# An old finding on main, and a new one on the branch topic, which is checked out.
pull_request() {
  operator old 2 >old.yaml && commit
  git switch --quiet --create topic && operator new 2 >new.yaml && commit
}

# The scripts of a recipe, from a YAML file and a jq path.
script_in() {
  kubectl patch --local -f <(printf '%s\n' 'apiVersion: v1' 'kind: Recipe' 'recipe:' && sed 's/^/  /' "$1") --type merge -p '{}' -o json |
    jq --raw-output ".recipe | $2"
}

@test "the GitHub Action fetches the target of a pull request, annotates it and writes a summary" {
  check-jsonschema --builtin-schema vendor.github-actions "$ROOT/action.yml"
  check-jsonschema --builtin-schema vendor.github-workflows "$ROOT/examples/ci/github.yml"
  pull_request && git switch --quiet --create merge main && git merge --quiet --no-ff --no-edit topic
  git clone --quiet --depth 1 "file://$PWD" ../runner && cd ../runner
  GITHUB_SHA=$(git rev-parse HEAD)
  export GITHUB_SHA GITHUB_EVENT_NAME=pull_request GITHUB_ACTION_PATH=$ROOT GITHUB_STEP_SUMMARY=../summary RUNNER_TEMP=..
  step=$(script_in "$ROOT/action.yml" '.runs.steps[-1].run')
  run -1 bash -c "$step"
  [[ $(grep -c '^::' <<<"$output") == 1 && $output == "::error file=new.yaml,line=14,"* && $(grep -c denied ../summary) == 1 ]]
  CHECK_BASE=none CHECK_ARGUMENTS=$'--exclude\nnew.yaml\n' run -1 bash -c "$step"
  [[ $output == "::error file=old.yaml,"* ]]
}

@test "the workflows for Flux and Argo CD pass arguments with which a release is judged" {
  packed 0.1.0 1 && helm_release app 0.1.0 '  values: {replicas: 1}' >app.yaml && put .replica-guard.yaml 'charts: .charts' && commit
  sed -i 's/replicas: 1/replicas: 2/' app.yaml
  workflow=$ROOT/examples/ci/gitops.yml
  check-jsonschema --builtin-schema vendor.github-workflows "$workflow"
  [[ $(<"$ROOT/docs/pipelines.md") == *"$(<"$workflow")"* ]]
  CHECK_ARGUMENTS=$(script_in "$workflow" '.jobs.check.steps[-1].with.arguments') CHECK_BASE=main GITHUB_STEP_SUMMARY=../summary \
    run -1 "$ROOT/scripts/github-check"
  [[ $output == "::error file=app.yaml,line=6,"* ]]
}

@test "the GitLab job fails on what is new, and leaves a JUnit report" {
  check-jsonschema --builtin-schema vendor.gitlab-ci "$ROOT/examples/ci/gitlab.yml"
  pull_request
  CI_MERGE_REQUEST_DIFF_BASE_SHA=$(git rev-parse main) run -1 bash -ec "$(script_in "$ROOT/examples/ci/gitlab.yml" '.[].script[]')"
  [[ $(xmllint --xpath 'count(//failure)' replica-guard.xml) == 1 ]]
}

@test "the pre-commit hooks pass a commit without manifests, and stop a bad one" {
  export PRE_COMMIT_HOME=$BATS_TEST_TMPDIR/cache
  (mkdir ../hooks && cd ../hooks && cp "$ROOT/.pre-commit-hooks.yaml" . && commit)
  git init --quiet && put package.json '{"name": "x"}' && put tsconfig.json '{ // strict' '}}' && git add --all
  for hook in replica-guard replica-guard-changes; do run -0 pre-commit try-repo ../hooks $hook; done
  commit && operator web 2 >web.yaml && git add --all
  for hook in replica-guard replica-guard-changes; do
    run -1 pre-commit try-repo ../hooks $hook
    [[ $output == *election-missing* ]]
  done
}
