//! A manifest that a change leaves alone is still written at every sync, over whatever its autoscaler chose.

use replica_guard::{Action, Engine, Request, Verdict};

const RULES_ABOUT_SYNCING: [&str; 2] = ["autoscaler-fight", "autoscaler-floor"];

/// What syncing the manifest would come to `after` the change, and did not `before` it.
pub(crate) fn newly_at_odds<'a>(manifest: &Request<'a>, after: &Engine<'a>, before: &Engine<'a>) -> Verdict<'a> {
    let mut verdict = after.review(manifest);
    verdict.rulings.retain(|ruling| RULES_ABOUT_SYNCING.contains(&ruling.rule));
    if !verdict.rulings.is_empty() {
        let inherited = before.review(manifest).rulings;
        verdict.rulings.retain(|ruling| inherited.iter().all(|old| old.rule != ruling.rule));
    }
    let repaired = verdict.rulings.iter().find(|ruling| ruling.action == Action::Fix);
    verdict.edits.retain(|edit| repaired.is_some_and(|ruling| ruling.path == edit.path));
    verdict
}
