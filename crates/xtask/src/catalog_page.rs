//! The manual's page of known kinds and programs, and of the keys that describe one.

use std::collections::BTreeMap;

use anyhow::Context;
use replica_guard::catalog::{CatalogFile, Declared, Elector, FILES, Kind, Program, Switch};
use replica_guard::settings::shape::{Key, Shape};
use replica_guard::settings::{CUSTOM_KIND, ONE_OF_SEVERAL, PROGRAM};

use crate::repository::root;

/// The version at which the lab ran each program, by the name of its entry.
type Runs = BTreeMap<String, String>;

pub fn page() -> anyhow::Result<String> {
    let runs = lab_runs()?;
    let kinds = String::from_iter(FILES.iter().flat_map(|file| file.kinds().map(|kind| kind_row(kind, file))));
    let rows = FILES.iter().flat_map(|file| file.programs().map(|one| program_row(one, file, &runs)));
    Ok(format!(include_str!("catalog_page.md"), kinds = kinds, programs = String::from_iter(rows)))
}

fn lab_runs() -> anyhow::Result<Runs> {
    let mut runs = Runs::new();
    for file in std::fs::read_dir(root().join("lab/results"))? {
        let results: serde_json::Value = serde_json::from_slice(&std::fs::read(file?.path())?)?;
        let text = |key: &str| results[key].as_str().map(str::to_owned).with_context(|| format!("no {key} in results"));
        runs.insert(text("entry")?, text("version")?);
    }
    Ok(runs)
}

/// Every key of an entry, by the part of it that takes the key.
pub fn keys_page() -> String {
    let mut tables = Vec::new();
    add_tables("An entry of `customKinds`", &CUSTOM_KIND, &mut tables);
    add_tables("An entry of `programs`", &PROGRAM, &mut tables);
    let table = |(title, keys): &(String, Vec<&Key>)| {
        let rows = keys.iter().map(|key| format!("| `{}` | {} | {} |\n", key.name, form(&key.shape), key.about));
        format!("\n## {title}\n\n| Key | Takes | Meaning |\n|---|---|---|\n{}", String::from_iter(rows))
    };
    format!(include_str!("catalog_keys.md"), tables = String::from_iter(tables.iter().map(table)))
}

fn add_tables(title: &str, shape: &'static Shape, tables: &mut Vec<(String, Vec<&'static Key>)>) {
    match shape {
        // A group and a pool take some of the keys of the kind.
        Shape::Map(_) if title == "`groups`" => {}
        Shape::Named("pool", _) => {
            add_tables("Each of `groups` and `pools`, besides the keys above", &ONE_OF_SEVERAL, tables)
        }
        Shape::Map(parts) if tables.iter().all(|(other, _)| other != title) => {
            let keys = Vec::from_iter(parts.iter().copied().flatten());
            tables.push((title.to_owned(), keys.clone()));
            keys.iter().for_each(|key| add_tables(&format!("`{}`", key.name), &key.shape, tables));
        }
        Shape::Named(name, shape) => add_tables(&format!("A {name}"), shape(), tables),
        Shape::List(shape) | Shape::OrBool(shape) => add_tables(title, shape, tables),
        _ => {}
    }
}

fn form(shape: &Shape) -> String {
    match shape {
        Shape::Bool => "true or false".to_owned(),
        Shape::Count => "count".to_owned(),
        Shape::CountOrRange => "count or range".to_owned(),
        Shape::Text | Shape::TextOrNothing => "text".to_owned(),
        Shape::Scalar => "value".to_owned(),
        Shape::OneOf(choices) => code(choices),
        Shape::Labels | Shape::Actions { .. } | Shape::Map(_) => "map".to_owned(),
        Shape::List(item) => format!("list, each a {}", form(item)),
        Shape::OrBool(shape) => format!("{}, true or false", form(shape)),
        Shape::OneOrMany(shape) => format!("{}, or a list", form(shape)),
        Shape::Cases(cases) => format!("{}; or cases", form(&cases.then)),
        Shape::Named(name, _) => (*name).to_owned(),
    }
}

fn code(words: &[&str]) -> String {
    Vec::from_iter(words.iter().map(|word| format!("`{word}`"))).join(", ")
}

fn link(file: &CatalogFile, folder: &str) -> String {
    format!("[{0}](../catalog/{folder}/{0}.yaml)", file.name)
}

fn kind_row(kind: &Kind, file: &CatalogFile) -> String {
    let (mut counts, mut voting) = (Vec::new(), false);
    for (group, pool) in kind.groups.iter().flat_map(|group| group.pools.iter().map(move |pool| (group, pool))) {
        let lists = [group.each.list, pool.each.list].into_iter().flatten().map(|list| format!("{list}[]."));
        let count = format!("`{}{}`", String::from_iter(lists.filter(|_| !pool.count.is_rooted)), pool.count);
        counts.extend((!counts.contains(&count)).then_some(count));
        voting |= pool.votes.is_some_and(|votes| !votes.is_never());
    }
    let votes = if voting { "yes" } else { "" };
    format!("| {} | {} | {} | {votes} | {} |\n", kind.name, kind.group, counts.join(", "), link(file, "kinds"))
}

fn program_row(program: &Program, file: &CatalogFile, lab_runs: &Runs) -> String {
    let known_by = if program.images.is_empty() {
        format!("the command `{}`", program.command.join(" "))
    } else {
        code(program.images)
    };
    let runs = program.clustered.map(|clustered| code(&[clustered.id])).unwrap_or_default();
    format!(
        "| {known_by} | {runs} | {} | {} | {} |\n",
        program.elector.map(election).unwrap_or_default(),
        program.clustered.and_then(|clustered| lab_runs.get(clustered.id)).map_or("", String::as_str),
        link(file, "programs")
    )
}

fn election(elector: &Elector) -> String {
    let switch = match elector.switch {
        Switch::Flag(name) | Switch::Env(name) | Switch::BareFlag(name) => Some(code(&[name])),
        Switch::InFile | Switch::Fixed | Switch::Unknown => None,
    };
    let default = [elector.default.map(Declared::name), elector.active_active.then_some("active-active")];
    Vec::from_iter(default.into_iter().flatten().map(str::to_owned).chain(switch)).join(", ")
}
