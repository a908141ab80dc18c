//! What the policy knows about kinds and programs, as static tables.

pub mod coverage;
pub mod kinds;
pub mod programs;
pub mod resources;
