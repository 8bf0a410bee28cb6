//! The one name resolver: what each name in a query means, through aliases, subqueries, CTEs and correlation.
//!
//! Things are identified by where they start in the text, so a resolution describes only a freshly parsed tree.

mod columns;
mod sources;
mod walk;

use sqlparser::ast::{Expr, Ident, Query, Select};
use sqlparser::tokenizer::Location;

use crate::{Catalog, ColumnId, Dialect, Refusal, TableId, syntax};

/// A parsed query with the resolution of its names.
#[derive(Debug)]
pub struct ResolvedQuery {
    pub query: Query,
    pub names: Resolution,
}

impl ResolvedQuery {
    /// Fails only if `sql` is not exactly one query. Unknown names are recorded in `names`.
    pub fn parse(catalog: &Catalog, dialect: &Dialect, sql: &str) -> Result<Self, Refusal> {
        let query = syntax::parse(dialect, sql)?;
        Ok(Self { names: resolve(catalog, dialect, &query), query })
    }
}

pub fn resolve(catalog: &Catalog, dialect: &Dialect, query: &Query) -> Resolution {
    walk::Resolver::run(catalog, dialect, query)
}

#[derive(Debug, Default)]
pub struct Resolution {
    pub scopes: Vec<Scope>,
    pub columns: Vec<ColumnUse>,
    pub problems: Vec<Problem>,
    /// The result's columns, where they can be known.
    pub outputs: Option<Vec<Output>>,
}

pub type ScopeId = usize;

/// What one SELECT can see.
#[derive(Debug, Default)]
pub struct Scope {
    /// Where its SELECT keyword is.
    pub at: Option<Location>,
    pub parent: Option<ScopeId>,
    pub sources: Vec<Source>,
    aliases: Vec<String>,
    /// Columns that USING or NATURAL made one.
    merged: Vec<String>,
}

/// One thing in a FROM clause.
#[derive(Debug, Clone, Default)]
pub struct Source {
    /// Its alias, or else its own name.
    pub name: String,
    pub table: Option<TableId>,
    is_call: bool,
    /// `None` where they cannot be known.
    pub columns: Option<Vec<Output>>,
}

#[derive(Debug, Clone)]
pub struct Output {
    pub name: String,
    /// The stored column that it passes on unchanged.
    pub origin: Option<ColumnId>,
}

#[derive(Debug, Clone)]
pub struct ColumnUse {
    pub scope: ScopeId,
    pub clause: Clause,
    pub qualifier: Option<Ident>,
    pub name: Ident,
    pub binding: Binding,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Clause {
    Select,
    From,
    Where,
    GroupBy,
    Having,
    OrderBy,
    Other,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Binding {
    Column {
        scope: ScopeId,
        source: usize,
        origin: Option<ColumnId>,
    },
    /// A name from the SELECT list.
    Alias,
    /// It may come from a source whose columns are not known.
    Opaque,
    Ambiguous {
        scope: ScopeId,
        sources: Vec<usize>,
    },
    Unknown,
}

#[derive(Debug, Clone)]
pub enum Problem {
    UnknownTable {
        name: String,
        at: Location,
    },
    Hidden(String),
    /// A table-valued function that is not known to be harmless.
    Function(String),
    Unsupported(String),
    TooLarge,
}

impl ColumnUse {
    pub fn written(&self) -> String {
        self.qualifier.as_ref().map_or_else(|| self.name.to_string(), |qualifier| format!("{qualifier}.{}", self.name))
    }

    pub fn origin(&self) -> Option<ColumnId> {
        match self.binding {
            Binding::Column { origin, .. } => origin,
            _ => None,
        }
    }

    /// Which of its own SELECT's sources it reads.
    pub fn local_source(&self) -> Option<usize> {
        match self.binding {
            Binding::Column { scope, source, .. } if scope == self.scope => Some(source),
            _ => None,
        }
    }
}

impl Resolution {
    /// What `expr` refers to, if it is a plain column.
    pub fn column(&self, expr: &Expr) -> Option<&ColumnUse> {
        let name = column_parts(expr)?.last()?;
        // An expression that was parsed apart and inserted can start at the same location.
        self.columns.iter().rev().find(|column| column.name.span.start == name.span.start && column.name == *name)
    }

    pub fn scope_of(&self, select: &Select) -> Option<ScopeId> {
        self.scopes.iter().position(|scope| scope.at == Some(select.select_token.0.span.start))
    }

    /// `scope`, then each one around it.
    pub fn outward(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |inner| self.scopes[*inner].parent)
    }

    pub fn tables(&self) -> impl Iterator<Item = TableId> {
        self.scopes.iter().flat_map(|scope| &scope.sources).filter_map(|source| source.table)
    }
}

pub fn column_parts(expr: &Expr) -> Option<&[Ident]> {
    match expr {
        Expr::Identifier(name) => Some(std::slice::from_ref(name)),
        Expr::CompoundIdentifier(parts) => Some(parts),
        _ => None,
    }
}
