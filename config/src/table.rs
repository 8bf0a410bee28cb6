use std::collections::HashMap;

/// Cells by their headings, which are in lower case.
pub type TableRow = HashMap<String, String>;

/// Reads a CSV file that a person saved. Its header is the first row that has one heading of each of `required`,
/// which also settles the delimiter.
pub fn read_table(text: &str, required: &[&[&str]]) -> Result<Vec<TableRow>, String> {
    for delimiter in *b",;\t|" {
        let mut reader = csv::ReaderBuilder::new();
        let reader = reader.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
        let records = reader.from_reader(text.as_bytes()).into_records();
        let mut rows = records.map_while(Result::ok).filter(|row| row.iter().any(|cell| !cell.is_empty()));
        let names = |row: csv::StringRecord| row.iter().map(str::to_lowercase).collect::<Vec<_>>();
        let is_header =
            |names: &Vec<String>| required.iter().all(|any| names.iter().any(|name| any.contains(&&**name)));
        let Some(header) = rows.by_ref().map(names).find(is_header) else { continue };
        let cells = |row: csv::StringRecord| {
            if row.iter().skip(header.len()).any(|cell| !cell.is_empty()) {
                let line = row.position().map_or(0, csv::Position::line);
                return Err(format!("line {line} has more cells than the header; put double quotes around its texts"));
            }
            Ok(header.iter().cloned().zip(row.iter().map(str::to_owned)).collect())
        };
        return rows.map(cells).collect();
    }
    Err(format!("no row has the headings {}", required.iter().map(|any| any[0]).collect::<Vec<_>>().join(" and ")))
}
