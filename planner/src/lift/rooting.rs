//! The choice of the table whose rows a listing or an aggregate reads, and the detection of fan-out.

use super::references::create_join_filter;
use super::sources::{JoinTree, get_source, list_sources};
use super::{LiftError, Lifter, Result, ensure, reject};
use crate::lower::references::{Node, extend_unique, list_references, propagates_null, rejects_null};
use crate::lower::source::is_to_many;
use crate::plan::{Aggregate, Aggregation, ColumnRef, Condition, Dimension, Expr, QueryPlan, Window};

/// The source whose rows an aggregate reads.
#[derive(Clone, Copy)]
struct Root {
    source: usize,
    /// Whether the query's joins repeat those rows, and the aggregate's value depends on that.
    has_fan_out: bool,
}

impl<'a> Lifter<'a> {
    /// `listed` is the source whose key the query groups by.
    pub(super) fn root_listing(&self, tree: &JoinTree<'a>, plan: &mut QueryPlan, listed: Option<usize>) -> Result<()> {
        let exprs = plan.measures.iter().map(|output| &output.expr).chain(plan.order.iter().map(|key| &key.expr));
        let shown: Vec<_> = exprs.flat_map(|expr| list_sources(Node::Expr(expr))).collect();
        // A listing has a row for each related row only along the paths that it shows.
        let keeps_rows = |root: &usize| {
            let steps = tree.list_indexes().filter_map(|source| tree.get_path(*root, source).pop());
            let mut repeating = steps.filter(|(step, _)| is_to_many(self.schema, *step));
            plan.is_distinct || repeating.all(|(_, source)| shown.iter().any(|end| tree.passes(*root, *end, source)))
        };
        let preferred = if plan.is_distinct { tree.find_owner(&shown) } else { tree.find_grain() };
        let mut roots = preferred.into_iter().chain(tree.list_indexes()).filter(|root| tree.is_inner(*root));
        let root = if listed.is_some() { listed.filter(|root| tree.is_inner(*root)) } else { roots.find(keeps_rows) };
        let root = root.ok_or(LiftError::Unsupported("rows that a join repeats"))?;
        plan.table = tree.sources[root].table;
        add_join_filters(tree, &mut plan.filters, &[], root);
        self.root_plan(tree, plan, &[root])
    }

    /// Returns whether the query has fan-out. `entities` are the sources of which a group has one row.
    pub(super) fn root_groups(&self, tree: &JoinTree<'a>, plan: &mut QueryPlan, entities: &[usize]) -> Result<bool> {
        let mut keys: Vec<_> = plan.dimensions.iter().flat_map(list_exprs).cloned().collect();
        let dimension_sources: Vec<_> = keys.iter().flat_map(|key| list_sources(Node::Expr(key))).collect();
        let mut has_rollup = false;
        plan.visit(&mut |expr| {
            if let Expr::Rollup(rollup) = expr {
                keys.extend(rollup.per.iter().cloned());
                has_rollup = true;
            }
        });
        let required: Vec<_> = list_references(&keys, []).iter().map(|reference| reference.column.clone()).collect();
        ensure(
            required.iter().all(|reference| tree.is_inner(get_source(reference))),
            "a group for the rows that an outer join lacks",
        )?;

        let aggregates = plan.list_aggregates();
        let roots =
            aggregates.iter().map(|aggregate| choose_root(tree, aggregate, entities)).collect::<Result<Vec<_>>>()?;
        let (mut sources, mut anchors) = (Vec::new(), Vec::new());
        extend_unique(&mut sources, roots.iter().map(|root| root.source));
        extend_unique(&mut anchors, sources.iter().filter_map(|source| tree.list_anchors(*source).pop()));
        let has_outer_root = sources.iter().any(|source| !tree.is_inner(*source));
        if has_outer_root {
            let mut filtered = plan.filters.iter().flat_map(|filter| list_sources(Node::Condition(filter)));
            ensure(
                !has_rollup && filtered.all(|source| tree.is_inner(source)),
                "a filter or a rollup over an outer join",
            )?;
        }
        if !plan.dimensions.is_empty() && sources.iter().all(|source| !tree.is_inner(*source)) {
            ensure(
                matches!(anchors[..], [anchor] if dimension_sources.contains(&anchor)),
                "empty groups of several tables",
            )?;
            include_empty_groups(plan)?;
        }
        anchors.iter().for_each(|anchor| add_join_filters(tree, &mut plan.filters, &required, *anchor));
        plan.table = tree.sources[sources[0]].table;

        let (mut pending, mut outcome, filters) = (roots.iter(), Ok(()), plan.filters.clone());
        plan.visit_mut(&mut |expr| {
            if let Expr::Aggregate(aggregate) = expr
                && let Some(root) = pending.next().filter(|_| outcome.is_ok())
            {
                outcome = self.root_aggregate(tree, aggregate, *root, (&filters, &required));
            }
        });
        outcome?;
        self.root_plan(tree, plan, &sources)?;
        Ok(roots.iter().any(|root| root.has_fan_out))
    }

    /// `context` is the plan's filters, and the columns whose rows its dimensions require.
    fn root_aggregate(
        &self,
        tree: &JoinTree<'a>,
        aggregate: &mut Aggregate,
        root: Root,
        context: (&[Condition], &[ColumnRef]),
    ) -> Result<()> {
        let source = root.source;
        aggregate.table = tree.sources[source].table;
        // A filter counts a row once however many related rows pass it, which a CASE does not.
        if root.has_fan_out
            && aggregate.function == Aggregation::Sum
            && let Some(Expr::Case(branches, Some(default))) = &aggregate.argument
            && let ([(condition, value)], true) = (&branches[..], **default == Expr::number(0))
        {
            aggregate.filters.push(condition.clone());
            aggregate.argument = Some(value.clone());
        }
        let anchors = tree.list_anchors(source);
        if let [_, .., anchor] = anchors[..] {
            let is_null = |reference: &ColumnRef| tree.depends_on(reference, source);
            let ignores_missing_rows =
                aggregate.argument.as_ref().is_some_and(|argument| propagates_null(argument, &is_null))
                    || aggregate.filters.iter().any(|filter| rejects_null(filter, &is_null));
            ensure(ignores_missing_rows, "an aggregate of the rows that an outer join lacks")?;
            aggregate.filters.extend(anchors.iter().flat_map(|outer| tree.sources[*outer].conditions.iter().cloned()));
            aggregate.filters.extend(create_join_filter(tree, context.0, context.1, source, anchor));
        }
        let is_own_key = |argument: &mut Expr| matches!(argument, Expr::Column(reference) if get_source(reference) == source && self.schema.catalog[reference.column].in_primary_key);
        if aggregate.function == Aggregation::Count {
            aggregate.argument.take_if(is_own_key);
        }
        self.root_parts(
            tree,
            aggregate.argument.iter_mut().collect(),
            aggregate.filters.iter_mut().collect(),
            &[source],
        )
    }

    /// The filters of an EXISTS subquery.
    pub(super) fn root_filters(
        &self,
        tree: &JoinTree<'a>,
        mut filters: Vec<Condition>,
        root: usize,
    ) -> Result<Vec<Condition>> {
        add_join_filters(tree, &mut filters, &[], root);
        self.root_parts(tree, Vec::new(), filters.iter_mut().collect(), &[root])?;
        Ok(filters)
    }
}

fn list_exprs(dimension: &Dimension) -> impl Iterator<Item = &Expr> {
    dimension.keys.iter().chain(dimension.outputs.iter().map(|output| &output.expr))
}

fn choose_root(tree: &JoinTree, aggregate: &Aggregate, entities: &[usize]) -> Result<Root> {
    let exact = |source| Ok(Root { source, has_fan_out: false });
    let (grain, mut measured) = (tree.find_grain(), Vec::new());
    aggregate.argument.iter().for_each(|argument| list_measured_sources(argument, &mut measured));
    if measured.is_empty() {
        let outer_grain = tree.list_indexes().find(|source| tree.is_grain(*source));
        return grain.or(outer_grain).map_or(reject("a count of the rows of two one-to-many joins"), exact);
    }
    let owner = tree.find_owner(&measured).ok_or(LiftError::Unsupported("an aggregate of two one-to-many joins"))?;
    let ignores_duplicates =
        matches!(aggregate.function, Aggregation::Minimum | Aggregation::Maximum | Aggregation::CountDistinct);
    // Counting a column of the group's own row counts the rows that are joined to it. Its mean is that row's value.
    let counts_joined_rows = matches!(aggregate.function, Aggregation::Count | Aggregation::Average)
        && entities.iter().any(|entity| tree.is_to_one(*entity, owner));
    // A product's price, summed over its sales, is a measure of the sales.
    let sums_unit_price = matches!((aggregate.function, &aggregate.argument), (Aggregation::Sum, Some(Expr::Column(price)))
        if tree.schema.get_column_semantics(price.column).as_number().is_some_and(|number| number.is_money && !number.is_additive));
    match grain {
        Some(grain) if ignores_duplicates || counts_joined_rows || sums_unit_price || tree.is_grain(owner) => {
            exact(grain)
        }
        _ if ignores_duplicates || tree.is_grain(owner) => exact(owner),
        _ if counts_joined_rows => reject("a count of the rows of an outer join"),
        _ => Ok(Root { source: owner, has_fan_out: true }),
    }
}

/// The sources of the values that `expr` computes with, without those that only its conditions read.
fn list_measured_sources(expr: &Expr, sources: &mut Vec<usize>) {
    Node::Expr(expr).walk(&mut |node| {
        if let Node::Expr(Expr::Column(reference)) = node {
            sources.push(get_source(reference));
        }
        matches!(node, Node::Expr(_))
    });
}

/// Lowering gives empty groups only for a single dimension.
fn include_empty_groups(plan: &mut QueryPlan) -> Result<()> {
    let mut reads_dimensions = false;
    plan.visit(&mut |expr| {
        reads_dimensions |= matches!(expr, Expr::Window(_, window) if *window != Window::Total(Vec::new()))
    });
    reads_dimensions |= plan.limit.as_ref().is_some_and(|limit| !limit.partition.is_empty());
    ensure(!reads_dimensions, "a window over empty groups")?;
    for dimension in plan.dimensions.split_off(1) {
        plan.dimensions[0].keys.extend(dimension.keys);
        plan.dimensions[0].outputs.extend(dimension.outputs);
    }
    plan.includes_empty_groups = true;
    Ok(())
}

/// A plan's paths are outer joins, so an inner join that nothing else implies needs a filter.
fn add_join_filters(tree: &JoinTree, filters: &mut Vec<Condition>, required: &[ColumnRef], root: usize) {
    let mut sources: Vec<_> = tree.list_indexes().filter(|source| tree.is_inner(*source)).collect();
    sources.sort_by_key(|source| std::cmp::Reverse(tree.get_path(root, *source).len()));
    for source in sources {
        let filter = create_join_filter(tree, filters, required, root, source);
        extend_unique(filters, filter);
    }
}
