//! A controller that elects must be allowed to get, create and update Leases.

use super::{Case, Finding, Findings, Rule};
use crate::cluster::LeaseAccess;
use crate::request::Origin;
use crate::settings::Action;

pub(super) const RULE: Rule = Rule {
    id: "election-rbac",
    default: Action::Warn,
    finds: "election on, but the service account cannot get, create and update Leases",
    explanation: "Such a controller starts, passes its probes, and waits for ever for a lease that it may not take.\n\n\
        The rule asks about the namespace that an election flag names, or else the pod's own, and is silent for a lock that \
        is hidden or is not a Lease. Many Roles grant get and update on one named Lease, which the manifest does not name, \
        so at admission an account that can create Leases but do neither of the others passes. An update that leaves the pod \
        template alone is not checked, unless existingViolations is deny.",
    remedy: "Bind the service account to a Role with get, create and update on leases in coordination.k8s.io.",
    repair: None,
    judges_change: false,
    check,
};

fn check<'a>(case: &Case<'_, 'a>) -> Findings<'a> {
    let Some(workload) = case.counted().filter(|counted| counted.is_workload() && !case.pods_are_elsewhere()) else {
        return Ok(Vec::new());
    };
    // Each question is a call to the API server, too dear to spend on every change of count.
    if case.keeps_template() && case.context.settings.allows_existing_violations {
        return Ok(Vec::new());
    }
    let Some(pods) = case.context.pods(&workload)? else { return Ok(Vec::new()) };
    let (request, account) = (case.context.request, pods.service_account());
    let mut findings: Vec<Finding> = Vec::new();
    for election in case.elections()?.iter().filter(|election| election.is_on()) {
        let Some(lease_namespace) = election.tuning.lease_namespace else { continue };
        let key = format!("{account} in {lease_namespace}");
        let mut refused = Vec::new();
        for verb in ["get", "create", "update"] {
            match case.context.permits(LeaseAccess {
                account,
                account_namespace: request.namespace,
                verb,
                lease_namespace,
            }) {
                Some(permitted) => refused.extend((!permitted).then_some(verb)),
                None => return Ok(findings),
            }
        }
        let may_be_granted_by_name = refused == ["get", "update"] && request.origin != Origin::Manifest;
        if !refused.is_empty() && !may_be_granted_by_name && !findings.iter().any(|finding| finding.key == key) {
            let (name, verbs) = (election.container.name, refused.join(", "));
            let text = format!(
                "\"{name}\" elects a leader, but service account \"{account}\" cannot {verbs} Leases in {lease_namespace}, so it would never lead. Grant that in a Role."
            );
            findings.push(
                Finding::new(key, election.path.clone(), text).excess(refused.len() as i64).second_object_if(true),
            );
        }
    }
    Ok(findings)
}
