//! An update must not wake a workload below its autoscaler's minimum, nor reset it from there to 1.

use super::finding::{Repair, Stage, plural};
use super::{Case, Finding, Findings, Rule, allowances, autoscaler_fight};
use crate::model::counted::Counted;
use crate::settings::Action;

pub(super) const RULE: Rule = Rule {
    id: "autoscaler-floor",
    default: Action::Deny,
    finds: "an update that wakes a count from 0 to below its autoscaler's minimum, or resets it from at or above that minimum to 1",
    explanation: "A canary woken at 1 replica counts as ready at 1 of 1, and takes traffic before the autoscaler has raised it. \
        Dropping replicas from a manifest has the same effect on a live workload, because the field returns to its default \
        of 1.\n\n\
        Other counts below the minimum pass, so that a count and its autoscaler can be lowered in either order. So do 0, \
        KEDA's paused and idle counts, and any count while KEDA is paused without one. Offline, the rule also finds \
        replicas: 1 written beside a higher minimum, since every later sync would be such a reset.",
    remedy: "Write the autoscaler's minimum or more, or lower that minimum first. To hand the field over to the autoscaler, \
        remove it from the last-applied configuration before removing it from the manifest.",
    repair: Some("raises the count to the autoscaler's minimum"),
    judges_change: true,
    check,
};

fn check<'a>(case: &Case<'_, 'a>) -> Findings<'a> {
    let Some((counted, to)) = case.counted().and_then(|counted| Some((counted, counted.count?))) else {
        return Ok(Vec::new());
    };
    let from = case.old_counted().and_then(|old| old.count);
    let every_sync_resets = to == 1 && autoscaler_fight::is_pinned_in_a_manifest(case, &counted);
    // A reset that another rule's repair has raised to min is still a reset.
    let was_sent_as_one =
        to == 1 || case.context.request.object.peek(case.count_path(&counted)).as_number() == Some(1.0);
    let may_fall_short = from.is_some_and(|from| (from == 0 && to > 0) || (from > 1 && was_sent_as_one));
    if !(may_fall_short || every_sync_resets) {
        return Ok(Vec::new());
    }
    let autoscalers = case.context.autoscalers(&counted).found;
    let floors = autoscalers.iter().filter(|scaler| !scaler.frozen).filter_map(|scaler| Some((scaler.min?, scaler)));
    let Some((floor, scaler)) = floors.max_by_key(|(floor, _)| *floor).filter(|(floor, _)| to < *floor) else {
        return Ok(Vec::new());
    };
    let (event, remedy) = match from {
        Some(0) => (format!("would wake at {}", plural(to, "replica")), format!("Wake it at {floor}")),
        Some(from) if from >= floor => (
            format!("would drop from {from} replicas to 1"),
            format!("Write {floor} or more; removing the field also resets it to 1"),
        ),
        _ if every_sync_resets => {
            ("would be reset to 1 replica by every sync".to_owned(), "Remove the field".to_owned())
        }
        _ => return Ok(Vec::new()),
    };
    if allowances::is_keda_resting_count(case, &counted, to) || allowances::is_handed_over(case, &counted, to) {
        return Ok(Vec::new());
    }
    let text = format!("{counted} {event} ({}), below the minimum of {floor} in {scaler}. {remedy}.", counted.path);
    Ok(vec![
        Finding::new("floor", counted.field(), text)
            .second_object_if(true)
            .repaired_by(raise(case, &counted, to, floor)),
    ])
}

fn raise<'a>(case: &Case<'_, 'a>, counted: &Counted<'a>, from: i64, floor: i64) -> Option<Repair<'a>> {
    let note = format!("raised {} from {from} to {floor}, its autoscaler's minimum", counted.path);
    Some(Repair { stage: Stage::Floor, edits: vec![case.set_count(counted, floor)?], note })
}
