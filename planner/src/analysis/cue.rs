//! The closed vocabulary of a question: what it says about a query's structure.

use serde::Deserialize;

use crate::calendar::TimeUnit;
use crate::plan::{Comparison, DatePart};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Cue {
    Keyword(Keyword),
    /// The noun: "month".
    Unit(TimeUnit),
    /// The adjective: "monthly".
    Grain(TimeUnit),
    /// "Month over month".
    GrowthOver(TimeUnit),
    Part(DatePart),
    /// From 0 for Sunday.
    Weekday(u8),
    Compare(Comparison, Option<Implied>),
    /// After its number: "or more".
    CompareSuffix(Comparison),
    Superlative {
        is_highest: bool,
        implies: Option<Implied>,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Keyword {
    Count,
    HowMuch,
    Sum,
    Average,
    Median,
    StandardDeviation,
    Percentile,
    Distinct,
    By,
    Per,
    Each,
    /// After its dimension: "status breakdown".
    ByPrevious,
    Trend,
    Which,
    Who,
    When,
    List,
    Not,
    Never,
    Exclude,
    Missing,
    Share,
    Rate,
    Ratio,
    Minus,
    Plus,
    Times,
    RunningTotal,
    MovingAverage,
    Growth,
    Versus,
    Duration,
    Age,
    Tenure,
    Delay,
    Late,
    OnTime,
    Overdue,
    Weekend,
    WorkingDay,
    Contains,
    StartsWith,
    Sort,
    Ascending,
    Descending,
    Bucket,
    Instead,
    Also,
    Reference,
    Repeat,
    Weighted,
    /// "Instead of".
    Replacing,
    /// "A", as in "a month".
    PerArticle,
}

/// What a comparative or a superlative is about, as "price" is for "cheapest".
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Implied {
    Size,
    Count,
    Sales,
    Price,
    Duration,
    Time,
    Age,
    Weight,
}

/// A preposition or a conjunction.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Link {
    And,
    Or,
    But,
    Of,
    For,
    In,
    From,
    To,
    Between,
    With,
    That,
    Only,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PeriodWord {
    Today,
    Yesterday,
    Tomorrow,
    Current,
    Previous,
    Trailing,
    Next,
    ToDate,
    Ago,
    Since,
    Onwards,
    Before,
    After,
    Until,
    RangeStart,
    RangeEnd,
    StartOf,
    EndOf,
    Earlier,
    BeforeLast,
    Fiscal,
    Whole,
    Quarter,
    Half,
    Article,
    SamePeriod,
}

/// Stands for the first or the last date of some tables.
pub(crate) struct NamedEvent {
    pub is_final: bool,
    /// The start or the end of a stay, in any table that has one.
    pub is_of_stay: bool,
    pub table_stems: Vec<String>,
}

pub(crate) struct Concept {
    pub kind: ConceptKind,
    /// Of the tables that usually hold it, the likeliest first.
    pub table_stems: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ConceptKind {
    Amount,
    /// An amount, of the payments that did not fail.
    Receipts,
    Quantity,
    Price,
    /// The days of a stay.
    Nights,
    Profit,
    CostOfGoods,
    Balance,
}
