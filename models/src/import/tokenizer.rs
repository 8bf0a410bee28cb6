//! The vocabulary and chat template, from `tokenizer.json` and `tokenizer_config.json`.

use std::collections::HashMap;
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use super::gguf::{Meta, Metadata};
use super::read_json;
use crate::ModelError;

pub(super) const CHAT_TEMPLATE_FILE: &str = "chat_template.jinja";

#[derive(Deserialize)]
struct Tokenizer {
    model: Bpe,
    #[serde(default)]
    added_tokens: Vec<AddedToken>,
    #[serde(default)]
    pre_tokenizer: Value,
    #[serde(default)]
    post_processor: Value,
}

#[derive(Deserialize)]
struct Bpe {
    vocab: HashMap<String, u32>,
    merges: Vec<Merge>,
    /// Set by SentencePiece vocabularies, such as Llama 2's; the others are byte-level.
    #[serde(default)]
    byte_fallback: bool,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Merge {
    Spaced(String),
    Pair(String, String),
}

impl Merge {
    fn spaced(&self) -> String {
        match self {
            Self::Spaced(both) => both.clone(),
            Self::Pair(left, right) => format!("{left} {right}"),
        }
    }
}

#[derive(Deserialize)]
struct AddedToken {
    id: u32,
    content: String,
    special: bool,
}

#[derive(Clone, Copy)]
enum Kind {
    Normal = 1,
    Control = 3,
    UserDefined = 4,
    Unused = 5,
    Byte = 6,
}

pub(super) fn metadata(folder: &Path, vocab_size: u32) -> Result<Metadata, ModelError> {
    let tokenizer: Tokenizer = read_json(folder, "tokenizer.json")?;
    let config: Value = read_json(folder, "tokenizer_config.json")?;
    let (tokens, kinds) = tokenizer.tokens(vocab_size)?;
    let merges: Vec<_> = tokenizer.model.merges.iter().map(Merge::spaced).collect();

    let special = |key: &str| {
        let text = config[key].as_str().or(config[key]["content"].as_str())?;
        tokens.iter().position(|token| token == text)
    };
    let bos = special("bos_token");
    let template_adds_bos = bos.is_some_and(|id| {
        tokenizer.post_processor.to_string().contains(&format!(r#""SpecialToken":{{"id":"{}""#, tokens[id]))
    });
    let mut entries =
        vec![("add_bos_token", Meta::Bool(config["add_bos_token"].as_bool().unwrap_or(template_adds_bos)))];
    let ids = [("bos_token_id", bos), ("eos_token_id", special("eos_token"))];
    entries.extend(ids.into_iter().filter_map(|(key, id)| Some((key, Meta::U32(id? as u32)))));
    if tokenizer.model.byte_fallback {
        entries.extend([("model", Meta::Text("llama".into())), ("scores", Meta::F32s(scores(&tokens, &merges)))]);
    } else {
        let splitter = Meta::Text(tokenizer.word_splitter()?.into());
        entries.extend([("model", Meta::Text("gpt2".into())), ("pre", splitter), ("merges", Meta::Texts(merges))]);
    }
    entries.extend([("tokens", Meta::Texts(tokens)), ("token_type", Meta::I32s(kinds))]);

    let mut metadata: Metadata =
        entries.into_iter().map(|(key, value)| (format!("tokenizer.ggml.{key}"), value)).collect();
    let template = rowcall_config::read_text(&folder.join(CHAT_TEMPLATE_FILE))
        .ok()
        .or_else(|| config["chat_template"].as_str().map(str::to_owned));
    metadata.extend(template.map(|text| ("tokenizer.chat_template".to_owned(), Meta::Text(text))));
    Ok(metadata)
}

impl Tokenizer {
    /// One entry for each row of the embedding matrix, which is often padded past the vocabulary.
    fn tokens(&self, vocab_size: u32) -> Result<(Vec<String>, Vec<i32>), ModelError> {
        let learned = self.model.vocab.iter().map(|(text, id)| {
            let is_byte = self.model.byte_fallback && text.len() == 6 && text.starts_with("<0x");
            (*id, text, if is_byte { Kind::Byte } else { Kind::Normal })
        });
        let added = self.added_tokens.iter().map(|token| {
            // Only control tokens are kept out of users' text, so chat markers must be among them.
            let is_marker = token.content.starts_with("<|") && token.content.ends_with("|>");
            (token.id, &token.content, if token.special || is_marker { Kind::Control } else { Kind::UserDefined })
        });
        let mut slots: Vec<_> = (0..vocab_size).map(|id| (format!("[PAD{id}]"), Kind::Unused as i32)).collect();
        for (id, text, kind) in learned.chain(added) {
            let too_large = || ModelError::Import(format!("token {id} is beyond config.json's vocab_size"));
            *slots.get_mut(id as usize).ok_or_else(too_large)? = (text.clone(), kind as i32);
        }
        Ok(slots.into_iter().unzip())
    }

    /// llama.cpp's name for the rule that splits text into words. A wrong one garbles prompts silently.
    fn word_splitter(&self) -> Result<&'static str, ModelError> {
        let steps = self.pre_tokenizer["pretokenizers"].as_array().map(Vec::as_slice);
        let steps = steps.unwrap_or(std::slice::from_ref(&self.pre_tokenizer));
        let kinds: Vec<_> = steps.iter().filter_map(|step| step["type"].as_str()).collect();
        let pattern = steps.first().and_then(|step| step["pattern"]["Regex"].as_str()).unwrap_or_default();
        match kinds[..] {
            ["ByteLevel"] => Ok("gpt-2"),
            ["Digits", "ByteLevel"] => Ok("smollm"),
            ["Split", "ByteLevel"] if pattern.contains(r"|\p{N}{1,3}|") => Ok("llama-bpe"),
            ["Split", "ByteLevel"] if pattern.contains(r"|\p{N}|") => Ok("qwen2"),
            _ => Err(ModelError::Import("its tokenizer splits words in a way that rowcall does not know".into())),
        }
    }
}

/// SentencePiece merges the best-scored pair first, so a piece's score is its place among the merges.
fn scores(tokens: &[String], merges: &[String]) -> Vec<f32> {
    let ranks: HashMap<_, _> =
        merges.iter().enumerate().rev().map(|(rank, merge)| (merge.replacen(' ', "", 1), rank)).collect();
    tokens.iter().map(|token| -(ranks.get(token).copied().unwrap_or(merges.len()) as f32)).collect()
}
