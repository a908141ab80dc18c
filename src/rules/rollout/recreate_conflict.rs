//! A Deployment with the Recreate strategy must have no `rollingUpdate` block.

use crate::json::{Edit, Json, Node, Path, Read};
use crate::k8s::meta;
use crate::lookup::Lookups;
use crate::lookup::kinds::claim::CLAIMS;
use crate::model::scalable::Scalable;
use crate::model::strategy::Rolling;
use crate::rules::api::{
    Breach, Check, Culprit, Finding, Findings, Manifest, Needs, Proposal, Repair, Repairer, Rule, Stage, Stance,
    Workload,
};
use crate::settings::SingletonStrategy;

const BLOCK: &str = "spec.strategy.rollingUpdate";

pub const RULE: Rule = Rule {
    id: "recreate-conflict",
    stance: Stance::Warns,
    finds: "a Recreate strategy with a leftover rollingUpdate block, which makes server-side apply fail",
    explanation: "If a Deployment omits rollingUpdate, the API server fills it in. No field manager owns that block, \
        so server-side apply keeps it when you change the type to Recreate. Validation then refuses the Deployment. \
        Only a mutating policy sees the object before that refusal.\n\n\
        With --against, the command reports the change from a defaulted rolling update to Recreate.",
    remedy: "Remove the block once with a patch, or set this rule to fix. Or use maxSurge: 0 with maxUnavailable: 1 \
        instead of Recreate. A terminating pod can then still overlap the new pod, so do not use that with a \
        ReadWriteOnce claim.",
    repair: Some("drops the block"),
    needs: Needs { to_refine: &[&[&CLAIMS]], ..Needs::NOTHING },
    checks: &[Check::Template(check_object), Check::Manifest(check_switch)],
    repairer: Some(Repairer::Workload(Stage::Strategy, drop_block)),
};

/// The strategy of a Deployment, if it is Recreate.
fn recreate_strategy<'a>(scalable: &Scalable<'a>) -> Read<'a, Option<Node<'a>>> {
    if !scalable.is_deployment() {
        return Ok(None);
    }
    let strategy = scalable.node().at("spec.strategy")?;
    Ok((strategy.at("type")?.text()? == Some("Recreate")).then_some(strategy))
}

fn check_object<'a>(workload: &Workload<'_, 'a>) -> Findings<'a> {
    if recreate_strategy(&workload.scalable)?.is_none_or(|strategy| strategy.get("rollingUpdate").is_null()) {
        return Ok(Vec::new());
    }
    let problem = format!(
        "{} cannot use Recreate while {BLOCK} is set, and server-side apply does not remove that",
        workload.scalable
    );
    let remedy = format!("Remove it once with kubectl patch{}", or_no_surge(&workload.scalable, &workload.lookups));
    Ok(vec![Finding::fragile(Breach::of("block"), Culprit::Field(Path::dotted(BLOCK)), problem, remedy)])
}

fn check_switch<'a>(manifest: &Manifest<'_, 'a>) -> Findings<'a> {
    let Some(strategy) = recreate_strategy(&manifest.scalable)? else { return Ok(Vec::new()) };
    // A block that is written as null is cleared.
    let mentions_block = strategy.members().iter().any(|(key, _)| *key == "rollingUpdate");
    if mentions_block || !manifest.earlier.is_some_and(|earlier| has_defaulted_block(&earlier)) {
        return Ok(Vec::new());
    }
    let problem = format!(
        "the stored {} has a default {BLOCK}, which Recreate forbids and server-side apply does not remove",
        manifest.scalable
    );
    let remedy = format!("Remove it first with kubectl patch{}", or_no_surge(&manifest.scalable, &manifest.lookups));
    Ok(vec![Finding::fragile(Breach::of("block"), Culprit::Field(Path::dotted("spec.strategy.type")), problem, remedy)])
}

/// An overlap on an exclusive claim is what Recreate is there to prevent.
fn or_no_surge<'a>(deployment: &Scalable<'a>, lookups: &Lookups<'_, 'a>) -> &'static str {
    if lookups.pods(deployment).ok().flatten().is_some_and(|pods| lookups.claims(&pods).may_be_exclusive()) {
        ""
    } else {
        ", or use maxSurge: 0, where a terminating pod can overlap"
    }
}

/// A live object shows the block either way, so there the default values are taken as the sign.
fn has_defaulted_block(old: &Scalable) -> bool {
    let block = old.node().peek(BLOCK);
    let has_default_values = ["maxSurge", "maxUnavailable"].iter().all(|key| block.get(key).as_str() == Some("25%"));
    matches!(Rolling::of(old), Ok(Some(_)))
        && (block.members().is_empty() || (meta::is_live(old.node()) && has_default_values))
}

fn drop_block<'a>(workload: &Workload<'_, 'a>, _: &Finding<'a>, _: SingletonStrategy) -> Proposal<Repair<'a>> {
    if workload.scalable.node().peek(BLOCK).is_null() {
        return Err("the block is in the stored object, not in the manifest");
    }
    Ok(Repair {
        edits: vec![Edit { path: Path::dotted(BLOCK), value: Json::Null }],
        note: format!("removed {BLOCK} from {}, as the API server refuses it beside Recreate", workload.scalable),
    })
}
