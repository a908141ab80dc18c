//! `--base`: where the same inputs were, earlier.

use std::path::{Path, PathBuf};

use replica_guard_manifests::Problem;
use tempfile::TempDir;

use super::git::Repository;
use super::location::{Location, join_plainly};
use super::scratch;
use super::text::is_standard_input;
use super::trees::work_tree;

pub enum Base {
    Folder(PathBuf),
    Revision { copy: TempDir, work_tree: PathBuf, doubt: Option<String> },
}

impl Base {
    /// A revision comes first, or a change could add a folder called `main` and be compared with that.
    pub fn open(reference: &str, paths: &[PathBuf]) -> Result<Self, Problem> {
        let problem = |cause: &str| Problem::new(format!("--base {reference}"), None, cause);
        let cannot = |error: std::io::Error| problem(&format!("cannot read it with git: {error}"));
        if paths.iter().any(|path| is_standard_input(path)) {
            return Err(problem("standard input has no earlier version").with_hint("name the files, or use --against"));
        }
        let anchor = paths.iter().find(|path| path.exists()).map_or(Path::new("."), PathBuf::as_path);
        let repository = work_tree(anchor).map(|work_tree| Repository { work_tree });
        let fork_of = reference.strip_suffix("...").or(reference.strip_suffix("...HEAD"));
        let tree = repository.as_ref().map_or(Ok(None), |repository| match fork_of {
            Some(branch) => repository.fork_point(branch).map_or(Ok(None), |commit| repository.tree_of(&commit)),
            None => repository.tree_of(reference),
        });
        if !matches!(tree, Ok(Some(_))) && Path::new(reference).exists() && reference != "HEAD" {
            return Ok(Self::Folder(reference.into()));
        }
        let repository = repository.ok_or_else(|| problem("no such folder, and the paths are in no git repository"))?;
        let copy = scratch::folder().map_err(cannot)?;
        let tree = tree.map_err(cannot)?;
        let fork = repository.fork_point(reference).and_then(|commit| repository.tree_of(&commit).ok()?);
        let doubt = fork.filter(|fork| Some(fork) != tree.as_ref()).map(|_| {
            format!("{reference} has changes that this branch lacks, and they count as undone; to leave them out, write {reference}...")
        });
        let missing = match tree {
            Some(tree) => repository.copy(&tree, copy.path()).map_err(cannot)?,
            // Before the first commit, everything is new.
            None if reference == "HEAD" => Vec::new(),
            None if repository.is_shallow() => {
                return Err(problem(&format!(
                    "this clone is shallow, and lacks it; run: {}",
                    fetch_command(reference, true)
                ))
                .with_hint("with actions/checkout, set fetch-depth: 0; on GitLab, set GIT_DEPTH: 0"));
            }
            None => {
                return Err(problem(&format!(
                    "no such revision or folder; if it is remote, run: {}",
                    fetch_command(reference, false)
                )));
            }
        };
        // It marks the copy as one tree, in which links and ignore files work as they do in the original.
        std::fs::create_dir(copy.path().join(".git")).map_err(cannot)?;
        let base = Self::Revision { copy, work_tree: repository.work_tree, doubt };
        let is_missing = |path: &PathBuf| {
            base.counterpart(path).is_some_and(|twin| missing.iter().any(|file| file.starts_with(&twin)))
        };
        if paths.iter().any(is_missing) {
            return Err(problem(
                "this clone is partial, and lacks some of its files; run: git fetch --refetch --no-filter",
            ));
        }
        Ok(base)
    }

    pub fn folder(&self) -> Option<PathBuf> {
        if let Self::Folder(folder) = self { folder.canonicalize().ok() } else { None }
    }

    /// Why the comparison may not be the one that was meant.
    pub fn doubt(&self) -> Option<String> {
        if let Self::Revision { doubt, .. } = self { doubt.clone() } else { None }
    }

    /// Where a path would be in the base. `None` for one that lies outside what the base is a copy of.
    fn counterpart(&self, path: &Path) -> Option<PathBuf> {
        let here = std::env::current_dir().and_then(|here| here.canonicalize()).ok()?;
        let absolute = path.canonicalize().unwrap_or_else(|_| join_plainly(&here, path));
        Some(match self {
            Self::Folder(folder) => folder.join(absolute.strip_prefix(here).ok()?),
            Self::Revision { copy, work_tree, .. } => copy.path().join(absolute.strip_prefix(work_tree).ok()?),
        })
    }

    /// The path as it was, if it was there.
    pub fn twin(&self, path: &Path) -> Option<Location> {
        Some(Location { shown: path.to_owned(), real: self.counterpart(path).filter(|twin| twin.exists())? })
    }

    /// Those of the paths that were there. A folder may stand for the first steps of a path, or for all of the only one.
    pub fn inputs(&self, paths: &[PathBuf]) -> Vec<Location> {
        let in_place_of_first_steps = |path: &PathBuf| {
            let Self::Folder(folder) = self else { return None };
            let steps = Vec::from_iter(path.iter().filter(|step| *step != ".."));
            let tails = (1..steps.len()).map(|skipped| folder.join(PathBuf::from_iter(&steps[skipped..])));
            let whole = (paths.len() == 1).then(|| folder.clone());
            let real = tails.chain(whole).find(|twin| twin.exists() && twin.is_dir() == path.is_dir())?;
            Some(Location { shown: path.clone(), real })
        };
        paths.iter().filter_map(|path| self.twin(path).or_else(|| in_place_of_first_steps(path))).collect()
    }
}

fn fetch_command(reference: &str, is_shallow: bool) -> String {
    // git refuses the flag in a complete clone.
    let history = if is_shallow { " --unshallow" } else { "" };
    let is_hash = |name: &str| name.len() >= 7 && name.bytes().all(|digit| digit.is_ascii_hexdigit());
    match reference.strip_prefix("origin/").unwrap_or(reference) {
        name if is_hash(name) && name.len() >= 40 => format!("git fetch origin {name}"),
        name if name.ends_with("...") || name.ends_with("...HEAD") => {
            fetch_command(reference.trim_end_matches("HEAD").trim_end_matches('.'), false) + history
        }
        name if name.contains(['~', '^']) || is_hash(name) => format!("git fetch{history}"),
        name if name == reference => format!("git fetch origin {name}:{name}"),
        name => format!("git fetch origin {name}:refs/remotes/{reference}"),
    }
}
