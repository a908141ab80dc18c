//! A controller that never has a second replica gains little from election, and restarts when it loses the lease.

use super::surging;
use crate::k8s::go::Duration;
use crate::lookup::kinds::canary::CANARIES;
use crate::lookup::kinds::claim::CLAIMS;
use crate::lookup::kinds::config_map::CONFIG_MAPS;
use crate::lookup::kinds::rollout::ROLLOUTS;
use crate::lookup::kinds::webhook::WEBHOOKS;
use crate::lookup::{AUTOSCALERS, Lookup, MEMBERSHIP};
use crate::model::election::{self, Control, Election};
use crate::model::strategy;
use crate::rules::api::{
    Breach, Check, Confidence, CountAdvice, Culprit, Finding, Findings, NO_SWITCH, Needs, Proposal, Repair, Repairer,
    Rule, Stage, Stance, Workload,
};
use crate::settings::SingletonStrategy;

/// From this renew deadline on, a leader outlasts an ordinary restart of the API server.
const PATIENT: Duration = Duration::seconds(60);

pub const RULE: Rule = Rule {
    id: "election-redundant",
    stance: Stance::Warns,
    finds: "leader election with only one replica, which then restarts on every short outage of the API server",
    explanation: "A leader exits if it cannot renew its lease within the renew deadline, which is 10 s by default. \
        With no standby, a short API server outage becomes a restart, and a longer outage becomes a crash loop. The \
        rule reports nothing if the renew deadline is 60 s or more, at 0 replicas, or under an autoscaler that can \
        exceed 1.\n\n\
        If nothing else shows whether a controller elects, RBAC rights to Leases suggest that it does. That finding is \
        only a guess.\n\n\
        The repair is made only if the policy can confirm that there is no Canary, and no autoscaler that can exceed \
        1. It is never made to a shell script, an active-active program, a Rollout, or a workload annotated \
        replica-guard/election: enabled.",
    remedy: "Run 2 replicas, or lengthen the renew deadline. Or switch election off, and use the Recreate strategy or \
        maxSurge: 0.",
    repair: Some("switches election off and applies singletonStrategy"),
    needs: Needs {
        kinds: &[&[&CONFIG_MAPS], AUTOSCALERS, &[&CANARIES, &ROLLOUTS]],
        to_refine: &[WEBHOOKS, MEMBERSHIP, &[&CLAIMS]],
        annotations: &[election::ANNOTATION],
        ..Needs::NOTHING
    },
    checks: &[Check::Workload(check)],
    repairer: Some(Repairer::Workload(Stage::Election, switch_off)),
};

fn check<'a>(workload: &Workload<'_, 'a>) -> Findings<'a> {
    let is_impatient = |election: &&Election| {
        election.is_on() && election.lease.renew_deadline().is_none_or(|deadline| deadline < PATIENT)
    };
    let describe = |election: &Election<'a>| {
        let name = workload.naming(&election.container);
        let harm = if election.active_active { "costs it the lease" } else { "restarts it" };
        let problem = format!(
            "{name} uses leader election with 1 replica ({}), so a short API server outage {harm}",
            election.evidence()
        );
        let switch_off = way_to_switch_off(workload, election);
        // A standby that is never ready would hold up whatever waits for the workload, as Helm does.
        let advice = (!election.is_ready_only_as_leader).then(|| {
            CountAdvice::at_least([2, 3], "Run {} replicas")
                .or_else(switch_off.as_ref().map(|way| format!(", or {way}")).unwrap_or_default())
        });
        let remedy =
            switch_off.map_or_else(|| "Lengthen the renew deadline to 60s".to_owned(), |way| format!("Instead, {way}"));
        let finding =
            Finding::fragile(Breach::of(election.identity), Culprit::Template(election.path.clone()), problem, remedy);
        finding.advising(advice).after_reading(election)
    };
    let elections = workload.elections()?;
    let found = elections.iter().filter(is_impatient).filter(|_| workload.runs_alone()).map(describe);
    Ok(found.chain(workload.untold_election()?.and_then(|election| by_its_rights(workload, election))).collect())
}

/// Charts also grant Leases to a controller that elects only when told to, so a second replica is not advised outright.
fn by_its_rights<'a>(workload: &Workload<'_, 'a>, election: &Election<'a>) -> Option<Finding<'a>> {
    let account = workload.pods.service_account();
    let is_patient = election.lease.renew_deadline().is_some_and(|deadline| deadline >= PATIENT);
    (!is_patient && account != "default" && workload.runs_alone() && workload.lookups.is_given_leases(account)).then(|| {
        let problem = format!(
            "{} has 1 replica and rights to Leases, so it may elect a leader, and restart on a short API server outage",
            workload.scalable
        );
        let remedy = format!("If it elects, run 2. If not, annotate its pod template {}: disabled", election::ANNOTATION.key);
        Finding::fragile(Breach::of(election.identity), Culprit::Template(election.container.path()), problem, remedy)
            .at_most(Confidence::Guess)
    })
}

fn way_to_switch_off(workload: &Workload, election: &Election) -> Option<String> {
    let can_go = !matches!(election.control, Control::Fixed | Control::Unknown)
        && !election.active_active
        && !election.is_pinned_on
        && workload.peak().pods == 1;
    let and_then = match strategy::overlaps(&workload.scalable) {
        Ok(true) => surging::way_to_stop(workload).map(|way| format!(" and {way}")),
        _ => Some(String::new()),
    };
    and_then.filter(|_| can_go).map(|and_then| format!("switch it off{}{and_then}", election.control.hint()))
}

fn switch_off<'a>(
    workload: &Workload<'_, 'a>,
    finding: &Finding<'a>,
    wanted: SingletonStrategy,
) -> Proposal<Repair<'a>> {
    let election = workload.election_of(finding).ok_or(NO_SWITCH)?;
    match () {
        () if workload.count != Some(1) => return Err("the count is left to an autoscaler"),
        () if election.is_pinned_on => return Err("an annotation keeps election on"),
        () if election.active_active => return Err("the program uses the lease only for a chore"),
        () => {}
    }
    let edit = election.control.edit(false, &election.container, workload.lookups.arena());
    let (edit, written) = edit.ok_or(NO_SWITCH)?;
    let note = format!(
        "wrote {written} in {}, as a lone leader restarts on a short API server outage",
        workload.naming(&election.container)
    );
    let mut repair = Repair { edits: vec![edit], note };
    if strategy::overlaps(&workload.scalable).unwrap_or(true) {
        let strategy = surging::stop(workload, wanted, "")?;
        repair.edits.extend(strategy.edits);
        repair.note = format!("{}, and {}", repair.note, strategy.note);
    }
    is_surely_alone(workload).then_some(repair).ok_or("an autoscaler, a Canary or a Rollout may run a second pod")
}

/// A Canary runs the primary and its target side by side, and a Rollout may run more pods of the same template.
fn is_surely_alone(workload: &Workload) -> bool {
    let (scalable, lookups) = (&workload.scalable, &workload.lookups);
    let has_no_canary = || {
        !scalable.is_deployment()
            || (scalable.primary_of().is_none() && matches!(lookups.canary_of(scalable.name), Lookup::Absent))
    };
    lookups.autoscalers(scalable).complete && has_no_canary() && lookups.rollouts_using(scalable).is_empty()
}
