//! A Deployment with the Recreate strategy must have no `rollingUpdate` block.

use super::finding::{Repair, Stage};
use super::{Case, Finding, Findings, Rule};
use crate::json::{Edit, Json, Path};
use crate::model::counted::Counted;
use crate::model::meta;
use crate::model::strategy::Rolling;
use crate::request::Origin;
use crate::settings::Action;

const BLOCK: &str = "spec.strategy.rollingUpdate";

pub(super) const RULE: Rule = Rule {
    id: "recreate-conflict",
    default: Action::Warn,
    finds: "Recreate beside a leftover rollingUpdate block, which fails server-side apply",
    explanation: "The API server fills in rollingUpdate on a Deployment that does not give it. No applier owns that block, so \
        server-side apply leaves it there when the type becomes Recreate, and validation then refuses the object. Only a \
        mutating policy sees the object before that refusal.\n\n\
        Offline, with --against, the rule finds the switch from a defaulted rolling update to Recreate.",
    remedy: "Remove the block once with a patch, set this rule to fix, or use maxSurge: 0 with maxUnavailable: 1 instead.",
    repair: Some("drops the block"),
    judges_change: false,
    check,
};

fn check<'a>(case: &Case<'_, 'a>) -> Findings<'a> {
    let Some(deployment) = case.counted().filter(Counted::is_deployment) else { return Ok(Vec::new()) };
    let strategy = deployment.node().at("spec.strategy")?;
    if strategy.at("type")?.text()? != Some("Recreate") {
        return Ok(Vec::new());
    }
    if !strategy.get("rollingUpdate").is_null() {
        let text = format!(
            "the API server refuses Recreate while {BLOCK} is set, and server-side apply does not remove a defaulted block. Patch it away once, or use maxSurge: 0 instead."
        );
        let repair = Repair {
            stage: Stage::Strategy,
            edits: vec![Edit { path: Path::dotted(BLOCK), value: Json::Null }],
            note: format!("dropped {BLOCK}, which Recreate forbids"),
        };
        return Ok(vec![Finding::new("block", Path::dotted(BLOCK), text).repaired_by(Some(repair))]);
    }
    let clears_block = strategy.members().iter().any(|(key, _)| *key == "rollingUpdate");
    let will_inherit = case.context.request.origin == Origin::Manifest
        && !clears_block
        && case.old_counted().is_some_and(|old| has_defaulted_block(&old));
    let text = format!(
        "the stored Deployment has a defaulted {BLOCK}, which server-side apply keeps and Recreate forbids. Patch it away first, or use maxSurge: 0 instead."
    );
    Ok(will_inherit.then(|| Finding::new("block", Path::dotted("spec.strategy.type"), text)).into_iter().collect())
}

/// A live object shows the block either way, so there the default values are taken as the sign.
fn has_defaulted_block(old: &Counted) -> bool {
    let block = old.node().peek(BLOCK);
    let has_default_values = ["maxSurge", "maxUnavailable"].iter().all(|key| block.get(key).as_str() == Some("25%"));
    matches!(Rolling::of(old), Ok(Some(_)))
        && (block.members().is_empty() || (meta::is_live(old.node()) && has_default_values))
}
