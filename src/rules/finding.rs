//! What a rule returns.

use crate::json::{Edit, Path, Read};

pub(crate) type Findings<'a> = Read<'a, Vec<Finding<'a>>>;

pub(crate) struct Finding<'a> {
    /// Names what is broken. An update inherits a violation if the old object gives this key with as much excess.
    pub key: String,
    pub excess: i64,
    pub text: String,
    /// The field of the written object to look at.
    pub path: Path<'a>,
    pub footing: Footing,
    /// A dry run may be one half of a sound change to two objects.
    pub rests_on_second_object: bool,
    pub repair: Option<Repair<'a>>,
}

/// From the weakest to the firmest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Footing {
    /// It depends on something that could not be seen.
    Open,
    /// A guess or a notice: at most a warning, and never repaired.
    Advisory,
    Firm,
}

pub(crate) struct Repair<'a> {
    pub stage: Stage,
    pub edits: Vec<Edit<'a>>,
    /// What was done, in the past tense.
    pub note: String,
}

/// The order of repairs. An autoscaler's minimum goes first: it often meets `min` too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    Floor,
    Count,
    Election,
    Strategy,
}

impl<'a> Finding<'a> {
    pub fn new(key: impl Into<String>, path: Path<'a>, text: String) -> Self {
        Self {
            key: key.into(),
            excess: 1,
            text,
            path,
            footing: Footing::Firm,
            rests_on_second_object: false,
            repair: None,
        }
    }

    pub fn excess(self, excess: i64) -> Self {
        Self { excess, ..self }
    }

    pub fn advisory_if(self, advisory: bool) -> Self {
        self.at_most(if advisory { Footing::Advisory } else { Footing::Firm })
    }

    pub fn at_most(self, footing: Footing) -> Self {
        Self { footing: self.footing.min(footing), ..self }
    }

    pub fn second_object_if(self, rests_on_second_object: bool) -> Self {
        Self { rests_on_second_object, ..self }
    }

    pub fn repaired_by(self, repair: Option<Repair<'a>>) -> Self {
        Self { repair, ..self }
    }
}

/// "1 replica", "3 replicas".
pub(crate) fn plural(count: i64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
