fails:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: operator}
  spec:
    replicas: 2
    template:
      spec:
        containers:
        - {name: operator, image: example.com/operator, args: [--leader-elect=false]}
message: >-
  TODO
passes:
  spec:
    template:
      spec:
        containers:
        - {name: operator, image: example.com/operator, args: [--leader-elect]}
