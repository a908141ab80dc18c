//! A small stand-in for Kubewarden's host, built on the same waPC crates. It is a fixture, not a second policy server.

pub mod cases;
pub mod live;
pub mod lookups;
pub mod manifests;
pub mod module;
pub mod replay;
pub mod requests;
pub mod webhook;

use std::path::Path;

use anyhow::Context;
use serde::de::DeserializeOwned;
pub use wasmtime_provider::wasmtime;

/// Reads a YAML or JSON file.
pub fn read_yaml<T: DeserializeOwned>(path: &Path) -> anyhow::Result<T> {
    let text = std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    serde_saphyr::from_str(&text).with_context(|| format!("cannot parse {}", path.display()))
}
