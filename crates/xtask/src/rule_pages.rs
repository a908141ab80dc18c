//! The manual's page for each rule, from the registry and the examples that the tests run.

use anyhow::Context;
use replica_guard::coverage::BUILT_IN_GRANTS;
use replica_guard::rules::{RULES, Rule, Stance};

const HEADER: &str = "<!-- Written by `make generate`. Do not edit. -->";

/// Each folder of `src/rules`, with the outage that its rules prevent.
const FAMILIES: [(&str, &str); 10] = [
    ("count", "A quorum is lost, or a count leaves its bounds"),
    ("members", "A clustered program is left with the wrong number of members"),
    ("election", "Two controllers act at once, or none does"),
    ("autoscaler", "An autoscaler is undercut, or cannot act"),
    ("budget", "A drain hangs, or takes too much"),
    ("volume", "Two pods meet on one volume"),
    ("rollout", "A rollout never finishes, or stops everything"),
    ("placement", "Pods have nowhere to run, or share one node"),
    ("webhook", "A webhook, an API or DNS loses its last pod"),
    ("crd", "A CRD loses fields that are in use"),
];

const INTRODUCTION: &str = "The rules are grouped by the outage that they prevent. Each page has an example, and \
`replica-guard explain RULE` prints the same text.

A rule whose default is \"by harm\" denies what [breaks](../settings.md#what-is-denied). What is fragile draws a warning, and is \
denied under the strict profile. Its page says which is which. A guess only ever warns.

In a cluster, a rule stays silent wherever it would need a [grant](../installation.md#grants) that you have withheld. \
`configmaps` matters only for a program that keeps its settings in one. The command needs no grants.";

pub fn pages() -> anyhow::Result<Vec<(String, String)>> {
    let pages = RULES.iter().map(|rule| Ok((format!("docs/rules/{}.md", rule.id), page(rule)?)));
    pages.chain([Ok(("docs/rules/README.md".to_owned(), index()?))]).collect()
}

fn index() -> anyhow::Result<String> {
    let is_in = |folder: &str, rule: &Rule| {
        crate::repository::root().join(format!("src/rules/{folder}/{}.rs", rule.id.replace('-', "_"))).exists()
    };
    if let Some(rule) = RULES.iter().find(|rule| !FAMILIES.iter().any(|(folder, _)| is_in(folder, rule))) {
        anyhow::bail!("the folder of {} needs a heading in FAMILIES", rule.id);
    }
    let row = |rule: &Rule| {
        let grants = BUILT_IN_GRANTS.iter().filter(|grant| rule.depends_on_grant(grant));
        let grants = Vec::from_iter(grants.map(|grant| format!("`{grant}`"))).join(", ");
        let can_fix = if rule.repair.is_some() { "yes" } else { "" };
        format!("| [{0}]({0}.md) | {1} | {2} | {grants} | {can_fix} |\n", rule.id, rule.finds, rule.stance.name())
    };
    let section = |(folder, outage): (&str, &str)| {
        let rows: String = RULES.iter().filter(|rule| is_in(folder, rule)).map(row).collect();
        format!("\n## {outage}\n\n| Rule | Finds | Default | Grants | Can repair |\n|---|---|---|---|---|\n{rows}")
    };
    Ok(format!("{HEADER}\n# Rules\n\n{INTRODUCTION}\n{}", FAMILIES.map(section).concat()))
}

fn page(rule: &Rule) -> anyhow::Result<String> {
    let path = format!("examples/rules/{}.yaml", rule.id);
    let example = std::fs::read_to_string(crate::repository::root().join(&path))
        .with_context(|| format!("each rule needs an example: {path}"))?;
    let Rule { id, finds, explanation, remedy, .. } = rule;
    let (default, repair) =
        (defaults(rule), rule.repair.map(|repair| format!("\n**With `fix`**, it {repair}.\n")).unwrap_or_default());
    Ok(format!(
        "{HEADER}\n# {id}\n\nThis rule finds {finds}. {default}\n\n{explanation}\n\n**What to do.** {remedy}\n{repair}\n\
        ## Example\n\nThe object under `fails` gets the `message`. With the changes under `passes`, it gets none.\n\n```yaml\n{example}```\n"
    ))
}

fn defaults(rule: &Rule) -> &'static str {
    match rule.stance {
        Stance::Off => "It is off by default.",
        Stance::Warns => "By default it warns.",
        Stance::ByHarm => {
            "By default it denies a write that [breaks](../settings.md#what-is-denied) something. It warns of one that is \
            only fragile, unless the profile is strict."
        }
        Stance::Denies => "By default it denies.",
    }
}
