//! Finds the confirmed questions that are most like one: by BM25, and by their embeddings.

use rowcall_kernels::nearness;
use rowcall_schema::words;
use rowcall_state::Example;
use rustc_hash::FxHashMap;

const SATURATION: f32 = 1.2;
const LENGTH_NORM: f32 = 0.75;
/// Of an example's similarity, where both questions have an embedding.
const SHARE_OF_MEANING: f32 = 0.75;

#[derive(Default)]
pub struct ExampleIndex {
    pub examples: Vec<Example>,
    /// For each stem, the examples that have it, each with its BM25 weight before rarity.
    postings: FxHashMap<String, Vec<(u32, f32)>>,
    /// What each example's own question would score.
    own_scores: Vec<f32>,
    /// End to end. Empty unless every example has one.
    vectors: Vec<u8>,
}

impl ExampleIndex {
    pub fn new(mut examples: Vec<Example>) -> Self {
        let mut stems = FxHashMap::<String, String>::default();
        let mut stem = |word: String| stems.entry(word).or_insert_with_key(|word| words::stem(word)).clone();
        let texts: Vec<Vec<_>> =
            examples.iter().map(|one| words::split(&one.question).into_iter().map(&mut stem).collect()).collect();
        let mean_length = texts.iter().map(Vec::len).sum::<usize>() as f32 / texts.len().max(1) as f32;
        let mut index = Self { own_scores: vec![0.0; examples.len()], ..Self::default() };
        for (mut text, number) in texts.into_iter().zip(0..) {
            let norm = SATURATION * (1.0 - LENGTH_NORM + LENGTH_NORM * text.len() as f32 / mean_length);
            text.sort_unstable();
            for same in text.chunk_by(|a, b| a == b) {
                let weight = same.len() as f32 * (SATURATION + 1.0) / (same.len() as f32 + norm);
                index.postings.entry(same[0].clone()).or_default().push((number, weight));
            }
        }
        for postings in index.postings.values() {
            let rarity = rarity(postings.len(), examples.len());
            postings.iter().for_each(|(number, weight)| index.own_scores[*number as usize] += rarity * weight);
        }
        let vectors: Option<Vec<_>> = examples.iter_mut().map(|one| one.vector.take()).collect();
        Self { examples, vectors: vectors.unwrap_or_default().concat(), ..index }
    }

    pub fn has_vectors(&self) -> bool {
        !self.vectors.is_empty()
    }

    /// The best first, each with a similarity from 0 to 1.
    pub fn search(&self, question: &str, vector: Option<&[u8]>, count: usize) -> Vec<(&Example, f32)> {
        let mut stems: Vec<_> = words::split(question).iter().map(|word| words::stem(word)).collect();
        stems.sort_unstable();
        stems.dedup();
        let (mut scores, mut whole) = (vec![0.0; self.examples.len()], 0.0);
        for postings in stems.iter().map(|stem| self.postings.get(stem).map_or(&[][..], Vec::as_slice)) {
            let rarity = rarity(postings.len().max(1), self.examples.len());
            whole += rarity;
            postings.iter().for_each(|(number, weight)| scores[*number as usize] += rarity * weight);
        }
        scores
            .iter_mut()
            .zip(&self.own_scores)
            .for_each(|(score, own)| *score = (2.0 * *score / (whole + own).max(f32::MIN_POSITIVE)).min(1.0));
        if let Some(vector) = vector.filter(|vector| vector.len() * scores.len() == self.vectors.len()) {
            for (score, cosine) in scores.iter_mut().zip(nearness::cosines(vector, &self.vectors)) {
                *score = (SHARE_OF_MEANING * cosine + (1.0 - SHARE_OF_MEANING) * *score).min(1.0);
            }
        }
        let mut best = Vec::<(&Example, f32)>::with_capacity(count + 1);
        for (example, score) in self.examples.iter().zip(scores) {
            if score > 0.0 && (best.len() < count || best.last().is_some_and(|(_, least)| score > *least)) {
                best.insert(best.partition_point(|(_, better)| *better >= score), (example, score));
                best.truncate(count);
            }
        }
        best
    }
}

fn rarity(holders: usize, all: usize) -> f32 {
    (1.0 + (all.saturating_sub(holders) as f32 + 0.5) / (holders as f32 + 0.5)).ln()
}
