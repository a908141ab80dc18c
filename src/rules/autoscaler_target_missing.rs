//! An autoscaler's target must exist.

use super::{Case, Finding, Findings, Rule};
use crate::context::Lookup;
use crate::json::Path;
use crate::model::autoscaler::Flavour;
use crate::settings::Action;

pub(super) const RULE: Rule = Rule {
    id: "autoscaler-target-missing",
    default: Action::Warn,
    finds: "an autoscaler with no target",
    explanation: "The API server accepts an autoscaler that points at nothing, so a misspelt name or kind leaves the real workload \
        unscaled. The warning is harmless if the target is created a moment later.",
    remedy: "Correct the name, kind or apiVersion in spec.scaleTargetRef, or create the target first.",
    repair: None,
    judges_change: false,
    check,
};

fn check<'a>(case: &Case<'_, 'a>) -> Findings<'a> {
    let Some(scaler) = case.autoscaler().filter(|scaler| scaler.flavour != Flavour::Canary) else {
        return Ok(Vec::new());
    };
    let Lookup::Absent = case.context.resolve(scaler.target) else { return Ok(Vec::new()) };
    let (target, field) = (format!("{} \"{}\"", scaler.target.kind, scaler.target.name), scaler.flavour.target_field());
    let text = format!(
        "{scaler} scales {target} ({field}), which does not exist in this namespace. Correct the reference, or create the target."
    );
    Ok(vec![Finding::new(target, Path::dotted(field), text).second_object_if(true)])
}
