//! A model of a given shape with random weights. It writes nonsense, in the memory and time that a real one takes.

use std::path::Path;

use half::f16;
use llama_cpp_sys_2::{GGML_TYPE_F32, GGML_TYPE_IQ4_XS};

use super::gguf::{self, Meta};
use super::tensors::Tensor;
use crate::error::at;
use crate::{ModelError, Progress, Shape};

/// IQ4_XS keeps 256 weights in a block of 136 bytes, which starts with their scale.
const BLOCK: (usize, usize) = (256, 136);
const SCALE: f32 = 1e-5;
/// It spreads the logits about as far as a trained model's.
const LAST_NORM: f32 = 8.0;

/// Its vocabulary has a token for each byte, so a letter of a prompt is a token.
pub fn write_generated(shape: Shape, path: &Path, progress: &dyn Progress) -> Result<(), ModelError> {
    let [width, inner, vocabulary] = [shape.width, shape.feed_forward, shape.vocabulary].map(|size| size as usize);
    let (queries, keys) = ((shape.heads * shape.head_size) as usize, (shape.key_heads * shape.head_size) as usize);
    let bytes_of = |rows: usize, columns: usize| rows * columns / BLOCK.0 * BLOCK.1;
    let mut noise: Vec<_> = (0..bytes_of(vocabulary.max(inner), width) as u64)
        .map(|place| (place.wrapping_mul(place ^ 0x9e37_79b9).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 56) as u8)
        .collect();
    noise.chunks_mut(BLOCK.1).for_each(|block| block[..2].copy_from_slice(&f16::from_f32(SCALE).to_le_bytes()));
    let matrix = |name: &str, rows, columns| {
        Tensor::new(
            format!("{name}.weight"),
            vec![rows, columns],
            GGML_TYPE_IQ4_XS,
            noise[..bytes_of(rows, columns)].into(),
        )
    };
    let vector = |name: &str, length, value: f32| {
        Tensor::new(name.into(), vec![length], GGML_TYPE_F32, value.to_le_bytes().repeat(length).into())
    };

    let mut tensors = vec![
        matrix("token_embd", vocabulary, width),
        matrix("output", vocabulary, width),
        vector("output_norm.weight", width, LAST_NORM),
    ];
    for layer in 0..shape.layers {
        let matrices = [
            ("attn_q", queries, width),
            ("attn_k", keys, width),
            ("attn_v", keys, width),
            ("attn_output", width, queries),
            ("ffn_gate", inner, width),
            ("ffn_up", inner, width),
            ("ffn_down", width, inner),
        ];
        tensors.extend(matrices.map(|(name, rows, columns)| matrix(&format!("blk.{layer}.{name}"), rows, columns)));
        let vectors = [
            ("attn_norm.weight", width, 1.0),
            ("ffn_norm.weight", width, 1.0),
            ("attn_q.bias", queries, 0.0),
            ("attn_k.bias", keys, 0.0),
            ("attn_v.bias", keys, 0.0),
        ];
        tensors.extend(vectors.map(|(name, length, value)| vector(&format!("blk.{layer}.{name}"), length, value)));
    }

    // Each with llama.cpp's number for its kind.
    let token = |id: usize| match id {
        0 => ("<unk>".to_owned(), 2),
        1 | 2 => (["<s>", "</s>"][id - 1].to_owned(), 3),
        3..259 => (format!("<0x{:02X}>", id - 3), 6),
        _ => (format!("▁w{id}"), 1),
    };
    let (tokens, kinds) = (0..vocabulary).map(token).unzip();
    let metadata = [
        ("general.architecture", Meta::Text("qwen2".into())),
        ("qwen2.vocab_size", Meta::U32(shape.vocabulary)),
        ("qwen2.context_length", Meta::U32(shape.trained_context)),
        ("qwen2.embedding_length", Meta::U32(shape.width)),
        ("qwen2.feed_forward_length", Meta::U32(shape.feed_forward)),
        ("qwen2.block_count", Meta::U32(shape.layers)),
        ("qwen2.attention.head_count", Meta::U32(shape.heads)),
        ("qwen2.attention.head_count_kv", Meta::U32(shape.key_heads)),
        ("qwen2.attention.layer_norm_rms_epsilon", Meta::F32(1e-6)),
        ("tokenizer.ggml.model", Meta::Text("llama".into())),
        ("tokenizer.ggml.tokens", Meta::Texts(tokens)),
        ("tokenizer.ggml.token_type", Meta::I32s(kinds)),
    ];
    gguf::write(path, &metadata.map(|(key, value)| (key.to_owned(), value)).into(), &tensors, progress)
        .map_err(at(path))
}
