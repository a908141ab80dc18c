//! A delete or a hand-over must leave a workload's count with exactly one owner.

use crate::json::Path;
use crate::lookup::kinds::canary::CANARIES;
use crate::lookup::kinds::rollout::ROLLOUTS;
use crate::lookup::{AUTOSCALERS, Lookups};
use crate::model::autoscaler::{Autoscaler, AutoscalerKind};
use crate::model::count_source::CountSource;
use crate::model::scalable::Scalable;
use crate::model::subject::Subject;
use crate::rules::api::{
    Breach, Check, Confidence, Culprit, Deletion, Finding, Findings, Needs, Rule, Scaling, Stance, Workload,
};

const RESTORE: &str = "spec.advanced.restoreToOriginalReplicaCount";
const REVERT: &str = "spec.revertOnDeletion";

pub const RULE: Rule = Rule {
    id: "count-abandoned",
    stance: Stance::Warns,
    finds: "a delete, or a move to a Rollout, that leaves a workload stuck at 0 or with the wrong object setting its \
        count",
    explanation: "KEDA, Flagger and a Rollout with workloadRef can all scale a workload to 0. If you then delete the \
        ScaledObject, Canary or Rollout, the workload stays at 0: an HPA does not act on 0, and a manifest without \
        replicas does not change the count. The same happens if you point an autoscaler at another target. On \
        manifests, which do not show the live count, the finding is only a guess.\n\n\
        A Rollout that takes over from a Deployment does not inherit its count. The rule reports a Rollout that would \
        run one pod in place of several, and an autoscaler that still targets the Deployment. On manifests, it also \
        reports a Deployment whose count every sync restores while the Rollout scales it down.\n\n\
        With --base, the command also reports a change that replaces an autoscaler with replicas: 1, if the \
        autoscaler's minimum was higher.\n\n\
        A delete gets at most a warning, whatever the settings. An object that is deleted along with its namespace or \
        its owner is not judged.",
    remedy: "Before the delete, set restoreToOriginalReplicaCount on a ScaledObject, or revertOnDeletion on a Canary. \
        Or set the workload's count in the same change. When a Rollout takes over, move the count and the autoscaler \
        to it.",
    repair: None,
    needs: Needs { kinds: &[AUTOSCALERS, &[&ROLLOUTS]], to_refine: &[&[&CANARIES]], ..Needs::NOTHING },
    checks: &[Check::Delete(check_delete), Check::Pods(check_take_over), Check::Autoscaler(check_autoscaler)],
    repairer: None,
};

fn check_delete<'a>(deletion: &Deletion<'_, 'a>) -> Findings<'a> {
    let lookups = &deletion.lookups;
    Ok(Vec::from_iter(match deletion.subject {
        Subject::Autoscaler(scaler) => without_autoscaler(&scaler, lookups),
        Subject::Scalable(rollout) => lookups.lender(&rollout).and_then(|deployment| {
            let is_lent_on = lookups.sees_manifests() && !lookups.rollouts_using(&deployment).is_empty();
            left_at_zero(&deployment, &rollout.to_string(), rollout.scales_lender_down(), "", lookups)
                .filter(|_| !is_lent_on)
        }),
        _ => None,
    }))
}

fn without_autoscaler<'a>(scaler: &Autoscaler<'a>, lookups: &Lookups<'_, 'a>) -> Option<Finding<'a>> {
    let can_park = !scaler.writes_counts() || CountSource::all_in(*scaler).any(|(_, low, _)| low == 0);
    let way_back = match scaler.kind {
        AutoscalerKind::Keda => RESTORE,
        AutoscalerKind::Canary => REVERT,
        AutoscalerKind::Hpa => "",
    };
    let is_worth_it = (can_park || lookups.sees_manifests()) && !scaler.object.peek(way_back).is_true();
    let target = is_worth_it.then(|| lookups.target(scaler))??;
    let parked = left_at_zero(&target, &scaler.to_string(), true, way_back, lookups).filter(|_| can_park);
    parked.or_else(|| {
        let floor = scaler.min.filter(|min| lookups.sees_manifests() && scaler.writes_counts() && *min > 1)?;
        (target.is_pinned() && target.count == Some(1) && !lookups.may_be_autoscaled(&target)).then(|| {
            let problem =
                format!("without {scaler}, {target} falls from {floor} replicas or more to the 1 in its manifest");
            let remedy = format!("Write the count that it needs in {}", target.field());
            Finding::fragile(Breach::of("floor"), Culprit::Most, problem, remedy).resting_on([target.id()])
        })
    })
}

/// `way_back` is the field by which `owner` would restore the count, if it has one.
fn left_at_zero<'a>(
    target: &Scalable<'a>,
    owner: &str,
    may_have_parked: bool,
    way_back: &str,
    lookups: &Lookups<'_, 'a>,
) -> Option<Finding<'a>> {
    let is_certain = target.is_written();
    let is_parked = if is_certain { target.count == Some(0) } else { may_have_parked };
    // At admission a successor comes after the delete, since KEDA refuses a second ScaledObject. So no list is made.
    let has_successor = || {
        let can_wake = |scaler: &Autoscaler| scaler.kind == AutoscalerKind::Keda || scaler.min == Some(0);
        lookups.autoscalers(target).found.iter().any(can_wake) || lookups.canary(target).is_some()
    };
    if !is_parked || (lookups.sees_manifests() && has_successor()) {
        return None;
    }
    let problem = format!(
        "without {owner}, {target} {} at 0 replicas, and nothing wakes it",
        if is_certain { "stays" } else { "may stay" }
    );
    let remedy = match way_back {
        _ if is_certain || !lookups.sees_manifests() => "Scale it up, unless it is going too".to_owned(),
        "" => format!("Write a count in its {}", target.field()),
        _ => format!("Write a count in its {}, or first apply {way_back}: true", target.field()),
    };
    let finding = Finding::fragile(Breach::of("parked"), Culprit::Most, problem, remedy);
    Some(finding.at_most(Confidence::certain_if(is_certain)).resting_on([target.id()]))
}

fn check_take_over<'a>(workload: &Workload<'_, 'a>) -> Findings<'a> {
    let (rollout, lookups) = (workload.scalable, workload.lookups);
    let Some(deployment) = lookups.lender(&rollout) else { return Ok(Vec::new()) };
    let (theirs, is_draining) = (lookups.range(&deployment), rollout.scales_lender_down());
    let (limit, problem, remedy) = match (theirs.autoscaler, deployment.count) {
        (Some(scaler), _) => return Ok(Vec::from_iter(left_behind(&scaler, &deployment, &rollout, &lookups))),
        (None, Some(count @ 2..)) if is_draining && workload.range().highest == 1 => (
            "count",
            format!("{rollout} takes over from the {count} replicas of {deployment}, but runs only 1"),
            format!("Set its spec.replicas to {count}"),
        ),
        (None, Some(count @ 1..)) if is_draining && lookups.sees_manifests() && deployment.is_pinned() => (
            "pinned",
            format!("{rollout} scales {deployment} down, but every sync sets that back to {count}"),
            "Once the Rollout is healthy, write replicas: 0 on the Deployment".to_owned(),
        ),
        _ => return Ok(Vec::new()),
    };
    let finding =
        Finding::fragile(Breach::of(limit), Culprit::Field(Path::dotted("spec.workloadRef")), problem, remedy);
    Ok(vec![finding.resting_on([deployment.id()])])
}

fn check_autoscaler<'a>(Scaling { autoscaler, target, lookups }: &Scaling<'_, 'a>) -> Findings<'a> {
    let rollouts = if autoscaler.writes_counts() { lookups.rollouts_using(target) } else { Vec::new() };
    let judge = |rollout| left_behind(autoscaler, &lookups.target(autoscaler)?, rollout, lookups);
    let blame = |finding| Finding { culprit: Culprit::Field(Path::dotted(autoscaler.kind.target_field())), ..finding };
    Ok(Vec::from_iter(rollouts.iter().find_map(judge).map(blame)))
}

/// While the two run side by side, each may have an autoscaler of its own.
fn left_behind<'a>(
    scaler: &Autoscaler<'a>,
    deployment: &Scalable<'a>,
    rollout: &Scalable<'a>,
    lookups: &Lookups<'_, 'a>,
) -> Option<Finding<'a>> {
    let is_taken_over = rollout.scales_lender_down() || deployment.count == Some(0);
    (is_taken_over && !lookups.may_be_autoscaled(rollout)).then(|| {
        let problem = format!("{scaler} scales {deployment}, but {rollout} runs its pods, and has no autoscaler");
        let remedy = "Point its scaleTargetRef at the Rollout";
        Finding::fragile(Breach::of("autoscaler"), Culprit::Field(Path::dotted("spec.workloadRef")), problem, remedy)
            .resting_on([scaler.id(), deployment.id(), rollout.id()])
    })
}
