//! Controllers that do different work must not share a lease.

use crate::lookup::kinds::config_map::CONFIG_MAPS;
use crate::lookup::kinds::workload::{DEPLOYMENTS_IN_FULL, STATEFUL_SETS};
use crate::model::election::{self, Election};
use crate::rules::api::{
    Breach, Check, Confidence, Culprit, Finding, Findings, Needs, Occasion, Rule, Stance, Workload,
};

pub const RULE: Rule = Rule {
    id: "election-shared-lease",
    stance: Stance::Warns,
    finds: "two workloads that use the same lease but do different work",
    explanation: "Only one pod across both workloads leads. The other workload's work is never done, though all its \
        pods are ready. The usual cause is a second ingress controller that keeps the first controller's \
        --election-id.\n\n\
        Two workloads do different work if their images have different names. They also do if they differ in a flag or \
        variable that selects objects: a class, a namespace, a selector, a shard or a filter. A canary and its primary \
        do the same work.\n\n\
        At admission, the rule compares the pod specs of the Deployments and StatefulSets in one namespace. The \
        command compares across all namespaces. An update that changes neither the lease nor the work is not checked \
        at admission, unless existingViolations is deny.",
    remedy: "Give each workload its own lease name.",
    repair: None,
    needs: Needs {
        kinds: &[&[&DEPLOYMENTS_IN_FULL, &STATEFUL_SETS, &CONFIG_MAPS]],
        annotations: &[election::ANNOTATION],
        occasion: Occasion::NewLeaseOrWork,
        ..Needs::NOTHING
    },
    checks: &[Check::Template(check)],
    repairer: None,
};

fn check<'a>(workload: &Workload<'_, 'a>) -> Findings<'a> {
    let elections = workload.elections()?.iter().filter(|_| workload.count != Some(0));
    Ok(elections.filter_map(|election| judge(workload, election)).collect())
}

fn judge<'a>(workload: &Workload<'_, 'a>, own: &Election<'a>) -> Option<Finding<'a>> {
    let (lookups, image) = (workload.lookups, own.container.image());
    let (name @ (lease, lease_namespace), work) = lookups.lease_taken_by(own)?;
    let mut others = lookups.users_of_lease(name, image, false);
    // A workload elsewhere can meet this one only in a namespace that both name.
    if lookups.sees_manifests() && lease_namespace.is_some() {
        others.extend(
            lookups.users_of_lease(name, image, true).into_iter().filter(|user| user.namespace != lookups.namespace()),
        );
    }
    let (namespace, other, difference, confidence) = others.iter().find_map(|user| {
        let is_another = user.namespace != lookups.namespace() || user.workload.id() != workload.scalable.id();
        let difference = work.difference_from(&user.work).filter(|_| is_another)?;
        Some((user.namespace, user.workload, difference, Confidence::certain_if(own.is_on() && user.is_on)))
    })?;
    let place = if namespace == lookups.namespace() { String::new() } else { format!(" in {namespace}") };
    let problem = format!(
        "{} and {other}{place} both take the lease \"{lease}\", but have {difference}, so only one of them does its work",
        workload.scalable
    );
    let finding = Finding::fragile(
        Breach::of(lease),
        Culprit::Template(own.container.path()),
        problem,
        "Give each a lease name of its own",
    );
    Some(finding.at_most(confidence).resting_on([other.id()]))
}
