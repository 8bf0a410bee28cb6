//! Whether a question builds on the one before it, and the plans that follow-ups and confirmed examples edit.

mod base_plan;
mod example;

use jiff::civil::Date;
use rowcall_schema::{SchemaContext, words};
use serde::{Deserialize, Serialize};

use crate::analysis::QuestionAnalysis;
use crate::analysis::cue::{Cue, Keyword, Link};
use crate::analysis::term::{Edge, Term};
use crate::entities::extract_entities;
pub use example::{ExampleEdit, edit_example};

/// Between the questions of a conversation, in [`Turn::question`].
pub const TURN_SEPARATOR: &str = " → ";
/// Whether a phrase is a period does not depend on the date.
const ANY_DATE: Date = Date::constant(2024, 6, 15);

const COURTESIES: [&str; 9] = ["ok", "okay", "please", "thanks", "great", "can", "could", "you", "then"];
const AMENDING: &str = "only just also and but now instead same again exclude excluding except without include \
    including add sort sorted group grouped break split limit restrict narrow filter keep remove drop";
const POINTING: &str = "those these them they ones he she him among amongst aforementioned";
const POSSESSIVE: [&str; 5] = ["their", "its", "his", "her", "it"];
const BEFORE_A_THING: &str = "of for in from to with by at on is was does did has have about than";
const PERIODS: &str = "day week month quarter year morning weekend";

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Turn {
    /// With any that it built on in its turn.
    pub question: String,
    pub sql: String,
    pub reliance: Reliance,
    /// Whatever builds on a query that is in doubt is in doubt too.
    pub is_in_doubt: bool,
}

/// How much of the last query a question plainly keeps.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reliance {
    /// Its tables and most likely its rows, since it names none: "what is the highest price?"
    Subject,
    /// Its rows: "what are their names?"
    Rows,
    /// All that it does not change: "only those from 2024", "and by region?"
    Query,
}

impl Turn {
    /// The last question and its query, if `next` builds on them and that query may still be shown.
    pub fn before(
        schema: &SchemaContext,
        next: &str,
        (question, sql): (&str, &str),
        is_in_doubt: bool,
    ) -> Option<Self> {
        schema.guard().check(sql).ok()?;
        Some(Self { question: question.into(), sql: sql.into(), reliance: find_reliance(schema, next)?, is_in_doubt })
    }
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|own| own == word)
}

/// `None` for a question that stands alone.
fn find_reliance(schema: &SchemaContext, question: &str) -> Option<Reliance> {
    let entities = extract_entities(schema, question.into());
    let folded = words::fold(question);
    let said: Vec<_> = folded.split(' ').skip_while(|word| COURTESIES.contains(word)).collect();
    let names_a_table = |word: &&str| {
        let terms = words::terms(word);
        let mut hits = entities.names.words.iter().filter(|hit| terms.contains(&hit.term));
        hits.any(|hit| !hit.tables.is_empty())
    };
    let first_table = said.iter().position(names_a_table);
    // "Customers and their orders" has its own noun to refer to.
    let points_back = |(place, word): (usize, &&str)| {
        let (has_own_noun, next) = (first_table.is_some_and(|table| table < place), said.get(place + 1));
        let follows = |list| place > 0 && is_among(said[place - 1], list);
        match *word {
            "this" => next.is_none_or(|next| !is_among(next, PERIODS)),
            "that" => next.is_none() || follows(BEFORE_A_THING),
            "it" | "he" | "she" | "they" if follows("do does did is was are were") && place < 6 => true,
            "them" if follows("of among amongst") && next.is_none() => true,
            "one" => follows("which"),
            "these" | "those" => {
                !has_own_noun || next.is_none_or(|next| !is_among(next, "who that which with whose in"))
            }
            word => !has_own_noun && (is_among(word, POINTING) || POSSESSIVE.contains(&word)),
        }
    };
    let is_pointing = said.iter().enumerate().any(points_back);
    let asks_anew =
        said.iter().take(3).any(|word| is_among(word, "what which who how when where")) && !said.contains(&"about");
    let amends = matches!(said[..], ["what" | "how", "about", ..] | ["by" | "per", ..])
        || said.first().is_some_and(|first| {
            is_among(first, AMENDING) && (first_table != Some(1) || is_pointing || said.len() < 4)
        })
        || matches!(said[..], ["order" | "rank", next, ..] if is_among(next, "by them it those these the"))
        || said.iter().any(|word| is_among(word, "instead also too")) && (is_pointing || first_table.is_none())
        || folded.ends_with("as well");
    let completeness = classify_completeness(&QuestionAnalysis::new(schema, &entities, &[], ANY_DATE));
    match () {
        () if amends || completeness == Completeness::Fragment && !is_pointing => {
            Some(if asks_anew { Reliance::Rows } else { Reliance::Query })
        }
        () if is_pointing => Some(Reliance::Rows),
        () if completeness == Completeness::Complete => None,
        () if said.iter().any(|word| is_among(word, "all overall every altogether")) => None,
        () if entities.names.words.is_empty() && entities.mentions.is_empty() && entities.terms.is_empty() => {
            Some(Reliance::Rows)
        }
        () if completeness == Completeness::RankingWithoutMeasure => Some(Reliance::Subject),
        () => (first_table.is_none() && entities.terms.is_empty()).then_some(Reliance::Subject),
    }
}

#[derive(PartialEq)]
enum Completeness {
    /// It only filters, ranks or breaks down: "for enterprise customers", "last year?", "top 3".
    Fragment,
    /// "Top 3 products".
    RankingWithoutMeasure,
    /// It has a measure and says over what: "revenue by month".
    Complete,
    Unclear,
}

fn classify_completeness(analysis: &QuestionAnalysis) -> Completeness {
    let terms = list_likeliest_terms(analysis);
    let has = |predicate: &dyn Fn(&Term) -> bool| terms.iter().any(|term| predicate(term));
    let has_keyword =
        |keywords: &[Keyword]| has(&|term| matches!(term, Term::Cue(Cue::Keyword(own)) if keywords.contains(own)));
    let has_quantity = has(&|term| matches!(term, Term::Quantity(_) | Term::Headcount(_)));
    let has_request =
        has_keyword(&[Keyword::Count, Keyword::HowMuch, Keyword::Which, Keyword::Who, Keyword::When, Keyword::List]);
    let has_function = has_keyword(&[Keyword::Sum, Keyword::Average, Keyword::Median, Keyword::Share, Keyword::Rate]);
    let has_subject = has(&|term| matches!(term, Term::Entity { .. } | Term::Attribute(_) | Term::Children(_)));
    let has_scope = has(&|term| matches!(term, Term::Period(_) | Term::Cue(Cue::Grain(_))))
        || has_keyword(&[Keyword::By, Keyword::Per, Keyword::Each]);
    let starts_with_preposition = matches!(
        terms.first(),
        Some(Term::Link(Link::For | Link::In | Link::From | Link::With | Link::Between | Link::Only))
    );
    let is_understood = !terms.is_empty() && !has(&|term| *term == Term::Unexplained);
    match () {
        () if has_quantity && has_scope && !starts_with_preposition => Completeness::Complete,
        () if has_quantity || has_request || has_function => Completeness::Unclear,
        () if starts_with_preposition || is_understood && !has_subject => Completeness::Fragment,
        () if is_understood && !has_scope && matches!(terms[0], Term::Cue(Cue::Superlative { .. })) => {
            Completeness::RankingWithoutMeasure
        }
        () => Completeness::Unclear,
    }
}

/// The cheapest path through the lattice, without its fillers.
fn list_likeliest_terms(analysis: &QuestionAnalysis) -> Vec<&Term> {
    let mut best: Vec<(f32, Option<&Edge>)> = vec![(0.0, None); analysis.edges.len() + 1];
    for (start, edges) in analysis.edges.iter().enumerate().rev() {
        let totals = edges.iter().map(|edge| (edge.cost + best[start + edge.length].0, Some(edge)));
        best[start] = totals.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
    }
    let (mut terms, mut start) = (Vec::new(), 0);
    while let Some(edge) = best[start].1 {
        terms.extend((edge.term != Term::Filler).then_some(&edge.term));
        start += edge.length;
    }
    terms
}
