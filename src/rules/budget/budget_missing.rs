//! A workload with two or more replicas should have a budget.

use crate::k8s::meta::ObjectName;
use crate::lookup::AUTOSCALERS;
use crate::lookup::kinds::budget::BUDGETS;
use crate::rules::api::{Breach, Check, Culprit, Deletion, Finding, Findings, Needs, Occasion, Rule, Stance, Workload};

pub const RULE: Rule = Rule {
    id: "budget-missing",
    stance: Stance::Off,
    finds: "two or more replicas with no PodDisruptionBudget",
    explanation: "Without a budget, drains can evict every replica at once. The rule uses the highest count that the \
        workload can reach. With deny, the budget must be created before the workload, as Helm does. Deleting a \
        workload's last budget only gets a warning.",
    remedy: "Add a PodDisruptionBudget that selects the pod template's labels, with maxUnavailable: 1.",
    repair: None,
    needs: Needs { kinds: &[&[&BUDGETS], AUTOSCALERS], occasion: Occasion::NewCountOrLabels, ..Needs::NOTHING },
    checks: &[Check::Workload(check), Check::Delete(check_delete)],
    repairer: None,
};

fn check_delete<'a>(deletion: &Deletion<'_, 'a>) -> Findings<'a> {
    deletion.subject.budget().map_or(Ok(Vec::new()), |_| deletion.check_bereft(check))
}

fn check<'a>(workload: &Workload<'_, 'a>) -> Findings<'a> {
    let Some((count, autoscaler)) = workload.several() else { return Ok(Vec::new()) };
    if workload.budgets().is_none_or(|mut budgets| budgets.next().is_some()) {
        return Ok(Vec::new());
    }
    let finding = Finding::fragile(
        Breach::of("budget"),
        Culprit::Most,
        format!(
            "no PodDisruptionBudget selects the pods of {}, so drains can evict all {count} at once",
            workload.scalable
        ),
        "Add one with maxUnavailable: 1",
    );
    Ok(vec![finding.resting_on(autoscaler).resting_on([ObjectName { kind: BUDGETS.resource.kind, name: "" }])])
}
