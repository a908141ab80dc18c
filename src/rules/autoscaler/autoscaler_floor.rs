//! An update must not wake a workload below its autoscaler's minimum, nor reset it from there to 1.

use super::hand_over::{HAND_OVER, remove_the_field};
use crate::lookup::AUTOSCALERS;
use crate::model::acknowledgement::ACKNOWLEDGEMENT;
use crate::model::autoscaler::Autoscaler;
use crate::rules::api::{
    Breach, Check, Confidence, Count, CountAdvice, CountChange, Culprit, Finding, Findings, Needs, NewCount, Proposal,
    Repairer, Rule, STATE, Stage, Stance, Waiver, plural,
};

pub const RULE: Rule = Rule {
    id: "autoscaler-floor",
    stance: Stance::ByHarm,
    finds: "a workload that is scaled up from 0, or reset to 1, below its autoscaler's minimum",
    explanation: "A canary that is scaled from 0 to 1 replica is ready at 1 of 1, and takes traffic before the \
        autoscaler has raised the count. That counts as breaking.\n\n\
        Removing replicas from a manifest resets a live workload to the default of 1. That counts only as fragile, \
        because switching autoscaling off looks the same: Helm writes replicas: 1 and deletes the HPA last. If the \
        autoscaler's minimum is 1, a reset from 3 or more is so common that even the strict profile only warns.\n\n\
        Other counts below the minimum pass, so you can lower a count and its autoscaler in either order. The rule \
        also passes 0, KEDA's paused and idle counts, and any count while KEDA is paused without a count.\n\n\
        The command also reports a manifest with replicas: 1 under a higher minimum, since every sync would reset the \
        count. If a change removes the field, the finding is only a guess: manifests cannot show whether the field was \
        handed over first.",
    remedy: "Write at least the autoscaler's minimum, or lower that minimum first. To leave the count to the \
        autoscaler, hand the field over as autoscaler-fight describes.",
    repair: Some("raises the count to the autoscaler's minimum"),
    needs: Needs { kinds: &[AUTOSCALERS], to_refine: STATE, annotations: &[ACKNOWLEDGEMENT], ..Needs::NOTHING },
    checks: &[Check::CountChange(check)],
    repairer: Some(Repairer::Count(Stage::Floor, raise)),
};

fn check<'a>(change: &CountChange<'_, 'a>) -> Findings<'a> {
    let (target, from, to) = (change.target, change.from, change.to);
    let every_sync_resets = to == 1 && change.repeats;
    // A reset that another rule's repair has raised to min is still a reset.
    let may_fall_short = from.is_some_and(|from| (from == 0 && to > 0) || (from > 1 && change.asked == 1));
    if !(may_fall_short || every_sync_resets) {
        return Ok(Vec::new());
    }
    let Some((floor, scaler)) = highest_floor(change.overruled()) else { return Ok(Vec::new()) };
    let below = format!("below the minimum of {floor} in {scaler}");
    let (event, consequence) = match from {
        Some(0) if to < floor => (format!("wake at {}", plural(to, "replica")), below),
        Some(from) if to < floor && from >= floor => (format!("drop from {from} replicas to {to}"), below),
        _ if to < floor && every_sync_resets => ("be reset to 1 replica by every sync".to_owned(), below),
        Some(from @ 3..) if to == 1 && floor <= 1 && scaler.max > Some(1) => {
            (format!("drop from {from} replicas to 1"), format!("until {scaler} raises it again"))
        }
        _ => return Ok(Vec::new()),
    };
    let wakes = from == Some(0);
    let remedy = match target.default() {
        _ if wakes => "Lower that minimum first".to_owned(),
        None => format!("Write {} or more", floor.max(2)),
        _ if change.repeats => remove_the_field(&target),
        _ => format!("If the count was removed from the manifest, {HAND_OVER}"),
    };
    let problem = format!("{target} would {event} ({}), {consequence}", change.field());
    let finding = Finding::fragile(Breach::by("floor", floor - to), Culprit::Fewest, problem, remedy)
        .breaking_if(wakes)
        .at_most(Confidence::certain_if(wakes || !change.may_be_handed_over))
        .advising(wakes.then(|| {
            CountAdvice::at_least([floor, floor + 1], "Wake it at {}").whatever_the_autoscaler().for_this_program()
        }))
        .waived_by(Waiver::AnyStep);
    Ok(vec![Finding { is_common: to >= floor, ..finding }.resting_on([scaler.id()])])
}

fn highest_floor(autoscalers: Vec<Autoscaler>) -> Option<(i64, Autoscaler)> {
    let floors =
        autoscalers.into_iter().filter(|scaler| !scaler.frozen).filter_map(|scaler| Some((scaler.min?, scaler)));
    floors.max_by_key(|(floor, _)| *floor)
}

fn raise(count: &Count) -> Proposal<NewCount> {
    let floor = highest_floor(count.lookups.autoscalers(&count.target).found).filter(|(floor, _)| *floor > count.low);
    let (floor, scaler) = floor.ok_or("the count is within the autoscaler's range")?;
    Ok(NewCount { count: floor, limit: format!("the minimum in {scaler}") })
}
