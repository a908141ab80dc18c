//! Election must be switched on in a write of its own, before anything starts a second pod.

use crate::lookup::kinds::config_map::CONFIG_MAPS;
use crate::model::{election, strategy};
use crate::rules::api::{Breach, Check, Culprit, Finding, Findings, Needs, Rule, Stance, Workload};

pub const RULE: Rule = Rule {
    id: "election-handover",
    stance: Stance::Warns,
    finds: "leader election switched on in the same write that raises the count or restores a rolling update",
    explanation: "The Deployment controller applies a new count to the old ReplicaSet before it starts the rollout. So \
        for a moment two old pods run, both without election. Likewise, restoring a rolling update in the same write \
        starts the new pod next to an old pod that ignores the lease.",
    remedy: "First switch election on, keeping 1 replica and the strategy, and let that roll out. Then raise the count \
        and restore the rolling update. If election-redundant is set to fix, also annotate the pod template \
        replica-guard/election: enabled in the first step.",
    repair: None,
    needs: Needs { kinds: &[&[&CONFIG_MAPS]], annotations: &[election::ANNOTATION], ..Needs::NOTHING },
    checks: &[Check::TemplateChange(check)],
    repairer: None,
};

fn check<'a>(old: &Workload<'_, 'a>, new: &Workload<'_, 'a>) -> Findings<'a> {
    let hazard = match (old.count, new.count) {
        (Some(0), _) | (_, Some(0)) => return Ok(Vec::new()),
        (Some(from), Some(to)) if to > from => {
            format!("goes to {to} replicas in the same write, so its old pods, which take no lease, are scaled up first")
        }
        _ if strategy::overlaps(&new.scalable)? && !strategy::overlaps(&old.scalable).unwrap_or(true) => {
            "goes back to a rolling update in the same write, so the new pod runs beside the old one, which takes no lease".to_owned()
        }
        _ => return Ok(Vec::new()),
    };
    for was in old.elections().unwrap_or_default().iter().filter(|election| election.must_run_alone()) {
        if let Some(now) = new.elections()?.iter().find(|now| now.identity == was.container.name && now.is_on()) {
            let finding = Finding::fragile(
                Breach::of("handover"),
                Culprit::Template(now.path.clone()),
                format!("{} switches leader election on and {hazard}", new.scalable),
                "Switch it on alone and let that roll out, then change the rest",
            );
            return Ok(vec![finding.after_reading(was).after_reading(now)]);
        }
    }
    Ok(Vec::new())
}
