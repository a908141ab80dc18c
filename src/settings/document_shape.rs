//! The form of the settings. Validation, the JSON Schema and Rancher's form all read it.

use super::entry_shapes::{CUSTOM_KIND, PROGRAM};
use super::shape::{Key, Shape, key, required};

const TEXTS: Shape = Shape::List(&Shape::Text);

/// The top-level keys. The first value of each choice is its default.
#[rustfmt::skip]
pub const SETTINGS: &[Key] = &[
    key("profile", Shape::OneOf(&["standard", "strict"]), "Whether only what breaks is denied, or also what is fragile, under the rules marked so."),
    key("rules", Shape::Actions { wildcard: false }, "The action of each rule, in place of its default."),
    key("overrides", Shape::List(&Shape::Map(&[OVERRIDE])), "Other actions for some users or objects. For each rule, the first entry that matches and names it wins."),
    key("bounds", Shape::List(&Shape::Map(&[BOUNDS])), "Limits on counts. For each key, the first entry that matches and gives it wins."),
    key("customKinds", Shape::List(&CUSTOM_KIND), "Kinds that hold a count, added to or overriding the catalog."),
    key("programs", Shape::List(&PROGRAM), "How programs elect a leader and whether they vote, added to or overriding the catalog."),
    key("preflight", Shape::OneOf(&["auto", "required", "skip"]), "Whether look-ups are made when possible, must work, or are never made."),
    key("lookupScope", Shape::OneOf(&["mixed", "namespace", "cluster"]), "Whether the policy server watches a kind in each namespace, or once for the cluster. mixed watches quotas, LimitRanges and add-ons once. Verdicts are the same."),
    key("existingViolations", Shape::OneOf(&["allow", "deny"]), "Whether an update may keep a violation that it does not worsen."),
    key("singletonStrategy", Shape::OneOf(&["Recreate", "NoSurge"]), "The rollout strategy that a repair gives a lone controller."),
    key("repeatDenialsAsWarnings", Shape::Bool, "Copies each denial into the warnings, which monitor mode passes on."),
    key("repairedEarlier", TEXTS, "Has no effect, and can be removed."),
];

#[rustfmt::skip]
const OVERRIDE: &[Key] = &[
    required("reason", Shape::Text, "Why the override exists."),
    key("users", TEXTS, "Globs, one of which must match the user name."),
    key("groups", TEXTS, "Globs, one of which must match one of the user's groups."),
    key("match", Shape::Map(&[MATCH]), "The objects, of any kind, that the override covers."),
    required("rules", Shape::Actions { wildcard: true }, "The actions. \"*\" stands for every rule that is not ignored."),
];

#[rustfmt::skip]
const BOUNDS: &[Key] = &[
    key("match", Shape::Map(&[MATCH]), "The objects that the entry covers. Without kinds, only the workload kinds."),
    key("pools", TEXTS, "Globs on the names of the pools that it covers, in a kind that has several. By default, all that count replicas."),
    key("min", Shape::Count, "The lowest count. min, max and allowed count as one key."),
    key("max", Shape::Count, "The highest count."),
    key("allowed", Shape::List(&Shape::CountOrRange), "The only counts permitted, as numbers and inclusive ranges."),
    key("allowZero", Shape::Bool, "0 is a parked state: within bounds, and needing no acknowledgement."),
    key("quorum", Shape::Bool, "The members vote."),
    key("acknowledgeBelow", Shape::Count, "A decrease that ends below this needs acknowledging."),
    key("minAutoscalerSpread", Shape::Count, "The least gap between an autoscaler's minimum and maximum."),
    key("spreadKeys", TEXTS, "The topology keys over which spread-missing demands that pods are spread."),
    key("reason", Shape::Text, "Why the entry exists. The findings that it causes show this."),
];

#[rustfmt::skip]
const MATCH: &[Key] = &[
    key("kinds", TEXTS, "Kind or Kind.group."),
    key("names", TEXTS, "Globs on the name."),
    key("namespaces", TEXTS, "Globs on the namespace."),
    key("labelSelector", Shape::Map(&[SELECTOR]), "A selector on the object's labels."),
    key("namespaceSelector", Shape::Map(&[SELECTOR]), "A selector on the namespace's labels."),
];

const SELECTOR: &[Key] = &[
    key("matchLabels", Shape::Labels, "Labels that must all be present."),
    key("matchExpressions", Shape::List(&Shape::Map(&[EXPRESSION])), "Requirements that must all hold."),
];

const EXPRESSION: &[Key] = &[
    required("key", Shape::Text, "The label."),
    required("operator", Shape::OneOf(&["In", "NotIn", "Exists", "DoesNotExist"]), "How the label is tested."),
    key("values", TEXTS, "For In and NotIn."),
];
