//! Breakdowns: entities, columns, time grains, date parts and buckets.

use rowcall_schema::ColumnRole;
use rowcall_sql::{ColumnId, TableId};

use super::builder::{Builder, DimensionKind, DimensionSource};
use crate::analysis::cue::{Cue, Keyword, Link};
use crate::analysis::grounding::{get_own_label, has_stem, join_words};
use crate::analysis::matching::compute_similarity;
use crate::analysis::term::{Quantity, Term};
use crate::analysis::vocabulary::VOCABULARY;
use crate::calendar::TimeUnit;
use crate::plan::{Comparison, Condition, DatePart, Dimension, Expr, Function, Operator, Output};

const BREAKDOWN_CUES: [Keyword; 3] = [Keyword::By, Keyword::Per, Keyword::Each];

impl Dimension {
    pub(super) fn of_expr(expr: Expr, label: &str) -> Self {
        let output_label = if matches!(expr, Expr::Column(_)) { "" } else { label };
        Self { label: label.into(), keys: Vec::new(), outputs: vec![Output { expr, label: output_label.into() }] }
    }

    pub(super) fn get_grain(&self) -> Option<TimeUnit> {
        self.outputs.iter().find_map(|output| if let Expr::Truncate(_, unit) = output.expr { Some(unit) } else { None })
    }
}

impl Builder<'_, '_> {
    pub fn can_be_dimension(&self, index: usize) -> bool {
        matches!(
            self.get_term(index),
            Some(Term::Entity { .. } | Term::Attribute(_) | Term::Cue(Cue::Unit(_) | Cue::Part(_)))
        )
    }

    pub fn read_dimensions(&mut self) -> Option<()> {
        for (index, column) in self.contrasts.clone() {
            let reference = self.bind_column(self.root, column, index)?;
            let dimension = Dimension::of_expr(Expr::Column(reference), &get_own_label(self.schema, column));
            self.push_dimension(dimension, DimensionSource { item: index, kind: DimensionKind::By, entity: None });
        }
        for index in self.list_unused() {
            match self.get_cue(index) {
                Some(Cue::Keyword(keyword)) if BREAKDOWN_CUES.contains(&keyword) => self.read_breakdown(index)?,
                Some(Cue::Keyword(Keyword::ByPrevious)) => {
                    let next = self
                        .get_next(index)
                        .filter(|next| self.has_link(*next, &[Link::Of]) && self.get_attribute(*next).is_some());
                    if let Some(operand) =
                        next.or(self.get_previous(index).filter(|previous| self.get_attribute(*previous).is_some()))
                    {
                        self.add_dimension(operand, DimensionKind::By)?;
                    }
                    self.consume(index);
                }
                Some(Cue::Grain(_)) => self.add_dimension(index, DimensionKind::Per)?,
                _ => {}
            }
        }
        if let Some(index) = self.take_keyword(&[Keyword::Trend]).filter(|_| self.find_grain().is_none()) {
            self.add_grain(TimeUnit::Month, index);
        }
        Some(())
    }

    fn read_breakdown(&mut self, cue: usize) -> Option<()> {
        let kind = if self.is_keyword(cue, &[Keyword::By]) { DimensionKind::By } else { DimensionKind::Per };
        let mut position = cue;
        loop {
            let is_operand = |next: &usize| {
                !self.is_modifier(*next)
                    || self.get_time(*next).is_some() && position == cue && self.get_next(*next).is_none()
            };
            let Some(operand) = self.list_after(position).find(is_operand) else { break };
            let is_first = position == cue;
            let is_listed = (position + 1..=operand).any(|between| self.has_link(between, &[Link::And]))
                && !(position + 1..operand).any(|between| self.is_period(between));
            let is_discrete = self.get_quantity(operand).is_some_and(
                |own| matches!(&own.expr, Expr::Elapsed(elapsed) if elapsed.is_whole && elapsed.unit == TimeUnit::Year),
            );
            let is_amount_of_time = self.ranking.is_some()
                && matches!(self.get_cue(operand), Some(Cue::Unit(_)))
                && self.is_plural(operand);
            let is_dimension = self.can_be_dimension(operand) && !is_amount_of_time
                || self.get_time(operand).is_some()
                || is_discrete && self.ranking.is_none();
            // "Top stores by orders" and "by order count" name a measure.
            let is_counted = self.get_next(operand).is_some_and(|next| {
                self.is_keyword(next, &[Keyword::Count, Keyword::Rate, Keyword::Sum])
                    && self.are_adjacent(operand, next)
            });
            let is_measure = self.get_entity(operand).is_some_and(|table| {
                let is_ranked = self.ranking.is_some_and(|ranking| {
                    ranking.subject.is_some_and(|subject| self.get_entity(subject) != Some(table))
                }) || self.mentions(&[Keyword::Sort]);
                is_counted || table == self.root && kind == DimensionKind::By && (is_ranked || self.is_plural(operand))
            });
            if !is_dimension
                || is_measure
                || !is_first && !is_listed
                || self.ranking.is_some_and(|ranking| ranking.subject == Some(operand))
            {
                if is_first
                    && self.get_next(cue) == Some(operand)
                    && !self.is_keyword(operand, &[Keyword::Which])
                    && (is_measure || self.get_quantity(operand).is_some() || self.get_cue(operand).is_some())
                    && kind == DimensionKind::By
                {
                    self.replace(cue, Term::Cue(Cue::Keyword(Keyword::Sort)));
                }
                break;
            }
            self.consume(cue);
            self.add_dimension(operand, kind)?;
            position = operand;
        }
        Some(())
    }

    pub fn find_grain(&self) -> Option<TimeUnit> {
        self.plan.dimensions.iter().rev().find_map(Dimension::get_grain)
    }

    pub fn add_grain(&mut self, unit: TimeUnit, item: usize) {
        let dimension = Dimension::of_expr(Expr::Truncate(Box::new(Expr::EventTime), unit), unit.name());
        self.push_dimension(dimension, DimensionSource { item, kind: DimensionKind::By, entity: None });
    }

    pub fn push_dimension(&mut self, dimension: Dimension, source: DimensionSource) {
        if !self.plan.dimensions.contains(&dimension) {
            let position = if source.kind == DimensionKind::Subject && self.ranking.is_none() {
                0
            } else {
                self.plan.dimensions.len()
            };
            self.plan.dimensions.insert(position, dimension);
            self.dimension_sources.insert(position, source);
        }
    }

    pub fn add_dimension(&mut self, index: usize, kind: DimensionKind) -> Option<()> {
        let (label, entity) = (self.get_label(index), self.get_entity(index));
        let part = |part| Expr::Part(Box::new(Expr::EventTime), part);
        let dimension = match self.get_term(index)?.clone() {
            _ if let Some(column) = self.get_time(index) => {
                self.named_time = Some(self.bind_column(self.root, column, index)?);
                Dimension::of_expr(Expr::Truncate(Box::new(Expr::EventTime), TimeUnit::Day), "day")
            }
            Term::Cue(Cue::Unit(TimeUnit::Hour) | Cue::Part(DatePart::Hour) | Cue::Grain(TimeUnit::Hour)) => {
                Dimension::of_expr(part(DatePart::Hour), "hour")
            }
            Term::Cue(Cue::Unit(unit) | Cue::Grain(unit)) if unit > TimeUnit::Hour => {
                Dimension::of_expr(Expr::Truncate(Box::new(Expr::EventTime), unit), unit.name())
            }
            Term::Cue(Cue::Part(DatePart::Weekday)) => Dimension {
                keys: vec![part(DatePart::Weekday)],
                ..Dimension::of_expr(part(DatePart::WeekdayName), "weekday")
            },
            Term::Cue(Cue::Part(own)) => Dimension::of_expr(part(own), &label),
            Term::Entity { table, role } => {
                let is_each_row = table == self.root && role.is_none() && kind == DimensionKind::Subject;
                self.chooser.penalize(if is_each_row { 1.0 } else { 0.0 });
                self.create_entity_dimension(table, index)?
            }
            Term::Attribute(column) if self.identifies_rows(column) => {
                let mut dimension = self.create_entity_dimension(column.table, index)?;
                if !self.schema.get_table_semantics(column.table).display.contains(&column) {
                    dimension.outputs = vec![Output {
                        expr: Expr::Column(self.bind_column(self.root, column, index)?),
                        label: String::new(),
                    }];
                }
                dimension
            }
            Term::Attribute(column) => {
                let semantics = self.schema.get_column_semantics(column);
                let has_many_values = self.schema.profile(column).is_unique && column.table == self.root;
                self.chooser.penalize(if has_many_values { 0.8 } else { 0.0 });
                Dimension::of_expr(
                    Expr::Column(self.bind_column(self.root, column, index)?),
                    &join_words(&semantics.words),
                )
            }
            Term::Quantity(quantity) => Dimension::of_expr(
                self.choose_route(self.root, quantity.table, index)?.apply(quantity.expr),
                &quantity.label,
            ),
            _ => return None,
        };
        let is_amount_of_time = matches!(self.get_cue(index), Some(Cue::Unit(_)))
            && self.is_plural(index)
            && kind == DimensionKind::Subject;
        let is_ranked = self.get_previous(index).is_some_and(|previous| self.is_keyword(previous, &[Keyword::Which]))
            || self.ranking.is_some_and(|ranking| ranking.count.is_some() || ranking.implies.is_some());
        self.chooser.penalize(if is_amount_of_time && !is_ranked { 1.2 } else { 0.0 });
        self.consume(index);
        self.push_dimension(dimension, DimensionSource { item: index, kind, entity });
        Some(())
    }

    fn identifies_rows(&self, column: ColumnId) -> bool {
        let semantics = self.schema.get_table_semantics(column.table);
        column.table != self.root
            && (semantics.display == [column] || self.schema.get_column_semantics(column).role == ColumnRole::Key)
    }

    /// Grouped by its key and shown by its name.
    pub fn create_entity_dimension(&mut self, table: TableId, index: usize) -> Option<Dimension> {
        let (semantics, route) = (self.schema.get_table_semantics(table), self.choose_route(self.root, table, index)?);
        let to_expr = |column: &ColumnId| Expr::Column(route.to_reference(*column));
        let (keys, shown) = if semantics.display.is_empty() {
            (&[][..], &semantics.key)
        } else {
            (&semantics.key[..], &semantics.display)
        };
        let is_unique = |column: &ColumnId| self.schema.catalog[*column].is_unique || keys.contains(column);
        let label = match *self.items[index].term {
            Term::Entity { role: Some(role), .. } => get_own_label(self.schema, role),
            _ => semantics.get_label(),
        };
        let is_name = |column: &ColumnId| {
            shown.len() == 1
                && ["name", "title", "description"]
                    .contains(&&*join_words(&self.schema.get_column_semantics(*column).words))
        };
        let outputs = shown
            .iter()
            .map(|column| Output {
                expr: to_expr(column),
                label: if is_name(column) { label.clone() } else { String::new() },
            })
            .collect::<Vec<_>>();
        let keys = keys.iter().filter(|_| !shown.iter().any(is_unique)).map(to_expr).collect();
        (!outputs.is_empty()).then_some(Dimension { label, keys, outputs })
    }

    /// The entities and columns that are left over are what the question asks about.
    pub fn read_subjects(&mut self) -> Option<()> {
        if let Some(subject) =
            self.ranking.and_then(|ranking| ranking.subject).filter(|subject| !self.items[*subject].is_used)
        {
            self.add_dimension(subject, DimensionKind::Subject)?;
        }
        let has_subject =
            |builder: &Self| builder.dimension_sources.iter().any(|source| source.kind == DimensionKind::Subject);
        let needs_subject = self.ranking.is_some() && self.base.is_none()
            || !self.plan.having.is_empty()
            || self.mentions(&[Keyword::Sort, Keyword::Who]) && self.plan.dimensions.is_empty();
        for index in self.list_unused().into_iter().filter(|index| self.can_be_dimension(*index)).collect::<Vec<_>>() {
            let is_asked =
                self.list_before(index).find(|previous| !self.is_modifier(*previous)).is_some_and(|previous| {
                    self.is_keyword(previous, &[Keyword::Which, Keyword::List, Keyword::Versus, Keyword::Sort])
                });
            let is_first = self.measure_items.iter().all(|item| *item > index);
            if self.get_attribute(index).is_some_and(|column| self.attach_to_subject(index, column)) {
                continue;
            }
            let cost = match self.get_term(index)? {
                Term::Entity { table, role: None } if *table == self.root => continue,
                _ if needs_subject && !has_subject(self) => {
                    if is_first {
                        0.0
                    } else {
                        0.3
                    }
                }
                _ if is_asked && is_first => 0.1,
                Term::Entity { .. }
                    if is_first
                        && self.is_plural(index)
                        && self.measure_items.iter().any(|item| self.has_link(*item, &[Link::With, Link::And])) =>
                {
                    0.1
                }
                Term::Attribute(column) if self.schema.get_column_semantics(*column).categories.is_empty() => 1.1,
                Term::Attribute(_) => 0.5,
                Term::Cue(Cue::Unit(_)) => 1.5,
                _ => 0.9,
            };
            if self.chooser.decide(cost, 0.3) {
                self.add_dimension(index, DimensionKind::Subject)?;
            }
        }
        if needs_subject && self.plan.dimensions.is_empty()
            || self.ranking.is_some() && self.mentions(&[Keyword::Who]) && !has_subject(self) && self.base.is_none()
        {
            let (dimension, source) = self.choose_person()?;
            self.push_dimension(dimension, source);
        }
        Some(())
    }

    /// "With their emails": another column of an entity that is shown already.
    fn attach_to_subject(&mut self, index: usize, column: ColumnId) -> bool {
        let Some(position) = self.dimension_sources.iter().position(|source| source.entity == Some(column.table))
        else {
            return false;
        };
        let outputs = &mut self.plan.dimensions[position].outputs;
        let Some(Expr::Column(first)) = outputs.first().map(|output| &output.expr) else { return false };
        let expr = Expr::Column(crate::plan::ColumnRef { column, via: first.via.clone() });
        if outputs.iter().all(|output| output.expr != expr) {
            outputs.push(Output { expr, label: String::new() });
        }
        self.consume(index);
        true
    }

    /// "Who" is one of the people that the root's rows refer to.
    pub fn choose_person(&mut self) -> Option<(Dimension, DimensionSource)> {
        let is_who = |index: &usize| matches!(*self.items[*index].term, Term::Cue(Cue::Keyword(Keyword::Who)));
        let index = (0..self.items.len()).find(is_who).or(self.ranking.map(|ranking| ranking.index))?;
        let tree = self.paths.get(self.root);
        let to_option = |table: &TableId| {
            let path = tree.list_paths(*table).find(|path| !path.steps.is_empty() && !path.can_repeat_rows())?;
            let noun = &self.schema.get_table_semantics(*table).noun;
            let is_verb =
                self.analysis.tokens.iter().any(|token| noun.iter().any(|word| compute_similarity(token, word) > 0.0));
            // Money is owed and spent by customers, and work is done by staff.
            let is_customer = has_stem(noun, &VOCABULARY.person_stems[..2]);
            let is_about_money = self
                .items
                .iter()
                .any(|item| matches!(&*item.term, Term::Quantity(quantity) if quantity.is_money && quantity.is_flow));
            let role_cost = if is_verb {
                -0.3
            } else if is_customer == is_about_money {
                0.0
            } else {
                0.08
            };
            self.is_person(*table)
                .then(|| (*table, 0.01 * path.cost as f32 + role_cost - 2.0 * self.evidence.get_table_bonus(*table)))
        };
        let options: Vec<_> = self.analysis.tables.iter().filter_map(to_option).collect();
        let table = self.chooser.choose(options)?;
        self.chooser.penalize(if self.mentions(&[Keyword::Who]) { 0.0 } else { 0.6 });
        Some((
            self.create_entity_dimension(table, index)?,
            DimensionSource { item: index, kind: DimensionKind::Subject, entity: Some(table) },
        ))
    }

    pub fn is_person(&self, table: TableId) -> bool {
        let semantics = self.schema.get_table_semantics(table);
        semantics.is_person
            || has_stem(&semantics.noun[semantics.noun.len().saturating_sub(1)..], &VOCABULARY.person_stems)
    }

    /// "Under 50, 50 to 100, over 100", or "in bands of 10".
    pub fn read_buckets(&mut self) -> Option<()> {
        let numbers: Vec<_> =
            self.list_unused().into_iter().filter(|index| self.get_number(*index).is_some()).collect();
        let cue = self.find_keyword(&[Keyword::Bucket]);
        if numbers.len() < 3 && (cue.is_none() || numbers.is_empty()) {
            return None;
        }
        let (first, last) = (numbers[0], numbers[numbers.len() - 1]);
        let unit = (first..=last + 1).find_map(|index| self.get_unit(index));
        let before =
            self.list_before(first).chain(self.list_after(last)).filter(|index| self.get_quantity(*index).is_some());
        let operand = self.chooser.choose(
            before
                .zip([0.0, 0.5])
                .filter(|(index, _)| {
                    unit.is_none_or(|unit| {
                        self.get_quantity(*index).is_some_and(|own| !own.is_money || own.convert(unit).is_some())
                    })
                })
                .map(|(index, cost)| (Some(index), cost))
                .chain([(None, 0.7)])
                .collect::<Vec<_>>(),
        )?;
        let quantity: Quantity = match operand {
            Some(operand) => self.get_quantity(operand)?.clone(),
            None if let Some(late) = self.find_keyword(&[Keyword::Late, Keyword::Overdue]) => {
                self.read_lateness_amount(late)?
            }
            None if unit.is_some_and(|unit| unit.dimension == rowcall_schema::UnitDimension::Time) => {
                self.choose_implied_duration(first)?
            }
            None => self.choose_implied_quantity(None, unit.map(|unit| unit.dimension))?,
        };
        let quantity = unit.and_then(|unit| quantity.convert(unit)).unwrap_or(quantity);
        let value = self.choose_route(self.root, quantity.table, operand.unwrap_or(first))?.apply(quantity.expr);
        let expr = match numbers[..] {
            [only] => {
                let width = Expr::number(self.get_number(only)?);
                Expr::Call(Function::Floor, vec![value.combine(Operator::Divide, width.clone())])
                    .combine(Operator::Multiply, width)
            }
            _ => self.create_buckets(&numbers, &value)?,
        };
        let is_part = |builder: &Self, index: usize| {
            matches!(builder.get_cue(index), Some(Cue::Compare(..) | Cue::CompareSuffix(_)))
                || builder.get_unit(index).is_some()
        };
        let parts: Vec<_> = (first.saturating_sub(1)..(last + 3).min(self.items.len()))
            .filter(|index| (first..=last).contains(index) || is_part(self, *index))
            .collect();
        let by = self
            .get_previous(operand.or(cue).unwrap_or(first))
            .filter(|previous| self.is_keyword(*previous, &BREAKDOWN_CUES));
        parts.into_iter().chain(cue).chain(operand).chain(by).for_each(|index| self.consume(index));
        self.counts_by_default = true;
        self.push_dimension(
            Dimension::of_expr(expr, &format!("{} range", quantity.label)),
            DimensionSource { item: first, kind: DimensionKind::By, entity: None },
        );
        Some(())
    }

    fn create_buckets(&self, numbers: &[usize], value: &Expr) -> Option<Expr> {
        let mut bounds: Vec<(f64, Comparison)> = Vec::new();
        for (position, &index) in numbers.iter().enumerate() {
            let (number, before) =
                (self.get_number(index)?, self.get_previous(index).and_then(|previous| self.get_cue(previous)));
            let comparison = match before {
                Some(Cue::Compare(Comparison::Greater | Comparison::LessOrEqual, _)) => Comparison::LessOrEqual,
                Some(Cue::Compare(..)) => Comparison::Less,
                _ if self.has_link(index, &[Link::To]) => Comparison::LessOrEqual,
                _ if position == 0 && numbers.get(1).is_some_and(|next| self.has_link(*next, &[Link::To])) => continue,
                _ => Comparison::Less,
            };
            match bounds.last_mut() {
                // "To 100, 100 and over" and "to 99, 100 and over" are one bound each.
                Some(last) if last.0 == number => {
                    last.1 = if before.is_some() && comparison == Comparison::LessOrEqual {
                        comparison
                    } else {
                        Comparison::Less
                    }
                }
                Some(last)
                    if last.1 == Comparison::LessOrEqual
                        && comparison == Comparison::Less
                        && number - last.0 <= 1.0 =>
                {
                    *last = (number, comparison)
                }
                _ => bounds.push((number, comparison)),
            }
        }
        let to_branch = |(position, (bound, comparison)): (usize, &(f64, Comparison))| {
            let word = if *comparison == Comparison::Less { "under" } else { "up to" };
            let label = position.checked_sub(1).map_or_else(
                || format!("{word} {bound}"),
                |lower| {
                    format!(
                        "{} to {}{bound}",
                        bounds[lower].0,
                        if *comparison == Comparison::Less { "under " } else { "" }
                    )
                },
            );
            (
                Condition::Compare(value.clone(), *comparison, Expr::number(bound)),
                Expr::Text(format!("{}: {label}", position + 1)),
            )
        };
        let (highest, comparison) = *bounds.last()?;
        let label =
            if comparison == Comparison::Less { format!("{highest} and over") } else { format!("over {highest}") };
        let top = (
            Condition::Compare(value.clone(), comparison.negate(), Expr::number(highest)),
            Expr::Text(format!("{}: {label}", bounds.len() + 1)),
        );
        bounds
            .is_sorted_by(|a, b| a.0 < b.0)
            .then(|| Expr::Case(bounds.iter().enumerate().map(to_branch).chain([top]).collect(), None))
    }
}
