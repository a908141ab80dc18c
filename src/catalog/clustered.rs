//! What an entry says about a program whose pods form a cluster, or must not share their data.

use bumpalo::Bump;

use super::condition::{Condition, Guard, Name, Names};
use super::effect::Effect;
use super::need::NeedEntry;
use super::pool::read_hazard;
use super::reading::{choice, optional, texts};
use crate::json::{Fault, Json, Node, Read};

#[derive(Clone, Copy)]
pub struct Clustered<'a> {
    /// How `runs` in the settings names it.
    pub id: &'a str,
    /// How a message names it.
    pub title: &'a str,
    /// How a member is removed safely, as an instruction. Empty where it is enough to stop it.
    pub removal: &'a str,
    /// How a member's data is moved off, as an instruction. Empty where that is not known.
    pub(crate) draining: &'a str,
    /// What to do once members have stopped, as an instruction. It may be empty.
    pub(crate) after_removal: &'a str,
    /// How to grow, as a sentence. It may be empty.
    pub(crate) addition: &'a str,
    pub votes: Condition<'a>,
    pub even: Even,
    pub writer: Option<Writer>,
    pub(crate) images: &'a [&'a str],
    /// Tells it from the other programs in its images.
    pub(crate) when: Condition<'a>,
    pub(crate) format: Format,
    pub(crate) may_vote: Condition<'a>,
    pub(crate) never_votes: Condition<'a>,
    pub(crate) arbiter: Condition<'a>,
    pub(crate) leaves_cleanly: Condition<'a>,
    pub(crate) most_votes: Option<i64>,
    pub(crate) voters_from: Names<'a>,
    /// New, empty members can outvote those that hold the data.
    pub(crate) grows_one_by_one: bool,
    /// Of an even number of voters it leaves one out of the vote, and no manifest shows which.
    pub(crate) leaves_one_out: bool,
    /// Several workloads of one release are one cluster if they agree on this. With no names, the release is enough.
    pub(crate) same_cluster: Option<Names<'a>>,
    pub(crate) repeats: &'a [Repeat<'a>],
    /// Whether its pods count towards `needs`.
    pub(crate) holds_data: Condition<'a>,
    pub(crate) needs: &'a [NeedEntry<'a>],
    pub(crate) alone: Option<&'a (Guard<'a>, Alone<'a>)>,
    pub(crate) copies: Option<&'a NeedEntry<'a>>,
    pub(crate) waits_for_peers: Condition<'a>,
    /// The first pod cannot start the cluster by itself. Elsewhere, only a restart of all the pods may hang.
    pub(crate) needs_peers_to_start: Condition<'a>,
    pub(crate) leader_only: Condition<'a>,
    pub(crate) data_paths: &'a [&'a str],
    pub(crate) clients: &'a [&'a str],
}

/// What comes of a second pod, where they form no cluster.
#[derive(Clone, Copy)]
pub(crate) struct Alone<'a> {
    pub effect: Effect<'a>,
    /// How to make them one, as an instruction.
    pub remedy: Option<&'a str>,
    pub is_guess: bool,
}

/// What an even number of voters means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Even {
    /// It survives no more failures than one fewer.
    Wasteful,
    /// The same, in a group for which an odd count is a stated rule.
    Denied,
    Fatal,
    /// The program leaves one out of the vote, or documents 2 as a choice.
    Handled,
    TwoIsTooFew,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Writer {
    Alone,
    OwnsItsFolder,
    DependsOnDatabase,
    DependsOnVolume,
}

/// The format of a configuration file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Also INI files, and lines of words.
    Properties,
    Yaml,
    Json,
    /// HCL and the like.
    Braces,
    Xml,
}

/// A setting that repeats the count.
#[derive(Clone, Copy)]
pub(crate) struct Repeat<'a> {
    pub guard: Guard<'a>,
    pub setting: Names<'a>,
    pub form: Form<'a>,
    /// The stored membership takes over after the first start, and the setting may lawfully go stale.
    pub first_start_only: bool,
    /// The program keeps no other record of its members, so the vote follows this list once the pods restart.
    pub is_membership: bool,
    /// What may come of naming more pods in it while the cluster runs.
    pub if_longer: Option<&'a (Guard<'a>, Effect<'a>)>,
    /// What happens with more pods than it says. `None` where they join all the same.
    pub if_more: Option<Effect<'a>>,
    /// What happens with fewer, as a clause.
    pub if_fewer: &'a str,
    /// Why it cannot follow a new count.
    pub fixed: Option<Effect<'a>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form<'a> {
    /// A list of hosts, of which only the workload's own pods count.
    Hosts,
    /// The same, where every other host is a voter too.
    Voters,
    Number {
        default: Option<i64>,
    },
    /// A number for the whole cluster.
    Total,
    /// The program runs as one pod, and this says why.
    One(&'a str),
}

impl<'a> Clustered<'a> {
    pub(super) fn read(entry: Node<'a>, when: Condition<'a>, arena: &'a Bump) -> Read<'a, Self> {
        let condition = |key, absent| Condition::read(entry.get(key), absent, arena);
        let (id, repeats) = (entry.get("name").or_empty(), entry.get("repeats").items().iter());
        let formats =
            [("yaml", Format::Yaml), ("json", Format::Json), ("braces", Format::Braces), ("xml", Format::Xml)];
        let writers = [
            ("alone", Writer::Alone),
            ("ownsItsFolder", Writer::OwnsItsFolder),
            ("dependsOnDatabase", Writer::DependsOnDatabase),
            ("dependsOnVolume", Writer::DependsOnVolume),
        ];
        Ok(Self {
            id,
            title: entry.get("title").as_str().unwrap_or(id),
            removal: entry.get("removal").or_empty(),
            draining: entry.get("draining").as_str().unwrap_or(entry.get("removal").or_empty()),
            after_removal: entry.get("afterRemoval").or_empty(),
            addition: entry.get("addition").or_empty(),
            votes: condition("votes", false)?,
            even: Even::read(entry.get("even")),
            writer: choice(entry.get("writer"), &writers),
            images: texts(entry.get("images"), arena),
            when,
            format: choice(entry.get("format"), &formats).unwrap_or(Format::Properties),
            may_vote: condition("mayVote", false)?,
            never_votes: condition("neverVotes", false)?,
            arbiter: condition("arbiter", false)?,
            leaves_cleanly: condition("leavesCleanly", false)?,
            most_votes: entry.get("mostVotes").count()?,
            voters_from: Name::read_all(entry.get("votersFrom"), arena),
            grows_one_by_one: entry.get("increase").as_str() == Some("oneByOne"),
            leaves_one_out: entry.get("leavesOneOut").is_true(),
            same_cluster: match entry.get("sameCluster") {
                Json::Null | Json::Bool(false) => None,
                Json::Bool(true) => Some(&[]),
                names => Some(Name::read_all(names, arena)),
            },
            repeats: arena.alloc_slice_try_fill_iter(repeats.map(|repeat| Repeat::read(repeat, arena)))?,
            holds_data: condition("holdsData", true)?,
            needs: NeedEntry::read_all(entry.get("needs"), arena)?,
            alone: optional(entry.get("alone"), |alone| {
                let (remedy, is_guess) = (alone.get("remedy").as_str(), alone.get("guess").is_true());
                Ok(&*arena
                    .alloc((Guard::read(alone, arena)?, Alone { effect: Effect::read(alone)?, remedy, is_guess })))
            })?,
            copies: optional(entry.get("copies"), |copies| Ok(&*arena.alloc(NeedEntry::read(copies, arena)?)))?,
            waits_for_peers: condition("waitsForPeers", false)?,
            needs_peers_to_start: condition("needsPeersToStart", false)?,
            leader_only: condition("leaderOnly", false)?,
            data_paths: texts(entry.get("dataPaths"), arena),
            clients: texts(entry.get("clients"), arena),
        })
    }

    /// Whether one copy must have its data folder to itself.
    pub(crate) fn owns_its_folder(&self) -> bool {
        matches!(self.writer, Some(Writer::Alone | Writer::OwnsItsFolder))
    }
}

impl Even {
    pub(super) fn read(node: Node) -> Self {
        let names = [
            ("denied", Self::Denied),
            ("fatal", Self::Fatal),
            ("handled", Self::Handled),
            ("twoIsTooFew", Self::TwoIsTooFew),
        ];
        choice(node, &names).unwrap_or(Self::Wasteful)
    }
}

impl<'a> Repeat<'a> {
    fn read(entry: Node<'a>, arena: &'a Bump) -> Read<'a, Self> {
        let (form, wanted) = match entry.get("form").or_empty() {
            "hosts" => (Form::Hosts, ["setting", "ifFewer"]),
            "voters" => (Form::Voters, ["setting", "ifFewer"]),
            "number" => (Form::Number { default: entry.get("default").count()? }, ["setting", "ifFewer"]),
            "total" => (Form::Total, ["setting", "ifFewer"]),
            _ => (Form::One(entry.get("because").or_empty()), ["because", "ifMore"]),
        };
        if let Some(missing) = wanted.iter().find(|key| entry.get(key).is_null()) {
            return Err(Fault::new(entry, format!("needs \"{missing}\" with that form")));
        }
        Ok(Self {
            guard: Guard::read(entry, arena)?,
            setting: Name::read_all(entry.get("setting"), arena),
            form,
            first_start_only: entry.get("firstStart").is_true(),
            is_membership: entry.get("isMembership").is_true(),
            if_longer: read_hazard(entry.get("ifLonger"), arena)?,
            if_more: Effect::read_optional(entry.get("ifMore"))?,
            if_fewer: entry.get("ifFewer").or_empty(),
            fixed: Effect::read_optional(entry.get("fixed"))?,
        })
    }
}
