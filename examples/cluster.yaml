# What look-ups see in the demo.
apiVersion: apps/v1
kind: Deployment
metadata: {name: operator, namespace: shop}
spec:
  replicas: 1
  selector:
    matchLabels: {app: operator}
  template:
    metadata:
      labels: {app: operator}
    spec:
      containers:
      - name: operator
        image: example.com/operator:1
        args: [--leader-elect=false]
  strategy: {type: Recreate}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web, namespace: shop}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  minReplicas: 3
  maxReplicas: 9
