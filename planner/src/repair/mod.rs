//! Diagnoses a model's query by class, and repairs it where the fix follows from the schema or the data.
//!
//! Each pass finds one fault and proposes fixes. Every fix is printed, parsed and examined afresh,
//! and where there are several, each becomes a candidate for the vote to choose among.

mod aggregates;
mod casing;
mod columns;
mod dialect;
mod fan_out;
mod from_clause;
mod intent;
mod joins;
mod literals;
mod naming;
mod nulls;
mod probes;
mod quoting;
mod relink;
mod roles;
mod scope;
mod spelling;
mod stored_as;
mod stored_types;
mod subject;

use std::collections::{HashSet, VecDeque};

use jiff::civil::Date;
use rowcall_db::{DbError, Limits};
use rowcall_schema::SchemaContext;
use rowcall_sql::{ColumnId, TableId};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::linking::ValueMatch;
use probes::Presence;

pub(crate) use literals::is_typo;
pub use naming::restore_stored_names;
pub use probes::ProbeCache;
pub(crate) use roles::is_measure;
pub use subject::Subject;

const MAX_REPAIRS: usize = 7;
const MAX_EXAMINED: usize = 40;

type Pass = fn(&Subject) -> Option<Diagnosis>;

/// In order: names must resolve before joins can be judged, and joins before the rest.
const PASSES: [Pass; 35] = [
    columns::misnamed_table,
    columns::table_of_another_schema,
    casing::miscased_columns,
    casing::column_as_string,
    scope::wildcard_over_hidden,
    scope::hidden_name,
    joins::broken_from,
    columns::unknown_column,
    columns::ambiguous_column,
    dialect::foreign_syntax,
    aggregates::aggregate_in_where,
    aggregates::missing_group_by,
    aggregates::ungrouped_column,
    intent::missing_breakdown,
    joins::unrelated_subquery,
    aggregates::many_rows_as_one,
    aggregates::whole_division,
    spelling::day_in_another_form,
    spelling::period_as_a_moment,
    spelling::code_without_its_zeros,
    stored_as::date_in_another_form,
    stored_as::number_as_text,
    stored_types::enum_as_text,
    stored_types::time_as_number,
    stored_types::timestamp_with_another_separator,
    nulls::not_in_over_nulls,
    literals::misplaced_literal,
    literals::invented_filter,
    literals::forgotten_value,
    joins::needless_join,
    fan_out::aggregate_over_repeated_rows,
    dialect::missing_percentile,
    intent::unasked_column,
    intent::missing_order,
    intent::wrong_column,
];

/// Those that a query needs even when its meaning is settled.
const STORAGE_PASSES: [Pass; 15] = [
    scope::wildcard_over_hidden,
    dialect::foreign_syntax,
    aggregates::ungrouped_column,
    spelling::day_in_another_form,
    spelling::period_as_a_moment,
    spelling::code_without_its_zeros,
    stored_as::date_in_another_form,
    stored_as::number_as_text,
    stored_types::enum_as_text,
    stored_types::time_as_number,
    stored_types::timestamp_with_another_separator,
    nulls::not_in_over_nulls,
    literals::misplaced_literal,
    fan_out::aggregate_over_repeated_rows,
    dialect::missing_percentile,
];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum FaultClass {
    Syntax,
    Schema,
    Join,
    Filter,
    Aggregation,
    Logic,
}

impl FaultClass {
    pub fn name(self) -> &'static str {
        match self {
            Self::Syntax => "syntax",
            Self::Schema => "schema",
            Self::Join => "join",
            Self::Filter => "filter",
            Self::Aggregation => "aggregation",
            Self::Logic => "logic",
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Fault {
    pub class: FaultClass,
    pub problem: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Repair {
    pub class: FaultClass,
    pub description: String,
    /// The share of its weight that a candidate keeps after this repair.
    #[serde(skip)]
    pub trust: f64,
}

/// One reading of what the model meant.
#[derive(Debug, Clone)]
pub struct RepairedSql {
    pub sql: String,
    pub repairs: Vec<Repair>,
    /// What is still wrong with it, or suspect.
    pub fault: Option<Fault>,
}

struct Diagnosis {
    fault: Fault,
    /// Whether the query may be right after all, and so stays in the vote beside its fixes.
    is_suspicion: bool,
    fixes: Vec<Fix>,
    /// The diagnosis stands only if the database confirms that this column lacks this text.
    assumes_absent: Option<(ColumnId, String)>,
    /// It stands only if its pass still finds it once the database has said whether this query gives rows.
    check: Option<String>,
}

impl Diagnosis {
    fn certain(class: FaultClass, problem: String, fixes: Vec<Fix>) -> Self {
        Self { fault: Fault { class, problem }, is_suspicion: false, fixes, assumes_absent: None, check: None }
    }

    fn once_checked(self, query: String) -> Self {
        Self { check: Some(query), ..self }
    }

    fn suspected(class: FaultClass, problem: String, fixes: Vec<Fix>) -> Self {
        Self { is_suspicion: true, ..Self::certain(class, problem, fixes) }
    }
}

struct Fix {
    sql: String,
    repair: Repair,
}

impl Fix {
    fn new(sql: impl ToString, class: FaultClass, trust: f64, description: String) -> Self {
        Self { sql: sql.to_string(), repair: Repair { class, description, trust } }
    }
}

#[derive(Clone, Copy)]
pub struct Repairer<'a> {
    pub schema: &'a SchemaContext,
    /// The question, with its hint and glossary.
    pub said: &'a str,
    /// Its terms, and those of the schema's words that stand for them.
    pub question_terms: &'a HashSet<String>,
    /// Tables that no repair may bring in.
    pub excluded_tables: &'a HashSet<TableId>,
    /// The columns that the question asks for by name.
    pub named: &'a [ColumnId],
    pub values: &'a [ValueMatch],
    /// For looking literals up. Without them nothing is run, and only a complete sample counts as proof.
    pub limits: Option<Limits>,
    /// The date that the request gave, which replaces every read of the database's clock.
    pub today: Option<Date>,
}

impl Repairer<'_> {
    /// Never empty: a query that cannot be repaired comes back with its fault.
    pub async fn repair_query(&self, sql: &str) -> Result<Vec<RepairedSql>, DbError> {
        self.run(&PASSES, sql).await
    }

    /// Suits a query to how the data is stored, and leaves its meaning alone.
    pub async fn adapt(&self, sql: &str) -> Result<Option<RepairedSql>, DbError> {
        Ok(self.run(&STORAGE_PASSES, sql).await?.into_iter().min_by_key(|reading| reading.fault.is_some()))
    }

    async fn run(&self, passes: &[Pass], sql: &str) -> Result<Vec<RepairedSql>, DbError> {
        let mut queue = VecDeque::from([RepairedSql { sql: sql.to_owned(), repairs: Vec::new(), fault: None }]);
        let (mut sound, mut first_broken, mut unconfirmed) = (Vec::new(), None, None);
        let (mut seen, mut probes) = (HashSet::new(), ProbeCache::default());
        for _ in 0..MAX_EXAMINED {
            let Some(mut reading) = queue.pop_front() else { break };
            let diagnosis = loop {
                let diagnosis = self.examine(passes, &mut reading.sql, &probes);
                let Some(found) = &diagnosis else { break None };
                if !self.run_probe(found, &mut probes).await? {
                    break diagnosis;
                }
                // It cannot be repaired, and must not pass for sound either.
                if found.check.as_ref().is_some_and(|query| probes.queries.get(query) == Some(&None)) {
                    unconfirmed.get_or_insert_with(|| found.fault.clone());
                }
            };
            let Some(Diagnosis { fault, is_suspicion, fixes, .. }) = diagnosis else {
                sound.push(RepairedSql { fault: unconfirmed.clone(), ..reading });
                continue;
            };
            for fix in
                fixes.into_iter().filter(|fix| reading.repairs.len() < MAX_REPAIRS && seen.insert(fix.sql.clone()))
            {
                let repairs = reading.repairs.iter().cloned().chain([fix.repair]).collect();
                queue.push_back(RepairedSql { sql: fix.sql, repairs, fault: None });
            }
            reading.fault = Some(fault);
            if is_suspicion { sound.push(reading) } else { _ = first_broken.get_or_insert(reading) }
        }
        Ok(if sound.is_empty() { Vec::from_iter(first_broken) } else { sound })
    }

    /// Also reprints `sql` in one standard way, so that equal queries are equal text.
    fn examine(&self, passes: &[Pass], sql: &mut String, probes: &ProbeCache) -> Option<Diagnosis> {
        let subject = Subject::parse(self, sql, probes);
        let resolves = subject.as_ref().is_ok_and(Subject::resolves);
        if let Some(diagnosis) =
            quoting::backticks(self.schema, sql).or_else(|| quoting::unquoted_names(self.schema, sql, resolves))
        {
            return Some(diagnosis);
        }
        match subject {
            Err(refusal) => dialect::foreign_grammar(self, sql)
                .or_else(|| Some(Diagnosis::certain(FaultClass::Syntax, refusal.to_string(), Vec::new()))),
            Ok(subject) => {
                *sql = subject.query.to_string();
                passes.iter().find_map(|pass| pass(&subject))
            }
        }
    }
}

/// Sorts a database's complaint into a class.
pub fn classify(complaint: &str) -> FaultClass {
    let says = |words: &[&str]| words.iter().any(|word| complaint.to_lowercase().contains(word));
    if says(&["aggregate", "group by", "having", "window function"]) {
        FaultClass::Aggregation
    } else if says(&["syntax", "parse", "function", "token"]) {
        FaultClass::Syntax
    } else if says(&["no such", "ambiguous", "there is no", "does not exist", "unknown column", "not found"]) {
        FaultClass::Schema
    } else {
        FaultClass::Logic
    }
}
