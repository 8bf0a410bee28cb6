//! What differs between engines' SQL. Callers ask what a dialect does, never which one it is.

mod duckdb;
mod mysql;
mod operators;
mod postgres;
mod spellings;
mod sqlite;
mod template;
mod time;
mod time_storage;
mod time_unit;

use std::collections::HashSet;
use std::sync::OnceLock;

use sqlparser::ast::{Expr, Ident, Query, Value};

use crate::syntax::{name_of, parse_expression};
use crate::{Catalog, ColumnId, Table};
pub use duckdb::DUCKDB;
pub use mysql::{MYSQL, MYSQL_IGNORING_CASE};
pub use postgres::POSTGRES;
pub use sqlite::SQLITE;
pub use template::{create_binary, create_number, parenthesize_operands};
pub use time_storage::{ISO_DATE_PATTERN, TimeEncoding, TimeLayout, TimeStorage};
pub use time_unit::{DatePart, TimeUnit};

pub struct Dialect {
    /// The engine's name, as a prompt gives it.
    pub name: &'static str,
    pub(crate) engine: Engine,
    pub(crate) grammar: &'static (dyn sqlparser::dialect::Dialect + Sync),
    quote: char,
    table_case: Case,
    column_case: Case,
    backslash_escapes: bool,
    /// Whether `"text"` that names no column is read as a string.
    pub(crate) misreads_double_quotes: bool,
    /// Whether `t.f` calls the function f where t has no such column.
    pub(crate) calls_functions_as_columns: bool,
    /// Whether a CTE can name itself without `RECURSIVE`.
    pub(crate) ctes_are_always_recursive: bool,
    /// Whether a subquery in FROM sees the tables before it without `LATERAL`.
    pub(crate) subqueries_are_always_lateral: bool,
    /// Whether `FROM t(x)` searches the table t, and calls no function of that name.
    pub(crate) tables_take_arguments: bool,
    /// Whether a column can hold values of any type, whatever it is declared as.
    pub types_values_not_columns: bool,
    pub(crate) cuts_names_at_bytes: Option<usize>,
    /// What to write around a dividend, `$1`, where `3 / 2` is 1.
    pub fraction: Option<&'static str>,
    /// The type that any value can be cast to.
    pub text_type: &'static str,
    /// Whether it refuses to sum text, or to show a column that is not grouped by.
    pub is_strict: bool,
    /// What follows a table's name to read about `$1` percent of its pages.
    pub(crate) page_sample: Option<&'static str>,
    spellings: &'static spellings::Spellings,
    reserved: &'static Words,
    /// Built in, and touching nothing outside the query.
    pure_functions: &'static Words,
    /// Harmless table-valued functions with their columns. With none, the one column takes the function's alias.
    pub(crate) table_functions: &'static [(&'static str, &'static [&'static str])],
    /// Harmless tables in which the engine describes itself, in lower case.
    pub(crate) system_tables: &'static [&'static str],
    /// How the names of all such tables begin, harmless or not.
    system_prefixes: &'static [&'static str],
    /// Columns that tables have without listing them.
    pub(crate) implicit_columns: &'static [&'static str],
    /// Another dialect's functions, each as `name(arguments)` with this dialect's spelling.
    /// `$1`, `$2` and so on stand for the arguments.
    pub(crate) function_translations: &'static [(&'static str, &'static str)],
    /// Gives standard SQL that the engine lacks a spelling with the same meaning. True if it changed any.
    pub(crate) respell: fn(&mut Query) -> bool,
}

/// For translation, which depends on the pair of dialects and not on one capability.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Engine {
    Sqlite,
    Postgres,
    MySql,
    DuckDb,
}

/// How a written name finds a stored one.
#[derive(Clone, Copy, PartialEq)]
enum Case {
    Ignored,
    Exact,
    LowerUnlessQuoted,
}

/// Words with white space between them. One that ends in `*` stands for all that begin so.
struct Words {
    text: &'static str,
    set: OnceLock<HashSet<&'static str>>,
}

impl Words {
    const fn new(text: &'static str) -> Self {
        Self { text, set: OnceLock::new() }
    }

    fn contains(&self, word: &str) -> bool {
        let set = self.set.get_or_init(|| self.text.split_whitespace().collect());
        set.contains(word) || word.split_once('_').is_some_and(|(family, _)| set.contains(&*format!("{family}_*")))
    }
}

impl Case {
    fn matches(self, written: &Ident, stored: &str) -> bool {
        let unescaped = written.value.contains(['"', '`']).then(|| name_of(written));
        let name = unescaped.as_ref().unwrap_or(&written.value);
        match self {
            Self::Ignored => name.eq_ignore_ascii_case(stored),
            Self::LowerUnlessQuoted if written.quote_style.is_none() => {
                name.bytes().map(|byte| byte.to_ascii_lowercase()).eq(stored.bytes())
            }
            _ => name == stored,
        }
    }
}

impl Dialect {
    pub fn names_column(&self, written: &Ident, stored: &str) -> bool {
        self.column_case.matches(written, stored)
    }

    /// Also for schemas, and for the aliases of tables.
    pub fn names_table(&self, written: &Ident, stored: &str) -> bool {
        self.table_case.matches(written, stored)
    }

    /// The name that a query gives something by writing this.
    pub(crate) fn stored_column(&self, written: &Ident) -> String {
        let is_folded = self.column_case == Case::LowerUnlessQuoted && written.quote_style.is_none();
        if is_folded { written.value.to_ascii_lowercase() } else { name_of(written) }
    }

    pub fn needs_quotes(&self, name: &str) -> bool {
        !name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
            || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
            || self.column_case == Case::LowerUnlessQuoted && name.contains(|c: char| c.is_ascii_uppercase())
            || self.reserved.contains(&name.to_ascii_lowercase())
    }

    /// `name` is in lower case.
    pub fn is_pure_function(&self, name: &str) -> bool {
        !name.contains('.') && self.pure_functions.contains(name)
    }

    pub fn function_names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.pure_functions.text.split_whitespace()
    }

    /// `name` is in lower case, with its schema if it was written with one.
    pub(crate) fn is_system_name(&self, name: &str) -> bool {
        self.system_prefixes.iter().any(|prefix| name.starts_with(prefix))
    }

    pub fn has_backtick_quotes(&self) -> bool {
        matches!(self.engine, Engine::Sqlite | Engine::MySql)
    }

    pub fn quoted(&self, name: &str) -> Ident {
        Ident::with_quote(self.quote, name.replace(self.quote, &format!("{0}{0}", self.quote)))
    }

    /// A stored name as a query must write it.
    pub fn ident(&self, name: &str) -> Ident {
        if self.needs_quotes(name) { self.quoted(name) } else { Ident::new(name) }
    }

    pub fn table_name(&self, table: &Table) -> Vec<Ident> {
        table.qualifier().into_iter().chain([&*table.name]).map(|part| self.ident(part)).collect()
    }

    pub fn table_sql(&self, table: &Table) -> String {
        self.table_name(table).iter().map(Ident::to_string).collect::<Vec<_>>().join(".")
    }

    pub fn column_sql(&self, catalog: &Catalog, column: ColumnId) -> String {
        format!("{}.{}", self.table_sql(&catalog[column.table]), self.ident(&catalog[column].name))
    }

    pub fn literal(&self, text: &str) -> Expr {
        let text = if self.backslash_escapes { &text.replace('\\', r"\\") } else { text };
        Expr::value(Value::SingleQuotedString(text.replace('\'', "''")))
    }

    /// The labels of a type declared as `ENUM('a', 'b')`. None for any other type.
    pub fn enum_labels(&self, declared: &str) -> Vec<String> {
        let list = declared.strip_prefix("enum").or(declared.strip_prefix("ENUM"));
        let items = match list.and_then(|list| parse_expression(self, list)) {
            Some(Expr::Tuple(items)) => items,
            Some(Expr::Nested(only)) => vec![*only],
            _ => Vec::new(),
        };
        items.iter().filter_map(|item| self.text_of(item)).collect()
    }

    /// The text that a string literal spells.
    pub fn text_of(&self, expr: &Expr) -> Option<String> {
        let Expr::Value(literal) = expr else { return None };
        let (written, quote) = match &literal.value {
            Value::SingleQuotedString(text) => (text, '\''),
            Value::DoubleQuotedString(text) => (text, '"'),
            _ => return None,
        };
        let (mut text, mut chars) = (String::new(), written.chars());
        while let Some(c) = chars.next() {
            let is_escape = c == quote || c == '\\' && self.backslash_escapes;
            text.push(match if is_escape { chars.next()? } else { c } {
                'n' if is_escape => '\n',
                'r' if is_escape => '\r',
                't' if is_escape => '\t',
                other => other,
            });
        }
        Some(text)
    }
}
