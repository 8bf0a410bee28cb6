//! Safetensors to GGUF: write an unquantised file, then let llama.cpp quantise it.

mod architecture;
pub(crate) mod generated;
mod gguf;
mod quantise;
mod tensors;
mod tokenizer;

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::path::Path;

use rowcall_kernels::map_file;
use serde::Deserialize;
use serde::de::DeserializeOwned;

pub use quantise::Quantisation;

use crate::error::at;
use crate::store::is_plain_name;
use crate::{ModelError, Progress};
use architecture::Architecture;

const SHARD_INDEX: &str = "model.safetensors.index.json";
pub(crate) const REQUIRED_FILES: [&str; 3] = ["config.json", "tokenizer.json", "tokenizer_config.json"];
pub(crate) const OPTIONAL_FILES: [&str; 2] = [SHARD_INDEX, tokenizer::CHAT_TEMPLATE_FILE];

/// The weight files that a folder's small files call for, once those show a model that can be imported.
pub(crate) fn check_and_list_weights(folder: &Path) -> Result<BTreeSet<String>, ModelError> {
    tokenizer::metadata(folder, Architecture::read(folder)?.vocab_size)?;
    weight_files(folder)
}

pub(crate) fn convert(
    folder: &Path,
    work: &Path,
    output: &Path,
    quantisation: Quantisation,
    progress: &dyn Progress,
) -> Result<(), ModelError> {
    let architecture = Architecture::read(folder)?;
    let mut metadata = architecture.metadata()?;
    metadata.extend(tokenizer::metadata(folder, architecture.vocab_size)?);

    let paths = weight_files(folder)?.into_iter().map(|name| folder.join(name));
    let shards = paths.map(|path| map_file(&path).map_err(at(&path))).collect::<Result<Vec<_>, _>>()?;
    let tensors = tensors::collect(&shards, &architecture)?;

    let unquantised = work.join("unquantised.gguf");
    let outcome = gguf::write(&unquantised, &metadata, &tensors, progress)
        .map_err(at(&unquantised))
        .and_then(|()| quantise::run(&unquantised, output, quantisation, progress));
    // Gigabytes that no later try can use.
    let _ = fs::remove_file(&unquantised);
    outcome?;
    File::open(output).and_then(|file| file.sync_all()).map_err(at(output))
}

fn weight_files(folder: &Path) -> Result<BTreeSet<String>, ModelError> {
    #[derive(Deserialize)]
    struct Index {
        weight_map: BTreeMap<String, String>,
    }
    if !folder.join(SHARD_INDEX).exists() {
        return Ok(["model.safetensors".to_owned()].into());
    }
    let files: BTreeSet<_> = read_json::<Index>(folder, SHARD_INDEX)?.weight_map.into_values().collect();
    match files.iter().find(|name| !is_plain_name(name)) {
        Some(name) => Err(ModelError::Import(format!("{SHARD_INDEX} names {name:?}, which is outside its folder"))),
        None => Ok(files),
    }
}

fn read_json<T: DeserializeOwned>(folder: &Path, name: &str) -> Result<T, ModelError> {
    let text = rowcall_config::read_text(&folder.join(name)).map_err(|error| ModelError::Import(error.to_string()))?;
    serde_json::from_str(&text).map_err(|error| ModelError::Import(format!("{name}: {error}")))
}
