//! What this machine and this build have, and how a model would use them.

use std::fmt;

use anyhow::Result;
use rowcall_inference::Plan;
use rowcall_kernels::Gpu;
use rowcall_models::{Shape, runtime};
use serde::Serialize;

use crate::output::{self, text};
use crate::session::Session;

const GIGABYTE: f64 = 1e9;

#[derive(Serialize)]
struct Findings {
    threads: usize,
    cpu_features: Vec<&'static str>,
    unused_cpu_features: Vec<&'static str>,
    /// The one that this build can run a model on.
    gpu: Option<runtime::Gpu>,
    cuda_driver: Option<String>,
    model: String,
    /// `None` until the model is on this machine.
    shape: Option<Shape>,
    plan: Option<Plan>,
}

/// `gpu_gb` stands in for the GPU's free memory.
pub fn run(session: &Session, gpu_gb: Option<f64>) -> Result<()> {
    let (file, gpu) = (session.store().at_hand(&session.settings.model), runtime::gpu());
    let model = file.as_ref().map_or(&session.settings.model, |file| &file.name).clone();
    let shape = file.and_then(|file| Shape::read(&file.path)).or((model == "arctic-7b").then_some(Shape::ARCTIC));
    let options = session.engine_options(&model)?;
    let free_bytes = gpu_gb.map(|size| (size * GIGABYTE) as u64).or(gpu.as_ref().map(|gpu| gpu.free_bytes));
    let (used, unused) = runtime::cpu_features();
    let findings = Findings {
        threads: options.thread_count(),
        cpu_features: used,
        unused_cpu_features: unused,
        gpu,
        cuda_driver: Gpu::shared().ok().map(|gpu| gpu.name.clone()),
        plan: shape.map(|shape| Plan::new(Some(shape), &options, free_bytes.unwrap_or(0))),
        model,
        shape,
    };
    output::show(session.format, &findings)
}

impl fmt::Display for Findings {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let gigabytes = |bytes: u64| format!("{:.1} GB", bytes as f64 / GIGABYTE);
        let used =
            if self.cpu_features.is_empty() { "no wide instructions".into() } else { self.cpu_features.join(", ") };
        writeln!(out, "CPU    {} threads, using {used}", self.threads)?;
        if !self.unused_cpu_features.is_empty() {
            let unused = self.unused_cpu_features.join(", ");
            writeln!(
                out,
                "       This build leaves {unused} unused. Build it here with RUSTFLAGS='-C target-cpu=native'."
            )?;
        }
        match (&self.gpu, &self.cuda_driver) {
            (Some(gpu), _) => writeln!(
                out,
                "GPU    {}, with {} free of {}",
                gpu.name,
                gigabytes(gpu.free_bytes),
                gigabytes(gpu.total_bytes)
            ),
            (None, Some(name)) => {
                writeln!(out, "GPU    {name}, which runs a model only in a build with --features cuda")
            }
            (None, None) => writeln!(out, "GPU    none that this build can use"),
        }?;
        let model = text::one_line(&self.model);
        let Some((shape, plan)) = self.shape.zip(self.plan) else {
            return writeln!(
                out,
                "Model  {model} is not on this machine, or its file does not give its shape; see `rowcall model list`"
            );
        };
        writeln!(out, "Model  {model}: {} layers, {}", shape.layers + 1, gigabytes(shape.file_bytes))?;
        let cache = format!(
            "{} tokens of context in {}",
            plan.context_tokens,
            if plan.quantised_cache { "q8_0" } else { "f16" }
        );
        match plan.gpu_layers {
            0 => writeln!(out, "Plan   all on the CPU, with {cache}"),
            layers => {
                writeln!(out, "Plan   {layers} layers on the GPU, with {cache}: about {}", gigabytes(plan.gpu_bytes))
            }
        }
    }
}
