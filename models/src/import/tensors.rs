//! Gives transformers' tensors the names, types and row order that llama.cpp expects.

use std::borrow::Cow;

use half::{bf16, f16};
use llama_cpp_sys_2::{GGML_TYPE_BF16, GGML_TYPE_F16, GGML_TYPE_F32};
use rowcall_kernels::Mmap;
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};

use super::architecture::Architecture;
use crate::ModelError;

pub(super) struct Tensor<'a> {
    pub name: String,
    pub shape: Vec<usize>,
    pub ggml_type: u32,
    data: Cow<'a, [u8]>,
    /// The rows in each attention head, where they must be interleaved.
    rotary_head_rows: Option<usize>,
}

impl<'a> Tensor<'a> {
    pub fn new(name: String, shape: Vec<usize>, ggml_type: u32, data: Cow<'a, [u8]>) -> Self {
        Self { name, shape, ggml_type, data, rotary_head_rows: None }
    }

    pub fn byte_count(&self) -> usize {
        self.data.len()
    }

    pub fn bytes(&self) -> Cow<'_, [u8]> {
        let Some(head_rows) = self.rotary_head_rows else { return Cow::Borrowed(&self.data) };
        let row_bytes = self.data.len() / self.shape[0];
        let mut interleaved = Vec::with_capacity(self.data.len());
        for head in self.data.chunks(head_rows * row_bytes) {
            let (first, second) = head.split_at(head.len() / 2);
            for (a, b) in first.chunks(row_bytes).zip(second.chunks(row_bytes)) {
                interleaved.extend_from_slice(a);
                interleaved.extend_from_slice(b);
            }
        }
        interleaved.into()
    }
}

pub(super) fn collect<'a>(shards: &'a [Mmap], architecture: &Architecture) -> Result<Vec<Tensor<'a>>, ModelError> {
    let mut tensors = Vec::new();
    for shard in shards {
        let shard = SafeTensors::deserialize(shard)
            .map_err(|error| ModelError::Import(format!("a safetensors file is damaged ({error})")))?;
        for (name, view) in shard.tensors() {
            if !name.ends_with("rotary_emb.inv_freq") {
                tensors.push(translate(&name, &view, architecture)?);
            }
        }
    }
    tensors.extend(architecture.frequency_divisors().map(|divisors| Tensor {
        name: "rope_freqs.weight".to_owned(),
        shape: vec![divisors.len()],
        ggml_type: GGML_TYPE_F32,
        data: divisors.iter().flat_map(|divisor| divisor.to_le_bytes()).collect(),
        rotary_head_rows: None,
    }));
    tensors.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(tensors)
}

fn translate<'a>(source: &str, view: &TensorView<'a>, architecture: &Architecture) -> Result<Tensor<'a>, ModelError> {
    let unfit = |why: &str| ModelError::Import(format!("the tensor {source:?} {why}"));
    let name = gguf_name(source).ok_or_else(|| unfit("is not part of a plain model; merge any adapter first"))?;
    let shape = view.shape().to_vec();
    if !matches!(shape.len(), 1 | 2) || shape.contains(&0) {
        return Err(unfit("is neither a vector nor a matrix"));
    }
    let widened = |widen: fn([u8; 2]) -> f32| {
        view.data().as_chunks().0.iter().flat_map(|pair| widen(*pair).to_le_bytes()).collect::<Cow<[u8]>>()
    };
    // Norms and biases must be 32-bit.
    let (ggml_type, data) = match (view.dtype(), shape.len()) {
        (Dtype::F32, _) => (GGML_TYPE_F32, view.data().into()),
        (Dtype::F16, 1) => (GGML_TYPE_F32, widened(|pair| f16::from_le_bytes(pair).to_f32())),
        (Dtype::BF16, 1) => (GGML_TYPE_F32, widened(|pair| bf16::from_le_bytes(pair).to_f32())),
        (Dtype::F16, _) => (GGML_TYPE_F16, view.data().into()),
        (Dtype::BF16, _) => (GGML_TYPE_BF16, view.data().into()),
        _ => return Err(unfit("is quantised already; import the full-precision weights")),
    };
    let is_rotary = architecture.interleaves_rotary_rows() && (name.contains(".attn_q.") || name.contains(".attn_k."));
    let rotary_head_rows = is_rotary.then(|| architecture.head_size() as usize);
    if rotary_head_rows.is_some_and(|rows| rows % 2 != 0 || !shape[0].is_multiple_of(rows)) {
        return Err(unfit("does not fit the attention heads in config.json"));
    }
    Ok(Tensor { name, shape, ggml_type, data, rotary_head_rows })
}

fn gguf_name(source: &str) -> Option<String> {
    let (path, kind) = source.rsplit_once('.').filter(|(_, kind)| matches!(*kind, "weight" | "bias"))?;
    let whole_model = match path {
        "model.embed_tokens" => "token_embd",
        "model.norm" => "output_norm",
        "lm_head" => "output",
        _ => {
            let (layer, part) = path.strip_prefix("model.layers.")?.split_once('.')?;
            let part = match part {
                "input_layernorm" => "attn_norm",
                "self_attn.q_proj" => "attn_q",
                "self_attn.k_proj" => "attn_k",
                "self_attn.v_proj" => "attn_v",
                "self_attn.o_proj" => "attn_output",
                "post_attention_layernorm" => "ffn_norm",
                "mlp.gate_proj" => "ffn_gate",
                "mlp.up_proj" => "ffn_up",
                "mlp.down_proj" => "ffn_down",
                _ => return None,
            };
            return Some(format!("blk.{}.{part}.{kind}", layer.parse::<u16>().ok()?));
        }
    };
    Some(format!("{whole_model}.{kind}"))
}
