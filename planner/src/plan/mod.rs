//! A typed query: what to measure, by what, over which rows and in what order. It holds no joins.
//!
//! Each aggregate names the table whose rows it reads, and counts each of those rows once in a group, whatever has to
//! be joined to it. Every other column is reached from that table along [`paths`].

pub mod paths;
mod visit;

use jiff::civil::DateTime;
pub use rowcall_sql::dialect::DatePart;
use rowcall_sql::{ColumnId, TableId};

use crate::calendar::{Period, TimeUnit};

/// With no aggregate in it, a plan lists the rows of `table`. With any, it has one row for each group of `dimensions`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct QueryPlan {
    /// The table that is listed, or else the first aggregate's.
    pub table: TableId,
    /// What [`Expr::EventTime`] means in a listing.
    pub time: Option<ColumnRef>,
    pub dimensions: Vec<Dimension>,
    pub measures: Vec<Output>,
    /// Conditions on rows, all of which must hold. They apply to the rows of every aggregate.
    pub filters: Vec<Condition>,
    /// Conditions on groups. Window functions see only the groups that pass.
    pub having: Vec<Condition>,
    pub order: Vec<SortKey>,
    pub limit: Option<Limit>,
    /// Removes repeated rows from a listing.
    pub is_distinct: bool,
    /// With one dimension, of an entity: also gives the entities that have no rows, with a count of 0.
    /// Filters that read only the entity also select the entities.
    pub includes_empty_groups: bool,
}

/// Rows are grouped by `keys` and `outputs` together, and only `outputs` are shown.
/// In a grouped plan, a row whose path to a dimension's table ends in no row is left out.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Dimension {
    /// In plain words, such as "customer" or "month".
    pub label: String,
    pub keys: Vec<Expr>,
    pub outputs: Vec<Output>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Output {
    pub expr: Expr,
    /// In plain words. The result column is this in snake case, or a bare column's own name if this is empty.
    pub label: String,
}

/// NULL sorts last in both directions. `expr` need not be an output.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct SortKey {
    pub expr: Expr,
    pub is_descending: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Limit {
    pub count: u64,
    pub offset: u64,
    /// Indexes of the dimensions within each of whose groups the limit applies.
    pub partition: Vec<usize>,
}

/// A column of the current row, or of a row that it is related to. NULL where there is no such row.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct ColumnRef {
    pub column: ColumnId,
    /// Referring columns that the path must pass, in order: the role, where there are two paths or a self-reference.
    pub via: Vec<ColumnId>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Expr {
    /// Numbers and times that are stored as text or integers are converted wherever they are used as such.
    Column(ColumnRef),
    /// The time column of the aggregate that is being computed, so that one period or grain serves several facts.
    EventTime,
    /// A decimal numeral.
    Number(String),
    Text(String),
    Boolean(bool),
    Time(DateTime),
    Arithmetic(Box<Expr>, Operator, Box<Expr>),
    Call(Function, Vec<Expr>),
    /// The first value whose condition holds, or else the default.
    Case(Vec<(Condition, Expr)>, Option<Box<Expr>>),
    /// The label of the unit that contains a time, which sorts in time order: the integer `2026`, or the text
    /// `2026-H1`, `2026-Q2`, `2026-03`, `2026-03-09` (a day, or a week's Monday) or `2026-03-09 14:00`.
    Truncate(Box<Expr>, TimeUnit),
    Part(Box<Expr>, DatePart),
    Elapsed(Box<Elapsed>),
    Aggregate(Box<Aggregate>),
    Rollup(Box<Rollup>),
    Window(Box<Expr>, Window),
    /// The one value of an uncorrelated plan.
    Scalar(Box<QueryPlan>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Never truncates, and gives NULL for a divisor of zero.
    Divide,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Function {
    Abs,
    Coalesce,
    Floor,
    Length,
    Lower,
    /// The second argument is the number of decimals.
    Round,
    Upper,
}

/// `end - start`. Fractional, by [`TimeUnit::second_count`], unless `is_whole`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Elapsed {
    pub start: Expr,
    pub end: Expr,
    pub unit: TimeUnit,
    /// For days, the difference of the two dates. For months and years, the completed ones, as in an age.
    pub is_whole: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Aggregate {
    pub function: Aggregation,
    pub table: TableId,
    /// `None` counts rows.
    pub argument: Option<Expr>,
    /// Narrows this aggregate alone. A group in which no row passes keeps its place, with a count of 0 or a NULL.
    pub filters: Vec<Condition>,
    /// What [`Expr::EventTime`] means for its rows.
    pub time: Option<ColumnRef>,
    /// Gives each group the value of so many units earlier: event times are moved forward by that much, in the
    /// dimensions and in every filter. It adds no group of its own.
    pub shift: Option<(TimeUnit, i64)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Aggregation {
    Count,
    CountDistinct,
    Sum,
    Average,
    Minimum,
    Maximum,
    /// From 0 to 100, interpolated. The median is 50.
    Percentile(u8),
    /// Of a sample.
    StandardDeviation,
}

/// An aggregate of an aggregate: `measure` is computed for each `per` within each of the plan's groups.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Rollup {
    pub function: Aggregation,
    pub measure: Expr,
    /// Groups in which any of these is NULL are left out.
    pub per: Vec<Expr>,
    pub having: Vec<Condition>,
}

/// Running totals and moving averages go along the plan's last [`Expr::Truncate`] dimension, within each group of the
/// others. With no such dimension, they go along the plan's order.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Window {
    /// The sum over all groups that agree on the dimensions with these indexes.
    Total(Vec<usize>),
    RunningTotal,
    /// Over this many groups, up to and including the current one.
    MovingAverage(u32),
}

/// Three-valued, as in SQL. One that reads a table with many rows for the current one holds if it does for any.
/// Filters and dimensions that take the same one-to-many step read the same related row, as in a LEFT JOIN.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Condition {
    All(Vec<Condition>),
    Any(Vec<Condition>),
    Not(Box<Condition>),
    /// Two times are compared as times, and by their dates if either has no time of day or is a midnight literal.
    Compare(Expr, Comparison, Expr),
    OneOf(Expr, Vec<Expr>),
    /// A LIKE pattern with no escape character, matched without regard to case.
    Like(Expr, String),
    IsNull(Expr),
    During(Expr, Period),
    Exists(Box<Related>),
    /// Among the values of an uncorrelated plan's one output.
    In(Expr, Box<QueryPlan>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Comparison {
    Equal,
    NotEqual,
    Greater,
    GreaterOrEqual,
    Less,
    LessOrEqual,
}

/// The rows of `table` that pass `filters` and whose `inner` equals the current row's `outer`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Related {
    pub table: TableId,
    pub inner: ColumnRef,
    pub outer: ColumnRef,
    pub filters: Vec<Condition>,
}

impl QueryPlan {
    pub fn new(table: TableId) -> Self {
        Self {
            table,
            time: None,
            dimensions: Vec::new(),
            measures: Vec::new(),
            filters: Vec::new(),
            having: Vec::new(),
            order: Vec::new(),
            limit: None,
            is_distinct: false,
            includes_empty_groups: false,
        }
    }

    /// The result's columns, in order.
    pub fn outputs(&self) -> impl Iterator<Item = &Output> {
        self.dimensions.iter().flat_map(|dimension| &dimension.outputs).chain(&self.measures)
    }
}

impl From<ColumnId> for ColumnRef {
    fn from(column: ColumnId) -> Self {
        Self { column, via: Vec::new() }
    }
}

impl Aggregate {
    pub fn new(function: Aggregation, table: TableId, argument: Option<Expr>) -> Self {
        Self { function, table, argument, filters: Vec::new(), time: None, shift: None }
    }
}

impl From<Aggregate> for Expr {
    fn from(aggregate: Aggregate) -> Self {
        Self::Aggregate(Box::new(aggregate))
    }
}

impl Expr {
    pub fn number(value: impl ToString) -> Self {
        Self::Number(value.to_string())
    }

    #[must_use]
    pub fn combine(self, operator: Operator, right: Self) -> Self {
        Self::Arithmetic(Box::new(self), operator, Box::new(right))
    }
}

impl Comparison {
    #[must_use]
    pub fn negate(self) -> Self {
        match self {
            Self::Equal => Self::NotEqual,
            Self::NotEqual => Self::Equal,
            Self::Greater => Self::LessOrEqual,
            Self::GreaterOrEqual => Self::Less,
            Self::Less => Self::GreaterOrEqual,
            Self::LessOrEqual => Self::Greater,
        }
    }
}

impl Condition {
    #[must_use]
    pub fn negate(self) -> Self {
        match self {
            Self::Not(inner) => *inner,
            Self::Compare(left, comparison, right) => Self::Compare(left, comparison.negate(), right),
            other => Self::Not(Box::new(other)),
        }
    }
}
