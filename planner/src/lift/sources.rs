//! The tables of a FROM clause, as a tree of joins.

use rowcall_schema::{Join, SchemaContext};
use rowcall_sql::{ColumnId, TableId};

use crate::lower::references::{Node, rejects_null};
use crate::lower::source::{is_to_many, is_total};
use crate::plan::paths::Step;
use crate::plan::{Aggregation, ColumnRef, Condition, Expr, Function, Operator};

/// In no catalogue. Until it is rooted, a reference's `via` is a position in this table: the index of its source.
const SOURCE_MARKER: TableId = TableId(u32::MAX);

pub fn create_reference(source: usize, column: ColumnId) -> ColumnRef {
    ColumnRef { column, via: vec![ColumnId { table: SOURCE_MARKER, position: source as u32 }] }
}

pub fn is_rooted(reference: &ColumnRef) -> bool {
    reference.via.first().is_none_or(|first| first.table != SOURCE_MARKER)
}

/// `reference` must not be rooted yet.
pub fn get_source(reference: &ColumnRef) -> usize {
    reference.via[0].position as usize
}

/// The sources that `node` reads outside aggregates.
pub fn list_sources(node: Node) -> Vec<usize> {
    node.list_references().iter().map(|reference| get_source(reference.column)).collect()
}

#[derive(Clone)]
pub struct Source {
    pub table: TableId,
    /// For a LEFT JOIN, the source that it is joined to.
    pub anchor: Option<usize>,
    /// The rest of a LEFT JOIN's ON clause.
    pub conditions: Vec<Condition>,
    /// Whether it was an anti-join, which a filter now stands for.
    pub is_removed: bool,
}

#[derive(Clone, Copy)]
pub struct Edge<'a> {
    pub join: &'a Join,
    pub child: usize,
    pub parent: usize,
}

#[derive(Clone)]
pub struct JoinTree<'a> {
    pub schema: &'a SchemaContext,
    pub sources: Vec<Source>,
    pub edges: Vec<Edge<'a>>,
}

impl<'a> JoinTree<'a> {
    pub fn list_indexes(&self) -> impl Iterator<Item = usize> {
        (0..self.sources.len()).filter(|index| !self.sources[*index].is_removed)
    }

    pub fn is_inner(&self, source: usize) -> bool {
        self.sources[source].anchor.is_none()
    }

    /// Each step from `start` to `end`, with the source that it reaches. `None` if they are not connected.
    pub fn find_path(&self, start: usize, end: usize) -> Option<Vec<(Step<'a>, usize)>> {
        let mut stack = vec![(start, usize::MAX, Vec::new())];
        while let Some((source, previous, path)) = stack.pop() {
            if source == end {
                return Some(path);
            }
            for edge in self.edges.iter().filter(|edge| edge.child == source || edge.parent == source) {
                let step = Step { join: edge.join, is_to_parent: edge.child == source };
                let next = if step.is_to_parent { edge.parent } else { edge.child };
                if next != previous {
                    stack.push((next, source, [&path[..], &[(step, next)]].concat()));
                }
            }
        }
        None
    }

    /// As [`Self::find_path`], once every source is connected.
    pub fn get_path(&self, start: usize, end: usize) -> Vec<(Step<'a>, usize)> {
        self.find_path(start, end).unwrap_or_default()
    }

    /// Whether the path from `start` to `end` passes or ends at `source`.
    pub fn passes(&self, start: usize, end: usize, source: usize) -> bool {
        start == source || self.get_path(start, end).iter().any(|(_, reached)| *reached == source)
    }

    /// Whether a row of `start` has at most one row of `end`.
    pub fn is_to_one(&self, start: usize, end: usize) -> bool {
        self.get_path(start, end).iter().all(|(step, _)| !is_to_many(self.schema, *step))
    }

    /// The nearest source whose row determines a row of each of `targets`.
    pub fn find_owner(&self, targets: &[usize]) -> Option<usize> {
        let owners = self.list_indexes().filter(|owner| targets.iter().all(|target| self.is_to_one(*owner, *target)));
        owners.min_by_key(|owner| targets.iter().map(|target| self.get_path(*owner, *target).len()).sum::<usize>())
    }

    /// Whether the join repeats no row of `source`.
    pub fn is_grain(&self, source: usize) -> bool {
        self.list_indexes().all(|other| self.is_to_one(source, other))
    }

    /// The source that has one row for each row of the join.
    pub fn find_grain(&self) -> Option<usize> {
        self.list_indexes().find(|source| self.is_inner(*source) && self.is_grain(*source))
    }

    /// `source` and each one that it is outer-joined through. The last is inner.
    pub fn list_anchors(&self, source: usize) -> Vec<usize> {
        std::iter::successors(Some(source), |outer| self.sources[*outer].anchor).collect()
    }

    /// Whether `reference` is NULL wherever the outer-joined `source` has no row.
    pub fn depends_on(&self, reference: &ColumnRef, source: usize) -> bool {
        self.list_anchors(get_source(reference)).contains(&source)
    }

    /// Makes `source` and its anchors inner, and moves their ON conditions to `filters`.
    pub fn make_inner(&mut self, source: usize, filters: &mut Vec<Condition>) {
        for index in self.list_anchors(source) {
            self.sources[index].anchor = None;
            filters.append(&mut self.sources[index].conditions);
        }
    }

    /// Makes inner each LEFT JOIN that always matches, or whose unmatched rows `filters` reject.
    pub fn simplify_outer_joins(&mut self, filters: &mut Vec<Condition>) {
        let is_inner = |tree: &Self, filters: &[Condition], index: usize| {
            let Some(anchor) = tree.sources[index].anchor else { return false };
            let is_always_matched = tree.is_inner(anchor)
                && tree.sources[index].conditions.is_empty()
                && tree.get_path(anchor, index).iter().all(|(step, _)| is_total(tree.schema, *step));
            let is_null = |reference: &ColumnRef| tree.depends_on(reference, index);
            is_always_matched || filters.iter().any(|filter| rejects_null(filter, &is_null))
        };
        while let Some(index) = (0..self.sources.len()).find(|index| is_inner(self, filters, *index)) {
            self.make_inner(index, filters);
        }
    }

    /// Judged by the columns' samples.
    pub fn may_be_null(&self, expr: &Expr, filters: &[Condition]) -> bool {
        let test = |inner: &Expr| self.may_be_null(inner, filters);
        match expr {
            Expr::Column(reference) => {
                let (schema, column) = (self.schema, reference.column);
                let is_filled = schema.catalog[column].in_primary_key
                    || schema.profile(column).has_values() && schema.profile(column).null_share == 0.0;
                let is_filtered = filters.iter().any(|filter| rejects_null(filter, &|other| other == reference));
                !(is_filtered || is_filled && self.is_inner(get_source(reference)))
            }
            Expr::Number(_) | Expr::Text(_) | Expr::Boolean(_) | Expr::Time(_) => false,
            Expr::Arithmetic(_, Operator::Divide, divisor) if !matches!(**divisor, Expr::Number(_)) => true,
            Expr::Arithmetic(left, _, right) => test(left) || test(right),
            Expr::Call(Function::Coalesce, arguments) => arguments.iter().all(test),
            Expr::Call(_, arguments) => arguments.iter().any(test),
            Expr::Case(branches, default) => {
                default.as_deref().is_none_or(test) || branches.iter().any(|(_, value)| test(value))
            }
            Expr::Truncate(inner, _) | Expr::Part(inner, _) | Expr::Window(inner, _) => test(inner),
            Expr::Elapsed(elapsed) => test(&elapsed.start) || test(&elapsed.end),
            Expr::Aggregate(aggregate) => match aggregate.function {
                Aggregation::Count | Aggregation::CountDistinct => false,
                Aggregation::StandardDeviation => true,
                _ => !aggregate.filters.is_empty() || aggregate.argument.as_ref().is_none_or(test),
            },
            Expr::Rollup(rollup) => test(&rollup.measure),
            Expr::EventTime | Expr::Scalar(_) => true,
        }
    }
}
