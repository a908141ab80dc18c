- type: Exchange
  request: |
    !KubernetesListResourceNamespace
    api_version: autoscaling/v2
    kind: HorizontalPodAutoscaler
    namespace: shop
    field_masks: [spec.maxReplicas, spec.metrics, spec.minReplicas, spec.scaleTargetRef]
  response:
    type: Success
    payload: '{"apiVersion":"autoscaling/v2","kind":"HorizontalPodAutoscalerList","metadata":{},"items":[{"apiVersion":"autoscaling/v2","kind":"HorizontalPodAutoscaler","metadata":{"name":"web","namespace":"shop"},"spec":{"scaleTargetRef":{"apiVersion":"apps/v1","kind":"Deployment","name":"web"},"minReplicas":3,"maxReplicas":9}}]}'
- type: Exchange
  request: |
    !KubernetesGetResource
    api_version: keda.sh/v1alpha1
    kind: ScaledObject
    name: replica-guard-probe
    disable_cache: true
    namespace: shop
    field_masks: [spec.advanced.horizontalPodAutoscalerConfig.name, spec.fallback, spec.idleReplicaCount, spec.maxReplicaCount, spec.minReplicaCount, spec.scaleTargetRef, spec.triggers.metadata.containerName, spec.triggers.metadata.type, spec.triggers.metricType, spec.triggers.type]
  response:
    type: Error
    message: "error finding resource keda.sh/v1alpha1 / ScaledObject: ApiError: 404 page not found\n: Failed to parse error data (code: 404)"
- type: Exchange
  request: |
    !KubernetesGetResource
    api_version: argoproj.io/v1alpha1
    kind: Rollout
    name: replica-guard-probe
    disable_cache: true
    namespace: shop
    field_masks: [spec.replicas, spec.template.metadata.labels, spec.workloadRef]
  response:
    type: Error
    message: "error finding resource argoproj.io/v1alpha1 / Rollout: ApiError: 404 page not found\n: Failed to parse error data (code: 404)"
- type: Exchange
  request: |
    !KubernetesListResourceNamespace
    api_version: policy/v1
    kind: PodDisruptionBudget
    namespace: shop
    field_masks: [spec]
  response:
    type: Success
    payload: '{"apiVersion":"policy/v1","kind":"PodDisruptionBudgetList","metadata":{},"items":[]}'
- type: Exchange
  request: |
    !KubernetesListResourceAll
    api_version: v1
    kind: ResourceQuota
    field_masks: [spec, status.used]
  response:
    type: Success
    payload: '{"apiVersion":"v1","kind":"ResourceQuotaList","metadata":{},"items":[]}'
