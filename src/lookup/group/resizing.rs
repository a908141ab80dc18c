//! What comes of changing the size of a group, and the budget that its operator gives it.

use super::handle::Group;
use crate::catalog::{Alone, Decrease, Effect, Form, Guard};
use crate::json::{Node, Path};
use crate::k8s::int_or_percent::IntOrPercent;
use crate::model::budget::Limit;
use crate::model::need::Need;

pub struct OperatorsBudget<'a> {
    pub limit: Limit,
    /// Where its author gave the limit. `None` where it is the operator's own choice.
    pub field: Option<Path<'a>>,
    pub remedy: Option<&'a str>,
}

#[derive(Clone, Copy)]
pub(crate) struct VotersList<'a> {
    /// How many of the workload's own pods it names.
    pub pods: i64,
    /// The vote follows it once the pods restart.
    pub is_membership: bool,
    pub if_longer: Option<Effect<'a>>,
    /// How to grow, as a sentence. It may be empty.
    pub addition: &'a str,
}

impl<'a> Group<'_, 'a> {
    /// What the entry of its kind says. A workload's pods just go.
    pub fn decrease(&self) -> Decrease {
        let otherwise = if self.own.is_workload() { Decrease::Blunt } else { Decrease::Unknown };
        self.own.evidence().choose(self.own.place.pool.decrease).unwrap_or(otherwise)
    }

    /// Why no change of count is safe once it has started.
    pub(crate) fn fixed(&self) -> Option<Effect<'a>> {
        let by_program =
            || self.members().iter().flat_map(|member| &member.repeats).find_map(|repeat| repeat.entry.fixed);
        self.hazard(self.own.place.pool.fixed).or_else(by_program)
    }

    /// Why going from `earlier` to this, at another count, changes a size that cannot change. A program whose own list
    /// stays as it was has not been resized; it only has the wrong count.
    pub(crate) fn resized_since(&self, earlier: &Self) -> Option<Effect<'a>> {
        let by_program = || {
            let (now, before) = (self.members(), earlier.members());
            let mut fixed = before.iter().flat_map(|member| &member.repeats).filter(|old| old.entry.fixed.is_some());
            let repeats = now.iter().flat_map(|member| &member.repeats);
            fixed
                .find(|old| repeats.clone().any(|new| std::ptr::eq(new.entry, old.entry) && new.resizes(old)))?
                .entry
                .fixed
        };
        let by_mode = || {
            let clustered = match (earlier.alone(), self.alone()) {
                (Some(_), None) => self,
                (None, Some(_)) => earlier,
                _ => return None,
            };
            Some(Effect { text: "its data cannot move between a lone server and a cluster", ..clustered.fixed()? })
        };
        earlier.hazard(earlier.own.place.pool.fixed).or_else(by_program).or_else(by_mode)
    }

    /// The list in which its program names the voters.
    pub(crate) fn voters_list(&self) -> Option<VotersList<'a>> {
        self.members().iter().find_map(|member| {
            let list = member.repeats.iter().find(|repeat| repeat.entry.form == Form::Voters)?;
            Some(VotersList {
                pods: list.total(),
                is_membership: list.entry.is_membership,
                if_longer: list.if_longer,
                addition: member.program.addition,
            })
        })
    }

    /// What comes of a second member, where they form no cluster.
    pub(crate) fn alone(&self) -> Option<Alone<'a>> {
        let by_entry = |effect| Alone { effect, remedy: Some("set it up as a cluster"), is_guess: false };
        let by_program = || self.members().iter().find_map(|member| member.alone);
        self.hazard(self.own.place.pool.alone).map(by_entry).or_else(by_program)
    }

    /// What comes of taking its own pool away, perhaps `with_the_group`.
    pub(crate) fn if_removed(&self, with_the_group: bool) -> Option<Effect<'a>> {
        let of_group = self
            .own
            .place
            .group
            .if_removed
            .filter(|(guard, _)| with_the_group && self.own.group_evidence().admits(guard));
        of_group.map(|(_, effect)| *effect).or_else(|| self.hazard(self.own.place.pool.if_removed))
    }

    /// How many of its members hold each piece of data, where they are not drained before they go. The operator goes by
    /// `object`, which no longer has a pool that is removed.
    pub fn copies(&self, object: Option<Node<'a>>) -> Option<Need<'a>> {
        let (entry, evidence) = (self.own.place.pool, self.own.evidence().within(object));
        let is_drained = matches!(evidence.choose(entry.decrease), Some(Decrease::Orderly | Decrease::Refused));
        match entry.copies {
            _ if is_drained => None,
            Some(copies) => Need::read(copies, &evidence),
            None => self.members().iter().find_map(|member| member.copies.clone()),
        }
    }

    /// The highest count that its operator accepts.
    pub fn most(&self) -> Option<Need<'a>> {
        Need::read(self.own.place.pool.most?, &self.own.evidence())
    }

    /// Why it cannot join or leave a fixed set of members, where a change of role would have it do so.
    pub(crate) fn recast_since(&self, earlier: &Self) -> Option<Effect<'a>> {
        let fixed = |group: &Self| group.hazard(group.own.place.pool.fixed);
        fixed(self).xor(fixed(earlier)).filter(|_| {
            self.own
                .place
                .pool
                .votes
                .is_some_and(|votes| self.own.evidence().surely(&votes) != earlier.own.evidence().surely(&votes))
        })
    }

    pub fn operators_budget(&self) -> Option<OperatorsBudget<'a>> {
        let evidence = self.own.evidence();
        let entry = self.own.place.pool.budget.filter(|budget| evidence.admits(&budget.guard))?;
        let written = |key, limit: fn(IntOrPercent) -> Limit| {
            let amount = IntOrPercent::read(evidence.field(&entry.written_at?)?.get(key)).ok()??;
            Some((limit(amount), Some(self.own.place.path(&entry.written_at?).key(key))))
        };
        let (limit, field) = (written("minAvailable", Limit::MinAvailable))
            .or_else(|| written("maxUnavailable", Limit::MaxUnavailable))
            .or_else(|| Some((Limit::MinAvailable(evidence.choose(entry.min_available)?), None)))?;
        Some(OperatorsBudget { limit, field, remedy: entry.remedy })
    }

    fn hazard(&self, hazard: Option<&(Guard<'a>, Effect<'a>)>) -> Option<Effect<'a>> {
        hazard.filter(|(guard, _)| self.own.evidence().admits(guard)).map(|(_, effect)| *effect)
    }
}
