//! The form of an entry of `customKinds` or `programs`. The files in `catalog/` have the same.

use super::shape::{Cases, Key, Shape, key, required};

const TEXTS: Shape = Shape::Named("texts", || &Shape::OneOrMany(&Shape::Text));
const PATH: Shape = Shape::Named("path", || &Shape::OneOrMany(&Shape::Scalar));
const HAZARD: Shape = Shape::Named("hazard", || &Shape::Map(&[GUARD, EFFECT_KEYS]));
const WHEN: Shape = Shape::Named("condition", || &CONDITION);
const COUNTS: Shape = Shape::Named("counts", || &Shape::Cases(&Cases { when: WHEN, then: Shape::Count }));
const EFFECT: Shape = Shape::Map(&[EFFECT_KEYS]);

static CONDITION: Shape = Shape::OrBool(&Shape::Map(&[VALUE, CONDITION_KEYS]));

#[rustfmt::skip]
const VALUE: &[Key] = &[
    key("path", PATH, "A field."),
    key("setting", TEXTS, "A program's setting by its names, the strongest first: --flag, $VARIABLE, a key in a file, or $@ for the operands."),
];

#[rustfmt::skip]
const CONDITION_KEYS: &[Key] = &[
    key("holds", Shape::OneOrMany(&Shape::Scalar), "The value is, or lists, one of these. With no test, the value must be set."),
    key("contains", TEXTS, "One of these is a part of the value, or of one in its list."),
    key("isOn", Shape::Bool, "The value is set, and not to false, 0 or nothing."),
    key("atLeast", Shape::Count, "The value, or the length of a list, is this or more."),
    key("namesOwnPods", Shape::Bool, "The value names one of the workload's pods."),
    key("whenAbsent", Shape::Bool, "The answer where the value is not set."),
    key("word", TEXTS, "One of these is on the command line."),
    key("mentions", TEXTS, "One of these is on the command line, or anywhere in its script."),
    key("anywhere", TEXTS, "One of these is a part of some argument or variable, in any case."),
    key("image", TEXTS, "The image's repository ends in one of these."),
    key("before", Shape::Text, "The image's tag is an earlier version."),
    key("port", Shape::Count, "The container declares this port."),
    key("stateful", Shape::Bool, "The workload's pods have fixed names, as a StatefulSet's do."),
    key("plain", Shape::Bool, "The pod spec shows all its configuration: it has no command, no init container, and no mounted ConfigMap or Secret."),
    key("probe", Shape::Map(&[PROBE]), "Such a probe holds back the container's readiness."),
    key("not", WHEN, "This does not hold."),
    key("all", Shape::List(&WHEN), "All of these hold."),
    key("any", Shape::List(&WHEN), "One of these holds."),
];

const PROBE: &[Key] = &[
    key("paths", TEXTS, "Whole HTTP paths, or gRPC services."),
    key("phrases", TEXTS, "Parts of a path or of a command."),
    key("unless", TEXTS, "Parts that make it another probe, where they start a word."),
];

const EFFECT_KEYS: &[Key] = &[
    key("breaks", Shape::Text, "What happens, where that stops the service or loses a quorum or data."),
    key("fragile", Shape::Text, "What happens, where it works until the next failure or the operator refuses it."),
];

#[rustfmt::skip]
const GUARD: &[Key] = &[
    key("when", WHEN, "It applies only where this surely holds."),
    key("unless", WHEN, "It does not apply where this surely holds."),
];

const NEED: Shape = Shape::Named("need", || &Shape::Map(&[VALUE, GUARD, EFFECT_KEYS, NEED_KEYS]));
#[rustfmt::skip]
const NEED_KEYS: &[Key] = &[
    key("default", COUNTS, "The value where it is not set."),
    key("count", Shape::Count, "A fixed value, in place of a path or a setting."),
    key("ofOwner", Shape::Bool, "Its fields are those of the object that siblings names as the owner."),
    key("times", Shape::Count, "Multiplies the value."),
    key("plus", Shape::Count, "Is added after that."),
    key("less", Shape::List(&PATH), "Lists whose lengths are taken off."),
    key("majority", Shape::Bool, "Half the value, plus one, is enough."),
    key("cappedBy", Shape::List(&TEXTS), "Settings, to the greatest of which the program lowers the value."),
    key("uncapped", WHEN, "Where it does not."),
    key("among", Shape::Text, "Who counts: voters, data, or a pool's name. By default, every pool of the group."),
    key("onDecrease", Shape::Bool, "Only a decrease to below it is a finding."),
    key("guess", Shape::Bool, "The finding is a guess."),
];

#[rustfmt::skip]
const EACH: &[Key] = &[
    key("name", Shape::Text, "Its name, for messages and acknowledgements."),
    key("each", PATH, "A list, with one of these for each item. Other paths then start at the item, unless they begin with a dot."),
    key("namePath", PATH, "The field that names an item. By default, name."),
    key("when", WHEN, "It exists only where this holds."),
];

/// A group or a kind that has no `pools` is its own only pool.
#[rustfmt::skip]
const POOL: &[Key] = &[
    key("replicasPath", PATH, "The count. Required for a kind not in the catalog, unless it has pools or groups."),
    key("overriddenBy", PATH, "Another field, which wins where it is set."),
    key("lengthOf", PATH, "A list, whose length wins where it is greater."),
    key("defaultReplicas", COUNTS, "The count when the field is omitted."),
    key("pinnedAt", COUNTS, "The count, whatever is written."),
    key("zero", Shape::Cases(&Cases { when: WHEN, then: Shape::OneOf(&["parked", "default"]) }), "0 is a way to stop it, or stands for the default."),
    key("allowed", Shape::Cases(&Cases { when: WHEN, then: Shape::List(&Shape::CountOrRange) }), "The only counts permitted, unless bounds say otherwise."),
    key("votes", WHEN, "Where its members vote. Where this does not hold, no setting makes them."),
    key("holdsData", WHEN, "Where its members hold data."),
    key("decrease", Shape::Cases(&Cases { when: WHEN, then: Shape::OneOf(&["orderly", "blunt", "oneByOne", "refused"]) }), "What becomes of the members that go."),
    key("fixed", HAZARD, "Why its count cannot change once it has started."),
    key("alone", HAZARD, "What comes of a second member, where they form no cluster."),
    key("ifRemoved", HAZARD, "What comes of removing it while it has members."),
    key("copies", NEED, "How many copies of its data it keeps, and what comes of losing that many members at once."),
    key("most", NEED, "The highest count that the operator accepts, and what comes of more."),
    key("counts", Shape::Text, "What it counts, if not replicas, such as shard. Bounds then reach it only by naming it in pools."),
    key("budget", Shape::Map(&[GUARD, BUDGET]), "The PodDisruptionBudget that the operator makes for it."),
];

#[rustfmt::skip]
const BUDGET: &[Key] = &[
    key("path", PATH, "A map in which its author can give minAvailable or maxUnavailable. In an empty budget, it is the pool's own item."),
    key("minAvailable", Shape::Cases(&Cases { when: WHEN, then: Shape::Scalar }), "The operator's own choice, where that gives neither."),
    key("remedy", Shape::Text, "What to do where it blocks every drain."),
];

#[rustfmt::skip]
pub(super) const MEMBERS: &[Key] = &[
    key("title", Shape::Text, "The program's name in messages."),
    key("even", Shape::OneOf(&["wasteful", "denied", "fatal", "handled", "twoIsTooFew"]), "What an even number of voters means."),
    key("mostVotes", Shape::Count, "The most members that vote."),
    key("removal", Shape::Text, "How a member is removed safely, as an instruction."),
    key("needs", Shape::List(&NEED), "The least counts that its settings demand."),
];

#[rustfmt::skip]
const GROUP: &[Key] = &[
    key("pools", Shape::List(&Shape::Named("pool", || &Shape::Map(&[EACH, POOL]))), "Its counts. Their votes are summed."),
    key("siblings", Shape::Map(&[SIBLINGS]), "Objects of the same API group that hold more of its pools."),
];

#[rustfmt::skip]
const SIBLINGS: &[Key] = &[
    required("kind", Shape::Text, "Their kind."),
    required("owner", Shape::Text, "The kind that they all belong to."),
    required("ownerPath", PATH, "The field in which each names its owner."),
    key("listedAt", PATH, "The owner's list of their names."),
];

#[rustfmt::skip]
const KIND: &[Key] = &[
    required("group", Shape::TextOrNothing, "The API group, which is empty for the core group."),
    required("kind", Shape::Text, "The kind."),
    key("plural", Shape::Text, "The resource name, by which /scale is recognised. Required for a kind not in the catalog."),
    key("version", TEXTS, "The API versions to grant look-ups for, the preferred one first, so that /scale can see the parent."),
    key("quorum", Shape::Bool, "The members vote, and an even count is denied."),
    key("scale", Shape::OrBool(&Shape::Text), "The pool that /scale sets, or false if it has no /scale. By default, its only pool."),
    key("controlPlane", Shape::Bool, "It is a Kubernetes control plane."),
    key("podTemplate", PATH, "Its pod template. It then gets every rule about workloads."),
    key("rollsOutLike", Shape::OneOf(&["Deployment", "StatefulSet", "Rollout", "DeploymentConfig", "CloneSet"]), "The kind whose update strategy it has."),
    key("leftToOwner", Shape::Bool, "It is not judged while a controller owns it."),
    key("ownerSetsCount", WHEN, "Where a service account's write to an owned one is its controller's. By default, everywhere."),
    key("unsafe", WHEN, "The operator's own switch for unsafe counts, which acknowledges any change."),
    key("groups", Shape::List(&Shape::Map(&[EACH, MEMBERS, GROUP, POOL])), "Sets of pools that are judged apart."),
    key("votingPods", Shape::List(&Shape::Map(&[VOTING_PODS])), "For simulate: its pods that vote, where no StatefulSet owns them."),
];

#[rustfmt::skip]
const VOTING_PODS: &[Key] = &[
    required("title", Shape::Text, "The program's name in messages."),
    required("labels", Shape::Labels, "The labels that they have."),
    required("groupedBy", Shape::Text, "The label that the pods of one group agree on."),
];

/// What a group or a pool has that a kind has not.
pub const ONE_OF_SEVERAL: Shape = Shape::Map(&[EACH]);

pub const CUSTOM_KIND: Shape = Shape::Map(&[KIND, POOL, MEMBERS, GROUP]);

#[rustfmt::skip]
const MATCHING: &[Key] = &[
    key("image", Shape::Text, "A glob on the image, with or without its tag."),
    key("images", TEXTS, "In place of a glob, the ends of repository names, which match in any registry or mirror."),
    key("command", TEXTS, "In place of an image, words that must all be on the command line, or all in the readiness probe. A final * stands for any ending."),
    key("when", WHEN, "Tells the program from the others in its image."),
];

#[rustfmt::skip]
pub(super) const ELECTION: &[Key] = &[
    key("flag", Shape::Text, "The flag that switches election, such as --ha."),
    key("env", Shape::Text, "The variable that switches election, in place of a flag."),
    key("election", Shape::OneOf(&["enabled", "disabled", "singleton", "not-needed"]), "What holds when no switch is written."),
    key("switch", Shape::OneOf(&["bare", "file", "none"]), "The flag takes no =value, or only a file can switch election, or nothing can."),
    key("switchSince", Shape::Text, "The first version that takes the switch."),
    key("aliases", TEXTS, "Other flags and variables that switch election."),
    key("aliasesSince", Shape::Text, "The first version that reads those."),
    key("electsSince", Shape::Text, "The first version that elects at all."),
    key("activeActive", Shape::Bool, "Every replica serves, and the leader only does a chore."),
    key("lease", Shape::Text, "The lease that it takes when none is named."),
    key("leaseNamespace", Shape::Text, "The namespace of its Lease, where that is not the pod's own but what --namespace gives, or else this."),
    key("locksElsewhere", Shape::Bool, "By default, its lock is not a Lease in the pod's own namespace."),
    key("timings", Shape::Map(&[TIMINGS]), "Its default timings, in seconds."),
    key("leaderOnly", WHEN, "Where only the leader is ever ready."),
];

#[rustfmt::skip]
const TIMINGS: &[Key] = &[
    key("lease", Shape::Count, "The lease duration. Given alone, the deadline is half of it and the retry period a quarter."),
    key("renew", Shape::Count, "The renew deadline."),
    key("retry", Shape::Count, "The retry period. Given alone, the lease is 6 of them and the deadline 5."),
];

#[rustfmt::skip]
pub(super) const CLUSTER: &[Key] = &[
    key("role", Shape::OneOf(&["voter", "non-voter"]), "Whether its pods vote."),
    key("runs", Shape::Text, "The clustered program of the catalog that a renamed image is a copy of, such as etcd."),
    key("name", Shape::Text, "A clustered program's id. The keys below need one."),
    key("format", Shape::OneOf(&["properties", "yaml", "json", "braces", "xml"]), "The format of a file whose name does not tell."),
    key("votes", WHEN, "Where the pods of a StatefulSet vote."),
    key("mayVote", WHEN, "Where that is unknown, this makes it a guess."),
    key("neverVotes", WHEN, "Where they do not, whatever votes says."),
    key("votersFrom", TEXTS, "The setting that says how many of the pods vote."),
    key("arbiter", WHEN, "Where its pods hold no data, and only break ties."),
    key("leavesCleanly", WHEN, "Where a member that is stopped leaves the vote."),
    key("draining", Shape::Text, "How a member's data is moved off, as an instruction, where removal does not do that."),
    key("afterRemoval", Shape::Text, "In place of removal: what to do once the members have stopped, as an instruction."),
    key("addition", Shape::Text, "How to grow past a setting that repeats the count, as a sentence."),
    key("leavesOneOut", Shape::Bool, "Of an even number of voters it leaves one out of the vote, so that losing just half is a guess."),
    key("increase", Shape::OneOf(&["free", "oneByOne"]), "Whether new, empty members can outvote the old ones."),
    key("holdsData", WHEN, "Where its pods count towards needs. By default, everywhere."),
    key("sameCluster", Shape::OrBool(&TEXTS), "The workloads of one release are one cluster if they agree on this setting, or with true, always."),
    key("repeats", Shape::List(&Shape::Map(&[GUARD, REPEAT])), "The settings that repeat the count."),
    key("alone", Shape::Map(&[GUARD, EFFECT_KEYS, ALONE]), "What comes of a second pod, where they form no cluster."),
    key("copies", NEED, "How many pods hold each piece of its data, and what comes of removing that many at once."),
    key("waitsForPeers", WHEN, "Where a pod is ready only once most of them are up."),
    key("needsPeersToStart", WHEN, "Where that holds at the first start too, so that the finding is certain."),
    key("writer", Shape::OneOf(&["alone", "ownsItsFolder", "dependsOnDatabase", "dependsOnVolume"]), "What several pods on one volume come to."),
    key("dataPaths", TEXTS, "Parts of its data folder's path, besides data and /var/lib/."),
    key("clients", TEXTS, "How the names of the other programs in its image end, such as -cli."),
];

const ALONE: &[Key] = &[
    key("remedy", Shape::Text, "How to make them a cluster, as an instruction."),
    key("guess", Shape::Bool, "The finding is a guess."),
];

#[rustfmt::skip]
const REPEAT: &[Key] = &[
    required("form", Shape::OneOf(&["hosts", "voters", "number", "total", "one"]), "A list of hosts; one in which all vote; a count of its pods, or of the cluster's; or a mode that takes one pod."),
    key("setting", TEXTS, "Its names, the strongest first."),
    key("default", Shape::Count, "A number's value where it is not set."),
    key("because", Shape::Text, "For one: what makes it run as one pod."),
    key("firstStart", Shape::Bool, "It counts only at the first start, and may go stale afterwards."),
    key("isMembership", Shape::Bool, "The program keeps no other record of its members, so the vote follows this list once the pods restart."),
    key("ifLonger", HAZARD, "What may come of naming more pods in it while the cluster runs. The finding is a guess."),
    key("ifMore", EFFECT, "What comes of more pods than it says. Without this, they join all the same."),
    key("ifFewer", Shape::Text, "What comes of fewer."),
    key("fixed", EFFECT, "Why it cannot follow a new count."),
];

pub const PROGRAM: Shape = Shape::Map(&[MATCHING, ELECTION, CLUSTER, MEMBERS]);
