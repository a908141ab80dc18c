//! One count of an object, with the object that holds it.

use std::borrow::Cow;
use std::fmt;

use super::evidence::Evidence;
use super::place::{Place, joined};
use super::process::Process;
use crate::catalog::{Field, Kind, Role, RollsOutLike, Zero};
use crate::json::{Fault, Json, Node, Path, Read};
use crate::k8s::limits::Limits;
use crate::k8s::meta::{self, ObjectName, Reference};

pub const FIRST_ORDINAL: &str = "spec.ordinals.start";
pub const POD_MANAGEMENT_POLICY: &str = "spec.podManagementPolicy";

#[derive(Clone, Copy)]
pub struct Scalable<'a> {
    pub kind: &'a Kind<'a>,
    pub name: &'a str,
    /// `None` for the parent of a `/scale`, or an autoscaler's target, that has not been looked up.
    pub object: Option<Node<'a>>,
    /// `None` where something else decides: a provider's default, or in a manifest an autoscaler.
    pub count: Option<i64>,
    pub place: Place<'a>,
    /// The field that gives the count, from the pool's item.
    leaf: &'a Field<'a>,
}

impl<'a> Scalable<'a> {
    /// The pool that stands for the object. Any other must be readable too.
    pub fn read(kind: &'a Kind<'a>, name: &'a str, object: Node<'a>) -> Read<'a, Self> {
        let lead = Self { object: Some(object), ..Self::unseen(kind, name, None) };
        if kind.has_one_count() {
            return lead.at(lead.place);
        }
        let pools = lead.read_pools()?;
        Ok(pools
            .into_iter()
            .find(|pool| pool.place.is(&lead.place))
            .unwrap_or(Self { place: lead.place.emptied(), ..lead }))
    }

    pub fn unseen(kind: &'a Kind<'a>, name: &'a str, count: Option<i64>) -> Self {
        let place = Place::lead(kind);
        Self { kind, name, object: None, count, place, leaf: &place.pool.count }
    }

    pub fn with_count(self, count: Option<i64>) -> Self {
        Self { count, ..self }
    }

    /// Every pool of the object, with this one as it is.
    pub fn pools(&self) -> Vec<Self> {
        if self.object.is_none() || self.kind.has_one_count() {
            return vec![*self];
        }
        let pools = self.read_pools().unwrap_or_default().into_iter();
        pools.map(|pool| if pool.place.is(&self.place) { *self } else { pool }).collect()
    }

    #[inline(never)]
    fn read_pools(&self) -> Read<'a, Vec<Self>> {
        let places = Place::all_in(self.kind, self.node()).map_err(|fault| self.misfit(fault))?;
        places.into_iter().map(|place| self.at(place)).collect()
    }

    fn at(&self, place: Place<'a>) -> Read<'a, Self> {
        let (entry, mut pool) = (place.pool, Self { place, leaf: &place.pool.count, count: None, ..*self });
        if place.is_empty() {
            return Ok(pool);
        }
        let item = place.items(self.node())[1];
        let value = |field: &Field<'a>| {
            field.strictly_in(if field.is_rooted { self.node() } else { item }).map_err(|fault| self.misfit(fault))
        };
        if let Some(field) = &entry.overridden_by
            && !value(field)?.is_null()
        {
            pool.leaf = field;
        }
        let written = value(pool.leaf)?;
        let written =
            written.count().map_err(|fault| if written.as_number().is_none() { self.misfit(fault) } else { fault })?;
        let evidence = Evidence::of(self.object, item);
        let written = written.filter(|count| *count > 0 || !pool.zero_is_default());
        pool.count = written.or_else(|| evidence.choose(entry.default));
        if let Some(field) = &entry.length_of
            && let length @ 1.. = value(field)?.items().len() as i64
            && Some(length) > pool.count
        {
            (pool.leaf, pool.count) = (field, Some(length));
        }
        pool.count = evidence.choose(entry.pinned_at).or(pool.count);
        Ok(pool)
    }

    /// An object whose structure is not what the settings say may be sound.
    fn misfit(&self, mut fault: Fault<'a>) -> Fault<'a> {
        fault.blames_settings = self.kind.is_custom;
        fault
    }

    /// The object, or null if it is unseen.
    pub fn node(&self) -> Node<'a> {
        self.object.unwrap_or(&Json::Null)
    }

    /// For the conditions of its pool's entry.
    pub fn evidence(&self) -> Evidence<'a, 'a> {
        Evidence::of(self.object, self.place.items(self.node())[1])
    }

    /// For those of its group's.
    pub fn group_evidence(&self) -> Evidence<'a, 'a> {
        Evidence::of(self.object, self.place.items(self.node())[0])
    }

    /// For those of its kind's.
    pub fn kind_evidence(&self) -> Evidence<'a, 'a> {
        Evidence::of(self.object, self.node())
    }

    /// For those of the program in one of its containers.
    pub fn process_evidence<'p>(&self, process: &'p Process<'p, 'a>) -> Evidence<'p, 'a> {
        Evidence::of_process(self.node(), self.name, self.is_stateful_set(), process)
    }

    /// The name by which it pairs with the same pool of another version. Empty where the object has just the one.
    pub fn label(&self) -> Cow<'a, str> {
        let [group, pool] = self.place.names(self.node());
        joined(group, pool)
    }

    pub fn group_name(&self) -> Cow<'a, str> {
        let [group, _] = self.place.names(self.node());
        group
    }

    /// The one of another version's pools that pairs with this.
    pub fn counterpart_among(&self, pools: &[Self]) -> Option<Self> {
        let label = self.label();
        pools.iter().find(|pool| pool.place.is_empty() == self.place.is_empty() && pool.label() == label).copied()
    }

    pub fn field(&self) -> Path<'a> {
        self.place.path(self.leaf)
    }

    /// What stands in [`Self::field`] in another version of the object.
    pub fn written_in(&self, object: Node<'a>) -> Node<'a> {
        self.leaf.in_(if self.leaf.is_rooted { object } else { self.place.items(object)[1] })
    }

    /// Whether the object gives its count, as opposed to leaving it to a default.
    pub fn is_written(&self) -> bool {
        !self.place.is_empty() && !self.written_in(self.node()).is_null()
    }

    /// Whether a file that will be applied again and again writes the count. A dump of a live object always has one.
    pub fn is_pinned(&self) -> bool {
        self.is_written() && !meta::is_live(self.node())
    }

    /// The count where its field is left out.
    pub fn default(&self) -> Option<i64> {
        self.evidence().choose(self.place.pool.default)
    }

    /// Whether `/scale` and autoscalers set this count.
    pub fn can_scale(&self) -> bool {
        self.kind.scaled_pool.is_some() && self.place.is(&Place::lead(self.kind))
    }

    /// Whether writing a number to [`Self::field`] sets the count.
    pub fn count_is_one_field(&self) -> bool {
        let is_a_list = matches!(self.written_in(self.node()), Json::List(_));
        !self.place.is_empty() && !is_a_list && self.evidence().choose(self.place.pool.pinned_at).is_none()
    }

    /// The counts that the catalog permits.
    pub fn limits(&self) -> Option<&'a Limits<'a>> {
        self.evidence().choose(self.place.pool.limits)
    }

    /// Whether the catalog takes 0 for a parked state.
    pub fn can_park(&self) -> bool {
        self.evidence().choose(self.place.pool.zero) == Some(Zero::Parked)
    }

    /// Whether the operator's own switch for unsafe counts is on.
    pub fn is_marked_unsafe(&self) -> bool {
        self.kind_evidence().surely(&self.kind.unsafe_switch)
    }

    pub fn zero_is_default(&self) -> bool {
        self.evidence().choose(self.place.pool.zero) == Some(Zero::Default)
    }

    pub fn is_workload(&self) -> bool {
        self.kind.role == Role::Workload
    }

    /// Its pod template, or null.
    pub fn template(&self) -> Node<'a> {
        self.kind.pod_template.map_or(&Json::Null, |field| field.in_(self.node()))
    }

    pub fn is_deployment(&self) -> bool {
        (self.kind.group, self.kind.name) == ("apps", "Deployment")
    }

    /// Whether its pods have fixed names.
    pub fn is_stateful_set(&self) -> bool {
        self.kind.rolls_out_like == Some(RollsOutLike::StatefulSet)
    }

    /// Whether it starts and stops each pod only while the others are ready, as under OrderedReady.
    pub fn waits_for_each_pod(&self) -> bool {
        self.is_stateful_set() && self.node().peek(POD_MANAGEMENT_POLICY).as_str() != Some("Parallel")
    }

    pub fn first_ordinal(&self) -> i64 {
        self.is_stateful_set().then(|| self.node().peek(FIRST_ORDINAL).count().ok()?).flatten().unwrap_or(0)
    }

    /// The name of the Deployment of which this may be Flagger's primary copy. Only a look-up can confirm it.
    pub fn primary_of(&self) -> Option<&'a str> {
        let is_owned = |object| meta::controller(object).is_some_and(|owner| owner.is_of_kind("flagger.app", "Canary"));
        self.name.strip_suffix("-primary").filter(|_| self.is_deployment() && self.object.is_none_or(is_owned))
    }

    pub fn is_named_by(&self, reference: &Reference) -> bool {
        reference.name == self.name && reference.is_of_kind(self.kind.group, self.kind.name)
    }

    /// Such as a ReplicaSet that a rollout steps through every count.
    pub fn is_left_to_owner(&self) -> bool {
        self.kind.is_left_to_owner && meta::controller(self.node()).is_some()
    }

    /// The Deployment from which a Rollout takes its pod template.
    pub fn workload_ref(&self) -> Option<Reference<'a>> {
        let may_have_one = self.kind.rolls_out_like == Some(RollsOutLike::Rollout);
        let reference = may_have_one.then(|| Reference::read(self.node().get("spec").get("workloadRef")).ok())?;
        reference.filter(|reference| !reference.name.is_empty())
    }

    /// Whether a Rollout takes that Deployment to 0 by itself.
    pub fn scales_lender_down(&self) -> bool {
        matches!(self.node().peek("spec.workloadRef.scaleDown").or_empty(), "onsuccess" | "progressively")
    }

    pub fn id(&self) -> ObjectName<'a> {
        ObjectName { kind: self.kind.name, name: self.name }
    }
}

/// `Deployment "web"`, or `pool "masters" of Elasticsearch "search"`.
impl fmt::Display for Scalable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.label() {
            label if label.is_empty() || self.place.is_empty() => {}
            label => write!(f, "pool \"{label}\" of ")?,
        }
        write!(f, "{} \"{}\"", self.kind.name, self.name)
    }
}
