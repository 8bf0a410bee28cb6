//! Which aggregate is taken of what.

use rowcall_schema::ColumnRole;
use rowcall_sql::TableId;

use super::builder::{Builder, DimensionKind};
use super::items::Threshold;
use crate::analysis::cue::{ConceptKind, Cue, Implied, Keyword, Link};
use crate::analysis::grounding::{compute_table_affinity, get_own_label};
use crate::analysis::measures::derive_quantities;
use crate::analysis::term::{Quantity, Term};
use crate::analysis::vocabulary::{Entry, VOCABULARY};
use crate::plan::{Aggregate, Aggregation, Condition, Expr, Operator, Output, QueryPlan, Rollup};

/// An operand's item index and its functions, each with whether it starts a measure of its own.
type OperandGroup = (Option<usize>, Vec<(Function, bool)>);

/// A word that asks for an aggregate.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Function {
    Count,
    HowMuch,
    Sum,
    /// One that can also be taken of totals.
    Statistic(Aggregation),
}

/// What a measure is taken of.
#[derive(Clone)]
pub(super) enum Operand {
    Rows(TableId),
    /// The different values of something that the root's rows have.
    Values(Expr, String),
    Quantity(Quantity),
}

impl Builder<'_, '_> {
    pub fn get_function(&self, index: usize) -> Option<Function> {
        Some(match self.get_cue(index)? {
            Cue::Keyword(Keyword::Count) => Function::Count,
            Cue::Keyword(Keyword::HowMuch) => Function::HowMuch,
            Cue::Keyword(Keyword::Sum) => Function::Sum,
            Cue::Keyword(Keyword::Average) => Function::Statistic(Aggregation::Average),
            Cue::Keyword(Keyword::Median) => Function::Statistic(Aggregation::Percentile(50)),
            Cue::Keyword(Keyword::StandardDeviation) => Function::Statistic(Aggregation::StandardDeviation),
            Cue::Keyword(Keyword::Percentile) => match *self.items[index.checked_sub(1)?].term {
                Term::Ordinal(rank) => Function::Statistic(Aggregation::Percentile(rank)),
                _ => return None,
            },
            Cue::Superlative { is_highest: true, .. } => Function::Statistic(Aggregation::Maximum),
            Cue::Superlative { is_highest: false, .. } => Function::Statistic(Aggregation::Minimum),
            _ => return None,
        })
    }

    pub fn read_measures(&mut self) -> Option<()> {
        let mut groups: Vec<OperandGroup> = Vec::new();
        let mut unnamed_position = None;
        if let Some(cue) = self.find_keyword(&[Keyword::Weighted]) {
            let weight = self
                .get_previous(cue)
                .into_iter()
                .chain(self.get_next(cue))
                .find(|own| self.get_quantity(*own).is_some_and(|own| own.is_additive))?;
            self.weight = self.get_quantity(weight).map(|own| own.expr.clone());
            self.consume(weight);
        }
        for index in self.list_unused() {
            let Some(function) = self.get_function(index) else { continue };
            let mut operand = self.choose_operand(index, function)?;
            if let (None, Some(Cue::Superlative { implies: Some(implies), .. })) = (operand, self.get_cue(index)) {
                let quantity = self.choose_ranked_quantity(implies, index)?;
                self.replace(index, Term::Quantity(quantity));
                operand = Some(index);
            } else {
                self.consume(index);
            }
            if index > 0 && matches!(self.get_term(index - 1), Some(Term::Ordinal(_))) {
                self.consume(index - 1);
            }
            if operand.is_none() {
                unnamed_position = Some(index);
            }
            let entry = (
                function,
                self.has_link(index, &[Link::And, Link::Or])
                    || index > 0 && self.is_keyword(index - 1, &[Keyword::Versus]),
            );
            match groups.iter_mut().find(|(own, _)| *own == operand) {
                Some((_, functions)) => functions.push(entry),
                None => groups.push((operand, vec![entry])),
            }
        }
        self.add_bare_operands(&mut groups);
        if groups.is_empty() && self.plan.measures.is_empty() && self.base.is_none() {
            groups.push((None, Vec::new()));
        }
        groups.sort_by_key(|(operand, _)| operand.or(unnamed_position));
        for (index, functions) in groups {
            let mut chains: Vec<Vec<_>> = functions
                .chunk_by(|first, next| !next.1 && std::mem::discriminant(&first.0) != std::mem::discriminant(&next.0))
                .map(|chain| chain.iter().map(|(function, _)| *function).collect())
                .collect();
            chains.extend(chains.is_empty().then(Vec::new));
            for chain in chains {
                self.add_measure(index, index.or(unnamed_position), &chain)?;
            }
            index.into_iter().for_each(|index| self.consume(index));
        }
        self.add_listed_events();
        Some(())
    }

    /// "Applications and hires": a condition that is listed as a noun beside a measure is counted too.
    fn add_listed_events(&mut self) -> Option<()> {
        let last = *self.measure_items.last()?;
        let index = self.list_after(last).next().filter(|next| {
            self.has_link(*next, &[Link::And])
                && self.is_plural(*next)
                && self.get_predicate(*next).is_some_and(|own| own.table == self.root)
        })?;
        let (label, condition) = (self.get_label(index), self.bind_predicate(self.root, index)?);
        let count = Aggregate::new(Aggregation::Count, self.root, None).into();
        self.plan.measures.push(Output { expr: super::ratios::add_filters(count, &[condition]), label });
        self.measure_items.push(index);
        Some(())
    }

    /// "Sales" is money even where it is also a table.
    pub fn names_amount(&self, index: usize) -> bool {
        let token = &self.analysis.tokens[self.items[index].tokens.end - 1];
        VOCABULARY.is_listed(token, |entry| entry == Entry::Concept(0))
    }

    fn is_subject(&self, index: usize) -> bool {
        self.ranking.is_some_and(|ranking| ranking.subject == Some(index))
    }

    /// `None` inside for a function of nothing that is named.
    fn choose_operand(&mut self, index: usize, function: Function) -> Option<Option<usize>> {
        let is_extreme = matches!(function, Function::Statistic(Aggregation::Minimum | Aggregation::Maximum));
        let get_fit = |other: usize| match (self.get_term(other).filter(|_| !self.is_subject(other))?, function) {
            (Term::Quantity(quantity), Function::Count) => {
                Some(if quantity.is_money || !quantity.is_additive { 1.5 } else { 0.0 })
            }
            (Term::Quantity(_), _) => Some(0.0),
            (Term::Entity { .. } | Term::Children(_), Function::Count) => Some(0.0),
            (Term::Entity { .. }, Function::HowMuch) if self.is_plural(other) => Some(0.3),
            (Term::Entity { .. } | Term::Children(_), _) => Some(0.15),
            (Term::Attribute(column), Function::Count) => match self.schema.get_column_semantics(*column).role {
                ColumnRole::Flag(_) | ColumnRole::Time(_) => None,
                _ => Some(if self.is_plural(other) { 0.2 } else { 0.7 }),
            },
            (Term::Cue(Cue::Unit(_)), Function::Count) => Some(1.2),
            _ if is_extreme && self.get_time(other).is_some() => Some(0.1),
            _ => None,
        };
        let counts_events = function == Function::Count
            && self
                .get_next(index)
                .into_iter()
                .chain(self.get_previous(index))
                .any(|other| self.get_predicate(other).is_some());
        let mut options = vec![(
            None,
            if self.base.is_some() || counts_events || function == Function::HowMuch { 0.25 } else { 0.5 },
        )];
        let (mut skipped, mut previous_is_function) = (0.0, true);
        for next in self.list_after(index) {
            let is_function = self.get_function(next).is_some();
            skipped += if self.has_link(next, &[Link::And])
                && !(previous_is_function && is_function)
                && !self.is_modifier(next)
            {
                0.8
            } else {
                0.0
            };
            options.extend(get_fit(next).map(|fit| (Some(next), fit + skipped)));
            (skipped, previous_is_function) = (skipped + if get_fit(next).is_some() { 0.25 } else { 0.0 }, is_function);
        }
        let earlier =
            self.list_before(index).filter_map(|previous| Some((previous, get_fit(previous)?))).zip([0.3, 0.6]);
        options.extend(earlier.map(|((previous, fit), cost)| {
            (Some(previous), fit + if self.are_adjacent(previous, index) { 0.05 } else { cost })
        }));
        self.chooser.choose(options)
    }

    /// A quantity is a measure with no function too, and so is an entity where nothing else is.
    fn add_bare_operands(&mut self, groups: &mut Vec<OperandGroup>) {
        let is_free = |groups: &[(Option<usize>, _)], index: usize| groups.iter().all(|(own, _)| *own != Some(index));
        for index in self.list_unused() {
            if is_free(groups, index)
                && (self.get_quantity(index).is_some() || !self.items[index].thresholds.is_empty())
            {
                // "Average weight and distance" are both averages.
                let inherited = groups.iter().rfind(|(own, _)| {
                    own.is_some_and(|own| self.get_next(own) == Some(index) && self.get_quantity(own).is_some())
                });
                let inherited =
                    inherited.filter(|_| self.has_link(index, &[Link::And])).map(|(_, functions)| functions.clone());
                groups.push((Some(index), inherited.unwrap_or_default()));
            }
        }
        for index in self.list_unused() {
            let table = match self.get_term(index) {
                Some(&Term::Entity { table, .. }) if is_free(groups, index) && !self.is_subject(index) => table,
                Some(Term::Children(column)) if is_free(groups, index) => column.table,
                _ => continue,
            };
            let is_coordinated = |own: usize| {
                self.has_link(own, &[Link::And])
                    || own > 0 && self.is_keyword(own - 1, &[Keyword::Versus, Keyword::Per, Keyword::Ratio])
                    || self.has_link(own, &[Link::To]) && self.mentions(&[Keyword::Ratio])
            };
            let is_before_measure = self
                .list_after(index)
                .find(|next| {
                    !self.is_modifier(*next)
                        && !self.is_keyword(*next, &[Keyword::Versus, Keyword::Per, Keyword::Ratio])
                })
                .is_some_and(|next| (index + 1..=next).any(is_coordinated));
            let start = self
                .list_before(index)
                .take_while(|previous| self.get_predicate(*previous).is_some())
                .last()
                .unwrap_or(index);
            let is_alone = groups.is_empty()
                && self.plan.measures.is_empty()
                && (table == self.root
                    || self.base.is_none()
                        && self.dimension_sources.iter().all(|source| source.entity != Some(table))
                        && !self.list_after(index).any(|later| self.get_entity(later) == Some(self.root))
                        && self.ranking.is_none());
            let is_listed =
                (is_coordinated(start) || is_before_measure) && !self.mentions(&[Keyword::Which, Keyword::Who]);
            if is_alone && (self.base.is_none() || self.chooser.decide(0.3, 0.0))
                || is_listed && self.chooser.decide(0.0, 0.5)
            {
                groups.push((Some(index), Vec::new()));
            }
        }
    }

    /// What a superlative such as "cheapest" is about.
    pub fn choose_ranked_quantity(&mut self, implies: Implied, index: usize) -> Option<Quantity> {
        match implies {
            Implied::Duration => self.choose_implied_duration(index),
            Implied::Age => self.choose_age(self.root, true),
            Implied::Time => {
                let expr = Expr::Column(self.choose_time(self.root, true)?);
                Some(Quantity {
                    table: self.root,
                    expr,
                    label: "date".into(),
                    unit: None,
                    is_money: false,
                    is_additive: false,
                    is_flow: false,
                    base: None,
                    implied_filter: None,
                })
            }
            _ => self.choose_implied_quantity(Some(implies), None),
        }
    }

    /// The operands that the item at `index`, or none, may stand for. Several are all shown.
    pub fn choose_operands(&mut self, index: Option<usize>, chain: &[Function]) -> Option<Vec<Operand>> {
        let (schema, root) = (self.schema, self.root);
        let table = match index.map(|index| (index, self.items[index].term.clone().into_owned())) {
            Some((_, Term::Quantity(quantity))) => return Some(vec![Operand::Quantity(quantity)]),
            Some((index, _))
                if let Some(column) = self.get_time(index).filter(|_| !chain.contains(&Function::Count)) =>
            {
                let label = format!("{} date", get_own_label(schema, column));
                return Some(vec![Operand::Quantity(Quantity {
                    table: column.table,
                    expr: column.into(),
                    label,
                    unit: None,
                    is_money: false,
                    is_additive: false,
                    is_flow: false,
                    base: None,
                    implied_filter: None,
                })]);
            }
            Some((index, Term::Attribute(column)))
                if schema.get_column_semantics(column).role != ColumnRole::Key && !schema.profile(column).is_unique =>
            {
                return Some(vec![Operand::Values(
                    Expr::Column(self.bind_column(root, column, index)?),
                    self.get_label(index),
                )]);
            }
            Some((index, Term::Cue(Cue::Unit(unit)))) => {
                return Some(vec![Operand::Values(
                    Expr::Truncate(Box::new(Expr::EventTime), unit),
                    self.get_label(index),
                )]);
            }
            Some((_, Term::Entity { table, .. })) => table,
            Some((_, term)) => term.get_table()?,
            None => root,
        };
        let has_role = index.is_some_and(|index| matches!(*self.items[index].term, Term::Entity { role: Some(_), .. }));
        if let Some(index) = index.filter(|index| {
            (table != root || has_role)
                && self.paths.is_parent(root, table)
                && self.is_plural(*index)
                && !chain.contains(&Function::HowMuch)
        }) && {
            let is_root_named = self.items.iter().any(|item| {
                item.term.get_table() == Some(root) && !matches!(*item.term, Term::Entity { role: Some(_), .. })
            });
            let is_dated = !schema.get_table_semantics(table).times.is_empty() && !self.is_person(table);
            self.chooser.decide(
                if is_root_named || self.base.is_some() {
                    0.15
                } else if is_dated {
                    1.0
                } else {
                    0.5
                },
                if self.plan.measures.is_empty() { 0.0 } else { 0.5 },
            )
        } {
            let key = *schema.get_table_semantics(table).key.first()?;
            return Some(vec![Operand::Values(
                Expr::Column(self.bind_column(root, key, index)?),
                self.get_label(index),
            )]);
        }
        self.choose_measure_of_rows(table, index, chain)
    }

    /// "Refunds" may be their number or their amount, and a ranking may name no measure at all.
    fn choose_measure_of_rows(
        &mut self,
        table: TableId,
        index: Option<usize>,
        chain: &[Function],
    ) -> Option<Vec<Operand>> {
        let (schema, implies) =
            (self.schema, self.ranking.filter(|_| index.is_none()).and_then(|ranking| ranking.implies));
        let has_thresholds = index.is_some_and(|index| !self.items[index].thresholds.is_empty());
        if let (
            Some(implies @ (Implied::Duration | Implied::Age | Implied::Time | Implied::Weight | Implied::Price)),
            Some(ranking),
        ) = (implies, self.ranking)
        {
            return Some(vec![Operand::Quantity(self.choose_ranked_quantity(implies, ranking.index)?)]);
        }
        let is_per = self.dimension_sources.iter().any(|source| source.kind == DimensionKind::Per);
        let is_plural = index.is_none_or(|index| self.is_plural(index));
        let is_money_noun = schema.get_table_semantics(table).is_money;
        let (count_cost, amount_cost) = match chain {
            _ if chain.contains(&Function::Count)
                || has_thresholds
                || implies == Some(Implied::Count)
                || self.counts_by_default && index.is_none() =>
            {
                (0.0, 9.0)
            }
            _ if chain.contains(&Function::HowMuch) => (1.2, 0.0),
            [Function::Statistic(_), ..] if is_per && is_plural => (0.0, 0.4),
            [Function::Statistic(_), ..] => (1.5, 0.0),
            _ if index.is_some_and(|index| self.names_amount(index)) => (0.8, 0.0),
            _ if index.is_none()
                && self.ranking.is_some()
                && !self.list_unused().into_iter().any(|own| self.get_predicate(own).is_some()) =>
            {
                (0.75, 0.3)
            }
            _ if index.is_none() => (
                if self
                    .list_unused()
                    .into_iter()
                    .any(|own| self.get_predicate(own).is_some_and(|own| own.table == table))
                {
                    0.1
                } else {
                    0.7
                },
                0.8,
            ),
            _ if index.is_some_and(|index| {
                ["ed", "ings"].iter().any(|ending| self.get_label(index).ends_with(ending))
                    && !self.get_label(index).starts_with("book")
            }) && !schema.get_table_semantics(table).amounts.is_empty() =>
            {
                (0.4, 0.0)
            }
            _ if is_money_noun
                && (self
                    .ranking
                    .is_none_or(|ranking| index.is_some_and(|index| !self.are_adjacent(ranking.index, index)))
                    || !is_plural
                    || chain.contains(&Function::Sum)) =>
            {
                (0.3, 0.0)
            }
            _ => (0.0, if is_money_noun { 0.2 } else { 0.6 }),
        };
        let affinity =
            if index.is_none() { compute_table_affinity(schema, &VOCABULARY.concepts[0], table) } else { 0.0 };
        let amounts = derive_quantities(schema, table, ConceptKind::Amount)
            .into_iter()
            .map(|(amount, cost)| (amount, cost + amount_cost + affinity));
        let is_owed = self.mentions(&[Keyword::Overdue]);
        let balances = derive_quantities(schema, table, ConceptKind::Balance)
            .into_iter()
            .filter(|(_, cost)| is_owed && *cost < 0.3);
        let amounts = amounts.chain(balances.map(|(balance, _)| (balance, amount_cost - 0.1)));
        let unit_cost = if implies == Some(Implied::Sales) { 0.15 } else { amount_cost + 0.5 };
        let units = derive_quantities(schema, table, ConceptKind::Quantity)
            .into_iter()
            .map(|(units, _)| (units, unit_cost + affinity));
        let quantities = amounts.chain(units).map(|(quantity, cost)| {
            let bonus = Term::Quantity(quantity.clone())
                .list_columns()
                .first()
                .map_or(0.0, |column| self.evidence.get_column_bonus(*column));
            (
                Operand::Quantity(Quantity {
                    is_flow: is_plural
                        || chain.contains(&Function::HowMuch)
                        || index.is_some_and(|index| self.get_label(index).ends_with("ed")),
                    ..quantity
                }),
                cost - bonus,
            )
        });
        let options: Vec<_> = quantities.chain([(Operand::Rows(table), count_cost)]).collect();
        let operand = self.chooser.choose(options)?;
        let is_plain = chain.iter().all(|function| *function == Function::Sum)
            && self.ranking.is_none()
            && self.plan.measures.is_empty()
            && self
                .list_unused()
                .into_iter()
                .all(|own| self.get_cue(own).is_none() || self.is_keyword(own, &[Keyword::Which, Keyword::List]));
        let count = (matches!(operand, Operand::Quantity(_)) && is_plain && is_plural && index.is_some())
            .then_some(Operand::Rows(table));
        Some([operand].into_iter().chain(count).collect())
    }

    /// The operand's own aggregate, with its label. `function` is `None` for the one that suits it.
    pub fn create_aggregate(&mut self, operand: &Operand, function: Option<Aggregation>) -> Option<Output> {
        let (aggregate, label) = match operand {
            Operand::Rows(table) => (
                Aggregate::new(Aggregation::Count, *table, None),
                format!("{} count", self.schema.get_table_semantics(*table).get_label()),
            ),
            Operand::Values(expr, label) => {
                (Aggregate::new(Aggregation::CountDistinct, self.root, Some(expr.clone())), label.clone())
            }
            Operand::Quantity(quantity) => {
                let is_time = quantity.label.ends_with("date") && self.ranking.is_some();
                let natural = if quantity.is_additive {
                    Aggregation::Sum
                } else if is_time {
                    Aggregation::Maximum
                } else {
                    Aggregation::Average
                };
                let function = function.unwrap_or(natural);
                self.implied_filters.extend(quantity.implied_filter.clone().map(|filter| (quantity.table, filter)));
                let is_named_total =
                    function == Aggregation::Sum && (quantity.is_flow || quantity.label.starts_with("total"));
                let label = if is_named_total {
                    quantity.label.clone()
                } else {
                    format!("{} {}", name_function(function), quantity.label)
                };
                (Aggregate::new(function, quantity.table, Some(quantity.expr.clone())), label)
            }
        };
        (aggregate.table == self.root || !self.plan.measures.is_empty())
            .then(|| Output { expr: aggregate.into(), label })
    }

    fn add_measure(&mut self, index: Option<usize>, position: Option<usize>, chain: &[Function]) -> Option<()> {
        let statistic =
            chain.iter().find_map(|function| if let Function::Statistic(own) = function { Some(*own) } else { None });
        if let (None, Some(base)) = (index, self.base)
            && self.change_function(base, chain, statistic).is_some()
        {
            return Some(());
        }
        let is_total = chain.iter().any(|function| matches!(function, Function::Sum | Function::Count));
        let is_coordinated = |position: usize| {
            let is_joint = |between: usize| {
                self.has_link(between, &[Link::And, Link::Or, Link::With, Link::To])
                    || matches!(
                        *self.items[between].term,
                        Term::Cue(Cue::Keyword(
                            Keyword::Versus
                                | Keyword::Per
                                | Keyword::Ratio
                                | Keyword::Minus
                                | Keyword::Sort
                                | Keyword::Share
                                | Keyword::Rate
                        ))
                    )
            };
            self.measure_items
                .last()
                .is_none_or(|last| *last == position || (position.min(*last) + 1..=position.max(*last)).any(is_joint))
        };
        let has_threshold = index.is_some_and(|index| !self.items[index].thresholds.is_empty());
        self.chooser.penalize(if has_threshold || position.is_none_or(is_coordinated) { 0.0 } else { 1.0 });
        let position = position.or(self.ranking.map(|ranking| ranking.index)).unwrap_or(0);
        for operand in self.choose_operands(index, chain)? {
            let per = statistic.and_then(|_| self.choose_inner_groups(&operand, index, is_total));
            let is_quantity = matches!(operand, Operand::Quantity(_));
            let own_function =
                if per.is_some() || statistic.is_none() && is_total { Some(Aggregation::Sum) } else { statistic };
            let mut measure = self.create_aggregate(&operand, own_function)?;
            match (statistic, per) {
                (Some(function), Some((per, label))) => {
                    measure.label = format!("{} {} per {label}", name_function(function), measure.label);
                    measure.expr =
                        Expr::Rollup(Box::new(Rollup { function, measure: measure.expr, per, having: Vec::new() }));
                }
                (Some(_), None) if !is_quantity => return None,
                _ => {}
            }
            if matches!(&operand, Operand::Quantity(quantity) if !quantity.is_additive && chain.is_empty()) {
                self.chooser.penalize(0.15);
            }
            if let (Some(Aggregation::Average), Operand::Quantity(quantity)) = (statistic, &operand)
                && let Some(weighted) = self.read_weighted_average(quantity)
            {
                measure = weighted;
            }
            if let Some(index) = index {
                self.add_thresholds(index, &measure.expr);
            }
            self.plan.measures.push(measure);
            self.measure_items.push(position);
        }
        Some(())
    }

    /// "Balance weighted average rate", "average price weighted by quantity".
    fn read_weighted_average(&mut self, value: &Quantity) -> Option<Output> {
        let (weight, cue) = (self.weight.take()?, self.find_keyword(&[Keyword::Weighted])?);
        let sum = |expr: Expr| Expr::from(Aggregate::new(Aggregation::Sum, self.root, Some(expr)));
        let expr =
            sum(value.expr.clone().combine(Operator::Multiply, weight.clone())).combine(Operator::Divide, sum(weight));
        self.consume(cue);
        Some(Output { expr, label: format!("weighted average {}", value.label) })
    }

    /// What an average is taken over, if not single rows: "per customer", "monthly", or the order in "order value".
    fn choose_inner_groups(
        &mut self,
        operand: &Operand,
        index: Option<usize>,
        is_total: bool,
    ) -> Option<(Vec<Expr>, String)> {
        let (table, row_cost) = match operand {
            Operand::Quantity(quantity) if !quantity.is_additive && !is_total => return None,
            Operand::Quantity(quantity) => (quantity.table, if quantity.is_flow || is_total { 0.5 } else { 0.0 }),
            Operand::Rows(table) => (*table, 9.0),
            Operand::Values(..) => (self.root, 9.0),
        };
        let owner = index
            .and_then(|index| self.items[index].owner)
            .map(|(owner, _)| owner)
            .filter(|owner| *owner != table && self.paths.is_parent(table, *owner));
        if let Some(owner) = owner.filter(|owner| {
            self.schema.get_table_semantics(*owner).display.is_empty()
                || row_cost > 0.0
                || self.schema.get_table_semantics(table).times.is_empty()
        }) {
            let semantics = self.schema.get_table_semantics(owner);
            return Some((semantics.key.iter().map(|key| Expr::from(*key)).collect(), semantics.get_label()));
        }
        let position = self.dimension_sources.iter().position(|source| source.kind == DimensionKind::Per)?;
        let (source, is_time) =
            (self.dimension_sources[position], self.plan.dimensions[position].get_grain().is_some());
        let is_own_rows = source.entity == Some(table)
            && self.plan.dimensions[position]
                .keys
                .iter()
                .all(|key| matches!(key, Expr::Column(own) if own.via.is_empty()));
        let column = self.plan.dimensions[position]
            .outputs
            .first()
            .and_then(|output| if let Expr::Column(own) = &output.expr { Some(own.column) } else { None });
        let value_count = column.map_or(0, |column| self.schema.profile(column).distinct as usize);
        let row_count = source.entity.map_or(value_count, |entity| self.schema.table_profile(entity).sampled_rows);
        let is_event = source
            .entity
            .is_none_or(|entity| row_count > 200 && self.schema.get_table_semantics(entity).display.len() < 2);
        let group_cost = match () {
            () if is_own_rows || is_event && row_count > 500 => -0.1,
            () if is_time || row_count > 30 => 0.25,
            () => 0.6,
        };
        if !self.chooser.decide(group_cost, row_cost) {
            return None;
        }
        self.dimension_sources.remove(position);
        let dimension = self.plan.dimensions.remove(position);
        let per = if dimension.keys.is_empty() {
            dimension.outputs.into_iter().map(|output| output.expr).collect()
        } else {
            dimension.keys
        };
        (!is_own_rows).then_some((per, dimension.label))
    }

    pub fn add_thresholds(&mut self, index: usize, measure: &Expr) {
        for (comparison, threshold) in std::mem::take(&mut self.items[index].thresholds) {
            let bound = match threshold {
                Threshold::Value(value) => value,
                // Its groups are filled in once the dimensions are known.
                Threshold::Average => {
                    let average = Rollup {
                        function: Aggregation::Average,
                        measure: measure.clone(),
                        per: Vec::new(),
                        having: Vec::new(),
                    };
                    let measures = vec![Output { expr: Expr::Rollup(Box::new(average)), label: String::new() }];
                    Expr::Scalar(Box::new(QueryPlan { measures, ..QueryPlan::new(self.root) }))
                }
            };
            self.plan.having.push(Condition::Compare(measure.clone(), comparison, bound));
        }
        self.count_passing_groups();
    }

    /// "How many customers have more than five orders" counts groups.
    fn count_passing_groups(&mut self) {
        let Some(Expr::Aggregate(counted)) = self.plan.measures.first().map(|measure| &measure.expr) else { return };
        let (Some(Condition::Compare(measure, ..)), Aggregation::CountDistinct) =
            (self.plan.having.first(), counted.function)
        else {
            return;
        };
        let rollup = Rollup {
            function: Aggregation::Count,
            measure: measure.clone(),
            per: Vec::from_iter(counted.argument.clone()),
            having: std::mem::take(&mut self.plan.having),
        };
        self.plan.measures[0].expr = Expr::Rollup(Box::new(rollup));
        self.hidden_measures.push(self.plan.measures.len());
    }
}

pub(super) fn name_function(function: Aggregation) -> String {
    match function {
        Aggregation::Count | Aggregation::CountDistinct => "number of".into(),
        Aggregation::Sum => "total".into(),
        Aggregation::Average => "average".into(),
        Aggregation::Minimum => "minimum".into(),
        Aggregation::Maximum => "maximum".into(),
        Aggregation::Percentile(50) => "median".into(),
        Aggregation::Percentile(rank) => format!("percentile {rank} of"),
        Aggregation::StandardDeviation => "standard deviation of".into(),
    }
}
