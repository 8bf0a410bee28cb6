//! A model's shape, from `config.json`.

use std::f32::consts::TAU;
use std::path::Path;

use serde::Deserialize;

use super::gguf::{Meta, Metadata};
use super::read_json;
use crate::ModelError;

const CONFIG_FILE: &str = "config.json";
const MODEL_TYPES: [&str; 3] = ["llama", "qwen2", "smollm3"];
/// llama.cpp omits RoPE in every fourth layer of `smollm3`; GGUF has no key for another interval.
const NO_ROPE_LAYER_INTERVAL: u32 = 4;

#[derive(Deserialize)]
pub(super) struct Architecture {
    model_type: String,
    pub vocab_size: u32,
    hidden_size: u32,
    intermediate_size: u32,
    num_hidden_layers: u32,
    num_attention_heads: u32,
    num_key_value_heads: Option<u32>,
    head_dim: Option<u32>,
    max_position_embeddings: u32,
    rms_norm_eps: f32,
    rope_theta: Option<f32>,
    rope_scaling: Option<Rope>,
    /// Where newer releases of transformers keep the two fields above.
    rope_parameters: Option<Rope>,
    /// For `smollm3`, one flag per layer. Despite the name, 1 means that the layer applies RoPE.
    no_rope_layers: Option<Vec<u8>>,
    /// Applies when `no_rope_layers` is absent.
    no_rope_layer_interval: Option<u32>,
}

#[derive(Deserialize, Default, Clone)]
#[serde(default)]
struct Rope {
    rope_type: Option<String>,
    r#type: Option<String>,
    rope_theta: Option<f32>,
    factor: Option<f32>,
    low_freq_factor: Option<f32>,
    high_freq_factor: Option<f32>,
    original_max_position_embeddings: Option<u32>,
}

impl Rope {
    fn kind(&self) -> &str {
        self.rope_type.as_deref().or(self.r#type.as_deref()).unwrap_or("default")
    }
}

impl Architecture {
    pub fn read(folder: &Path) -> Result<Self, ModelError> {
        let config: serde_json::Value = read_json(folder, CONFIG_FILE)?;
        let kind = &config["model_type"];
        if !MODEL_TYPES.iter().any(|model_type| kind == model_type) {
            let supported = MODEL_TYPES.join(", ");
            return Err(ModelError::Import(format!("its model_type is {kind}; only {supported} can be imported")));
        }
        let this = Self::deserialize(config).map_err(|error| ModelError::Import(format!("{CONFIG_FILE}: {error}")))?;
        if this.num_attention_heads == 0 || this.head_size() == 0 {
            return Err(ModelError::Import(format!("{CONFIG_FILE} gives no attention heads")));
        }
        if this.model_type == "smollm3" && !this.has_supported_rope_layers() {
            return Err(ModelError::Import(format!(
                "no_rope_layers in {CONFIG_FILE} must omit RoPE at a layer interval of {NO_ROPE_LAYER_INTERVAL}"
            )));
        }
        Ok(this)
    }

    fn has_supported_rope_layers(&self) -> bool {
        match &self.no_rope_layers {
            Some(flags) => {
                flags.iter().zip(1..).all(|(flag, layer)| (*flag == 0) == (layer % NO_ROPE_LAYER_INTERVAL == 0))
            }
            None => self.no_rope_layer_interval.is_none_or(|interval| interval == NO_ROPE_LAYER_INTERVAL),
        }
    }

    pub fn head_size(&self) -> u32 {
        self.head_dim.unwrap_or(self.hidden_size / self.num_attention_heads)
    }

    /// llama.cpp rotates Llama's and SmolLM3's heads in adjacent pairs, where transformers rotates their halves.
    pub fn interleaves_rotary_rows(&self) -> bool {
        matches!(self.model_type.as_str(), "llama" | "smollm3")
    }

    pub fn metadata(&self) -> Result<Metadata, ModelError> {
        let rope = self.rope();
        let mut entries = vec![
            ("vocab_size", Meta::U32(self.vocab_size)),
            ("context_length", Meta::U32(self.max_position_embeddings)),
            ("embedding_length", Meta::U32(self.hidden_size)),
            ("feed_forward_length", Meta::U32(self.intermediate_size)),
            ("block_count", Meta::U32(self.num_hidden_layers)),
            ("attention.head_count", Meta::U32(self.num_attention_heads)),
            ("attention.head_count_kv", Meta::U32(self.num_key_value_heads.unwrap_or(self.num_attention_heads))),
            ("attention.key_length", Meta::U32(self.head_size())),
            ("attention.value_length", Meta::U32(self.head_size())),
            ("attention.layer_norm_rms_epsilon", Meta::F32(self.rms_norm_eps)),
            ("rope.dimension_count", Meta::U32(self.head_size())),
            ("rope.freq_base", Meta::F32(self.rope_base())),
        ];
        match rope.kind() {
            "default" | "llama3" => {}
            kind @ ("linear" | "yarn") => entries.extend([
                ("rope.scaling.type", Meta::Text(kind.to_owned())),
                ("rope.scaling.factor", Meta::F32(rope.factor.unwrap_or(1.0))),
                ("rope.scaling.original_context_length", Meta::U32(self.unscaled_context())),
            ]),
            kind => return Err(ModelError::Import(format!("rope scaling of type '{kind}' is not supported"))),
        }
        let mut metadata = vec![("general.architecture".to_owned(), Meta::Text(self.model_type.clone()))];
        metadata.extend(entries.into_iter().map(|(key, value)| (format!("{}.{key}", self.model_type), value)));
        Ok(metadata)
    }

    /// Llama 3's rope scaling, which GGUF stores as one divisor for each frequency.
    pub fn frequency_divisors(&self) -> Option<Vec<f32>> {
        let rope = Some(self.rope()).filter(|rope| rope.kind() == "llama3")?;
        let (low, high) = (rope.low_freq_factor.unwrap_or(1.0), rope.high_freq_factor.unwrap_or(4.0));
        let divisor = |pair: u32| {
            let wavelength = TAU * self.rope_base().powf(2.0 * pair as f32 / self.head_size() as f32);
            let turns = self.unscaled_context() as f32 / wavelength;
            let unscaled_share = ((turns - low) / (high - low)).clamp(0.0, 1.0);
            1.0 / (unscaled_share + (1.0 - unscaled_share) / rope.factor.unwrap_or(8.0))
        };
        Some((0..self.head_size() / 2).map(divisor).collect())
    }

    fn rope(&self) -> Rope {
        self.rope_parameters.clone().or_else(|| self.rope_scaling.clone()).unwrap_or_default()
    }

    fn rope_base(&self) -> f32 {
        self.rope().rope_theta.or(self.rope_theta).unwrap_or(10_000.0)
    }

    fn unscaled_context(&self) -> u32 {
        self.rope().original_max_position_embeddings.unwrap_or(self.max_position_embeddings)
    }
}
