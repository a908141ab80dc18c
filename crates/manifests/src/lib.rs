//! Judges manifests before they reach a cluster. The command and the playground are thin shells around [`check`] and [`fix`].

mod check;
mod document;
mod fix;
mod manifest;
mod places;
mod problem;
mod rbac;
mod resync;
mod settings;
mod snapshot;
mod source;
mod splice;

pub use check::{Excerpt, Finding, Job, Report, Summary, check};
pub use fix::{Fixed, fix};
pub use manifest::count_manifests;
pub use problem::Problem;
pub use settings::read_settings;
pub use source::Source;
