//! A question as a sequence of phrases with one meaning each, which the builder's passes use up.

use std::borrow::Cow;
use std::ops::Range;

use rowcall_sql::{ColumnId, TableId};

use super::builder::Builder;
use crate::analysis::cue::{Cue, Keyword, Link};
use crate::analysis::term::{Predicate, PredicateKind, Quantity, Term};
use crate::plan::{Comparison, Expr};

#[derive(Debug, Clone)]
pub(super) struct Item<'a> {
    pub term: Cow<'a, Term>,
    pub tokens: Range<usize>,
    /// The prepositions and conjunctions since the previous item.
    pub links: Vec<Link>,
    /// Of its meaning, by the words alone.
    pub cost: f32,
    pub is_used: bool,
    /// The entity that it is said to belong to, as "customer" in "customer city", and that entity's role.
    pub owner: Option<(TableId, Option<ColumnId>)>,
    /// What its aggregate is compared with.
    pub thresholds: Vec<(Comparison, Threshold)>,
}

#[derive(Debug, Clone)]
pub(super) enum Threshold {
    Value(Expr),
    Average,
}

impl<'a> Item<'a> {
    pub fn new(term: Cow<'a, Term>, tokens: Range<usize>, links: Vec<Link>, cost: f32) -> Self {
        Self { term, tokens, links, cost, is_used: false, owner: None, thresholds: Vec::new() }
    }
}

/// Each accessor gives `None` for an item that is used up.
impl Builder<'_, '_> {
    pub fn get_term(&self, index: usize) -> Option<&Term> {
        self.items.get(index).filter(|item| !item.is_used).map(|item| &*item.term)
    }

    pub fn get_cue(&self, index: usize) -> Option<Cue> {
        if let Term::Cue(cue) = self.get_term(index)? { Some(*cue) } else { None }
    }

    pub fn get_number(&self, index: usize) -> Option<f64> {
        if let Term::Number { value, .. } = self.get_term(index)? { Some(*value) } else { None }
    }

    pub fn get_quantity(&self, index: usize) -> Option<&Quantity> {
        if let Term::Quantity(quantity) = self.get_term(index)? { Some(quantity) } else { None }
    }

    pub fn get_predicate(&self, index: usize) -> Option<&Predicate> {
        if let Term::Predicate(predicate) = self.get_term(index)? { Some(predicate) } else { None }
    }

    pub fn get_entity(&self, index: usize) -> Option<TableId> {
        if let Term::Entity { table, .. } = self.get_term(index)? { Some(*table) } else { None }
    }

    pub fn get_attribute(&self, index: usize) -> Option<ColumnId> {
        if let Term::Attribute(column) = self.get_term(index)? { Some(*column) } else { None }
    }

    /// A time column, named as an event or as a date.
    pub fn get_time(&self, index: usize) -> Option<ColumnId> {
        let event = self.get_predicate(index).filter(|predicate| predicate.kind == PredicateKind::Event);
        let date =
            || self.get_attribute(index).filter(|column| self.schema.get_column_semantics(*column).as_time().is_some());
        event.and_then(|event| event.column).or_else(date)
    }

    pub fn is_keyword(&self, index: usize, keywords: &[Keyword]) -> bool {
        matches!(self.get_cue(index), Some(Cue::Keyword(keyword)) if keywords.contains(&keyword))
    }

    pub fn is_period(&self, index: usize) -> bool {
        matches!(self.get_term(index), Some(Term::Period(_)))
    }

    /// Whether it narrows the rows.
    pub fn is_modifier(&self, index: usize) -> bool {
        self.get_predicate(index).is_some() || self.is_period(index)
    }

    pub fn has_link(&self, index: usize, links: &[Link]) -> bool {
        self.items.get(index).is_some_and(|item| item.links.iter().any(|link| links.contains(link)))
    }

    /// Whether no word stands between two items.
    pub fn are_adjacent(&self, first: usize, second: usize) -> bool {
        self.items[first].tokens.end == self.items[second].tokens.start
    }

    pub fn is_plural(&self, index: usize) -> bool {
        let word = &self.analysis.tokens[self.items[index].tokens.end - 1].text;
        word.ends_with('s') && !word.ends_with("ss") && !word.ends_with("us")
    }

    pub fn find_keyword(&self, keywords: &[Keyword]) -> Option<usize> {
        (0..self.items.len()).find(|index| self.is_keyword(*index, keywords))
    }

    /// Whether the question has the keyword, used up or not.
    pub fn mentions(&self, keywords: &[Keyword]) -> bool {
        self.items.iter().any(|item| matches!(&*item.term, Term::Cue(Cue::Keyword(own)) if keywords.contains(own)))
    }

    pub fn take_keyword(&mut self, keywords: &[Keyword]) -> Option<usize> {
        self.find_keyword(keywords).inspect(|index| self.consume(*index))
    }

    pub fn list_after(&self, index: usize) -> impl Iterator<Item = usize> + '_ {
        (index + 1..self.items.len()).filter(|next| !self.items[*next].is_used)
    }

    /// Nearest first.
    pub fn list_before(&self, index: usize) -> impl Iterator<Item = usize> + '_ {
        (0..index).rev().filter(|previous| !self.items[*previous].is_used)
    }

    pub fn list_unused(&self) -> Vec<usize> {
        (0..self.items.len()).filter(|index| !self.items[*index].is_used).collect()
    }

    pub fn get_next(&self, index: usize) -> Option<usize> {
        self.list_after(index).next()
    }

    pub fn get_previous(&self, index: usize) -> Option<usize> {
        self.list_before(index).next()
    }

    pub fn consume(&mut self, index: usize) {
        self.items[index].is_used = true;
    }

    /// Makes `part` a part of the phrase `whole`, which then starts where the earlier of them did.
    pub fn absorb(&mut self, whole: usize, part: usize) {
        self.consume(part);
        let tokens = self.items[part].tokens.clone();
        if tokens.start < self.items[whole].tokens.start {
            self.items[whole].links = self.items[part].links.clone();
        }
        let own = &mut self.items[whole].tokens;
        *own = own.start.min(tokens.start)..own.end.max(tokens.end);
    }

    pub fn replace(&mut self, index: usize, term: Term) {
        self.items[index].term = Cow::Owned(term);
    }

    pub fn get_label(&self, index: usize) -> String {
        let tokens = &self.analysis.tokens[self.items[index].tokens.clone()];
        tokens.iter().map(|token| &*token.text).collect::<Vec<_>>().join(" ")
    }
}
