//! A controller that elects must be allowed to get, create and update Leases.

use crate::k8s::meta::ObjectName;
use crate::lookup::kinds::config_map::CONFIG_MAPS;
use crate::model::election;
use crate::rules::api::{Breach, Check, Culprit, Finding, Findings, Needs, Occasion, Rule, Stance, Workload};

pub const RULE: Rule = Rule {
    id: "election-rbac",
    stance: Stance::Warns,
    finds: "leader election under a service account that may not get, create and update Leases",
    explanation: "Such a controller starts, passes its probes, and waits for ever for a lease that it may not take.\n\n\
        The rule checks RBAC in the namespace that an election flag names, or else in the pod's namespace. It reports \
        nothing if the manifest hides the lock, or if the lock is not a Lease.\n\n\
        Many Roles grant get and update on only one named Lease, whose name the workload does not show. So at \
        admission, a service account passes if it can create Leases but neither get nor update them. An update that \
        changes neither the service account nor the election is not checked at admission, unless existingViolations is \
        deny.",
    remedy: "Bind the service account to a Role with get, create and update on leases in coordination.k8s.io.",
    repair: None,
    needs: Needs {
        kinds: &[&[&CONFIG_MAPS]],
        annotations: &[election::ANNOTATION],
        occasion: Occasion::NewLease,
        ..Needs::NOTHING
    },
    checks: &[Check::Template(check)],
    repairer: None,
};

fn check<'a>(workload: &Workload<'_, 'a>) -> Findings<'a> {
    let account = workload.pods.service_account();
    let mut findings: Vec<Finding> = Vec::new();
    for election in workload.elections()?.iter().filter(|election| election.is_on()) {
        let Some(namespace) = election.lease.lease_namespace else { continue };
        let Some(refused) = workload.lookups.refused_lease_verbs(account, namespace) else { break };
        let limit = format!("{account} in {namespace}");
        if !refused.is_empty() && findings.iter().all(|finding| finding.limit() != limit) {
            let (name, verbs) = (workload.naming(&election.container), refused.join(", "));
            let problem = format!(
                "{name} uses leader election, but its service account \"{account}\" may not {verbs} Leases in \
                 namespace {namespace}, so it would never lead"
            );
            let (breach, culprit) = (Breach::by(limit, refused.len() as i64), Culprit::Template(election.path.clone()));
            let finding = Finding::fragile(breach, culprit, problem, "Bind it to a Role with those verbs");
            findings.push(finding.after_reading(election).resting_on([ObjectName { kind: "RoleBinding", name: "" }]));
        }
    }
    Ok(findings)
}
