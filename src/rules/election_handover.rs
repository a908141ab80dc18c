//! Election must be switched on in a write of its own, before anything starts a second pod.

use super::{Case, Finding, Findings, Rule, Write};
use crate::context::Context;
use crate::model::{Subject, strategy};
use crate::settings::Action;

pub(super) const RULE: Rule = Rule {
    id: "election-handover",
    default: Action::Warn,
    finds: "election switched on in the write that raises the count or restores surging",
    explanation: "The Deployment controller applies a new count to the old ReplicaSet before it starts the rollout, so for a moment \
        there are two of the old, unelected pods. Restoring a surging strategy in the same write runs the new pod beside an \
        old one that ignores the lease.",
    remedy: "First switch election on, keeping 1 replica and the strategy, and let that roll out. Then raise the count and restore \
        the strategy. Where election-redundant is fix, annotate replica-guard/election: enabled in the first step.",
    repair: None,
    judges_change: true,
    check,
};

fn check<'a>(case: &Case<'_, 'a>) -> Findings<'a> {
    let (Some(workload), Some(old)) = (case.counted(), case.old_counted()) else { return Ok(Vec::new()) };
    if !workload.is_workload() || old.count == Some(0) || workload.count == Some(0) || case.keeps_template() {
        return Ok(Vec::new());
    }
    let hazard = match (old.count, workload.count) {
        (Some(from), Some(to)) if to > from => {
            format!("raises the count to {to}, so the old, unelected pods are scaled up first")
        }
        _ if strategy::overlaps(&workload)? && !strategy::overlaps(&old).unwrap_or(true) => {
            "restores surging, so the new pod runs beside the old, unelected one".to_owned()
        }
        _ => return Ok(Vec::new()),
    };
    let before = Case::new(Context::new(&case.context, Subject::Counted(old)), Write::Stored);
    let were_unelected = before.elections().unwrap_or_default().iter().filter(|election| election.must_run_alone());
    for was in were_unelected {
        if let Some(now) = case.elections()?.iter().find(|now| now.container.name == was.container.name && now.is_on())
        {
            let text = format!(
                "this write switches election on for \"{}\" and also {hazard}. Switch it on alone and let that roll out, then make the rest of the change.",
                now.container.name
            );
            return Ok(vec![Finding::new("handover", now.path.clone(), text).advisory_if(was.is_inferred())]);
        }
    }
    Ok(Vec::new())
}
