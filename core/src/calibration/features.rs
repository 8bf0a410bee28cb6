//! The named features of a candidate, and of a question having no answer.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// A feature's name, and the values that its weight may take. Without that bound, a few hundred questions could teach
/// by chance that a repair makes a query likelier.
pub(super) type FeatureSpec = (&'static str, RangeInclusive<f64>);

const FOR: RangeInclusive<f64> = 0.0..=f64::MAX;
const AGAINST: RangeInclusive<f64> = f64::MIN..=0.0;
const EITHER: RangeInclusive<f64> = f64::MIN..=f64::MAX;

pub(super) trait FeatureSet {
    const SPECS: &[FeatureSpec];

    /// In the order of `SPECS`.
    fn list_values(&self) -> Vec<f32>;
}

fn is_zero(value: &f32) -> bool {
    *value == 0.0
}

macro_rules! define_features {
    ($(#[$set_doc:meta])* $set:ident { $($(#[$doc:meta])* $name:ident: $range:expr,)* }) => {
        $(#[$set_doc])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct $set {
            $($(#[$doc])* #[serde(skip_serializing_if = "is_zero")] pub $name: f32,)*
        }

        impl FeatureSet for $set {
            const SPECS: &[FeatureSpec] = &[$((stringify!($name), $range)),*];

            fn list_values(&self) -> Vec<f32> {
                vec![$(self.$name),*]
            }
        }
    };
}

define_features! {
    /// Each name is also a key in calibration files. A feature that does not apply is 0.
    Features {
        /// 1 for any query that is not a plan of the planner's.
        candidate: EITHER,
        /// The logarithm of the share of the samples that are this very query.
        share_of_samples: FOR,
        mean_logprob: FOR,
        total_logprob: FOR,
        /// A sample with no serious flaw from a chat API, whose models are larger than those that run in the process.
        chat_model: FOR,
        /// The same, for a question that is terse or beyond the fitted search.
        chat_model_beyond_search: FOR,
        /// The logarithm of the product of its repairs' trust.
        repair_trust: 0.5..=f64::MAX,
        /// A sample that needed any repair.
        repaired: AGAINST,
        fault: AGAINST,
        no_rows: AGAINST,
        only_zero: AGAINST,
        /// Minus the sum of its flaws' penalties.
        coverage: FOR,
        /// It contradicts the question's own words.
        serious_flaw: AGAINST,
        /// How many columns, values and aggregates of a plan without guesses it lacks.
        missing_bindings: AGAINST,
        /// The same for a plan with guesses.
        missing_guessed_bindings: AGAINST,
        assumed_filters: EITHER,
        /// It has no use for a phrase that names nothing in the database.
        dropped_phrase: AGAINST,
        /// The question needs a period, a grain, a ratio or a window. The five shape features are then 0.
        beyond_search: EITHER,
        outline_logprob: FOR,
        outline_doubt: AGAINST,
        unsaid_columns: AGAINST,
        beyond_outline: AGAINST,
        unused_words: AGAINST,
        unknown_words: AGAINST,
        /// The question is a few keywords, unlike the sentences that the search was fitted to.
        terse_question: EITHER,
        terse_revision: EITHER,
        follow_up: EITHER,
        revised: AGAINST,
        novelty: AGAINST,
        omissions: AGAINST,
        /// Grows with the similarity of the question that it was confirmed for.
        confirmed: FOR,
        /// Its result agrees with a plan's, by that plan's likelihood.
        agrees_with_plan: FOR,
        /// 1 for a plan of the planner's.
        plan: EITHER,
        plan_excess_cost: AGAINST,
        /// Its cost above the best plan's.
        plan_distance: AGAINST,
        plan_is_runner_up: AGAINST,
        plan_unexplained: AGAINST,
        plan_guessed: AGAINST,
        /// The best plan of the words alone explains every phrase without a guess.
        plan_is_certain: FOR,
        plan_beyond_search: EITHER,
        plan_outline_doubt: AGAINST,
        plan_unsaid_columns: AGAINST,
        plan_unused_words: AGAINST,
        plan_unknown_words: AGAINST,
        plan_terse_question: EITHER,
        plan_is_listing: EITHER,
        plan_is_edit: EITHER,
        /// It ignores the turn that the question may build on.
        plan_ignores_turn: AGAINST,
        /// The share of the samples whose result agrees with it.
        plan_agrees_with_model: FOR,
        /// The share of its columns that no sample reads.
        plan_novel_columns: AGAINST,
        /// The share of the first sample's columns that it does not read.
        plan_omitted_columns: AGAINST,
    }
}

define_features! {
    /// A gap is a run of words that name nothing in the database.
    AbsenceFeatures {
        absent: EITHER,
        gap: FOR,
        /// The model used the gap as a name that the database lacks.
        gap_made_up: FOR,
        gap_echoed: FOR,
        gap_share: FOR,
        first_mean_logprob: AGAINST,
        first_least_logprob: AGAINST,
        names_found: AGAINST,
        formula: AGAINST,
        /// The best plan of the words alone has no use for the gap.
        gap_unexplained: FOR,
        /// That plan explains every phrase without a guess.
        certain_plan: AGAINST,
        no_plan: FOR,
        /// No sample runs without a repair.
        no_valid_sample: FOR,
    }
}
