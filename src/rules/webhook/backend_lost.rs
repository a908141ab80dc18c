//! What the cluster or its clients rely on must keep a pod.

use crate::json::Node;
use crate::k8s::meta::{self, ObjectName};
use crate::lookup::Lookups;
use crate::model::acknowledgement::ACKNOWLEDGEMENT;
use crate::model::count_source::CountSource;
use crate::model::scalable::Scalable;
use crate::rules::api::{
    Breach, Check, Confidence, CountChange, Culprit, Deletion, Finding, Findings, Needs, Rule, Stance, Waiver, Workload,
};

const DNS_NAMESPACE: &str = "kube-system";

pub const RULE: Rule = Rule {
    id: "backend-lost",
    stance: Stance::ByHarm,
    finds: "the loss of the last pod behind cluster DNS, an APIService or a load balancer; only the command can see \
        this",
    explanation: "Without cluster DNS no pod can resolve a name, which counts as breaking. While an APIService has no \
        backend, its API fails, and so do discovery and the deletion of every namespace. A LoadBalancer Service \
        without a backend refuses its clients. Those two count only as fragile, since people also stop them on \
        purpose.\n\n\
        The rule reports a scale-down to 0, by the count or by an autoscaler. An autoscaler that idles a load \
        balancer's pods is allowed. With --base, the rule also warns if the workload is removed and its Service stays. \
        It passes if another running workload is behind the Service.\n\n\
        Cluster DNS with a single pod, or with nothing to spread its pods, is reported as a guess when it is created \
        or lowered to 1. A cluster that is known to have one node is exempt.\n\n\
        The rule needs lists of Services and APIServices, and objects in kube-system. The admission policy reads none \
        of those, so run the command with --against, --base or --cluster.",
    remedy: "Keep the workload running. To stop it for good, remove the APIService or the Service first.",
    repair: None,
    needs: Needs { annotations: &[ACKNOWLEDGEMENT], ..Needs::NOTHING },
    checks: &[Check::CountChange(check), Check::Delete(check_delete), Check::Template(check_dns_on_one_node)],
    repairer: None,
};

fn check<'a>(change: &CountChange<'_, 'a>) -> Findings<'a> {
    let from = change.from.filter(|from| change.lookups.sees_manifests() && *from > 0 && change.to == 0);
    let idles = matches!(change.source, CountSource::Range(_) | CountSource::Idle(_));
    Ok(Vec::from_iter(from.and_then(|from| judge(&change.target, change.going(from, 0), idles, &change.lookups))))
}

fn check_delete<'a>(Deletion { subject, lookups }: &Deletion<'_, 'a>) -> Findings<'a> {
    let workload = subject.scalable().filter(|workload| lookups.sees_manifests() && workload.count != Some(0));
    Ok(Vec::from_iter(workload.and_then(|workload| judge(&workload, format!("{workload} is removed"), false, lookups))))
}

fn check_dns_on_one_node<'a>(workload: &Workload<'_, 'a>) -> Findings<'a> {
    let Workload { scalable, lookups, pods, .. } = workload;
    let is_news = workload.earlier_count().is_none_or(|earlier| earlier > 1 && workload.count == Some(1));
    if !(lookups.sees_manifests() && lookups.namespace() == DNS_NAMESPACE && is_news)
        || lookups.nodes().is_some_and(|nodes| nodes.len() == 1)
        || !lookups.services_served_only_by(scalable, pods.labels).iter().any(|service| is_dns(service, lookups))
    {
        return Ok(Vec::new());
    }
    // A count that is left out is usually the business of the proportional autoscaler.
    let (how, culprit, remedy) = if workload.runs_alone() && scalable.is_written() {
        ("1 pod", Culprit::Field(scalable.field()), "Run 2 replicas, or raise the minimum of whatever sets its count")
    } else if workload.several().is_some() && pods.spread_keys(DNS_NAMESPACE)?.is_empty() {
        let spec = Culprit::Template(pods.field.path().key("spec"));
        ("pods that may share a node", spec, "Add preferred anti-affinity to its own labels")
    } else {
        return Ok(Vec::new());
    };
    let problem = format!("{scalable} serves cluster DNS with {how}, so no name resolves when that node fails");
    Ok(vec![Finding::fragile(Breach::of("one node"), culprit, problem, remedy).at_most(Confidence::Guess)])
}

fn is_dns(service: Node, lookups: &Lookups) -> bool {
    lookups.namespace() == DNS_NAMESPACE
        && (meta::name(service) == "kube-dns" || meta::labels(service).get("k8s-app").as_str() == Some("kube-dns"))
}

/// With `idles`, an autoscaler wakes it again, which is what the owner of a load balancer asked for.
fn judge<'a>(workload: &Scalable<'a>, event: String, idles: bool, lookups: &Lookups<'_, 'a>) -> Option<Finding<'a>> {
    let labels = lookups.pods(workload).ok()??.labels;
    let services = lookups.services_served_only_by(workload, labels);
    let name = |service| ObjectName { kind: "Service", name: meta::name(service) };
    let is_balanced = |service: Node| !idles && service.peek("spec.type").as_str() == Some("LoadBalancer");
    let dns = services.iter().find(|service| is_dns(service, lookups)).map(|service| name(service));
    let (object, harm) = (dns.map(|service| (service, "no pod can resolve a name")))
        .or_else(|| {
            let api = services.iter().find_map(|service| lookups.api_behind(service))?;
            Some((api, "that API fails, and no namespace can be deleted"))
        })
        .or_else(|| {
            Some((name(services.iter().find(|service| is_balanced(service))?), "its load balancer has no backend"))
        })?;
    let problem = format!("{event}, but it alone serves {} \"{}\", so {harm}", object.kind, object.name);
    let remedy = match dns {
        Some(_) => "Keep it running until another workload serves DNS".to_owned(),
        None => format!("Keep it running, or remove that {} first", object.kind),
    };
    let finding = Finding::fragile(Breach::of("backend"), Culprit::Fewest, problem, remedy).breaking_if(dns.is_some());
    Some(finding.waived_by(Waiver::AnyStep).resting_on([object]))
}
