cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: by-cpu}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    minReplicas: 3
    maxReplicas: 9
fails:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: by-memory}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    minReplicas: 3
    maxReplicas: 9
message: >-
  TODO
passes:
  spec:
    scaleTargetRef: {name: api}
