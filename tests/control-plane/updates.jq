# Stored objects that each have a fault under the profile "bounded", and random merge patches to them.

include "chance";

# Written out here, so that a key which the match condition forgets still gets tried.
def keys_that_matter:
  ("acknowledge-scale-down", "allow-rollback", "election", "readiness" | "replica-guard/" + .),
  "autoscaling.keda.sh/paused", "autoscaling.keda.sh/paused-replicas";

def value_for($key): {
  "replica-guard/acknowledge-scale-down": ["3->1", "5->3"],
  "replica-guard/election": ["not-needed", "singleton"],
  "autoscaling.keda.sh/paused": ["false", "False"],
  "autoscaling.keda.sh/paused-replicas": ["12", "13"]
}[$key] // ["true", "false"];

def workload($name): {
  replicas: 11, selector: {matchLabels: {app: $name}},
  template: {metadata: {labels: {app: $name}}, spec: {containers: [{name: "main", image: "example.com/web:1"}]}}
};

def marks: {
  labels: {team: "a"},
  annotations: ([keys_that_matter, "example.com/note" | {(.): value_for(.)[0]}] | add)
};

# One of each kind has labels and annotations, and one has neither map.
def stored: [
  ({name: "bare"}, {name: "marked"} + marks) as $metadata
  | {apiVersion: "apps/v1", kind: "Deployment", spec: (workload($metadata.name) | .paused = true)},
    {apiVersion: "autoscaling/v2", kind: "HorizontalPodAutoscaler",
      spec: {minReplicas: 2, maxReplicas: 11, scaleTargetRef: {apiVersion: "apps/v1", kind: "Deployment", name: "\($metadata.name)-hpa"}}},
    {apiVersion: "druid.gardener.cloud/v1alpha1", kind: "Etcd", spec: {replicas: 4}, extra: 1}
  | .metadata = $metadata
];

def any_annotation: pick(keys_that_matter, "example.com/note", "example.com/other") as $key
  | {metadata: {annotations: {($key): pick(value_for($key)[], null)}}};

def any_edit($spec): pick(0, 0, 1, 2, 3) as $choice | [
  any_annotation,
  {metadata: {labels: {(pick("team", "tier")): pick("a", "b", null)}}},
  pick({}, {metadata: {finalizers: ["example.com/clean-up"]}}, {metadata: {annotations: null}}, {metadata: {labels: null}}),
  pick($spec[])
][$choice];

def any_update:
  pick(
    {api: "apps/v1", plural: "deployments", edits: [{spec: {replicas: (11, 12)}}, {spec: {minReadySeconds: 5}}]},
    {api: "autoscaling/v2", plural: "horizontalpodautoscalers", edits: [{spec: {maxReplicas: (11, 12)}}]},
    {api: "druid.gardener.cloud/v1alpha1", plural: "etcds", edits: [{spec: {replicas: (4, 6)}}, {extra: (null, 2)}, {status: {idle: true}}]}
  ) as {$api, $plural, $edits}
  | {$api, path: "\($plural)/\(pick("bare", "marked"))", patch: (some(1; 2; any_edit($edits)) | reduce .[] as $edit ({}; . * $edit))};

def updates: range($count) | any_update;
