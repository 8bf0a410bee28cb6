//! From a block's result columns and group keys to a plan's dimensions and measures.

use rowcall_sql::TableId;

use super::block::Block;
use super::joins::create_column;
use super::sources::{JoinTree, get_source, list_sources};
use super::{LiftError, LiftedQuery, Lifter, Result, ensure};
use crate::describe::{name_dimension, split_alias};
use crate::lower::references::Node;
use crate::lower::source::{find_key, is_never_null};
use crate::plan::{Dimension, Expr, Output, QueryPlan, Window};

impl<'a> Lifter<'a> {
    pub(super) fn build_plan(&self, block: Block<'a>) -> Result<LiftedQuery> {
        let Block { mut tree, items, filters, keys, having, order, limit, is_distinct, ranking } = block;
        ensure(ranking.is_none(), "a window that plans do not have")?;
        let mut plan = QueryPlan { filters, having, order, limit, is_distinct, ..QueryPlan::new(TableId(0)) };
        for item in items {
            let label = if item.is_aliased { split_alias(&item.name) } else { String::new() };
            plan.measures.push(Output { expr: self.convert_to_output(item.term)?, label });
        }
        let shown: Vec<_> = plan.measures.iter().map(|output| output.expr.clone()).collect();
        let (are_keys_shown, entities) = (keys.iter().all(|key| shown.contains(key)), list_entities(&tree, &keys));
        if plan.is_grouped() || !keys.is_empty() {
            check_grouping(&tree, &plan, &keys, &entities)?;
        }
        if plan.is_grouped() {
            ensure(!std::mem::take(&mut plan.is_distinct) || are_keys_shown, "DISTINCT over groups")?;
            let output_indexes = build_dimensions(&tree, &mut plan, &keys, &entities)?;
            self.replace_anti_joins(&mut tree, &mut plan);
            let has_fan_out = self.root_groups(&tree, &mut plan, &entities)?;
            for index in 0..plan.dimensions.len() {
                plan.dimensions[index].label = name_dimension(self.schema, &plan, &plan.dimensions[index]);
            }
            return if has_fan_out {
                Err(LiftError::FanOut(Box::new(plan)))
            } else {
                Ok(LiftedQuery { plan, output_indexes })
            };
        }
        ensure(plan.having.is_empty(), "HAVING without an aggregate")?;
        plan.is_distinct |= !keys.is_empty() && are_keys_shown;
        let is_sorted_by_outputs =
            plan.order.iter().all(|key| Node::Expr(&key.expr).list_free_columns(&shown).is_empty());
        ensure(!plan.is_distinct || is_sorted_by_outputs, "DISTINCT sorted by a column that it does not have")?;
        // Grouping by a table's key lists each of its rows once.
        let key_sources: Vec<_> = keys.iter().flat_map(|key| list_sources(Node::Expr(key))).collect();
        let is_listed =
            |entity: &usize| !plan.is_distinct && key_sources.iter().all(|source| tree.is_to_one(*entity, *source));
        let listed = entities.into_iter().find(is_listed);
        ensure(keys.is_empty() || plan.is_distinct || listed.is_some(), "groups without an aggregate")?;
        self.replace_anti_joins(&mut tree, &mut plan);
        self.root_listing(&tree, &mut plan, listed)?;
        Ok(LiftedQuery { plan, output_indexes: (0..shown.len()).collect() })
    }
}

/// The sources of which `keys` identify a row.
fn list_entities(tree: &JoinTree, keys: &[Expr]) -> Vec<usize> {
    let schema = tree.schema;
    let is_entity = |&source: &usize| {
        let (table, is_key) =
            (tree.sources[source].table, |source, column| keys.contains(&create_column(source, column)));
        let key = find_key(schema, table);
        let is_unique = |column| {
            let is_sampled_unique = schema.profile(column).is_unique && schema.table_profile(table).is_complete;
            (schema.catalog[column].is_unique || is_sampled_unique) && is_never_null(schema, column)
        };
        let mut referring = tree.edges.iter().filter(|edge| edge.parent == source);
        !key.is_empty() && key.iter().all(|column| is_key(source, *column))
            || schema.catalog.columns_of(table).any(|column| is_key(source, column) && is_unique(column))
            || referring.any(|edge| edge.join.pairs.iter().all(|(from, _)| is_key(edge.child, *from)))
    };
    tree.list_indexes().filter(is_entity).collect()
}

/// SQLite and MySQL give an arbitrary row's value for a column that the keys do not determine.
fn check_grouping(tree: &JoinTree, plan: &QueryPlan, keys: &[Expr], entities: &[usize]) -> Result<()> {
    ensure(
        keys.iter().all(|key| !key.has_aggregate() && !list_sources(Node::Expr(key)).is_empty()),
        "a constant group key",
    )?;
    let exprs = plan.measures.iter().map(|output| &output.expr).chain(plan.order.iter().map(|key| &key.expr));
    let nodes = exprs.map(Node::Expr).chain(plan.having.iter().map(Node::Condition));
    let mut sources =
        nodes.flat_map(|node| node.list_free_columns(keys)).flat_map(|column| list_sources(Node::Expr(&column)));
    let is_determined = |source| entities.iter().any(|entity| tree.is_to_one(*entity, source));
    ensure(sources.all(is_determined), "a column that is not grouped by")
}

/// Moves the outputs without an aggregate from `plan.measures` to dimensions, one for each entity or other key.
/// Returns each result column's index among the plan's outputs.
fn build_dimensions(tree: &JoinTree, plan: &mut QueryPlan, keys: &[Expr], entities: &[usize]) -> Result<Vec<usize>> {
    let find_entity = |expr: &Expr| {
        let Expr::Column(reference) = expr else { return None };
        let source = get_source(reference);
        let referred = tree.edges.iter().find(|edge| edge.child == source && edge.join.pairs[0].0 == reference.column);
        referred.map(|edge| edge.parent).into_iter().chain([source]).find(|source| entities.contains(source))
    };
    let mut members: Vec<Vec<Expr>> = Vec::new();
    let mut find_dimension = |expr: &Expr| {
        let is_same =
            |other: &Expr| other == expr || find_entity(expr).is_some_and(|entity| find_entity(other) == Some(entity));
        let index = members.iter().position(|exprs| is_same(&exprs[0])).unwrap_or(members.len());
        members.resize(members.len().max(index + 1), Vec::new());
        members[index].push(expr.clone());
        index
    };
    let is_dimension = |expr: &Expr| !expr.has_aggregate() && !list_sources(Node::Expr(expr)).is_empty();
    let outputs = std::mem::take(&mut plan.measures).into_iter();
    let mut outputs: Vec<_> = outputs
        .enumerate()
        .map(|(column, output)| (is_dimension(&output.expr).then(|| find_dimension(&output.expr)), column, output))
        .collect();
    let key_dimensions: Vec<_> = keys.iter().map(&mut find_dimension).collect();

    plan.dimensions = vec![Dimension { label: String::new(), keys: Vec::new(), outputs: Vec::new() }; members.len()];
    outputs.sort_by_key(|(dimension, ..)| dimension.unwrap_or(usize::MAX));
    let mut output_indexes = vec![0; outputs.len()];
    for (index, (dimension, column, output)) in outputs.into_iter().enumerate() {
        output_indexes[column] = index;
        dimension.map_or(&mut plan.measures, |dimension| &mut plan.dimensions[dimension].outputs).push(output);
    }
    for (key, index) in keys.iter().zip(&key_dimensions) {
        let dimension = &mut plan.dimensions[*index];
        if dimension.outputs.iter().all(|output| output.expr != *key) {
            dimension.keys.push(key.clone());
        }
    }
    let mut splits_dimension = false;
    let mut map_to_dimensions = |indexes: &mut Vec<usize>| {
        let mut dimensions: Vec<_> = indexes.iter().map(|key| key_dimensions[*key]).collect();
        splits_dimension |=
            (0..keys.len()).any(|key| dimensions.contains(&key_dimensions[key]) && !indexes.contains(&key));
        dimensions.sort_unstable();
        dimensions.dedup();
        *indexes = dimensions;
    };
    plan.visit_mut(&mut |expr| {
        if let Expr::Window(_, Window::Total(indexes)) = expr {
            map_to_dimensions(indexes);
        }
    });
    plan.limit.iter_mut().for_each(|limit| map_to_dimensions(&mut limit.partition));
    ensure(!splits_dimension, "a window that plans do not have")?;
    Ok(output_indexes)
}
