//! Rates, shares and ratios, and measures that are split by a condition.

use super::builder::{Builder, DimensionKind};
use super::measures::{Function, Operand};
use crate::analysis::cue::{ConceptKind, Cue, Keyword, Link};
use crate::analysis::measures::derive_quantities;
use crate::analysis::term::{PredicateKind, Quantity, Term};
use crate::plan::{Aggregation, Condition, Expr, Operator, Output, Rollup, Window};

const SHARE_CUES: [Keyword; 2] = [Keyword::Share, Keyword::Rate];

pub(super) fn create_percentage(part: Expr, whole: Expr) -> Expr {
    Expr::number("100.0").combine(Operator::Multiply, part).combine(Operator::Divide, whole)
}

pub(super) fn add_filters(mut measure: Expr, filters: &[Condition]) -> Expr {
    let own = filters.iter().filter(|filter| **filter != Condition::All(Vec::new()));
    measure.update_aggregates(|aggregate| aggregate.filters.extend(own.clone().cloned()));
    measure
}

impl Builder<'_, '_> {
    /// A share of rows that meet a condition, or one amount as a percentage of another.
    pub fn read_share(&mut self) -> Option<()> {
        let Some(cue) = self.find_keyword(&SHARE_CUES) else { return Some(()) };
        let is_operand = |index: &usize| {
            let is_measurable = self.get_quantity(*index).is_some() || self.get_entity(*index).is_some();
            is_measurable && self.ranking.is_none_or(|ranking| ranking.subject != Some(*index))
        };
        let (before, after) = (self.list_before(cue).find(is_operand), self.list_after(cue).find(is_operand));
        let is_contrasted = |index: &usize| self.contrasts.iter().any(|(own, _)| own == index);
        let predicates: Vec<_> = self
            .list_unused()
            .into_iter()
            .filter(|index| self.get_predicate(*index).is_some() && !is_contrasted(index))
            .collect();
        let touching = self
            .get_previous(cue)
            .filter(|previous| self.are_adjacent(*previous, cue) || self.items[cue].links.is_empty());
        let is_of = after.is_some_and(|after| (cue + 1..=after).any(|between| self.has_link(between, &[Link::Of])));

        let mut options: Vec<(Reading, f32)> = Vec::new();
        let later: Vec<_> = predicates.iter().copied().filter(|index| Some(*index) > after.or(Some(cue))).collect();
        for &index in &predicates {
            let cost = match () {
                () if Some(index) == touching => 0.0,
                () if later.contains(&index) && self.has_link(index, &[Link::For]) => 0.6,
                () if later.last() == Some(&index) => 0.1,
                () if later.contains(&index) => 0.15,
                () => 0.4,
            };
            let (predicate, root) = (self.get_predicate(index)?, self.schema.get_table_semantics(self.root));
            let is_trivial = predicate.condition == Condition::All(Vec::new())
                || predicate.column.is_some_and(|column| root.key == [column]);
            options.extend((!is_trivial).then_some((Reading::Condition(index), cost)));
        }
        let is_part =
            before.is_some_and(|before| Some(before) == touching && (self.get_quantity(before).is_some() || is_of));
        options.extend(before.filter(|_| is_part).map(|part| (Reading::Part(part), if is_of { -0.1 } else { 0.2 })));
        let has_groups = !self.plan.dimensions.is_empty()
            || self.ranking.is_some()
            || self.base.is_some_and(|base| !base.dimensions.is_empty())
            || self.list_unused().into_iter().any(|index| self.get_attribute(index).is_some());
        options.push((
            Reading::OfTotal,
            if self.mentions(&[Keyword::Growth])
                || self.items.iter().any(|item| matches!(*item.term, Term::Cue(Cue::GrowthOver(_))))
            {
                -0.2
            } else if self.is_keyword(cue, &[Keyword::Rate]) {
                1.5
            } else if has_groups {
                0.3
            } else {
                0.9
            },
        ));

        let tested = self.list_unused().into_iter().find(|index| !self.items[*index].thresholds.is_empty());
        options.extend(tested.map(|index| (Reading::Groups(index), 0.0)));

        let (numerator, denominator, label) = match self.chooser.choose(options)? {
            Reading::Groups(index) => self.create_group_share(index)?,
            Reading::OfTotal => return Some(()),
            Reading::Condition(index) => {
                let operand = after.or(before).filter(|operand| self.items[*operand].thresholds.is_empty());
                let operand = operand.filter(|operand| self.get_quantity(*operand).is_none_or(|own| own.is_additive));
                let whole = self.create_whole(operand)?;
                let (label, column) = (self.get_predicate(index)?.label.clone(), self.get_predicate(index)?.column);
                let is_lateness = self.get_predicate(index)?.kind == PredicateKind::Other
                    && matches!(self.get_predicate(index)?.condition, Condition::Compare(..));
                let condition = self.bind_predicate(self.root, index)?;
                // Only what has happened is late or on time.
                let happened = column.filter(|column| is_lateness && self.schema.profile(*column).null_share > 0.0);
                self.plan.filters.extend(happened.map(|column| Condition::IsNull(column.into()).negate()));
                let part = add_filters(whole.clone(), &[condition]);
                let is_count = matches!(&whole, Expr::Aggregate(own) if matches!(own.function, Aggregation::Count | Aggregation::CountDistinct));
                (
                    if is_count {
                        part
                    } else {
                        Expr::Call(crate::plan::Function::Coalesce, vec![part, Expr::number(0)])
                    },
                    whole,
                    label,
                )
            }
            Reading::Part(index) => {
                let (label, whole) = (self.get_label(index), after.filter(|_| is_of));
                let (part, whole) = self.create_part_and_whole(index, whole)?;
                (part, whole, label)
            }
        };
        self.consume(cue);
        while self.take_keyword(&[Keyword::Share, Keyword::Average]).is_some() {}
        self.plan
            .measures
            .push(Output { expr: create_percentage(numerator, denominator), label: format!("{label} percent") });
        self.measure_items.push(cue);
        Some(())
    }

    /// "Share of customers with more than one order", among those that have any.
    fn create_group_share(&mut self, tested: usize) -> Option<(Expr, Expr, String)> {
        let is_subject = |index: &usize| {
            self.get_entity(*index).is_some_and(|table| table != self.root && self.paths.is_parent(self.root, table))
        };
        let subject = self.list_unused().into_iter().find(is_subject)?;
        let key = *self.schema.get_table_semantics(self.get_entity(subject)?).key.first()?;
        let per = vec![Expr::Column(self.bind_column(self.root, key, subject)?)];
        let operand = self.choose_operands(Some(tested), &[])?.into_iter().next()?;
        let measure = self.create_aggregate(&operand, None)?.expr;
        self.add_thresholds(tested, &measure);
        [subject, tested].into_iter().for_each(|index| self.consume(index));
        let count = |having| {
            Expr::Rollup(Box::new(Rollup {
                function: Aggregation::Count,
                measure: measure.clone(),
                per: per.clone(),
                having,
            }))
        };
        Some((count(std::mem::take(&mut self.plan.having)), count(Vec::new()), self.get_label(subject)))
    }

    /// The total that a share is of: of the operand, or else of the earlier plan, or else the number of rows.
    fn create_whole(&mut self, operand: Option<usize>) -> Option<Expr> {
        if let (None, Some(Expr::Aggregate(earlier))) =
            (operand, self.base.and_then(|base| Some(&base.measures.first()?.expr)))
        {
            return Some(Expr::Aggregate(earlier.clone()));
        }
        let is_money = operand
            .and_then(|index| self.get_entity(index))
            .is_some_and(|table| self.schema.get_table_semantics(table).is_money)
            && operand.is_some_and(|index| !self.is_plural(index) && self.has_link(index, &[Link::Of]));
        let is_money = is_money || operand.is_some_and(|index| self.names_amount(index));
        let chosen = self
            .choose_operands(operand, if is_money { &[Function::Sum] } else { &[Function::Count] })?
            .into_iter()
            .next()?;
        if let Some(index) = operand {
            self.consume(index);
            self.get_previous(index)
                .filter(|previous| self.is_keyword(*previous, &[Keyword::Sum, Keyword::Count]))
                .into_iter()
                .for_each(|cue| self.consume(cue));
        }
        Some(self.create_aggregate(&chosen, Some(Aggregation::Sum))?.expr)
    }

    fn create_part_and_whole(&mut self, part: usize, whole: Option<usize>) -> Option<(Expr, Expr)> {
        let is_money = whole.and_then(|whole| self.get_quantity(whole)).is_some_and(|whole| whole.is_money);
        let own = self
            .choose_operands(Some(part), if is_money { &[Function::HowMuch] } else { &[Function::Count] })?
            .into_iter()
            .next()?;
        self.consume(part);
        self.chooser.penalize(if is_money && matches!(&own, Operand::Quantity(quantity) if !quantity.is_money) {
            1.0
        } else {
            0.0
        });
        let numerator = self.create_aggregate(&own, Some(Aggregation::Sum))?;
        let denominator = match (whole, &own) {
            (Some(whole), _) => {
                let chosen = self.choose_operands(Some(whole), &[Function::Count])?.into_iter().next()?;
                self.consume(whole);
                while self.take_keyword(&[Keyword::Sum]).is_some() {}
                chosen
            }
            (None, Operand::Quantity(quantity @ Quantity { base: Some(base), .. })) => {
                Operand::Quantity(Quantity { expr: base.clone(), ..quantity.clone() })
            }
            (None, Operand::Quantity(quantity)) if quantity.is_additive => {
                let is_other = |other: &Quantity| {
                    other.expr != quantity.expr
                        && other.is_money == quantity.is_money
                        && other.is_additive
                        && other.unit == quantity.unit
                };
                let kind = if quantity.is_money { ConceptKind::Amount } else { ConceptKind::Quantity };
                let stored = self.schema.catalog.columns_of(quantity.table).filter_map(|column| {
                    Some((Quantity::from_column(self.schema, column)?, 0.5 + 0.02 * column.position as f32))
                });
                let others: Vec<_> = derive_quantities(self.schema, quantity.table, kind)
                    .into_iter()
                    .chain(stored)
                    .filter(|(other, _)| is_other(other))
                    .collect();
                Operand::Quantity(self.chooser.choose(others)?)
            }
            _ => return None,
        };
        // The denominator may be of another table, as any measure after the first may.
        self.plan.measures.push(numerator);
        let denominator = self.create_aggregate(&denominator, Some(Aggregation::Sum));
        Some((self.plan.measures.pop()?.expr, denominator?.expr))
    }

    /// "Cost per km", "ratio of refunds to sales", and a total per entity of which there are too many to list.
    pub fn read_ratio(&mut self) {
        let is_between = |cue: &usize| {
            self.measure_items.first().is_some_and(|first| first < cue)
                && self.measure_items.get(1).is_some_and(|second| second > cue)
        };
        let per = self
            .list_unused()
            .into_iter()
            .filter(|index| self.is_keyword(*index, &[Keyword::Per, Keyword::Minus]))
            .find(is_between);
        let (Some(cue), [first, second]) = (per.or(self.find_keyword(&[Keyword::Ratio])), &self.plan.measures[..])
        else {
            return;
        };
        let is_difference = self.is_keyword(cue, &[Keyword::Minus]);
        let to_total = |measure: &Output| {
            let mut total = measure.expr.clone();
            total.update_aggregates(|own| {
                own.function =
                    if own.function == Aggregation::Average && per.is_some() { Aggregation::Sum } else { own.function }
            });
            if is_difference {
                Expr::Call(crate::plan::Function::Coalesce, vec![total, Expr::number(0)])
            } else {
                total
            }
        };
        let (operator, word) = if is_difference { (Operator::Subtract, "minus") } else { (Operator::Divide, "per") };
        let label = format!(
            "{} {word} {}",
            first.label.trim_start_matches("average "),
            second.label.trim_start_matches("total ")
        );
        self.plan.measures = vec![Output { expr: to_total(first).combine(operator, to_total(second)), label }];
        self.measure_items.truncate(1);
        self.consume(cue);
    }

    pub fn read_share_of_total(&mut self) -> Option<()> {
        if self.find_keyword(&[Keyword::Growth]).is_some()
            || self.plan.dimensions.is_empty()
            || self.take_keyword(&SHARE_CUES).is_none()
        {
            return Some(());
        }
        let measure = self.plan.measures.first()?.clone();
        // With two breakdowns, the shares are within each period, or else within each of the last.
        let is_time = |index: &usize| self.plan.dimensions[*index].get_grain().is_some();
        let count = self.plan.dimensions.len();
        let each = self.dimension_sources.iter().rposition(|source| source.kind == DimensionKind::Per);
        let within = (0..count).find(is_time).or(each).or(count.checked_sub(1)).filter(|_| count > 1);
        let total = Expr::Window(Box::new(measure.expr.clone()), Window::Total(Vec::from_iter(within)));
        self.plan
            .measures
            .push(Output { expr: create_percentage(measure.expr, total), label: "percent of total".into() });
        Some(())
    }

    /// "Opened vs closed": each condition gets the measure to itself. So does one beside one of several measures.
    pub fn split_measures_by_predicate(&mut self) -> Option<()> {
        let predicates: Vec<_> =
            self.list_unused().into_iter().filter(|index| self.get_predicate(*index).is_some()).collect();
        let are_opposed = |first: usize, second: usize| {
            let are_events = [first, second].iter().all(|index| self.get_time(*index).is_some());
            let has_own_period = (first..second).any(|between| self.is_period(between));
            (first + 1..second).any(|between| self.is_keyword(between, &[Keyword::Versus, Keyword::Ratio]))
                || self.has_link(second, &[Link::To]) && self.mentions(&[Keyword::Ratio])
                || are_events
                    && !has_own_period
                    && (first + 1..=second).any(|between| self.has_link(between, &[Link::And]))
        };
        let pair = predicates.windows(2).find(|pair| are_opposed(pair[0], pair[1])).map(|pair| [pair[0], pair[1]]);
        let is_repeated = self.plan.measures.len() == 2 && self.plan.measures[0].expr == self.plan.measures[1].expr;
        let mut assignments = Vec::new();
        if let Some(pair) = pair.filter(|_| self.plan.measures.len() == 1 || is_repeated) {
            self.plan.measures = vec![self.plan.measures[0].clone(); 2];
            self.measure_items = pair.to_vec();
            assignments.extend([(0, pair[0]), (1, pair[1])]);
        } else if self.measure_items.len() > 1 && self.measure_items[0] != self.measure_items[1] {
            for index in predicates {
                let distance = |item: &usize| {
                    2 * item.abs_diff(index)
                        + usize::from(*item < index)
                        + 4 * usize::from(
                            (index.min(*item) + 1..=index.max(*item))
                                .any(|between| self.has_link(between, &[Link::And])),
                        )
                };
                let (position, item) =
                    self.measure_items.iter().copied().enumerate().min_by_key(|(_, item)| distance(item))?;
                let is_own =
                    self.get_time(index).is_some() && item < index || position > 0 && item == index + 1 || is_repeated;
                if item.abs_diff(index) == 1 && self.chooser.decide(if is_own { 0.0 } else { 0.4 }, 0.2) {
                    assignments.push((position, index));
                }
            }
        }
        for (position, index) in assignments {
            let table = crate::plan::QueryPlan {
                measures: vec![self.plan.measures[position].clone()],
                ..crate::plan::QueryPlan::new(self.root)
            }
            .list_aggregates()
            .first()?
            .table;
            let (label, time) = (self.get_label(index), self.get_time(index));
            let condition = self.bind_predicate(table, index)?;
            let measure = &mut self.plan.measures[position];
            *measure = Output {
                expr: add_filters(measure.expr.clone(), &[condition]),
                label: format!("{label} {}", measure.label),
            };
            measure.expr.update_aggregates(|aggregate| aggregate.time = time.map(Into::into));
        }
        Some(())
    }
}

enum Reading {
    /// The rows that meet this item's condition.
    Condition(usize),
    /// This item's amount.
    Part(usize),
    /// The groups that pass this item's thresholds.
    Groups(usize),
    OfTotal,
}
