//! What a flag or variable is for, judged by the shape of its name, so that an unknown operator is read too.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Switch {
        negated: bool,
    },
    /// The lease duration, renew deadline or retry period, by that order.
    Timing(usize),
    LockNamespace,
    LockKind,
    /// About leader election, but it switches nothing.
    Other,
}

/// Words that make a name about some other election, or about something other than turning it on.
const NOT_THE_SWITCH: [&str; 12] = [
    "unclean",
    "preferred",
    "partition",
    "raft",
    "force",
    "log",
    "debug",
    "trace",
    "metrics",
    "health",
    "healthz",
    "wait",
];
const NEGATIONS: [&str; 5] = ["disable", "disabled", "no", "skip", "without"];

pub fn purpose(name: &str) -> Option<Purpose> {
    if !could_contain(name, *b"lect") {
        return None;
    }
    let name = kebab_case(name).replace("leaderelect", "leader-elect").replace("leader-election", "leader-elect");
    let (prefix, suffix) = name.split_once("leader-elect")?;
    let has = |words: &[&str]| prefix.split('-').any(|word| words.contains(&word));
    Some(match suffix {
        _ if has(&NOT_THE_SWITCH) => Purpose::Other,
        "" | "-enable" | "-enabled" => Purpose::Switch { negated: has(&NEGATIONS) },
        "-disable" | "-disabled" => Purpose::Switch { negated: true },
        "-lease-duration" => Purpose::Timing(0),
        "-renew-deadline" => Purpose::Timing(1),
        "-retry-period" => Purpose::Timing(2),
        "-resource-lock" | "-default-resource" | "-type" => Purpose::LockKind,
        _ if suffix.ends_with("-namespace") => Purpose::LockNamespace,
        _ => Purpose::Other,
    })
}

/// Whether a switch that the settings or the catalog name turns election off when true.
pub fn is_negated(name: &str) -> bool {
    kebab_case(name).split('-').any(|word| NEGATIONS.contains(&word))
}

/// Whether a flag or variable names a configuration file, which could hold a switch of its own.
pub fn is_configuration(name: &str) -> bool {
    if !could_contain(name, *b"conf") {
        return false;
    }
    let name = kebab_case(name);
    let stem = ["-file", "-path", "-dir", "file"].iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(&name);
    matches!(
        stem,
        "config"
            | "conf"
            | "configuration"
            | "controller-config"
            | "component-config"
            | "manager-config"
            | "operator-config"
    )
}

/// Whether these lower-case letters are in the name, in either case. It rules out nearly every name without allocating.
fn could_contain(name: &str, letters: [u8; 4]) -> bool {
    const LOWER_CASE: u32 = 0x2020_2020;
    name.as_bytes().array_windows().any(|four| u32::from_ne_bytes(*four) | LOWER_CASE == u32::from_ne_bytes(letters))
}

/// `--leaderElection.enabled` and `LEADER_ELECTION_ENABLED` both become `leader-election-enabled`.
fn kebab_case(name: &str) -> String {
    let mut kebab = String::with_capacity(name.len() + 4);
    let mut after_lower_case = false;
    for letter in name.trim_start_matches('-').chars() {
        if after_lower_case && letter.is_ascii_uppercase() {
            kebab.push('-');
        }
        after_lower_case = letter.is_ascii_lowercase();
        kebab.push(if matches!(letter, '_' | '.') { '-' } else { letter.to_ascii_lowercase() });
    }
    kebab
}
