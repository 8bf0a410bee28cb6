//! Words that ask for something which the database does not have.

use std::collections::HashSet;
use std::sync::LazyLock;

use rowcall_schema::words;

use super::context::{SearchContext, Span, ends, indexes};
use super::features::Sink;
use super::{Weights, facts::Fact};

/// Words about a query, and not about its subject.
static OF_ANALYSIS: LazyLock<HashSet<String>> =
    LazyLock::new(|| include_str!("../../data/analysis-words.txt").split_whitespace().map(words::stem).collect());

/// A run of words that name nothing.
pub struct Gap {
    /// As typed.
    pub words: String,
    /// The log-odds that they stand where a column's name would.
    pub score: f32,
}

impl SearchContext<'_> {
    pub(super) fn gaps(&self, weights: &Weights) -> Vec<Gap> {
        let gap = |span: Span| {
            let (first, last) = ends(span);
            let score = weights.sum(|add| self.features(Fact::Missing(span), add));
            Gap { words: self.text[self.words[first].at.start..self.words[last].at.end].into(), score }
        };
        // What a hint, the glossary or a value speaks of is explained.
        let mut explained = words::terms(&self.text[self.question_length..]);
        explained.extend(self.constants.iter().flat_map(|constant| words::terms(&constant.text)));
        let is_telling = |index: &usize| {
            let (word, term) = (&self.words[*index], words::stem(&self.words[*index].plain));
            word.at.start < self.question_length && !OF_ANALYSIS.contains(&term) && !explained.contains(&term)
        };
        let telling = self
            .unknown_runs()
            .into_iter()
            .map(|run| indexes(run).filter(is_telling).fold(0, |span, index| span | 1 << index));
        telling.filter(|span| *span != 0).map(gap).collect()
    }

    pub(super) fn unknown_runs(&self) -> Vec<Span> {
        let of_columns = self.columns.values().chain(self.tables.values()).fold(0, |span, link| span | link.words());
        let known = self.constants.iter().fold(of_columns, |span, constant| span | constant.span);
        let is_unknown = |index: &usize| {
            let word = &self.words[*index].plain;
            word.len() > 2
                && word.bytes().all(|letter| letter.is_ascii_lowercase())
                && !words::is_stop_word(word)
                && known & 1 << index == 0
        };
        let unknown: Vec<_> = (0..self.words.len()).filter(is_unknown).collect();
        unknown.chunk_by(|a, b| a + 1 == *b).map(|run| run.iter().fold(0, |span, index| span | 1 << index)).collect()
    }

    pub(super) fn of_gap(&self, span: Span, add: Sink) {
        self.context(&["gap", "at"], span, add);
        add(&["gap", "words", ["", "one", "two", "more"][(span.count_ones() as usize).min(3)]]);
        for word in indexes(span).map(|index| &self.words[index].plain) {
            add(&["gap", "word", word]);
            add(&["gap", "ending", &word[word.len() - 2..]]);
        }
        add(&["gap", "last", &self.words[ends(span).1].plain]);
    }
}
