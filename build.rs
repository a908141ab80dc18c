//! Compiles `catalog/` into static tables: each entry as compressed JSON, and a sorted index of what finds it.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use lzzzz::lz4_hc;
use serde_json::Value;

#[path = "src/catalog/digest.rs"]
mod digest;
use digest::Lead;

/// Names another folder to compile, as the benchmark of a larger catalog does.
const FOLDER_VARIABLE: &str = "REPLICA_GUARD_CATALOG";
const DICTIONARY_SAMPLES: usize = 16;

#[derive(Default)]
struct Tables {
    files: String,
    kind_names: String,
    kinds: Vec<String>,
    programs: Vec<String>,
    /// The digest, the rank among entries that share it, and the entry's position in its table.
    index: Vec<(u32, bool, u16)>,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = env::var_os(FOLDER_VARIABLE).map_or_else(|| PathBuf::from("catalog"), PathBuf::from);
    println!("cargo::rerun-if-env-changed={FOLDER_VARIABLE}\ncargo::rerun-if-changed={}", folder.display());
    let mut tables = Tables::default();
    for entry in walkdir::WalkDir::new(&folder).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| extension == "yaml") {
            tables.add_file(&path).map_err(|error| format!("{}: {error}", path.display()))?;
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("catalog.rs"), tables.into_code()?)?)
}

fn texts(value: &Value) -> impl Iterator<Item = &str> {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter().filter_map(Value::as_str)
}

impl Tables {
    fn add_file(&mut self, path: &Path) -> Result<(), Box<dyn std::error::Error>> {
        let text = fs::read_to_string(path)?.replace("\r\n", "\n");
        let (entries, _) = text.split_once("\nexamples:").ok_or("it must end with its examples")?;
        let file: Value = serde_saphyr::from_str(entries)?;
        let source = file["source"].as_str().ok_or("it must name its source")?;
        let (first_kind, first_program) = (self.kinds.len(), self.programs.len());
        for kind in file["customKinds"].as_array().into_iter().flatten() {
            self.add_kind(kind)?;
        }
        for program in file["programs"].as_array().into_iter().flatten() {
            self.add_program(program)?;
        }
        let (name, kinds, programs) =
            (path.file_stem().unwrap_or_default(), first_kind..self.kinds.len(), first_program..self.programs.len());
        Ok(write!(
            self.files,
            "CatalogFile {{ name: {name:?}, source: {source:?}, text: {entries:?}, kinds: {kinds:?}, programs: {programs:?} }},"
        )?)
    }

    fn add_kind(&mut self, kind: &Value) -> Result<(), Box<dyn std::error::Error>> {
        let [group, name, plural] = ["group", "kind", "plural"].map(|key| kind[key].as_str().unwrap_or_default());
        let (position, is_workload) = (self.kinds.len().try_into()?, !kind["podTemplate"].is_null());
        let leads =
            [(Lead::Kind, name), (Lead::Plural, plural)].into_iter().chain(is_workload.then_some((Lead::Workload, "")));
        self.index.extend(leads.map(|(lead, text)| (lead.digest(text), false, position)));
        self.kinds.push(kind.to_string());
        let is_operators = !is_workload && kind["controlPlane"] != true;
        Ok(write!(self.kind_names, "KindName {{ group: {group:?}, name: {name:?}, is_operators: {is_operators} }},")?)
    }

    fn add_program(&mut self, program: &Value) -> Result<(), Box<dyn std::error::Error>> {
        let position = self.programs.len().try_into()?;
        let images = texts(&program["images"]).map(|image| (Lead::Image, image));
        let command = texts(&program["command"]).take(1).map(|word| (Lead::Word, word));
        let leads = images.chain(command).chain(texts(&program["name"]).map(|name| (Lead::Program, name)));
        // Of the programs in one image, the one with no condition is what is left.
        self.index.extend(leads.map(|(lead, text)| (lead.digest(text), program["when"].is_null(), position)));
        self.programs.push(program.to_string());
        Ok(())
    }

    fn into_code(mut self) -> lzzzz::Result<String> {
        self.index.sort_unstable();
        self.index.dedup();
        let Self { files, kind_names, kinds, programs, index } = self;
        let (digests, positions): (Vec<u32>, Vec<u16>) =
            index.iter().map(|(digest, _, position)| (*digest, *position)).unzip();
        // An entry is too short to repeat itself much, but it repeats its neighbours.
        let entries = Vec::from_iter(kinds.iter().chain(&programs));
        let samples = entries.iter().step_by(entries.len().div_ceil(DICTIONARY_SAMPLES));
        let dictionary = Vec::from_iter(samples.flat_map(|entry| entry.bytes()));
        // Most requests meet only a workload's kind, so those follow the dictionary.
        let mut order = Vec::from_iter(0..entries.len());
        order.sort_by_key(|position| !entries[*position].contains(r#""group":"apps""#));
        let (mut bytes, mut spans) = (dictionary.clone(), vec![[0; 3]; entries.len()]);
        for position in order {
            let start = bytes.len();
            // The module unpacks it with lz4_flex, whose own compressor packs less tightly.
            lz4_hc::Compressor::with_dict(&dictionary, lz4_hc::CLEVEL_MAX)?
                .next_to_vec(entries[position].as_bytes(), &mut bytes)?;
            spans[position] = [start, bytes.len(), entries[position].len()];
        }
        Ok(format!(
            "pub static FILES: &[CatalogFile] = &[{files}];\n\
            pub static KIND_NAMES: &[KindName] = &[{kind_names}];\n\
            const DICTIONARY: usize = {};\nconst KINDS: usize = {};\nconst PROGRAMS: usize = {};\n\
            static TABLES: Tables<{}, {}> =\n\
            Tables {{ digests: {digests:?}, positions: {positions:?}, spans: {spans:?}, bytes: {bytes:?} }};\n",
            dictionary.len(),
            kinds.len(),
            programs.len(),
            digests.len(),
            bytes.len(),
        ))
    }
}
