//! A count, or an autoscaler's range, must lie within `min`, `max` and `allowed`.

use super::finding::{Repair, Stage, plural};
use super::{Case, Finding, Findings, Rule, allowances};
use crate::json::Path;
use crate::model::autoscaler::Autoscaler;
use crate::model::counted::Counted;
use crate::settings::{Action, Bounds, Breach, Limits};

pub(super) const RULE: Rule = Rule {
    id: "replica-bounds",
    default: Action::Deny,
    finds: "a count, or an autoscaler's range, outside its bounds",
    explanation: "Bounds come from the settings, and for a few control planes from the catalog. They hold on a direct write, \
        on /scale, and on every count that an HPA, a KEDA ScaledObject or a Canary's primaryScalerReplicas can reach. No \
        annotation escapes them.\n\n\
        With look-ups, these pass the minimum: a create at 1 or more under an autoscaler whose floor meets it, a Flagger \
        target parked at 0, the creation of Flagger's primary, a Deployment that a Rollout drains, and the paused or idle \
        count of a ScaledObject, which is judged there instead.",
    remedy: "Choose a permitted count, or change the bounds entry that the message names.",
    repair: Some("raises a count to min; never lowers one, and never edits an autoscaler"),
    judges_change: false,
    check,
};

fn count_keys(bounds: Bounds) -> Bounds {
    Bounds { limits: bounds.limits, allow_zero: bounds.allow_zero, ..Bounds::default() }
}

fn range_keys(bounds: Bounds) -> Bounds {
    Bounds { min_autoscaler_spread: bounds.min_autoscaler_spread, ..count_keys(bounds) }
}

fn check<'a>(case: &Case<'_, 'a>) -> Findings<'a> {
    let mut findings = Vec::new();
    if let Some((counted, count)) = case.counted().and_then(|counted| Some((counted, counted.count?))) {
        findings = case.under_bounds(&counted, count_keys, &|bounds| judge_count(case, &counted, count, bounds));
    }
    if let Some((target, autoscalers)) = case.ranges_to_judge(range_keys) {
        for scaler in autoscalers {
            findings
                .extend(case.under_bounds(&target, range_keys, &|bounds| judge_range(case, &scaler, &target, bounds)));
        }
    }
    Ok(findings)
}

fn judge_count<'a>(case: &Case<'_, 'a>, counted: &Counted<'a>, count: i64, bounds: &Bounds<'a>) -> Vec<Finding<'a>> {
    let Some(limits) = bounds.limits.filter(|_| count > 0 || !bounds.allows_zero()) else { return Vec::new() };
    let Some(breach) = limits.breaches(count, count).pop() else { return Vec::new() };
    let least = limits.lowest();
    let is_excused_below =
        || allowances::is_starting_up(case, counted, count, least) || allowances::is_handed_over(case, counted, count);
    if allowances::is_keda_resting_count(case, counted, count) || (count < least && is_excused_below()) {
        return Vec::new();
    }
    // After a failed look-up, this 0 could be a parked canary, which a repair would wake.
    let may_be_parked = count == 0 && case.context.has_failures();
    let raise = case.set_count(counted, least).filter(|_| matches!(breach, Breach::Below { .. }) && !may_be_parked);
    let repair = raise.map(|edit| Repair {
        stage: Stage::Count,
        edits: vec![edit],
        note: format!("raised {} from {count} to {least}, the least that {} permits", counted.path, source(limits)),
    });
    let opening = format!("{counted} would have {} ({})", plural(count, "replica"), counted.path);
    vec![describe("count", breach, (count, count), limits, counted.field(), &opening).repaired_by(repair)]
}

fn judge_range<'a>(
    case: &Case<'_, 'a>,
    scaler: &Autoscaler<'a>,
    target: &Counted<'a>,
    bounds: &Bounds<'a>,
) -> Vec<Finding<'a>> {
    let (min_field, max_field) = (Path::dotted(scaler.flavour.min_field()), Path::dotted(scaler.flavour.max_field()));
    let mut findings = Vec::new();
    let mut judge = |part: &str, (low, high): (i64, i64), low_field: &Path<'a>, high_field: &Path<'a>| {
        // From a parked 0, an autoscaler wakes its target at 1.
        let low = low.max(i64::from(bounds.allows_zero()));
        let Some(limits) = bounds.limits.filter(|_| low <= high) else { return };
        for breach in limits.breaches(low, high) {
            let count = breach.count(low, high);
            let field = if count == low && (low < high || scaler.min.is_some()) { low_field } else { high_field };
            let opening = format!("{scaler} can take {target} to {} ({field})", plural(count, "replica"));
            findings.push(describe(&format!("{scaler} {part}"), breach, (low, high), limits, field.clone(), &opening));
        }
    };
    if let Some(range) = scaler.range() {
        judge("range", range, &min_field, &max_field);
    }
    for (count, field) in scaler.resting_counts() {
        let is_flaggers_pause =
            || scaler.paused_at == Some(count) && count == 0 && case.context.is_canary_target(target);
        if bounds.limits.is_some_and(|limits| !limits.breaches(count, count).is_empty()) && !is_flaggers_pause() {
            judge(&field.to_string(), (count, count), &field, &field);
        }
    }
    if let (Some(min), Some(max), Some(spread)) = (scaler.min, scaler.max, bounds.min_autoscaler_spread)
        && max - min < spread
    {
        let text = format!(
            "{scaler} runs from {min} to {max}, but minAutoscalerSpread asks for a gap of {spread}. Raise {max_field} to {}.",
            min + spread
        );
        findings.push(Finding::new(format!("{scaler} spread"), max_field, text).excess(spread - (max - min)));
    }
    findings.into_iter().map(|finding| case.blame_labels(finding)).collect()
}

fn describe<'a>(
    part: &str,
    breach: Breach,
    (low, high): (i64, i64),
    limits: &Limits,
    field: Path<'a>,
    opening: &str,
) -> Finding<'a> {
    let (limit, excess, remedy) = match breach {
        Breach::Below { min } => ("min".to_owned(), min - low, format!("Raise it to {}", limits.lowest())),
        Breach::Above { max } => ("max".to_owned(), high - max, format!("Lower it to {}", limits.highest())),
        Breach::Between { gap, distance, .. } => (format!("gap {gap}"), distance, "Keep to those counts".to_owned()),
    };
    let text = format!("{opening}, but {} permits {limits}. {remedy}.", source(limits));
    Finding::new(format!("{part} {limit}"), field, text).excess(excess)
}

fn source(limits: &Limits) -> String {
    limits.entry.map_or_else(|| "its kind".to_owned(), |index| format!("bounds[{index}]"))
}
