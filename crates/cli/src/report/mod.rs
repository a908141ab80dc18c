//! A report in each of the output formats.

mod github;
mod junit;
mod sarif;
pub mod text;

use replica_guard_manifests::{Finding, Report, Summary};

use crate::arguments::{FailOn, Format};

pub fn render(report: &Report, format: Format, fail_on: FailOn) -> String {
    match format {
        Format::Text => text::render(report),
        Format::Json => format!("{:#}\n", serde_json::json!(report)),
        Format::Sarif => format!("{:#}\n", sarif::log(report)),
        Format::Junit => junit::render(report, fail_on),
        Format::Github => github::render(report),
    }
}

/// `Deployment shop/web`.
fn subject(finding: &Finding) -> String {
    format!(
        "{} {}{}{}",
        finding.kind,
        finding.namespace,
        if finding.namespace.is_empty() { "" } else { "/" },
        finding.name
    )
}

/// Names come from the input, and must not start a new line or drive the terminal.
fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), "\u{fffd}")
}

fn summary_line(summary: &Summary) -> String {
    let count = |number: usize, noun: &str| format!("{number} {noun}{}", if number == 1 { "" } else { "s" });
    let mut line = format!(
        "{} checked: {}, {}",
        count(summary.manifests, "manifest"),
        count(summary.denied, "denial"),
        count(summary.warned, "warning")
    );
    let extras = [
        (summary.repaired, ", ", "repair", ""),
        (summary.helm_releases, "; ", "HelmRelease", " not examined"),
        (summary.passed_over, "; ", "other document", " passed over"),
        (summary.repeated, "; ", "object", " defined again, so look-ups may mix them"),
    ];
    for (number, separator, noun, ending) in extras.into_iter().filter(|extra| extra.0 > 0) {
        line.extend([separator, &count(number, noun), ending]);
    }
    line
}
