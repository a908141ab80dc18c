//! The one answer to "do its members vote?".

use std::rc::Rc;

use super::handle::Group;
use crate::catalog::{Decrease, Even};
use crate::k8s::meta::ObjectName;
use crate::k8s::selector::Selector;
use crate::lookup::lookups::Lookups;
use crate::lookup::matching::Fetch;
use crate::model::confidence::Confidence;
use crate::model::members::Member;
use crate::model::pool::Pool;
use crate::settings::BoundsKeys;

/// That the members of a pool vote.
#[derive(Clone)]
pub struct Vote<'a> {
    pub confidence: Confidence,
    /// The settings or the kind make an odd count a rule. That adds to what the catalog knows of the program.
    pub is_stated: bool,
    /// Other objects, which cannot be found from this one, may hold more of the voters.
    pub is_shared: bool,
    pub rests_on: Vec<ObjectName<'a>>,
    /// Why the settings say so, if they give a reason.
    pub reason: Option<&'a str>,
    /// The program, if it is known.
    pub title: Option<&'a str>,
    /// How a member is removed safely, as an instruction. Empty where it is enough to stop it.
    pub removal: &'a str,
    /// What to do once members have stopped, as an instruction. It may be empty.
    pub after_removal: &'a str,
    pub even: Even,
    pub decrease: Decrease,
    pub is_arbiter: bool,
    /// New, empty members can outvote those that hold the data.
    pub grows_one_by_one: bool,
    /// Of an even number it leaves one out of the vote, so half of them may still be a majority.
    pub leaves_one_out: bool,
    /// Another object could join it.
    pub is_open: bool,
    /// The other pools that vote in it.
    pub others: Vec<Pool<'a>>,
    /// How many of its own pods its member list names.
    pub listed: Option<i64>,
    /// The votes outside the pool.
    elsewhere: i64,
    most_here: i64,
    most: i64,
}

/// Who says that they vote.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Voucher {
    Nobody,
    /// The kind's entry would, of an object that could not be looked up.
    Unseen,
    Program,
    Entry,
    Settings,
}

impl Vote<'_> {
    /// The votes of `count` pods of the pool itself.
    pub fn own(&self, count: i64) -> i64 {
        count.min(self.most_here)
    }

    /// The votes of the whole group, when the pool has `count` pods.
    pub fn total(&self, count: i64) -> i64 {
        (self.own(count) + self.elsewhere).min(self.most)
    }

    /// Whether the pool going from one count to another takes the majority, while the other pools lose and gain these votes.
    pub fn loses_majority(&self, from: i64, to: i64, (lost, gained): (i64, i64)) -> bool {
        let (before, kept) = (self.total(from), (self.own(to) + self.elsewhere - lost).min(self.most));
        match self.decrease {
            Decrease::Orderly | Decrease::Refused => false,
            Decrease::Blunt => kept * 2 <= before,
            Decrease::LeavesCleanly => kept * 2 < before,
            Decrease::Unknown => (kept + gained) * 2 < before,
            Decrease::OneByOne => (kept + gained) * 2 < before && kept + gained <= 1,
        }
    }

    /// Stopping most members does no harm if each leaves cleanly, which only the settings can rule out.
    pub fn confidence_in_a_loss(&self) -> Confidence {
        Confidence::certain_if(self.decrease != Decrease::LeavesCleanly || self.is_stated)
    }
}

impl<'a> Group<'_, 'a> {
    /// `None` where they do not. The settings come first, then the kind, then the program.
    pub fn vote(&self) -> Option<Vote<'a>> {
        let (own, lookups, voter) = (&self.own, &self.lookups, self.voter());
        let by_image = self.stated_for_image();
        let by_entry = own.place.pool.votes.map(|votes| own.evidence().shows(&votes));
        let voucher = |declared: Option<bool>| match (by_entry, declared) {
            (Some(Some(false)), _) | (_, Some(false)) => Voucher::Nobody,
            (Some(None), _) => Voucher::Unseen,
            (None, Some(true)) if own.place.is_empty() && own.object.is_some() => Voucher::Nobody,
            // Where the entry names the pools that vote, the settings mean those.
            (None, Some(true)) if own.kind.pools().any(|pool| pool.votes.is_some_and(|votes| !votes.is_never())) => {
                Voucher::Nobody
            }
            (_, Some(true)) => Voucher::Settings,
            (Some(_), None) => Voucher::Entry,
            (None, None) => voter.as_ref().map_or(Voucher::Nobody, |_| Voucher::Program),
        };
        let vouchers = |fetch| {
            let bounds = lookups.bounds(own, BoundsKeys::QUORUM, fetch);
            Vec::from_iter(bounds.iter().map(|bounds| voucher(bounds.quorum.or(by_image))))
        };
        let mut possible = vouchers(Fetch::Never);
        let was_open = possible.iter().any(|voucher| *voucher != possible[0]);
        if was_open {
            possible = vouchers(Fetch::IfNeeded);
        }
        let confidences = possible.iter().map(|voucher| match voucher {
            Voucher::Nobody => None,
            Voucher::Unseen => Some(Confidence::Unseen),
            Voucher::Program => voter.as_ref().and_then(|member| member.vote),
            Voucher::Entry | Voucher::Settings => Some(Confidence::Certain),
        });
        confidences.clone().max()??;
        let is_stated = !possible.contains(&Voucher::Program)
            && (own.place.group.even == Even::Denied || !possible.contains(&Voucher::Entry));
        let could_vote = || self.members().iter().find(|member| !member.program.votes.is_never()).cloned();
        let member = voter.clone().or_else(could_vote);
        let mut vote = self.count_votes(member.as_deref(), is_stated);
        vote.confidence = vote.confidence.min(confidences.min()?.unwrap_or(Confidence::Unseen));
        vote.rests_on.extend((was_open && lookups.bounds_go_by_labels(BoundsKeys::QUORUM)).then(|| own.id()));
        Some(vote)
    }

    #[inline(never)]
    fn count_votes(&self, member: Option<&Member<'a>>, is_stated: bool) -> Vote<'a> {
        let (own, entry, mut others) = (&self.own, self.own.place.group, self.others(member));
        others.pools.retain(|pool| pool.votes.is_some());
        let program = member.map(|member| member.program);
        let (even, seen) = (
            program.map_or(entry.even, |program| program.even),
            others.pools.iter().filter_map(|pool| pool.votes).sum(),
        );
        let mut rests_on = Vec::from_iter(others.pools.iter().map(|pool| pool.of.id()));
        rests_on.extend(
            member.into_iter().flat_map(|member| member.rests_on.iter().copied().chain((!is_stated).then(|| own.id()))),
        );
        Vote {
            confidence: Confidence::certain_if(!others.has_unseen || is_stated),
            is_stated,
            is_shared: others.has_unseen && member.is_none() && !is_stated,
            rests_on,
            reason: self.lookups.bounds_reason(own, BoundsKeys::QUORUM),
            title: program.map(|program| program.title).or(entry.title),
            removal: program.map_or(entry.removal, |program| program.removal),
            after_removal: program.map_or("", |program| program.after_removal),
            // Whoever states a quorum asks for an odd count, even of a program that could do without.
            even: if is_stated && even != Even::Fatal { Even::Wasteful } else { even },
            decrease: if member.is_some_and(|member| member.leaves_cleanly) {
                Decrease::LeavesCleanly
            } else {
                self.decrease()
            },
            is_arbiter: member.is_some_and(|member| member.is_arbiter),
            grows_one_by_one: program.is_some_and(|program| program.grows_one_by_one),
            leaves_one_out: program.is_some_and(|program| program.leaves_one_out),
            is_open: others.is_open && !is_stated,
            listed: member.map_or(own.count, |member| member.repeats.first().map(|repeat| repeat.total())),
            elsewhere: member.map_or(0, Member::listed_elsewhere).max(seen),
            others: others.pools,
            most_here: member.and_then(|member| member.most_votes).unwrap_or(i64::MAX),
            most: program.map_or(entry.most_votes, |program| program.most_votes).unwrap_or(i64::MAX),
        }
    }

    /// Whether [`Self::vote`] can find that they do. An ordinary workload costs no look-up.
    pub fn may_vote(&self) -> bool {
        self.lookups.settings_declare_voters() || self.is_known_to_vote()
    }

    /// Whether the catalog may say so, and so may know of votes besides those of the pool's own pods.
    pub fn is_known_to_vote(&self) -> bool {
        self.own.place.pool.votes.is_some_and(|votes| !votes.is_never()) || self.voter().is_some()
    }

    /// The container whose program makes the pods vote, whatever the settings say.
    fn voter(&self) -> Option<Rc<Member<'a>>> {
        let members = self.own.is_stateful_set().then(|| self.lookups.members(&self.own))??;
        members.iter().filter(|member| member.vote.is_some()).max_by_key(|member| member.vote).cloned()
    }

    /// What `programs` says of the first image that it says anything of.
    fn stated_for_image(&self) -> Option<bool> {
        let catalog = self.lookups.catalog();
        catalog.custom_programs.first().filter(|_| self.own.is_workload())?;
        let containers = self.lookups.in_full(&self.own).template().peek("spec.containers").items();
        containers
            .iter()
            .find_map(|one| catalog.programs_in(one.get("image").or_empty()).find_map(|program| program.is_voter))
    }
}

impl<'a> Lookups<'_, 'a> {
    /// Whether the settings could make any workload vote. It needs no look-up.
    pub fn settings_declare_voters(&self) -> bool {
        self.scope.settings.bounds.iter().any(|entry| entry.bounds.quorum == Some(true))
            || self.catalog().has_voting_workloads()
    }

    /// Whether a selector takes the pods of a stored StatefulSet whose program votes.
    pub fn selects_a_voter(&self, selector: Selector<'a>) -> bool {
        self.stateful_sets_selected_by(selector).iter().any(|workload| self.group(workload).is_known_to_vote())
    }
}
