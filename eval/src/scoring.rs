//! What "right" means: the same rows as a multiset, in any column order, and in order only if the reference asks.

use std::ops::ControlFlow;

use rowcall_db::RowSink;
use rowcall_sql::Value;

/// Every row of a result, as comparison hashes.
#[derive(Default)]
pub(crate) struct Rows(Vec<Vec<u64>>);

impl RowSink for Rows {
    fn row(&mut self, row: Vec<Value>) -> ControlFlow<()> {
        self.0.push(row.iter().map(Value::comparison_hash).collect());
        ControlFlow::Continue(())
    }
}

impl Rows {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Whether some of our columns are the reference's.
    pub fn contain(&self, reference: &Rows, in_order: bool) -> bool {
        self.count() == reference.count() && self.can_match(reference, in_order, &mut Vec::new())
    }

    pub fn width(&self) -> usize {
        self.0.first().map_or(0, Vec::len)
    }

    /// `chosen` holds our columns for the reference's first ones. Tries each way to go on.
    fn can_match(&self, reference: &Rows, in_order: bool, chosen: &mut Vec<usize>) -> bool {
        if self.project(chosen, in_order) != reference.project(&Vec::from_iter(0..chosen.len()), in_order) {
            return false;
        }
        let unused: Vec<_> = (0..self.width()).filter(|column| !chosen.contains(column)).collect();
        // Of identical columns one is enough to try, or a wide result of NULLs would take forever.
        let is_twin = |column: usize| {
            unused.iter().any(|other| *other < column && self.0.iter().all(|row| row[*other] == row[column]))
        };
        chosen.len() == reference.width()
            || unused.iter().filter(|column| !is_twin(**column)).any(|column| {
                chosen.push(*column);
                let matches = self.can_match(reference, in_order, chosen);
                chosen.pop();
                matches
            })
    }

    fn project(&self, columns: &[usize], in_order: bool) -> Vec<Vec<u64>> {
        let mut rows: Vec<Vec<_>> =
            self.0.iter().map(|row| columns.iter().map(|column| row[*column]).collect()).collect();
        if !in_order {
            rows.sort_unstable();
        }
        rows
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(rows: &[&[u64]]) -> Rows {
        Rows(rows.iter().map(|row| row.to_vec()).collect())
    }

    #[test]
    fn columns_may_come_in_any_order_and_rows_unless_the_reference_sorts() {
        let reference = rows(&[&[1, 2], &[3, 4]]);
        assert!(rows(&[&[2, 1], &[4, 3]]).contain(&reference, true));
        assert!(rows(&[&[4, 3], &[2, 1]]).contain(&reference, false));
        assert!(!rows(&[&[3, 4], &[1, 2]]).contain(&reference, true));
    }

    #[test]
    fn missing_columns_duplicates_and_regrouped_cells_are_wrong() {
        let reference = rows(&[&[1, 2], &[1, 2], &[3, 4]]);
        assert!(rows(&[&[1, 9, 2], &[1, 9, 2], &[3, 9, 4]]).contain(&reference, false));
        assert!(!rows(&[&[1], &[1], &[3]]).contain(&reference, false));
        assert!(!rows(&[&[1, 2], &[3, 4], &[3, 4]]).contain(&reference, false));
        assert!(!rows(&[&[1, 4], &[1, 2], &[3, 2]]).contain(&reference, false));
        assert!(!rows(&[]).contain(&reference, false));
    }

    #[test]
    fn numbers_compare_by_value_and_never_equal_text() {
        let same = |a: Value, b: Value| a.comparison_hash() == b.comparison_hash();
        assert!(same(Value::Integer(2), Value::Real(2.0)));
        assert!(same(Value::Real(0.1 + 0.2), Value::Real(0.3)));
        assert!(!same(Value::Real(0.3), Value::Real(0.300001)));
        assert!(!same(Value::Integer(2), Value::Text("2".into())));
    }
}
