//! Whether a question asks for something that the database does not hold.

use rowcall_planner::repair::{ProbeCache, Subject};
use rowcall_planner::search::Gap;
use rowcall_schema::words;
use rowcall_sql::resolve::{Binding, Problem};

use super::CandidateSet;
use super::candidate::Candidate;
use crate::calibration::{ABSENT_FROM, AbsenceFeatures};
use crate::stages::QueryContext;

const SUREST_SCORE: f32 = 4.0;
const MANY_NAMES: usize = 6;

/// Words that name nothing. A synonym does too, but there the model finds the real name and is sure of it.
pub(crate) struct Absence {
    pub words: String,
    pub features: AbsenceFeatures,
    pub odds: f64,
}

impl Absence {
    pub fn is_likely(&self) -> bool {
        self.odds >= ABSENT_FROM
    }
}

/// Whether two phrases have a word in common, other than a stop word.
pub(super) fn overlaps(phrase: &str, other: &str) -> bool {
    has_any_term(phrase, &words::terms(other))
}

fn has_any_term(phrase: &str, terms: &[String]) -> bool {
    words::terms(phrase).iter().any(|term| terms.contains(term))
}

impl CandidateSet {
    /// `None` if there is no gap.
    pub(super) fn assess_absence(&self, context: &QueryContext, gaps: &[Gap]) -> Option<Absence> {
        let queries = || self.samples.iter().filter_map(|sample| sample.sql.as_ref().ok());
        let made_up: Vec<_> = queries().flat_map(|sql| list_made_up_terms(context, sql)).collect();
        let written: Vec<_> = queries().flat_map(|sql| words::terms(sql)).collect();
        let best_plan = self.planning.plans.first();
        let is_unexplained =
            |gap: &Gap| best_plan.is_none_or(|best| best.unexplained.iter().any(|phrase| overlaps(&gap.words, phrase)));
        let rank = |gap: &Gap| (is_unexplained(gap), has_any_term(&gap.words, &made_up));
        let gap = gaps.iter().max_by(|a, b| rank(a).cmp(&rank(b)).then(a.score.total_cmp(&b.score)))?;
        let unknown_count: usize = gaps.iter().map(|gap| words::terms(&gap.words).len()).sum();
        let is_valid = |reading: &Candidate| reading.repaired.repairs.is_empty() && self.get_run(reading).is_valid();
        let features = AbsenceFeatures {
            absent: 1.0,
            gap: gaps.iter().map(|gap| gap.score).fold(-SUREST_SCORE, f32::max).min(SUREST_SCORE),
            gap_made_up: f32::from(has_any_term(&gap.words, &made_up)),
            gap_echoed: f32::from(gaps.iter().any(|gap| has_any_term(&gap.words, &written))),
            gap_share: unknown_count as f32 / words::terms(&context.question.text).len().max(1) as f32,
            first_mean_logprob: self.samples.first().map_or(0.0, |first| first.mean_logprob),
            first_least_logprob: self.samples.first().map_or(0.0, |first| first.least_logprob),
            names_found: (context.entities.names.words.len() + context.linked.values.len()).min(MANY_NAMES) as f32,
            formula: f32::from(context.has_formula()),
            gap_unexplained: f32::from(is_unexplained(gap)),
            certain_plan: f32::from(self.planning.requirements.is_certain),
            no_plan: f32::from(best_plan.is_none()),
            no_valid_sample: f32::from(!self.readings.iter().any(is_valid)),
        };
        let odds = context.calibration.compute_absence_odds(Some(&features));
        Some(Absence { words: gap.words.clone(), features, odds })
    }
}

/// The words of the tables and columns that a query reads and the database lacks.
fn list_made_up_terms(context: &QueryContext, sql: &str) -> Vec<String> {
    let probes = ProbeCache::default();
    let Ok(Subject { names, .. }) = Subject::parse(&context.create_repairer(), sql, &probes) else { return Vec::new() };
    let has_unknown_table = names.problems.iter().any(|problem| matches!(problem, Problem::UnknownTable { .. }));
    let columns = names
        .columns
        .iter()
        .filter(|column| column.binding == Binding::Unknown || has_unknown_table && column.binding == Binding::Opaque);
    let tables = names.problems.iter().filter_map(|problem| match problem {
        Problem::UnknownTable { name, .. } => Some(name),
        _ => None,
    });
    columns.map(|column| &column.name.value).chain(tables).flat_map(|name| words::terms(name)).collect()
}
