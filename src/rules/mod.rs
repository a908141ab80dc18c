//! The rules: one file each, and one line each in [`RULES`].
//!
//! A rule is a pure function from a case to findings. Overrides, existing violations, dry runs and repairs are the
//! verdict's business, never a rule's.

mod allowances;
mod budget_pairs;
mod case;
mod finding;

pub(crate) use case::{Case, Write};
pub(crate) use finding::{Finding, Findings, Footing, Repair, Stage};

pub(crate) use rollout_deadlock::READINESS;
pub(crate) use scale_down_unacknowledged::ACKNOWLEDGEMENT;

use crate::settings::Action;

pub struct Rule {
    pub id: &'static str,
    /// A rule added after the first release must not default to `Deny`.
    pub default: Action,
    /// What it reports, as a noun phrase.
    pub finds: &'static str,
    /// Why that matters, and where the rule stops. Paragraphs are separated by a blank line.
    pub explanation: &'static str,
    pub remedy: &'static str,
    /// What `fix` does, if the rule has a repair.
    pub repair: Option<&'static str>,
    /// A rule about a change, as opposed to a state, has no existing violations.
    pub(crate) judges_change: bool,
    pub(crate) check: for<'a> fn(&Case<'_, 'a>) -> Findings<'a>,
}

mod autoscaler_conflict;
mod autoscaler_fight;
mod autoscaler_floor;
mod autoscaler_target_missing;
mod budget_blocks_eviction;
mod budget_breaks_quorum;
mod budget_missing;
mod budget_overlap;
mod budget_unhealthy_pods;
mod crd_narrowing;
mod crd_rollback;
mod election_handover;
mod election_missing;
mod election_overlap;
mod election_rbac;
mod election_redundant;
mod election_timing;
mod quorum_even;
mod recreate_conflict;
mod replica_bounds;
mod rollout_deadlock;
mod scale_down_unacknowledged;
mod spread_missing;

pub static RULES: &[Rule] = &[
    replica_bounds::RULE,
    quorum_even::RULE,
    scale_down_unacknowledged::RULE,
    election_missing::RULE,
    election_redundant::RULE,
    election_overlap::RULE,
    election_handover::RULE,
    election_timing::RULE,
    election_rbac::RULE,
    recreate_conflict::RULE,
    rollout_deadlock::RULE,
    autoscaler_floor::RULE,
    autoscaler_conflict::RULE,
    autoscaler_target_missing::RULE,
    autoscaler_fight::RULE,
    budget_blocks_eviction::RULE,
    budget_breaks_quorum::RULE,
    budget_overlap::RULE,
    budget_unhealthy_pods::RULE,
    budget_missing::RULE,
    spread_missing::RULE,
    crd_rollback::RULE,
    crd_narrowing::RULE,
];
