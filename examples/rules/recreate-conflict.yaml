fails:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web}
  spec:
    replicas: 1
    strategy: {type: Recreate, rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}}
    template:
      spec:
        containers:
        - {name: web, image: example.com/web}
message: >-
  TODO
passes:
  spec:
    strategy: {rollingUpdate: null}
