//! A CRD update should not lose or tighten anything unnoticed.

use crate::json::Path;
use crate::k8s::meta;
use crate::rules::api::{Breach, Check, CrdUpdate, Culprit, Finding, Findings, Needs, Rule, Stance};

pub const RULE: Rule = Rule {
    id: "crd-narrowing",
    stance: Stance::Warns,
    finds: "a CRD update that removes or tightens something, but does not look like a rollback",
    explanation: "After such an update, manifests that were valid can be refused, or have fields pruned.\n\n\
        The rule reports removed fields, enum values, subresources, versions and conversion webhooks. It reports a \
        changed type, a changed or removed default, and a newly required field with no default. It also reports \
        tighter validation: a new enum, pattern, format or validation rule, tighter bounds, or a field that stops \
        being nullable or preserving unknown fields.\n\n\
        It ignores descriptions, printer columns, new defaults and anything that loosens the schema.",
    remedy: "Check that stored objects, and the manifests that write them, still fit the new schema.",
    repair: None,
    needs: Needs::NOTHING,
    checks: &[Check::Crd(check)],
    repairer: None,
};

fn check<'a>(update: &CrdUpdate<'a>) -> Findings<'a> {
    let (lost, narrowed) = (&update.difference.lost, &update.difference.narrowed);
    let finding = |limit, count: usize, changes: String| {
        let (breach, culprit) = (Breach::by(limit, count as i64), Culprit::Field(Path::dotted("spec.versions")));
        Finding::fragile(
            breach,
            culprit,
            format!("this update of CRD \"{}\" {changes}", meta::name(update.new)),
            "Check that existing objects still fit",
        )
    };
    if lost.count > 0 && narrowed.count > 0 && !update.difference.is_rollback() {
        let changes = format!("loses {}, and tightens its schema: {}", lost.within(45), narrowed.within(45));
        return Ok(vec![finding("narrowing", lost.count + narrowed.count, changes)]);
    }
    let losses =
        (lost.count > 0).then(|| finding("losses", lost.count, format!("loses {}", lost.within(110))).fallback());
    let tightening = (narrowed.count > 0)
        .then(|| finding("narrowing", narrowed.count, format!("tightens its schema: {}", narrowed.within(100))));
    Ok(losses.into_iter().chain(tightening).collect())
}
