//! Turns a request into a verdict, in six steps. `engine` starts them, and `judge` takes one version of an object through
//! steps 2 to 4, which the last two steps repeat on their edited copies.

mod acknowledging;
mod actions;
mod annotations;
mod engine;
mod exemptions;
mod judge;
mod omitted_count;
mod outcome;
mod proposal;
mod step1_read;
mod step2_select;
mod step3_check;
mod step4_decide;
mod step5_repair;
mod step6_advise;
mod version;
mod why;

pub(crate) use actions::is_off;
pub use engine::Engine;
pub use outcome::Verdict;
pub(crate) use step2_select::{NOT_SPEC, annotations_that_matter};
pub(crate) use step3_check::kinds_for;
pub use why::{Fact, Reading, RuleSetting};
