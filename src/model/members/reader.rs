//! Reads each container of a workload by the catalog's entry for its program.

use bumpalo::Bump;

use super::member::{Member, RepeatedCount};
use crate::catalog::{Catalog, Clustered, Form, Repeat, Whence};
use crate::model::confidence::Confidence;
use crate::model::evidence::{Evidence, Number};
use crate::model::hosts::Hosts;
use crate::model::need::Need;
use crate::model::pod_template::{Container, PodTemplate};
use crate::model::process::{ConfigMaps, Process, Recording, Value};
use crate::model::scalable::Scalable;

const RELEASE_LABELS: [&str; 2] = ["app.kubernetes.io/instance", "release"];

/// Whether some image is a clustered program's. It settles an ordinary workload without reading anything else.
pub fn may_have_members<'a>(workload: &Scalable<'a>, catalog: &Catalog<'a>) -> bool {
    let containers = workload.template().get("spec").get("containers").items();
    containers
        .iter()
        .any(|one| catalog.programs_in(one.get("image").or_empty()).any(|program| program.clustered.is_some()))
}

/// A container that cannot be read is none: the rules that read its election report it.
#[inline(never)]
pub fn read<'a>(
    workload: &Scalable<'a>,
    catalog: &Catalog<'a>,
    namespace: &'a str,
    arena: &'a Bump,
    config_maps: &dyn ConfigMaps<'a>,
) -> Vec<Member<'a>> {
    let pods = workload.kind.pod_template.as_ref().map(|field| PodTemplate::read(workload.node(), field));
    let Some(Ok(pods)) = pods else { return Vec::new() };
    let read_as = |container: Container<'a>, program: &'a Clustered<'a>| {
        let recording = Recording::of(config_maps);
        let process = Process::read(container.node, pods.spec, program.format, namespace, arena, &recording).ok()?;
        let is_running = !process.line.is_idle() && workload.process_evidence(&process).surely(&program.when);
        let member = is_running.then(|| member(workload, &process, program, container, pods))?;
        Some(Member { rests_on: recording.read(), ..member })
    };
    let containers = pods.containers().unwrap_or_default().into_iter();
    containers
        .filter_map(|one| catalog.programs_in(one.image()).find_map(|program| read_as(one, program.clustered?)))
        .collect()
}

fn member<'p, 'a>(
    workload: &Scalable<'a>,
    process: &'p Process<'p, 'a>,
    program: &'a Clustered<'a>,
    container: Container<'a>,
    pods: PodTemplate<'a>,
) -> Member<'a> {
    let evidence = workload.process_evidence(process);
    // Pods without a fixed name cannot be members that the others remember.
    let can_vote = !program.votes.is_never() && workload.is_stateful_set() && !evidence.surely(&program.never_votes);
    let vote = can_vote.then(|| match evidence.shows(&program.votes) {
        Some(votes) => votes.then_some(Confidence::Certain),
        None => evidence.surely(&program.may_vote).then_some(Confidence::Guess),
    });
    let (vote, votes) = (vote.flatten(), vote.flatten().is_some());
    let holds_data = !program.needs.is_empty() && evidence.surely(&program.holds_data);
    let waits_for_peers = (votes || program.votes.is_never()) && evidence.surely(&program.waits_for_peers);
    let mut member = Member {
        program,
        container,
        vote,
        leaves_cleanly: votes && evidence.surely(&program.leaves_cleanly),
        is_arbiter: votes && evidence.surely(&program.arbiter),
        most_votes: vote.and_then(|_| evidence.number(Whence::Setting(program.voters_from)).known()),
        holds_data,
        repeats: Vec::new(),
        needs: program.needs.iter().filter(|_| holds_data).filter_map(|need| Need::read(need, &evidence)).collect(),
        alone: program.alone.filter(|(guard, _)| evidence.admits(guard)).map(|(_, alone)| *alone),
        copies: program.copies.and_then(|copies| Need::read(copies, &evidence)),
        waits_for_peers: waits_for_peers
            .then(|| Confidence::certain_if(evidence.surely(&program.needs_peers_to_start))),
        is_ready_only_as_leader: evidence.surely(&program.leader_only),
        rests_on: Vec::new(),
        workload: workload.name,
        release: RELEASE_LABELS.iter().find_map(|label| pods.labels.get(label).as_str()),
        cluster: program.same_cluster.filter(|_| votes || holds_data).and_then(|names| match process.value(names) {
            Value::Known(_, texts) => Some(texts),
            _ => names.is_empty().then(Vec::new),
        }),
        other_voters: Vec::new(),
        names_other_hosts: false,
    };
    for entry in program.repeats.iter().filter(|entry| evidence.admits(&entry.guard)) {
        add_repeat(&mut member, workload, &evidence, entry);
    }
    member
}

fn add_repeat<'a>(
    member: &mut Member<'a>,
    workload: &Scalable<'a>,
    evidence: &Evidence<'_, 'a>,
    entry: &'a Repeat<'a>,
) -> Option<()> {
    let number = |default| match evidence.number(Whence::Setting(entry.setting)) {
        Number::Known(name, count) => Some((Some(name), count)),
        Number::Absent => Some((None, default?)),
        Number::Unknown => None,
    };
    let (name, pods) = match entry.form {
        Form::One(_) => (None, vec![(0, 0)]),
        Form::Total => number(None).map(|(name, count)| (name, vec![(0, count - 1)]))?,
        Form::Number { default } => number(default).map(|(name, count)| (name, vec![(0, count.max(1) - 1)]))?,
        Form::Hosts | Form::Voters => {
            let Value::Known(name, texts) = evidence.setting(entry.setting) else { return None };
            // With ordinals that are skipped, the count does not tell which pods there are.
            let is_numbered =
                workload.is_stateful_set() && workload.node().peek("spec.reserveOrdinals").items().is_empty();
            // A list with none of its own pods is someone else's, or knows them by other names.
            let hosts = Hosts::read(&texts, workload.name).filter(|hosts| !hosts.own.is_empty() && is_numbered)?;
            if entry.form == Form::Voters {
                let voters = hosts.own.len() as i64 - hosts.observers;
                member.most_votes = (hosts.observers > 0).then_some(voters).or(member.most_votes);
                member.vote = member.vote.filter(|_| voters > 0);
                member.other_voters = hosts.others;
            } else {
                member.names_other_hosts = !hosts.others.is_empty();
            }
            let first = workload.first_ordinal();
            (Some(name.to_string()), hosts.own.iter().map(|(low, high)| (low - first, high - first)).collect())
        }
    };
    let if_longer = entry.if_longer.filter(|(guard, _)| evidence.admits(guard)).map(|(_, effect)| *effect);
    member.repeats.push(RepeatedCount { entry, name, if_longer, pods });
    Some(())
}
