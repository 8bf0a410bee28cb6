//! A query as the few decisions that a question settles: what to show, test, group and sort.
//!
//! Queries that mean the same have one shape, whatever their aliases, joins and subqueries. Fitted weights say how
//! well a shape suits a question's words, and a search from the model's queries finds ones that suit them better.

mod adapting;
mod best_first;
mod changes;
mod constants;
mod context;
mod facts;
mod features;
mod gaps;
mod idioms;
mod inheritance;
mod lift;
mod links;
mod moves;
mod normalize;
mod render;
mod revisions;
pub mod training;
mod weights;

use rowcall_sql::{ColumnId, TableId};
use smallvec::SmallVec;

pub use context::SearchContext;
pub use gaps::Gap;
pub use revisions::{Revision, SearchResult, SearchSeeds, ShapeScore};
pub use weights::Weights;

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct QueryShape {
    shown: SmallVec<[Term; 4]>,
    is_distinct: bool,
    predicates: SmallVec<[Predicate; 3]>,
    connective: Connective,
    group: Option<ColumnId>,
    order: Option<Order>,
    /// Joined, though none of their columns is read.
    also_from: SmallVec<[TableId; 2]>,
    /// For `Connective::Without`: the table in which a row must have no match.
    absent: Option<TableId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Term {
    total: Option<Aggregation>,
    of: Operand,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Operand {
    /// `*`
    Rows,
    Column(ColumnId),
    /// Something that the model computed, by its place among the context's formulas.
    Formula(usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Aggregation {
    Count,
    CountDistinct,
    Sum,
    Average,
    Minimum,
    Maximum,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Predicate {
    comparand: Comparand,
    term: Term,
    comparison: Comparison,
    /// Whether it belongs to the second query: the rows to leave out, to have as well, or to take a total of.
    is_apart: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Comparand {
    /// By its place among the context's constants.
    Constant(usize),
    Range(usize, usize),
    /// The same column's total over its table.
    Overall(Aggregation),
    /// The term is a whole condition.
    Nothing,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Comparison {
    Equal,
    Unequal,
    Above,
    AtLeast,
    Below,
    AtMost,
    Contains,
    StartsWith,
    EndsWith,
    Lacks,
}

/// How the tests go together.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
enum Connective {
    #[default]
    All,
    Any,
    /// Some row passes the tests that are apart, and some row passes the others.
    Both,
    /// No row passes the tests that are apart.
    Without,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Order {
    term: Term,
    is_descending: bool,
    limit: Option<u64>,
}

impl Term {
    const ALL_COLUMNS: Self = Self { total: None, of: Operand::Rows };
    const COUNT: Self = Self { total: Some(Aggregation::Count), of: Operand::Rows };

    fn bare(column: ColumnId) -> Self {
        Self { total: None, of: Operand::Column(column) }
    }

    fn column(self) -> Option<ColumnId> {
        if let Operand::Column(column) = self.of { Some(column) } else { None }
    }
}

impl Aggregation {
    fn name(self) -> &'static str {
        match self {
            Self::Count => "count",
            Self::CountDistinct => "kinds",
            Self::Sum => "sum",
            Self::Average => "avg",
            Self::Minimum => "min",
            Self::Maximum => "max",
        }
    }
}

impl Comparison {
    const OF_NUMBERS: [Self; 6] = [Self::Equal, Self::Unequal, Self::Above, Self::AtLeast, Self::Below, Self::AtMost];
    const OF_PATTERNS: [Self; 4] = [Self::Contains, Self::StartsWith, Self::EndsWith, Self::Lacks];

    fn name(self) -> &'static str {
        match self {
            Self::Equal => "=",
            Self::Unequal => "<>",
            Self::Above => ">",
            Self::AtLeast => ">=",
            Self::Below => "<",
            Self::AtMost => "<=",
            Self::Contains => "contains",
            Self::StartsWith => "starts",
            Self::EndsWith => "ends",
            Self::Lacks => "lacks",
        }
    }
}

impl Connective {
    fn name(self) -> &'static str {
        match self {
            Self::All => "all",
            Self::Any => "any",
            Self::Both => "both",
            Self::Without => "without",
        }
    }
}

impl Comparand {
    fn constants(self) -> impl Iterator<Item = usize> {
        let (first, second) = match self {
            Self::Constant(constant) => (Some(constant), None),
            Self::Range(low, high) => (Some(low), Some(high)),
            _ => (None, None),
        };
        first.into_iter().chain(second)
    }
}

impl QueryShape {
    fn bare_shown(&self) -> impl Iterator<Item = ColumnId> {
        self.shown.iter().filter(|term| term.total.is_none()).filter_map(|term| term.column())
    }

    /// Those of the main query, then those of the second.
    fn terms(&self, are_apart: bool) -> impl Iterator<Item = Term> {
        let main =
            self.shown.iter().copied().chain(self.order.map(|order| order.term)).chain(self.group.map(Term::bare));
        let tested = self
            .predicates
            .iter()
            .filter(move |predicate| predicate.is_apart == are_apart)
            .map(|predicate| predicate.term);
        main.filter(move |_| !are_apart).chain(tested)
    }

    fn compares_with_overall(&self) -> bool {
        self.predicates.iter().any(|predicate| matches!(predicate.comparand, Comparand::Overall(_)))
    }
}
