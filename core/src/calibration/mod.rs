//! How much each feature counts for a candidate being right, and for a question having no answer.
//!
//! A candidate's odds are the exponential of its weighted features, against odds of 1 that none is right. A result's
//! confidence is the share of all the odds that its candidates have.

mod features;
mod fitting;
mod vote;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use rowcall_config::ConfigError;
use serde::{Deserialize, Serialize};

use features::FeatureSet;
pub use features::{AbsenceFeatures, Features};
pub use fitting::{Judged, Trial};
pub use vote::{Decision, Voter, VoterKind};

/// Serves every model that has no calibration of its own.
static DEFAULT: LazyLock<Calibration> =
    LazyLock::new(|| parse_built_in(include_str!("../../data/calibrations/default.toml")));
const BUILT_IN: [&str; 1] = [include_str!("../../data/calibrations/smollm2-1.7b.toml")];
const MAX_LOG_ODDS: f64 = 80.0;
/// The odds from which a question gets `no_answer`. Below them it still loses confidence.
pub(crate) const ABSENT_FROM: f64 = 1.5;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Calibration {
    pub model: String,
    pub questions: usize,
    /// The least confidence for the status `answered`.
    pub answered_from: f64,
    /// A feature that is missing takes the default calibration's weight.
    weights: BTreeMap<String, f64>,
}

#[derive(Debug, thiserror::Error)]
pub enum CalibrationError {
    #[error(transparent)]
    Read(#[from] ConfigError),
    #[error("{}: {problem}; delete it, and run `rowcall eval --calibrate` again", path.display())]
    Damaged { path: PathBuf, problem: String },
}

impl Default for Calibration {
    fn default() -> Self {
        DEFAULT.clone()
    }
}

fn parse_built_in(text: &str) -> Calibration {
    toml::from_str(text).expect("the built-in calibrations parse")
}

fn list_feature_names() -> impl Iterator<Item = &'static str> {
    Features::SPECS.iter().chain(AbsenceFeatures::SPECS).map(|(name, _)| *name)
}

fn to_odds(log_odds: f64) -> f64 {
    log_odds.clamp(-MAX_LOG_ODDS, MAX_LOG_ODDS).exp()
}

pub(crate) fn round_to_hundredths(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}

impl Calibration {
    pub fn file(home: &Path, model: &str) -> PathBuf {
        home.join("calibrations").join(format!("{}.toml", model.replace(['/', '\\', ':'], "_")))
    }

    /// The user's own, or else the built-in one for this model. `None` if only the default serves it.
    pub fn find(home: &Path, model: &str) -> Result<Option<Self>, CalibrationError> {
        let path = Self::file(home, model);
        if !path.exists() {
            return Ok(BUILT_IN.into_iter().map(parse_built_in).find(|built_in| built_in.model == model));
        }
        let damaged = |problem: &str| CalibrationError::Damaged { path: path.clone(), problem: problem.into() };
        let own: Self = toml::from_str(&rowcall_config::read_text(&path)?).map_err(|error| damaged(error.message()))?;
        let is_known = |name: &str| list_feature_names().any(|known| known == name);
        match own.weights.iter().find(|(name, weight)| !weight.is_finite() || !is_known(name)) {
            Some((name, _)) => Err(damaged(&format!("{name} is not a feature with a finite weight"))),
            None if !(0.0..=1.0).contains(&own.answered_from) => Err(damaged("answered_from must be from 0 to 1")),
            None => Ok(Some(own)),
        }
    }

    /// The default's weights, from which the first calibration of `model` starts.
    pub fn create_initial(model: &str) -> Self {
        Self { model: model.into(), questions: 0, ..Self::default() }
    }

    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("a calibration is plain data")
    }

    /// Nothing is then known of the model, so a query of its own that meets every requirement is never overruled.
    pub(crate) fn is_default(&self) -> bool {
        self.model == DEFAULT.model
    }

    fn get_weight(&self, name: &str) -> f64 {
        self.weights.get(name).or_else(|| DEFAULT.weights.get(name)).copied().unwrap_or_default()
    }

    fn compute_odds<F: FeatureSet>(&self, features: &F) -> f64 {
        let used = F::SPECS.iter().zip(features.list_values()).filter(|(_, value)| *value != 0.0);
        to_odds(used.map(|((name, _), value)| self.get_weight(name) * f64::from(value)).sum())
    }

    pub(crate) fn compute_candidate_odds(&self, features: &Features) -> f64 {
        self.compute_odds(features)
    }

    pub(crate) fn compute_absence_odds(&self, features: Option<&AbsenceFeatures>) -> f64 {
        features.map_or(0.0, |features| self.compute_odds(features))
    }
}
