//! A manifest must leave the count to the autoscaler.

use super::hand_over::remove_the_field;
use crate::lookup::AUTOSCALERS;
use crate::rules::api::{Breach, Check, Culprit, Finding, Findings, Manifest, Needs, Rule, Stance};

pub const RULE: Rule = Rule {
    id: "autoscaler-fight",
    stance: Stance::Warns,
    finds: "a manifest that sets the replica count of an autoscaled workload; only the command can see this",
    explanation: "Every sync overwrites the autoscaler's count with the manifest's, so a release under load starts by \
        removing capacity.\n\n\
        Only the command and the playground can see this, because the API server fills in the field before admission. \
        A dump of live objects is exempt for the same reason. So is a kind whose count cannot be omitted, such as a \
        KafkaNodePool.",
    remedy: "Remove the count from the manifest. If it was applied before, removing it resets the live count to 1, \
        once. So do it at a quiet time, or first hand the field over as follows.\n\n\
        With client-side apply, which is kubectl's and Argo CD's default, remove the field with kubectl apply \
        edit-last-applied. With server-side apply, as Flux uses, give the field a second owner: apply a stub that \
        holds only the live count, with --server-side --field-manager=handover. Neither works for Helm 3, which \
        compares with its own stored release: have the chart render the live count with lookup, or accept the reset.",
    repair: None,
    needs: Needs { kinds: &[AUTOSCALERS], ..Needs::NOTHING },
    checks: &[Check::Manifest(check)],
    repairer: None,
};

fn check<'a>(manifest: &Manifest<'_, 'a>) -> Findings<'a> {
    let scalable = manifest.scalable;
    // Left out, a count whose default is 0 would stop an operator's pods, and no autoscaler starts them again.
    let can_be_left_out = scalable.default().is_some_and(|default| default > 0 || scalable.is_workload());
    let Some(count) = scalable.count.filter(|_| scalable.is_pinned() && can_be_left_out) else {
        return Ok(Vec::new());
    };
    let Some(scaler) = manifest.lookups.range(&scalable).autoscaler else { return Ok(Vec::new()) };
    let problem =
        format!("{scalable} sets {} to {count}, so every sync overwrites what {scaler} chose", scalable.field());
    let finding =
        Finding::fragile(Breach::of("pinned"), Culprit::Field(scalable.field()), problem, remove_the_field(&scalable));
    Ok(vec![finding.resting_on([scaler.id()])])
}
