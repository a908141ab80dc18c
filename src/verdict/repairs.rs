//! Makes repairs one at a time, judging the object again after each.

use super::judging::{Judged, judge};
use super::submission::Submission;
use super::{Ruling, Verdict};
use crate::json::Read;
use crate::settings::Action;

/// Each attempt judges the whole object, so a pod with thousands of containers must not get one for each.
const MOST_ATTEMPTS: usize = 32;

pub(super) fn judge_and_repair<'a>(submission: &Submission<'_, 'a>) -> Read<'a, Verdict<'a>> {
    let arena = submission.surroundings.arena;
    let mut object = submission.surroundings.request.object;
    let mut current = judge(submission, object)?;
    let mut as_written = None;
    let mut verdict = Verdict::default();
    for _ in 0..MOST_ATTEMPTS {
        let stages =
            current.iter().enumerate().filter_map(|(position, judged)| Some((judged.repair.as_ref()?.stage, position)));
        let Some((_, position)) = stages.min() else { break };
        let Some(repair) = current[position].repair.take() else { break };
        let edited = repair.edits.iter().fold(object, |object, edit| edit.apply(object, arena));
        let Ok(next) = judge(submission, edited) else { continue };
        let repaired = &current[position];
        let is_new_denial = |after: &Judged<'a>| {
            let was_denied =
                || current.iter().any(|before| before.is_same_finding(after) && before.ruling.action == Action::Deny);
            after.ruling.action == Action::Deny && after.repair.is_none() && !was_denied()
        };
        if !next.iter().any(|after| after.is_same_finding(repaired) || is_new_denial(after)) {
            let text = format!("repaired: {}.", repair.note);
            verdict.rulings.push(Ruling { action: Action::Fix, text, ..repaired.ruling.clone() });
            verdict.edits.extend(repair.edits);
            object = edited;
            as_written.get_or_insert(std::mem::replace(&mut current, next));
        }
    }
    // A denied write is stored neither way, so its message should speak of the object as its author wrote it.
    let is_denial = |judged: &Judged| judged.ruling.action == Action::Deny;
    if let Some(as_written) = as_written.filter(|_| current.iter().any(is_denial)) {
        let is_new = |after: &Judged<'a>| {
            is_denial(after) && !as_written.iter().any(|before| before.is_same_finding(after) && is_denial(before))
        };
        let stands = |before: &Judged<'a>| current.iter().any(|after| after.is_same_finding(before));
        // A repair that only led to another, impossible one is as good as dropped.
        let led_nowhere = current.iter().any(is_new);
        let rulings =
            as_written.iter().filter(|before| led_nowhere || stands(before)).map(|before| before.ruling.clone());
        return Ok(Verdict { rulings: rulings.collect(), ..Verdict::default() });
    }
    verdict.rulings.extend(current.into_iter().map(|judged| judged.ruling));
    Ok(verdict)
}
