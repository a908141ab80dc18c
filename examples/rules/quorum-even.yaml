fails:
  apiVersion: controlplane.cluster.x-k8s.io/v1beta2
  kind: KubeadmControlPlane
  metadata: {name: prod}
  spec: {replicas: 4}
message: >-
  KubeadmControlPlane "prod" would have 4 voting members (spec.replicas), which survive no more failures than
  3. Use 3 or 5.
passes:
  spec: {replicas: 3}
