//! llama.cpp's process-wide state, shared by import and inference.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_void};
use std::sync::{LazyLock, Mutex, PoisonError};

use llama_cpp_2::llama_backend::LlamaBackend;
use llama_cpp_2::{LlamaBackendDeviceType, list_llama_ggml_backend_devices};
use llama_cpp_sys_2 as sys;

/// llama.cpp's calls return only "failed"; the reason goes to its log.
static FIRST_ERROR: Mutex<Option<String>> = Mutex::new(None);

pub fn backend() -> &'static LlamaBackend {
    static BACKEND: LazyLock<LlamaBackend> = LazyLock::new(|| {
        // SAFETY: both callbacks are plain functions that live as long as the process.
        unsafe {
            sys::llama_log_set(Some(log), std::ptr::null_mut());
            sys::ggml_set_abort_callback(Some(exit_in_place_of_abort));
        }
        #[cfg(feature = "portable")]
        load_shipped_backends();
        LlamaBackend::init().expect("only this function starts llama.cpp")
    });
    &BACKEND
}

/// Picks the best for this CPU. Left to itself, llama.cpp would also look in the current folder.
#[cfg(feature = "portable")]
fn load_shipped_backends() {
    let program = std::env::current_exe().and_then(std::fs::canonicalize).unwrap_or_default();
    let folder = program.ancestors().nth(2).map(|root| root.join("lib")).filter(|folder| folder.to_str().is_some());
    folder.iter().for_each(|folder| llama_cpp_2::llama_backend::load_backends_from_path(folder));
    if list_llama_ggml_backend_devices().is_empty() {
        eprintln!("error: the lib folder beside rowcall's bin folder is incomplete; unpack the whole archive again");
        std::process::exit(1);
    }
}

/// The first error that llama.cpp has logged since the last call.
pub fn take_error() -> String {
    let logged = FIRST_ERROR.lock().unwrap_or_else(PoisonError::into_inner).take();
    logged.unwrap_or_else(|| "llama.cpp gave no reason".to_owned())
}

#[derive(serde::Serialize)]
pub struct Gpu {
    pub name: String,
    pub total_bytes: u64,
    pub free_bytes: u64,
}

/// The largest that this build can use.
pub fn gpu() -> Option<Gpu> {
    backend();
    let gpus =
        list_llama_ggml_backend_devices().into_iter().filter(|one| one.device_type == LlamaBackendDeviceType::Gpu);
    let largest = gpus.max_by_key(|one| one.memory_total)?;
    Some(Gpu {
        name: largest.description,
        total_bytes: largest.memory_total as u64,
        free_bytes: largest.memory_free as u64,
    })
}

/// Of the instructions that speed llama.cpp up, those that this CPU has: the ones in use, and the rest.
pub fn cpu_features() -> (Vec<&'static str>, Vec<&'static str>) {
    #[cfg(target_arch = "x86_64")]
    let present = [
        ("AVX", is_x86_feature_detected!("avx")),
        ("AVX2", is_x86_feature_detected!("avx2")),
        ("FMA", is_x86_feature_detected!("fma")),
        ("F16C", is_x86_feature_detected!("f16c")),
        // Its wider kind leaves nothing for it to do.
        ("AVX_VNNI", is_x86_feature_detected!("avxvnni") && !is_x86_feature_detected!("avx512vnni")),
        ("AVX512", is_x86_feature_detected!("avx512f")),
        ("AVX512_VNNI", is_x86_feature_detected!("avx512vnni")),
        ("AVX512_BF16", is_x86_feature_detected!("avx512bf16")),
    ];
    #[cfg(target_arch = "aarch64")]
    let present = [
        ("NEON", std::arch::is_aarch64_feature_detected!("neon")),
        ("DOTPROD", std::arch::is_aarch64_feature_detected!("dotprod")),
        ("MATMUL_INT8", std::arch::is_aarch64_feature_detected!("i8mm")),
        ("SVE", std::arch::is_aarch64_feature_detected!("sve")),
    ];
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let present: [(&str, bool); 0] = [];
    backend();
    // SAFETY: llama.cpp returns a C string of its own, which lives until the next such call.
    let built = unsafe { CStr::from_ptr(sys::llama_print_system_info()) }.to_string_lossy().into_owned();
    present
        .into_iter()
        .filter(|(_, is_present)| *is_present)
        .map(|(name, _)| name)
        .partition(|name| built.contains(&format!(" {name} = 1")))
}

/// # Safety
/// `text` is a NUL-terminated string.
unsafe fn one_line(text: *const c_char) -> String {
    // SAFETY: the caller's promise.
    let text = unsafe { CStr::from_ptr(text) }.to_string_lossy();
    text.trim().chars().map(|c| if c.is_control() { ' ' } else { c }).take(300).collect()
}

unsafe extern "C" fn log(level: sys::ggml_log_level, text: *const c_char, _: *mut c_void) {
    // SAFETY: llama.cpp passes a C string that lives for this call.
    let line = unsafe { one_line(text) };
    tracing::trace!(target: "llama.cpp", "{line}");
    if level == sys::GGML_LOG_LEVEL_ERROR {
        FIRST_ERROR.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(line);
    }
}

/// Some damage to a model file trips an assertion, from which llama.cpp cannot return.
unsafe extern "C" fn exit_in_place_of_abort(message: *const c_char) {
    // SAFETY: ggml passes a C string that lives for this call.
    let line = unsafe { one_line(message) };
    let reason = line.rsplit('/').next().unwrap_or(&line);
    eprintln!("error: the model file is damaged or unsupported ({reason}); fetch it again or choose another");
    std::process::exit(1);
}
