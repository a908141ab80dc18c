//! A lone, unelected controller must not get a second pod during a rollout.

use super::finding::{Repair, Stage};
use super::{Case, Finding, Findings, Rule, Write};
use crate::json::Path;
use crate::model::counted::Counted;
use crate::model::pods::Pods;
use crate::model::{Subject, strategy};
use crate::settings::{Action, SingletonStrategy};

pub(super) const RULE: Rule = Rule {
    id: "election-overlap",
    default: Action::Warn,
    finds: "one replica, election off, and a rollout that surges",
    explanation: "A rolling update starts the new pod before it stops the old one, because 25% of 1 rounds up. Without a lease, \
        both reconcile until the old one has gone.\n\n\
        Recreate waits for the old pod to end. maxSurge: 0 does not wait for a pod that is still draining, but it can be \
        applied to an existing Deployment by server-side apply. With either, nothing runs for a moment, which matters if \
        the pod also serves webhooks.",
    remedy: "Use the Recreate strategy, or maxSurge: 0 with maxUnavailable: 1, or switch election on.",
    repair: Some("applies singletonStrategy"),
    judges_change: false,
    check,
};

fn check<'a>(case: &Case<'_, 'a>) -> Findings<'a> {
    let Some(workload) = left_with_one_replica(case) else { return Ok(Vec::new()) };
    let unelected = case
        .elections()?
        .iter()
        .filter(|election| election.must_run_alone())
        .min_by_key(|election| election.is_inferred());
    let (Some(election), Some(pods)) = (unelected, case.context.pods(&workload)?) else { return Ok(Vec::new()) };
    if !strategy::overlaps(&workload)? || case.reach(&workload).highest != 1 {
        return Ok(Vec::new());
    }
    let (name, would) = (election.container.name, if election.is_inferred() { "may" } else { "would" });
    let advice = way_to_stop_surging(&workload)
        .map_or_else(|| "Use a Deployment with Recreate".to_owned(), |way| format!("To prevent it, {way}"));
    let text = format!(
        "a rollout starts a second \"{name}\", and both {would} reconcile: {}. {advice}{}.",
        election.evidence(),
        cost(pods)
    );
    let (field, repair) = match case.autoscaler() {
        Some(scaler) => (scaler.flavour.max_field(), None),
        None => ("spec.strategy", stop_surging(case, &workload, pods)),
    };
    let finding = Finding::new("surge", Path::dotted(field), text).advisory_if(election.is_inferred());
    Ok(vec![finding.second_object_if(case.pods_are_elsewhere()).repaired_by(repair)])
}

/// An autoscaler answers only for bringing its target down to 1. A target that was already alone has had this finding.
fn left_with_one_replica<'a>(case: &Case<'_, 'a>) -> Option<Counted<'a>> {
    let Some(scaler) = case.autoscaler() else {
        return case.counted().filter(|counted| counted.is_workload() && counted.count.is_none_or(|count| count == 1));
    };
    let went_higher = matches!(case.write, Write::Update(Subject::Autoscaler(old)) if old.max > Some(1));
    (scaler.max == Some(1)).then(|| case.workload())?.filter(|target| went_higher || target.count > Some(1))
}

/// `None` for a Rollout, whose strategies exist to run two versions at once.
pub(super) fn way_to_stop_surging(workload: &Counted) -> Option<&'static str> {
    strategy::without_overlap(workload, SingletonStrategy::NoSurge).map(|_| "set spec.strategy to Recreate")
}

pub(super) fn cost(pods: Pods) -> &'static str {
    if pods.serves_webhooks() { "; its webhooks are then down during each upgrade" } else { "" }
}

pub(super) fn stop_surging<'a>(case: &Case<'_, 'a>, workload: &Counted<'a>, pods: Pods<'a>) -> Option<Repair<'a>> {
    let wanted = case.context.settings.singleton_strategy;
    let name = if wanted == SingletonStrategy::Recreate { "Recreate" } else { "maxSurge 0, maxUnavailable 1" };
    Some(Repair {
        stage: Stage::Strategy,
        edits: strategy::without_overlap(workload, wanted)?,
        note: format!("set spec.strategy to {name}{}", cost(pods)),
    })
}
