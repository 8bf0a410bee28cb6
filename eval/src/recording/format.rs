//! The lines of a recording. Prompts are stored only as hashes.

use std::collections::HashMap;
use std::path::Path;

use rowcall_inference::{Capabilities, Completion, Finish};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use crate::{EvalError, bad_file, journal};

/// In hexadecimal digits. Longer keys in a file are truncated to it.
const KEY_LENGTH: usize = 16;
const MILLINATS_PER_NAT: f32 = 1000.0;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Line {
    Model(Capabilities),
    Output(String, Output),
}

/// Completions are stored by sample, so that a replay may request fewer or batch them differently.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Output {
    Tokens(usize),
    Completion(Completion),
    /// A completion with each log-probability negated and rounded to millinats, which is a fifth of the size.
    Reply(String, Finish, Vec<u32>),
    Scores(Vec<f32>),
}

impl Output {
    pub fn from_completion(completion: Completion) -> Self {
        let millinats = completion.logprobs.iter().map(|logprob| (-logprob * MILLINATS_PER_NAT).round() as u32);
        Self::Reply(completion.text, completion.finish, millinats.collect())
    }

    pub fn into_completion(self) -> Option<Completion> {
        match self {
            Self::Completion(completion) => Some(completion),
            Self::Reply(text, finish, millinats) => {
                let logprobs = millinats.into_iter().map(|count| -(count as f32) / MILLINATS_PER_NAT).collect();
                Some(Completion { text, logprobs, finish })
            }
            Self::Tokens(_) | Self::Scores(_) => None,
        }
    }
}

pub(super) fn compute_key(input: impl Serialize) -> String {
    let mut key = format!("{:032x}", xxh3_128(&serde_json::to_vec(&input).unwrap_or_default()));
    key.truncate(KEY_LENGTH);
    key
}

/// A later line overrides an earlier one with the same key.
pub(super) fn read_recording(path: &Path) -> Result<(Capabilities, HashMap<String, Output>), EvalError> {
    let (mut capabilities, mut outputs) = (None, HashMap::new());
    for line in journal::read(path)? {
        match line {
            Line::Model(model) => capabilities = Some(model),
            Line::Output(key, output) => _ = outputs.insert(key.chars().take(KEY_LENGTH).collect(), output),
        }
    }
    Ok((capabilities.ok_or_else(|| bad_file(path, "this is not a rowcall recording"))?, outputs))
}
