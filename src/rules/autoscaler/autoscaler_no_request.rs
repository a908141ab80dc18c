//! A utilisation target needs a request to divide by.

use crate::catalog::injectors::INJECTORS;
use crate::json::{Json, Read};
use crate::lookup::kinds::limit_range::LIMIT_RANGES;
use crate::lookup::kinds::rollout::ROLLOUTS;
use crate::lookup::{AUTOSCALERS, Lookups};
use crate::model::autoscaler::Autoscaler;
use crate::model::metrics::{Utilisation, utilisation_targets};
use crate::model::pod_template::{Container, PodTemplate};
use crate::model::resources::{Amount, Resources};
use crate::model::scalable::Scalable;
use crate::rules::api::{
    Breach, Check, Confidence, Culprit, Finding, Findings, Needs, Occasion, Rule, Scaling, Stance, Workload,
};

pub const RULE: Rule = Rule {
    id: "autoscaler-no-request",
    stance: Stance::Warns,
    finds: "an autoscaler with a utilisation target, and a container with no request for that resource",
    explanation: "Utilisation is usage divided by the request. If any container or sidecar has no request, the metric \
        is unknown for the whole pod, and the autoscaler never acts on it. The same happens if the requests add up to \
        0. This applies to an HPA's Resource and ContainerResource metrics, and to KEDA's cpu and memory triggers.\n\n\
        A limit or a LimitRange supplies a missing request. For a Resource metric, so does a pod-level request.\n\n\
        The rule cannot see a container that a webhook injects. Dapr's sidecar is the exception: the command guesses \
        its requests from the pod's annotations.",
    remedy: "Give the container a request, or measure only the main container with a ContainerResource metric.",
    repair: None,
    needs: Needs {
        kinds: &[AUTOSCALERS, &[&LIMIT_RANGES, &ROLLOUTS]],
        occasion: Occasion::NewRequests,
        ..Needs::NOTHING
    },
    checks: &[Check::Pods(check_pods), Check::Autoscaler(check_autoscaler), Check::Autoscaler(check_injected)],
    repairer: None,
};

fn check_pods<'a>(workload: &Workload<'_, 'a>) -> Findings<'a> {
    let written = Resources::as_written(workload.pods.spec);
    let has_both = |container: &Container| {
        ["cpu", "memory"].iter().all(|name| written.of_container(container.node, Amount::Request, name) > Some(0))
    };
    if workload.pods.containers()?.iter().all(has_both) {
        return Ok(Vec::new());
    }
    let mut findings = Vec::new();
    // A stored Deployment that lends its template rests at 0. Other updates are spared the look-up.
    let may_lend = workload.earlier_count().is_none_or(|count| count == 0) || workload.lookups.sees_manifests();
    let rollouts = if may_lend { workload.lookups.rollouts_using(&workload.scalable) } else { Vec::new() };
    for target in [workload.scalable].into_iter().chain(rollouts) {
        for scaler in workload.lookups.autoscalers(&target).found {
            if let Some((metric, container)) = first_lack(&scaler, &workload.pods, &workload.lookups)? {
                let culprit = Culprit::Template(container.path().key("resources"));
                findings.push(describe(&scaler, &target, (&metric, container), culprit));
            }
        }
    }
    Ok(findings)
}

fn check_autoscaler<'a>(scaling: &Scaling<'_, 'a>) -> Findings<'a> {
    let (scaler, lookups) = (scaling.autoscaler, scaling.lookups);
    // What KEDA or Flagger derives was judged where it was written.
    let is_worth_it = scaler.derived_from().is_none() && !utilisation_targets(&scaler).is_empty();
    let Some(target) = is_worth_it.then(|| lookups.target(&scaler)).flatten() else { return Ok(Vec::new()) };
    let Some(pods) = lookups.pods(&target)? else { return Ok(Vec::new()) };
    Ok(Vec::from_iter(first_lack(&scaler, &pods, &lookups)?.map(|(metric, container)| {
        describe(&scaler, &target, (&metric, container), Culprit::Field(metric.field.clone()))
    })))
}

fn check_injected<'a>(scaling: &Scaling<'_, 'a>) -> Findings<'a> {
    let (scaler, lookups) = (scaling.autoscaler, scaling.lookups);
    let Some(target) = lookups.sees_manifests().then(|| lookups.target(&scaler)).flatten() else {
        return Ok(Vec::new());
    };
    let Some(pods) = lookups.pods(&target)? else { return Ok(Vec::new()) };
    let injector = INJECTORS.iter().find(|injector| pods.annotations.get(injector.switch).as_str() == Some("true"));
    let of_all = utilisation_targets(&scaler).into_iter().filter(|metric| metric.container.is_none());
    let lacks = injector.into_iter().cycle().zip(of_all).filter_map(|(injector, Utilisation { resource, field, .. })| {
        let [request, limit] = ["request", "limit"].map(|amount| format!("{}{resource}-{amount}", injector.resources));
        let is_given = [&request, &limit].iter().any(|key| !pods.annotations.get(key).is_null())
            || lookups.resources(pods.spec)?.of_container(&Json::Null, Amount::Request, resource).is_some();
        let problem = format!(
            "{scaler} cannot scale {target} on {resource} utilisation, as the injected container \"{}\" has no {resource} request",
            injector.container
        );
        let remedy = format!("Annotate the pod template {request}");
        let finding = Finding::fragile(Breach::of("injected"), Culprit::Field(field), problem, remedy);
        (!is_given).then(|| finding.at_most(Confidence::Guess).resting_on([scaler.id(), target.id()]))
    });
    Ok(lacks.take(1).collect())
}

fn first_lack<'a>(
    scaler: &Autoscaler<'a>,
    pods: &PodTemplate<'a>,
    lookups: &Lookups<'_, 'a>,
) -> Read<'a, Option<(Utilisation<'a>, Container<'a>)>> {
    let (containers, written) = (pods.containers()?, Resources::as_written(pods.spec));
    for metric in utilisation_targets(scaler) {
        let is_measured = |container: &Container| match metric.container {
            Some(name) => name == container.name,
            None => written.at_pod_level(Amount::Request, metric.resource).is_none(),
        };
        let lacks = |resources: Resources, container: &Container| {
            resources.of_container(container.node, Amount::Request, metric.resource).is_none()
        };
        if let Some(container) = containers.iter().find(|container| is_measured(container) && lacks(written, container))
            && lookups.resources(pods.spec).is_some_and(|resources| lacks(resources, container))
        {
            return Ok(Some((metric, *container)));
        }
        let is_zero =
            |container: &Container| written.of_container(container.node, Amount::Request, metric.resource) == Some(0);
        if let Some(first) = containers.iter().find(|container| is_measured(container))
            && containers.iter().filter(|container| is_measured(container)).all(is_zero)
        {
            return Ok(Some((metric, *first)));
        }
    }
    Ok(None)
}

fn describe<'a>(
    scaler: &Autoscaler<'a>,
    target: &Scalable<'a>,
    (metric, container): (&Utilisation, Container),
    culprit: Culprit<'a>,
) -> Finding<'a> {
    let (resource, name) = (metric.resource, container.name);
    let problem = format!(
        "{scaler} cannot scale {target} on {resource} utilisation, as container \"{name}\" has no {resource} request"
    );
    let remedy = format!("Set resources.requests.{resource} on that container");
    Finding::fragile(Breach::of(scaler.name), culprit, problem, remedy).resting_on([scaler.id(), target.id()])
}
