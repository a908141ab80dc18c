//! The test host's command line. `run` is the part of `kwctl run` that the end-to-end tests use.

use std::path::PathBuf;

use anyhow::Context;
use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use clap::{Args, Parser};
use serde_json::{Value, json};
use testhost::lookups::{Lookups, Source};
use testhost::manifests::Manifests;
use testhost::module::Module;
use testhost::replay::Replay;
use testhost::{read_yaml, webhook};

#[derive(Parser)]
enum Command {
    /// Judge one request, and print the response as kwctl does
    Run {
        #[arg(short, long)]
        request_path: PathBuf,
        #[command(flatten)]
        policy: Policy,
    },
    /// Judge several requests, and print the responses for people
    Show {
        #[command(flatten)]
        policy: Policy,
        #[arg(required = true)]
        requests: Vec<PathBuf>,
    },
    /// Serve policies as TLS webhooks
    Serve(webhook::Options),
}

#[derive(Args)]
struct Policy {
    #[arg(short, long)]
    settings_path: Option<PathBuf>,
    #[arg(long, default_value = "{}")]
    settings_json: String,
    /// Grant the kinds that the module's metadata lists
    #[arg(long)]
    allow_context_aware: bool,
    #[arg(long)]
    replay_host_capabilities_interactions: Option<PathBuf>,
    /// Answer look-ups from the manifests in this file
    #[arg(long, conflicts_with = "replay_host_capabilities_interactions")]
    cluster: Option<PathBuf>,
    module: PathBuf,
}

impl Policy {
    fn load(&self) -> anyhow::Result<impl Fn(&PathBuf) -> anyhow::Result<Value>> {
        let module = Module::load(&self.module)?;
        let settings = self
            .settings_path
            .as_deref()
            .map_or_else(|| Ok(serde_json::from_str(&self.settings_json)?), read_yaml::<Value>)?;
        let settings = if settings.is_null() { json!({}) } else { settings };
        module.check_settings(&settings)?;
        let source: Box<dyn Source> = match (&self.replay_host_capabilities_interactions, &self.cluster) {
            (Some(replay), _) => Box::new(Replay::load(replay)?),
            (_, Some(cluster)) => Box::new(Manifests {
                objects: serde_saphyr::from_multiple(&std::fs::read_to_string(cluster)?)?,
                ..Default::default()
            }),
            _ => Box::new(Manifests { is_unreachable: true, ..Default::default() }),
        };
        let lookups = Lookups::new(
            Some(source),
            Some(if self.allow_context_aware { module.requested_grants()? } else { Vec::new() }),
        );
        Ok(move |path: &PathBuf| {
            let text = if path.as_os_str() == "-" {
                std::io::read_to_string(std::io::stdin())
            } else {
                std::fs::read_to_string(path)
            };
            let input: Value = serde_json::from_str(&text.with_context(|| format!("cannot read {}", path.display()))?)?;
            Ok(module.admit(
                if input["kind"] == "AdmissionReview" { &input["request"] } else { &input },
                &settings,
                &lookups,
            ))
        })
    }
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Run { request_path, policy } => println!("{}", policy.load()?(&request_path)?),
        Command::Show { policy, requests } => {
            let admit = policy.load()?;
            for path in &requests {
                println!("\n{}", path.display());
                show(&admit(path)?)?;
            }
        }
        Command::Serve(options) => tokio::runtime::Runtime::new()?.block_on(webhook::serve(options))?,
    }
    Ok(())
}

fn show(response: &Value) -> anyhow::Result<()> {
    match (response["allowed"] == true, response["patch"].as_str()) {
        (false, _) => println!("  DENIED   {}", response["status"]["message"].as_str().unwrap_or_default()),
        (true, Some(patch)) => println!("  REPAIRED {}", String::from_utf8(BASE64_STANDARD.decode(patch)?)?),
        (true, None) => println!("  ACCEPTED"),
    }
    for warning in response["warnings"].as_array().into_iter().flatten() {
        println!("  warning: {}", warning.as_str().unwrap_or_default());
    }
    Ok(())
}
