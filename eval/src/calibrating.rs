//! Fits a model's confidence to reports in which every candidate was judged.

use std::path::Path;

use rowcall_core::{Calibration, Trial};

use crate::{EvalError, Figures, Report, bad_file};

/// With fewer, the weights would be fitted to chance.
pub const MIN_QUESTIONS: usize = 20;
const FOLDS: usize = 5;

/// Writes the calibration to `file`. The figures are of each fifth of the questions, fitted to the other four.
pub fn calibrate(reports: &[Report], start: &Calibration, file: &Path) -> Result<Figures, EvalError> {
    let outcomes = reports.iter().flat_map(|report| &report.outcomes);
    let trials: Vec<&Trial> = outcomes.filter_map(|outcome| outcome.trial.as_ref()).collect();
    let answerable = trials.iter().filter(|trial| !trial.is_unanswerable).count();
    if answerable < MIN_QUESTIONS {
        return Err(bad_file(
            file,
            format!("not written, since only {answerable} questions with an answer could be scored"),
        ));
    }
    let mut choices = Vec::new();
    for fold in 0..FOLDS {
        let tested = fold * trials.len() / FOLDS..(fold + 1) * trials.len() / FOLDS;
        let fitted = start.fit_to_trials(&[&trials[..tested.start], &trials[tested.end..]].concat());
        for trial in &trials[tested] {
            let choice = fitted.choose(trial);
            choices.push((
                trial.is_unanswerable,
                choice.as_ref().map(|(winner, decision)| (winner.is_right, decision.confidence)),
                choice.is_some_and(|(_, decision)| decision.is_trusted),
            ));
        }
    }
    let text = start.fit_to_trials(&trials).to_toml();
    rowcall_config::write_atomically(file, |draft| std::fs::write(draft, text))
        .map_err(|error| bad_file(file, error))?;

    let mut figures = Figures::new(format!("{}, calibrated in {}", start.model, file.display()));
    let count = |test: fn(bool, Option<bool>, bool) -> bool| {
        choices
            .iter()
            .filter(|(is_unanswerable, choice, is_answered)| {
                test(*is_unanswerable, choice.map(|one| one.0), *is_answered)
            })
            .count()
    };
    let has_a_right_one = trials.iter().filter(|trial| trial.candidates.iter().any(|one| one.is_right)).count();
    let answered = count(|_, _, is_answered| is_answered);
    figures.share("with a right candidate", has_a_right_one, answerable);
    figures.share("right, cross-validated", count(|_, is_right, _| is_right == Some(true)), answerable);
    figures.share("answered", answered, trials.len());
    figures.share(
        "right of those answered",
        count(|_, is_right, is_answered| is_answered && is_right == Some(true)),
        answered,
    );
    figures.share(
        "no_answer, where there is one",
        count(|is_unanswerable, choice, _| !is_unanswerable && choice.is_none()),
        answerable,
    );
    if answerable < trials.len() {
        let caught = count(|is_unanswerable, choice, _| is_unanswerable && choice.is_none());
        figures.share("no_answer, where there is none", caught, trials.len() - answerable);
    }
    let errors = choices
        .iter()
        .filter_map(|(_, choice, _)| *choice)
        .map(|(is_right, confidence)| (confidence - f64::from(is_right)).powi(2));
    figures.add("Brier score", crate::Spread::of(errors).mean, "");
    Ok(figures)
}
