use sqlparser::dialect::DuckDbDialect;

use super::postgres::INFORMATION_SCHEMA;
use super::sqlite::JSON_NODE;
use super::{Case, Dialect, Words};

static RESERVED: Words =
    Words::new(concat!(include_str!("postgres.reserved.txt"), include_str!("duckdb.reserved.txt")));
static FUNCTIONS: Words = Words::new(include_str!("duckdb.functions.txt"));

pub static DUCKDB: Dialect = Dialect {
    name: "DuckDB",
    engine: super::Engine::DuckDb,
    grammar: &DuckDbDialect {},
    quote: '"',
    table_case: Case::Ignored,
    column_case: Case::Ignored,
    backslash_escapes: false,
    misreads_double_quotes: false,
    calls_functions_as_columns: false,
    ctes_are_always_recursive: false,
    subqueries_are_always_lateral: true,
    tables_take_arguments: false,
    types_values_not_columns: false,
    cuts_names_at_bytes: None,
    fraction: None,
    text_type: "VARCHAR",
    is_strict: true,
    page_sample: None,
    spellings: &super::spellings::DUCKDB,
    reserved: &RESERVED,
    pure_functions: &FUNCTIONS,
    table_functions: &[
        ("generate_series", &["generate_series"]),
        ("json_each", JSON_NODE),
        ("json_tree", JSON_NODE),
        ("range", &["range"]),
        ("unnest", &["unnest"]),
    ],
    system_tables: INFORMATION_SCHEMA,
    system_prefixes: &["duckdb_", "sqlite_", "pragma_", "pg_", "information_schema.", "system."],
    implicit_columns: &["rowid"],
    function_translations: &[
        ("nvl($1, $2)", "COALESCE($1, $2)"),
        ("isnull($1, $2)", "COALESCE($1, $2)"),
        ("charindex($1, $2)", "INSTR($2, $1)"),
        ("locate($1, $2)", "INSTR($2, $1)"),
        ("iif($1, $2, $3)", "IF($1, $2, $3)"),
        ("total($1)", "COALESCE(SUM($1), 0)"),
        ("rand()", "RANDOM()"),
    ],
    respell: |_| false,
};
