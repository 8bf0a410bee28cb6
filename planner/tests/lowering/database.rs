//! A throwaway database that runs plans, and short ways to write them.

use std::time::Duration;

use rowcall_db::{Limits, fetch};
use rowcall_planner::lower::lower_plan;
use rowcall_planner::plan::{Aggregate, Aggregation, ColumnRef, Dimension, Expr, Output, QueryPlan, SortKey};
use rowcall_schema::{Refresh, SchemaContext, ScopedDatabase, Source};
use rowcall_sql::{TableId, Value};
use rowcall_testing::{Engine, Scratch};

const LIMITS: Limits = Limits { max_rows: 100_000, timeout: Duration::from_secs(60) };

pub struct Database {
    pub schema: SchemaContext,
    _scratch: Scratch,
}

impl Database {
    /// `TIMESTAMP` in `script` is a timestamp without a time zone on every engine. MariaDB groups strictly.
    pub async fn create(engine: Engine, script: &str) -> Self {
        let script = match engine {
            Engine::MariaDb => {
                format!(
                    "SET GLOBAL sql_mode = 'ANSI_QUOTES,ONLY_FULL_GROUP_BY'; {}",
                    script.replace("TIMESTAMP", "DATETIME")
                )
            }
            _ => script.to_owned(),
        };
        let scratch = Scratch::new(engine, &script);
        let source = Source { address: scratch.address(), home: scratch.path("home"), ..Source::default() };
        let database = ScopedDatabase::open(&source).await.unwrap();
        Self { schema: SchemaContext::learn(database, Refresh::IfStale, &|_, _| {}).await.unwrap(), _scratch: scratch }
    }

    pub fn find_table(&self, name: &str) -> TableId {
        self.schema.catalog.find_table(name).unwrap_or_else(|| panic!("no table {name}"))
    }

    /// `path` is `table.column`, after any referring columns that the path must pass, each followed by `>`.
    pub fn find_reference(&self, path: &str) -> ColumnRef {
        let find = |path| self.schema.catalog.find_path(path).unwrap_or_else(|| panic!("no column {path}"));
        let mut via: Vec<_> = path.split('>').map(find).collect();
        ColumnRef { column: via.pop().unwrap(), via }
    }

    pub fn read(&self, path: &str) -> Expr {
        Expr::Column(self.find_reference(path))
    }

    pub fn count_rows(&self, table: &str) -> Aggregate {
        Aggregate::new(Aggregation::Count, self.find_table(table), None)
    }

    /// Over the rows of the column's own table.
    pub fn aggregate(&self, function: Aggregation, path: &str) -> Aggregate {
        Aggregate::new(function, self.find_reference(path).column.table, Some(self.read(path)))
    }

    /// With one dimension for each of `dimensions`, ordered by them.
    pub fn create_plan(&self, table: &str, dimensions: &[Expr], measures: &[Expr]) -> QueryPlan {
        let create_dimension =
            |expr| Dimension { label: String::new(), keys: Vec::new(), outputs: vec![create_output(expr)] };
        QueryPlan {
            dimensions: dimensions.iter().map(create_dimension).collect(),
            measures: measures.iter().map(create_output).collect(),
            order: dimensions.iter().map(|expr| SortKey { expr: expr.clone(), is_descending: false }).collect(),
            ..QueryPlan::new(self.find_table(table))
        }
    }

    pub fn lower(&self, plan: &QueryPlan) -> String {
        lower_plan(&self.schema, plan).unwrap_or_else(|error| panic!("{error}: {plan:?}")).to_string()
    }

    /// Through the guard.
    pub async fn run_sql(&self, sql: &str) -> Result<Vec<Vec<Value>>, String> {
        let checked = self.schema.guard().check(sql).map_err(|refusal| refusal.to_string())?;
        let outcome = fetch(&*self.schema.connector, &checked, LIMITS).await.unwrap();
        outcome.map(|result| result.rows).map_err(|failure| failure.to_string())
    }

    /// `expected` has `; ` between rows, `, ` between cells, and numbers rounded to 3 decimals.
    pub async fn assert_rows(&self, plan: &QueryPlan, expected: &str) {
        let sql = self.lower(plan);
        let format_cell = |value: &Value| match value.as_f64() {
            Some(number) => ((number * 1000.0).round() / 1000.0 + 0.0).to_string(),
            None => value.to_string(),
        };
        let rows = self.run_sql(&sql).await.unwrap_or_else(|error| panic!("{sql}: {error}"));
        let rows: Vec<_> = rows.iter().map(|row| row.iter().map(format_cell).collect::<Vec<_>>().join(", ")).collect();
        assert_eq!(rows.join("; "), expected, "{sql}");
    }
}

pub fn create_output(expr: &Expr) -> Output {
    Output { expr: expr.clone(), label: String::new() }
}
