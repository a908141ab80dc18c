//! A manifest must leave the count to the autoscaler.

use super::{Case, Finding, Findings, Rule};
use crate::model::counted::Counted;
use crate::model::meta;
use crate::request::{Origin, Route};
use crate::settings::Action;

pub(super) const RULE: Rule = Rule {
    id: "autoscaler-fight",
    default: Action::Warn,
    finds: "a manifest that sets replicas beside an autoscaler (offline only)",
    explanation: "Every sync writes the manifest's count over the autoscaler's, so a release under load starts by removing \
        capacity. At admission the field is always present, because the API server fills it in, so only the command and the \
        playground can see this. A dump of live objects is exempt for the same reason.",
    remedy: "Remove the count from the manifest.",
    repair: None,
    judges_change: false,
    check,
};

/// Whether a file that will be applied again and again writes the count.
pub(super) fn is_pinned_in_a_manifest(case: &Case, counted: &Counted) -> bool {
    let request = case.context.request;
    (request.origin, request.route) == (Origin::Manifest, Route::Object)
        && !meta::is_live(counted.node())
        && counted.is_written()
}

fn check<'a>(case: &Case<'_, 'a>) -> Findings<'a> {
    let Some(counted) = case.counted().filter(|counted| is_pinned_in_a_manifest(case, counted)) else {
        return Ok(Vec::new());
    };
    let (Some(count), Some(scaler)) = (counted.count, case.context.reach(&counted).autoscaler) else {
        return Ok(Vec::new());
    };
    let text = format!(
        "{counted} sets {} to {count}, so every sync overwrites what {scaler} chose. Remove the field.",
        counted.path
    );
    Ok(vec![Finding::new("pinned", counted.field(), text).second_object_if(true)])
}
