//! Counts that other tools write on purpose, and that the count rules therefore let through.

use super::case::{Case, Write};
use crate::model::counted::Counted;
use crate::request::Origin;

/// KEDA's paused and idle counts are judged on the ScaledObject, so writing them is no second offence.
pub(super) fn is_keda_resting_count<'a>(case: &Case<'_, 'a>, counted: &Counted<'a>, count: i64) -> bool {
    case.context.autoscalers(counted).found.iter().any(|scaler| scaler.rests_at(count))
}

/// Another workload carries the traffic: Flagger's primary, or the Rollout that drains this Deployment.
pub(super) fn is_handed_over<'a>(case: &Case<'_, 'a>, counted: &Counted<'a>, count: i64) -> bool {
    let drains = |rollout: &Counted| {
        count == 0 || rollout.node().peek("spec.workloadRef.scaleDown").as_str() == Some("progressively")
    };
    (count == 0 && case.context.is_canary_target(counted)) || case.context.rollouts_using(counted).iter().any(drains)
}

/// A new workload that its autoscaler will raise to `least` within seconds, or the primary that Flagger starts at 1.
pub(super) fn is_starting_up<'a>(case: &Case<'_, 'a>, counted: &Counted<'a>, count: i64, least: i64) -> bool {
    let will_be_raised = || {
        let floors = case
            .context
            .autoscalers(counted)
            .found
            .into_iter()
            .map(|scaler| scaler.min.filter(|_| !scaler.frozen && scaler.paused_at.is_none()));
        floors.min().flatten() >= Some(least)
    };
    let is_new_primary = || case.context.request.origin != Origin::Audit && case.context.is_canary_primary(counted);
    matches!(case.write, Write::Create) && count >= 1 && (will_be_raised() || is_new_primary())
}
