use std::ffi::CString;
use std::path::Path;
use std::str::FromStr;

use llama_cpp_sys_2 as sys;

use crate::{ModelError, Progress, runtime};

const KINDS: [(&str, sys::llama_ftype); 6] = [
    ("q4_k_m", sys::LLAMA_FTYPE_MOSTLY_Q4_K_M),
    ("q4_0", sys::LLAMA_FTYPE_MOSTLY_Q4_0),
    ("q5_k_m", sys::LLAMA_FTYPE_MOSTLY_Q5_K_M),
    ("q6_k", sys::LLAMA_FTYPE_MOSTLY_Q6_K),
    ("q8_0", sys::LLAMA_FTYPE_MOSTLY_Q8_0),
    ("f16", sys::LLAMA_FTYPE_MOSTLY_F16),
];

#[derive(Debug, Clone, Copy)]
pub struct Quantisation(sys::llama_ftype);

impl Default for Quantisation {
    fn default() -> Self {
        Self(sys::LLAMA_FTYPE_MOSTLY_Q4_K_M)
    }
}

impl FromStr for Quantisation {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let kind = KINDS.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        kind.map(|(_, kind)| Self(*kind)).ok_or_else(|| format!("use {}", KINDS.map(|(name, _)| name).join(", ")))
    }
}

#[allow(unsafe_code)]
pub(super) fn run(from: &Path, to: &Path, kind: Quantisation, progress: &dyn Progress) -> Result<(), ModelError> {
    let c_path = |path: &Path| {
        CString::new(path.as_os_str().as_encoded_bytes()).map_err(|error| ModelError::Import(error.to_string()))
    };
    let (from, to) = (c_path(from)?, c_path(to)?);
    progress.start("Quantising", None);
    runtime::backend();
    // SAFETY: both paths and the parameters outlive the call, which keeps no pointer to them.
    let status = unsafe {
        let parameters =
            sys::llama_model_quantize_params { ftype: kind.0, ..sys::llama_model_quantize_default_params() };
        sys::llama_model_quantize(from.as_ptr(), to.as_ptr(), &parameters)
    };
    if status == 0 { Ok(()) } else { Err(ModelError::Import(runtime::take_error())) }
}
