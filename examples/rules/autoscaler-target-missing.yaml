cluster:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web}
  spec:
    replicas: 3
    template:
      spec:
        containers:
        - {name: web, image: example.com/web}
fails:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: web}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: wbe}
    minReplicas: 3
    maxReplicas: 9
message: >-
  HPA "web" scales Deployment "wbe" (spec.scaleTargetRef), which does not exist in this namespace. Correct the
  reference, or create the target.
passes:
  spec:
    scaleTargetRef: {name: web}
