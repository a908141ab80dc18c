//! Build chores: `annotate` finishes the module, and `generate` rewrites every derived file.

mod annotate;
mod catalog_page;
mod chart;
mod constraints;
mod packaging;
mod reader_role;
mod repository;
mod rule_pages;
mod schema;

use std::path::PathBuf;

use clap::Parser;
use replica_guard::json::Json;
use replica_guard::{Arena, Settings};

use repository::root;

/// Stands in for a registry path until the policy is published. The domain is reserved for examples.
const UNPUBLISHED: &str = "registry.example/replica-guard";

#[derive(Parser)]
enum Command {
    /// Append policy-metadata.yml to a module, as `kwctl annotate` does
    Annotate {
        module: PathBuf,
        output: PathBuf,
        /// The folder that holds policy-metadata.yml
        #[arg(long, default_value_os_t = root())]
        from: PathBuf,
    },
    /// Print the annotations of the OCI manifest, in the form that oras reads
    OciAnnotations {
        /// The folder that holds policy-metadata.yml
        #[arg(long, default_value_os_t = root())]
        from: PathBuf,
    },
    /// Rewrite the files that derive from the rule registry, the catalogs and the settings
    Generate {
        /// Where the module is published, without a tag
        #[arg(long, default_value = UNPUBLISHED)]
        repository: String,
        /// Where to write them
        #[arg(long, default_value_os_t = root())]
        into: PathBuf,
    },
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Annotate { module, output, from } => {
            std::fs::write(output, annotate::annotated(std::fs::read(module)?, &from)?)?
        }
        Command::OciAnnotations { from } => println!("{}", annotate::oci_annotations(&from)?),
        Command::Generate { repository, into } => {
            for (path, text) in derived_files(&repository)? {
                let path = into.join(path);
                std::fs::create_dir_all(path.parent().unwrap_or(&into))?;
                std::fs::write(path, text)?;
            }
        }
    }
    Ok(())
}

fn derived_files(repository: &str) -> anyhow::Result<Vec<(String, String)>> {
    let arena = Arena::new();
    let defaults = Settings::read(&Json::Null, &arena).map_err(|invalid| anyhow::anyhow!("{invalid}"))?;
    let questions = packaging::yaml(&schema::questions())?;
    let mut files = vec![
        ("policy-metadata.yml".to_owned(), packaging::metadata(&defaults, repository)?),
        ("artifacthub-pkg.yml".to_owned(), packaging::artifact_hub(&defaults, repository, &questions)?),
        ("questions-ui.yml".to_owned(), questions),
        ("settings.schema.json".to_owned(), format!("{:#}\n", schema::json_schema())),
        (reader_role::PATH.to_owned(), reader_role::text(&defaults)?),
        ("docs/catalog.md".to_owned(), catalog_page::page()?),
        ("docs/catalog-keys.md".to_owned(), catalog_page::keys_page()),
    ];
    files.extend(rule_pages::pages()?);
    files.extend(chart::files(&defaults, repository)?);
    Ok(files)
}

#[cfg(test)]
mod tests {
    #[test]
    fn derived_files_are_up_to_date() {
        let files = super::derived_files(super::UNPUBLISHED).unwrap();
        for (path, expected) in &files {
            let committed = std::fs::read_to_string(super::root().join(path)).unwrap_or_default();
            assert!(committed == *expected, "{path} is stale: run `make generate`");
        }
        let pages = std::fs::read_dir(super::root().join("docs/rules")).unwrap().count();
        assert_eq!(
            pages,
            files.iter().filter(|(path, _)| path.starts_with("docs/rules/")).count(),
            "docs/rules holds a page for no rule"
        );
    }
}
