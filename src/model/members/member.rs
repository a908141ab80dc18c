//! One container's part in a cluster.

use crate::catalog::{Alone, Clustered, Effect, Form, Repeat};
use crate::k8s::meta::ObjectName;
use crate::model::confidence::Confidence;
use crate::model::hosts::ordinals_in;
use crate::model::need::Need;
use crate::model::pod_template::Container;

pub struct Member<'a> {
    pub program: &'a Clustered<'a>,
    pub container: Container<'a>,
    /// `None` where its pods do not vote.
    pub vote: Option<Confidence>,
    pub leaves_cleanly: bool,
    pub is_arbiter: bool,
    /// How many of this workload's pods can vote.
    pub most_votes: Option<i64>,
    /// Whether its pods count towards the program's needs.
    pub holds_data: bool,
    pub repeats: Vec<RepeatedCount<'a>>,
    pub needs: Vec<Need<'a>>,
    pub(crate) alone: Option<Alone<'a>>,
    /// How many of its pods hold each piece of data.
    pub copies: Option<Need<'a>>,
    /// Its first pod is not ready until others are.
    pub waits_for_peers: Option<Confidence>,
    pub is_ready_only_as_leader: bool,
    /// Its list of peers names hosts besides its own pods, which may or may not be members.
    pub names_other_hosts: bool,
    /// The ConfigMaps that were read.
    pub rests_on: Vec<ObjectName<'a>>,
    pub(super) workload: &'a str,
    pub(super) release: Option<&'a str>,
    /// The value by which workloads are told to be one cluster.
    pub(super) cluster: Option<Vec<&'a str>>,
    /// The entries of its member list that are not its own pods.
    pub(super) other_voters: Vec<&'a str>,
}

impl Member<'_> {
    /// How many voters its own configuration names outside the workload.
    pub fn listed_elsewhere(&self) -> i64 {
        self.other_voters.len() as i64
    }

    /// Whether anything shows that its pods work together.
    pub fn forms_a_cluster(&self) -> bool {
        let lists_peers = self.repeats.iter().any(|repeat| !matches!(repeat.entry.form, Form::One(_)));
        self.vote.is_some() || lists_peers || !self.program.leader_only.is_never()
    }

    pub fn may_have_siblings(&self) -> bool {
        self.cluster.is_some() || !self.other_voters.is_empty()
    }

    /// Whether another workload's pods are in the same cluster. Charts share default names, so a name counts only within
    /// one release; or, with no label for that, between workloads whose own names begin alike.
    pub fn is_sibling_of(&self, other: &Member) -> bool {
        let lists = |one: &Member, another: &Member| {
            one.other_voters.iter().any(|entry| ordinals_in(entry, another.workload).is_some())
        };
        let is_one_release = match (self.release, other.release) {
            (None, None) => self.workload.split('-').next() == other.workload.split('-').next(),
            (own, others) => own == others,
        };
        self.program.id == other.program.id
            && (lists(self, other)
                || lists(other, self)
                || (is_one_release && self.cluster.is_some() && self.cluster == other.cluster))
    }
}

/// What a setting says that the count is.
pub struct RepeatedCount<'a> {
    pub(crate) entry: &'a Repeat<'a>,
    /// `None` where nothing is written.
    pub name: Option<String>,
    /// What may come of its naming more pods than it did.
    pub(crate) if_longer: Option<Effect<'a>>,
    /// The pods that it takes in, as ranges that count from the workload's first ordinal.
    pub(super) pods: Vec<(i64, i64)>,
}

impl RepeatedCount<'_> {
    pub fn total(&self) -> i64 {
        self.pods.iter().map(|(low, high)| high - low + 1).sum()
    }

    /// How many of `count` pods it takes in.
    pub fn among(&self, count: i64) -> i64 {
        self.pods.iter().map(|(low, high)| ((*high).min(count - 1) - (*low).max(0) + 1).max(0)).sum()
    }

    /// Whether it changes a set of pods that `earlier` had. A range is one set, and so is a list of single hosts.
    pub fn resizes(&self, earlier: &Self) -> bool {
        let is_changed = |old: &(i64, i64)| self.pods.iter().any(|new| new != old && new.0 <= old.1 && old.0 <= new.1);
        if earlier.pods.iter().all(|(low, high)| low == high) {
            self.pods != earlier.pods
        } else {
            earlier.pods.iter().any(is_changed)
        }
    }
}
