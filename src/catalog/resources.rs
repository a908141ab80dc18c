//! The kinds that the policy judges for their effect on a count, and the kinds that it looks up.

use crate::cluster::Resource;

/// A kind that is judged, though it holds no count of its own.
pub struct Related {
    pub group: &'static str,
    pub kind: &'static str,
    pub plural: &'static str,
    /// The API version, if the API server itself serves the kind.
    pub built_in: Option<&'static str>,
}

#[rustfmt::skip]
pub static RELATED: &[Related] = &[
    Related { group: "autoscaling", kind: "HorizontalPodAutoscaler", plural: "horizontalpodautoscalers", built_in: Some("v2") },
    Related { group: "policy", kind: "PodDisruptionBudget", plural: "poddisruptionbudgets", built_in: Some("v1") },
    Related { group: "apiextensions.k8s.io", kind: "CustomResourceDefinition", plural: "customresourcedefinitions", built_in: Some("v1") },
    Related { group: "keda.sh", kind: "ScaledObject", plural: "scaledobjects", built_in: None },
    Related { group: "flagger.app", kind: "Canary", plural: "canaries", built_in: None },
];

/// A kind that is looked up. The host keeps a watch for each distinct list for ever, so the fields never vary.
pub struct Source {
    pub resource: Resource<'static>,
    pub plural: &'static str,
    /// The project that brings an optional kind. Not installed or not granted, it has no objects.
    pub add_on: Option<&'static str>,
}

const fn source(
    api_version: &'static str,
    kind: &'static str,
    plural: &'static str,
    fields: &'static [&'static str],
) -> Source {
    Source { resource: Resource { api_version, kind, fields }, plural, add_on: None }
}

impl Source {
    const fn of(self, add_on: &'static str) -> Self {
        Self { add_on: Some(add_on), ..self }
    }
}

const WORKLOAD_FIELDS: &[&str] = &["spec.replicas", "spec.template.metadata.labels", "spec.workloadRef"];
const HPA_FIELDS: &[&str] = &["spec.maxReplicas", "spec.minReplicas", "spec.scaleTargetRef"];
const CANARY_FIELDS: &[&str] = &["spec.autoscalerRef.primaryScalerReplicas", "spec.targetRef"];
const KEDA_FIELDS: &[&str] = &[
    "spec.advanced.horizontalPodAutoscalerConfig.name",
    "spec.idleReplicaCount",
    "spec.maxReplicaCount",
    "spec.minReplicaCount",
    "spec.scaleTargetRef",
];

pub static NAMESPACES: Source = source("v1", "Namespace", "namespaces", &["metadata"]);
pub static HPAS: Source = source("autoscaling/v2", "HorizontalPodAutoscaler", "horizontalpodautoscalers", HPA_FIELDS);
pub static BUDGETS: Source = source("policy/v1", "PodDisruptionBudget", "poddisruptionbudgets", &["spec"]);
pub static SCALED_OBJECTS: Source = source("keda.sh/v1alpha1", "ScaledObject", "scaledobjects", KEDA_FIELDS).of("keda");
pub static CANARIES: Source = source("flagger.app/v1beta1", "Canary", "canaries", CANARY_FIELDS).of("flagger");
pub static ROLLOUTS: Source =
    source("argoproj.io/v1alpha1", "Rollout", "rollouts", WORKLOAD_FIELDS).of("argo-rollouts");

pub static WORKLOADS: [&Source; 6] = [
    &source("apps/v1", "Deployment", "deployments", WORKLOAD_FIELDS),
    &source("apps/v1", "StatefulSet", "statefulsets", WORKLOAD_FIELDS),
    &source("apps/v1", "ReplicaSet", "replicasets", WORKLOAD_FIELDS),
    &source("v1", "ReplicationController", "replicationcontrollers", WORKLOAD_FIELDS),
    &ROLLOUTS,
    &source("apps.openshift.io/v1", "DeploymentConfig", "deploymentconfigs", WORKLOAD_FIELDS).of("openshift"),
];

/// Every kind that is looked up for its own sake. The parent of a `/scale` request is looked up as well.
pub fn sources() -> impl Iterator<Item = &'static Source> {
    [&NAMESPACES, &HPAS, &BUDGETS, &SCALED_OBJECTS, &CANARIES].into_iter().chain(WORKLOADS)
}
