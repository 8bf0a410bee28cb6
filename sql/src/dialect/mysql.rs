use sqlparser::dialect::MySqlDialect;

use super::postgres::INFORMATION_SCHEMA;
use super::{Case, Dialect, Words};

static RESERVED: Words = Words::new(include_str!("mysql.reserved.txt"));
static FUNCTIONS: Words = Words::new(include_str!("mysql.functions.txt"));

pub static MYSQL: Dialect = with_table_case(Case::Exact);
/// For a server with `lower_case_table_names`.
pub static MYSQL_IGNORING_CASE: Dialect = with_table_case(Case::Ignored);

const fn with_table_case(table_case: Case) -> Dialect {
    Dialect {
        name: "MySQL",
        engine: super::Engine::MySql,
        grammar: &MySqlDialect {},
        quote: '`',
        table_case,
        column_case: Case::Ignored,
        backslash_escapes: true,
        misreads_double_quotes: false,
        calls_functions_as_columns: false,
        ctes_are_always_recursive: false,
        subqueries_are_always_lateral: false,
        tables_take_arguments: false,
        types_values_not_columns: false,
        cuts_names_at_bytes: None,
        fraction: None,
        text_type: "CHAR",
        is_strict: false,
        page_sample: None,
        spellings: &super::spellings::MYSQL,
        reserved: &RESERVED,
        pure_functions: &FUNCTIONS,
        table_functions: &[],
        system_tables: INFORMATION_SCHEMA,
        system_prefixes: &["mysql.", "information_schema.", "performance_schema.", "sys."],
        implicit_columns: &["_rowid"],
        function_translations: &[
            ("nvl($1, $2)", "COALESCE($1, $2)"),
            ("isnull($1, $2)", "COALESCE($1, $2)"),
            ("charindex($1, $2)", "INSTR($2, $1)"),
            ("len($1)", "CHAR_LENGTH($1)"),
            ("iif($1, $2, $3)", "IF($1, $2, $3)"),
            ("random()", "RAND()"),
            ("strpos($1, $2)", "INSTR($1, $2)"),
            ("max($1, $2)", "GREATEST($1, $2)"),
            ("min($1, $2)", "LEAST($1, $2)"),
            ("total($1)", "COALESCE(SUM($1), 0)"),
            ("ilike($1, $2)", "LOWER($1) LIKE LOWER($2)"),
            ("not_ilike($1, $2)", "LOWER($1) NOT LIKE LOWER($2)"),
        ],
        respell: |_| false,
    }
}
