//! A workload with two or more replicas should ask for them to be placed apart.

use crate::lookup::AUTOSCALERS;
use crate::rules::api::{
    Breach, Check, Culprit, Finding, Findings, Needs, Rule, Stance, Workload, under_bounds, with_reason,
};
use crate::settings::BoundsKeys;

pub const RULE: Rule = Rule {
    id: "spread-missing",
    stance: Stance::Off,
    finds: "two or more replicas with nothing to keep them on different nodes",
    explanation: "Replicas on one node fail together. A topology spread constraint satisfies the rule, and so does \
        required or preferred anti-affinity. Either must select the workload's own pods; without a selector it spreads \
        nothing. Any topology key will do, unless a bounds entry lists the required keys in spreadKeys.\n\n\
        Leave this rule off if your scheduler has default constraints that you trust.",
    remedy: "Add a topologySpreadConstraints entry on kubernetes.io/hostname that selects the pod's own labels.",
    repair: None,
    needs: Needs { kinds: &[AUTOSCALERS], bounds: BoundsKeys::SPREAD_KEYS, ..Needs::NOTHING },
    checks: &[Check::Workload(check)],
    repairer: None,
};

fn check<'a>(workload: &Workload<'_, 'a>) -> Findings<'a> {
    let (scalable, lookups) = (&workload.scalable, &workload.lookups);
    let spread_over = workload.pods.spread_keys(lookups.namespace())?;
    let findings = under_bounds(lookups, scalable, BoundsKeys::SPREAD_KEYS, &|bounds| {
        let demanded = bounds.spread_keys.map_or(&[][..], |keys| keys.items());
        let missing =
            Vec::from_iter(demanded.iter().map(|key| key.or_empty()).filter(|key| !spread_over.contains(key)));
        let is_spread = missing.is_empty() && !spread_over.is_empty();
        Vec::from_iter((!is_spread).then(|| describe(workload, &missing)).flatten())
    });
    Ok(with_reason(findings, lookups, scalable, BoundsKeys::SPREAD_KEYS))
}

/// With no `missing` keys, any would do.
fn describe<'a>(workload: &Workload<'_, 'a>, missing: &[&str]) -> Option<Finding<'a>> {
    let ((count, autoscaler), scalable) = (workload.several()?, workload.scalable);
    let problem = match missing {
        [] => format!("nothing keeps the {count} replicas of {scalable} off one node"),
        _ => format!(
            "nothing spreads the {count} replicas of {scalable} over {}, as spreadKeys asks",
            missing.join(" and ")
        ),
    };
    let finding = Finding::fragile(
        Breach::by("spread", missing.len() as i64),
        Culprit::Template(workload.pods.field.path().key("spec")),
        problem,
        format!("Add {}.spec.topologySpreadConstraints, or anti-affinity to its own labels", workload.pods.field),
    );
    Some(finding.resting_on(autoscaler))
}
