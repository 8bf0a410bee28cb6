//! Question analysis: every meaning that each phrase of a question may have. It runs once, and all later stages read it.
//!
//! The result is a lattice. Which meanings go together is left to [`crate::build`].

pub(crate) mod cue;
pub(crate) mod grounding;
pub(crate) mod matching;
pub(crate) mod measures;
mod periods;
mod spelling;
pub(crate) mod term;
pub(crate) mod tokens;
pub(crate) mod vocabulary;

use std::ops::Range;

use jiff::civil::Date;
use rowcall_schema::{SchemaContext, Unit, UnitDimension};
use rowcall_sql::TableId;

use crate::calendar::TimeUnit;
use crate::entities::Entities;
use crate::linking::rank_tables;
use cue::{Cue, Keyword, Link, PeriodWord};
use grounding::{Grounder, PHRASE_COST};
pub use periods::{PeriodKind, PeriodMention};
use term::{Edge, PredicateKind, Term};
use tokens::{Token, TokenKind};
use vocabulary::{Entry, VOCABULARY};

/// A longer question is left to the model.
const MAX_TOKENS: usize = 60;
/// Of a larger schema, only some tables are considered.
const MAX_TABLES: usize = 40;
const MAX_RANKED_TABLES: usize = 8;
/// For reading words whose dates do not matter.
const ANY_DATE: Date = Date::constant(2024, 6, 15);
const UNKNOWN_SUPERLATIVE_COST: f32 = 1.2;
const WEAK_WORD_COST: f32 = 0.75;
pub(crate) const UNEXPLAINED_COST: f32 = 2.2;

#[derive(Debug, Clone)]
pub struct QuestionAnalysis {
    pub today: Date,
    pub(crate) question: String,
    pub(crate) tokens: Vec<Token>,
    /// By the token at which they start. Empty for a question that is too long.
    pub(crate) edges: Vec<Vec<Edge>>,
    pub(crate) tables: Vec<TableId>,
}

impl QuestionAnalysis {
    /// With `pinned_tables`, no other table is considered.
    pub fn new(schema: &SchemaContext, entities: &Entities, pinned_tables: &[TableId], today: Date) -> Self {
        let question = &entities.enriched[..entities.question_length];
        let tables = if pinned_tables.is_empty() { select_tables(schema, entities) } else { pinned_tables.to_vec() };
        let (mut tokens, mut edges) = (tokens::tokenize(question), Vec::new());
        if tokens.len() <= MAX_TOKENS {
            spelling::correct_spelling(&mut tokens, schema, &tables);
            edges = (0..tokens.len()).map(|start| read_closed_vocabulary(&tokens[start..], today)).collect();
            Grounder { schema, question, today, tokens: &tokens, tables: &tables, edges: &mut edges }
                .ground(&entities.mentions);
            adjust_costs(&tokens, &mut edges);
        }
        Self { today, question: question.into(), tokens, edges, tables }
    }

    /// The words of `tokens`, as typed.
    pub(crate) fn get_text(&self, tokens: Range<usize>) -> &str {
        &self.question[self.tokens[tokens.start].span.start..self.tokens[tokens.end - 1].span.end]
    }
}

/// Each phrase that reads as a period, longest first from the left.
pub fn list_periods(text: &str, today: Date) -> Vec<(&str, PeriodMention)> {
    let (tokens, mut periods, mut start) = (tokens::tokenize(text), Vec::new(), 0);
    while start < tokens.len() {
        let found = periods::read_period(&tokens[start..], today);
        let end = start + found.map_or(1, |(length, _)| length);
        periods.extend(found.map(|(_, mention)| (&text[tokens[start].span.start..tokens[end - 1].span.end], mention)));
        start = end;
    }
    periods
}

/// The dates of the periods that models get wrong: relative ones, quarters and halves.
pub fn explain_periods(text: &str, today: Date) -> impl Iterator<Item = (&str, String)> {
    list_periods(text, today).into_iter().filter_map(|(phrase, mention)| {
        let is_counted = mention.is_relative && !mention.is_year_assumed;
        let is_part_of_year = matches!(mention.period.find_unit(), Some(TimeUnit::Quarter | TimeUnit::Half));
        let bounds = [(">=", mention.period.start), ("<", mention.period.end)];
        let bounds = bounds.iter().filter_map(|(operator, bound)| Some(format!("{operator} '{}'", (*bound)?.date())));
        let is_plain = !matches!(mention.kind, PeriodKind::Shifted(..) | PeriodKind::Ago(..));
        (is_plain && (is_counted || is_part_of_year)).then(|| (phrase, bounds.collect::<Vec<_>>().join(" and ")))
    })
}

/// Every table of a small schema. Of a large one, the best ranked and their neighbours.
fn select_tables(schema: &SchemaContext, entities: &Entities) -> Vec<TableId> {
    let is_usable = |table: &TableId| !entities.excluded_tables.contains(table);
    if schema.catalog.tables.len() <= MAX_TABLES {
        return schema.catalog.table_ids().filter(is_usable).collect();
    }
    let ranking = rank_tables(schema, entities);
    let best = || ranking.tables.iter().map(|(table, _)| *table);
    let neighbours = best().take(ranking.best_group).flat_map(|table| schema.joins.neighbours(table));
    let mut tables = Vec::new();
    for table in best().take(MAX_RANKED_TABLES).chain(neighbours).filter(is_usable) {
        tables.extend((!tables.contains(&table) && tables.len() < 2 * MAX_RANKED_TABLES).then_some(table));
    }
    tables
}

/// Whether `text` is a period and nothing more, such as "June" or "Q2 2022".
pub fn is_period_phrase(text: &str) -> bool {
    let tokens = tokens::tokenize(text);
    periods::read_period(&tokens, ANY_DATE).is_some_and(|(length, _)| length == tokens.len())
}

/// Whether the answer to `text` can change from one day to the next with the same data.
pub fn depends_on_today(text: &str) -> bool {
    let tokens = tokens::tokenize(text);
    let is_relative = |edge: &Edge| match edge.term {
        Term::Period(mention) => mention.is_relative && (edge.length > 1 || !mention.is_year_assumed),
        Term::Cue(cue) => {
            matches!(cue, Cue::Keyword(Keyword::Overdue | Keyword::Tenure) | Cue::Compare(_, Some(cue::Implied::Age)))
        }
        _ => false,
    };
    (0..tokens.len()).any(|start| read_closed_vocabulary(&tokens[start..], ANY_DATE).iter().any(is_relative))
}

fn read_closed_vocabulary(tokens: &[Token], today: Date) -> Vec<Edge> {
    let (first, is_ignorable) = (&tokens[0], tokens[0].kind == TokenKind::Mark && tokens[0].text != "%");
    let mut edges = vec![match is_ignorable {
        true => Edge { length: 1, term: Term::Filler, cost: 0.4 },
        false => Edge { length: 1, term: Term::Unexplained, cost: UNEXPLAINED_COST },
    }];
    let mut add = |length, term, cost| edges.push(Edge { length, term, cost });
    // A fixed phrase is seldom meant word by word.
    let get_fixed_cost = |length: usize| PHRASE_COST - 0.1 - 0.25 * (length.min(3) - 1) as f32;
    let period = periods::read_period(tokens, today);
    match first.kind {
        TokenKind::Number { value, is_money } => {
            add(1, Term::Number { value, is_money }, PHRASE_COST + if period.is_some() { 0.5 } else { 0.0 })
        }
        TokenKind::Ordinal(ordinal) => add(1, Term::Ordinal(ordinal), PHRASE_COST + 0.1),
        TokenKind::Word
            if first.text.len() > 6 && first.text.ends_with("est") && !VOCABULARY.known_words.contains(&first.text) =>
        {
            add(1, Term::Cue(Cue::Superlative { is_highest: true, implies: None }), UNKNOWN_SUPERLATIVE_COST);
        }
        _ => {}
    }
    if first.text == "a" && tokens.get(1).is_some_and(|next| Unit::find(&next.text).is_some()) {
        add(1, Term::Number { value: 1.0, is_money: false }, PHRASE_COST);
    }
    if let Some(unit) =
        Unit::find(&first.text).filter(|unit| ![UnitDimension::Time, UnitDimension::Fraction].contains(&unit.dimension))
    {
        add(1, Term::Unit(unit), PHRASE_COST);
    }
    if let Some((length, mention)) = period {
        add(
            length,
            Term::Period(mention),
            PHRASE_COST - 0.1 - 0.25 * (length - 1) as f32 - if length > 2 { 0.3 } else { 0.0 },
        );
    }
    for (length, entry) in VOCABULARY.match_phrases(tokens) {
        match entry {
            Entry::Cue(Cue::Keyword(Keyword::PerArticle)) => add(length, Term::Cue(Cue::Keyword(Keyword::Per)), 0.7),
            Entry::Cue(cue) => add(length, Term::Cue(cue), get_fixed_cost(length)),
            Entry::Link(link) => add(length, Term::Link(link), 0.0),
            Entry::Filler => add(length, Term::Filler, if length > 1 { 0.1 } else { 0.25 }),
            Entry::Weak | Entry::PeriodWord(PeriodWord::Whole) => add(length, Term::Filler, WEAK_WORD_COST),
            Entry::Current => add(length, Term::Filler, 2.0 * WEAK_WORD_COST),
            _ => {}
        }
    }
    edges
}

/// Settles between meanings of the same words by the rest of the question.
fn adjust_costs(tokens: &[Token], edges: &mut [Vec<Edge>]) {
    let is_about_time = edges.iter().flatten().any(|edge| {
        matches!(
            edge.term,
            Term::Period(_) | Term::Cue(Cue::Grain(_) | Cue::Part(_) | Cue::Unit(_) | Cue::GrowthOver(_))
        )
    });
    let first_word =
        edges.iter().position(|own| own.iter().all(|edge| !matches!(edge.term, Term::Filler | Term::Link(Link::And))));
    for (start, own) in edges.iter_mut().enumerate() {
        let list_costs = |kind: PredicateKind| -> Vec<_> {
            let of_kind =
                own.iter().filter(|edge| matches!(&edge.term, Term::Predicate(predicate) if predicate.kind == kind));
            of_kind.map(|edge| (edge.length, edge.term.get_table(), edge.cost)).collect()
        };
        let (values, events) = (list_costs(PredicateKind::Value), list_costs(PredicateKind::Event));
        let is_current = VOCABULARY.is_listed(&tokens[start], |entry| entry == Entry::Current);
        for edge in own.iter_mut() {
            let find_rival = |rivals: &[(usize, Option<TableId>, f32)]| {
                let same = rivals
                    .iter()
                    .filter(|(length, table, _)| (*length, *table) == (edge.length, edge.term.get_table()));
                same.map(|(.., cost)| *cost).reduce(f32::min)
            };
            edge.cost = match &edge.term {
                Term::Link(Link::That) if Some(start) <= first_word => UNEXPLAINED_COST,
                Term::Cue(Cue::Grain(_)) if values.iter().any(|(.., cost)| *cost < 0.45) => edge.cost + 0.3,
                Term::Predicate(predicate) if predicate.kind == PredicateKind::Event => match find_rival(&values) {
                    _ if is_current => edge.cost + 0.6,
                    // "Delivered in May" dates the event, and "delivered" alone is the status.
                    Some(value_cost) if is_about_time => edge.cost.min(value_cost),
                    Some(_) => edge.cost + 0.1,
                    None => edge.cost,
                },
                Term::Predicate(predicate)
                    if predicate.kind == PredicateKind::Value
                        && !is_current
                        && find_rival(&events).is_some_and(|cost| cost < edge.cost + 0.7) =>
                {
                    edge.cost + if is_about_time || tokens[start].text.ends_with("ings") { 0.35 } else { 0.0 }
                }
                _ => edge.cost,
            };
        }
    }
}
