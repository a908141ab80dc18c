//! A steep decrease needs an annotation that names exactly that step.

use super::finding::Footing;
use super::{Case, Finding, Findings, Rule, Write, allowances, quorum_even};
use crate::catalog::kinds::Role;
use crate::json::{Node, Path};
use crate::model::autoscaler::{Autoscaler, PAUSED_REPLICAS};
use crate::model::counted::Counted;
use crate::model::{Subject, meta};
use crate::settings::{Action, Bounds};

pub(crate) const ACKNOWLEDGEMENT: &str = "replica-guard/acknowledge-scale-down";

pub(super) const RULE: Rule = Rule {
    id: "scale-down-unacknowledged",
    default: Action::Deny,
    finds: "a control plane or quorum group keeping less than half its members, or a decrease that ends below acknowledgeBelow",
    explanation: "3 to 1 and 5 to 2 lose a majority in one step; 3 to 2 and 2 to 1 do not. acknowledgeBelow closes that two-step \
        route, on any kind. Where allowZero holds, 0 needs no acknowledgement.\n\n\
        The annotation permits one exact step. Left in place, it would permit that step again, so a return to the old count \
        draws a warning. On /scale it is read from the parent, and counts as missing if the parent cannot be looked up. A \
        controller that copies the count from an object's owner is only warned. Pausing a KEDA ScaledObject at a count is a step too.",
    remedy: "If the step is intended, annotate the object replica-guard/acknowledge-scale-down: \"3->1\", with its own numbers, and \
        remove the annotation afterwards.",
    repair: None,
    judges_change: true,
    check,
};

fn keys(bounds: Bounds) -> Bounds {
    Bounds { limits: None, min_autoscaler_spread: None, ..bounds }
}

fn check<'a>(case: &Case<'_, 'a>) -> Findings<'a> {
    if let Some(scaler) = case.autoscaler() {
        return Ok(judge_pause(case, &scaler).unwrap_or_default());
    }
    let (Some(counted), Some(old)) = (case.counted(), case.old_counted()) else { return Ok(Vec::new()) };
    let (Some(from), Some(to)) = (old.count, counted.count) else { return Ok(Vec::new()) };
    let acknowledged = acknowledged_step(counted.node());
    if let Some((high, low)) = acknowledged.filter(|(high, _)| from < to && to == *high) {
        let text = format!(
            "{counted} is back at {high}, where {ACKNOWLEDGEMENT} would permit {high}->{low} again. Remove the annotation."
        );
        return Ok(vec![Finding::new("leftover", Path::annotation(ACKNOWLEDGEMENT), text).advisory_if(true)]);
    }
    if to >= from || acknowledged == Some((from, to)) {
        return Ok(Vec::new());
    }
    let mut findings =
        case.under_bounds(&counted, keys, &|bounds| judge(&counted, from, to, bounds).into_iter().collect());
    findings.retain(|_| {
        !allowances::is_keda_resting_count(case, &counted, to) && !allowances::is_handed_over(case, &counted, to)
    });
    Ok(findings.into_iter().map(|finding| finding.advisory_if(case.passes_on_a_decision(&counted))).collect())
}

/// KEDA's write of a paused count always passes, so the step is judged when the pause is set.
fn judge_pause<'a>(case: &Case<'_, 'a>, scaler: &Autoscaler<'a>) -> Option<Vec<Finding<'a>>> {
    let is_unchanged =
        matches!(case.write, Write::Update(Subject::Autoscaler(old)) if old.paused_at == scaler.paused_at);
    let to = scaler.paused_at.filter(|_| !is_unchanged)?;
    let target = case.context.target(scaler)?;
    let is_acknowledged = |from| [target.node(), scaler.object].map(acknowledged_step).contains(&Some((from, to)));
    let from = target.count.filter(|from| to < *from && !is_acknowledged(*from))?;
    let mut findings =
        case.under_bounds(&target, keys, &|bounds| judge(&target, from, to, bounds).into_iter().collect());
    findings.retain(|_| !allowances::is_handed_over(case, &target, to));
    Some(
        findings
            .into_iter()
            .map(|finding| Finding { path: Path::annotation(PAUSED_REPLICAS), ..finding.second_object_if(true) })
            .collect(),
    )
}

fn judge<'a>(counted: &Counted<'a>, from: i64, to: i64, bounds: &Bounds) -> Option<Finding<'a>> {
    if to == 0 && bounds.allows_zero() {
        return None;
    }
    let group = if counted.kind.role == Role::ControlPlane {
        Some(Footing::Firm)
    } else {
        quorum_even::footing(counted, bounds)
    };
    let (footing, reason) =
        match (group.filter(|_| to * 2 < from), bounds.acknowledge_below.filter(|threshold| to < *threshold)) {
            (Some(footing @ Footing::Firm), _) | (Some(footing), None) => {
                (footing, "keeping less than half its members".to_owned())
            }
            (_, Some(threshold)) => (Footing::Firm, format!("under acknowledgeBelow: {threshold}")),
            (None, None) => return None,
        };
    let how =
        if counted.object.is_some() { "annotate it" } else { "edit the object itself (/scale cannot see it) and add" };
    let text = format!(
        "{counted} would go from {from} to {to} ({}), {reason}. If that is intended, {how} {ACKNOWLEDGEMENT}: \"{from}->{to}\".",
        counted.path
    );
    Some(Finding::new("step", counted.field(), text).at_most(footing))
}

fn acknowledged_step(object: Node) -> Option<(i64, i64)> {
    let (from, to) = meta::annotation(object, ACKNOWLEDGEMENT).as_str()?.split_once("->")?;
    Some((from.trim().parse().ok()?, to.trim().parse().ok()?))
}
