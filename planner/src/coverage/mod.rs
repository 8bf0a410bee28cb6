//! Checks a query against what its question asks for, whoever wrote the query.
//!
//! The [`Requirements`] are what the question's best plans have in common. A query is compared with them through its
//! plan where it has one, and otherwise through facts that are read from its syntax tree.

mod checks;
mod cues;
mod facts;
mod mentions;
mod requirements;

use rowcall_sql::{ColumnId, TableId};

use crate::analysis::QuestionAnalysis;
use crate::plan::QueryPlan;
use crate::repair::{ProbeCache, Repairer, Subject};
use facts::QueryFacts;
pub use requirements::Requirements;

/// From the most to the least serious.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum FlawKind {
    /// It gives one overall value, and the question asks for a breakdown.
    SingleTotal,
    /// A value or a number of the question is missing.
    Constant,
    Period,
    /// A time grain, ratio, window, duration, negation or unit conversion is missing.
    Operation,
    Breakdown,
    Ranking,
    /// An aggregate function that the question names is missing.
    Aggregate,
    UnaskedFilter,
    /// It groups or limits its rows, and the question does not.
    UnaskedShape,
    /// It lacks a column, a value or an aggregate that the plans infer, and the question does not spell out.
    Binding,
    /// A ranking hides its measure, or a breakdown shows an id in place of a name.
    Presentation,
    /// A table or a column that the question names is not read.
    Name,
    UnaskedColumn,
    /// It filters on a status or a flag, as a business often does without saying so.
    AssumedFilter,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Flaw {
    pub kind: FlawKind,
    /// A clause whose subject is the query, such as "it is not limited to March 2026".
    pub description: String,
}

#[derive(Debug, Clone, Default)]
pub struct Coverage {
    /// The most serious first.
    pub flaws: Vec<Flaw>,
    /// The stored columns that the query reads, other than keys.
    pub columns: Vec<ColumnId>,
    /// Whether it reads something that the best plan does not, and that a word unknown to the planner could mean.
    pub reads_beyond_plan: bool,
}

#[derive(Clone, Copy)]
pub struct CoverageChecker<'a> {
    pub repairer: Repairer<'a>,
    pub analysis: &'a QuestionAnalysis,
    pub requirements: &'a Requirements,
    /// The tables that the question is most likely about.
    pub focus_tables: &'a [TableId],
}

impl FlawKind {
    /// Whether a query with this flaw contradicts the question's own words.
    pub fn is_serious(self) -> bool {
        self <= Self::UnaskedShape
    }
}

impl Flaw {
    fn new(kind: FlawKind, description: impl Into<String>) -> Self {
        Self { kind, description: description.into() }
    }
}

impl Coverage {
    pub fn count_flaws(&self, predicate: impl Fn(FlawKind) -> bool) -> usize {
        self.flaws.iter().filter(|flaw| predicate(flaw.kind)).count()
    }

    pub fn has_serious_flaw(&self) -> bool {
        self.count_flaws(FlawKind::is_serious) > 0
    }

    pub fn meets_requirements(&self) -> bool {
        self.count_flaws(|kind| kind <= FlawKind::Presentation) == 0
    }
}

impl CoverageChecker<'_> {
    /// `lifted` is the plan that `sql` lifts to, if any.
    pub fn check_query(&self, sql: &str, lifted: Option<&QueryPlan>) -> Coverage {
        self.check(sql, lifted, true)
    }

    /// `sql` is the lowering of `plan`, whose every part comes from a word of the question.
    pub fn check_built_plan(&self, sql: &str, plan: &QueryPlan) -> Coverage {
        self.check(sql, Some(plan), false)
    }

    fn check(&self, sql: &str, plan: Option<&QueryPlan>, may_have_unasked_parts: bool) -> Coverage {
        let probes = ProbeCache::default();
        let Ok(subject) = Subject::parse(&self.repairer, sql, &probes) else { return Coverage::default() };
        let facts = QueryFacts::read(&subject, plan);
        let mut flaws = self.find_missing_constants(&subject, &facts);
        flaws.extend(self.requirements.items.iter().filter_map(|item| self.check_requirement(item, &facts)));
        flaws.extend(self.find_missing_names(&subject, &facts));
        flaws.extend(self.find_unasked_columns(&subject));
        if may_have_unasked_parts {
            flaws.extend(self.find_unasked_filters(&subject, &facts));
        }
        flaws.sort_by_key(|flaw| flaw.kind);
        flaws.dedup();
        let columns: Vec<_> = facts.columns.into_iter().filter(|column| !subject.is_key(*column)).collect();
        let reads_beyond_plan = columns.iter().any(|column| !self.requirements.columns.contains(column))
            || plan.is_some_and(|plan| !self.requirements.tables.contains(&plan.table));
        Coverage { flaws, columns, reads_beyond_plan }
    }
}
