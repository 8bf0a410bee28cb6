//! The last passes: the remaining filters, whether every fact can be broken down as asked, and what was not used.

use super::builder::Builder;
use crate::analysis::UNEXPLAINED_COST;
use crate::analysis::cue::{Cue, Keyword};
use crate::analysis::term::Term;
use crate::plan::{Condition, Expr};

/// For a word that would have changed the query, had it been understood.
const UNUSED_OPERATION_COST: f32 = 2.0;
const UNUSED_COLUMN_COST: f32 = 1.5;

impl Builder<'_, '_> {
    pub fn bind_filters(&mut self) -> Option<()> {
        for index in self.list_unused() {
            if self.get_predicate(index).is_some() {
                match self.bind_predicate(self.root, index)? {
                    Condition::All(parts) => self.plan.filters.extend(parts),
                    condition => self.plan.filters.push(condition),
                }
            }
        }
        let is_exclusive = |first: &Condition, second: &Condition| matches!((first, second), (Condition::Compare(a, crate::plan::Comparison::Equal, x), Condition::Compare(b, crate::plan::Comparison::Equal, y)) if a == b && x != y);
        let filters = &self.plan.filters;
        if filters.iter().any(|first| filters.iter().any(|second| is_exclusive(first, second))) {
            self.chooser.penalize(UNUSED_OPERATION_COST);
        }
        Some(())
    }

    /// A sum of payments leaves out those that failed, unless the question speaks of that column itself.
    pub fn add_implied_filters(&mut self) {
        let has_one_fact = self.plan.list_aggregates().iter().all(|aggregate| aggregate.table == self.root);
        for (table, filter) in std::mem::take(&mut self.implied_filters) {
            let (mut columns, mut is_mentioned) = (Vec::new(), false);
            filter.visit(&mut |expr| columns.extend(matches!(expr, Expr::Column(_)).then_some(expr)));
            let is_about_now =
                matches!(filter, Condition::IsNull(_) | Condition::Compare(_, crate::plan::Comparison::Equal, _));
            self.plan
                .visit(&mut |expr| is_mentioned |= columns.contains(&expr) || is_about_now && *expr == Expr::EventTime);
            match (is_mentioned, has_one_fact) {
                (true, _) => {}
                (false, true) => self.plan.filters.push(filter.clone()),
                (false, false) => self.plan.visit_mut(&mut |expr| {
                    if let Expr::Aggregate(aggregate) = expr
                        && aggregate.table == table
                    {
                        aggregate.filters.push(filter.clone());
                    }
                }),
            }
        }
    }

    /// Every fact must reach the dimensions and the filters.
    pub fn check_facts(&mut self) -> Option<()> {
        for position in std::mem::take(&mut self.hidden_measures)
            .into_iter()
            .rev()
            .filter(|position| *position < self.plan.measures.len())
            .collect::<Vec<_>>()
        {
            self.plan.measures.remove(position);
        }
        let (keys, filters): (Vec<_>, _) = (
            self.plan
                .dimensions
                .iter()
                .flat_map(|own| own.keys.iter().chain(own.outputs.iter().map(|output| &output.expr)))
                .cloned()
                .collect(),
            self.plan.filters.clone(),
        );
        let mut references = Vec::new();
        let mut collect =
            |expr: &Expr| references.extend(if let Expr::Column(own) = expr { Some(own.clone()) } else { None });
        keys.iter().for_each(|key| key.visit(&mut collect));
        filters.iter().for_each(|filter| filter.visit(&mut collect));
        let mut tables: Vec<_> = self.plan.list_aggregates().iter().map(|aggregate| aggregate.table).collect();
        tables.dedup();
        self.plan.table = *tables.first()?;
        self.visited.extend(&tables);
        for table in tables {
            let tree = self.paths.get(table);
            for reference in &references {
                self.chooser.penalize(if tree.resolve(reference)?.can_repeat_rows() && table != self.root {
                    0.8
                } else {
                    0.0
                });
            }
        }
        for condition in &mut self.plan.having {
            if let Condition::Compare(_, _, Expr::Scalar(average)) = condition
                && let Some(Expr::Rollup(rollup)) = average.measures.first_mut().map(|own| &mut own.expr)
            {
                (rollup.per, average.filters) = (keys.clone(), filters.clone());
            }
        }
        Some(())
    }

    /// An item that no pass used is as good as unexplained, unless it only says where the rows are.
    pub fn charge_leftovers(&mut self) {
        if self.base.is_none() && self.items.iter().all(|item| item.term.get_table().is_none()) {
            self.chooser.penalize(UNUSED_COLUMN_COST);
        }
        for index in self.list_unused() {
            let is_beside_root = |table| {
                self.paths.is_parent(self.root, table) || self.schema.joins.between(self.root, table).next().is_some()
            };
            let cost = match self.get_term(index) {
                Some(&Term::Entity { table, .. }) if table == self.root || self.visited.contains(&table) => 0.0,
                Some(&Term::Entity { table, .. }) if is_beside_root(table) => {
                    if self.paths.is_parent(self.root, table) { 0.35 } else { 0.7 }
                }
                Some(Term::Cue(Cue::Keyword(keyword))) => match keyword {
                    Keyword::Which
                    | Keyword::List
                    | Keyword::Instead
                    | Keyword::Also
                    | Keyword::Reference
                    | Keyword::Distinct => 0.0,
                    Keyword::Sort | Keyword::Who | Keyword::HowMuch => 0.2,
                    Keyword::Versus
                        if self.plan.measures.len() > 1
                            || !self.plan.dimensions.is_empty() && !self.contrasts.is_empty() =>
                    {
                        0.0
                    }
                    Keyword::Versus => 0.8,
                    Keyword::By
                        if self.items.get(index + 1).is_some_and(|next| {
                            matches!(*next.term, Term::Predicate(_) | Term::Cue(Cue::Keyword(Keyword::Which)))
                        }) =>
                    {
                        0.3
                    }
                    Keyword::Times | Keyword::Bucket | Keyword::When => 0.6,
                    Keyword::By | Keyword::Each => 1.0,
                    _ => UNUSED_OPERATION_COST,
                },
                Some(Term::Unit(unit)) => {
                    if unit.dimension == rowcall_schema::UnitDimension::Money {
                        0.1
                    } else {
                        UNUSED_COLUMN_COST
                    }
                }
                Some(Term::Entity { .. } | Term::Attribute(_) | Term::Quantity(_)) => UNUSED_COLUMN_COST,
                _ => UNEXPLAINED_COST,
            };
            self.chooser.penalize(cost);
            if cost >= UNUSED_COLUMN_COST {
                self.unexplained.push(self.items[index].tokens.clone());
            }
        }
    }
}
