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
  TenantCluster "prod" would go from 3 to 1 (spec.controlPlane.replicas), keeping less than half its members.
  If that is intended, annotate it replica-guard/acknowledge-scale-down: "3->1".
passes:
  metadata:
    annotations: {replica-guard/acknowledge-scale-down: "3->1"}
