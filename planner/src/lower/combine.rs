//! Combines separately aggregated facts and rollups on the group keys.

use rowcall_sql::dialect::create_binary;
use sqlparser::ast::BinaryOperator;

use super::aggregate::{Groups, Input};
use super::references::{Node, extend_unique, list_conjuncts, list_references};
use super::relation::{Relation, list_dimension_exprs};
use super::scope::Scope;
use super::select::{Select, create_union};
use super::source::find_key;
use super::value::Value;
use super::{LowerError, Lowerer, Result, names};
use crate::plan::{Aggregate, Aggregation, Dimension, Expr, Output, QueryPlan, Rollup};

/// The groups of one fact or rollup.
struct Part {
    name: String,
    groups: Groups,
    /// What `groups.values` stand for.
    exprs: Vec<Expr>,
    is_shifted: bool,
}

impl<'a> Lowerer<'a> {
    /// One row for each combination of `keys`, with every aggregate and rollup in `nodes`.
    /// Within a rollup, aggregates that are all shifted have their own groups.
    pub(super) fn lower_groups(
        &'a self,
        plan: &QueryPlan,
        keys: &[Expr],
        nodes: &[Node],
        is_in_rollup: bool,
    ) -> Result<Relation<'a>> {
        let (aggregates, rollups) = list_measures(nodes);
        let entities = self.list_entities(plan, keys)?;
        let mut facts = self.split_facts(plan, keys, &aggregates)?;
        let is_shifted =
            |rollup: &&Rollup| list_measures(&[Node::Expr(&rollup.measure)]).0.iter().all(|one| one.shift.is_some());
        let are_all_shifted = facts.iter().all(|fact| fact.shift.is_some()) && rollups.iter().all(is_shifted);
        let needs_groups = !keys.is_empty() && entities.is_none();
        if are_all_shifted && needs_groups && !is_in_rollup {
            let first = self.split_facts(plan, keys, &plan.list_aggregates())?.into_iter().next();
            facts.splice(0..0, first.map(|fact| fact.create_baseline()));
        }
        let has_own_groups = are_all_shifted && is_in_rollup;

        let mut parts = Vec::new();
        for fact in facts {
            let is_shifted = fact.shift.is_some() && !has_own_groups;
            let groups = self.lower_fact(plan, keys, &fact, needs_groups && !is_shifted)?;
            let suffix = if is_shifted { "earlier" } else { "totals" };
            let name = names::convert_to_snake_case(&format!("{} {suffix}", self.schema.catalog[fact.table].name));
            parts.push(Part {
                name,
                groups,
                exprs: fact.aggregates.into_iter().map(|(expr, _)| expr).collect(),
                is_shifted,
            });
        }
        for rollup in &rollups {
            let expr = Expr::Rollup(Box::new(Rollup::clone(rollup)));
            let groups = self.lower_rollup(plan, keys, rollup, names::name_expr(&self.schema.catalog, plan, &expr))?;
            let name = format!("{}_totals", groups.values[0].name);
            parts.push(Part { name, groups, exprs: vec![expr], is_shifted: is_shifted(rollup) && !has_own_groups });
        }
        if entities.is_none()
            && let [_] = parts[..]
        {
            let Part { groups, exprs, .. } = parts.remove(0);
            let bindings = keys.iter().cloned().chain(exprs).zip(groups.keys.into_iter().chain(groups.values));
            return Ok(Relation { select: groups.select, scope: None, bindings: bindings.collect() });
        }
        self.join_parts(keys, parts, entities)
    }

    fn join_parts(
        &self,
        keys: &[Expr],
        mut parts: Vec<Part>,
        entities: Option<(Select, Vec<Value>)>,
    ) -> Result<Relation<'a>> {
        for Part { name, groups, .. } in &mut parts {
            let values = groups.keys.drain(..).chain(groups.values.drain(..)).collect();
            (groups.select, groups.keys) = self.materialize(name, groups.select.clone(), values);
            groups.values = groups.keys.split_off(keys.len());
        }
        let defining: Vec<_> =
            parts.iter().filter(|part| keys.is_empty() || !part.is_shifted).map(|part| &part.groups).collect();
        let (mut select, key_values) = match (entities, &defining[..]) {
            (Some(entities), _) => entities,
            (None, []) => return Err(LowerError::InvalidPlan("a rollup's measure has no aggregate")),
            (None, [first, rest @ ..]) if rest.is_empty() || keys.is_empty() => {
                (first.select.clone(), first.keys.clone())
            }
            (None, [first, rest @ ..]) => self.unite_keys(first, rest),
        };
        let mut bindings: Vec<_> = keys.iter().cloned().zip(key_values.iter().cloned()).collect();
        for Part { groups, exprs, .. } in parts {
            // Identical parts share a CTE.
            let relation = &groups.select.from.relation;
            let is_first = select.from.relation == *relation;
            if !is_first && select.from.joins.iter().all(|join| join.relation != *relation) {
                let pairs =
                    groups.keys.iter().zip(&key_values).zip(keys).filter(|(_, key)| !self.is_determined(key, keys));
                let equate = |(left, right): (&Value, &Value)| match left.is_nullable && right.is_nullable {
                    true => self.dialect.equate_null_safely(&left.sql, &right.sql),
                    false => create_binary(left.sql.clone(), BinaryOperator::Eq, right.sql.clone()),
                };
                select.join(groups.select, pairs.map(|(pair, _)| equate(pair)).collect(), false);
            }
            for (expr, mut value) in exprs.into_iter().zip(groups.values) {
                match is_count(&expr) {
                    _ if is_first || keys.is_empty() => {}
                    true => value.sql = self.dialect.fill_template("COALESCE($1, 0)", &[&value.sql]),
                    false => value.is_nullable = true,
                }
                bindings.push((expr, value));
            }
        }
        Ok(Relation { select, scope: None, bindings })
    }

    /// The keys of any of the parts. It stands for FULL JOIN, which MySQL lacks and PostgreSQL cannot make NULL-safe.
    fn unite_keys(&self, first: &Groups, rest: &[&Groups]) -> (Select, Vec<Value>) {
        let select_keys = |groups: &Groups| {
            let mut items = Vec::new();
            groups.keys.iter().for_each(|key| names::push_named(&mut items, key.sql.clone(), &key.name));
            let column_names: Vec<_> = items.iter().map(|(_, name)| name.clone()).collect();
            (groups.select.clone().into_query(self.dialect, items), column_names)
        };
        let (query, column_names) = select_keys(first);
        let name =
            self.add_cte("all_groups", rest.iter().map(|groups| select_keys(groups).0).fold(query, create_union));
        let read_key = |(index, key): (usize, &Value)| Value {
            sql: self.qualify(&name, &column_names[index]),
            is_nullable: key.is_nullable || rest.iter().any(|groups| groups.keys[index].is_nullable),
            ..key.clone()
        };
        let keys = first.keys.iter().enumerate().map(read_key).collect();
        (Select::from_cte(self.dialect, &name, column_names), keys)
    }

    /// Whether `expr` is a column of a row whose key is another of `keys`.
    pub(super) fn is_determined(&self, expr: &Expr, keys: &[Expr]) -> bool {
        let Expr::Column(reference) = expr else { return false };
        let key = find_key(self.schema, reference.column.table);
        let is_grouped = |column| {
            keys.iter().any(
                |other| matches!(other, Expr::Column(other) if other.column == column && other.via == reference.via),
            )
        };
        !key.is_empty() && !key.contains(&reference.column) && key.into_iter().all(is_grouped)
    }

    /// For a plan that includes empty groups, every entity that passes the filters which read only the entity.
    fn list_entities(&'a self, plan: &QueryPlan, keys: &[Expr]) -> Result<Option<(Select, Vec<Value>)>> {
        let references = list_references(keys, []);
        if !plan.includes_empty_groups
            || plan.dimensions.len() != 1
            || keys.iter().map(Node::Expr).any(Node::uses_event_time)
        {
            return Ok(None);
        }
        let paths = references.iter().map(|reference| self.find_path(plan.table, reference.column));
        let paths = paths.collect::<Result<Vec<_>>>()?;
        let Some(steps) = paths.iter().min_by_key(|steps| steps.len()) else { return Ok(None) };
        if !paths.iter().all(|path| path.starts_with(steps)) {
            return Err(LowerError::InvalidPlan("empty groups are asked for, but the dimension is not of one entity"));
        }
        let reads_entity = |condition| {
            let (node, is_below) = (Node::Condition(condition), |path: Vec<_>| path.starts_with(steps));
            !node.uses_event_time()
                && node.list_references().iter().all(|one| self.find_path(plan.table, one.column).is_ok_and(is_below))
        };
        let filters: Vec<_> =
            list_conjuncts(&plan.filters).into_iter().filter(|one| reads_entity(*one)).cloned().collect();

        let mut scope = Scope::new(self, plan.table, steps.clone(), Vec::new());
        scope.require(&list_references(plan.dimensions.iter().flat_map(list_dimension_exprs), []))?;
        scope.join(&references)?;
        scope.filter(&filters)?;
        let values = keys.iter().map(|key| scope.create_environment(None).lower(key)).collect::<Result<Vec<_>>>()?;
        let (select, key) =
            (scope.create_select(None)?, find_key(self.schema, steps.last().map_or(plan.table, |step| step.target())));
        let is_grouped = |column| {
            references.iter().zip(&paths).any(|(reference, path)| {
                reference.column.column == column
                    && path == steps
                    && keys.contains(&Expr::Column(reference.column.clone()))
            })
        };
        Ok(Some(match !key.is_empty() && key.into_iter().all(is_grouped) && !scope.repeats_rows(&[]) {
            true => (select, values),
            false => self.materialize("all_groups", Select { is_distinct: true, ..select }, values),
        }))
    }

    fn lower_rollup(&'a self, plan: &QueryPlan, keys: &[Expr], rollup: &Rollup, name: String) -> Result<Groups> {
        let mut inner = QueryPlan {
            time: plan.time.clone(),
            dimensions: plan.dimensions.clone(),
            measures: vec![Output { expr: rollup.measure.clone(), label: String::new() }],
            filters: plan.filters.clone(),
            having: rollup.having.clone(),
            ..QueryPlan::new(plan.table)
        };
        inner.dimensions.push(Dimension { label: String::new(), keys: rollup.per.clone(), outputs: Vec::new() });
        let exprs: Vec<_> = keys.iter().chain(&rollup.per).chain([&rollup.measure]).cloned().collect();
        let (select, values) = self.lower_values(&inner, &exprs, true)?;
        let per_name = rollup.per.first().map_or("group".into(), |per| match per {
            Expr::Column(reference) => self.schema.catalog[reference.column.table].name.clone(),
            _ => values[keys.len()].name.clone(),
        });
        let per_name = names::convert_to_snake_case(&format!("per {per_name}"));
        let (mut select, mut values) = self.materialize(&per_name, select, values);
        let input = Input::new(self.dialect, rollup.function, values.pop(), name)?;
        let nullable_keys = values.split_off(keys.len()).into_iter().filter(|per| per.is_nullable);
        select.filters.extend(nullable_keys.map(|per| self.dialect.fill_template("$1 IS NOT NULL", &[&per.sql])));
        Ok(self.aggregate_rows(&per_name, select, values, vec![input], None))
    }
}

/// The distinct aggregates and rollups in `nodes`, without the aggregates inside rollups.
fn list_measures<'p>(nodes: &[Node<'p>]) -> (Vec<&'p Aggregate>, Vec<&'p Rollup>) {
    let (mut aggregates, mut rollups) = (Vec::new(), Vec::new());
    for node in nodes {
        node.walk(&mut |node| {
            match node {
                Node::Expr(Expr::Aggregate(aggregate)) => extend_unique(&mut aggregates, [&**aggregate]),
                Node::Expr(Expr::Rollup(rollup)) => extend_unique(&mut rollups, [&**rollup]),
                _ => {}
            }
            true
        });
    }
    (aggregates, rollups)
}

fn is_count(expr: &Expr) -> bool {
    let function = match expr {
        Expr::Aggregate(aggregate) => aggregate.function,
        Expr::Rollup(rollup) => rollup.function,
        _ => return false,
    };
    matches!(function, Aggregation::Count | Aggregation::CountDistinct)
}
