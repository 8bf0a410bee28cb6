//! The reference meaning of paths: a LEFT JOIN along each, by nested loops.

use std::cell::RefCell;
use std::collections::HashMap;

use rowcall_planner::calendar::TimeUnit;
use rowcall_planner::plan::paths::{PathTree, Step};
use rowcall_planner::plan::{ColumnRef, Condition, Expr, QueryPlan};
use rowcall_sql::TableId;

use crate::fixture::Shop;
use crate::scalar::{Cell, Context, evaluate, test, test_membership};

pub struct Evaluator<'a> {
    pub shop: &'a Shop,
    paths: RefCell<HashMap<(TableId, ColumnRef), Vec<Step<'a>>>>,
    subquery_results: RefCell<HashMap<QueryPlan, Vec<Cell>>>,
}

#[derive(Clone)]
pub struct JoinedRow<'a> {
    evaluator: &'a Evaluator<'a>,
    table: TableId,
    /// The index of the row at the end of each path, starting with the empty path.
    indexes: Vec<(Vec<Step<'a>>, Option<usize>)>,
    pub time: Option<ColumnRef>,
    pub shift: Option<(TimeUnit, i64)>,
}

impl<'a> Evaluator<'a> {
    pub fn new(shop: &'a Shop) -> Self {
        Self { shop, paths: RefCell::default(), subquery_results: RefCell::default() }
    }

    pub fn find_path(&self, table: TableId, reference: &ColumnRef) -> Vec<Step<'a>> {
        let resolve = || PathTree::new(&self.shop.database.schema, table).resolve(reference).unwrap().steps.clone();
        self.paths.borrow_mut().entry((table, reference.clone())).or_insert_with(resolve).clone()
    }

    /// The rows of the table at the end of `start`, joined to the tables of `references`.
    pub fn join_rows(&'a self, table: TableId, start: &[Step<'a>], references: &[ColumnRef]) -> Vec<JoinedRow<'a>> {
        let row_count = self.shop.get_rows(start.last().map_or(table, |step| step.target())).len();
        let create = |index| JoinedRow {
            evaluator: self,
            table,
            indexes: vec![(start.to_vec(), Some(index))],
            time: None,
            shift: None,
        };
        let mut rows: Vec<_> = (0..row_count).map(create).collect();
        for steps in references.iter().map(|reference| self.find_path(table, reference)) {
            for length in start.len() + 1..=steps.len() {
                if rows[0].indexes.iter().all(|(joined, _)| *joined != steps[..length]) {
                    rows = rows.iter().flat_map(|row| row.join(&steps[..length])).collect();
                }
            }
        }
        rows
    }

    pub fn evaluate_subquery(&'a self, plan: &QueryPlan) -> Vec<Cell> {
        if !self.subquery_results.borrow().contains_key(plan) {
            let cells = self.evaluate_plan(plan).concat();
            self.subquery_results.borrow_mut().insert(plan.clone(), cells);
        }
        self.subquery_results.borrow()[plan].clone()
    }
}

impl<'a> JoinedRow<'a> {
    pub fn passes(&self, conditions: &[Condition]) -> bool {
        conditions.iter().all(|condition| test(condition, self) == Some(true))
    }

    pub fn has_rows_for(&self, references: &[ColumnRef]) -> bool {
        references.iter().all(|reference| self.find_index(&self.evaluator.find_path(self.table, reference)).is_some())
    }

    /// Equal for joined rows that agree on the first table's row and on the rows of `references`.
    pub fn identify(&self, references: &[ColumnRef]) -> Vec<Option<usize>> {
        let paths: Vec<_> =
            references.iter().map(|reference| self.evaluator.find_path(self.table, reference)).collect();
        let is_read = |steps: &[Step]| steps.is_empty() || paths.iter().any(|path| path.starts_with(steps));
        self.indexes.iter().filter(|(steps, _)| is_read(steps)).map(|(_, index)| *index).collect()
    }

    fn find_index(&self, steps: &[Step]) -> Option<usize> {
        self.indexes.iter().find(|(joined, _)| joined == steps).unwrap().1
    }

    fn read(&self, reference: &ColumnRef) -> Cell {
        let rows = self.evaluator.shop.get_rows(reference.column.table);
        let index = self.find_index(&self.evaluator.find_path(self.table, reference));
        match (index.map_or(Cell::Null, |index| rows[index][reference.column.position as usize].clone()), self.shift) {
            (Cell::Time(time, has_time_of_day), Some((unit, count))) if self.time.as_ref() == Some(reference) => {
                Cell::Time(unit.add(time, count), has_time_of_day)
            }
            (cell, _) => cell,
        }
    }

    fn join(&self, steps: &[Step<'a>]) -> Vec<Self> {
        let (shop, (step, before)) = (self.evaluator.shop, steps.split_last().unwrap());
        let (from, to) = step.join.pairs[0];
        let (near, far) = if step.is_to_parent { (from, to) } else { (to, from) };
        let key = self.find_index(before).map(|index| &shop.get_rows(near.table)[index][near.position as usize]);
        let is_match =
            |(_, row): &(usize, &Vec<Cell>)| key == Some(&row[far.position as usize]) && key != Some(&Cell::Null);
        let matches: Vec<_> =
            shop.get_rows(far.table).iter().enumerate().filter(is_match).map(|(index, _)| Some(index)).collect();
        let extend = |index| Self { indexes: [&self.indexes[..], &[(steps.to_vec(), index)]].concat(), ..self.clone() };
        if matches.is_empty() { vec![extend(None)] } else { matches.into_iter().map(extend).collect() }
    }
}

impl Context for JoinedRow<'_> {
    fn look_up(&self, expr: &Expr) -> Option<Cell> {
        match expr {
            Expr::Column(reference) => Some(self.read(reference)),
            Expr::EventTime => Some(self.read(self.time.as_ref().unwrap())),
            Expr::Scalar(plan) => Some(self.evaluator.evaluate_subquery(plan).pop().unwrap_or(Cell::Null)),
            _ => None,
        }
    }

    fn test_subquery(&self, condition: &Condition) -> Option<bool> {
        match condition {
            Condition::In(expr, plan) => {
                test_membership(&evaluate(expr, self), self.evaluator.evaluate_subquery(plan).into_iter())
            }
            Condition::Exists(related) => {
                let mut references = list_references([], &related.filters, &None);
                references.push(related.inner.clone());
                let (outer, rows) =
                    (self.read(&related.outer), self.evaluator.join_rows(related.table, &[], &references));
                Some(
                    outer != Cell::Null
                        && rows.iter().any(|row| row.read(&related.inner) == outer && row.passes(&related.filters)),
                )
            }
            _ => unreachable!(),
        }
    }
}

/// The generator puts `Exists` only in trees of conditions, and never in a `Case`.
pub fn list_references<'p>(
    exprs: impl IntoIterator<Item = &'p Expr>,
    conditions: &[Condition],
    time: &Option<ColumnRef>,
) -> Vec<ColumnRef> {
    let mut references = Vec::new();
    let mut collect = |expr: &Expr| match expr {
        Expr::Column(reference) => references.push(reference.clone()),
        Expr::EventTime => references.extend(time.clone()),
        _ => {}
    };
    exprs.into_iter().for_each(|expr| expr.visit(&mut collect));
    conditions.iter().for_each(|condition| condition.visit(&mut collect));
    let mut pending: Vec<_> = conditions.iter().collect();
    while let Some(condition) = pending.pop() {
        match condition {
            Condition::All(parts) | Condition::Any(parts) => pending.extend(parts),
            Condition::Not(inner) => pending.push(inner),
            Condition::Exists(related) => references.push(related.outer.clone()),
            _ => {}
        }
    }
    references
}
