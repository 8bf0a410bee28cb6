use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Spread {
    pub median: f64,
    pub mean: f64,
    pub p95: f64,
}

impl Spread {
    pub fn of(values: impl Iterator<Item = f64>) -> Self {
        let mut values: Vec<_> = values.collect();
        values.sort_by(f64::total_cmp);
        let nearest_rank =
            |share: f64| values.get(((share * values.len() as f64).ceil() as usize).saturating_sub(1)).copied();
        let mean = values.iter().sum::<f64>() / values.len().max(1) as f64;
        Self { median: nearest_rank(0.5).unwrap_or(0.0), mean, p95: nearest_rank(0.95).unwrap_or(0.0) }
    }
}

/// Wilson's 95% interval.
pub(crate) fn confidence_interval(right: usize, total: usize) -> [f64; 2] {
    const Z: f64 = 1.96;
    let (right, total) = (right as f64, total as f64);
    let centre = (right + Z * Z / 2.0) / (total + Z * Z);
    let margin = Z / (total + Z * Z) * (right * (total - right) / total.max(1.0) + Z * Z / 4.0).sqrt();
    [(centre - margin).max(0.0), (centre + margin).min(1.0)]
}

/// McNemar's exact test: how often chance alone would split the disagreements at least this unevenly.
pub(crate) fn sign_test(gained: usize, lost: usize) -> f64 {
    let flips = (gained + lost) as f64;
    let mut log_term = -flips * std::f64::consts::LN_2;
    let mut tail = 0.0;
    for heads in 0..=gained.min(lost) {
        tail += log_term.exp();
        log_term += ((flips - heads as f64) / (heads as f64 + 1.0)).ln();
    }
    (2.0 * tail).min(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_match_their_textbook_values() {
        let [low, high] = confidence_interval(50, 100);
        assert!((low - 0.4038).abs() < 1e-4 && (high - 0.5962).abs() < 1e-4);
        assert!((sign_test(9, 1) - 22.0 / 1024.0).abs() < 1e-12);
        assert_eq!(sign_test(0, 0), 1.0);
        let spread = Spread::of((1..=100).map(f64::from));
        assert_eq!((spread.median, spread.mean, spread.p95), (50.0, 50.5, 95.0));
    }
}
