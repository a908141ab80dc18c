//! One target must have at most one autoscaler.

use super::{Case, Finding, Findings, Rule};
use crate::json::Path;
use crate::model::autoscaler::Flavour;
use crate::settings::Action;

pub(super) const RULE: Rule = Rule {
    id: "autoscaler-conflict",
    default: Action::Warn,
    finds: "two autoscalers on one target",
    explanation: "Each autoscaler undoes what the other wrote, and the HPA controller stops scaling pods that two HPAs select. The \
        HPA that KEDA makes or adopts for a ScaledObject is not a second autoscaler, and nor is one that is being deleted.",
    remedy: "Delete one, and move its metrics into the other.",
    repair: None,
    judges_change: false,
    check,
};

fn check<'a>(case: &Case<'_, 'a>) -> Findings<'a> {
    let Some(scaler) = case.autoscaler().filter(|scaler| scaler.flavour != Flavour::Canary) else {
        return Ok(Vec::new());
    };
    let target = case.context.target_outline(&scaler);
    let mut others = case.context.autoscalers(&target).found;
    others.retain(|other| (other.flavour, other.name) != (scaler.flavour, scaler.name) && !scaler.serves(other));
    let Some(other) = others.first() else { return Ok(Vec::new()) };
    let field = scaler.flavour.target_field();
    let text = format!(
        "{scaler} and {other} both scale {target} ({field}), and would undo each other. Delete one, and move its metrics into the other."
    );
    Ok(vec![
        Finding::new(target.to_string(), Path::dotted(field), text).excess(others.len() as i64).second_object_if(true),
    ])
}
