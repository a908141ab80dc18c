//! PodDisruptionBudgets, worked out from the pods as the disruption controller does.

use std::collections::HashMap;

use super::index::LabelIndex;
use super::objects::{Objects, condition};
use super::owners::{Nature, Workloads};
use super::pods::{Phase, Pod};
use crate::k8s::int_or_percent::IntOrPercent;
use crate::model::budget::{Budget, Limit};

pub struct Guard<'a> {
    pub budget: Budget<'a>,
    /// The count that its limit is taken from.
    pub expected: i64,
    /// How many could be healthy. `expected` can include pods that have finished.
    pub attainable: i64,
    /// How many there would be, if every pod that their owners ask for existed.
    pub wanted: i64,
    /// How many pods must stay healthy.
    pub desired: i64,
    /// While one of these pods exists, the budget cannot be computed.
    pub uncounted: Vec<usize>,
    pub always_lets_unhealthy_go: bool,
}

pub struct Guards<'a> {
    pub all: Vec<Guard<'a>>,
    /// For each pod.
    pub over: Vec<Vec<usize>>,
}

impl<'a> Guards<'a> {
    /// Fails with the name and the fault of a budget that cannot be read.
    pub fn read(
        pods: &[Pod<'a>],
        workloads: &Workloads,
        index: &LabelIndex<'a>,
        objects: &Objects<'_, 'a>,
    ) -> Result<Self, String> {
        let mut guards = Self { all: Vec::new(), over: vec![Vec::new(); pods.len()] };
        for stored in objects.of_kind("policy", "PodDisruptionBudget") {
            let budget = Budget::read(stored.name, stored.object).map_err(|fault| {
                let place = fault.path_in(stored.object).unwrap_or_default();
                format!("PodDisruptionBudget {}/{}: {place} {}", stored.namespace, stored.name, fault.problem)
            })?;
            let mut selected = budget
                .selector
                .map(|selector| index.candidates(stored.namespace, selector.requirements()))
                .unwrap_or_default();
            selected.retain(|pod| budget.selects(pods[*pod].labels));
            selected.iter().for_each(|pod| guards.over[*pod].push(guards.all.len()));
            guards.all.push(Guard::of(budget, &selected, pods, workloads));
        }
        Ok(guards)
    }
}

impl<'a> Guard<'a> {
    fn of(budget: Budget<'a>, selected: &[usize], pods: &[Pod], workloads: &Workloads) -> Self {
        let (of_owners, without_a_scale) = sum_of_scales(budget, selected, pods, workloads);
        let (expected, uncounted) = match budget.limit {
            Limit::Neither => (0, Vec::new()),
            Limit::MinAvailable(IntOrPercent::Int(_)) => (selected.len() as i64, Vec::new()),
            _ => (of_owners, without_a_scale),
        };
        let policy = budget.object.peek("spec.unhealthyPodEvictionPolicy").as_str();
        let desired = budget.limit.must_stay(expected);
        let attainable = match budget.limit {
            Limit::MinAvailable(IntOrPercent::Int(_)) => {
                selected.iter().filter(|pod| pods[**pod].phase != Phase::Over).count() as i64
            }
            _ => expected,
        };
        Self {
            budget,
            expected,
            attainable,
            wanted: attainable.max(of_owners),
            desired,
            uncounted,
            always_lets_unhealthy_go: policy == Some("AlwaysAllow"),
        }
    }
}

/// With the pods whose owner has no scale. A pod with no owner adds nothing.
fn sum_of_scales(budget: Budget, selected: &[usize], pods: &[Pod], workloads: &Workloads) -> (i64, Vec<usize>) {
    // Whether a custom owner has a scale, only the controller's own verdict tells.
    let has_failed =
        condition(budget.object, "DisruptionAllowed").is_some_and(|it| it.get("reason").as_str() == Some("SyncFailed"));
    let (mut living, mut uncounted) = (HashMap::new(), Vec::new());
    for (position, pod) in selected.iter().map(|position| (*position, &pods[*position])) {
        let (Some(scale), workload) = (pod.ownership.scale, &workloads.all[pod.ownership.workload]) else { continue };
        let is_custom =
            !matches!(scale.owner[0], "Deployment" | "ReplicaSet" | "StatefulSet" | "ReplicationController");
        if workload.nature != Nature::Service || (is_custom && has_failed) {
            uncounted.push(position);
        } else {
            *living.entry(scale).or_insert(0) += i64::from(pod.phase != Phase::Over);
        }
    }
    (living.into_iter().map(|(scale, pods)| scale.replicas.unwrap_or(pods)).sum(), uncounted)
}
