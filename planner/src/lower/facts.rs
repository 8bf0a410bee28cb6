//! Facts: the aggregates that can share one SELECT, because they read the same rows at the same grain.

use rowcall_sql::TableId;

use super::aggregate::{Groups, Input};
use super::expr::Shift;
use super::references::{Node, extend_unique, list_references};
use super::scope::Scope;
use super::select::conjoin;
use super::source::{find_key, is_to_many};
use super::{LowerError, Lowerer, Result, names};
use crate::calendar::TimeUnit;
use crate::plan::{Aggregate, Aggregation, ColumnRef, Condition, Expr, QueryPlan};

#[derive(Clone)]
pub struct Fact {
    pub table: TableId,
    /// `None` where neither the keys nor the plan's filters depend on it.
    time: Option<ColumnRef>,
    pub shift: Option<(TimeUnit, i64)>,
    /// Each as the plan has it, and with its event time replaced by its time column.
    pub aggregates: Vec<(Expr, Aggregate)>,
}

impl Fact {
    /// The groups that `self` would have without its shift.
    pub fn create_baseline(&self) -> Self {
        Self { table: self.table, time: self.time.clone(), shift: None, aggregates: Vec::new() }
    }
}

impl<'a> Lowerer<'a> {
    pub(super) fn split_facts(&self, plan: &QueryPlan, keys: &[Expr], aggregates: &[&Aggregate]) -> Result<Vec<Fact>> {
        let mut shared = keys.iter().map(Node::Expr).chain(plan.filters.iter().map(Node::Condition));
        let shares_time = shared.any(Node::uses_event_time);
        let mut facts: Vec<Fact> = Vec::new();
        for &aggregate in aggregates {
            let (table, shift) = (aggregate.table, aggregate.shift.filter(|(_, count)| *count != 0));
            let own_time = aggregate.time.as_ref().or(plan.time.as_ref().filter(|_| table == plan.table));
            let time = own_time.filter(|_| shares_time || shift.is_some()).cloned();
            let mut bound = aggregate.clone();
            self.bind_event_time(table, own_time, bound.argument.as_mut_slice(), &mut bound.filters)?;
            let entry = (Expr::from(aggregate.clone()), bound);
            match facts.iter_mut().find(|fact| (fact.table, &fact.time, fact.shift) == (table, &time, shift)) {
                Some(fact) => fact.aggregates.push(entry),
                None => facts.push(Fact { table, time, shift, aggregates: vec![entry] }),
            }
        }
        Ok(facts.into_iter().flat_map(|fact| self.isolate_fan_out(fact)).collect())
    }

    /// Replaces [`Expr::EventTime`] with `time`.
    pub(super) fn bind_event_time(
        &self,
        table: TableId,
        time: Option<&ColumnRef>,
        exprs: &mut [Expr],
        conditions: &mut [Condition],
    ) -> Result<()> {
        let mut is_missing = false;
        let mut bind = |expr: &mut Expr| match time {
            _ if *expr != Expr::EventTime => {}
            Some(time) => *expr = Expr::Column(time.clone()),
            None => is_missing = true,
        };
        exprs.iter_mut().for_each(|expr| expr.visit_mut(&mut bind));
        conditions.iter_mut().for_each(|condition| condition.visit_mut(&mut bind));
        if is_missing { Err(LowerError::MissingTimeColumn(self.schema.catalog[table].full_name())) } else { Ok(()) }
    }

    /// An aggregate that reads a one-to-many path repeats the rows of the others, unless none of them minds.
    fn isolate_fan_out(&self, fact: Fact) -> Vec<Fact> {
        if fact.aggregates.iter().all(|(_, aggregate)| self.ignores_duplicates(aggregate)) {
            return vec![fact];
        }
        let fans_out = |(_, aggregate): &(Expr, Aggregate)| {
            let references = list_references(&aggregate.argument, &aggregate.filters);
            let steps = references.iter().filter_map(|reference| self.find_path(fact.table, reference.column).ok());
            steps.flatten().any(|step| is_to_many(self.schema, step))
        };
        let (isolated, shared): (Vec<_>, Vec<_>) = fact.aggregates.iter().cloned().partition(fans_out);
        let lists =
            [shared].into_iter().filter(|list| !list.is_empty()).chain(isolated.into_iter().map(|one| vec![one]));
        lists.map(|aggregates| Fact { aggregates, shift: fact.shift, ..fact.create_baseline() }).collect()
    }

    /// A count can, as a distinct count of a one-column key.
    fn ignores_duplicates(&self, aggregate: &Aggregate) -> bool {
        match (aggregate.function, &aggregate.argument) {
            (Aggregation::Minimum | Aggregation::Maximum | Aggregation::CountDistinct, Some(_)) => true,
            (Aggregation::Count | Aggregation::CountDistinct, _) => find_key(self.schema, aggregate.table).len() <= 1,
            _ => false,
        }
    }

    /// If `keeps_groups`, the result also has the groups in which no row passes the aggregates' own filters.
    pub(super) fn lower_fact(
        &'a self,
        plan: &QueryPlan,
        keys: &[Expr],
        fact: &Fact,
        keeps_groups: bool,
    ) -> Result<Groups> {
        let (dialect, catalog) = (self.dialect, &self.schema.catalog);
        let (mut bound_keys, mut filters) = (keys.to_vec(), plan.filters.clone());
        self.bind_event_time(fact.table, fact.time.as_ref(), &mut bound_keys, &mut filters)?;
        let shift = match (fact.shift, fact.time.clone()) {
            (Some((unit, count)), Some(column)) => Some(Shift { column, unit, count }),
            (Some(_), None) => return Err(LowerError::MissingTimeColumn(catalog[fact.table].full_name())),
            (None, _) => None,
        };
        let mut aggregates: Vec<_> = fact.aggregates.iter().map(|(_, aggregate)| aggregate.clone()).collect();
        if !keeps_groups {
            extend_unique(&mut filters, take_shared_filters(&mut aggregates));
        }

        let mut scope = Scope::new(self, fact.table, Vec::new(), Vec::new());
        let dimension_exprs: Vec<_> = plan.dimensions.iter().flat_map(super::relation::list_dimension_exprs).collect();
        for (key, bound) in keys.iter().zip(&bound_keys) {
            let references = Node::Expr(bound).list_references();
            if dimension_exprs.contains(&key) { scope.require(&references)? } else { scope.join(&references)? }
        }
        for aggregate in &aggregates {
            scope.join(&list_references(&aggregate.argument, &aggregate.filters))?;
        }
        scope.filter(&filters)?;
        let arguments = aggregates.iter().map(|aggregate| aggregate.argument.as_ref()).collect::<Option<Vec<_>>>();
        if let Some(arguments) = arguments.filter(|_| !keeps_groups) {
            scope.allow_dropping_nulls(&arguments);
        }

        let is_count = |aggregate: &Aggregate| aggregate.function == Aggregation::Count || aggregate.argument.is_none();
        let is_sensitive = |aggregate: &&Aggregate| is_count(aggregate) || !self.ignores_duplicates(aggregate);
        let measured = aggregates.iter().filter(is_sensitive).filter(|aggregate| !is_count(aggregate));
        let measured = list_references(measured.filter_map(|aggregate| aggregate.argument.as_ref()), []);
        let has_duplicates =
            scope.repeats_rows(&measured) && aggregates.iter().any(|aggregate| is_sensitive(&aggregate));
        let mut identity = has_duplicates.then(|| scope.identify_rows(&measured));
        let can_count_keys = aggregates.iter().all(|aggregate| self.ignores_duplicates(aggregate));
        let counted_key = identity.take_if(|_| can_count_keys).and_then(|mut identity| identity.pop());

        let (environment, unshifted) = (scope.create_environment(shift.as_ref()), scope.create_environment(None));
        let mut inputs = Vec::new();
        for (mut aggregate, (expr, _)) in aggregates.into_iter().zip(&fact.aggregates) {
            let counts_repeated_rows = has_duplicates && is_count(&aggregate);
            let counted = aggregate.argument.take_if(|_| counts_repeated_rows);
            let argument = aggregate.argument.as_ref().map(|argument| unshifted.lower(argument)).transpose()?;
            let mut input = Input::new(dialect, aggregate.function, argument, names::name_expr(catalog, plan, expr))?;
            if let Some(key) = counted_key.as_ref().filter(|_| counts_repeated_rows) {
                (input.function, input.argument) = (Aggregation::CountDistinct, Some(key.clone()));
            }
            let has_value = counted.map(|argument| unshifted.lower_condition(&Condition::IsNull(argument).negate()));
            let tests = aggregate.filters.iter().map(|filter| environment.lower_condition(filter)).chain(has_value);
            if let Some(condition) = conjoin(tests.collect::<Result<_>>()?) {
                input.narrow(dialect, &condition);
            }
            inputs.push(input);
        }
        let lower_key = |(key, bound): (&Expr, &Expr)| {
            // Facts may store their times differently.
            let value = environment.lower(bound)?;
            let value = if *key == Expr::EventTime { value.normalize_time(dialect) } else { value };
            Ok(value.with_name(names::name_expr(catalog, plan, key)))
        };
        let keys = keys.iter().zip(&bound_keys).map(lower_key).collect::<Result<_>>()?;
        let name = names::convert_to_snake_case(&catalog[fact.table].name);
        Ok(self.aggregate_rows(&name, scope.create_select(shift.as_ref())?, keys, inputs, identity))
    }
}

/// Removes and returns the filters that every aggregate has.
fn take_shared_filters(aggregates: &mut [Aggregate]) -> Vec<Condition> {
    let mut shared = aggregates.first().map(|first| first.filters.clone()).unwrap_or_default();
    shared.retain(|filter| aggregates.iter().all(|aggregate| aggregate.filters.contains(filter)));
    aggregates.iter_mut().for_each(|aggregate| aggregate.filters.retain(|filter| !shared.contains(filter)));
    shared
}
