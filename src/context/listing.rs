//! The objects of one kind in one namespace, indexed so that joining two kinds takes linear time.

use std::collections::HashMap;

use bumpalo::Bump;

use crate::json::{Json, Node};
use crate::model::selector::{Requirement, Selector};
use crate::model::{meta, pods};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Heading<'a> {
    Everything,
    /// Budgets that demand no particular label value, and so could select any pod.
    AnyPod,
    Target(&'a str),
    Label(&'a str, &'a str),
}

#[derive(Clone, Copy)]
pub struct Entry<'a> {
    heading: Heading<'a>,
    pub name: &'a str,
    pub object: Node<'a>,
}

/// Sorted by heading and then name, so the host's arbitrary order cannot reach a verdict.
#[derive(Clone, Copy, Default)]
pub struct Listing<'a>(&'a [Entry<'a>]);

impl<'a> Listing<'a> {
    pub fn new(kind: &str, objects: &'a [Json<'a>], arena: &'a Bump) -> Self {
        let is_budget = kind == "PodDisruptionBudget";
        let popularity = if is_budget { popularity(objects) } else { HashMap::new() };
        let mut entries = Vec::new();
        for object in objects {
            let (name, spec) = (meta::name(object), object.get("spec"));
            let mut file = |heading| entries.push(Entry { heading, name, object });
            file(Heading::Everything);
            let targets =
                ["scaleTargetRef", "targetRef", "workloadRef"].map(|key| spec.get(key).get("name").or_empty());
            targets.into_iter().filter(|target| !target.is_empty()).for_each(|target| file(Heading::Target(target)));
            label_headings(pods::labels(object)).for_each(&mut file);
            if is_budget {
                // Filed under its rarest demand, a budget is tried against few pods that it does not select.
                let rarest = demands(object).min_by_key(|demand| {
                    headings(*demand).map(|heading| popularity.get(&heading).unwrap_or(&0)).sum::<usize>()
                });
                match rarest {
                    Some(demand) => headings(demand).for_each(file),
                    None => file(Heading::AnyPod),
                }
            }
        }
        entries.sort_unstable_by(|left, right| (left.heading, left.name).cmp(&(right.heading, right.name)));
        entries.dedup_by_key(|entry| (entry.heading, entry.name));
        Self(arena.alloc_slice_copy(&entries))
    }

    fn under(&self, heading: Heading) -> &'a [Entry<'a>] {
        let rest = &self.0[self.0.partition_point(|entry| entry.heading < heading)..];
        &rest[..rest.partition_point(|entry| entry.heading == heading)]
    }

    pub fn all(&self) -> &'a [Entry<'a>] {
        self.under(Heading::Everything)
    }

    /// The autoscalers, Canaries or Rollouts that point at some object of this name.
    pub fn pointing_at(&self, name: &str) -> &'a [Entry<'a>] {
        self.under(Heading::Target(name))
    }

    /// The budgets that might select a pod with these labels.
    pub fn budgets_near(self, labels: Node<'a>) -> impl Iterator<Item = &'a Entry<'a>> {
        label_headings(labels).chain([Heading::AnyPod]).flat_map(move |heading| self.under(heading))
    }

    /// The budgets that might have this very selector.
    pub fn budgets_like(self, selector: Selector<'a>) -> impl Iterator<Item = &'a Entry<'a>> {
        selector.requirements().flat_map(headings).chain([Heading::AnyPod]).flat_map(move |heading| self.under(heading))
    }

    /// The workloads whose pods the selector might select.
    pub fn workloads_near(&self, selector: Selector<'a>) -> Vec<&'a Entry<'a>> {
        let demands = selector.requirements().filter(|requirement| requirement.demanded_values().is_some());
        match demands.min_by_key(|demand| headings(*demand).map(|heading| self.under(heading).len()).sum::<usize>()) {
            Some(demand) => {
                // A value listed twice must not count its workloads twice.
                let distinct = headings(demand)
                    .enumerate()
                    .filter(|(position, heading)| !headings(demand).take(*position).any(|earlier| earlier == *heading));
                distinct.flat_map(|(_, heading)| self.under(heading)).collect()
            }
            None => self.all().iter().collect(),
        }
    }
}

fn label_headings<'a>(labels: Node<'a>) -> impl Iterator<Item = Heading<'a>> {
    labels.members().iter().map(|(key, value)| Heading::Label(key, value.or_empty()))
}

fn headings<'a>(demand: Requirement<'a>) -> impl Iterator<Item = Heading<'a>> {
    demand.demanded_values().unwrap_or_default().iter().map(move |value| Heading::Label(demand.key, value.or_empty()))
}

fn demands<'a>(budget: Node<'a>) -> impl Iterator<Item = Requirement<'a>> {
    let selector = Selector::read(budget.peek("spec.selector")).ok().flatten();
    selector
        .into_iter()
        .flat_map(|selector| selector.requirements())
        .filter(|requirement| requirement.demanded_values().is_some())
}

/// How many budgets demand each label value.
fn popularity<'a>(budgets: &'a [Json<'a>]) -> HashMap<Heading<'a>, usize> {
    let mut counts = HashMap::new();
    for heading in budgets.iter().flat_map(demands).flat_map(headings) {
        *counts.entry(heading).or_default() += 1;
    }
    counts
}
