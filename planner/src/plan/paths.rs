//! The join paths along which a plan's columns are reached.

use std::collections::VecDeque;

use rowcall_schema::{Join, SchemaContext};
use rowcall_sql::{ColumnId, TableId};

use super::ColumnRef;

const MAX_STEPS: usize = 5;
/// Bounds the search around hub tables of a large schema.
const MAX_VISITED_PATHS: usize = 2_000;
const TO_PARENT_COST: u32 = 10;
const TO_CHILD_COST: u32 = 25;
/// Going up to a parent and down to its other children relates rows only loosely, unless the child is a bridge.
const TO_SIBLING_COST: u32 = 40;
/// A reference that is often NULL loses rows.
const SPARSE_REFERENCE_COST: u32 = 2;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Step<'a> {
    pub join: &'a Join,
    /// From the referring table to the referred one, so that it cannot repeat a row.
    pub is_to_parent: bool,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Path<'a> {
    pub steps: Vec<Step<'a>>,
    pub cost: u32,
}

impl Step<'_> {
    pub fn target(self) -> TableId {
        if self.is_to_parent { self.join.to() } else { self.join.from() }
    }

    pub fn referring_column(self) -> ColumnId {
        self.join.pairs[0].0
    }
}

impl Path<'_> {
    pub fn can_repeat_rows(&self) -> bool {
        self.steps.iter().any(|step| !step.is_to_parent)
    }

    pub fn list_referring_columns(&self) -> Vec<ColumnId> {
        self.steps.iter().map(|step| step.referring_column()).collect()
    }

    fn passes(&self, via: &[ColumnId]) -> bool {
        let mut columns = self.steps.iter().map(|step| step.referring_column());
        via.iter().all(|required| columns.any(|column| column == *required))
    }
}

/// Every path from one table, cheapest first.
pub struct PathTree<'a> {
    start: TableId,
    paths: Vec<Path<'a>>,
}

impl<'a> PathTree<'a> {
    /// A path uses no join twice, follows a self-reference only to the parent, and goes down at most twice.
    pub fn new(schema: &'a SchemaContext, start: TableId) -> Self {
        let (mut paths, mut queue) = (Vec::new(), VecDeque::from([Path::default()]));
        while let Some(path) = queue.pop_front() {
            let table = path.steps.last().map_or(start, |step| step.target());
            let can_continue = path.steps.len() < MAX_STEPS && (table == start || schema.joins.can_bridge(table));
            for join in schema.joins.of(table).filter(|_| can_continue) {
                let step = Step { join, is_to_parent: join.from() == table };
                let is_revisit = step.target() == start || path.steps.iter().any(|old| old.target() == step.target());
                let child_step_count = path.steps.iter().filter(|old| !old.is_to_parent).count();
                let is_allowed = path.steps.iter().all(|old| !std::ptr::eq(old.join, join))
                    && (!is_revisit || step.is_to_parent && child_step_count == 0)
                    && (step.is_to_parent || child_step_count < 2);
                if is_allowed && paths.len() + queue.len() < MAX_VISITED_PATHS {
                    let cost = path.cost + compute_step_cost(schema, &path, step);
                    queue.push_back(Path { steps: [&path.steps[..], &[step]].concat(), cost });
                }
            }
            paths.push(path);
        }
        paths.sort_by_key(|path| path.cost);
        Self { start, paths }
    }

    pub fn list_paths(&self, target: TableId) -> impl Iterator<Item = &Path<'a>> {
        self.paths.iter().filter(move |path| path.steps.last().map_or(self.start, |step| step.target()) == target)
    }

    /// The cheapest path that passes the reference's `via`.
    pub fn resolve(&self, reference: &ColumnRef) -> Option<&Path<'a>> {
        self.list_paths(reference.column.table).find(|path| path.passes(&reference.via))
    }

    /// The reference that resolves to `path`, with no role if it needs none.
    pub fn create_reference(&self, column: ColumnId, path: &Path) -> ColumnRef {
        let is_default = self.list_paths(column.table).next().is_some_and(|default| default.steps == path.steps);
        ColumnRef { column, via: if is_default { Vec::new() } else { path.list_referring_columns() } }
    }
}

fn compute_step_cost(schema: &SchemaContext, path: &Path, step: Step) -> u32 {
    let is_after_parent = path.steps.last().is_some_and(|last| last.is_to_parent);
    match step.is_to_parent {
        true if schema.profile(step.referring_column()).null_share > 0.2 => TO_PARENT_COST + SPARSE_REFERENCE_COST,
        true => TO_PARENT_COST,
        false if schema.is_bridge(step.target()) => TO_PARENT_COST / 2,
        false if is_after_parent => TO_SIBLING_COST,
        false => TO_CHILD_COST,
    }
}
