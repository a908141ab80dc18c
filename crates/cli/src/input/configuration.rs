//! `.replica-guard.yaml`. The tree may be a stranger's, so it holds only paths, and each must lie inside.

use std::collections::BTreeMap;
use std::path::PathBuf;

use replica_guard_manifests::{Problem, read_documents_strictly};
use serde::Deserialize;

use super::location::Location;
use super::trees::Trees;

pub const FILE_NAME: &str = ".replica-guard.yaml";

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a map with settings, charts, exclude or values")]
struct Written {
    settings: Option<PathBuf>,
    charts: Option<PathBuf>,
    exclude: Option<Vec<String>>,
    values: Option<BTreeMap<PathBuf, Vec<PathBuf>>>,
}

#[derive(Default)]
pub struct Configuration {
    /// Where it is, or would be.
    pub file: Option<Location>,
    pub settings: Option<Location>,
    pub charts: Option<Location>,
    pub exclude: Vec<String>,
    /// A chart's folder, and the files that it is rendered with in turn.
    pub values: Vec<(Location, Vec<Location>)>,
}

impl Configuration {
    pub fn of(trees: &Trees) -> Result<Self, Problem> {
        let candidates = || trees.tops.iter().map(|top| top.join(FILE_NAME));
        let Some(file) = candidates().find(|file| file.real.exists()) else {
            return Ok(Self { file: candidates().next(), ..Self::default() });
        };
        let inside = |key: &str, location: Location| match () {
            () if !trees.hold(&location.real) => {
                Err(file.problem(format!("{key} leads outside the tree that is checked")))
            }
            () if key != "charts" && !location.real.exists() => {
                Err(file.problem(format!("{key} names {}, which does not exist", location.name())))
            }
            () => Ok(location),
        };
        let written = match &read_documents_strictly(&inside("it", file.clone())?.read()?)?[..] {
            [] => Written::default(),
            [only] => Written::deserialize(only).map_err(|error| file.problem(error.to_string()))?,
            _ => return Err(file.problem("it must be one document")),
        };
        let resolve = |key: &str, path: &PathBuf| inside(key, file.sibling(path));
        let of_chart = |(chart, files): (&PathBuf, &Vec<PathBuf>)| {
            let files = files.iter().map(|file| resolve("values", file)).collect::<Result<_, _>>()?;
            Ok((resolve("values", &chart.join(super::chart::FILE_NAME))?.folder(), files))
        };
        Ok(Self {
            settings: written.settings.map(|path| resolve("settings", &path)).transpose()?,
            charts: written.charts.map(|path| resolve("charts", &path)).transpose()?,
            exclude: written.exclude.unwrap_or_default(),
            values: written.values.unwrap_or_default().iter().map(of_chart).collect::<Result<_, Problem>>()?,
            file: Some(file),
        })
    }
}
