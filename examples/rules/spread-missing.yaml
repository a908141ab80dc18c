settings: {rules: {spread-missing: warn}}
fails:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web}
  spec:
    replicas: 3
    template:
      metadata: {labels: {app: web}}
      spec:
        containers:
        - {name: web, image: example.com/web}
message: >-
  nothing keeps the 3 replicas of Deployment "web" off one node. Add
  spec.template.spec.topologySpreadConstraints, or anti-affinity to its own labels.
passes:
  spec:
    template:
      spec:
        topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: {matchLabels: {app: web}}
