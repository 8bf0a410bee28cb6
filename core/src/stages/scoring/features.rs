//! The features of each candidate, which the calibration weighs.

use rowcall_planner::build::BuiltPlan;
use rowcall_planner::coverage::FlawKind;
use rowcall_planner::search::Gap;
use rowcall_schema::words;
use rowcall_sql::ColumnId;

use super::CandidateSet;
use super::candidate::{Candidate, Source};
use super::execution::Substance;
use crate::calibration::Features;
use crate::stages::QueryContext;

const MAX_REPLY_SURPRISAL: f32 = 12.0;
/// From this similarity on, that a query was confirmed speaks for it, by so much.
const NEUTRAL_SIMILARITY: f32 = 0.5;
const SIMILARITY_SCALE: f32 = 18.0;
const MAX_EXCESS_COST: f32 = 6.0;
/// A sentence has at least this share of articles, auxiliaries and other stop words.
const SENTENCE_STOP_WORD_SHARE: f32 = 0.5;

/// The log-odds that one flaw costs, before the weight of `coverage`.
fn get_penalty(kind: FlawKind) -> f32 {
    match kind {
        FlawKind::SingleTotal => 5.0,
        FlawKind::Constant | FlawKind::Period => 1.0,
        FlawKind::Operation | FlawKind::Breakdown | FlawKind::Ranking | FlawKind::Aggregate => 0.6,
        FlawKind::UnaskedFilter | FlawKind::UnaskedShape => 0.6,
        FlawKind::Name => 0.5,
        FlawKind::UnaskedColumn => 0.3,
        FlawKind::Binding | FlawKind::Presentation | FlawKind::AssumedFilter => 0.0,
    }
}

/// From 0 for a sentence to 1 for keywords alone.
pub(super) fn measure_terseness(question: &str) -> f32 {
    let words = words::split(question);
    let share = words.iter().filter(|word| words::is_stop_word(word)).count() as f32 / words.len().max(1) as f32;
    (1.0 - share / SENTENCE_STOP_WORD_SHARE).max(0.0)
}

fn compute_missing_share(columns: &[ColumnId], is_present: impl Fn(&ColumnId) -> bool) -> f32 {
    columns.iter().filter(|column| !is_present(column)).count() as f32 / columns.len().max(1) as f32
}

impl CandidateSet {
    /// The candidates must have their clusters already.
    pub(super) fn compute_features(&self, context: &QueryContext, candidate: &Candidate, gaps: &[Gap]) -> Features {
        let (substance, shape) = (self.get_run(candidate).substance(), candidate.shape_score);
        let (is_certain, is_beyond_search) =
            (self.planning.requirements.is_certain, self.planning.requirements.is_beyond_search());
        let count_flaws = |kind| candidate.coverage.count_flaws(|own| own == kind).min(3) as f32;
        let within_search = |value: f32| if is_beyond_search { 0.0 } else { value };
        let is_follow_up = context.question.memory.earlier.is_some();
        let shared = Features {
            no_rows: f32::from(substance == Substance::Nothing),
            only_zero: f32::from(substance == Substance::Zero),
            coverage: -candidate.coverage.flaws.iter().map(|flaw| get_penalty(flaw.kind)).sum::<f32>(),
            serious_flaw: f32::from(candidate.coverage.has_serious_flaw()),
            dropped_phrase: f32::from(candidate.dropped_phrase.is_some()),
            ..Features::default()
        };
        let query = Features {
            candidate: 1.0,
            repair_trust: candidate.repaired.repairs.iter().map(|repair| repair.trust.ln() as f32).sum(),
            fault: f32::from(candidate.repaired.fault.is_some()),
            missing_bindings: if is_certain { count_flaws(FlawKind::Binding) } else { 0.0 },
            missing_guessed_bindings: if is_certain { 0.0 } else { count_flaws(FlawKind::Binding) },
            assumed_filters: count_flaws(FlawKind::AssumedFilter),
            beyond_search: f32::from(is_beyond_search),
            outline_logprob: within_search(shape.log_probability),
            outline_doubt: within_search((1.0 - shape.log_probability).ln()),
            unsaid_columns: within_search(shape.unsaid as f32),
            beyond_outline: within_search(shape.losses.min(2) as f32),
            unused_words: within_search(shape.unused.min(3) as f32),
            unknown_words: gaps.iter().map(|gap| 1.0 / (1.0 + (-gap.score).exp())).fold(0.0, f32::max),
            terse_question: measure_terseness(&context.question.text),
            follow_up: f32::from(is_follow_up),
            novelty: within_search(shape.novelty.min(4.0)),
            omissions: within_search(shape.omissions.min(4.0)),
            agrees_with_plan: self.measure_plan_agreement(candidate),
            ..shared
        };
        // A model that must also heed an earlier query is far less to be relied on.
        let revised = f32::from(!is_follow_up);
        let is_chat_model = context.resources.engine.capabilities().is_chat_only;
        let chat_model = f32::from(is_chat_model && !candidate.coverage.has_serious_flaw());
        match &candidate.source {
            Source::Sample(index) => Features {
                share_of_samples: (self.count_copies(candidate) as f32 / self.samples.len() as f32).ln(),
                mean_logprob: self.samples[*index].mean_logprob,
                total_logprob: self.samples[*index].total_logprob.max(-MAX_REPLY_SURPRISAL),
                chat_model,
                chat_model_beyond_search: chat_model * query.beyond_search.max(query.terse_question),
                repaired: f32::from(!candidate.repaired.repairs.is_empty()),
                ..query
            },
            Source::Revision(_) => Features { revised, terse_revision: query.terse_question, ..query },
            Source::Memory(similarity) => {
                Features { revised, confirmed: SIMILARITY_SCALE * (similarity - NEUTRAL_SIMILARITY), ..query }
            }
            Source::Plan(built, distance) => Features {
                plan_distance: *distance,
                plan_is_runner_up: f32::from(*distance > 0.0),
                plan_is_certain: f32::from(is_certain),
                plan_beyond_search: query.beyond_search,
                plan_outline_doubt: query.outline_doubt,
                plan_unsaid_columns: query.unsaid_columns,
                plan_unused_words: query.unused_words,
                plan_unknown_words: query.unknown_words,
                plan_terse_question: query.terse_question,
                plan_ignores_turn: f32::from(is_follow_up && !built.is_edit),
                ..self.add_plan_features(shared, candidate, built)
            },
        }
    }

    fn add_plan_features(&self, features: Features, candidate: &Candidate, built: &BuiltPlan) -> Features {
        let columns = &candidate.coverage.columns;
        let has_no_sample = self.readings.is_empty();
        let is_read_by_model =
            |column: &_| self.readings.iter().any(|reading| reading.coverage.columns.contains(column));
        let first_columns = self.readings.first().map_or(&[][..], |first| &first.coverage.columns);
        Features {
            plan: 1.0,
            plan_excess_cost: built.excess_cost.clamp(0.0, MAX_EXCESS_COST),
            plan_unexplained: built.unexplained.len().min(3) as f32,
            plan_guessed: built.guessed.len().min(3) as f32,
            plan_is_listing: f32::from(!built.plan.is_grouped()),
            plan_is_edit: f32::from(built.is_edit),
            plan_agrees_with_model: self.count_supporters(candidate) as f32 / self.samples.len().max(1) as f32,
            plan_novel_columns: compute_missing_share(columns, |column| has_no_sample || is_read_by_model(column)),
            plan_omitted_columns: compute_missing_share(first_columns, |column| columns.contains(column)),
            ..features
        }
    }

    /// 1 for agreeing with the best plan, and less for a dearer one.
    fn measure_plan_agreement(&self, candidate: &Candidate) -> f32 {
        let agreeing = self.list_agreeing(candidate);
        let distances = agreeing
            .filter_map(|other| if let Source::Plan(_, distance) = other.source { Some(distance) } else { None });
        distances.map(|distance| (-distance).exp()).fold(0.0, f32::max)
    }
}
