use std::hash::{BuildHasher, Hash};
use std::sync::LazyLock;

use rustc_hash::{FxBuildHasher, FxHashMap};

/// What each feature says for a fact, from a text with a weight and then the feature's words on each line.
#[derive(Debug, Default)]
pub struct Weights {
    own: FxHashMap<u64, f32>,
    /// For the features that it has no weight for.
    base: Option<&'static Weights>,
}

static BUILT_IN: LazyLock<Weights> = LazyLock::new(|| Weights::parse(include_str!("../../data/search-weights.txt")));

pub(super) fn key(feature: &[impl Hash]) -> u64 {
    FxBuildHasher.hash_one(feature)
}

impl Weights {
    pub fn built_in() -> &'static Self {
        &BUILT_IN
    }

    /// A line that does not start with a number is a comment.
    pub fn parse(text: &str) -> Self {
        let entry = |line: &str| {
            let (weight, feature) = line.split_once(' ')?;
            Some((key(&feature.split(' ').collect::<Vec<_>>()), weight.parse().ok()?))
        };
        Self { own: text.lines().filter_map(entry).collect(), base: None }
    }

    pub(super) fn with(&'static self, own: FxHashMap<u64, f32>) -> Self {
        Self { own, base: Some(self) }
    }

    pub(super) fn get(&self, key: u64) -> f32 {
        self.own.get(&key).copied().or_else(|| self.base.map(|base| base.get(key))).unwrap_or(0.0)
    }

    /// A feature that comes twice counts once.
    pub(super) fn sum(&self, features: impl FnOnce(super::features::Sink)) -> f32 {
        let mut keys = Vec::new();
        features(&mut |feature| keys.push(key(feature)));
        keys.sort_unstable();
        keys.dedup();
        keys.into_iter().map(|key| self.get(key)).sum()
    }
}
