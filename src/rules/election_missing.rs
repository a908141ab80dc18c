//! A singleton, or a controller with election off, must not be able to reach two replicas.

use super::finding::{Repair, Stage};
use super::{Case, Finding, Findings, Rule};
use crate::catalog::programs::Declared;
use crate::model::counted::Counted;
use crate::model::election::{self, Control, Election};
use crate::model::reach::Reach;
use crate::settings::Action;

pub(super) const RULE: Rule = Rule {
    id: "election-missing",
    default: Action::Deny,
    finds: "a singleton, or a controller with election off, that can reach two replicas",
    explanation: "Two controllers without a lease both reconcile every object, and race to create, scale and delete what it owns. \
        The count is the highest that the workload can reach, so an autoscaler's maximum counts.\n\n\
        A written switch, an annotation or a known program is evidence enough to deny. A bare /manager, or a switch that an \
        update removes, is a guess and only draws a warning. A value that the manifest hides gives no finding.",
    remedy: "Switch election on and let that roll out, then scale. If the replicas are sharded or active-active, annotate the \
        workload replica-guard/election: not-needed.",
    repair: Some("switches election on, unless the update raises the count"),
    judges_change: false,
    check,
};

fn check<'a>(case: &Case<'_, 'a>) -> Findings<'a> {
    let stays_alone = case.autoscaler().is_some_and(|scaler| Reach::new(None, &[scaler]).highest < 2);
    if stays_alone || !case.elections()?.iter().any(Election::must_run_alone) {
        return Ok(Vec::new());
    }
    let Some(workload) = case.workload() else { return Ok(Vec::new()) };
    let reach = case.reach(&workload);
    let own_count = case.counted().and_then(|counted| counted.count).unwrap_or(0);
    let (mut highest, mut driver) = (reach.highest, reach.autoscaler.map(|scaler| scaler.to_string()));
    // A Deployment can also be the template of a Rollout, which has a count of its own.
    for rollout in case.counted().map(|deployment| case.context.rollouts_using(&deployment)).unwrap_or_default() {
        (highest, driver) = (highest, driver).max((case.context.reach(&rollout).highest, Some(rollout.to_string())));
    }
    let opening = match driver.filter(|_| own_count < 2) {
        Some(driver) => (format!("{driver} can run {highest} replicas of"), ", which"),
        None => (format!("{own_count} replicas of"), ""),
    };
    let unelected = case.elections()?.iter().filter(|election| highest >= 2 && election.must_run_alone());
    let findings = unelected.map(|election| {
        let (name, would) = (election.container.name, if election.is_inferred() { "may" } else { "would" });
        let text = format!(
            "{} \"{name}\"{} {would} all reconcile at once: {} ({}). {}",
            opening.0,
            opening.1,
            election.evidence(),
            election.path,
            advice(case, election)
        );
        let finding = Finding::new(name, case.field_for(&election.path), text)
            .excess(highest)
            .advisory_if(election.is_inferred());
        finding
            .second_object_if(own_count < 2 || case.pods_are_elsewhere())
            .repaired_by(switch_on(case, &workload, election))
    });
    Ok(findings.collect())
}

fn advice(case: &Case, election: &Election) -> String {
    let annotation = election::ANNOTATION;
    match election.control {
        _ if election.state == Some(Declared::Singleton) => "Keep it at 1 replica.".to_owned(),
        _ if election.is_inferred() => format!("Switch election on, or annotate {annotation}: enabled or not-needed."),
        // Helm creates a Deployment before its HPA, and by then a repair may have switched election off.
        Control::Written { .. } if case.autoscaler().is_some() => {
            format!("Switch it on, and annotate {annotation}: enabled so no repair undoes it.")
        }
        control => format!("Switch it on{} and let that roll out, then scale.", control.hint()),
    }
}

/// Raising the count in the same write would scale up the old, unelected pods first.
fn switch_on<'a>(case: &Case<'_, 'a>, workload: &Counted<'a>, election: &Election<'a>) -> Option<Repair<'a>> {
    let raises_count = case.old_counted().is_some_and(|old| workload.count > old.count);
    if !case.wants_repair || raises_count || case.pods_are_elsewhere() || election.state != Some(Declared::Disabled) {
        return None;
    }
    let (edit, written) = election.control.edit(true, &election.container, case.context.arena)?;
    let note = format!("wrote {written} for \"{}\", which can run more than one replica", election.container.name);
    Some(Repair { stage: Stage::Election, edits: vec![edit], note })
}
