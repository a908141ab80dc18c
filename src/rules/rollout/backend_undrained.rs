//! A pod that a cloud load balancer calls directly must outlast its removal from that balancer.

use crate::rules::api::{Breach, Check, Confidence, Culprit, Finding, Findings, Needs, Rule, Stance, Workload};

pub const RULE: Rule = Rule {
    id: "backend-undrained",
    stance: Stance::Warns,
    finds: "pods that stop while an AWS load balancer still sends requests to them; only the command can see this",
    explanation: "With the target type ip, the load balancer sends straight to the pods' addresses, and takes some \
        seconds to deregister a pod. If the pod exits as soon as it is told to stop, those requests fail, at every \
        rollout and every scale-down.\n\n\
        The rule reads the target type from the annotations of an Ingress or a Service. It passes if any container has \
        a preStop hook. A program can also delay its own exit, so the finding is only a guess. A \
        terminationGracePeriodSeconds above the default of 30 suggests such a delay, and also passes.",
    remedy: "Give the container a preStop hook that sleeps for 15 seconds or more, within \
        terminationGracePeriodSeconds.",
    repair: None,
    needs: Needs::NOTHING,
    checks: &[Check::Template(check)],
    repairer: None,
};

const DEFAULT_GRACE_SECONDS: f64 = 30.0;

fn check<'a>(workload: &Workload<'_, 'a>) -> Findings<'a> {
    let Workload { scalable, lookups, pods, .. } = workload;
    let balancer = lookups.sees_manifests().then(|| lookups.direct_balancer(pods.labels)).flatten();
    let (Some(balancer), containers) = (balancer, pods.spec.get("containers").items()) else { return Ok(Vec::new()) };
    if containers.iter().any(|container| !container.peek("lifecycle.preStop").is_null())
        || pods.spec.get("terminationGracePeriodSeconds").as_number() > Some(DEFAULT_GRACE_SECONDS)
    {
        return Ok(Vec::new());
    }
    let problem = format!(
        "the load balancer of {} \"{}\" goes on sending to a pod of {scalable} that has stopped, so each rollout and scale-down \
         loses requests",
        balancer.kind, balancer.name
    );
    let culprit = Culprit::Template(pods.field.path().key("spec").key("containers"));
    let finding = Finding::fragile(Breach::of("drain"), culprit, problem, "Add a preStop hook that sleeps 15 seconds");
    Ok(vec![finding.at_most(Confidence::Guess).resting_on([balancer])])
}
