//! From cases as they are written to cases in full.

use anyhow::{Context, ensure};
use serde_json::Value;

use super::built::repository;
use super::case::Case;
use super::shorthand::{edited, expand, full_kind};
use crate::files::read_yaml;

/// The cases in `tests/cases/`, and the examples of the catalog.
pub fn all() -> anyhow::Result<Vec<Case>> {
    let mut cases = Vec::new();
    for file in std::fs::read_dir(repository().join("tests/cases"))? {
        let path = file?.path();
        if path.extension().is_some_and(|extension| extension == "yaml") {
            cases.extend(parse(&read_yaml(&path)?).with_context(|| path.display().to_string())?);
        }
    }
    Ok(cases.into_iter().chain(catalog()?.into_iter().flat_map(|(_, examples)| examples)).collect())
}

/// Each file of `catalog/`, with its examples.
pub fn catalog() -> anyhow::Result<Vec<(Value, Vec<Case>)>> {
    let mut files = Vec::new();
    for folder in ["kinds", "programs"] {
        for file in std::fs::read_dir(repository().join("catalog").join(folder))? {
            let path = file?.path();
            if path.extension().is_none_or(|extension| extension != "yaml") {
                continue;
            }
            let (name, content): (_, Value) =
                (path.file_stem().unwrap_or_default().display().to_string(), read_yaml(&path)?);
            let examples = parse(&content["examples"]).with_context(|| path.display().to_string())?;
            let named =
                examples.into_iter().map(|case| Case { name: format!("{folder}/{name}: {}", case.name), ..case });
            files.push((content, named.collect()));
        }
    }
    Ok(files)
}

/// Reads a list of cases. One with `mended` is followed by its sound twin.
pub fn parse(list: &Value) -> anyhow::Result<Vec<Case>> {
    let mut cases = Vec::new();
    for written in list.as_array().context("cases come in a list")? {
        cases.extend(with_twin(written).with_context(|| format!("in the case {}", written["name"]))?);
    }
    Ok(cases)
}

fn listed(value: Value) -> Vec<Value> {
    if let Value::Array(items) = value { items } else { vec![value] }
}

fn with_twin(written: &Value) -> anyhow::Result<Vec<Case>> {
    let mut fields = written.as_object().context("a case is a map")?.clone();
    let [was, old, mended] = ["was", "old", "mended"].map(|key| fields.remove(key).map(listed));
    let mut case = Case { old: old.unwrap_or_default(), ..serde_json::from_value(fields.into())? };
    let subjects = [case.object.is_some(), case.run.is_some(), case.valid.is_some()];
    ensure!(subjects.into_iter().filter(|&given| given).count() == 1, "give one of `object`, `run` and `valid`");
    for object in case.objects_mut() {
        *object = expand(object)?;
    }
    for object in case.files.values_mut().filter_map(Value::as_array_mut).flatten() {
        *object = expand(object)?;
    }
    if let Some(edits) = was {
        let mut stored = case.clone();
        edits.iter().try_for_each(|edit| apply(&mut stored, edit))?;
        case.old.extend(stored.written().cloned());
    }
    let twin = mended.map(|edits| twin(&case, &edits)).transpose()?;
    Ok([case].into_iter().chain(twin).collect())
}

/// The same write with these edits, which is admitted and draws none of the rules that the case expects.
fn twin(case: &Case, edits: &[Value]) -> anyhow::Result<Case> {
    let Case { settings, object, with, old, cluster, scale, scale_from, delete, user, host, only, .. } = case.clone();
    let (name, absent) = (format!("{}, mended", case.name), &case.denied | &case.warned);
    ensure!(!absent.is_empty(), "`mended` needs `denied` or `warned`");
    let mut twin = Case {
        name,
        absent,
        settings,
        object,
        with,
        old,
        cluster,
        scale,
        scale_from,
        delete,
        user,
        host,
        only,
        ..Case::default()
    };
    edits.iter().try_for_each(|edit| apply(&mut twin, edit))?;
    Ok(twin)
}

/// Edits the first object of the edit's kind and name, where it gives them. If there is none, it is written as well.
fn apply(case: &mut Case, edit: &Value) -> anyhow::Result<()> {
    if let Some(delete) = edit["delete"].as_bool() {
        case.delete = delete;
        return Ok(());
    }
    let is_meant = |object: &Value| {
        edit["kind"].as_str().is_none_or(|kind| {
            object["kind"] == full_kind(kind) && edit.get("name").is_none_or(|name| object["metadata"]["name"] == *name)
        })
    };
    if edit["remove"] == true {
        for list in [&mut case.with].into_iter().chain(&mut case.cluster) {
            list.retain(|object| !is_meant(object));
        }
        if case.object.as_ref().is_some_and(is_meant) {
            case.object = (!case.with.is_empty()).then(|| case.with.remove(0));
        }
        return Ok(());
    }
    let mut objects = case.object.iter_mut().chain(&mut case.with).chain(case.cluster.iter_mut().flatten());
    match objects.find(|object| is_meant(object)) {
        Some(object) => *object = edited(object.take(), edit)?,
        None => case.with.push(expand(edit)?),
    }
    Ok(())
}
