settings: {rules: {budget-unhealthy-pods: warn}}
fails:
  apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: web}
  spec:
    selector: {matchLabels: {app: web}}
    maxUnavailable: 1
message: >-
  TODO
passes:
  spec: {unhealthyPodEvictionPolicy: AlwaysAllow}
