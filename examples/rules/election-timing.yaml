fails:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: operator}
  spec:
    replicas: 2
    template:
      spec:
        containers:
        - {name: operator, image: example.com/operator, args: [--leader-elect, --leader-elect-lease-duration=15s, --leader-elect-renew-deadline=40s]}
message: >-
  TODO
passes:
  spec:
    template:
      spec:
        containers:
        - {name: operator, image: example.com/operator, args: [--leader-elect, --leader-elect-lease-duration=60s, --leader-elect-renew-deadline=40s]}
