stored:
  apiVersion: butler.butlerlabs.dev/v1alpha1
  kind: TenantCluster
  metadata: {name: prod}
  spec: {controlPlane: {replicas: 3}}
fails:
  apiVersion: butler.butlerlabs.dev/v1alpha1
  kind: TenantCluster
  metadata: {name: prod}
  spec: {controlPlane: {replicas: 1}}
message: >-
  TODO
passes:
  metadata:
    annotations: {replica-guard/acknowledge-scale-down: "3->1"}
