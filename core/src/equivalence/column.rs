//! Result columns, and the comparison of two as multisets.

use rowcall_sql::Value;

use super::cell::Cell;

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Column {
    pub cells: Vec<Cell>,
    /// Whether the database returned only numbers and NULLs.
    pub is_numeric: bool,
}

/// An equivalence class for each row of two columns. Equivalent cells have the same class.
pub(super) struct CellClasses {
    pub expected: Vec<u32>,
    pub actual: Vec<u32>,
}

impl Column {
    pub fn from_values<'a>(values: impl Iterator<Item = &'a Value> + Clone) -> Self {
        let is_numeric = values.clone().all(|value| value.is_number() || *value == Value::Null);
        Self { cells: values.map(Cell::from_value).collect(), is_numeric }
    }

    pub fn is_period(&self) -> bool {
        self.cells.len() > 1 && self.cells.iter().all(|cell| cell.as_period_start().is_some())
    }

    pub fn is_measure(&self) -> bool {
        self.is_numeric && !self.is_period()
    }

    /// Joins two text columns with a space, as a full name joins a first and a last name.
    pub fn concatenate(&self, other: &Self) -> Option<Self> {
        let join = |cells: (&Cell, &Cell)| match cells {
            (Cell::Text(left), Cell::Text(right)) => Some(Cell::Text(format!("{left} {right}").trim().to_owned())),
            _ => None,
        };
        Some(Self { cells: self.cells.iter().zip(&other.cells).map(join).collect::<Option<_>>()?, is_numeric: false })
    }

    /// Multiplies each number by `scale`, and replaces NULL with 0.
    pub fn to_measure(&self, scale: f64) -> Self {
        let convert = |cell: &Cell| match cell.as_f64() {
            None if *cell == Cell::Null => Cell::Integer(0),
            Some(number) if scale != 1.0 => Cell::Real(number * scale),
            _ => cell.clone(),
        };
        Self { cells: self.cells.iter().map(convert).collect(), ..*self }
    }

    /// `None` unless the two columns, of equal length, hold equivalent cells in some order.
    ///
    /// Equivalence under rounding is not transitive, so cells cannot be hashed. But rounding is monotonic: once both
    /// columns are sorted, equivalent cells are at the same index, and a class ends where both columns change.
    pub fn classify_cells(&self, actual: &Self) -> Option<CellClasses> {
        let row_count = self.cells.len();
        let mut classes = CellClasses { expected: vec![0; row_count], actual: vec![0; row_count] };
        let (mut class, mut previous) = (0, None::<(&Cell, &Cell)>);
        for (expected_row, actual_row) in self.sort_rows().into_iter().zip(actual.sort_rows()) {
            let (left, right) = (&self.cells[expected_row], &actual.cells[actual_row]);
            if !left.is_equivalent_to(right) {
                return None;
            }
            class += u32::from(previous.is_some_and(|last| !left.is_close_to(last.0) && !right.is_close_to(last.1)));
            (classes.expected[expected_row], classes.actual[actual_row]) = (class, class);
            previous = Some((left, right));
        }
        Some(classes)
    }

    fn sort_rows(&self) -> Vec<usize> {
        let mut rows = Vec::from_iter(0..self.cells.len());
        rows.sort_by(|left, right| self.cells[*left].compare(&self.cells[*right]));
        rows
    }
}
