//! What the closed vocabulary of a question says, whichever plan is built from it.

use crate::analysis::QuestionAnalysis;
use crate::analysis::cue::{Cue, Keyword, Link};
use crate::analysis::term::{Edge, Term};
use crate::analysis::tokens::TokenKind;
use crate::calendar::TimeUnit;

const NEGATIONS: [Keyword; 3] = [Keyword::Not, Keyword::Never, Keyword::Exclude];
const FORMULAS: [Keyword; 7] = [
    Keyword::Share,
    Keyword::Ratio,
    Keyword::Growth,
    Keyword::Median,
    Keyword::Percentile,
    Keyword::RunningTotal,
    Keyword::MovingAverage,
];

impl QuestionAnalysis {
    pub(crate) fn has_term(&self, predicate: impl Fn(&Term) -> bool) -> bool {
        self.edges.iter().flatten().any(|edge| predicate(&edge.term))
    }

    pub(crate) fn has_keyword(&self, keywords: &[Keyword]) -> bool {
        self.has_term(|term| matches!(term, Term::Cue(Cue::Keyword(keyword)) if keywords.contains(keyword)))
    }

    pub(crate) fn has_negation(&self) -> bool {
        self.has_keyword(&NEGATIONS)
    }

    pub(crate) fn asks_for_breakdown(&self) -> bool {
        self.has_keyword(&[Keyword::By, Keyword::Per, Keyword::Each, Keyword::ByPrevious])
    }

    /// "By" before an article names an agent, as in "taught by a teacher".
    pub(crate) fn has_passive_agent(&self) -> bool {
        self.tokens.windows(2).any(|pair| pair[0].text == "by" && ["a", "an", "the"].contains(&&*pair[1].text))
    }

    pub(crate) fn states_number(&self, value: u64) -> bool {
        self.list_numbers().iter().any(|(number, _)| *number == value as f64)
    }

    /// Whether it asks for a share, a ratio, a change, a percentile or a window.
    pub fn asks_for_formula(&self) -> bool {
        self.has_keyword(&FORMULAS)
    }

    pub fn asks_for_order(&self) -> bool {
        self.has_keyword(&[Keyword::Sort, Keyword::Ascending, Keyword::Descending])
    }

    /// How many kinds of step the question needs beyond a filter, from 0 to 6.
    pub fn count_operation_kinds(&self) -> usize {
        let kinds = [
            self.has_negation(),
            self.has_term(|term| matches!(term, Term::Link(Link::But | Link::Or)))
                || self.has_keyword(&[Keyword::Also]),
            self.has_term(|term| matches!(term, Term::Cue(Cue::Compare(..)))) || self.has_keyword(&[Keyword::Versus]),
            self.has_keyword(&[Keyword::Each, Keyword::Per]),
            self.has_term(|term| matches!(term, Term::Cue(Cue::Superlative { .. }))),
            self.asks_for_formula(),
        ];
        kinds.into_iter().filter(|is_needed| *is_needed).count()
    }

    /// Each number that is no part of a period or of a stored value, with its text.
    pub(crate) fn list_numbers(&self) -> Vec<(f64, &str)> {
        let free = self.list_free_tokens(|edge| matches!(edge.term, Term::Period(_)) || edge.length > 1);
        let to_number = |index: usize| match self.tokens[index].kind {
            TokenKind::Number { value, .. } => Some((value, self.get_text(index..index + 1))),
            _ => None,
        };
        free.into_iter().filter_map(to_number).collect()
    }

    /// Whether it names `unit` outside any period: "per quarter", and not "last quarter".
    pub(crate) fn names_grain(&self, unit: TimeUnit) -> bool {
        let free = self.list_free_tokens(|edge| matches!(edge.term, Term::Period(_)));
        free.into_iter().flat_map(|index| &self.edges[index]).any(
            |edge| matches!(edge.term, Term::Cue(Cue::Unit(own) | Cue::Grain(own) | Cue::GrowthOver(own)) if own == unit),
        )
    }

    /// The indexes of the tokens that no edge for which `is_phrase` holds covers.
    fn list_free_tokens(&self, is_phrase: impl Fn(&Edge) -> bool) -> Vec<usize> {
        let mut covered_end = 0;
        let is_free = |index: &usize| {
            let ends = self.edges[*index].iter().filter(|edge| is_phrase(edge)).map(|edge| index + edge.length);
            covered_end = ends.fold(covered_end, usize::max);
            *index >= covered_end
        };
        (0..self.edges.len()).filter(is_free).collect()
    }
}
