//! The CUDA kernels give the CPU's results. Only the last test needs a GPU.

use std::process::Command;

use cudarc::nvrtc::{CompileOptions, compile_ptx_with_opts};
use rowcall_kernels::minhash::{self, BANDS, Texts};
use rowcall_kernels::{Gpu, consistency};

fn texts() -> Vec<String> {
    let odd = ["", "a", "são paulo", "北京", "𒀀 x", &"long ".repeat(500)].map(String::from);
    odd.into_iter().chain((0..3_000).map(|number| format!("name {}", number * 7_919))).collect()
}

fn votes() -> (Vec<u64>, Vec<f32>) {
    (0..1_003u64).map(|voter| ((voter * voter % 37) << 40, 1.0 / (voter + 1) as f32)).unzip()
}

fn expected() -> Vec<u32> {
    let ((fingerprints, weights), mut keys) = (votes(), vec![[0; BANDS]; texts().len()]);
    minhash::on_cpu(&Texts::from_iter(texts()), &mut keys);
    keys.concat()
        .into_iter()
        .chain(consistency::support(&fingerprints, &weights).into_iter().map(f32::to_bits))
        .collect()
}

#[test]
#[cfg_attr(not(all(target_os = "linux", target_arch = "x86_64")), ignore = "NVRTC is installed only on x86 Linux")]
fn the_ptx_is_what_nvrtc_makes_of_the_source() {
    let options = CompileOptions { arch: Some("compute_50"), fmad: Some(false), ..CompileOptions::default() };
    let ptx = compile_ptx_with_opts(include_str!("../src/cuda/kernels.cu"), options).unwrap().to_src();
    if std::env::var_os("ROWCALL_WRITE_PTX").is_some() {
        std::fs::write("src/cuda/kernels.ptx", &ptx).unwrap();
    }
    assert!(ptx == std::fs::read_to_string("src/cuda/kernels.ptx").unwrap(), "kernels.ptx is out of date");
}

#[test]
fn the_cuda_source_gives_the_same_results_when_built_for_the_cpu() {
    let (folder, (fingerprints, weights)) = (tempfile::tempdir().unwrap(), votes());
    let program = folder.path().join("host");
    assert!(Command::new("c++").args(["-std=c++17", "tests/host.cpp", "-o"]).arg(&program).status().unwrap().success());
    let ends = texts().into_iter().scan(0, |end, text| {
        *end += text.len() as u32;
        Some(end.to_ne_bytes())
    });
    let buffers: [Vec<u8>; 5] = [
        texts().concat().into_bytes(),
        ends.flatten().collect(),
        minhash::MULTIPLIERS.iter().flat_map(|one| one.to_ne_bytes()).collect(),
        fingerprints.iter().flat_map(|one| one.to_ne_bytes()).collect(),
        weights.iter().flat_map(|one| one.to_ne_bytes()).collect(),
    ];
    let mut command = Command::new(program);
    for (number, buffer) in buffers.iter().enumerate() {
        let path = folder.path().join(number.to_string());
        std::fs::write(&path, buffer).unwrap();
        command.arg(path);
    }
    let printed = String::from_utf8(command.output().unwrap().stdout).unwrap();
    assert!(printed.lines().map(|word| word.parse::<u32>().unwrap()).eq(expected()));
}

#[test]
#[ignore = "needs an NVIDIA GPU; scripts/check-gpu runs it"]
fn a_gpu_gives_the_same_results() {
    let (gpu, (fingerprints, weights)) = (Gpu::shared().unwrap(), votes());
    let (mut keys, mut totals) = (vec![[0; BANDS]; texts().len()], vec![0.0; weights.len()]);
    minhash::on_gpu(gpu, &Texts::from_iter(texts()), &mut keys).unwrap();
    consistency::support_on_gpu(gpu, &fingerprints, (&fingerprints, &weights), &mut totals).unwrap();
    assert!(keys.concat().into_iter().chain(totals.into_iter().map(f32::to_bits)).eq(expected()));
}
