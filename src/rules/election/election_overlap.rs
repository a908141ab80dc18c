//! A lone, unelected controller must not get a second pod during a rollout.

use super::surging;
use crate::json::Path;
use crate::lookup::AUTOSCALERS;
use crate::lookup::kinds::config_map::CONFIG_MAPS;
use crate::model::{election, strategy};
use crate::rules::api::{Breach, Check, Culprit, Finding, Findings, Needs, Repairer, Rule, Stage, Stance, Workload};

pub const RULE: Rule = Rule {
    id: "election-overlap",
    stance: Stance::Warns,
    finds: "a single replica without leader election, whose rollout starts a second pod before the first stops",
    explanation: "A rolling update starts the new pod before it stops the old pod, because the default maxSurge, 25% \
        of 1, rounds up. Without a lease, both pods reconcile until the old pod has gone.\n\n\
        Recreate waits for the old pod to end. maxSurge: 0 does not wait for a terminating pod, but unlike Recreate it \
        can be set on an existing Deployment by server-side apply. With either, no pod runs for a moment, which \
        matters if the pod also serves webhooks. If it is the only backend of a webhook that fails closed and covers \
        pod creation, the rule neither suggests nor applies either strategy.",
    remedy: "Use the Recreate strategy, or switch election on. maxSurge: 0 with maxUnavailable: 1 also passes, though \
        a terminating pod can still overlap the new pod.",
    repair: Some("applies singletonStrategy"),
    needs: Needs {
        kinds: &[&[&CONFIG_MAPS], AUTOSCALERS],
        to_refine: surging::KINDS,
        annotations: &[election::ANNOTATION],
        ..Needs::NOTHING
    },
    checks: &[Check::Workload(check)],
    repairer: Some(Repairer::Workload(Stage::Strategy, |workload, _, wanted| {
        surging::stop(workload, wanted, ", as a rollout would have run two pods without a lease")
    })),
};

fn check<'a>(workload: &Workload<'_, 'a>) -> Findings<'a> {
    let unelected = workload.elections()?.iter().filter(|election| election.must_run_alone());
    let Some(election) = unelected.min_by_key(|election| election.is_inferred()) else { return Ok(Vec::new()) };
    if !strategy::overlaps(&workload.scalable)? || !workload.runs_alone() {
        return Ok(Vec::new());
    }
    let (name, would) = (workload.naming(&election.container), if election.is_inferred() { "may" } else { "would" });
    let problem =
        format!("a rollout of {name} runs 2 pods at once, and both {would} reconcile: {}", election.evidence());
    let remedy = match surging::way_to_stop(workload) {
        Some(way) => format!("To prevent it, {way}"),
        None if let Some(webhook) = workload.pod_webhook() => {
            format!("Switch leader election on: stopping the old pod first would leave {webhook} unserved")
        }
        None => format!("Use a Deployment with Recreate{}", surging::cost(workload)),
    };
    let finding = Finding::fragile(Breach::of("surge"), Culprit::Field(Path::dotted("spec.strategy")), problem, remedy);
    Ok(vec![finding.after_reading(election)])
}
