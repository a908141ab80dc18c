settings: {bounds: [{match: {names: [etcd]}, quorum: true}]}
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: etcd}
  spec:
    replicas: 5
    template:
      metadata: {labels: {app: etcd}}
      spec:
        containers:
        - {name: etcd, image: example.com/etcd}
fails:
  apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: etcd}
  spec:
    selector: {matchLabels: {app: etcd}}
    minAvailable: 2
message: >-
  TODO
passes:
  spec: {minAvailable: 3}
