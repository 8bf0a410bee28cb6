//! Undoes what a spreadsheet adds to a table: padding, blank rows, a total, and numbers written for display.

use duckdb::Connection;
use rowcall_sql::dialect::DUCKDB;

const ROWS_GLANCED_AT: usize = 200;
/// What stands in a column of numbers for no number.
const BLANKS: &str = "n/?a|null|none|-+|#[a-z/0]+[!?]?";
const TOTALS: &str = "(grand )?totals?:?";

/// A text column may really be of this type, if every cell has this form.
struct Reading {
    form: &'static str,
    /// Of the cell `$1`.
    value: &'static str,
}

const INTEGER: Reading = Reading { form: r"-?(0|[1-9]\d{0,17})", value: "TRY_CAST($1 AS BIGINT)" };
const TRUTH: Reading = Reading { form: "true|false", value: "TRY_CAST($1 AS BOOLEAN)" };
const WITH_DECIMAL_POINT: Reading = Reading {
    form: r"-?[$€£]?(0|[1-9]\d{0,14}|[1-9]\d{0,2}(,\d{3})+)(\.\d+)?",
    value: "TRY_CAST(regexp_replace($1, '[$€£,]', '', 'g') AS DOUBLE)",
};
const WITH_DECIMAL_COMMA: Reading = Reading {
    form: r"-?(0|[1-9]\d{0,14}|[1-9]\d{0,2}([. \x{a0}]\d{3})+)(,\d+)?( ?€)?",
    value: r"TRY_CAST(replace(regexp_replace($1, '[€. \x{a0}]', '', 'g'), ',', '.') AS DOUBLE)",
};

pub(super) struct Tidier<'a> {
    pub connection: &'a Connection,
    /// Names and types.
    pub columns: &'a [(String, String)],
    pub notes: &'a mut Vec<String>,
}

pub(super) fn is_made_up(name: &str) -> bool {
    name.strip_prefix("column").is_some_and(|number| number.parse::<u32>().is_ok())
}

fn is_like(cell: &str, form: &str) -> String {
    format!("regexp_full_match({cell}, '{form}', 'i')")
}

impl Tidier<'_> {
    /// A subquery over `reader`.
    pub fn tidy(&mut self, reader: &str) -> duckdb::Result<String> {
        let cell = |(name, kind): &(String, String)| match (DUCKDB.quoted(name), &**kind) {
            (name, "VARCHAR") => format!("nullif(trim({name}), '')"),
            (name, _) => name.to_string(),
        };
        let cells: Vec<_> = self.columns.iter().map(cell).collect();
        let has_a_cell = cells.iter().map(|cell| format!("{cell} IS NOT NULL")).collect::<Vec<_>>().join(" OR ");
        let mut rows = format!("{reader} WHERE ({has_a_cell})");
        if let Some(is_total) = self.total_row(&cells, &rows)? {
            self.notes.push("the row of totals is left out".into());
            rows += &format!(" AND NOT coalesce({is_total}, false)");
        }
        let mut items = Vec::new();
        for ((name, kind), cell) in self.columns.iter().zip(&cells) {
            let is_blank = || self.ask::<bool>(&format!("SELECT NOT EXISTS (FROM {rows} AND {cell} IS NOT NULL)"));
            if !(is_made_up(name) && is_blank()?) {
                let value = if kind == "VARCHAR" { self.typed(name, cell, &rows)? } else { None };
                items.push(format!("{} AS {}", value.as_ref().unwrap_or(cell), DUCKDB.quoted(name)));
            }
        }
        Ok(format!("(SELECT {} FROM {rows})", items.join(", ")))
    }

    fn ask<T: duckdb::types::FromSql>(&self, sql: &str) -> duckdb::Result<T> {
        self.connection.query_row(sql, [], |row| row.get(0))
    }

    /// The test for it, if one row begins with "Total" and has a column's sum. Left in, it would double every sum.
    fn total_row(&self, cells: &[String], rows: &str) -> duckdb::Result<Option<String>> {
        let is_total = is_like(&cells[0], TOTALS);
        let numbers = self.columns.iter().zip(cells).filter(|((_, kind), _)| ["BIGINT", "DOUBLE"].contains(&&**kind));
        let adds_up = numbers.map(|(_, cell)| format!("abs(2 * sum({cell}) FILTER ({is_total}) - sum({cell})) < 0.01"));
        let Some(adds_up) =
            adds_up.reduce(|all, next| format!("{all} OR {next}")).filter(|_| self.columns[0].1 == "VARCHAR")
        else {
            return Ok(None);
        };
        let has_one = format!("SELECT coalesce(count_if({is_total}) = 1 AND ({adds_up}), false) FROM {rows}");
        Ok(self.ask::<bool>(&has_one)?.then_some(is_total))
    }

    /// How to read a text column that is not really text. Where only most of it is numbers, says what is in the way.
    fn typed(&mut self, name: &str, cell: &str, rows: &str) -> duckdb::Result<Option<String>> {
        let texts = format!("SELECT {cell} AS text FROM {rows} AND NOT {}", is_like(cell, BLANKS));
        let readings = [INTEGER, TRUTH, WITH_DECIMAL_POINT, WITH_DECIMAL_COMMA];
        let any_form =
            is_like("text", &readings.iter().map(|one| format!("({})", one.form)).collect::<Vec<_>>().join("|"));
        let glance =
            format!("SELECT coalesce(avg({any_form}::INT) >= 0.75, false) FROM ({texts} LIMIT {ROWS_GLANCED_AT})");
        if !self.ask::<bool>(&glance)? {
            return Ok(None);
        }
        let fits = readings
            .iter()
            .map(|one| format!("bool_and({})", is_like("text", one.form)))
            .collect::<Vec<_>>()
            .join(", ");
        let sql = format!(
            "SELECT {fits}, any_value(text) FILTER (NOT {any_form} AND NOT {}) FROM ({texts})",
            is_like("text", r"\d+")
        );
        let (fits, odd): ([bool; 4], Option<String>) = self
            .connection
            .query_row(&sql, [], |row| Ok(([row.get(0)?, row.get(1)?, row.get(2)?, row.get(3)?], row.get(4)?)))?;
        if let [false, false, true, true] = fits {
            self.notes.push(format!("{name} is kept as text, since a comma in it could mark thousands or decimals"));
            return Ok(None);
        }
        // The odd cell is not quoted: the column may be hidden, or secret.
        self.notes.extend(odd.map(|_| format!("{name} is kept as text, since not all of its cells are numbers")));
        Ok(readings.iter().zip(fits).find(|(_, fits)| *fits).map(|(one, _)| one.value.replace("$1", cell)))
    }
}
