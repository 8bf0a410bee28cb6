//! Sentence embeddings from all-MiniLM-L6-v2, a six-layer BERT, on candle.

use std::path::Path;

use candle_core::{DType, Device, Module, Tensor};
use candle_nn::{LayerNorm, Linear, VarBuilder};
use tokenizers::Tokenizer;

use crate::EngineError;

const WIDTH: usize = 384;
const INNER_WIDTH: usize = 1_536;
const HEADS: usize = 12;
const LAYERS: usize = 6;
const VOCABULARY: usize = 30_522;
const POSITIONS: usize = 512;
const EPSILON: f64 = 1e-12;
const BATCH_TOKENS: usize = 1_024;

type Failure = Box<dyn std::error::Error + Send + Sync>;

pub struct Embedder {
    tokenizer: Tokenizer,
    words: Tensor,
    /// With the embedding of the first segment added.
    positions: Tensor,
    norm: LayerNorm,
    layers: Vec<Layer>,
}

struct Layer {
    /// Query, key and value.
    projections: [Linear; 3],
    attended: (Linear, LayerNorm),
    widened: Linear,
    narrowed: (Linear, LayerNorm),
}

impl Embedder {
    pub const REPOSITORY: &str = "sentence-transformers/all-MiniLM-L6-v2";
    pub const FILES: [&str; 2] = ["tokenizer.json", "model.safetensors"];

    /// From a folder that has `FILES`.
    pub fn load(folder: &Path) -> Result<Self, EngineError> {
        let load = || -> Result<Self, Failure> {
            let [tokenizer, weights] = Self::FILES.map(|name| folder.join(name));
            let mut tokenizer = Tokenizer::from_file(tokenizer)?;
            tokenizer.with_padding(None);
            let all = VarBuilder::from_buffered_safetensors(std::fs::read(weights)?, DType::F32, &Device::Cpu)?;
            let table =
                |name: &str, rows: usize| all.get((rows, WIDTH), &format!("embeddings.{name}_embeddings.weight"));
            let layer = |number| Layer::load(&all.pp(format!("encoder.layer.{number}")));
            Ok(Self {
                tokenizer,
                words: table("word", VOCABULARY)?,
                positions: table("position", POSITIONS)?.broadcast_add(&table("token_type", 2)?.get(0)?)?,
                norm: candle_nn::layer_norm(WIDTH, EPSILON, all.pp("embeddings.LayerNorm"))?,
                layers: (0..LAYERS).map(layer).collect::<Result<_, _>>()?,
            })
        };
        load().map_err(|error| EngineError::Load { path: folder.to_owned(), reason: error.to_string() })
    }

    /// A unit vector for each. The tokenizer keeps the first 128 tokens.
    pub fn embed(&self, texts: &[String]) -> Result<Vec<Vec<f32>>, EngineError> {
        let embed = || -> Result<_, Failure> {
            let encode = |(place, text): (usize, &String)| {
                Ok((place, self.tokenizer.encode_fast(&**text, true)?.get_ids().to_vec()))
            };
            let mut encoded = texts.iter().enumerate().map(encode).collect::<Result<Vec<_>, Failure>>()?;
            // Texts of one length share a pass over the weights, and need no padding.
            encoded.sort_by_key(|(_, tokens)| tokens.len());
            let same_length = encoded.chunk_by(|a, b| a.1.len() == b.1.len());
            let mut vectors = vec![Vec::new(); texts.len()];
            for batch in same_length.flat_map(|same| same.chunks(BATCH_TOKENS.div_ceil(same[0].1.len()))) {
                let made = self.forward(batch.iter().map(|(_, tokens)| &tokens[..]).collect())?;
                batch.iter().zip(made).for_each(|((place, _), vector)| vectors[*place] = vector);
            }
            Ok(vectors)
        };
        embed().map_err(|error| EngineError::Failed(error.to_string()))
    }

    fn forward(&self, texts: Vec<&[u32]>) -> candle_core::Result<Vec<Vec<f32>>> {
        let shape = (texts.len(), texts[0].len(), WIDTH);
        let words = self.words.embedding(&Tensor::new(texts.concat(), &Device::Cpu)?)?.reshape(shape)?;
        let first = self.norm.forward(&words.broadcast_add(&self.positions.narrow(0, 0, shape.1)?)?)?;
        let mean = self.layers.iter().try_fold(first, |state, layer| layer.forward(&state))?.mean(1)?;
        mean.broadcast_div(&mean.sqr()?.sum_keepdim(1)?.sqrt()?)?.to_vec2()
    }
}

impl Layer {
    fn load(weights: &VarBuilder) -> candle_core::Result<Self> {
        let projection = |name| candle_nn::linear(WIDTH, WIDTH, weights.pp("attention.self").pp(name));
        let output = |from: usize, part: VarBuilder| -> candle_core::Result<_> {
            let dense = candle_nn::linear(from, WIDTH, part.pp("dense"))?;
            Ok((dense, candle_nn::layer_norm(WIDTH, EPSILON, part.pp("LayerNorm"))?))
        };
        Ok(Self {
            projections: [projection("query")?, projection("key")?, projection("value")?],
            attended: output(WIDTH, weights.pp("attention.output"))?,
            widened: candle_nn::linear(WIDTH, INNER_WIDTH, weights.pp("intermediate.dense"))?,
            narrowed: output(INNER_WIDTH, weights.pp("output"))?,
        })
    }

    fn forward(&self, state: &Tensor) -> candle_core::Result<Tensor> {
        let (texts, length, _) = state.dims3()?;
        let by_head = |projection: &Linear| {
            projection.forward(state)?.reshape((texts, length, HEADS, WIDTH / HEADS))?.transpose(1, 2)?.contiguous()
        };
        let [query, key, value] = self.projections.each_ref().map(by_head);
        let scores = (query?.matmul(&key?.t()?)? / ((WIDTH / HEADS) as f64).sqrt())?;
        let mixed = candle_nn::ops::softmax_last_dim(&scores)?.matmul(&value?)?.transpose(1, 2)?.flatten_from(2)?;
        let added = |(dense, norm): &(Linear, LayerNorm), input: &Tensor, rest: &Tensor| {
            norm.forward(&(dense.forward(input)? + rest)?)
        };
        let state = added(&self.attended, &mixed, state)?;
        added(&self.narrowed, &self.widened.forward(&state)?.gelu_erf()?, &state)
    }
}
