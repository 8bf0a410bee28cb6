use std::ops::ControlFlow;

use sqlparser::ast::{Expr, FunctionArg, FunctionArguments, OrderBySort, Query, visit_expressions_mut};
use sqlparser::dialect::SQLiteDialect;

use super::{Case, Dialect, Words};
use crate::syntax::function_name;

static RESERVED: Words = Words::new(include_str!("sqlite.reserved.txt"));
static FUNCTIONS: Words = Words::new(include_str!("sqlite.functions.txt"));
pub(super) const JSON_NODE: &[&str] = &["key", "value", "type", "atom", "id", "parent", "fullkey", "path"];

pub static SQLITE: Dialect = Dialect {
    name: "SQLite",
    engine: super::Engine::Sqlite,
    grammar: &SQLiteDialect {},
    quote: '"',
    table_case: Case::Ignored,
    column_case: Case::Ignored,
    backslash_escapes: false,
    misreads_double_quotes: true,
    calls_functions_as_columns: false,
    ctes_are_always_recursive: true,
    subqueries_are_always_lateral: false,
    tables_take_arguments: true,
    types_values_not_columns: true,
    cuts_names_at_bytes: None,
    fraction: Some("CAST($1 AS REAL)"),
    text_type: "TEXT",
    is_strict: false,
    page_sample: None,
    spellings: &super::spellings::SQLITE,
    reserved: &RESERVED,
    pure_functions: &FUNCTIONS,
    table_functions: &[
        ("json_each", JSON_NODE),
        ("json_tree", JSON_NODE),
        ("jsonb_each", JSON_NODE),
        ("jsonb_tree", JSON_NODE),
    ],
    system_tables: &["sqlite_schema", "sqlite_master", "main.sqlite_schema", "main.sqlite_master"],
    system_prefixes: &["sqlite_", "main.sqlite_", "pragma_", "dbstat"],
    implicit_columns: &["rowid", "oid", "_rowid_"],
    function_translations: &[
        ("nvl($1, $2)", "COALESCE($1, $2)"),
        ("isnull($1, $2)", "COALESCE($1, $2)"),
        ("charindex($1, $2)", "INSTR($2, $1)"),
        ("len($1)", "LENGTH($1)"),
        ("char_length($1)", "LENGTH($1)"),
        ("character_length($1)", "LENGTH($1)"),
        ("left($1, $2)", "SUBSTR($1, 1, $2)"),
        ("right($1, $2)", "SUBSTR($1, -$2, $2)"),
        ("strpos($1, $2)", "INSTR($1, $2)"),
        ("locate($1, $2)", "INSTR($2, $1)"),
        ("greatest($1, $2)", "MAX($1, $2)"),
        ("least($1, $2)", "MIN($1, $2)"),
        ("ilike($1, $2)", "$1 LIKE $2"),
        ("not_ilike($1, $2)", "$1 NOT LIKE $2"),
    ],
    respell: percentile_as_call,
};

/// SQLite has the percentile functions, but takes `f(p) WITHIN GROUP (ORDER BY x)` only as `f(x, p)`.
fn percentile_as_call(query: &mut Query) -> bool {
    let mut changed = false;
    let _: ControlFlow<()> = visit_expressions_mut(query, |expr| {
        if let Expr::Function(call) = expr
            && matches!(function_name(call).as_str(), "percentile_cont" | "percentile_disc")
            && let FunctionArguments::List(list) = &mut call.args
            && matches!(&call.within_group[..], [by] if matches!(by.options.sort, None | Some(OrderBySort::Asc)))
        {
            list.args.insert(0, FunctionArg::Unnamed(call.within_group.remove(0).expr.into()));
            changed = true;
        }
        ControlFlow::Continue(())
    });
    changed
}
