settings: {bounds: [{min: 2}]}
fails:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web}
  spec:
    replicas: 1
    template:
      spec:
        containers:
        - {name: web, image: example.com/web}
message: >-
  TODO
passes:
  spec: {replicas: 2}
