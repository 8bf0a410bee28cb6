//! The quantities that a table has: stored ones, and those that its columns imply.

use rowcall_schema::{SchemaContext, Unit, UnitDimension};
use rowcall_sql::{ColumnId, TableId};

use super::cue::ConceptKind;
use super::grounding::{has_stem, list_current_predicates, list_statuses};
use super::term::{Predicate, Quantity};
use super::vocabulary::VOCABULARY;
use crate::plan::{
    Aggregate, Aggregation, Comparison, Condition, Elapsed, Expr, Function, Operator, Output, QueryPlan,
};

impl Quantity {
    /// Money in cents is given in whole units.
    pub fn from_column(schema: &SchemaContext, column: ColumnId) -> Option<Self> {
        let semantics = schema.get_column_semantics(column);
        let number = semantics.as_number()?;
        let label_words = semantics.words.iter().filter(|word| !number.is_money || Unit::find(&word.written).is_none());
        let label_words = label_words.map(|word| Unit::find(&word.written).map_or(&*word.meant, |unit| unit.name()));
        let stored = Self {
            table: column.table,
            expr: column.into(),
            label: label_words.collect::<Vec<_>>().join(" "),
            unit: number.unit,
            is_money: number.is_money,
            is_additive: number.is_additive,
            is_flow: false,
            base: None,
            implied_filter: has_stem(&semantics.words, &VOCABULARY.recurring_stems)
                .then(|| Some(list_current_predicates(schema, column.table).into_iter().next()?.0.condition))
                .flatten()
                .or_else(|| select_latest_snapshot(schema, column.table)),
        };
        Some(match number.unit.filter(|unit| unit.dimension == UnitDimension::Money) {
            Some(unit) => Self { expr: scale(stored.expr, unit.size), unit: None, ..stored },
            None => stored,
        })
    }

    /// `None` if its own unit is unknown, or measures something else.
    pub fn convert(&self, target: &'static Unit) -> Option<Self> {
        if self.is_money && target.dimension == UnitDimension::Money {
            return Some(Self { expr: scale(self.expr.clone(), 1.0 / target.size), ..self.clone() });
        }
        let own = self.unit.filter(|own| own.dimension == target.dimension)?;
        let mut converted = Self { unit: Some(target), ..self.clone() };
        let time_unit =
            crate::calendar::TimeUnit::ALL.into_iter().find(|unit| unit.second_count() as f64 == target.size);
        match (&mut converted.expr, time_unit) {
            (Expr::Elapsed(elapsed), Some(unit)) => {
                (elapsed.is_whole, elapsed.unit) = (elapsed.is_whole && unit == elapsed.unit, unit)
            }
            _ => converted.expr = scale(converted.expr, own.size / target.size),
        }
        let mut words: Vec<_> = self.label.split(' ').collect();
        match words.iter().position(|word| Unit::find(word) == Some(own)) {
            Some(position) => words[position] = target.name(),
            None => words.push(target.name()),
        }
        converted.label = words.join(" ");
        Some(converted)
    }
}

fn scale(expr: Expr, factor: f64) -> Expr {
    let tidy = |number: f64| Expr::number((number * 1e9).round() / 1e9);
    match factor {
        1.0 => expr,
        ..1.0 => expr.combine(Operator::Divide, tidy(1.0 / factor)),
        _ => expr.combine(Operator::Multiply, tidy(factor)),
    }
}

/// The ways in which `table` may hold a concept, each with its cost.
pub(crate) fn derive_quantities(schema: &SchemaContext, table: TableId, kind: ConceptKind) -> Vec<(Quantity, f32)> {
    let semantics = schema.get_table_semantics(table);
    let stored = |column: ColumnId| Quantity::from_column(schema, column);
    let money = |expr: Expr, label: &str| Quantity {
        table,
        expr,
        label: label.into(),
        unit: None,
        is_money: true,
        is_additive: true,
        is_flow: false,
        base: None,
        implied_filter: select_latest_snapshot(schema, table),
    };
    let best_amount =
        || derive_quantities(schema, table, ConceptKind::Amount).into_iter().min_by(|a, b| a.1.total_cmp(&b.1));
    match kind {
        ConceptKind::Amount | ConceptKind::Receipts => {
            let amounts = semantics.amounts.iter().take(3).zip([0.0, 0.45, 0.7]).filter_map(|(column, cost)| {
                let is_side = schema.get_column_semantics(*column).is_side_amount(&semantics.noun);
                let mut children = schema
                    .joins
                    .of(table)
                    .filter(|join| join.to() == table)
                    .map(|join| schema.get_table_semantics(join.from()));
                let has_priced_lines = children.any(|child| child.quantity.and(child.unit_price).is_some());
                let side_cost = if semantics.amounts.len() == 1 && semantics.unit_price.is_none() && !has_priced_lines {
                    0.2
                } else {
                    1.1
                };
                Some((stored(*column)?, cost + if is_side { side_cost } else { 0.0 }))
            });
            let mut found: Vec<_> = amounts.collect();
            let has_main_amount = found.first().is_some_and(|(_, cost)| *cost == 0.0);
            let parts = semantics.list_amount_parts().filter_map(stored).map(|part| part.expr);
            if let Some(sum) = parts.reduce(|sum, part| sum.combine(Operator::Add, part)) {
                found.iter_mut().for_each(|(_, cost)| *cost += 0.3);
                found.push((money(sum, "cost"), 0.0));
            }
            let extended = extend_by_quantity(schema, table, |of| schema.get_table_semantics(of).unit_price);
            let at_cost = extend_by_quantity(schema, table, |of| schema.get_table_semantics(of).unit_cost)
                .filter(|_| !has_main_amount);
            found.extend(at_cost.map(|(cost, _)| (money(cost, "cost"), if extended.is_some() { 0.7 } else { 0.3 })));
            if let Some((gross, is_own)) = extended {
                let is_stock = !semantics.display.is_empty()
                    && semantics.times.iter().all(|time| {
                        schema.get_column_semantics(*time).as_time() == Some(rowcall_schema::TimeRole::Audit)
                    });
                let cost = if has_main_amount {
                    0.8
                } else if is_stock {
                    0.3
                } else {
                    0.05
                } + if is_own { 0.0 } else { 0.2 };
                found.push((money(apply_discount(schema, table, gross), "amount"), cost));
            } else if let Some(price) = semantics.unit_price.and_then(stored) {
                // With no quantity, a row is one unit: a ticket, say.
                let is_catalogue = !semantics.display.is_empty() || has_main_amount;
                found.push((Quantity { is_additive: true, ..price }, if is_catalogue { 1.0 } else { 0.3 }));
            }
            let failed = schema.catalog.columns_of(table).flat_map(|column| {
                list_statuses(schema, column, &VOCABULARY.failed_status_stems)
                    .map(move |status| Predicate::for_value(column, status).negate().condition)
            });
            let is_payment = VOCABULARY.concepts.iter().any(|concept| {
                concept.kind == ConceptKind::Receipts && has_stem(&semantics.noun, &concept.table_stems)
            });
            if let Some(filter) = failed.filter(|_| is_payment).reduce(|all, next| Condition::All(vec![all, next])) {
                found.iter_mut().for_each(|(amount, _)| amount.implied_filter = Some(filter.clone()));
            }
            found
        }
        ConceptKind::Quantity => Vec::from_iter(semantics.quantity.and_then(stored).map(|quantity| (quantity, 0.0))),
        ConceptKind::Price => Vec::from_iter(
            semantics
                .unit_price
                .and_then(stored)
                .map(|price| (price, if semantics.display.is_empty() { 0.4 } else { 0.0 })),
        ),
        ConceptKind::Nights => {
            let nights = count_nights(schema, table).map(|expr| Quantity {
                is_money: false,
                unit: Unit::find("days"),
                ..money(expr, "nights")
            });
            Vec::from_iter(nights.map(|nights| (nights, 0.0)))
        }
        ConceptKind::CostOfGoods => {
            let total_cost =
                semantics.unit_cost.filter(|column| semantics.amounts.first() != Some(column)).and_then(stored);
            let extended = || extend_by_quantity(schema, table, |of| schema.get_table_semantics(of).unit_cost);
            let cost = total_cost.filter(|cost| cost.is_additive).map(|cost| cost.expr).or_else(|| Some(extended()?.0));
            Vec::from_iter(cost.map(|expr| (money(expr, "cost"), 0.0)))
        }
        ConceptKind::Profit => {
            let of_sales = best_amount().zip(derive_quantities(schema, table, ConceptKind::CostOfGoods).pop());
            let of_sales = of_sales.map(|((amount, cost), (expense, _))| (amount, expense, cost));
            let of_unit = || Some((stored(semantics.unit_price?)?, stored(semantics.unit_cost?)?, 0.3));
            let profit = of_sales.filter(|(.., cost)| *cost < 0.8).or_else(of_unit).map(|(amount, expense, cost)| {
                let expr = amount.expr.clone().combine(Operator::Subtract, expense.expr);
                (Quantity { is_additive: amount.is_additive, base: Some(amount.expr), ..money(expr, "profit") }, cost)
            });
            Vec::from_iter(profit)
        }
        ConceptKind::Balance => {
            let is_paid = |column: &&ColumnId| {
                schema.get_column_semantics(**column).words.iter().any(|word| word.meant == "paid")
            };
            let parts = best_amount().zip(semantics.amounts.iter().skip(1).find(is_paid).copied().and_then(stored));
            let balance = parts.map(|((amount, _), paid)| amount.expr.combine(Operator::Subtract, paid.expr));
            let is_balance = |column: &&ColumnId| {
                schema
                    .get_column_semantics(**column)
                    .words
                    .iter()
                    .any(|word| ["balance", "outstanding", "owed", "arrears"].contains(&&*word.meant))
            };
            let own = semantics.amounts.iter().find(is_balance).copied().and_then(stored).map(|balance| (balance, 0.0));
            let unpaid = best_amount().zip(list_current_predicates(schema, table).into_iter().next());
            let unpaid = unpaid.map(|((amount, cost), (open, _))| {
                (Quantity { implied_filter: Some(open.condition), ..amount }, cost + 0.35)
            });
            own.into_iter().chain(balance.map(|expr| (money(expr, "balance"), 0.2))).chain(unpaid).collect()
        }
    }
}

pub(super) fn select_latest_snapshot(schema: &SchemaContext, table: TableId) -> Option<Condition> {
    let time = Expr::from(schema.get_table_semantics(table).snapshot_time?);
    let latest =
        Output { expr: Aggregate::new(Aggregation::Maximum, table, Some(time.clone())).into(), label: String::new() };
    Some(Condition::Compare(
        time,
        Comparison::Equal,
        Expr::Scalar(Box::new(QueryPlan { measures: vec![latest], ..QueryPlan::new(table) })),
    ))
}

fn count_nights(schema: &SchemaContext, table: TableId) -> Option<Expr> {
    let (start, end) = schema.get_table_semantics(table).interval?;
    Some(Expr::Elapsed(Box::new(Elapsed {
        start: start.into(),
        end: end.into(),
        unit: crate::calendar::TimeUnit::Day,
        is_whole: true,
    })))
}

/// The quantity times a price or cost of this table or a parent, and whether that is this table's own.
fn extend_by_quantity(
    schema: &SchemaContext,
    table: TableId,
    find_column: impl Fn(TableId) -> Option<ColumnId>,
) -> Option<(Expr, bool)> {
    let parents = schema.joins.of(table).filter(|join| join.from() == table).map(|join| join.to());
    [table].into_iter().chain(parents).filter_map(find_column).find_map(|price| {
        // "Per litre" and "hourly" say what the price is of, and a plain rate is for an hour.
        let words = &schema.get_column_semantics(price).words;
        let named_unit = words.iter().find_map(|word| {
            Unit::find(&word.terms[0])
                .or(Unit::find(&word.written))
                .filter(|unit| unit.dimension != UnitDimension::Money)
        });
        let counted = schema.get_table_semantics(table).quantity.map(Expr::from);
        let unit = named_unit.or_else(|| {
            Unit::find("hours").filter(|_| counted.is_none() && words.iter().any(|word| word.meant == "rate"))
        });
        let mut stored = schema.catalog.columns_of(table).filter_map(|column| Quantity::from_column(schema, column));
        let measured = unit
            .and_then(|unit| stored.find_map(|own| own.convert(unit).filter(|own| own.is_additive && !own.is_money)));
        let is_daily = words.iter().any(|word| ["night", "day", "daili"].contains(&&*word.terms[1]));
        let quantity = measured
            .map(|own| own.expr)
            .or_else(|| count_nights(schema, table).filter(|_| is_daily && counted.is_none()))
            .or(counted)?;
        Some((quantity.combine(Operator::Multiply, Quantity::from_column(schema, price)?.expr), price.table == table))
    })
}

/// A discount is a fraction, a percentage or an amount, as its name and its range tell.
fn apply_discount(schema: &SchemaContext, table: TableId, gross: Expr) -> Expr {
    let Some(column) = schema.get_table_semantics(table).discount else { return gross };
    let (profile, Some(mut discount)) = (schema.profile(column), Quantity::from_column(schema, column)) else {
        return gross;
    };
    if profile.null_share > 0.0 {
        discount.expr = Expr::Call(Function::Coalesce, vec![discount.expr, Expr::number(0)]);
    }
    let maximum = profile.range.as_ref().and_then(|[_, maximum]| maximum.parse::<f64>().ok()).unwrap_or(0.0);
    let fraction = match () {
        () if maximum <= 1.0 => discount.expr,
        () if !discount.is_additive => discount.expr.combine(Operator::Divide, Expr::number(100)),
        () => return gross.combine(Operator::Subtract, discount.expr),
    };
    gross.combine(Operator::Multiply, Expr::number(1).combine(Operator::Subtract, fraction))
}
