//! A controller that never has a second replica gains little from election, and restarts when it loses the lease.

use super::finding::{Repair, Stage};
use super::{Case, Finding, Findings, Rule, election_overlap};
use crate::model::counted::Counted;
use crate::model::election::{Control, Election};
use crate::model::go::Duration;
use crate::model::pods::Pods;
use crate::model::strategy;
use crate::settings::Action;

/// From this renew deadline on, a leader outlasts an ordinary restart of the API server.
const PATIENT: Duration = Duration::seconds(60);

pub(super) const RULE: Rule = Rule {
    id: "election-redundant",
    default: Action::Warn,
    finds: "election on for at most one replica, so a blip in the API server restarts it",
    explanation: "A leader that cannot renew its lease within the renew deadline, 10 s by default, exits. With no standby, that \
        turns a short API server outage into a restart, and a longer one into a crash loop. The rule is silent from a renew \
        deadline of 60 s, at 0 replicas, and under an autoscaler that can exceed 1.\n\n\
        The repair needs working look-ups that show no such autoscaler and no Canary. It leaves alone a shell script, an \
        active-active program, a Rollout, and a workload annotated replica-guard/election: enabled.",
    remedy: "Run 2 replicas, lengthen the renew deadline, or switch election off and stop the rollout from surging.",
    repair: Some("switches election off and applies singletonStrategy"),
    judges_change: false,
    check,
};

fn check<'a>(case: &Case<'_, 'a>) -> Findings<'a> {
    let may_be_alone = match case.autoscaler() {
        Some(scaler) => scaler.max == Some(1),
        None => case.counted().is_some_and(|counted| counted.count.is_none_or(|count| count == 1)),
    };
    let is_impatient = |election: &&Election| {
        election.is_on() && election.tuning.renew_deadline().is_none_or(|deadline| deadline < PATIENT)
    };
    if !may_be_alone || !case.elections()?.iter().any(|election| is_impatient(&election)) {
        return Ok(Vec::new());
    }
    let Some((workload, pods)) = case.workload_and_pods()?.filter(|(workload, _)| case.reach(workload).highest == 1)
    else {
        return Ok(Vec::new());
    };
    let mut findings = Vec::new();
    for election in case.elections()?.iter().filter(is_impatient) {
        let name = election.container.name;
        let harm = if election.active_active { "costs it the lease" } else { "restarts it" };
        let text = format!(
            "\"{name}\" elects a leader for 1 replica ({}), so an API server blip {harm}. {}",
            election.evidence(),
            advice(&workload, pods, election)
        );
        let finding =
            Finding::new(name, case.field_for(&election.path), text).second_object_if(case.pods_are_elsewhere());
        findings.push(finding.repaired_by(switch_off(case, &workload, pods, election)));
    }
    Ok(findings)
}

fn advice<'a>(workload: &Counted<'a>, pods: Pods<'a>, election: &Election) -> String {
    match election.control {
        Control::Fixed | Control::Unknown => "Run 2 replicas.".to_owned(),
        _ if election.active_active || election.is_pinned_on => "Run 2 replicas.".to_owned(),
        control if strategy::overlaps(workload).unwrap_or(false) => {
            match election_overlap::way_to_stop_surging(workload) {
                Some(way) => format!(
                    "Run 2 replicas, or switch it off{} and {way}{}.",
                    control.hint(),
                    election_overlap::cost(pods)
                ),
                None => "Run 2 replicas.".to_owned(),
            }
        }
        control => format!("Run 2 replicas, or switch it off{}.", control.hint()),
    }
}

fn switch_off<'a>(
    case: &Case<'_, 'a>,
    workload: &Counted<'a>,
    pods: Pods<'a>,
    election: &Election<'a>,
) -> Option<Repair<'a>> {
    if !case.wants_repair
        || case.pods_are_elsewhere()
        || workload.count != Some(1)
        || election.is_pinned_on
        || election.active_active
    {
        return None;
    }
    let (edit, written) = election.control.edit(false, &election.container, case.context.arena)?;
    let mut repair = Repair {
        stage: Stage::Election,
        edits: vec![edit],
        note: format!("wrote {written} for the single replica of \"{}\"", election.container.name),
    };
    if strategy::overlaps(workload).ok()? {
        let strategy = election_overlap::stop_surging(case, workload, pods)?;
        repair.edits.extend(strategy.edits);
        repair.note = format!("{}, and {}", repair.note, strategy.note);
    }
    // A Canary runs the primary and its target side by side.
    let has_no_canary = || {
        !workload.is_deployment()
            || (workload.primary_of().is_none() && matches!(case.context.canary_of(workload.name), Some(None)))
    };
    (case.context.autoscalers(workload).complete && has_no_canary() && case.context.rollouts_using(workload).is_empty())
        .then_some(repair)
}
