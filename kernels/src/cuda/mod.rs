//! The kernels on an NVIDIA GPU. They come as PTX and the driver is found at run time, so no toolkit is needed.
#![allow(unsafe_code)]

use std::sync::{Arc, LazyLock};

use cudarc::driver::{CudaContext, CudaFunction, CudaStream, DriverError, LaunchConfig, PushKernelArg, sys};
use cudarc::nvrtc::Ptx;

use crate::minhash::{BANDS, BandKeys, MULTIPLIERS, Texts};

/// A thread of `band_keys` has too many registers for larger blocks.
const THREADS_A_BLOCK: u32 = 256;

pub struct Gpu {
    pub name: String,
    stream: Arc<CudaStream>,
    band_keys: CudaFunction,
    support: CudaFunction,
}

#[derive(Debug, Clone, thiserror::Error)]
pub enum GpuError {
    #[error("there is no CUDA driver")]
    NoDriver,
    #[error("the CUDA driver failed: {0}")]
    Driver(#[from] DriverError),
}

impl Gpu {
    /// The first GPU, woken on the first call.
    pub fn shared() -> Result<&'static Self, GpuError> {
        static GPU: LazyLock<Result<Gpu, GpuError>> = LazyLock::new(Gpu::open);
        GPU.as_ref().map_err(GpuError::clone)
    }

    fn open() -> Result<Self, GpuError> {
        // SAFETY: this only tries to load the driver's library. Without it, any other call would panic.
        if !unsafe { sys::is_culib_present() } {
            return Err(GpuError::NoDriver);
        }
        let context = CudaContext::new(0)?;
        let module = context.load_module(Ptx::from_src(include_str!("kernels.ptx")))?;
        let (band_keys, support) = (module.load_function("band_keys")?, module.load_function("support")?);
        Ok(Self { name: context.name()?, stream: context.default_stream(), band_keys, support })
    }

    pub(crate) fn band_keys(&self, texts: &Texts, keys: &mut [BandKeys]) -> Result<(), GpuError> {
        let count = texts.count() as u32;
        // The driver allocates nothing of size zero.
        let bytes = if texts.joined.is_empty() { &[0][..] } else { texts.joined.as_bytes() };
        if count > 0 {
            let (bytes, ends) = (self.stream.clone_htod(bytes)?, self.stream.clone_htod(&texts.ends)?);
            let multipliers = self.stream.clone_htod(&MULTIPLIERS[..])?;
            let mut found = self.stream.alloc_zeros::<u32>(texts.count() * BANDS)?;
            let mut call = self.stream.launch_builder(&self.band_keys);
            call.arg(&bytes).arg(&ends).arg(&count).arg(&multipliers).arg(&mut found);
            // SAFETY: the arguments are the kernel's. `ends` lie within whole UTF-8, and `found` has each text's keys.
            unsafe { call.launch(threads(count)) }?;
            self.stream.memcpy_dtoh(&found, keys.as_flattened_mut())?;
        }
        Ok(self.stream.synchronize()?)
    }

    pub(crate) fn support(&self, own: &[u64], voters: (&[u64], &[f32]), totals: &mut [f32]) -> Result<(), GpuError> {
        let (count, voter_count) = (own.len() as u32, voters.0.len().min(voters.1.len()) as u32);
        if count > 0 && voter_count > 0 {
            let (own, mut found) = (self.stream.clone_htod(own)?, self.stream.alloc_zeros::<f32>(own.len())?);
            let (fingerprints, weights) = (self.stream.clone_htod(voters.0)?, self.stream.clone_htod(voters.1)?);
            let mut call = self.stream.launch_builder(&self.support);
            call.arg(&own).arg(&count).arg(&fingerprints).arg(&weights).arg(&voter_count).arg(&mut found);
            // SAFETY: the arguments are the kernel's, and each count is within its buffers.
            unsafe { call.launch(threads(count)) }?;
            self.stream.memcpy_dtoh(&found, totals)?;
        }
        Ok(self.stream.synchronize()?)
    }
}

fn threads(count: u32) -> LaunchConfig {
    LaunchConfig {
        grid_dim: (count.div_ceil(THREADS_A_BLOCK), 1, 1),
        block_dim: (THREADS_A_BLOCK, 1, 1),
        shared_mem_bytes: 0,
    }
}
