//! A CRD update must not lose more than it adds.

use super::{Case, Finding, Findings, Rule};
use crate::json::Path;
use crate::model::meta;
use crate::settings::Action;

const PERMIT: &str = "replica-guard/allow-rollback";

pub(super) const RULE: Rule = Rule {
    id: "crd-rollback",
    default: Action::Deny,
    finds: "a CRD update that loses more than it adds: a stale copy overwriting a newer one",
    explanation: "A controller or chart that embeds old CRDs can write them over newer ones. The API server allows it, then prunes \
        or refuses the newer fields. The metadata seldom says which copy is newer, and real upgrades remove fields too, \
        so the rule weighs what is lost against what is added.\n\n\
        It counts served versions, subresources, properties and enum values, and a whole subtree once. Retiring a version \
        older than one still served is no loss, and nor is lifting an enum. Bringing an older version back is no gain. \
        A CRD that was made by a newer controller-gen, or has a higher Gateway API bundle version, is not stale, and is left \
        to crd-narrowing.",
    remedy: "Upgrade whatever holds the stale copy. For a deliberate rollback, annotate the stored CRD or the new one \
        replica-guard/allow-rollback: \"true\", and remove the annotation afterwards.",
    repair: None,
    judges_change: true,
    check,
};

fn check<'a>(case: &Case<'_, 'a>) -> Findings<'a> {
    let Some((copies, difference)) = case.crd_update().filter(|(_, difference)| difference.is_rollback()) else {
        return Ok(Vec::new());
    };
    let is_permitted = copies.iter().any(|crd| meta::annotation(crd, PERMIT).as_str() == Some("true"));
    let (lost, added) = (difference.lost.count, difference.added);
    let text = match is_permitted {
        true => format!(
            "this update loses {lost} and adds {added}: {}. {PERMIT} permits it; remove that annotation afterwards.",
            difference.lost.within(110)
        ),
        false => format!(
            "this looks like a stale CRD: it loses {lost} and adds {added}. Lost: {}. To roll back on purpose, annotate it {PERMIT}: \"true\".",
            difference.lost
        ),
    };
    Ok(vec![Finding::new("rollback", Path::dotted("spec.versions"), text).advisory_if(is_permitted)])
}
