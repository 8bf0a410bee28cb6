use rowcall_inference::{Engine, LlamaEngine, LlamaOptions};

use crate::generation::{COUNTED, COUNTING, generate, model_file, request, text, texts};
use crate::{one_at_a_time, options, wait};

#[test]
#[ignore = "needs a GPU; scripts/check-gpu runs it"]
fn partial_and_full_offload_match_the_cpu() {
    let _turn = one_at_a_time();
    // smollm2-135m has 30 layers, and the output layer counts as one more.
    let configurations = [(0, false), (15, false), (31, false), (15, true), (31, true)];
    let logprobs = configurations.map(|(gpu_layers, quantised_cache)| {
        let options = LlamaOptions { gpu_layers: Some(gpu_layers), quantised_cache, ..options() };
        let engine = LlamaEngine::load(&model_file(), options).unwrap();
        assert_eq!((engine.plan.gpu_layers, engine.plan.quantised_cache), (gpu_layers, quantised_cache));
        assert_eq!(texts(&generate(&engine, request(COUNTING, &[0.0]))), [COUNTED], "gpu_layers = {gpu_layers}");
        wait(engine.score(&text(COUNTING), &[COUNTED.into()])).unwrap().logprobs[0]
    });
    assert!(logprobs.iter().all(|logprob| (logprob - logprobs[0]).abs() < 0.3), "{logprobs:?}");
}
