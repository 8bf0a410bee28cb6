//! From references to a join tree's sources to references along a plan's paths.

use rowcall_schema::Evidence;

use super::joins::create_column;
use super::sources::{JoinTree, create_reference, get_source, is_rooted, list_sources};
use super::{LiftError, Lifter, Result, ensure};
use crate::lower::references::{Node, rejects_null};
use crate::lower::source::{find_held_key, is_total, list_join_columns};
use crate::plan::paths::{PathTree, Step};
use crate::plan::{ColumnRef, Condition, Expr, QueryPlan, Related};

impl<'a> Lifter<'a> {
    /// Roots every reference that is not rooted yet, so that it means the same from each of `roots`.
    pub(super) fn root_plan(&self, tree: &JoinTree<'a>, plan: &mut QueryPlan, roots: &[usize]) -> Result<()> {
        let (exprs, conditions) = list_parts(plan);
        self.root_parts(tree, exprs, conditions, roots)
    }

    pub(super) fn root_parts(
        &self,
        tree: &JoinTree<'a>,
        exprs: Vec<&mut Expr>,
        conditions: Vec<&mut Condition>,
        roots: &[usize],
    ) -> Result<()> {
        let mut outcome = Ok(());
        visit_references(exprs, conditions, &mut |reference| {
            if outcome.is_ok() && !is_rooted(reference) {
                outcome = self.root_reference(tree, reference, roots).map(|rooted| *reference = rooted);
            }
        });
        outcome
    }

    fn root_reference(&self, tree: &JoinTree<'a>, reference: &ColumnRef, roots: &[usize]) -> Result<ColumnRef> {
        let (column, target) = (reference.column, get_source(reference));
        // Only an aggregate of the outer-joined rows themselves can have the ON conditions as its filters.
        let is_unconditional = |source: &usize| {
            tree.sources[*source].conditions.is_empty()
                || roots.iter().all(|root| tree.list_anchors(*root).contains(source))
        };
        ensure(tree.list_anchors(target).iter().all(is_unconditional), "a column of an outer join with a condition")?;
        let list_steps = |root: &usize| tree.get_path(*root, target).into_iter().map(|(step, _)| step).collect();
        let paths: Vec<Vec<Step>> = roots.iter().map(list_steps).collect();
        if paths.iter().all(Vec::is_empty) {
            return Ok(column.into());
        }
        let mut trees = self.path_trees.borrow_mut();
        let suffixes = paths.iter().flat_map(|steps| (0..steps.len()).map(|start| &steps[start..]));
        let create =
            |steps: &[Step]| ColumnRef { column, via: steps.iter().map(|step| step.referring_column()).collect() };
        let rooted = std::iter::once(&[][..]).chain(suffixes).map(create).find(|candidate| {
            roots.iter().zip(&paths).all(|(root, steps)| {
                let table = tree.sources[*root].table;
                let paths = trees.entry(table).or_insert_with(|| PathTree::new(self.schema, table));
                paths.resolve(candidate).is_some_and(|path| path.steps == *steps)
            })
        });
        rooted.ok_or(LiftError::Unsupported("a join path that plans cannot name"))
    }

    /// Turns `LEFT JOIN t … WHERE t.key IS NULL` into the absence of related rows.
    pub(super) fn replace_anti_joins(&self, tree: &mut JoinTree<'a>, plan: &mut QueryPlan) {
        for index in 0..plan.filters.len() {
            let Condition::IsNull(Expr::Column(tested)) = &plan.filters[index] else { continue };
            let (source, tested) = (get_source(tested), tested.column);
            let Some(anchor) = tree.sources[source].anchor else { continue };
            let Some((step, _)) = tree.get_path(anchor, source).pop() else { continue };
            let [(outer, inner)] = list_join_columns(step)[..] else { continue };
            let (mut use_count, (exprs, conditions)) = (0, list_parts(plan));
            visit_references(exprs, conditions, &mut |reference| {
                use_count += usize::from(get_source(reference) == source)
            });
            let reads = |condition, test: &dyn Fn(usize) -> bool| {
                list_sources(Node::Condition(condition)).into_iter().any(test)
            };
            let is_isolated = tree.sources.iter().enumerate().all(|(other, own)| {
                let is_mixed = |read| (read == source) != (other == source);
                own.anchor != Some(source) && !own.conditions.iter().any(|condition| reads(condition, &is_mixed))
            });
            if use_count == 1 && is_isolated && (tested == inner || self.schema.catalog[tested].in_primary_key) {
                let mut filters = tree.sources[source].conditions.clone();
                visit_references(Vec::new(), filters.iter_mut().collect(), &mut |reference| reference.via.clear());
                let related = Related {
                    table: inner.table,
                    inner: inner.into(),
                    outer: create_reference(anchor, outer),
                    filters,
                };
                plan.filters[index] = Condition::Exists(Box::new(related)).negate();
                tree.sources[source].is_removed = true;
            }
        }
    }
}

/// The test that a row of `root` has a row of `target`, unless `filters`, `required` columns or keys imply it.
pub fn create_join_filter(
    tree: &JoinTree,
    filters: &[Condition],
    required: &[ColumnRef],
    root: usize,
    target: usize,
) -> Option<Condition> {
    let create_test =
        |step: Step, source| Condition::IsNull(create_column(source, list_join_columns(step)[0].1)).negate();
    let is_present = |source: usize| {
        let is_beyond = |reference: &ColumnRef| {
            let end = get_source(reference);
            // Lowering reads a key from the column that refers to it, where only a constraint rules out orphans.
            let is_unjoined = tree.get_path(root, end).pop().is_some_and(|(step, _)| {
                step.join.evidence != Evidence::ForeignKey
                    && find_held_key(tree.schema, step, reference.column).is_some()
                    && !filters.contains(&create_test(step, end))
            });
            tree.passes(root, end, source) && !(is_unjoined && end == source)
        };
        required.iter().any(is_beyond) || filters.iter().any(|filter| rejects_null(filter, &is_beyond))
    };
    let path = tree.get_path(root, target);
    let mut unproven = path.iter().rev().take_while(|(_, source)| !is_present(*source));
    let is_implied = unproven.all(|(step, _)| is_total(tree.schema, *step));
    path.last().filter(|_| !is_implied).map(|(step, _)| create_test(*step, target))
}

fn list_parts(plan: &mut QueryPlan) -> (Vec<&mut Expr>, Vec<&mut Condition>) {
    let mut exprs = Vec::new();
    for dimension in &mut plan.dimensions {
        exprs.extend(dimension.keys.iter_mut().chain(dimension.outputs.iter_mut().map(|output| &mut output.expr)));
    }
    exprs.extend(plan.measures.iter_mut().map(|output| &mut output.expr));
    exprs.extend(plan.order.iter_mut().map(|key| &mut key.expr));
    (exprs, plan.filters.iter_mut().chain(&mut plan.having).collect())
}

/// Unlike a plan's own traversal, this also reaches the outer column of each EXISTS.
fn visit_references(exprs: Vec<&mut Expr>, conditions: Vec<&mut Condition>, visitor: &mut dyn FnMut(&mut ColumnRef)) {
    fn visit_outer_columns(condition: &mut Condition, visitor: &mut dyn FnMut(&mut ColumnRef)) {
        match condition {
            Condition::All(parts) | Condition::Any(parts) => {
                parts.iter_mut().for_each(|part| visit_outer_columns(part, visitor))
            }
            Condition::Not(inner) => visit_outer_columns(inner, visitor),
            Condition::Exists(related) => visitor(&mut related.outer),
            _ => {}
        }
    }
    fn visit_node(expr: &mut Expr, visitor: &mut dyn FnMut(&mut ColumnRef)) {
        match expr {
            Expr::Column(reference) => visitor(reference),
            Expr::Case(branches, _) => branches.iter_mut().for_each(|(test, _)| visit_outer_columns(test, visitor)),
            Expr::Aggregate(aggregate) => {
                aggregate.filters.iter_mut().for_each(|test| visit_outer_columns(test, visitor))
            }
            Expr::Rollup(rollup) => rollup.having.iter_mut().for_each(|test| visit_outer_columns(test, visitor)),
            _ => {}
        }
    }
    exprs.into_iter().for_each(|expr| expr.visit_mut(&mut |inner| visit_node(inner, visitor)));
    for condition in conditions {
        visit_outer_columns(condition, visitor);
        condition.visit_mut(&mut |inner| visit_node(inner, visitor));
    }
}
