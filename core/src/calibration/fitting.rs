//! Fits a calibration to questions whose candidates have all been judged.

use serde::{Deserialize, Serialize};

use super::features::FeatureSet;
use super::{
    ABSENT_FROM, AbsenceFeatures, Calibration, Decision, Features, Voter, list_feature_names, round_to_hundredths,
    to_odds,
};

/// The share of `answered` that is expected to be right.
const PRECISION: f64 = 0.95;
const MIN_ANSWERED_FROM: f64 = 0.7;
const STEP_COUNT: usize = 600;
const LEARNING_RATE: f64 = 0.5;
/// How firmly the starting weights are held, in questions.
const PRIOR_STRENGTH: f64 = 0.5;

/// A question with a known answer, or known to have none, and all that was weighed for it.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Trial {
    pub candidates: Vec<Judged>,
    /// `None` where every word of the question is accounted for.
    pub absence: Option<AbsenceFeatures>,
    pub is_unanswerable: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Judged {
    pub sql: String,
    pub voter: Voter,
    pub is_right: bool,
}

/// An option's features that are not 0, by index, and whether it is right.
type SparseOption = (Vec<(usize, f64)>, bool);

fn to_sparse(features: &impl FeatureSet, is_right: bool) -> SparseOption {
    let values = features.list_values().into_iter().map(f64::from).enumerate();
    (values.filter(|(_, value)| *value != 0.0).collect(), is_right)
}

/// Makes the right options of each question likeliest, or "none of them" where it has no right one. It uses AdaGrad.
fn fit_weights<F: FeatureSet>(initial: &Calibration, questions: &[Vec<SparseOption>]) -> Vec<f64> {
    let prior: Vec<_> = F::SPECS.iter().map(|(name, _)| initial.get_weight(name)).collect();
    let (mut weights, mut squares) = (prior.clone(), vec![1e-6; prior.len()]);
    for _ in 0..STEP_COUNT {
        let mut gradient: Vec<_> =
            prior.iter().zip(&weights).map(|(prior, own)| PRIOR_STRENGTH * (prior - own)).collect();
        for options in questions {
            let compute_odds =
                |(values, _): &SparseOption| to_odds(values.iter().map(|(index, value)| weights[*index] * value).sum());
            let odds: Vec<_> = options.iter().map(compute_odds).collect();
            let total = 1.0 + odds.iter().sum::<f64>();
            let right_total: f64 = options.iter().zip(&odds).filter(|(option, _)| option.1).map(|(_, odds)| odds).sum();
            for ((values, is_right), odds) in options.iter().zip(odds) {
                let residual = if *is_right { odds / right_total } else { 0.0 } - odds / total;
                values.iter().for_each(|(index, value)| gradient[*index] += residual * value);
            }
        }
        for (index, (_, allowed)) in F::SPECS.iter().enumerate() {
            squares[index] += gradient[index] * gradient[index];
            let step = LEARNING_RATE * gradient[index] / squares[index].sqrt();
            weights[index] = (weights[index] + step).clamp(*allowed.start(), *allowed.end());
        }
    }
    weights.into_iter().map(round_to_hundredths).collect()
}

impl Calibration {
    /// The weights for absence change only if some of the questions are unanswerable.
    #[must_use]
    pub fn fit_to_trials(&self, trials: &[&Trial]) -> Self {
        let list_options = |trial: &&Trial| {
            trial.candidates.iter().map(|judged| to_sparse(&judged.voter.features, judged.is_right)).collect()
        };
        let answerable: Vec<_> = trials.iter().filter(|trial| !trial.is_unanswerable).map(list_options).collect();
        let gaps = trials
            .iter()
            .filter(|_| answerable.len() < trials.len())
            .filter_map(|trial| Some(vec![to_sparse(trial.absence.as_ref()?, trial.is_unanswerable)]));
        let weights = fit_weights::<Features>(self, &answerable)
            .into_iter()
            .chain(fit_weights::<AbsenceFeatures>(self, &gaps.collect::<Vec<_>>()));
        let weights = list_feature_names().map(str::to_owned).zip(weights).collect();
        let mut calibration = Self { model: self.model.clone(), questions: trials.len(), answered_from: 1.0, weights };

        // The expected share, since the one that a few hundred questions happen to give is noisy.
        let choices = trials.iter().filter_map(|trial| calibration.choose(trial));
        let eligible = choices.filter(|(winner, _)| !winner.voter.needs_review);
        let mut confidences: Vec<_> = eligible.map(|(_, decision)| decision.confidence).collect();
        confidences.sort_by(|a, b| b.total_cmp(a));
        let mut sum = 0.0;
        for (confidence, count) in confidences.into_iter().zip(1..) {
            sum += confidence;
            if sum / f64::from(count) >= PRECISION && confidence >= MIN_ANSWERED_FROM {
                calibration.answered_from = confidence;
            }
        }
        calibration
    }

    /// The winner, unless there is to be no answer.
    pub fn choose<'a>(&self, trial: &'a Trial) -> Option<(&'a Judged, Decision)> {
        let voters: Vec<_> = trial.candidates.iter().map(|judged| judged.voter.clone()).collect();
        let is_answerable = self.compute_absence_odds(trial.absence.as_ref()) < ABSENT_FROM;
        let decision = self.decide(&voters, trial.absence.as_ref()).filter(|_| is_answerable)?;
        Some((&trial.candidates[decision.winner], decision))
    }
}
