use llama_cpp_2::token::LlamaToken;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::EngineError;

/// Tokens this far below the best have no measurable share of the probability.
const NEGLIGIBLE_LOGIT_GAP: f32 = 18.0;

/// The model's belief about the next token.
pub(super) struct Distribution {
    /// Likeliest first, with logits measured from the best.
    likely: Vec<(LlamaToken, f32)>,
    best_logit: f32,
    log_total: f32,
}

impl Distribution {
    pub fn new(logits: &[f32]) -> Result<Self, EngineError> {
        let best_logit = logits.iter().copied().fold(f32::NEG_INFINITY, f32::max);
        if !best_logit.is_finite() {
            return Err(EngineError::Failed("it gives invalid numbers, so its file is probably damaged".into()));
        }
        let gaps = logits.iter().enumerate().map(|(id, logit)| (LlamaToken(id as i32), logit - best_logit));
        let mut likely: Vec<_> = gaps.filter(|(_, gap)| *gap > -NEGLIGIBLE_LOGIT_GAP).collect();
        likely.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.0.cmp(&b.0.0)));
        let log_total = likely.iter().map(|(_, gap)| gap.exp()).sum::<f32>().ln();
        Ok(Self { likely, best_logit, log_total })
    }

    pub fn logprob(&self, logit: f32) -> f32 {
        logit - self.best_logit - self.log_total
    }

    /// Draws a token that `allows` accepts. Only drawn tokens are checked, so a costly mask stays cheap.
    pub fn draw(
        &mut self,
        temperature: f32,
        random: &mut ChaCha8Rng,
        allows: impl Fn(LlamaToken) -> bool,
    ) -> Option<LlamaToken> {
        while let Some(&(_, best)) = self.likely.first() {
            let index = if temperature > 0.0 {
                let weights = || self.likely.iter().map(|(_, gap)| ((gap - best) / temperature).exp());
                let mut left = random.random::<f32>() * weights().sum::<f32>();
                let is_spent = |weight| {
                    left -= weight;
                    left < 0.0
                };
                weights().position(is_spent).unwrap_or(0)
            } else {
                0
            };
            let (token, _) = self.likely[index];
            if allows(token) {
                return Some(token);
            }
            self.likely.remove(index);
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    fn share_of_first(temperature: f32, allows: fn(LlamaToken) -> bool) -> f32 {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let mut distribution = Distribution::new(&[0.6f32.ln(), 0.3f32.ln(), 0.1f32.ln()]).unwrap();
        let draws = (0..4000).map(|_| distribution.draw(temperature, &mut random, allows));
        draws.filter(|token| *token == Some(LlamaToken(0))).count() as f32 / 4000.0
    }

    #[test]
    fn draws_follow_the_tempered_distribution() {
        assert_eq!(share_of_first(0.0, |_| true), 1.0);
        assert!((share_of_first(1.0, |_| true) - 0.6).abs() < 0.03);
        assert!((share_of_first(0.5, |_| true) - 0.36 / 0.46).abs() < 0.03);
    }

    #[test]
    fn a_mask_shares_out_what_it_removes() {
        assert!((share_of_first(1.0, |token| token.0 != 1) - 0.6 / 0.7).abs() < 0.03);
    }

    #[test]
    fn logits_that_are_not_numbers_are_an_error() {
        assert!(Distribution::new(&[f32::NAN, f32::NAN]).is_err());
    }
}
