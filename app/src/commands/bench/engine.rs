//! The model alone: its steps by width, and the memory and time of a long prompt with three replies.

use std::path::Path;
use std::time::Instant;

use anyhow::Result;
use rowcall_eval::Figures;
use rowcall_inference::{Engine, LlamaEngine, LlamaOptions, Prompt, Request, Sample, WIDTHS};
use rowcall_models::{ModelFile, Shape, runtime, write_generated};

use crate::output::progress::Bar;
use crate::process::memory_bytes;
use crate::session::Session;

pub async fn run(
    session: &Session,
    is_generated: bool,
    [prompt_tokens, reply_tokens]: [usize; 2],
    folder: &Path,
) -> Result<Figures> {
    let file = if is_generated {
        let file =
            ModelFile { name: "arctic-7b's shape, with generated weights".into(), path: folder.join("generated.gguf") };
        write_generated(Shape::ARCTIC, &file.path, &Bar::default())?;
        file
    } else {
        session.store().obtain(&session.settings.model, &Bar::default())?
    };
    let (options, free_before) = (session.engine_options(&file.name)?, runtime::gpu().map(|gpu| gpu.free_bytes));
    let started = Instant::now();
    let engine = LlamaEngine::load(&file, LlamaOptions { pace_folder: None, ..options })?;
    let mut figures = Figures::new(&file.name);
    figures.add("loading, and timing its steps", started.elapsed().as_secs_f64(), "s");
    figures.count("layers on the GPU", engine.plan.gpu_layers as usize);
    WIDTHS
        .iter()
        .zip(engine.pace.0)
        .for_each(|(width, time)| figures.add(format!("a step of {width}"), time.into(), "ms"));

    let passage = |times: usize| Prompt::default().untrusted("1,2,".repeat(times));
    let prompt = passage(prompt_tokens * 100 / engine.count_tokens(&passage(100)).await?);
    let read = engine.keep_prefix(&prompt, None).await?;
    figures.add(
        format!("each of {} prompt tokens", read.prompt_tokens),
        read.model_ms / read.prompt_tokens.max(1) as f64,
        "ms",
    );
    // So hot that the replies part at once, and seldom end early.
    let samples = (0..3).map(|seed| Sample { temperature: 5.0, seed, ..Sample::default() }).collect();
    let written =
        engine.generate(Request { prompt, samples, max_tokens: reply_tokens, ..Request::default() }).await?.usage;
    figures.count("tokens in three replies", written.generated_tokens);
    figures.add("each step of those", written.model_ms / written.decode_steps.max(1) as f64, "ms");

    // llama.cpp gives nothing back while it runs, so what is in use now is the peak.
    if let Some((before, gpu)) = free_before.zip(runtime::gpu()) {
        figures.add("GPU memory, planned", engine.plan.gpu_bytes as f64 / 1e9, "GB");
        figures.add(
            "GPU memory, used beyond the driver's start",
            before.saturating_sub(gpu.free_bytes) as f64 / 1e9,
            "GB",
        );
        figures.add("GPU memory, in use by anything", (gpu.total_bytes - gpu.free_bytes) as f64 / 1e9, "GB");
    }
    memory_bytes("self", "VmHWM").into_iter().for_each(|bytes| figures.add("peak memory", bytes as f64 / 1e9, "GB"));
    Ok(figures)
}
