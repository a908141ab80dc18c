//! A CRD update should not lose or tighten anything unnoticed.

use super::{Case, Finding, Findings, Rule, crd_rollback};
use crate::context::Effort;
use crate::json::Path;
use crate::settings::Action;

pub(super) const RULE: Rule = Rule {
    id: "crd-narrowing",
    default: Action::Warn,
    finds: "any other CRD update that loses or tightens something",
    explanation: "Manifests that were valid can be refused or pruned after such an update. The rule reports lost fields, enum \
        values, subresources and versions; a changed type or default; a newly required field; a new enum, pattern, format \
        or validation rule; tighter bounds; and the end of nullable or of preserving unknown fields. Descriptions, printer \
        columns and anything that loosens are silent.",
    remedy: "Check that stored objects and the manifests that write them still fit the new schema.",
    repair: None,
    judges_change: true,
    check,
};

fn check<'a>(case: &Case<'_, 'a>) -> Findings<'a> {
    let Some((_, difference)) = case.crd_update() else { return Ok(Vec::new()) };
    let losses_are_reported =
        difference.is_rollback() && !case.context.actions(&crd_rollback::RULE, Effort::Glance).contains(Action::Ignore);
    let lost = Some(&difference.lost).filter(|lost| lost.count > 0 && !losses_are_reported);
    let narrowed = Some(&difference.narrowed).filter(|narrowed| narrowed.count > 0);
    let changes = match (lost, narrowed) {
        (Some(lost), Some(narrowed)) => format!("loses {}, and tightens: {}", lost.within(60), narrowed.within(60)),
        (Some(lost), None) => format!("loses {}", lost.within(150)),
        (None, Some(narrowed)) => format!("tightens: {}", narrowed.within(150)),
        (None, None) => return Ok(Vec::new()),
    };
    Ok(vec![Finding::new(
        "narrowing",
        Path::dotted("spec.versions"),
        format!("this update {changes}. Check that existing objects still fit."),
    )])
}
