//! A model's size, from its file's metadata alone.

use std::ffi::CString;
use std::path::Path;

use llama_cpp_2::gguf::GgufContext;
use llama_cpp_sys_2::{self as sys, GGUF_TYPE_UINT32};
use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Shape {
    pub file_bytes: u64,
    pub layers: u32,
    pub width: u32,
    pub feed_forward: u32,
    pub heads: u32,
    pub key_heads: u32,
    pub head_size: u32,
    pub vocabulary: u32,
    pub trained_context: u32,
}

/// Where a file does not say. It is the largest in common use.
const LARGE_VOCABULARY: u32 = 262_144;

impl Shape {
    /// Of `arctic-7b`: Qwen2.5's 7B at IQ4_XS.
    pub const ARCTIC: Self = Self {
        file_bytes: 4_220_000_000,
        layers: 28,
        width: 3_584,
        feed_forward: 18_944,
        heads: 28,
        key_heads: 4,
        head_size: 128,
        vocabulary: 152_064,
        trained_context: 32_768,
    };

    /// `None` for a file that is damaged, or of a kind whose layers differ.
    pub fn read(path: &Path) -> Option<Self> {
        crate::runtime::backend();
        let file = GgufContext::from_file(path)?;
        let place =
            |key: &str, kind| Some(file.find_key(key)).filter(|place| *place >= 0 && file.kv_type(*place) == kind);
        let architecture = file.val_str(place("general.architecture", sys::GGUF_TYPE_STRING)?)?;
        let number = |key: &str| {
            Some(file.val_u32(place(&format!("{architecture}.{key}"), GGUF_TYPE_UINT32)?)).filter(|n| *n > 0)
        };
        let (width, heads) = (number("embedding_length")?, number("attention.head_count")?);
        Some(Self {
            file_bytes: path.metadata().ok()?.len(),
            layers: number("block_count")?,
            width,
            feed_forward: number("feed_forward_length").unwrap_or(width.saturating_mul(4)),
            heads,
            key_heads: number("attention.head_count_kv").unwrap_or(heads),
            head_size: number("attention.key_length").unwrap_or(width / heads),
            vocabulary: number("vocab_size").unwrap_or(LARGE_VOCABULARY),
            trained_context: number("context_length")?,
        })
    }
}

/// Whether the file ends inside its header, or before its last tensor does.
#[allow(unsafe_code)]
pub(crate) fn is_cut_short(path: &Path) -> bool {
    crate::runtime::backend();
    let (Ok(name), Ok(meta)) = (CString::new(path.as_os_str().as_encoded_bytes()), path.metadata()) else {
        return false;
    };
    // SAFETY: the name is a C string, each tensor's number is below their count, and the header is freed last.
    unsafe {
        let header = sys::gguf_init_from_file(
            name.as_ptr(),
            sys::gguf_init_params { no_alloc: true, ctx: std::ptr::null_mut() },
        );
        if header.is_null() {
            return std::fs::File::open(path).is_ok();
        }
        let end_of = |tensor| sys::gguf_get_tensor_offset(header, tensor) + sys::gguf_get_tensor_size(header, tensor);
        let end =
            sys::gguf_get_data_offset(header) + (0..sys::gguf_get_n_tensors(header)).map(end_of).max().unwrap_or(0);
        sys::gguf_free(header);
        meta.len() < end as u64
    }
}
