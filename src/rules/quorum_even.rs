//! Where members vote, the count and both ends of an autoscaler's range must be odd, or 0.

use super::finding::Footing;
use super::{Case, Finding, Findings, Rule, allowances};
use crate::json::Path;
use crate::model::counted::{Counted, Quorum};
use crate::settings::{Action, Bounds};

pub(super) const RULE: Rule = Rule {
    id: "quorum-even",
    default: Action::Deny,
    finds: "an even count above 0, or an even end of an autoscaler's range, where members vote",
    explanation: "A majority of 4 is 3, so 4 members survive one failure, just as 3 do, and have one more member that can fail. \
        2 members survive none.\n\n\
        Members vote in the catalog's quorum kinds and wherever the settings say quorum: true. The rule never applies to a \
        hosted control plane, to a control plane with an external datastore, or to OpenShift's install kinds. A Kafka \
        controller pool may be one of several, so it only draws a warning, as does a controller that copies the count \
        from an object's owner.",
    remedy: "Use an odd count. If the members do not vote, say quorum: false in a bounds entry.",
    repair: None,
    judges_change: false,
    check,
};

pub(super) fn keys(bounds: Bounds) -> Bounds {
    Bounds { quorum: bounds.quorum, ..Bounds::default() }
}

/// How firmly a finding can rest on the members voting. `None` where they do not.
pub(super) fn footing(counted: &Counted, bounds: &Bounds) -> Option<Footing> {
    match counted.quorum(bounds.quorum) {
        Quorum::No => None,
        Quorum::Yes => Some(Footing::Firm),
        Quorum::Shared => Some(Footing::Advisory),
        Quorum::Unseen => Some(Footing::Open),
    }
}

fn check<'a>(case: &Case<'_, 'a>) -> Findings<'a> {
    let is_even = |count: &i64| *count > 0 && count % 2 == 0;
    let mut findings = Vec::new();
    if let Some((counted, count)) = case.counted().and_then(|counted| Some((counted, counted.count.filter(is_even)?))) {
        let found = judge(case, &counted, count, "count", counted.field(), &|| format!("{counted} would have"));
        if !found.is_empty() && !allowances::is_keda_resting_count(case, &counted, count) {
            // A smaller even group survives fewer failures, so shrinking to one is a worsening and growing is not.
            findings.extend(
                found
                    .into_iter()
                    .map(|finding| finding.excess(-count).advisory_if(case.passes_on_a_decision(&counted))),
            );
        }
    }
    if let Some((target, autoscalers)) = case.ranges_to_judge(keys) {
        for scaler in autoscalers {
            let ends = [(scaler.min, scaler.flavour.min_field()), (scaler.max, scaler.flavour.max_field())];
            let ends = ends.into_iter().filter_map(|(count, field)| Some((count?, Path::dotted(field))));
            for (count, field) in ends.chain(scaler.resting_counts()).filter(|(count, _)| is_even(count)) {
                let found = judge(case, &target, count, &format!("{scaler} {field}"), field, &|| {
                    format!("{scaler} can leave {target} with")
                });
                findings.extend(found.into_iter().map(|finding| case.blame_labels(finding)));
            }
        }
    }
    Ok(findings)
}

fn judge<'a>(
    case: &Case<'_, 'a>,
    group: &Counted<'a>,
    count: i64,
    key: &str,
    field: Path<'a>,
    opening: &dyn Fn() -> String,
) -> Vec<Finding<'a>> {
    case.under_bounds(group, keys, &|bounds| {
        let Some(footing) = footing(group, bounds) else { return Vec::new() };
        let (opening, fewer, more) = (opening(), count - 1, count + 1);
        let unless = if footing == Footing::Advisory { ", unless other pools make the total odd" } else { "" };
        let text = format!("{opening} {count} voting members ({field}), which survive no more failures than {fewer}. Use {fewer} or {more}{unless}.");
        vec![Finding::new(key, field.clone(), text).at_most(footing)]
    })
}
