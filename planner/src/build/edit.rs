//! A follow-up as an edit of the last plan: what it names replaces or joins what was there, and the rest stays.

use super::builder::{Builder, DimensionKind, DimensionSource};
use super::measures::{Function, name_function};
use crate::analysis::cue::{Keyword, Link};
use crate::analysis::term::Term;
use crate::plan::{Aggregate, Aggregation, Condition, Dimension, Expr, Output, QueryPlan};

impl Builder<'_, '_> {
    pub fn edit(&mut self, base: &QueryPlan) -> Option<()> {
        self.inherit_filters(base);
        let asks_for_rows = self.mentions(&[Keyword::List, Keyword::Which, Keyword::Who])
            && self.ranking.is_none()
            && self.plan.dimensions.is_empty()
            && base.dimensions.is_empty();
        let has_function = self.list_unused().into_iter().any(|index| {
            self.get_function(index).is_some() || self.is_keyword(index, &[Keyword::Share, Keyword::Rate])
        });
        let has_quantity = self.list_unused().into_iter().any(|index| self.get_quantity(index).is_some());
        self.named_time = self
            .named_time
            .take()
            .or_else(|| base.list_aggregates().first().map_or(base.time.clone(), |first| first.time.clone()))
            .filter(|time| self.paths.is_parent(self.root, time.column.table));
        let is_listing = !has_function
            && self.plan.dimensions.is_empty()
            && if base.is_grouped() { asks_for_rows && !has_quantity } else { true };
        if is_listing {
            return self.edit_listing(base);
        }
        self.read_share()?;
        self.read_measures()?;
        self.inherit_measures(base)?;
        self.inherit_dimensions(base)?;
        self.complete_aggregation()
    }

    /// A new condition on a column takes the place of the old one, unless it only narrows that.
    fn inherit_filters(&mut self, base: &QueryPlan) {
        let predicates = self.list_unused().into_iter().filter_map(|index| self.get_predicate(index));
        let is_narrowing = |condition: &Condition| {
            matches!(condition, Condition::Not(_) | Condition::Compare(_, crate::plan::Comparison::NotEqual, _))
        };
        let replaced: Vec<_> = predicates
            .filter(|own| !is_narrowing(&own.condition))
            .flat_map(|own| Term::Predicate(own.clone()).list_columns())
            .collect();
        let grouped: Vec<_> = self
            .plan
            .outputs()
            .filter_map(|output| if let Expr::Column(own) = &output.expr { Some(own.column) } else { None })
            .collect();
        let is_kept = |filter: &&Condition| {
            let mut is_replaced = false;
            filter.visit(&mut |expr| is_replaced |= matches!(expr, Expr::Column(own) if replaced.contains(&own.column) || grouped.contains(&own.column) && matches!(filter, Condition::Compare(_, crate::plan::Comparison::Equal, _))));
            !is_replaced
        };
        let kept: Vec<_> = base.filters.iter().filter(is_kept).cloned().collect();
        self.plan.filters.splice(0..0, kept);
    }

    fn edit_listing(&mut self, base: &QueryPlan) -> Option<()> {
        (self.root == base.table).then_some(())?;
        if !base.is_grouped() {
            self.plan.dimensions.clone_from(&base.dimensions);
            self.dimension_sources =
                vec![
                    DimensionSource { item: 0, kind: DimensionKind::Subject, entity: Some(self.root) };
                    base.dimensions.len()
                ];
        }
        let names_key = self.list_unused().into_iter().any(|index| self.get_quantity(index).is_some());
        let flipped = self.ranking.filter(|ranking| {
            !names_key
                && !base.order.is_empty()
                && !base.is_grouped()
                && ranking.implies.is_none_or(|implied| implied != crate::analysis::cue::Implied::Time)
        });
        self.ranking = self.ranking.filter(|_| flipped.is_none());
        self.build_listing()?;
        if self.plan.order.is_empty() && !base.is_grouped() {
            (self.plan.order, self.plan.limit) = (base.order.clone(), base.limit.clone());
        }
        if let Some(ranking) = flipped {
            self.plan.order.first_mut()?.is_descending = ranking.is_highest;
            self.plan.limit = Some(self.create_limit(&ranking));
        }
        Some(())
    }

    /// "And the median?": the last measure with another function.
    pub fn change_function(
        &mut self,
        base: &QueryPlan,
        chain: &[Function],
        statistic: Option<Aggregation>,
    ) -> Option<()> {
        let Output { expr, label } = base.measures.first()?.clone();
        let is_count = chain.contains(&Function::Count);
        let (old, expr) = match expr {
            Expr::Rollup(mut rollup) if !is_count => {
                (std::mem::replace(&mut rollup.function, statistic?), Expr::Rollup(rollup))
            }
            Expr::Aggregate(mut own)
                if !is_count && own.argument.is_some() && own.function != Aggregation::CountDistinct =>
            {
                (std::mem::replace(&mut own.function, statistic.unwrap_or(Aggregation::Sum)), Expr::Aggregate(own))
            }
            _ => return None,
        };
        let new = name_function(statistic.unwrap_or(Aggregation::Sum));
        let own_rows = self
            .dimension_sources
            .iter()
            .position(|source| source.entity == Some(self.root) && source.kind == DimensionKind::Per);
        if let Some(position) = own_rows {
            self.dimension_sources.remove(position);
            self.plan.dimensions.remove(position);
        }
        self.plan
            .measures
            .push(Output { expr, label: format!("{new} {}", label.trim_start_matches(&name_function(old)).trim()) });
        self.measure_items.push(0);
        Some(())
    }

    fn inherit_measures(&mut self, base: &QueryPlan) -> Option<()> {
        let is_added = self.mentions(&[Keyword::Also]) && !self.mentions(&[Keyword::Instead]);
        if !self.plan.measures.is_empty() && !is_added {
            let tables: Vec<_> = self.plan.list_aggregates().iter().map(|own| own.table).collect();
            return (tables.first() == Some(&self.root)).then_some(());
        }
        (self.root == base.table).then_some(())?;
        let count =
            || Output { expr: Aggregate::new(Aggregation::Count, self.root, None).into(), label: "count".into() };
        let earlier = if base.is_grouped() { base.measures.clone() } else { vec![count()] };
        self.measure_items.splice(0..0, earlier.iter().map(|_| 0));
        self.plan.measures.splice(0..0, earlier);
        self.plan
            .having
            .splice(0..0, base.having.iter().filter(|_| self.plan.having.is_empty()).cloned().collect::<Vec<_>>());
        Some(())
    }

    fn inherit_dimensions(&mut self, base: &QueryPlan) -> Option<()> {
        if !base.is_grouped() {
            // "How many does each of them have": the rows that were listed are the breakdown.
            if let Some(index) = self.take_keyword(&[Keyword::Each]).filter(|_| self.plan.dimensions.is_empty()) {
                let dimension = self.create_entity_dimension(base.table, index)?;
                self.push_dimension(
                    dimension,
                    DimensionSource { item: index, kind: DimensionKind::Subject, entity: Some(base.table) },
                );
            }
            return Some(());
        }
        // "And products?" names another subject, and "top 3 products" too.
        let is_qualified = |index: &usize| {
            self.get_previous(*index).is_some_and(|previous| self.get_predicate(previous).is_some())
                && self.ranking.is_none()
        };
        let named = self.list_unused().into_iter().find(|index| {
            self.can_be_dimension(*index) && self.get_entity(*index) != Some(self.root) && !is_qualified(index)
        });
        let is_restricted = self.analysis.tokens.iter().any(|token| token.text == "only" || token.text == "just");
        self.chooser.penalize(if named.is_some() && is_restricted && self.ranking.is_none() { 0.8 } else { 0.0 });
        if let Some(index) =
            named.filter(|_| self.plan.dimensions.is_empty() && (!base.dimensions.is_empty() || self.ranking.is_some()))
        {
            self.add_dimension(index, DimensionKind::Subject)?;
        }
        let is_time = |dimension: &Dimension| {
            dimension.outputs.iter().any(|output| matches!(output.expr, Expr::Truncate(..) | Expr::Part(..)))
        };
        let (has_time, has_other) =
            (self.plan.dimensions.iter().any(is_time), !self.plan.dimensions.iter().all(is_time));
        let is_added = self.mentions(&[Keyword::Also])
            || self.items.iter().any(|item| item.links.contains(&Link::In) && self.mentions(&[Keyword::Each]));
        let is_replaced = self.mentions(&[Keyword::Instead])
            || self.dimension_sources.iter().any(|source| source.kind == DimensionKind::Subject);
        let is_split = self.analysis.tokens.iter().any(|token| matches!(&*token.text, "split" | "break" | "broken"));
        let mut kept = Vec::new();
        for dimension in base.dimensions.iter().filter(|own| !self.plan.dimensions.contains(own)) {
            let has_rival = if is_time(dimension) { has_time } else { has_other };
            let keep_cost = match () {
                () if self.plan.dimensions.is_empty() => -9.0,
                () if is_time(dimension) && has_time => 9.0,
                () if is_added || is_split && !is_replaced => -0.6,
                () if is_replaced && (has_rival || base.dimensions.len() == 1) => 0.8,
                () if has_rival => 0.3,
                () => -0.2,
            };
            if self.chooser.decide(f32::max(keep_cost, 0.0), f32::max(-keep_cost, 0.0)) {
                kept.push(dimension.clone());
            }
        }
        let is_same_shape = kept.len() + self.plan.dimensions.len() == base.dimensions.len();
        let source = DimensionSource { item: 0, kind: DimensionKind::Subject, entity: None };
        let is_partitioned = self.ranking.is_some() && kept.len() > 1 && self.mentions(&[Keyword::Each]);
        self.dimension_sources.splice(
            0..0,
            (0..kept.len()).map(|position| DimensionSource {
                kind: if is_partitioned && position == 0 { DimensionKind::By } else { source.kind },
                ..source
            }),
        );
        let new_positions = kept.len()..kept.len() + self.plan.dimensions.len();
        self.plan.dimensions.splice(0..0, kept);
        if let Some(mut limit) = base.limit.clone().filter(|_| self.ranking.is_none()) {
            if !is_same_shape {
                limit.partition = new_positions.collect();
            }
            (self.plan.limit, self.plan.order) = (Some(limit), base.order.clone());
        }
        Some(())
    }
}
