//! How to read one CSV file. DuckDB's sniffer decides, and is overruled only where it would be quietly wrong.

use duckdb::Connection;
use rowcall_sql::dialect::DUCKDB;

use super::tidying::{Tidier, is_made_up};

const MAX_TITLE_ROWS: usize = 5;

struct Sniffed {
    delimiter: String,
    quote: String,
    escape: String,
    skipped_rows: usize,
    date_format: Option<String>,
    timestamp_format: Option<String>,
    /// Names and types.
    columns: Vec<(String, String)>,
}

/// What to select from, with everything settled so that no query has to sniff, and notes on anything doubtful.
pub(super) fn reader(connection: &Connection, path: &str) -> Result<(String, Vec<String>), String> {
    let sniff = |options: &str| sniff(connection, path, options).map_err(explained);
    let (mut options, mut found) = (String::new(), sniff("")?);
    // A spreadsheet pads its title row with delimiters, which makes it look like a header.
    let skips = (found.skipped_rows + 1..).take(if found.has_title_for_header() { MAX_TITLE_ROWS } else { 0 });
    let lower =
        skips.map(|skip| format!(", skip = {skip}")).filter_map(|options| Some((sniff(&options).ok()?, options)));
    if let Some(header) = { lower }.find(|(other, _)| other.is_headed_by_names()) {
        (found, options) = header;
    }
    // Where semicolons part the cells, commas often mark decimals.
    let mut decimal_mark = '.';
    if found.delimiter == ";"
        && let Ok(other) = sniff(&format!("{options}, delim = ';', decimal_separator = ','"))
        && other.count("DOUBLE") > found.count("DOUBLE")
    {
        (found, decimal_mark) = (other, ',');
    }
    if let [(name, _)] = &found.columns[..]
        && name.contains([',', ';', '\t'])
    {
        return Err("its rows do not all have the same number of cells, or a line has only spaces".into());
    }

    let mut doubtful = Vec::new();
    for (kind, option, format) in [
        ("DATE", "dateformat", found.date_format.clone()),
        ("TIMESTAMP", "timestampformat", found.timestamp_format.clone()),
    ] {
        let Some(format) = format.filter(|format| !format.starts_with("%Y")) else { continue };
        let swapped = DUCKDB.literal(&format.replace("%d", "%D").replace("%m", "%d").replace("%D", "%m"));
        let other = sniff(&format!("{options}, {option} = {swapped}"));
        let reads_both_ways =
            |name: &String| other.iter().flat_map(|other| &other.columns).any(|one| one.0 == *name && one.1 == kind);
        for (name, own) in found.columns.iter_mut().filter(|(name, own)| own == kind && reads_both_ways(name)) {
            *own = "VARCHAR".into();
            doubtful.push(name.clone());
        }
    }
    let doubt = |name| format!("{name} is kept as text, since its dates could be day first or month first");
    let mut notes: Vec<_> = doubtful.into_iter().map(doubt).collect();
    let tidied =
        Tidier { connection, columns: &found.columns, notes: &mut notes }.tidy(&found.call(path, decimal_mark));
    Ok((tidied.map_err(explained)?, notes))
}

impl Sniffed {
    fn count(&self, kind: &str) -> usize {
        self.columns.iter().filter(|(_, own)| own == kind).count()
    }

    fn has_title_for_header(&self) -> bool {
        let unnamed = self.columns.iter().skip(1).filter(|(name, _)| is_made_up(name)).count();
        2 * unnamed >= self.columns.len()
    }

    /// And not by a row of data, which has numbers or dates.
    fn is_headed_by_names(&self) -> bool {
        !self.has_title_for_header() && self.columns.iter().all(|(name, _)| name.contains(char::is_alphabetic))
    }

    fn call(&self, path: &str, decimal_mark: char) -> String {
        let text = |text: &str| DUCKDB.literal(if text == "(empty)" { "" } else { text });
        let columns: Vec<_> =
            self.columns.iter().map(|(name, kind)| format!("{}: {}", text(name), text(kind))).collect();
        let formats = [("dateformat", &self.date_format), ("timestampformat", &self.timestamp_format)];
        let formats: String = formats
            .iter()
            .filter_map(|(option, format)| Some(format!(", {option} = {}", text(format.as_ref()?))))
            .collect();
        format!(
            "read_csv({path}, auto_detect = false, hive_partitioning = false, header = true, delim = {}, quote = {}, \
             escape = {}, skip = {}, decimal_separator = '{decimal_mark}', columns = {{{}}}{formats})",
            text(&self.delimiter),
            text(&self.quote),
            text(&self.escape),
            self.skipped_rows,
            columns.join(", ")
        )
    }
}

/// Every row is looked at, since one late `n/a` in a column of numbers would fail each query that met it.
fn sniff(connection: &Connection, path: &str, options: &str) -> duckdb::Result<Sniffed> {
    let sql = format!(
        "SELECT Delimiter, Quote, Escape, SkipRows, DateFormat, TimestampFormat, unnest(Columns, recursive := true) \
         FROM sniff_csv({path}, header = true, comment = '', sample_size = -1{options})"
    );
    let mut statement = connection.prepare(&sql)?;
    let (mut rows, mut found) = (statement.query([])?, None);
    while let Some(row) = rows.next()? {
        let whole = found.get_or_insert(Sniffed {
            delimiter: row.get(0)?,
            quote: row.get(1)?,
            escape: row.get(2)?,
            skipped_rows: row.get(3)?,
            date_format: row.get(4)?,
            timestamp_format: row.get(5)?,
            columns: Vec::new(),
        });
        whole.columns.push((row.get(6)?, row.get(7)?));
    }
    found.ok_or(duckdb::Error::QueryReturnedNoRows)
}

fn explained(error: duckdb::Error) -> String {
    match error.to_string().to_lowercase() {
        message if message.contains("invalid unicode") || message.contains("bom") => {
            "it is not UTF-8 text; save it as UTF-8".into()
        }
        message if message.contains("sniff") || message.contains("csv") => {
            "it is empty, or its rows differ in their number of cells or their line ends, or a quote is left open"
                .into()
        }
        _ => super::first_line(error),
    }
}
