//! A workload that can be scaled freely should have an autoscaler.

use crate::k8s::meta::{self, ObjectName};
use crate::lookup::kinds::claim::CLAIMS;
use crate::lookup::kinds::rollout::ROLLOUTS;
use crate::lookup::{AUTOSCALERS, MEMBERSHIP};
use crate::model::autoscaler::{Autoscaler, AutoscalerKind};
use crate::model::election;
use crate::rules::api::{Breach, Check, Culprit, Deletion, Finding, Findings, Needs, Rule, Stance, Workload};
use crate::settings::BoundsKeys;

pub const RULE: Rule = Rule {
    id: "autoscaler-missing",
    stance: Stance::Off,
    finds: "a workload with no autoscaler",
    explanation: "Turn this rule on to require an HPA or a ScaledObject on every service. It skips workloads that an \
        autoscaler would harm or fight with: a group that needs a quorum, a program that must run alone, a workload \
        whose claim may attach to only one node, a workload at 0, and a workload whose count an owner or a Rollout \
        decides.\n\n\
        Helm creates a workload before its autoscaler. So with deny, a first install is refused unless you apply the \
        autoscaler first. Deleting a workload's last autoscaler only gets a warning.",
    remedy: "Add a HorizontalPodAutoscaler or a ScaledObject, and then remove the count from the manifest.",
    repair: None,
    needs: Needs {
        kinds: &[AUTOSCALERS],
        to_refine: &[MEMBERSHIP, &[&CLAIMS, &ROLLOUTS]],
        annotations: &[election::ANNOTATION],
        bounds: BoundsKeys::QUORUM,
        ..Needs::NOTHING
    },
    checks: &[Check::Pods(check), Check::Delete(check_delete)],
    repairer: None,
};

fn check_delete<'a>(deletion: &Deletion<'_, 'a>) -> Findings<'a> {
    let scaler = deletion.subject.autoscaler().filter(Autoscaler::writes_counts);
    scaler.map_or(Ok(Vec::new()), |_| deletion.check_bereft(check))
}

fn check<'a>(workload: &Workload<'_, 'a>) -> Findings<'a> {
    let (scalable, lookups) = (workload.scalable, workload.lookups);
    if workload.count == Some(0) || meta::controller(scalable.node()).is_some() {
        return Ok(Vec::new());
    }
    let autoscalers = lookups.autoscalers(&scalable);
    let is_missing = autoscalers.complete && autoscalers.found.is_empty();
    if !is_missing
        || workload.must_run_alone()?
        || lookups.group(&scalable).vote().is_some()
        || !lookups.rollouts_using(&scalable).is_empty()
    {
        return Ok(Vec::new());
    }
    let problem = format!("no autoscaler scales {scalable}, so its count cannot follow its load");
    let finding = Finding::fragile(
        Breach::of("autoscaler"),
        Culprit::Most,
        problem,
        "Add a HorizontalPodAutoscaler or a ScaledObject",
    );
    Ok(vec![finding.resting_on([ObjectName { kind: AutoscalerKind::Hpa.name(), name: "" }])])
}
