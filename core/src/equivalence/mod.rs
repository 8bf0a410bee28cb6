//! Whether a reader would accept one result in place of another. The vote and the analytics judge share it.

mod cell;
mod column;

use rowcall_sql::Value;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use cell::Cell;
use column::{CellClasses, Column};

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct MatchOptions {
    /// Rows must be in the reference's order, except those that tie on all of its numeric columns.
    pub is_ordered: bool,
    /// A measure may be 100 times, or a hundredth of, the reference's.
    pub is_percent: bool,
}

/// A query result, by column.
#[derive(Debug)]
pub struct ResultTable {
    columns: Vec<Column>,
    row_count: usize,
}

/// An actual column whose cells are equivalent to those of one reference column, or of two concatenated.
struct ColumnMatch {
    actual_index: usize,
    expected_column_count: usize,
    classes: CellClasses,
}

impl ResultTable {
    pub fn from_rows(rows: &[Vec<Value>]) -> Self {
        let get_column = |index: usize| Column::from_values(rows.iter().map(move |row| &row[index]));
        Self { columns: (0..rows.first().map_or(0, Vec::len)).map(get_column).collect(), row_count: rows.len() }
    }

    /// The most rows that an accepted result can have.
    pub fn get_max_accepted_rows(&self) -> usize {
        if self.row_count == 1 { self.columns.len() } else { self.row_count }
    }

    /// Whether `actual` is a right answer, with `self` as the reference.
    pub fn accepts(&self, actual: &Self, options: MatchOptions) -> bool {
        if self.row_count == actual.row_count {
            return self.matches_columns(actual, options);
        }
        let is_comparable = |transposed: &Self| !options.is_ordered && transposed.row_count == actual.row_count;
        self.transpose(actual).filter(is_comparable).is_some_and(|expected| expected.matches_columns(actual, options))
    }

    /// Lays one row of N numbers out as N rows, or the reverse, if that is the layout of `actual`.
    fn transpose(&self, actual: &Self) -> Option<Self> {
        if self.row_count == 1 {
            let has_labels = actual.columns.iter().any(|column| !column.is_measure());
            let cells = Vec::from_iter(self.columns.iter().map(|column| column.cells[0].clone()));
            return (has_labels && self.columns.iter().all(Column::is_measure))
                .then(|| Self { row_count: cells.len(), columns: vec![Column { cells, is_numeric: true }] });
        }
        let [measure] = Vec::from_iter(self.columns.iter().filter(|column| column.is_measure()))[..] else {
            return None;
        };
        let columns = measure.cells.iter().map(|cell| Column { cells: vec![cell.clone()], is_numeric: true });
        (actual.columns.len() >= self.row_count).then(|| Self { columns: columns.collect(), row_count: 1 })
    }

    fn matches_columns(&self, actual: &Self, options: MatchOptions) -> bool {
        let full_names = actual.columns.windows(2).flat_map(concatenate_pair);
        let actual_columns = Vec::from_iter(actual.columns.iter().cloned().chain(full_names));
        let matches = (0..self.columns.len()).map(|index| self.find_column_matches(index, &actual_columns, options));
        let keys = if options.is_ordered { self.rank_rows() } else { vec![0; self.row_count] };
        assign_columns(&Vec::from_iter(matches), &actual_columns, (&keys, &keys), &mut Vec::new())
    }

    fn find_column_matches(&self, index: usize, actual_columns: &[Column], options: MatchOptions) -> Vec<ColumnMatch> {
        let column = &self.columns[index];
        let scales: &[f64] = if options.is_percent { &[1.0, 100.0, 0.01] } else { &[1.0] };
        let mut variants = match column.is_measure() {
            true => Vec::from_iter(scales.iter().map(|scale| (column.to_measure(*scale), 1))),
            false => vec![(column.clone(), 1)],
        };
        let full_names = self.columns.get(index..index + 2).into_iter().flat_map(concatenate_pair);
        variants.extend(full_names.map(|full_name| (full_name, 2)));
        let ignored_rows = self.find_first_period_rows(column, actual_columns).unwrap_or_default();
        let mut matches = Vec::new();
        for (actual_index, actual) in actual_columns.iter().enumerate() {
            let measure = column.is_measure().then(|| {
                let mut measure = actual.to_measure(1.0);
                ignored_rows.iter().for_each(|row| measure.cells[*row] = Cell::Integer(0));
                measure
            });
            matches.extend(variants.iter().filter_map(|(expected, column_count)| {
                let classes = expected.classify_cells(measure.as_ref().unwrap_or(actual))?;
                Some(ColumnMatch { actual_index, expected_column_count: *column_count, classes })
            }));
        }
        matches
    }

    /// The actual rows of the first period, if `measure` is NULL throughout it, as a change against the previous
    /// period is. The actual query may have read that previous period.
    fn find_first_period_rows(&self, measure: &Column, actual_columns: &[Column]) -> Option<Vec<usize>> {
        let periods = self.columns.iter().find(|column| column.is_period())?;
        let first_start = periods.cells.iter().filter_map(Cell::as_period_start).min();
        let find_rows = |column: &Column| {
            Vec::from_iter((0..self.row_count).filter(|row| column.cells[*row].as_period_start() == first_start))
        };
        let is_change = find_rows(periods).iter().all(|row| measure.cells[*row] == Cell::Null)
            && measure.cells.iter().any(|cell| *cell != Cell::Null);
        actual_columns.iter().find(|column| is_change && periods.classify_cells(column).is_some()).map(find_rows)
    }

    /// Consecutive rows share a rank if they tie on every numeric column, and there is such a column.
    fn rank_rows(&self) -> Vec<u64> {
        let numeric = Vec::from_iter(self.columns.iter().filter(|column| column.is_numeric));
        let is_tied = |row: usize| {
            !numeric.is_empty() && numeric.iter().all(|column| column.cells[row].is_close_to(&column.cells[row - 1]))
        };
        let advance_rank = |rank: &mut u64, row: usize| {
            *rank += u64::from(row > 0 && !is_tied(row));
            Some(*rank)
        };
        (0..self.row_count).scan(0, advance_rank).collect()
    }
}

fn concatenate_pair(pair: &[Column]) -> impl Iterator<Item = Column> + use<> {
    [pair[0].concatenate(&pair[1]), pair[1].concatenate(&pair[0])].into_iter().flatten()
}

/// Backtracks over `matches`, which has the options for each reference column not yet assigned. The keys hash each
/// row's classes in the columns assigned so far, and must stay equal as multisets.
fn assign_columns(
    matches: &[Vec<ColumnMatch>],
    actual_columns: &[Column],
    (expected_keys, actual_keys): (&[u64], &[u64]),
    used_indexes: &mut Vec<usize>,
) -> bool {
    let Some(options) = matches.first() else { return true };
    let extend_keys = |keys: &[u64], classes: &[u32]| {
        Vec::from_iter(keys.iter().zip(classes).map(|(key, class)| xxh3_64_with_seed(&class.to_le_bytes(), *key)))
    };
    let sort_keys = |keys: &[u64]| {
        let mut sorted = keys.to_vec();
        sorted.sort_unstable();
        sorted
    };
    options.iter().any(|option| {
        let index = option.actual_index;
        // Trying more than one of several identical columns would take factorial time.
        let is_duplicate =
            (0..index).any(|other| !used_indexes.contains(&other) && actual_columns[other] == actual_columns[index]);
        if is_duplicate || used_indexes.contains(&index) {
            return false;
        }
        let expected_keys = extend_keys(expected_keys, &option.classes.expected);
        let actual_keys = extend_keys(actual_keys, &option.classes.actual);
        used_indexes.push(index);
        let remaining = &matches[option.expected_column_count..];
        let is_match = sort_keys(&expected_keys) == sort_keys(&actual_keys)
            && assign_columns(remaining, actual_columns, (&expected_keys, &actual_keys), used_indexes);
        used_indexes.pop();
        is_match
    })
}
