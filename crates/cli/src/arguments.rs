//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, ValueEnum};
use replica_guard_manifests::Finding;

/// Finds replica counts that break a workload, with the verdict that the admission policy would give
#[derive(Parser)]
#[command(name = "replica-guard", version)]
pub enum Command {
    /// Judge manifests
    #[command(after_help = "Exits 0 when clean, 1 on findings at the --fail-on level, and 2 on unusable input.")]
    Check {
        #[command(flatten)]
        judging: Judging,
        #[arg(long, value_enum, default_value = "text")]
        format: Format,
        /// The mildest finding that makes the check fail
        #[arg(long, value_enum, default_value = "deny")]
        fail_on: FailOn,
    },
    /// Print manifests with the repairs of the rules that the settings put on "fix"
    #[command(after_help = "Findings go to standard error. Exits 0 whatever they are, and 2 on unusable input.")]
    Fix {
        #[command(flatten)]
        judging: Judging,
    },
    /// Print the ClusterAdmissionPolicies and RBAC that some settings need
    Manifest(crate::deployment::Options),
    /// Describe one rule, or list them all
    Explain { rule: Option<String> },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Judging {
    /// Files and folders, or - for standard input, which is the default
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Bare settings, or a ClusterAdmissionPolicy
    #[arg(long, value_name = "FILE")]
    pub settings: Option<PathBuf>,
    /// What is stored now: an object found here is judged as an update
    #[arg(long, value_name = "PATH")]
    pub against: Vec<PathBuf>,
    /// More objects for look-ups, not themselves judged
    #[arg(long, value_name = "PATH")]
    pub context: Vec<PathBuf>,
    /// The namespace of manifests that give none
    #[arg(long, short, value_name = "NAME", default_value = "default")]
    pub namespace: String,
    /// The user who applies them, for overrides
    #[arg(long = "as", value_name = "USER")]
    pub user: Option<String>,
    /// A group of that user
    #[arg(long = "as-group", value_name = "GROUP")]
    pub groups: Vec<String>,
    /// Make no look-ups. Checks that need only the object itself still run
    #[arg(long)]
    pub skip_preflight: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Sarif,
    Junit,
    Github,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum FailOn {
    Deny,
    Warn,
}

impl FailOn {
    pub fn includes(self, finding: &Finding) -> bool {
        self == FailOn::Warn || finding.is_denial()
    }
}
