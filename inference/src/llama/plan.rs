//! What goes on the GPU, worked out from the model's shape and the free memory before anything is loaded.

use rowcall_models::Shape;
use serde::Serialize;

use super::LlamaOptions;
use super::worker::BATCH_TOKENS;

/// The driver's own context, and the working space of its matrix library.
const DRIVER_BYTES: u64 = 600_000_000;
/// Left for the desktop, and for what the estimate misses.
const HEADROOM_BYTES: u64 = 300_000_000;
/// A shorter context would not hold a schema beside the replies.
const LEAST_CONTEXT: u32 = 8_192;

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Plan {
    /// The output layer counts as one.
    pub gpu_layers: u32,
    pub context_tokens: u32,
    pub quantised_cache: bool,
    /// The estimate, with the driver's own.
    pub gpu_bytes: u64,
}

impl Plan {
    /// Gives up the KV cache's precision first, then context, then layers. What the user set stays.
    pub fn new(shape: Option<Shape>, options: &LlamaOptions, free_gpu_bytes: u64) -> Self {
        let wanted = options.context_tokens.min(shape.map_or(u32::MAX, |shape| shape.trained_context));
        let on_cpu = Self { gpu_layers: 0, context_tokens: wanted, quantised_cache: false, gpu_bytes: 0 };
        if free_gpu_bytes == 0 || options.gpu_layers == Some(0) {
            return on_cpu;
        }
        let Some(shape) = shape else {
            return Self { gpu_layers: options.gpu_layers.unwrap_or(u16::MAX.into()), ..on_cpu };
        };
        let all = options.gpu_layers.unwrap_or(u32::MAX).min(shape.layers + 1);
        let least = if options.is_context_fixed { wanted } else { wanted.min(LEAST_CONTEXT) };
        // llama.cpp quantises a head in blocks of 32.
        let quantised = shape.head_size % 32 == 0;
        let whole = [(wanted, options.quantised_cache && quantised), (wanted, quantised), (least, quantised)];
        let whole = whole.map(|(context, quantised)| Self::sized(shape, all, context, quantised));
        let fewer = (1..all)
            .rev()
            .filter(|_| options.gpu_layers.is_none())
            .map(|layers| Self::sized(shape, layers, least, quantised));
        let fitting = whole.into_iter().chain(fewer).find(|plan| plan.gpu_bytes + HEADROOM_BYTES <= free_gpu_bytes);
        fitting.unwrap_or(if options.gpu_layers.is_some() { whole[2] } else { on_cpu })
    }

    fn sized(shape: Shape, gpu_layers: u32, context_tokens: u32, quantised_cache: bool) -> Self {
        let (layers, cells) = (f64::from(gpu_layers), f64::from(context_tokens));
        let weights = shape.file_bytes as f64 * layers / f64::from(shape.layers + 1);
        let bytes_a_number = if quantised_cache { 34.0 / 32.0 } else { 2.0 };
        let cache = layers * cells * 2.0 * f64::from(shape.key_heads) * f64::from(shape.head_size) * bytes_a_number;
        let row =
            f64::from(shape.vocabulary) + 3.0 * f64::from(shape.feed_forward) + 4.0 * f64::from(shape.width) + cells;
        let step = 4.0 * BATCH_TOKENS as f64 * row;
        Self { gpu_layers, context_tokens, quantised_cache, gpu_bytes: (weights + cache + step) as u64 + DRIVER_BYTES }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plan(free_gigabytes: f64, options: LlamaOptions) -> (u32, u32, bool) {
        let plan = Plan::new(Some(Shape::ARCTIC), &options, (free_gigabytes * 1e9) as u64);
        assert!(options.gpu_layers.is_some() || plan.gpu_bytes as f64 <= free_gigabytes * 1e9);
        (plan.gpu_layers, plan.context_tokens, plan.quantised_cache)
    }

    #[test]
    fn a_smaller_card_costs_precision_then_context_then_layers() {
        let options = || LlamaOptions { context_tokens: 16_384, ..LlamaOptions::default() };
        assert_eq!(plan(8.0, options()), (29, 16_384, false));
        assert_eq!(plan(6.0, options()), (29, 16_384, true));
        assert_eq!(plan(5.7, options()), (29, 8_192, true));
        assert_eq!(plan(4.0, options()), (18, 8_192, true));
        assert_eq!(plan(1.0, options()), (0, 16_384, false));
        assert_eq!(plan(0.0, options()), (0, 16_384, false));
    }

    #[test]
    fn what_the_user_set_stays() {
        let fixed = LlamaOptions { context_tokens: 16_384, is_context_fixed: true, ..LlamaOptions::default() };
        assert_eq!(plan(5.7, fixed.clone()), (27, 16_384, true));
        assert_eq!(plan(1.0, LlamaOptions { gpu_layers: Some(10), ..fixed }).0, 10);
    }
}
