//! `make bench`. Everything compared is measured in the same run, in interleaved rounds, so the ratios carry over to
//! other machines better than the times do.

mod command;
mod memory;
mod module;
mod scenarios;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Parser;

#[derive(Parser)]
struct Options {
    /// The module that does nothing
    empty: PathBuf,
    /// The module with one typed rule
    typed: PathBuf,
    ours: PathBuf,
    /// An AdmissionReview of a Deployment update, in place of the built-in one
    #[arg(long)]
    request: Option<PathBuf>,
    /// Measure only the modules
    #[arg(long)]
    skip_command: bool,
}

fn main() -> anyhow::Result<()> {
    let options = Options::parse();
    module::report(&options)?;
    if !options.skip_command {
        command::report();
    }
    Ok(())
}

/// The median time of each task, over `rounds` turns each.
fn medians(rounds: usize, tasks: &[&dyn Fn()]) -> Vec<Duration> {
    let mut times = vec![Vec::new(); tasks.len()];
    for _ in 0..rounds {
        for (task, times) in tasks.iter().zip(&mut times) {
            let start = Instant::now();
            task();
            times.push(start.elapsed());
        }
    }
    times.iter_mut().map(|times| *times.select_nth_unstable(rounds / 2).1).collect()
}
