//! replica-guard refuses replica counts that break a workload, and says why.
//!
//! A request flows one way: decode ([`json`], [`Request`]), model, [`rules`], [`Verdict`], encode. The Kubewarden
//! module, the command and the playground all call [`Engine::review`]. Everything borrows from one [`Arena`], which is
//! dropped whole when the caller is done.

pub mod catalog;
pub mod cluster;
mod context;
pub mod json;
mod model;
mod request;
pub mod rules;
pub mod settings;
mod verdict;
#[cfg(feature = "wapc")]
pub mod wapc;

pub use bumpalo::Bump as Arena;
pub use model::meta;
pub use request::{HPA_CONTROLLER_USERS, Origin, Request, Route};
pub use settings::{Action, Settings};
pub use verdict::{Engine, Ruling, Verdict};
