//! Which budgets select which workloads.

use super::Context;
use crate::catalog::resources::{BUDGETS, WORKLOADS};
use crate::json::Node;
use crate::model::budget::Budget;
use crate::model::counted::Counted;
use crate::model::{Subject, meta, pods};

/// Two budgets already make a pod impossible to evict, so finding more adds only time.
const MOST_BUDGETS_PER_POD: usize = 8;

impl<'a> Context<'_, 'a> {
    fn is_written_budget(&self, name: &str) -> bool {
        matches!(self.subject, Subject::Budget(written) if written.name == name)
    }

    fn read_budget(&self, name: &'a str, object: Node<'a>) -> Option<Budget<'a>> {
        self.readable(BUDGETS.resource.kind, object, Budget::read(name, object))
    }

    /// The budgets, other than the one being written, that select pods with these labels.
    pub fn stored_budgets_over(&self, labels: Node<'a>) -> Option<Vec<Budget<'a>>> {
        let stored = self.list(&BUDGETS)?.budgets_near(labels).filter(|entry| !self.is_written_budget(entry.name));
        let budgets = stored.filter_map(|entry| self.read_budget(entry.name, entry.object));
        Some(budgets.filter(|budget| budget.selects(labels)).take(MOST_BUDGETS_PER_POD).collect())
    }

    pub fn has_other_budgets(&self) -> bool {
        self.list(&BUDGETS).is_some_and(|listing| listing.all().iter().any(|entry| !self.is_written_budget(entry.name)))
    }

    /// Another budget with the same selector.
    pub fn twin_of(&self, budget: &Budget<'a>) -> Option<Budget<'a>> {
        let selector = budget.selector?;
        let others = self.list(&BUDGETS)?.budgets_like(selector).filter(|entry| entry.name != budget.name);
        others
            .filter_map(|entry| self.read_budget(entry.name, entry.object))
            .find(|other| other.selector.is_some_and(|other| other.same_as(&selector)))
    }

    /// The workloads whose pods a budget selects, each with its pods' labels. `None` if some cannot be seen.
    pub fn workloads_under(&self, budget: &Budget<'a>) -> Option<Vec<(Counted<'a>, Node<'a>)>> {
        let mut selected = Vec::new();
        let Some(selector) = budget.selector else { return Some(selected) };
        let written = match self.subject {
            Subject::Counted(workload) if workload.is_workload() => Some(workload),
            _ => None,
        };
        let is_written = |workload: &Counted| {
            written.is_some_and(|written| (written.kind.name, written.name) == (workload.kind.name, workload.name))
        };
        for source in WORKLOADS {
            let kind =
                self.settings.kind(meta::split_api_version(source.resource.api_version).0, source.resource.kind)?;
            for entry in self.list(source)?.workloads_near(selector) {
                let labels = pods::labels(entry.object);
                if selector.selects(labels) {
                    let workload =
                        self.readable(kind.name, entry.object, Counted::read(kind, entry.name, entry.object))?;
                    if !is_written(&workload) && !workload.is_left_to_owner() && workload.workload_ref().is_none() {
                        selected.push((workload, labels));
                    }
                }
            }
        }
        if let Some(written) = written {
            let pods = self.pods(&written).ok()??;
            selected.extend(selector.selects(pods.labels).then_some((written, pods.labels)));
        }
        let mut rollouts = Vec::new();
        for (deployment, labels) in &selected {
            rollouts.extend(
                self.rollouts_using(deployment)
                    .into_iter()
                    .filter(|rollout| !is_written(rollout))
                    .map(|rollout| (rollout, *labels)),
            );
        }
        selected.append(&mut rollouts);
        Some(selected)
    }
}
