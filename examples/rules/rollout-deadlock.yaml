fails:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: operator, annotations: {replica-guard/readiness: leader-only}}
  spec:
    replicas: 2
    template:
      spec:
        containers:
        - {name: operator, image: example.com/operator, args: [--leader-elect]}
message: >-
  TODO
passes:
  spec:
    strategy: {rollingUpdate: {maxUnavailable: 100%}}
