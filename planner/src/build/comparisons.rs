//! Numbers, and what they are compared with.

use rowcall_schema::{ColumnRole, Unit, UnitDimension};

use super::builder::Builder;
use super::items::Threshold;
use crate::analysis::PeriodKind;
use crate::analysis::cue::{ConceptKind, Cue, Implied, Keyword, Link};
use crate::analysis::grounding::list_current_predicates;
use crate::analysis::measures::derive_quantities;
use crate::analysis::term::{Predicate, PredicateKind, Quantity, Term};
use crate::calendar::Period;
use crate::plan::{Aggregate, Aggregation, Comparison, Condition, Expr, Output, QueryPlan};

/// "Over 5 kg", "10 or more", "between 1 and 5", "above average".
struct Bounds {
    /// The item that the resulting predicate takes the place of.
    index: usize,
    last: usize,
    tests: Vec<(Comparison, Option<f64>)>,
    unit: Option<&'static Unit>,
    is_money: bool,
    implies: Option<Implied>,
}

impl Builder<'_, '_> {
    pub fn read_comparisons(&mut self) -> Option<()> {
        for index in self.list_unused() {
            if let Some(Cue::Compare(comparison, _)) = self.get_cue(index) {
                self.compare_columns(index, comparison);
                self.bound_period(index, comparison);
            }
        }
        for index in self.list_unused() {
            if let Some(bounds) = self.read_bounds(index) {
                self.apply_bounds(&bounds)?;
            }
        }
        Some(())
    }

    /// "Stock below reorder level", "shipped after the due date".
    fn compare_columns(&mut self, index: usize, comparison: Comparison) -> Option<()> {
        let get_operand = |other: usize| match self.get_time(other) {
            Some(column) => Some((column.table, Expr::from(column), true)),
            None => self.get_quantity(other).map(|quantity| (quantity.table, quantity.expr.clone(), false)),
        };
        let follows_amount = index > 0 && self.get_unit(index - 1).is_some();
        let second = self.get_next(index).filter(|_| !follows_amount)?;
        let (right_table, right, is_time) = get_operand(second)?;
        let named = self
            .list_before(index)
            .find_map(|previous| Some((Some(previous), get_operand(previous).filter(|own| own.2 == is_time)?)))
            .filter(|_| !self.items[index].is_used);
        let implied = || {
            let is_rival = |quantity: &Quantity| {
                quantity.expr != right && Some(quantity.is_money) == self.get_quantity(second).map(|own| own.is_money)
            };
            let own = self
                .schema
                .catalog
                .columns_of(right_table)
                .filter_map(|column| Quantity::from_column(self.schema, column));
            let main = self
                .schema
                .get_table_semantics(right_table)
                .quantity
                .and_then(|column| Quantity::from_column(self.schema, column));
            Some((None, (right_table, main.into_iter().chain(own).find(is_rival).filter(|_| !is_time)?.expr, false)))
        };
        let (first, (left_table, left, _)) = named.or_else(implied)?;
        (left != right
            && (self.paths.is_parent(left_table, right_table) || self.paths.is_parent(right_table, left_table)))
        .then_some(())?;
        let is_about_time = matches!(self.get_cue(index), Some(Cue::Compare(_, Some(Implied::Time))));
        (is_time || !is_about_time).then_some(())?;
        let table = if self.paths.is_parent(left_table, right_table) { left_table } else { right_table };
        self.chooser.penalize(
            if first.is_none() { 0.6 } else { 0.0 } + if self.paths.is_parent(table, left_table) { 0.0 } else { 1.5 },
        );
        first.into_iter().chain([second]).for_each(|part| self.absorb(index, part));
        self.set_predicate(index, table, Condition::Compare(left, comparison, right));
        Some(())
    }

    /// "More than 90 days ago".
    fn bound_period(&mut self, index: usize, comparison: Comparison) -> Option<()> {
        let next = self.get_next(index).filter(|_| !self.items[index].is_used)?;
        let &Term::Period(mut mention) = self.get_term(next)? else { return None };
        let PeriodKind::Ago(unit, count) = mention.kind else { return None };
        let bound = Some(unit.add(self.analysis.today.into(), -count));
        let is_earlier = matches!(comparison, Comparison::Greater | Comparison::GreaterOrEqual);
        mention.period =
            if is_earlier { Period { start: None, end: bound } } else { Period { start: bound, end: None } };
        self.replace(next, Term::Period(mention));
        self.absorb(next, index);
        Some(())
    }

    pub fn set_predicate(&mut self, index: usize, table: rowcall_sql::TableId, condition: Condition) {
        let label = self.get_label(index);
        self.replace(
            index,
            Term::Predicate(Predicate { table, condition, column: None, kind: PredicateKind::Other, label }),
        );
    }

    fn read_bounds(&mut self, index: usize) -> Option<Bounds> {
        let mut bounds = Bounds { index, last: index, tests: Vec::new(), unit: None, is_money: false, implies: None };
        let mut parts = Vec::new();
        let (comparison, number) = match self.get_term(index)? {
            Term::Cue(Cue::Keyword(Keyword::Repeat)) => {
                return Some(Bounds {
                    tests: vec![(Comparison::Greater, Some(1.0))],
                    implies: Some(Implied::Count),
                    ..bounds
                });
            }
            &Term::Cue(Cue::Compare(comparison, implies)) => {
                bounds.implies = implies;
                let next = self.get_next(index)?;
                if self.is_keyword(next, &[Keyword::Average]) {
                    self.absorb(index, next);
                    return Some(Bounds { tests: vec![(comparison, None)], last: next, ..bounds });
                }
                parts.push(next);
                (Some(comparison), next)
            }
            _ => (None, index),
        };
        let &Term::Number { value, is_money } = self.get_term(number)? else { return None };
        let follows_ranking = self
            .get_previous(number)
            .is_some_and(|previous| matches!(self.get_cue(previous), Some(Cue::Superlative { .. })));
        let is_count_or_window = |next: usize| {
            matches!(self.get_cue(next), Some(Cue::Superlative { .. }))
                || self.is_keyword(next, &[Keyword::MovingAverage, Keyword::Bucket])
        };
        let is_size = self
            .list_after(number)
            .take(2)
            .enumerate()
            .any(|(offset, next)| is_count_or_window(next) && (offset == 0 || self.get_unit(next - 1).is_some()));
        let is_which_count = self
            .get_previous(number)
            .is_none_or(|previous| self.is_keyword(previous, &[Keyword::Which, Keyword::List]))
            && self.items.iter().any(|item| matches!(*item.term, Term::Cue(Cue::Superlative { .. })));
        if comparison.is_none() && (follows_ranking || is_size || is_which_count) {
            return None;
        }
        (bounds.tests, bounds.is_money) = (vec![(comparison.unwrap_or(Comparison::Equal), Some(value))], is_money);
        for next in self.list_after(number).take(3).collect::<Vec<_>>() {
            let is_range = self.has_link(next, &[Link::To])
                || self.has_link(next, &[Link::And]) && self.has_link(number, &[Link::Between]);
            match (self.get_cue(next), self.get_number(next), self.get_unit(next)) {
                (_, Some(high), _) if is_range && comparison.is_none() => {
                    bounds.tests =
                        vec![(Comparison::GreaterOrEqual, Some(value)), (Comparison::LessOrEqual, Some(high))];
                }
                (Some(Cue::CompareSuffix(suffix)), ..) => bounds.tests[0].0 = suffix,
                (.., Some(unit)) if self.items[next].links.is_empty() => bounds.unit = Some(unit),
                _ => break,
            }
            parts.push(next);
        }
        bounds.last = parts.last().copied().unwrap_or(index);
        parts.into_iter().for_each(|part| self.absorb(index, part));
        Some(bounds)
    }

    fn apply_bounds(&mut self, bounds: &Bounds) -> Option<()> {
        let index = bounds.index;
        let is_bare = matches!(bounds.tests[..], [(Comparison::Equal, _)]);
        let is_year = is_bare && bounds.tests[0].1.is_some_and(|value| (1990.0..2100.0).contains(&value));
        let fits_unit = |quantity: &Quantity| {
            bounds.unit.is_none_or(|unit| {
                unit.dimension == UnitDimension::Fraction
                    || quantity.convert(unit).is_some()
                    || quantity.unit.is_none() && !quantity.is_money
            }) && (quantity.is_money || !bounds.is_money)
        };
        let is_counted =
            bounds.unit.is_none() && !bounds.is_money && bounds.implies.is_none_or(|implied| implied == Implied::Count);
        let mut options = vec![(
            None,
            if is_bare {
                2.2
            } else if bounds.unit.is_some() || bounds.implies.is_some() {
                0.1
            } else {
                0.5
            },
        )];
        let following = self.list_after(bounds.last).find(|next| !self.is_modifier(*next));
        let nearby =
            following.map(|next| (next, 0.0)).into_iter().chain(self.list_before(index).take(3).zip([0.05, 0.3, 0.6]));
        for (other, cost) in nearby {
            let is_next =
                other > index && !self.has_link(other, &[Link::And, Link::For, Link::With, Link::From, Link::That]);
            let is_touching = other < index && self.are_adjacent(other, index);
            let extra = match self.get_term(other)? {
                Term::Quantity(quantity) if fits_unit(quantity) && (other < index || is_next) => {
                    if is_year {
                        1.5
                    } else {
                        0.0
                    }
                }
                Term::Attribute(column)
                    if matches!(self.schema.get_column_semantics(*column).role, ColumnRole::Flag(_)) && !is_bare =>
                {
                    continue;
                }
                Term::Entity { .. } if is_bare && is_touching && bounds.unit.is_none() => 0.0,
                Term::Entity { .. } | Term::Children(_)
                    if is_counted && is_next && !self.has_link(other, &[Link::In]) =>
                {
                    if is_bare {
                        0.6
                    } else if !self.is_plural(other) && bounds.tests[0].1 != Some(1.0) {
                        0.9
                    } else {
                        0.0
                    }
                }
                Term::Entity { table, .. } if is_counted && *table == self.root && other < index && !is_bare => 0.6,
                Term::Attribute(column) if !is_bare && self.schema.profile(*column).holds_text() && other < index => {
                    continue;
                }
                Term::Attribute(_) if bounds.unit.is_none() && (is_touching || other < index && cost < 0.1) => 0.1,
                Term::Attribute(_) if is_counted && is_next && self.is_plural(other) => 0.3,
                _ => continue,
            };
            options.push((Some(other), cost + extra));
        }
        match self.chooser.choose(options)? {
            Some(operand) if self.get_quantity(operand).is_some() => self.bound_quantity(operand, bounds),
            Some(operand) if operand < index && (is_bare || self.get_attribute(operand).is_some()) => {
                self.bound_identifier(operand, bounds)
            }
            Some(operand) => {
                self.items[operand].thresholds =
                    bounds.tests.iter().map(|(comparison, value)| (*comparison, to_threshold(*value))).collect();
                self.absorb(operand, index);
                Some(())
            }
            None => {
                let term = self.choose_implied_operand(bounds)?;
                let is_quantity = matches!(term, Term::Quantity(_));
                self.replace(index, term);
                if is_quantity {
                    return self.bound_quantity(index, bounds);
                }
                self.items[index].thresholds =
                    bounds.tests.iter().map(|(comparison, value)| (*comparison, to_threshold(*value))).collect();
                Some(())
            }
        }
    }

    /// "Store 2", "priority 1".
    fn bound_identifier(&mut self, operand: usize, bounds: &Bounds) -> Option<()> {
        let key = |table| self.schema.get_table_semantics(table).key.first().copied();
        let column = self.get_attribute(operand).or_else(|| key(self.get_entity(operand)?))?;
        let is_text = self.schema.profile(column).holds_text()
            && self.schema.get_column_semantics(column).role != ColumnRole::Year;
        let create_test = |(comparison, value): &(Comparison, Option<f64>)| {
            Some(Condition::Compare(
                column.into(),
                *comparison,
                if is_text { Expr::Text((*value)?.to_string()) } else { Expr::number((*value)?) },
            ))
        };
        let condition = Condition::All(bounds.tests.iter().map(create_test).collect::<Option<_>>()?);
        if let Some(&Term::Entity { table, role }) = self.get_term(operand) {
            self.items[bounds.index].owner = Some((table, role));
        }
        self.absorb(bounds.index, operand);
        let label = self.get_label(bounds.index);
        self.replace(
            bounds.index,
            Term::Predicate(Predicate {
                table: column.table,
                condition,
                column: Some(column),
                kind: PredicateKind::Value,
                label,
            }),
        );
        Some(())
    }

    fn choose_implied_operand(&mut self, bounds: &Bounds) -> Option<Term> {
        let table = self.find_subject_table(bounds.index);
        let dimension = bounds.unit.map(|unit| unit.dimension);
        let next = self.get_next(bounds.last);
        if bounds.implies == Some(Implied::Count) || next.is_some_and(|next| self.is_keyword(next, &[Keyword::Times])) {
            next.filter(|next| self.is_keyword(*next, &[Keyword::Times]))
                .into_iter()
                .for_each(|next| self.consume(next));
            return Some(Term::Entity { table: self.root, role: None });
        }
        if let Some(late) = next.filter(|next| {
            dimension == Some(UnitDimension::Time) && self.is_keyword(*next, &[Keyword::Late, Keyword::Overdue])
        }) {
            let amount = self.read_lateness_amount(late)?;
            if self.is_keyword(late, &[Keyword::Late]) {
                self.consume(late);
                let Expr::Elapsed(elapsed) = &amount.expr else { return None };
                self.plan.filters.push(Condition::IsNull(elapsed.end.clone()).negate());
            }
            return Some(Term::Quantity(amount));
        }
        if let (Some(UnitDimension::Time), Some(gap)) = (dimension, self.read_gap(bounds)) {
            return Some(Term::Quantity(gap));
        }
        let is_open = |index: &usize| {
            self.get_predicate(*index).is_some_and(|own| {
                list_current_predicates(self.schema, table).iter().any(|(open, _)| open.condition == own.condition)
            })
        };
        if dimension == Some(UnitDimension::Time)
            && bounds.implies != Some(Implied::Age)
            && self.list_unused().iter().any(is_open)
        {
            return self.choose_age(table, false).map(Term::Quantity);
        }
        let quantity = match (bounds.implies, dimension) {
            (Some(Implied::Age), _) => self.choose_age(table, bounds.unit.is_none_or(|unit| unit.size > 1e7))?,
            (Some(Implied::Duration), _) => self.choose_implied_duration(bounds.index)?,
            (None, Some(UnitDimension::Time)) if self.chooser.decide(0.0, 0.5) => {
                self.choose_implied_duration(bounds.index)?
            }
            (None, Some(UnitDimension::Time)) => self.choose_age(table, false)?,
            (implies, dimension) => self.choose_implied_quantity(implies, dimension)?,
        };
        Some(Term::Quantity(quantity))
    }

    /// "Cancelled less than 3 days before arrival".
    fn read_gap(&mut self, bounds: &Bounds) -> Option<Quantity> {
        let connective = self.get_next(bounds.last)?;
        let Cue::Compare(order, Some(Implied::Time)) = self.get_cue(connective)? else { return None };
        let (other, own) = (
            self.get_next(connective)?,
            self.list_before(bounds.index).find(|previous| self.get_time(*previous).is_some())?,
        );
        let (first, second) = (self.get_time(own)?.into(), self.get_time(other)?.into());
        let (start, end) = if order == Comparison::Less { (first, second) } else { (second, first) };
        [connective, other].into_iter().for_each(|index| self.consume(index));
        Some(self.create_elapsed(self.root, start, end, "days"))
    }

    /// A quantity of the root that no word names.
    pub fn choose_implied_quantity(
        &mut self,
        implies: Option<Implied>,
        dimension: Option<UnitDimension>,
    ) -> Option<Quantity> {
        let (schema, root) = (self.schema, self.root);
        let dimension = dimension
            .or((implies == Some(Implied::Weight)).then_some(UnitDimension::Mass))
            .filter(|own| *own != UnitDimension::Money);
        let stored = schema.catalog.columns_of(root).filter_map(|column| Quantity::from_column(schema, column));
        let mut options = derive_quantities(schema, root, ConceptKind::Amount);
        match (dimension, implies) {
            (Some(dimension), _) => {
                options = stored
                    .filter(|own| own.unit.is_some_and(|unit| unit.dimension == dimension))
                    .zip([0.0, 0.2, 0.3])
                    .collect();
            }
            (_, Some(Implied::Price)) => {
                let price = schema
                    .get_table_semantics(root)
                    .unit_price
                    .and_then(|column| Quantity::from_column(schema, column));
                options.extend(price.map(|price| (price, -0.05)));
            }
            _ => {
                let price = schema
                    .get_table_semantics(root)
                    .unit_price
                    .filter(|_| !schema.get_table_semantics(root).display.is_empty());
                options
                    .extend(price.and_then(|column| Quantity::from_column(schema, column)).map(|price| (price, 0.1)));
            }
        }
        options.iter_mut().for_each(|(quantity, cost)| {
            *cost -= Term::Quantity(quantity.clone())
                .list_columns()
                .first()
                .map_or(0.0, |column| self.evidence.get_column_bonus(*column))
        });
        self.chooser.choose(options)
    }

    /// The bounds hold for each row, or for the total of each of the question's subjects.
    fn bound_quantity(&mut self, operand: usize, bounds: &Bounds) -> Option<()> {
        let own = self.get_quantity(operand)?.clone();
        let quantity = bounds.unit.and_then(|unit| own.convert(unit)).unwrap_or(own);
        let is_fraction = bounds.unit.is_some_and(|unit| unit.dimension == UnitDimension::Fraction)
            && matches!(&quantity.expr, Expr::Column(own) if self.schema.profile(own.column).range.as_ref().is_some_and(|[_, high]| high.parse().is_ok_and(|high: f64| high <= 1.0)));
        let tests = bounds.tests.iter().map(|(comparison, value)| {
            (*comparison, value.map(|value| if is_fraction { value / 100.0 } else { value }))
        });
        let has_function = self
            .get_previous(operand.min(bounds.index))
            .is_some_and(|previous| self.is_keyword(previous, &[Keyword::Sum, Keyword::Average, Keyword::Median]));
        let entities: Vec<_> = self
            .list_unused()
            .into_iter()
            .filter(|index| self.get_entity(*index).is_some() || self.get_attribute(*index).is_some())
            .collect();
        let names_own_rows = entities.iter().any(|index| self.get_entity(*index) == Some(quantity.table))
            || self.items[operand].owner.is_some_and(|(table, _)| table == quantity.table);
        let has_subject =
            entities.iter().any(|index| *index < operand && self.get_entity(*index) != Some(quantity.table))
                || self.mentions(&[Keyword::Who, Keyword::Which]);
        let group_cost = match () {
            () if has_function && has_subject => -0.3,
            () if operand == bounds.index
                && entities
                    .iter()
                    .filter_map(|index| self.get_entity(*index))
                    .any(|table| !derive_quantities(self.schema, table, ConceptKind::Amount).is_empty()) =>
            {
                0.9
            }
            () if quantity.is_additive && has_subject && !names_own_rows => -0.2,
            () => 0.9,
        };
        if quantity.table == self.root && self.chooser.decide(group_cost, 0.0) {
            self.items[operand].thresholds =
                tests.map(|(comparison, value)| (comparison, to_threshold(value))).collect();
            self.replace(operand, Term::Quantity(quantity));
            if operand != bounds.index {
                self.consume(bounds.index);
            }
            return Some(());
        }
        let create_average = || {
            let average = Aggregate::new(Aggregation::Average, quantity.table, Some(quantity.expr.clone()));
            let measures = vec![Output { expr: average.into(), label: String::new() }];
            Expr::Scalar(Box::new(QueryPlan { measures, ..QueryPlan::new(quantity.table) }))
        };
        let tests = tests.map(|(comparison, value)| {
            Condition::Compare(quantity.expr.clone(), comparison, value.map_or_else(create_average, Expr::number))
        });
        let condition = Condition::All(tests.collect());
        self.items[bounds.index].owner = self.items[operand].owner;
        if operand != bounds.index {
            self.absorb(bounds.index, operand);
        }
        self.set_predicate(bounds.index, quantity.table, condition);
        self.compared.push(quantity);
        Some(())
    }
}

fn to_threshold(value: Option<f64>) -> Threshold {
    value.map_or(Threshold::Average, |value| Threshold::Value(Expr::number(value)))
}
