//! Timings must satisfy client-go: lease > renew > 1.2 x retry > 0.

use super::{Case, Finding, Findings, Rule};
use crate::model::election::{Basis, Election};
use crate::settings::Action;

const NAMES: [&str; 3] = ["lease duration", "renew deadline", "retry period"];
/// Each pair of timings, with the factor, in tenths, by which the first must exceed the second.
const PAIRS: [(usize, usize, i128); 3] = [(0, 1, 10), (1, 2, 12), (0, 2, 12)];

pub(super) const RULE: Rule = Rule {
    id: "election-timing",
    default: Action::Deny,
    finds: "timings that client-go refuses: it needs lease > renew > 1.2 x retry > 0",
    explanation: "client-go checks its timings at start-up, and the program exits if they are out of order. The usual cause is \
        raising one of the three and leaving the others at their defaults.\n\n\
        Defaults differ between programs, so a timing that is not written is compared only for a program in the catalog. \
        Timings with no sign that election is on draw only a warning.",
    remedy: "Set all three, for example 60s, 40s and 15s.",
    repair: None,
    judges_change: false,
    check,
};

fn check<'a>(case: &Case<'_, 'a>) -> Findings<'a> {
    if case.pods_are_elsewhere() {
        return Ok(Vec::new());
    }
    let may_elect =
        |election: &&Election| election.is_on() || (election.state.is_none() && election.basis != Basis::Written);
    Ok(case.elections()?.iter().filter(may_elect).filter_map(judge).collect())
}

fn judge<'a>(election: &Election<'a>) -> Option<Finding<'a>> {
    let (timings, fields) = (&election.tuning.timings, &election.tuning.timing_fields);
    let describe = |which: usize| {
        Some(format!(
            "{} {}{}",
            NAMES[which],
            timings[which]?,
            if fields[which].is_some() { "" } else { " (its default)" }
        ))
    };
    let not_positive =
        (0..3).find(|which| fields[*which].is_some() && timings[*which].is_some_and(|timing| timing.0 <= 0));
    let (first, second, problem) = match not_positive {
        Some(which) => (which, which, format!("{} must be above 0", describe(which)?)),
        None => PAIRS.into_iter().find_map(|(first, second, tenths)| {
            let is_refused = i128::from(timings[first]?.0) * 10 <= i128::from(timings[second]?.0) * tenths;
            let factor = if tenths == 10 { "" } else { "1.2 x " };
            is_refused.then(|| {
                Some((first, second, format!("{} must exceed {factor}{}", describe(first)?, describe(second)?)))
            })?
        })?,
    };
    let (name, field) = (election.container.name, fields[second].clone().or_else(|| fields[first].clone())?);
    let text = format!(
        "\"{name}\" would exit at start-up: {problem} ({field}). Set all three so that lease > renew > 1.2 x retry."
    );
    Some(Finding::new(format!("{name} {first} {second}"), field, text).advisory_if(!election.is_on()))
}
