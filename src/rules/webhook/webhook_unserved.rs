//! A webhook that fails closed must keep a backend.

use crate::lookup::AUTOSCALERS;
use crate::lookup::kinds::webhook::WEBHOOKS;
use crate::lookup::kinds::workload::WORKLOADS;
use crate::model::acknowledgement::ACKNOWLEDGEMENT;
use crate::rules::api::{
    Breach, Check, Count, CountAdvice, Culprit, Finding, Findings, Needs, Occasion, Rule, STATE, Stance, Waiver,
};

const KEEP_RUNNING: &str = "Keep it running, or remove that webhook configuration first";

pub const RULE: Rule = Rule {
    id: "webhook-unserved",
    stance: Stance::ByHarm,
    finds: "the only backend of a fail-closed webhook scaled to 0, or to 1 if the webhook covers pod creation",
    explanation: "With failurePolicy: Fail, the default, the API server refuses every write that a webhook covers \
        while the backend is down. If that includes creating pods, the backend itself may be unable to come back. A \
        single replica is down for a while on every drain and crash. A webhook on pods/binding counts as covering pod \
        creation. Only the command sees a CRD's conversion webhook.\n\n\
        An update to 0 counts as breaking if the webhook covers pod creation, and otherwise as fragile. On a create at \
        0, the finding is only a guess. One replica counts as fragile, but so many charts install that way that even \
        the strict profile only warns.\n\n\
        The backend is found through the webhook's Service. The rule passes if another running workload is behind that \
        Service. At admission, the rule runs on a create, and on an update that lowers the count.",
    remedy: "Run 2 replicas. To stop the backend for good, remove its webhook configuration first.",
    repair: None,
    needs: Needs {
        kinds: &[WEBHOOKS, &WORKLOADS, AUTOSCALERS],
        to_refine: STATE,
        annotations: &[ACKNOWLEDGEMENT],
        occasion: Occasion::LowerCount,
        ..Needs::NOTHING
    },
    checks: &[Check::Count(check)],
    repairer: None,
};

fn check<'a>(count: &Count<'_, 'a>) -> Findings<'a> {
    let (target, lookups) = (count.target, count.lookups);
    if count.low > 1 || !target.is_workload() {
        return Ok(Vec::new());
    }
    let labels = || Some(lookups.pods(&lookups.in_full(&target)).ok()??.labels);
    let Some(webhook) = lookups.webhook_served_only_by(&target, &labels, count.low == 1) else { return Ok(Vec::new()) };
    // An autoscaler raises a count of 1 to its minimum within seconds.
    if count.low == 1 && count.autoscalers_minimum() > 1 {
        return Ok(Vec::new());
    }
    let reached = count.reaching(count.low, "replica", &Culprit::Fewest);
    let is_converter = lookups.sees_manifests() && webhook.configuration.kind == "CustomResourceDefinition";
    let (refused, or_else) = match webhook.covers_pod_creation {
        _ if is_converter => {
            ("requests for its other versions", "Keep it running, or leave that CRD one version first")
        }
        true => ("new pods", KEEP_RUNNING),
        false => ("the writes that it covers", KEEP_RUNNING),
    };
    let finding = |when: &str, remedy| {
        let problem = format!("{reached}, but alone serves {webhook}, which refuses {refused} {when}");
        Finding::fragile(Breach::by("webhook", -count.low), Culprit::Fewest, problem, remedy)
            .waived_by(Waiver::AnyStep)
            .resting_on([webhook.configuration, target.id()])
    };
    Ok(vec![match count.low {
        0 => finding("while it is down", or_else).breaking_if(webhook.covers_pod_creation).curable_by_sibling(true),
        _ => Finding { is_common: true, ..finding("whenever that pod is down", "Resolve that, and run 2 replicas") }
            .advising(CountAdvice::at_least([2, 3], "Run {} replicas")),
    }])
}
