//! The pods' pools together must fit in their database's limit.

use crate::model::connections;
use crate::rules::api::{Breach, Check, Confidence, Culprit, Finding, Findings, Needs, Rule, Stance, Workload};

pub const RULE: Rule = Rule {
    id: "connections-exhausted",
    stance: Stance::Warns,
    finds: "more pods than their database has connections for; only the command can see this",
    explanation: "Each pod opens its own connection pool. An autoscaler adds pods under load, when the pools are full, \
        so the database starts to refuse connections at the worst time.\n\n\
        The rule needs three things in the manifests. The client has a variable that sizes the pool, such as \
        DB_POOL_SIZE. It has a host or URL that names a Service in the namespace. The single workload behind that \
        Service sets max_connections in its arguments or variables. A pool may never fill up, so the finding is only a \
        guess.",
    remedy: "Make the pools smaller, lower the highest replica count, or put a connection pooler in front of the \
        database.",
    repair: None,
    needs: Needs::NOTHING,
    checks: &[Check::Template(check)],
    repairer: None,
};

fn check<'a>(workload: &Workload<'_, 'a>) -> Findings<'a> {
    let Workload { scalable, lookups, .. } = workload;
    if !lookups.sees_manifests() {
        return Ok(Vec::new());
    }
    let finding = workload.pods.containers()?.into_iter().find_map(|client| {
        let ((variable, size), pods) = (connections::pool(client.node)?, workload.range().highest);
        let (server, limit) = connections::servers(client.node, lookups.namespace()).into_iter().find_map(|service| {
            let [server] = lookups.workloads_behind(service)[..] else { return None };
            let containers = server.template().peek("spec.containers").items();
            Some((server, containers.iter().find_map(connections::limit)?))
        })?;
        let wanted = pods.saturating_mul(size);
        (pods > 1 && wanted > limit).then(|| {
            let problem = format!(
                "{pods} pods of {scalable} can open {wanted} connections ({variable} is {size}), but {server} takes {limit}"
            );
            let remedy = format!("Lower {variable} or the highest count, or put a connection pooler in between");
            let culprit = Culprit::Template(client.path().key("env"));
            Finding::fragile(Breach::by("connections", wanted - limit), culprit, problem, remedy)
                .at_most(Confidence::Guess)
                .resting_on([server.id()])
                .resting_on(workload.autoscaler())
        })
    });
    Ok(Vec::from_iter(finding))
}
