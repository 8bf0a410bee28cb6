//! Plans that list rows.

use rowcall_sql::ColumnId;

use super::builder::{Builder, DimensionKind, DimensionSource};
use crate::analysis::cue::{Cue, Implied, Keyword, Link};
use crate::analysis::term::Term;
use crate::plan::{Condition, Dimension, Expr, Output, SortKey};

impl Builder<'_, '_> {
    /// Whether the question asks for rows, and not for a figure about them.
    pub fn decide_listing(&mut self) -> bool {
        let unused = self.list_unused();
        let is_aggregating = |index: &usize| {
            self.get_function(*index).is_some()
                || !self.items[*index].thresholds.is_empty()
                || matches!(self.get_cue(*index), Some(Cue::GrowthOver(_)))
                || self.is_keyword(
                    *index,
                    &[Keyword::Share, Keyword::Rate, Keyword::Ratio, Keyword::Growth, Keyword::RunningTotal],
                )
        };
        let is_how_much = |index: &usize| {
            self.is_keyword(*index, &[Keyword::HowMuch])
                && unused.iter().any(|own| self.get_quantity(*own).is_some_and(|own| !own.is_additive))
        };
        if unused.iter().any(|index| is_aggregating(index) && !is_how_much(index))
            || self.counts_by_default
            || self.moving_average.is_some()
        {
            return false;
        }
        let is_own =
            |index: usize| matches!(*self.items[index].term, Term::Entity { table, role: None } if table == self.root);
        let names_rows = unused.iter().any(|index| is_own(*index))
            || self.dimension_sources.iter().any(|source| is_own(source.item));
        let has_attribute =
            unused.iter().any(|index| self.get_attribute(*index).is_some()) || self.mentions(&[Keyword::When]);
        let has_total =
            unused.iter().any(|index| self.get_quantity(*index).is_some_and(|quantity| quantity.is_additive));
        let has_quantity = unused.iter().any(|index| self.get_quantity(*index).is_some());
        let display = &self.schema.get_table_semantics(self.root).display;
        let names_one_row = unused
            .iter()
            .filter_map(|index| self.get_predicate(*index)?.column)
            .any(|column| display.contains(&column) || self.schema.get_table_semantics(self.root).key == [column]);
        let is_asked = self.mentions(&[Keyword::List, Keyword::Who, Keyword::Sort])
            || unused.iter().any(|index| {
                self.is_keyword(*index, &[Keyword::Which])
                    && self.list_after(*index).find(|next| !self.is_modifier(*next)).is_some_and(is_own)
            });
        let (has_period, has_filter) = (
            unused.iter().any(|index| self.is_period(*index)),
            unused.iter().any(|index| self.get_predicate(*index).is_some()),
        );
        let has_category = !names_rows
            && unused
                .iter()
                .filter_map(|index| self.get_attribute(*index))
                .any(|column| !self.schema.get_column_semantics(column).categories.is_empty());
        let is_upcoming = self.items.iter().any(|item| matches!(*item.term, Term::Period(mention) if mention.period.start >= Some(self.analysis.today.into())));
        let asks_for_parent = unused.iter().any(|index| {
            self.is_keyword(*index, &[Keyword::Which, Keyword::List])
                && self
                    .list_after(*index)
                    .find(|next| !self.is_modifier(*next))
                    .is_some_and(|next| self.get_entity(next).is_some())
        });
        let is_asked = is_asked
            || asks_for_parent
            || !has_quantity
                && !has_period
                && unused.first().is_some_and(|first| self.is_keyword(*first, &[Keyword::Which]));
        let cost: f32 = match self.ranking {
            Some(ranking) if ranking.implies == Some(Implied::Count) => return false,
            Some(ranking) if ranking.subject.is_some_and(is_own) => -1.0,
            Some(ranking) if ranking.subject.is_none() => {
                if self.is_person(self.root) {
                    -0.2
                } else {
                    0.6
                }
            }
            Some(ranking)
                if ranking.subject.and_then(|subject| self.get_attribute(subject)).is_some_and(|column| {
                    display.contains(&column) || self.schema.profile(column).is_unique && column.table == self.root
                }) =>
            {
                -0.5
            }
            Some(_) => {
                if has_quantity && !has_total {
                    0.4
                } else {
                    0.9
                }
            }
            None if self.dimension_sources.iter().any(|source| is_own(source.item))
                && self.dimension_sources.len() == 1 =>
            {
                -0.3
            }
            None if !self.plan.dimensions.is_empty() => {
                if has_attribute && !has_quantity && !names_rows {
                    0.5
                } else {
                    return false;
                }
            }
            None if names_one_row
                && !(has_total && (has_period || self.schema.get_table_semantics(self.root).display.is_empty())) =>
            {
                -0.4
            }
            None if self.mentions(&[Keyword::Who]) && !has_total => -0.8,
            None if has_category
                && !has_quantity
                && !self.mentions(&[Keyword::List, Keyword::Distinct, Keyword::Which]) =>
            {
                0.9
            }
            None if is_upcoming && !has_total => -0.3,
            None if has_total && !has_attribute => {
                if names_rows && is_asked && !has_period {
                    -0.1
                } else {
                    0.8
                }
            }
            None if is_asked || has_attribute => -0.5,
            None if has_quantity && !names_rows => 0.3,
            None if self.related_table.is_some() || !self.compared.is_empty() => -0.4,
            None if !names_rows && self.schema.get_table_semantics(self.root).display.is_empty() => 0.8,
            None if has_period || !has_filter => 0.3,
            None => -0.05,
        };
        self.chooser.decide(cost.max(0.0), (-cost).max(0.0))
    }

    pub fn build_listing(&mut self) -> Option<()> {
        self.read_periods()?;
        let mut order = self.read_row_order()?;
        let names_rows = self
            .list_unused()
            .into_iter()
            .any(|index| self.get_entity(index) == Some(self.root) && !self.has_link(index, &[Link::Of]));
        let mut outputs = Vec::new();
        for index in self.list_unused() {
            match self.get_term(index)?.clone() {
                Term::Attribute(column) => outputs.extend(self.create_attribute_outputs(column, index)?),
                Term::Quantity(quantity) if self.paths.is_parent(self.root, quantity.table) => {
                    let expr = self.choose_route(self.root, quantity.table, index)?.apply(quantity.expr);
                    outputs.push(Dimension::of_expr(expr, &quantity.label).outputs.remove(0));
                }
                Term::Entity { table, role }
                    if (table != self.root || role.is_some()) && self.paths.is_parent(self.root, table) && {
                        let is_first = self.list_before(index).all(|earlier| self.get_entity(earlier).is_none())
                            && self.mentions(&[Keyword::Which, Keyword::Who, Keyword::List]);
                        self.chooser.decide(if is_first { 0.0 } else { 0.3 }, 0.2)
                    } =>
                {
                    outputs.extend(self.create_entity_dimension(table, index)?.outputs);
                }
                Term::Cue(Cue::Keyword(Keyword::When)) => {
                    let named = self.list_unused().into_iter().find_map(|own| self.get_time(own));
                    let time = named.map(Into::into).or_else(|| self.choose_time(self.root, true))?;
                    outputs.push(Output { expr: Expr::Column(time), label: String::new() });
                }
                _ => continue,
            }
            self.consume(index);
        }
        let names_people =
            self.mentions(&[Keyword::Who]) && !self.is_person(self.root) && outputs.is_empty() && !names_rows;
        if names_people {
            outputs.extend(self.choose_person()?.0.outputs);
        }
        let shows_only_parents = !outputs.is_empty() && outputs.iter().all(|output| matches!(&output.expr, Expr::Column(own) if own.column.table != self.root || !own.via.is_empty()));
        let has_own_filter = self
            .list_unused()
            .into_iter()
            .any(|index| self.get_predicate(index).is_some_and(|own| own.table == self.root))
            || !self.plan.filters.is_empty();
        let shows_identity = outputs.is_empty()
            || names_rows
            || self.mentions(&[Keyword::Who]) && !shows_only_parents
            || self.ranking.is_some()
                && self.list_unused().into_iter().any(|index| self.get_entity(index) == Some(self.root));
        if shows_identity {
            self.chooser.penalize(
                if names_rows || !outputs.is_empty() || self.base.is_some() || self.is_person(self.root) {
                    0.0
                } else {
                    0.4
                },
            );
            self.add_identity(&mut outputs, order.first());
        }
        if shows_only_parents && !shows_identity {
            self.chooser.penalize(if has_own_filter || self.ranking.is_some() { 0.1 } else { 0.9 });
        }
        let is_category = |output: &Output| matches!(&output.expr, Expr::Column(own) if !self.schema.get_column_semantics(own.column).categories.is_empty());
        self.plan.is_distinct = self.take_keyword(&[Keyword::Distinct]).is_some()
            || !shows_identity && order.is_empty() && (shows_only_parents || outputs.iter().all(is_category));
        if order.is_empty()
            && let Some(is_descending) = self.take_direction()
        {
            order.extend(outputs.first().map(|first| SortKey { expr: first.expr.clone(), is_descending }));
        }
        let shown: Vec<_> = self.plan.outputs().map(|output| output.expr.clone()).collect();
        outputs.retain(|output| !shown.contains(&output.expr));
        if !outputs.is_empty() {
            let dimension =
                Dimension { label: self.schema.get_table_semantics(self.root).get_label(), keys: Vec::new(), outputs };
            self.push_dimension(
                dimension,
                DimensionSource { item: 0, kind: DimensionKind::Subject, entity: Some(self.root) },
            );
        }
        self.plan.limit = self.ranking.map(|ranking| self.create_limit(&ranking));
        self.plan.order = order;
        self.bind_filters()?;
        self.bind_times()
    }

    /// "Name" is the whole name of a person.
    fn create_attribute_outputs(&mut self, column: ColumnId, index: usize) -> Option<Vec<Output>> {
        let (display, route) = (
            &self.schema.get_table_semantics(column.table).display,
            self.choose_route(self.root, column.table, index)?,
        );
        let is_whole_name = display.contains(&column) && self.items[index].cost > 0.7;
        let columns = if is_whole_name { display.clone() } else { vec![column] };
        Some(
            columns
                .into_iter()
                .map(|own| Output { expr: Expr::Column(route.to_reference(own)), label: String::new() })
                .collect(),
        )
    }

    /// What identifies each row, and what it was chosen by.
    pub fn add_identity(&self, outputs: &mut Vec<Output>, order: Option<&SortKey>) {
        let semantics = self.schema.get_table_semantics(self.root);
        let is_unique = semantics.display.iter().any(|column| self.schema.profile(*column).is_unique);
        let key =
            semantics.key.iter().filter(|_| !is_unique && (semantics.display.is_empty() || self.ranking.is_none()));
        let mut columns: Vec<_> = key.chain(&semantics.display).copied().collect();
        if semantics.display.is_empty() && outputs.is_empty() {
            columns.extend(semantics.times.first().into_iter().chain(semantics.amounts.first()));
        }
        if columns.is_empty() {
            columns.extend(
                self.schema.catalog.columns_of(self.root).filter(|column| !self.schema.profile(*column).is_secret),
            );
        }
        let identity = columns.into_iter().map(|column| Output { expr: column.into(), label: String::new() });
        let compared =
            self.compared.iter().filter(|own| own.table == self.root).map(|own| (own.expr.clone(), own.label.as_str()));
        let reasons = order.map(|key| (key.expr.clone(), self.order_label.as_str())).into_iter().chain(compared);
        let reasons = reasons.map(|(expr, label)| Dimension::of_expr(expr, label).outputs.remove(0));
        for output in identity.chain(std::mem::take(outputs)).chain(reasons) {
            if outputs.iter().all(|known| known.expr != output.expr) {
                outputs.push(output);
            }
        }
    }

    pub fn read_row_order(&mut self) -> Option<Vec<SortKey>> {
        let sort = self.find_keyword(&[Keyword::Sort]);
        let Some(cue) = self.ranking.map(|ranking| ranking.index).or(sort) else { return Some(Vec::new()) };
        let implies = self.ranking.and_then(|ranking| ranking.implies);
        let is_key = |index: &usize| {
            self.get_quantity(*index).is_some()
                || sort.is_some_and(|sort| *index > sort) && self.get_attribute(*index).is_some()
        };
        let named = self
            .list_after(sort.unwrap_or(cue))
            .find(is_key)
            .or(self.list_before(cue).find(is_key).filter(|_| implies.is_none()));
        let stated = self.take_direction();
        let mut is_descending = self
            .ranking
            .map(|ranking| ranking.is_highest)
            .or(stated)
            .unwrap_or(named.is_some_and(|index| self.get_quantity(index).is_some()));
        let expr = match (named, self.ranking) {
            (_, Some(ranking)) if matches!(implies, Some(Implied::Time | Implied::Age)) && sort.is_none() => {
                let time;
                (time, is_descending) = self.choose_time_order(&ranking)?;
                time
            }
            (Some(index), _) => {
                let (table, expr) = match self.get_quantity(index) {
                    Some(quantity) => (quantity.table, quantity.expr.clone()),
                    None => self.get_attribute(index).map(|column| (column.table, column.into()))?,
                };
                self.paths.is_parent(self.root, table).then_some(())?;
                self.order_label = self.get_quantity(index).map(|quantity| quantity.label.clone()).unwrap_or_default();
                self.consume(index);
                self.choose_route(self.root, table, index)?.apply(expr)
            }
            (None, Some(_)) => {
                let quantity = self.choose_ranked_quantity(implies.unwrap_or(Implied::Size), cue)?;
                self.chooser.penalize(if implies.is_some() { 0.0 } else { 0.3 });
                self.order_label = quantity.label;
                quantity.expr
            }
            (None, None) => return Some(Vec::new()),
        };
        while self.take_keyword(&[Keyword::Sort]).is_some() {}
        if self.ranking.is_some()
            && expr.contains(
                |inner| matches!(inner, Expr::Column(own) if self.schema.profile(own.column).null_share > 0.0),
            )
        {
            self.plan.filters.push(Condition::IsNull(expr.clone()).negate());
        }
        Some(vec![SortKey { expr, is_descending }])
    }
}
