//! An autoscaler's target must exist.

use crate::catalog::near_misses;
use crate::json::Path;
use crate::lookup::Lookup;
use crate::lookup::kinds::canary::CANARIES;
use crate::rules::api::{Breach, Check, Culprit, Finding, Findings, Needs, Rule, Scaling, Stance};

pub const RULE: Rule = Rule {
    id: "autoscaler-target-missing",
    stance: Stance::Warns,
    finds: "an autoscaler whose target does not exist",
    explanation: "The API server accepts an autoscaler that points at nothing, so a misspelt name or kind leaves the \
        real workload unscaled. You can ignore the warning if the target is created a moment later. The primary \
        Deployment that a Flagger Canary is about to create counts as existing.\n\n\
        The target is resolved as the HPA controller resolves it: a lower-case kind works, but a Deployment without an \
        apiVersion does not. Other rules make no allowance for an autoscaler that cannot find its target.",
    remedy: "Correct the name, kind or apiVersion in spec.scaleTargetRef, or create the target first.",
    repair: None,
    needs: Needs { to_refine: &[&[&CANARIES]], ..Needs::NOTHING },
    checks: &[Check::Autoscaler(check)],
    repairer: None,
};

fn check<'a>(scaling: &Scaling<'_, 'a>) -> Findings<'a> {
    let (scaler, target) = (scaling.autoscaler, scaling.target);
    let field = scaler.kind.target_field();
    let finding = |fault: &str, remedy: String| {
        let problem = format!("{scaler} scales {target} ({field}), {fault}");
        Finding::fragile(Breach::of(target.to_string()), Culprit::Field(Path::dotted(field)), problem, remedy)
    };
    if !scaler.writes_counts() {
        return Ok(Vec::new());
    }
    if let Some((api_version, kind)) = near_misses::correction(target.kind.group, target.kind.name) {
        let remedy = format!("Write apiVersion: {api_version} and kind: {kind} there");
        return Ok(vec![finding("but cannot find it by that apiVersion and kind", remedy)]);
    }
    let may_be_primary = |canary| !matches!(scaling.lookups.canary_of(canary), Lookup::Absent);
    if !matches!(scaling.lookups.resolve(scaler.target), Lookup::Absent)
        || target.primary_of().is_some_and(may_be_primary)
    {
        return Ok(Vec::new());
    }
    let finding =
        finding("which does not exist in this namespace", "Correct the reference, or create the target".to_owned());
    Ok(vec![finding.resting_on([target.id()])])
}
