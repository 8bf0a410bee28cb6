use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Read;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use llama_cpp_2::context::LlamaContext;
use llama_cpp_2::context::params::{KvCacheType, LlamaContextParams};
use llama_cpp_2::model::params::LlamaModelParams;
use llama_cpp_2::model::{LlamaChatMessage, LlamaModel};
use llama_cpp_sys_2::{LLAMA_FLASH_ATTN_TYPE_AUTO, LLAMA_FLASH_ATTN_TYPE_DISABLED};
use rowcall_models::runtime;

use super::Plan;
use super::worker::{BATCH_TOKENS, SEQUENCES};
use crate::ChatFrame;

#[derive(Debug, Clone, Default)]
pub struct LlamaOptions {
    pub context_tokens: u32,
    /// Whether the user chose it, so that it may not shrink to fit a GPU.
    pub is_context_fixed: bool,
    /// Every core by default.
    pub threads: Option<u16>,
    /// By default as many as fit, where the build and the machine have a GPU.
    pub gpu_layers: Option<u32>,
    /// Halves the KV cache on a GPU even where it would fit. It slows a CPU, so there it is ignored.
    pub quantised_cache: bool,
    /// Mapping the file loads sooner, but the process then dies if the file is cut short or written over.
    pub copies_weights: bool,
    /// For computed prompts that are not in use.
    pub prefix_cache_bytes: usize,
    /// Where the timing of a model's steps is kept. Without one it is measured at each load.
    pub pace_folder: Option<PathBuf>,
}

impl LlamaOptions {
    pub fn thread_count(&self) -> usize {
        self.threads.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from)
    }
}

pub(super) fn model(path: &Path, plan: Plan, copies_weights: bool) -> Result<LlamaModel, String> {
    let mut magic = [0; 4];
    let mut file = std::fs::File::open(path).map_err(|error| error.to_string())?;
    if file.read_exact(&mut magic).is_err() || magic != *b"GGUF" {
        return Err("it is not a GGUF file".into());
    }
    let parameters = LlamaModelParams::default().with_n_gpu_layers(plan.gpu_layers).with_use_mmap(!copies_weights);
    let model = LlamaModel::load_from_file(runtime::backend(), path, &parameters).map_err(|_| runtime::take_error())?;
    let architecture = model.meta_val_str("general.architecture").unwrap_or_default();
    if model.meta_val_str(&format!("{architecture}.attention.causal")).is_ok_and(|causal| causal == "false") {
        return Err("it is an embedding model, which cannot write text".into());
    }
    Ok(model)
}

pub(super) fn context(model: &LlamaModel, plan: Plan, threads: usize) -> Result<LlamaContext<'_>, String> {
    let (gpu, threads) = (plan.gpu_layers > 0, threads as i32);
    let cache = if plan.quantised_cache { KvCacheType::Q8_0 } else { KvCacheType::F16 };
    let parameters = LlamaContextParams::default()
        .with_n_ctx(NonZeroU32::new(plan.context_tokens.min(model.n_ctx_train())))
        .with_n_batch(BATCH_TOKENS as u32)
        .with_n_ubatch(BATCH_TOKENS as u32)
        .with_n_seq_max(SEQUENCES as u32)
        // Sequences share their common prefix only in a unified cache.
        .with_kv_unified(true)
        .with_n_threads(threads)
        .with_n_threads_batch(threads)
        .with_flash_attention_policy(if gpu { LLAMA_FLASH_ATTN_TYPE_AUTO } else { LLAMA_FLASH_ATTN_TYPE_DISABLED })
        .with_type_k(cache)
        .with_type_v(cache);
    model.new_context(runtime::backend(), parameters).map_err(|_| runtime::take_error())
}

/// A saved prefix says nothing of the model and cache layout that made it, so its name must.
pub(super) fn identity(path: &Path, plan: Plan) -> u64 {
    let mut hasher = DefaultHasher::new();
    let version = std::fs::metadata(path).ok().map(|meta| (meta.len(), meta.modified().ok()));
    let layout = (plan.gpu_layers > 0, plan.quantised_cache, env!("CARGO_PKG_VERSION"));
    (std::fs::canonicalize(path).ok(), version, layout).hash(&mut hasher);
    hasher.finish()
}

/// Reads the markers out of the model's chat template by filling it with placeholders.
pub(super) fn chat_frame(model: &LlamaModel) -> Option<ChatFrame> {
    let message = |role: &str| LlamaChatMessage::new(role.into(), format!("@{role}@")).ok();
    let messages = [message("system")?, message("user")?];
    let template = model.chat_template(None).ok()?;
    let text = model.apply_chat_template(&template, &messages, true).ok()?;
    let (before_system, rest) = text.split_once("@system@")?;
    let (before_user, before_reply) = rest.split_once("@user@")?;
    Some(ChatFrame {
        before_system: before_system.into(),
        before_user: before_user.into(),
        before_reply: format!("{before_reply}{}", get_empty_think_block(template.to_str().ok()?)),
    })
}

/// The text that `template` appends to the generation prompt when `enable_thinking` is false.
/// llama.cpp's `apply_chat_template` evaluates no Jinja, so it omits this block.
fn get_empty_think_block(template: &str) -> String {
    let literals = [r"<think>\n\n</think>\n\n", r"<think>\n\n</think>\n"];
    let literal =
        literals.into_iter().find(|literal| template.contains("enable_thinking") && template.contains(literal));
    literal.unwrap_or_default().replace(r"\n", "\n")
}
