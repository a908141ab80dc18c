fails:
  apiVersion: controlplane.cluster.x-k8s.io/v1beta2
  kind: KubeadmControlPlane
  metadata: {name: prod}
  spec: {replicas: 4}
message: >-
  TODO
passes:
  spec: {replicas: 3}
