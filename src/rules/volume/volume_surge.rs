//! A rollout must stop the pod on an exclusive claim before it starts the next.

use super::sharing::Sharing;
use crate::json::Path;
use crate::lookup::kinds::claim::CLAIMS;
use crate::lookup::kinds::node::NODES;
use crate::lookup::kinds::webhook::WEBHOOKS;
use crate::lookup::{AUTOSCALERS, MEMBERSHIP};
use crate::model::strategy::{self, Rolling};
use crate::rules::api::{
    Breach, Check, Culprit, Finding, Findings, KEEPS_STRATEGY, Needs, Proposal, Repair, Repairer, Rule, Stage, Stance,
    Workload,
};
use crate::settings::SingletonStrategy;

pub const RULE: Rule = Rule {
    id: "volume-surge",
    stance: Stance::Warns,
    finds: "one replica on a ReadWriteOnce or ReadWriteOncePod claim, with a rollout that starts the new pod before \
        the old pod stops",
    explanation: "A rolling update of 1 replica starts the new pod before it stops the old pod. On another node, the \
        new pod waits for the volume, which the old pod keeps until the new pod is ready. On the same node, both pods \
        use the same files.\n\n\
        maxSurge: 0 ends that wait, but the new pod is still created while the old pod is terminating. So maxSurge: 0 \
        passes, unless the program needs its data folder to itself. Pods that are pinned to one node, and a \
        ReadWriteMany claim, pass on the same condition.",
    remedy: "Use the Recreate strategy. On an existing Deployment, also write rollingUpdate: null.",
    repair: Some("sets the strategy to Recreate, unless the workload alone serves a webhook that its own pods need"),
    needs: Needs { kinds: &[&[&CLAIMS], AUTOSCALERS], to_refine: &[MEMBERSHIP, WEBHOOKS, &[&NODES]], ..Needs::NOTHING },
    checks: &[Check::Workload(check)],
    repairer: Some(Repairer::Workload(Stage::Strategy, recreate)),
};

fn check<'a>(workload: &Workload<'_, 'a>) -> Findings<'a> {
    let scalable = workload.scalable;
    // A StatefulSet waits for the old pod to be gone.
    let Some(rolling) = Rolling::of(&scalable)?.filter(|_| !scalable.is_stateful_set()) else { return Ok(Vec::new()) };
    let harm = |sharing: &Sharing| {
        let can_overlap = !sharing.claim.is_for_one_pod;
        let can_hang = rolling.unavailable(1) == 0 && !sharing.is_on_one_node;
        match sharing.owner().filter(|_| can_overlap) {
            Some(program) if can_hang => Some(format!("it hangs, or runs {program} twice on one data folder")),
            Some(program) => Some(format!("it can run {program} twice on one data folder")),
            None if can_hang && can_overlap => {
                Some("it hangs on another node, and shares the files on the same one".to_owned())
            }
            None if can_hang => Some("it never finishes".to_owned()),
            None => (can_overlap && rolling.surges(1)).then(|| "both can use the files at once".to_owned()),
        }
    };
    let shared = Sharing::all_in(workload)?;
    let found = shared.iter().find_map(|sharing| Some((sharing, harm(sharing)?)));
    let Some((sharing, harm)) = found.filter(|_| workload.runs_alone()) else { return Ok(Vec::new()) };
    let problem =
        format!("a rollout of {scalable} starts a pod on {} before the old one has stopped, so {harm}", sharing.claim);
    let remedy = match strategy::can_stop_surging(&scalable) {
        _ if workload.pod_webhook().is_some() => {
            "Exempt its own pods from the webhook that it serves, then use Recreate"
        }
        true => "Set spec.strategy to Recreate",
        false => "Use a Deployment with Recreate",
    };
    let finding = Finding::fragile(Breach::of("claim"), Culprit::Field(Path::dotted("spec.strategy")), problem, remedy);
    Ok(vec![sharing.backs(finding)])
}

fn recreate<'a>(workload: &Workload<'_, 'a>, _: &Finding<'a>, _: SingletonStrategy) -> Proposal<Repair<'a>> {
    let note = format!(
        "set spec.strategy to Recreate, as a rollout of {} would have started a second pod on its claim",
        workload.scalable
    );
    workload.check_can_stop_first()?;
    Ok(Repair { edits: strategy::recreate(&workload.scalable).ok_or(KEEPS_STRATEGY)?, note })
}
