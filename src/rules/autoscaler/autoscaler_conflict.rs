//! One target must have at most one autoscaler.

use crate::json::Path;
use crate::k8s::meta::ObjectName;
use crate::k8s::selector::Selector;
use crate::lookup::AUTOSCALERS;
use crate::lookup::kinds::workload::WORKLOADS;
use crate::model::metrics::{measures_pods, utilisation_targets};
use crate::model::scalable::Scalable;
use crate::rules::api::{Breach, Check, Culprit, Finding, Findings, Needs, Rule, Scaling, Stance, Workload};

pub const RULE: Rule = Rule {
    id: "autoscaler-conflict",
    stance: Stance::Warns,
    finds: "two autoscalers on one workload, or an autoscaler that conflicts with another workload's pods or a \
        VerticalPodAutoscaler",
    explanation: "Two autoscalers undo each other's writes, and the HPA controller stops scaling pods that two HPAs \
        select. The HPA that KEDA creates or adopts for a ScaledObject does not count as a second autoscaler. Nor does \
        an autoscaler that is being deleted.\n\n\
        An autoscaler finds its pods by its target's selector. If that selector also matches another workload's pods, \
        their load is averaged in. If the other workload has an autoscaler too, both autoscalers stop. At admission, \
        this is checked when the autoscaler is written, and only against Deployments and StatefulSets.\n\n\
        Only the command sees VerticalPodAutoscalers. If a VPA resizes the request that an HPA measures utilisation \
        against, the two chase each other. A VPA with updatePolicy.minReplicas: 1 can evict a workload's only pod.",
    remedy: "Delete one autoscaler, and move its metrics into the other. Give each workload labels that no other \
        workload's selector matches. Let a VPA control only a resource that the HPA does not measure.",
    repair: None,
    needs: Needs { kinds: &[AUTOSCALERS, &WORKLOADS], ..Needs::NOTHING },
    checks: &[Check::Autoscaler(check), Check::Autoscaler(check_selector), Check::Pods(check_vertical)],
    repairer: None,
};

fn check<'a>(scaling: &Scaling<'_, 'a>) -> Findings<'a> {
    let (scaler, target) = (scaling.autoscaler, scaling.target);
    if !scaler.writes_counts() {
        return Ok(Vec::new());
    }
    let mut others = scaling.lookups.autoscalers(&target).found;
    others.retain(|other| other.id() != scaler.id() && !scaler.serves(other));
    let Some(other) = others.first() else { return Ok(Vec::new()) };
    let field = scaler.kind.target_field();
    let finding = Finding::fragile(
        Breach::by(target.to_string(), others.len() as i64),
        Culprit::Field(Path::dotted(field)),
        format!("{scaler} and {other} both scale {target} ({field}), and would undo each other"),
        "Delete one, and move its metrics into the other",
    );
    Ok(vec![finding.resting_on(others.iter().map(|other| other.id()))])
}

fn check_selector<'a>(Scaling { autoscaler: scaler, lookups, .. }: &Scaling<'_, 'a>) -> Findings<'a> {
    // What KEDA or Flagger derives was judged where it was written.
    let target = (scaler.writes_counts() && scaler.derived_from().is_none()).then(|| lookups.target(scaler)).flatten();
    let Some(target) = target.filter(Scalable::is_workload) else { return Ok(Vec::new()) };
    let Ok(Some(selector)) = Selector::read(target.node().peek("spec.selector")) else { return Ok(Vec::new()) };
    let lends_to =
        |one: &Scalable, other: &Scalable| other.workload_ref().is_some_and(|lender| one.is_named_by(&lender));
    let is_foreign = |other: &Scalable<'a>| {
        other.id() != target.id()
            && other.count != Some(0)
            && !lends_to(other, &target)
            && !lends_to(&target, other)
            && (measures_pods(scaler) || lookups.range(other).autoscaler.is_some())
    };
    let selected = (!selector.is_empty()).then(|| lookups.usual_workloads_selected_by(selector)).flatten();
    let other = selected.into_iter().flatten().map(|(other, _)| other).find(is_foreign).map(|other| other.id());
    let unscalable =
        || (!selector.is_empty() && measures_pods(scaler)).then(|| lookups.unscalable_selected_by(selector))?;
    Ok(Vec::from_iter(other.or_else(unscalable).map(|other @ ObjectName { kind, name }| {
        let problem = format!(
            "{scaler} finds its pods by the selector of {target}, which takes in those of {kind} \"{name}\" too, so it scales \
             wrongly or not at all"
        );
        let remedy = format!("Give the pods of {kind} \"{name}\" labels that this selector does not take");
        let field = Culprit::Field(Path::dotted(scaler.kind.target_field()));
        Finding::fragile(Breach::of("selector"), field, problem, remedy).resting_on([target.id(), other])
    })))
}

fn check_vertical<'a>(workload: &Workload<'_, 'a>) -> Findings<'a> {
    let scalable = workload.scalable;
    let Some(vertical) = workload.lookups.vertical_autoscaler(&scalable) else { return Ok(Vec::new()) };
    let (containers, mut found) = (workload.pods.containers()?, Vec::new());
    let is_resized = |only: Option<&str>, resource| {
        containers.iter().any(|one| only.is_none_or(|name| name == one.name) && vertical.resizes(one.name, resource))
    };
    if let Some(scaler) = workload.range().autoscaler
        && let Some(metric) = utilisation_targets(&scaler).iter().find(|one| is_resized(one.container, one.resource))
    {
        let resource = metric.resource;
        let problem = format!(
            "{vertical} changes the {resource} request of {scalable}, by which {scaler} divides, so the two chase each other"
        );
        let remedy = format!("Leave {resource} out of its controlledResources, or set its updateMode to \"Off\"");
        found.push(Finding::fragile(Breach::of("vertical"), Culprit::Most, problem, remedy).resting_on([scaler.id()]));
    }
    let is_lone = workload.range().lowest_running == 1;
    if is_lone && vertical.evicts_a_lone_pod() && (is_resized(None, "cpu") || is_resized(None, "memory")) {
        let problem = format!("{vertical} may evict the only pod of {scalable} to resize it, as its minReplicas is 1");
        let remedy = "Remove its spec.updatePolicy.minReplicas, or set its updateMode to Initial";
        found.push(Finding::fragile(Breach::of("lone"), Culprit::Fewest, problem, remedy));
    }
    Ok(found.into_iter().map(|finding| finding.resting_on([vertical.id()])).collect())
}
