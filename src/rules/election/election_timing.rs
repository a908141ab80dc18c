//! Timings must satisfy client-go: lease > renew > 1.2 x retry > 0.

use crate::lookup::kinds::config_map::CONFIG_MAPS;
use crate::model::election::{self, Basis, Election};
use crate::rules::api::{Breach, Check, Confidence, Culprit, Finding, Findings, Needs, Rule, Stance, Workload};

const NAMES: [&str; 3] = ["lease duration", "renew deadline", "retry period"];
/// Each pair of timings, with the factor, in fifths, by which the first must exceed the second.
const PAIRS: [(usize, usize, i64); 3] = [(0, 1, 5), (1, 2, 6), (0, 2, 6)];
const REMEDY: &str = "Set all three so that lease > renew > 1.2 x retry";

pub const RULE: Rule = Rule {
    id: "election-timing",
    stance: Stance::Denies,
    finds: "leader election timings that make the program exit at start-up",
    explanation: "client-go exits at start-up unless the lease duration exceeds the renew deadline, and the renew \
        deadline exceeds 1.2 times the retry period. The usual cause is raising one of the three and leaving the \
        others at their defaults.\n\n\
        Defaults differ between programs, so an omitted timing is checked only for a program in the catalog. If \
        nothing shows that election is on, bad timings only get a warning.",
    remedy: "Set all three, for example a lease duration of 60s, a renew deadline of 40s and a retry period of 15s.",
    repair: None,
    needs: Needs { kinds: &[&[&CONFIG_MAPS]], annotations: &[election::ANNOTATION], ..Needs::NOTHING },
    checks: &[Check::Template(check)],
    repairer: None,
};

fn check<'a>(workload: &Workload<'_, 'a>) -> Findings<'a> {
    let may_elect =
        |election: &&Election| election.is_on() || (election.state.is_none() && election.basis != Basis::Written);
    Ok(workload.elections()?.iter().filter(may_elect).flat_map(|election| judge(workload, election)).collect())
}

fn judge<'a>(workload: &Workload<'_, 'a>, election: &Election<'a>) -> Vec<Finding<'a>> {
    let (timings, fields) = (&election.lease.timings, &election.lease.timing_fields);
    let describe = |which: usize| {
        let origin = if fields[which].is_some() { "" } else { " (its default)" };
        let value = Some(timings[which]?).filter(|_| !election.lease.is_private).map(|timing| format!(" {timing}"));
        Some(format!("{}{}{origin}", NAMES[which], value.unwrap_or_default()))
    };
    let finding = |first: usize, second: usize, shortfall: i64, fault: String| {
        let field = fields[second].clone().or_else(|| fields[first].clone())?;
        let problem = format!("{} would exit at start-up: its {fault} ({field})", workload.naming(&election.container));
        let breach = Breach::by(format!("{} {first} {second}", election.identity), shortfall);
        let finding = Finding::breaks(breach, Culprit::Template(field), problem, REMEDY);
        Some(finding.after_reading(election).at_most(Confidence::certain_if(election.is_on())))
    };
    let positive = |which: usize| timings[which].map(|timing| timing.0).filter(|nanoseconds| *nanoseconds > 0);
    let not_positive = (0..3)
        .filter(|which| positive(*which).is_none())
        .filter_map(|which| finding(which, which, 0, format!("{} must be above 0", describe(which)?)));
    // The lease and the retry period are compared directly only when the deadline between them is unknown.
    let pairs = PAIRS.into_iter().filter(|(first, second, _)| second - first == 1 || timings[1].is_none());
    let out_of_order = pairs.filter_map(|(first, second, fifths)| {
        let shortfall = positive(second)?.saturating_mul(fifths) - positive(first)?.saturating_mul(5);
        let factor = if fifths == 5 { "" } else { "1.2 x " };
        (shortfall >= 0).then(|| {
            finding(first, second, shortfall, format!("{} must exceed {factor}{}", describe(first)?, describe(second)?))
        })?
    });
    not_positive.chain(out_of_order).collect()
}
