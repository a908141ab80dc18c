//! The policy's settings: parsing and validation.

mod action;
mod bounds;
mod document;
mod document_shape;
mod doubts;
mod entries;
mod entry_shapes;
mod limits;
mod matcher;
mod overrides;
pub mod shape;

pub use action::{Action, Choice};
pub(crate) use bounds::{Bounds, BoundsEntry, BoundsKeys};
#[cfg(feature = "wapc")]
pub(crate) use document::LookupScope;
pub(crate) use document::SingletonStrategy;
pub use document::{InvalidSettings, Preflight, Settings};
pub use document_shape::SETTINGS;
pub use doubts::Doubt;
pub use entry_shapes::{CUSTOM_KIND, ONE_OF_SEVERAL, PROGRAM};
pub(crate) use matcher::Matcher;
