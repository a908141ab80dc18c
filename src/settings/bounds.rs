//! One entry of `bounds`.

use bumpalo::Bump;

use super::{Limits, Matcher};
use crate::catalog::kinds::Kind;
use crate::json::{Fault, Node, Read};

/// The keys of an entry. Each is `None` until some entry gives it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Bounds<'a> {
    pub limits: Option<&'a Limits<'a>>,
    pub allow_zero: Option<bool>,
    pub quorum: Option<bool>,
    pub acknowledge_below: Option<i64>,
    pub min_autoscaler_spread: Option<i64>,
}

impl Bounds<'_> {
    /// These keys, and `later`'s where these have none.
    pub fn or(self, later: Self) -> Self {
        Self {
            limits: self.limits.or(later.limits),
            allow_zero: self.allow_zero.or(later.allow_zero),
            quorum: self.quorum.or(later.quorum),
            acknowledge_below: self.acknowledge_below.or(later.acknowledge_below),
            min_autoscaler_spread: self.min_autoscaler_spread.or(later.min_autoscaler_spread),
        }
    }

    pub fn allows_zero(&self) -> bool {
        self.allow_zero == Some(true)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct BoundsEntry<'a> {
    pub matcher: Matcher<'a>,
    pub bounds: Bounds<'a>,
}

impl<'a> BoundsEntry<'a> {
    pub(super) fn read(entry: Node<'a>, index: usize, custom_kinds: &[Kind], arena: &'a Bump) -> Read<'a, Self> {
        let bounds = Bounds {
            limits: Limits::read(entry, index, arena)?.map(|limits| &*arena.alloc(limits)),
            allow_zero: entry.get("allowZero").boolean()?,
            quorum: entry.get("quorum").boolean()?,
            acknowledge_below: entry.get("acknowledgeBelow").count()?,
            min_autoscaler_spread: entry.get("minAutoscalerSpread").count()?,
        };
        match contradiction(&bounds) {
            Some(problem) => Err(Fault::new(entry, problem)),
            None => Ok(Self { matcher: Matcher::read(entry.get("match"), custom_kinds)?, bounds }),
        }
    }
}

fn contradiction(bounds: &Bounds) -> Option<&'static str> {
    if *bounds == Bounds::default() {
        return Some("sets nothing; give it a key such as min, or remove it");
    }
    let limits = bounds.limits?;
    if bounds.quorum == Some(true) && limits.permitted().all(|(low, high)| low == high && low % 2 == 0) {
        return Some("a quorum needs an odd count, and these limits permit none");
    }
    let spread = bounds.min_autoscaler_spread?;
    limits
        .permitted()
        .all(|(low, high)| high - low < spread)
        .then_some("no range within these limits is as wide as minAutoscalerSpread")
}
