//! The first layer of protection: only one read-only query over things in scope gets through.

use std::ops::ControlFlow;

use sqlparser::ast::{Expr, Query, Select, Statement, Visit, Visitor};

use crate::lexing::without_terminator;
use crate::resolve::{Binding, ColumnUse, Problem, Resolution, resolve};
use crate::{Catalog, Dialect, syntax};

/// SQL that passed the guard. Nothing else can be executed.
#[derive(Debug, Clone)]
pub struct CheckedSql {
    pub(crate) text: String,
    pub(crate) for_engine: String,
    pub(crate) is_ordered: bool,
    pub(crate) is_partial: bool,
    pub(crate) aliases: Vec<(String, String)>,
}

impl CheckedSql {
    /// Exactly as it was written.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether the outermost query has an ORDER BY.
    pub fn is_ordered(&self) -> bool {
        self.is_ordered
    }

    /// Whether it reads only some of its table's pages.
    pub fn is_partial(&self) -> bool {
        self.is_partial
    }

    /// With no closing semicolon.
    pub fn for_engine(&self) -> &str {
        &self.for_engine
    }

    /// Pairs of the name that the query gives a table, and the table's own.
    pub fn aliases(&self) -> &[(String, String)] {
        &self.aliases
    }

    /// Bypasses the guard, so that tests can exercise a connector's own protection.
    #[cfg(feature = "unchecked")]
    pub fn unchecked(text: String) -> Self {
        Self::trusted(text)
    }

    pub(crate) fn trusted(text: String) -> Self {
        Self { for_engine: text.clone(), text, is_ordered: false, is_partial: false, aliases: Vec::new() }
    }
}

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("the SQL is empty")]
    Empty,
    #[error(
        "the SQL is too large: the limits are 1 MiB, 5,000 keywords and operators, \
         1,000 tables, 2,000 columns and about 60 levels of nesting"
    )]
    TooLarge,
    #[error("the SQL does not parse: {0}")]
    Syntax(String),
    #[error("there is no table named {0}; `rowcall schema` lists them")]
    UnknownTable(String),
    #[error("there is no column named {0}; if it is meant as text, put it in single quotes")]
    UnknownColumn(String),
    #[error("only one statement can run at a time")]
    SeveralStatements,
    #[error("only read-only queries can run, and {0} is not one")]
    NotAQuery(String),
    #[error("/*! */ and /*+ */ comments can hide statements or lift limits, so they are not allowed")]
    ExecutableComment,
    #[error(
        "{0}() is not one of this database's built-in read-only functions; if it is safe, name it in allow_functions"
    )]
    Function(String),
    #[error("{0} is outside the configured scope")]
    Hidden(String),
    #[error("{0} is not allowed")]
    Unsupported(String),
}

impl Refusal {
    /// True for a mistake in the SQL, false for something that it may not do.
    pub fn is_mistake(&self) -> bool {
        matches!(self, Self::Empty | Self::TooLarge | Self::Syntax(_) | Self::UnknownTable(_) | Self::UnknownColumn(_))
    }
}

#[derive(Clone, Copy)]
pub struct Guard<'a> {
    pub(crate) catalog: &'a Catalog,
    pub(crate) dialect: &'a Dialect,
    double_quoted_strings: bool,
}

impl<'a> Guard<'a> {
    pub fn new(catalog: &'a Catalog, dialect: &'a Dialect) -> Self {
        Self { catalog, dialect, double_quoted_strings: false }
    }

    /// Lets `"text"` that names no column through, which SQLite then reads as a string.
    /// Benchmarks' queries need this; anywhere else it turns a misspelt name into a wrong result.
    #[must_use]
    pub fn with_double_quoted_strings(self) -> Self {
        Self { double_quoted_strings: true, ..self }
    }

    pub fn check(&self, sql: &str) -> Result<CheckedSql, Refusal> {
        let mut query = syntax::parse(self.dialect, sql)?;
        let resolution = self.examine(&query)?;
        let sources = resolution.scopes.iter().flat_map(|scope| &scope.sources);
        Ok(CheckedSql {
            text: sql.to_owned(),
            is_ordered: query.order_by.is_some(),
            is_partial: false,
            aliases: sources
                .filter_map(|one| Some((one.name.clone(), self.catalog[one.table?].name.clone())))
                .collect(),
            for_engine: match (self.dialect.respell)(&mut query) {
                true => query.to_string(),
                false => without_terminator(self.dialect, sql).to_owned(),
            },
        })
    }

    pub(crate) fn examine(&self, query: &Query) -> Result<Resolution, Refusal> {
        if let ControlFlow::Break(refusal) = query.visit(&mut ReadOnly(self)) {
            return Err(refusal);
        }
        let resolution = resolve(self.catalog, self.dialect, query);
        if let Some(problem) = resolution.problems.first() {
            return Err(match problem.clone() {
                Problem::UnknownTable { name, .. } => Refusal::UnknownTable(name),
                Problem::TooLarge => Refusal::TooLarge,
                Problem::Hidden(name) => Refusal::Hidden(name),
                Problem::Function(name) => Refusal::Function(name),
                Problem::Unsupported(what) => Refusal::Unsupported(what),
            });
        }
        // Other unknown names are left for the database to report.
        let is_misread = |column: &&ColumnUse| match column.qualifier {
            Some(_) => self.dialect.calls_functions_as_columns,
            None => {
                self.dialect.misreads_double_quotes
                    && !self.double_quoted_strings
                    && column.name.quote_style == Some('"')
            }
        };
        match resolution.columns.iter().filter(|column| column.binding == Binding::Unknown).find(is_misread) {
            Some(column) => Err(Refusal::UnknownColumn(column.written())),
            None => Ok(resolution),
        }
    }
}

struct ReadOnly<'a>(&'a Guard<'a>);

fn refuse_if(forbidden: bool, what: &str) -> ControlFlow<Refusal> {
    if forbidden { ControlFlow::Break(Refusal::NotAQuery(what.into())) } else { ControlFlow::Continue(()) }
}

/// The parser takes these for a column where a database does not, and would then miss a table or a column after them.
fn is_never_a_name(word: &str) -> bool {
    const WORDS: &str = "select from join union table distinct distinctrow unique high_priority straight_join \
                         sql_cache sql_no_cache sql_big_result sql_small_result sql_buffer_result sql_calc_found_rows";
    let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
    // MySQL reads `1e0union` as a number and a keyword.
    let begins_as_a_number =
        after_digits != word && matches!(after_digits.as_bytes(), [b'e' | b'E', b'0'..=b'9', ..] | [b'.', ..]);
    begins_as_a_number || WORDS.split_whitespace().any(|keyword| keyword.eq_ignore_ascii_case(word))
}

impl Visitor for ReadOnly<'_> {
    type Break = Refusal;

    fn pre_visit_statement(&mut self, _: &Statement) -> ControlFlow<Refusal> {
        refuse_if(true, "a query with a write inside it")
    }

    fn pre_visit_query(&mut self, query: &Query) -> ControlFlow<Refusal> {
        refuse_if(!query.locks.is_empty(), "a query that locks rows")
    }

    fn pre_visit_select(&mut self, select: &Select) -> ControlFlow<Refusal> {
        refuse_if(select.into.is_some(), "SELECT INTO")
    }

    fn pre_visit_expr(&mut self, expr: &Expr) -> ControlFlow<Refusal> {
        let Guard { catalog, dialect, .. } = self.0;
        match expr {
            Expr::Function(function) => {
                let name = syntax::function_name(function);
                // In quotes, `"Lower"` is some other function.
                let is_plain = function
                    .name
                    .0
                    .iter()
                    .filter_map(|part| part.as_ident())
                    .all(|part| dialect.names_column(part, &syntax::name_of(part).to_lowercase()));
                let bare = name.strip_prefix("pg_catalog.").unwrap_or(&name);
                match catalog.functions.get(&name).copied().unwrap_or(is_plain && dialect.is_pure_function(bare)) {
                    true => ControlFlow::Continue(()),
                    false => ControlFlow::Break(Refusal::Function(name)),
                }
            }
            Expr::Identifier(name) if name.quote_style.is_none() && is_never_a_name(&name.value) => {
                ControlFlow::Break(Refusal::Syntax(format!("{name} cannot stand there")))
            }
            // Some engines read `(x).f` as a call of f. Only `t.list[1]` and the like get through.
            Expr::CompoundFieldAccess { root, access_chain } if !syntax::is_subscripted(root, access_chain) => {
                ControlFlow::Break(Refusal::Unsupported(format!("the form {expr}")))
            }
            _ => ControlFlow::Continue(()),
        }
    }
}
