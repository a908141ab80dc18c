//! What a scenario does to a workload, in words.

use super::budgets::Guard;
use super::event::Disturbance;
use super::eviction::Refusal;
use super::owners::{Nature, Workload, controller};
use super::pods::Phase;
use super::scheduler::{Obstacle, SpreadLimit};
use super::state::State;
use super::voters::Quorum;
use super::world::World;
use crate::model::budget::Limit;
use crate::model::placement::HOSTNAME;
use crate::rules::api::plural;

/// From the worst to the mildest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// The drain never ends.
    Blocked,
    QuorumLost,
    /// A workload has no ready pod left, for a time or for good.
    Down,
    /// A replacement fits on no remaining node.
    Stranded,
    /// The pod that holds a Lease goes.
    Failover,
}

impl Outcome {
    pub const ALL: [Self; 5] = [Self::Blocked, Self::QuorumLost, Self::Down, Self::Stranded, Self::Failover];

    /// The rule that is about the same harm, by which an override can excuse it.
    pub fn rule(self) -> &'static str {
        match self {
            Self::Blocked => "budget-blocks-eviction",
            Self::QuorumLost => "budget-breaks-quorum",
            Self::Down => "budget-missing",
            Self::Stranded => "replicas-unschedulable",
            Self::Failover => "election-redundant",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Blocked => "blocked",
            Self::QuorumLost => "quorum-lost",
            Self::Down => "down",
            Self::Stranded => "stranded",
            Self::Failover => "failover",
        }
    }
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Impact {
    pub outcome: Outcome,
    /// Of the workload, or of the pod if it has no owner.
    pub kind: String,
    pub namespace: String,
    pub name: String,
    /// What is behind it, and what to change.
    pub message: String,
    /// An override makes it only a warning.
    pub is_excused: bool,
}

impl Impact {
    pub(super) fn new(outcome: Outcome, workload: &Workload, message: String) -> Self {
        let [kind, namespace, name] = [workload.kind, workload.namespace, workload.name].map(str::to_owned);
        Self { outcome, kind, namespace, name, message, is_excused: false }
    }
}

/// `waits_for` is what keeps out the replacement of a pod under the same budget.
pub(super) fn blocked(
    world: &World,
    state: &State,
    pod: usize,
    refusal: Refusal,
    waits_for: Option<Obstacle>,
) -> String {
    let (name, budget) = (world.pods[pod].name, |guard: usize| world.guards.all[guard].budget);
    let reason = match refusal {
        Refusal::TwoBudgets(first, second) => {
            format!(
                "{} and {} both select it, and the eviction API refuses such a pod. Keep one of them",
                budget(first),
                budget(second)
            )
        }
        Refusal::Uncounted(guard, other) => format!(
            "{} selects a pod of {}, which has no replica count, so {} cannot be computed. Narrow its selector to leave that out",
            budget(guard),
            world.workload_of(other),
            budget(guard).limit
        ),
        Refusal::NothingExpected(guard) if matches!(budget(guard).limit, Limit::Neither) => {
            format!("{} sets no limit, which permits no eviction. Give it maxUnavailable: 1", budget(guard))
        }
        Refusal::NothingExpected(guard) => format!(
            "{} finds no replica count among its pods' owners to compute {} from. Give it a whole number as minAvailable",
            budget(guard),
            budget(guard).limit
        ),
        Refusal::TooFewHealthy(position) => {
            let (guard, healthy) = (&world.guards.all[position], state.healthy[position]);
            let (needs, remedy) = (plural(guard.desired, "ready pod"), to_unblock(world, state, pod, guard, waits_for));
            format!("{} ({}) needs {needs}, and has {healthy}. {remedy}", guard.budget, guard.budget.limit)
        }
    };
    let when = if world.workload_of(pod).nature == Nature::Job {
        "cannot be evicted while it runs"
    } else {
        "can never be evicted"
    };
    format!("Pod \"{name}\" {when}: {reason}.")
}

fn to_unblock(world: &World, state: &State, pod: usize, guard: &Guard, waits_for: Option<Obstacle>) -> String {
    let votes = world.quorums.of_pod[pod].map(|quorum| world.quorums.all[quorum].votes);
    let remedy = match (waits_for, world.workload_of(pod).nature) {
        _ if !state.whereabouts[pod].is_ready => "The pod is not ready, so set unhealthyPodEvictionPolicy: AlwaysAllow",
        (Some(obstacle), _) => return format!("A replacement would lift that, but {}", no_room(obstacle)),
        (_, Nature::Job) => "Let it finish first, or leave it out of the budget's selector",
        (_, Nature::Bare) => "Lower the budget, or give the pod a controller",
        _ if guard.desired < guard.attainable => return "Bring its other pods back to ready first".to_owned(),
        _ if guard.desired < guard.wanted => return "Some of its pods do not exist, so find out why first".to_owned(),
        _ if votes == Some(2) => "Two voters survive no eviction, so run a third before you permit one",
        _ if world.quorums.lone.contains(&pod) => "Grow it to 3 members, or accept a gap with maxUnavailable: 1",
        _ if guard.wanted == 1 => "If it can run twice, run 2 replicas; otherwise accept a gap with maxUnavailable: 1",
        _ => "Use maxUnavailable: 1",
    };
    match controller(guard.budget.object) {
        Some(owner) => format!("{remedy}. {} \"{}\" owns the budget, so make the change there", owner.kind, owner.name),
        None => remedy.to_owned(),
    }
}

fn domain(topology_key: &str) -> &str {
    if topology_key == HOSTNAME { "node" } else { topology_key }
}

/// A clause and a remedy.
fn no_room(obstacle: Obstacle) -> String {
    match obstacle {
        Obstacle::Selectors => {
            "no remaining node is ready, is not cordoned, and meets its node name, selector, affinity and tolerations. Add one that does"
                .to_owned()
        }
        Obstacle::Volume(name) => format!(
            "its volume \"{name}\" can be attached to no remaining node. Add a node beside that volume, or replicate the data"
        ),
        Obstacle::Avoidance(key) => {
            format!("required anti-affinity leaves it no {}. Add one, or make the term preferred", domain(key))
        }
        Obstacle::Affinity(key) => {
            format!("its required pod affinity is met in no {} that remains. Make the term preferred", domain(key))
        }
        Obstacle::Spread(key, limit) => {
            let remedy = match limit {
                SpreadLimit::MinDomains => ". Lower its minDomains, or set",
                SpreadLimit::CordonedDomains => ", as an emptied domain still counts. Set nodeTaintsPolicy: Honor, or",
                SpreadLimit::Skew => ". Raise its maxSkew, or set",
            };
            format!("its spread constraint on {key} allows no more skew{remedy} whenUnsatisfiable: ScheduleAnyway")
        }
        Obstacle::Port(number) => format!("host port {number} is taken on each node that it may use. Add a node"),
        Obstacle::Resource("pods") => "each node that it may use has all the pods that it takes. Add a node".to_owned(),
        Obstacle::Resource(name) => {
            format!("no node that it may use has enough {name} free. Add a node, or lower its requests")
        }
    }
}

pub(super) fn stranded(world: &World, pod: usize, count: usize, obstacle: Obstacle) -> String {
    let more = if count > 1 { format!(", and {} more,", count - 1) } else { String::new() };
    format!("The replacement of pod \"{}\"{more} stays Pending: {}.", world.pods[pod].name, no_room(obstacle))
}

pub(super) fn down(world: &World, pod: usize, ready_before: i64, recovers: bool, disturbance: Disturbance) -> String {
    let workload = world.workload_of(pod);
    if workload.nature == Nature::Bare {
        return format!("{workload} has no owner, so nothing replaces it. Run it under a Deployment or a StatefulSet.");
    }
    let has_other_pods = workload.pods.iter().any(|other| *other != pod && world.pods[*other].phase != Phase::Over);
    let until = if recovers { "until a replacement is ready" } else { "and gets none back" };
    let remedy = match (ready_before, world.guards.over[pod].first()) {
        (1, _) if has_other_pods => "Bring its other pods back to ready first".to_owned(),
        (1, _) if world.quorums.lone.contains(&pod) => "Grow it to 3 members, or plan for the gap".to_owned(),
        (1, _) => "If it can run twice, run 2 replicas on different nodes; otherwise plan for the gap".to_owned(),
        _ if disturbance == Disturbance::Loss => {
            "Spread its pods over more nodes and zones, with topologySpreadConstraints".to_owned()
        }
        (_, Some(guard)) => {
            format!("{} lets them all go at once; use maxUnavailable: 1", world.guards.all[*guard].budget)
        }
        (_, None) => "Add a PodDisruptionBudget with maxUnavailable: 1".to_owned(),
    };
    let lost =
        if ready_before == 1 { "its only ready pod".to_owned() } else { format!("all its {ready_before} ready pods") };
    format!("{workload} loses {lost}, {until}. {remedy}.")
}

pub(super) fn quorum_lost(
    world: &World,
    pod: usize,
    quorum: &Quorum,
    [before, left]: [i64; 2],
    disturbance: Disturbance,
) -> String {
    let (workload, votes) = (world.workload_of(pod), quorum.votes);
    let group =
        quorum.program.as_ref().map_or(workload.to_string(), |program| format!("the {program} group of {workload}"));
    let remedy = match world.guards.over[pod].first() {
        _ if votes == 2 => "Run 3 members".to_owned(),
        _ if before - left == 1 => "Bring its other members back to ready first".to_owned(),
        _ if disturbance == Disturbance::Loss => {
            "Spread the members over three nodes and zones, with topologySpreadConstraints".to_owned()
        }
        Some(guard) => format!("{} lets too many go at once; use maxUnavailable: 1", world.guards.all[*guard].budget),
        None => "Add a PodDisruptionBudget with maxUnavailable: 1".to_owned(),
    };
    let doubt = if quorum.is_guess { ", if they vote" } else { "" };
    format!(
        "Only {left} of the {votes} members of {group} would stay ready, and it needs {}{doubt}. {remedy}.",
        quorum.majority()
    )
}

pub(super) fn failover(world: &World, pod: usize, has_standby: bool) -> Option<String> {
    let lease = world.leases.get(&pod)?;
    let wait = lease
        .seconds
        .map_or("until that expires".to_owned(), |seconds| format!("for up to {seconds} s, and one retry"));
    let then = if has_standby {
        "A shorter lease shortens that"
    } else {
        "No standby stays ready, so a new pod must start too; a replica on a node that stays would avoid that"
    };
    Some(format!(
        "Pod \"{}\" holds the Lease \"{}\", so nothing leads {wait}. {then}.",
        world.pods[pod].name, lease.name
    ))
}
