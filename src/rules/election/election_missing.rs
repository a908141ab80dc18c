//! A singleton, or a controller with election off, must not be able to reach two replicas.

use crate::catalog::Declared;
use crate::lookup::AUTOSCALERS;
use crate::lookup::kinds::config_map::CONFIG_MAPS;
use crate::lookup::kinds::rollout::ROLLOUTS;
use crate::model::acknowledgement::ACKNOWLEDGEMENT;
use crate::model::election::{ANNOTATION, Control, Election};
use crate::rules::api::{
    Breach, Check, Confidence, CountAdvice, Culprit, Finding, Findings, NO_SWITCH, Needs, Proposal, Repair, Repairer,
    Rule, Stage, Stance, Workload,
};
use crate::settings::SingletonStrategy;

pub const RULE: Rule = Rule {
    id: "election-missing",
    stance: Stance::Denies,
    finds: "a program that must run alone, such as a controller with leader election off, but can reach two replicas",
    explanation: "Two controllers without a lease both reconcile every object, and race to create, scale and delete \
        what that object owns. The rule uses the highest count that the workload can reach, such as an autoscaler's \
        maximum.\n\n\
        The finding is certain if a flag, a variable, a ConfigMap, an annotation or the catalog says that election is \
        off. It is only a guess if the command is /manager with no election flag, or if an update removes the flag. \
        The replica-guard command also guesses from RBAC, if a controller may change objects but cannot take a lock. \
        If the manifest hides the value, as in a Secret, nothing is reported.",
    remedy: "Switch election on and let that roll out, then scale. If the replicas are sharded or active-active, \
        annotate the pod template replica-guard/election: not-needed. The annotation also works on the workload \
        itself, but Flagger wipes it from its primary at each promotion.",
    repair: Some("switches election on, unless the update raises the count"),
    needs: Needs {
        kinds: &[&[&CONFIG_MAPS], AUTOSCALERS, &[&ROLLOUTS]],
        annotations: &[ANNOTATION, ACKNOWLEDGEMENT],
        ..Needs::NOTHING
    },
    checks: &[Check::Workload(check)],
    repairer: Some(Repairer::Workload(Stage::Election, switch_on)),
};

fn check<'a>(workload: &Workload<'_, 'a>) -> Findings<'a> {
    let elections = workload.elections()?;
    if !elections.iter().any(Election::must_run_alone) {
        return if workload.lookups.sees_manifests() { by_its_rights(workload) } else { Ok(Vec::new()) };
    }
    let peak = workload.peak();
    // Flagger wipes the annotations of its primary at each promotion, but one on the workload outranks the template's.
    let holder = if ANNOTATION.on(workload.scalable.node()).is_some() { "it" } else { "its pod template" };
    let annotate = format!("annotate {holder} {}", ANNOTATION.key);
    let describe = |election: &Election<'a>| {
        let would = if election.confidence == Confidence::Guess { "may" } else { "would" };
        let (scalable, name) = (workload.scalable, election.container.name);
        let replicas = match &peak.driver {
            Some((_, driver)) => format!("{driver} can run {} replicas of {scalable}, which", peak.pods),
            None => format!("{} replicas of {scalable} (container \"{name}\")", workload.count.unwrap_or(peak.pods)),
        };
        let problem = format!("{replicas} {would} all reconcile at once: {} ({})", election.evidence(), election.path);
        let is_singleton = election.state == Some(Declared::Singleton);
        let rollout = peak.driver.as_ref().filter(|(driver, _)| Some(*driver) != workload.autoscaler());
        let remedy = match rollout {
            _ if !is_singleton => advice(election, peak.driver.is_some(), &annotate),
            Some((_, rollout)) => format!("Limit {rollout} to 1 replica"),
            None => "Resolve that, and run 1 replica".to_owned(),
        };
        let way_out = format!("If its replicas are active-active or sharded, {annotate}: not-needed");
        let finding = Finding::breaks(
            Breach::by(election.identity, peak.pods),
            Culprit::Template(election.path.clone()),
            problem,
            remedy,
        )
        .after_reading(election)
        .advising((is_singleton && rollout.is_none()).then(|| CountAdvice::at_most([1], "Keep it at {} replica")))
        .waived_by(workload.waiver_for_growth())
        .resting_on(peak.driver.as_ref().map(|(driver, _)| *driver));
        Finding { closing: Some(way_out), ..finding }
    };
    Ok(elections.iter().filter(|election| peak.pods >= 2 && election.must_run_alone()).map(describe).collect())
}

fn by_its_rights<'a>(workload: &Workload<'_, 'a>) -> Findings<'a> {
    let account = workload.pods.service_account();
    let election = workload.untold_election()?.filter(|_| workload.lookups.acts_without_a_lock(account));
    Ok(Vec::from_iter(election.and_then(|election| {
        let (count, autoscaler) = workload.several()?;
        let problem = format!(
            "{count} replicas of {} may all reconcile at once: its service account \"{account}\" has no rights to a Lease",
            workload.scalable
        );
        let remedy = format!("Run 1 replica, switch election on, or annotate its pod template {}: not-needed", ANNOTATION.key);
        let finding = Finding::breaks(Breach::by(election.identity, count), Culprit::Most, problem, remedy);
        Some(finding.at_most(Confidence::Guess).resting_on(autoscaler))
    })))
}

fn advice(election: &Election, is_autoscaled: bool, annotate: &str) -> String {
    match election.control {
        _ if election.is_inferred() => {
            format!("Switch election on, or {annotate}: enabled or not-needed")
        }
        // Helm creates a Deployment before its HPA, and by then a repair may have switched election off.
        Control::Written { .. } if is_autoscaled => {
            format!("Switch it on, and {annotate}: enabled")
        }
        control => format!("Switch it on{} and let that roll out, then scale", control.hint()),
    }
}

/// Raising the count in the same write would scale up the old, unelected pods first.
fn switch_on<'a>(workload: &Workload<'_, 'a>, finding: &Finding<'a>, _: SingletonStrategy) -> Proposal<Repair<'a>> {
    if workload.is_raised() {
        return Err("the same write raises the count, which starts more of the old pods first");
    }
    let election = workload.election_of(finding).filter(|election| election.state == Some(Declared::Disabled));
    let election = election.ok_or("the program cannot elect")?;
    let edit = election.control.edit(true, &election.container, workload.lookups.arena());
    let (edit, written) = edit.ok_or(NO_SWITCH)?;
    let note = format!(
        "wrote {written} in {}, as its replicas would all have reconciled at once",
        workload.naming(&election.container)
    );
    Ok(Repair { edits: vec![edit], note })
}
