//! What a follow-up keeps of the last query. Its words do not ask for that again, so they must not count against it.

use rowcall_sql::TableId;

use super::facts::{Fact, Role};
use super::{Predicate, QueryShape, SearchContext, Term};
use crate::follow_up::{Reliance, Turn};

/// What it is worth to keep a filter, by how plainly the question points to those rows.
const KEPT_FILTER: [f32; 3] = [3.0, 7.0, 7.0];
/// Likewise any other decision of a query that is only amended, and the ranking that picked a row.
const KEPT_PART: f32 = 2.5;
/// The most that it costs to keep something that the question neither asks for nor points to.
const UNASKED: f32 = -1.0;

pub(super) struct Inheritance {
    pub shape: QueryShape,
    reliance: Reliance,
    facts: Vec<Fact>,
    tables: Vec<TableId>,
    /// Those that the question gives another value for.
    replaced: Vec<Term>,
}

impl Inheritance {
    pub fn of(context: &mut SearchContext, turn: &Turn) -> Option<Self> {
        let said = context.constants.len();
        let (shape, _) = context.lift(&turn.sql)?;
        let (mut facts, mut tables) = (Vec::new(), Vec::new());
        context.facts(&shape, &mut |fact| match fact {
            Fact::Reads(_, table) => tables.push(table),
            Fact::UnusedWord(_) | Fact::UnusedConstant(_) | Fact::Unsaid(_) => {}
            other => facts.push(other),
        });
        context.inherited =
            [false, true].into_iter().flat_map(|side| shape.terms(side)).filter_map(Term::column).collect();
        let is_instead = context.words.iter().any(|word| matches!(&*word.plain, "about" | "instead"));
        let is_replaced = |predicate: &&Predicate| {
            let is_ordered =
                predicate.comparand.constants().any(|old| context.constants[old].text.starts_with(char::is_numeric));
            context.constants[..said].iter().any(|new| {
                predicate.term.column().is_some_and(|column| new.stored_in(column).is_some())
                    || is_instead && is_ordered && new.kind.is_ordered()
            })
        };
        let replaced = shape.predicates.iter().filter(is_replaced).map(|predicate| predicate.term).collect();
        Some(Self { shape, reliance: turn.reliance, facts, tables, replaced })
    }

    /// "What is the maximum?" is of a column that was just shown.
    fn is_in_hand(&self, term: Term) -> bool {
        term.column().is_some() && self.shape.shown.iter().any(|shown| shown.of == term.of)
    }

    /// From what the question's own words make of the fact.
    pub fn score(&self, fact: Fact, own: f32) -> f32 {
        let is_pointed_to = self.reliance >= Reliance::Rows;
        match fact {
            Fact::Reads(_, table) if self.tables.contains(&table) => own.max(0.0),
            Fact::Uses(_, term) if !self.facts.contains(&fact) && self.is_in_hand(term) => own.max(2.0 * UNASKED),
            _ if !self.facts.contains(&fact) => own,
            Fact::Tests(term, ..) if !self.replaced.contains(&term) => {
                own.max(0.0) + KEPT_FILTER[self.reliance as usize]
            }
            Fact::Tests(..) => own,
            Fact::Uses(Role::Tested, _)
            | Fact::Compares(..)
            | Fact::Apart(..)
            | Fact::TestedTogether(..)
            | Fact::Has("tests" | "any" | "both" | "without" | "negation" | "overall" | "having") => own.max(0.0),
            Fact::Uses(Role::Shown, Term::ALL_COLUMNS) | Fact::Has("star") => own.max(UNASKED),
            _ if self.reliance == Reliance::Query => own.max(0.0) + if fact.is_decision() { KEPT_PART } else { 0.0 },
            // "Where does she live?" is about the row that a ranking picked.
            Fact::Uses(Role::Ranked | Role::Grouped, _)
            | Fact::Direction { is_limited: true, .. }
            | Fact::Limit(_)
            | Fact::Has("top")
                if is_pointed_to =>
            {
                own.max(KEPT_PART)
            }
            _ => own.max(2.0 * UNASKED),
        }
    }
}
