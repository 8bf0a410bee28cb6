//! Reaches each table from the one whose rows are read, and finds the column that dates those rows.

use std::cell::RefCell;
use std::rc::Rc;

use rowcall_schema::{ColumnRole, SchemaContext, TimeRole, is_generic_word};
use rowcall_sql::{ColumnId, TableId};
use rustc_hash::FxHashMap;

use super::builder::Builder;
use crate::analysis::cue::Link;
use crate::analysis::grounding::has_stem;
use crate::analysis::term::Term;
use crate::analysis::vocabulary::VOCABULARY;
use crate::calendar::TimeUnit;
use crate::plan::paths::{Path, PathTree};
use crate::plan::{ColumnRef, Condition, Expr};

const MAX_PATHS: usize = 4;
const COST_PER_PATH_UNIT: f32 = 0.04;
/// For a reference with a name of its own, such as `approved_by`, that the question does not use.
const UNNAMED_ROLE_COST: f32 = 0.15;
const DIRECTION_BONUS: f32 = 0.6;
const MENTIONED_STEP_BONUS: f32 = 0.35;

pub(super) struct PathCache<'a> {
    schema: &'a SchemaContext,
    trees: RefCell<FxHashMap<TableId, Rc<PathTree<'a>>>>,
}

impl<'a> PathCache<'a> {
    pub fn new(schema: &'a SchemaContext) -> Self {
        Self { schema, trees: RefCell::default() }
    }

    pub fn get(&self, start: TableId) -> Rc<PathTree<'a>> {
        Rc::clone(self.trees.borrow_mut().entry(start).or_insert_with(|| Rc::new(PathTree::new(self.schema, start))))
    }

    /// Whether each row of `child` has at most one row of `parent`. True of a table and itself.
    pub fn is_parent(&self, child: TableId, parent: TableId) -> bool {
        child == parent || self.get(child).list_paths(parent).any(|path| !path.can_repeat_rows())
    }
}

/// The references through which a term's own table is reached.
pub(super) struct Route {
    via: Vec<ColumnId>,
}

impl Route {
    pub fn to_reference(&self, column: ColumnId) -> ColumnRef {
        ColumnRef { column, via: self.via.clone() }
    }

    fn extend(&self, expr: &mut Expr) {
        if let Expr::Column(reference) = expr {
            reference.via.splice(0..0, self.via.iter().copied());
        }
    }

    pub fn apply(&self, mut expr: Expr) -> Expr {
        expr.visit_mut(&mut |inner| self.extend(inner));
        expr
    }

    pub fn apply_to_condition(&self, mut condition: Condition) -> Condition {
        condition.visit_mut(&mut |inner| self.extend(inner));
        condition
    }
}

impl Builder<'_, '_> {
    /// The route from `start` to `target` that the item at `index` suggests.
    pub fn choose_route(&mut self, start: TableId, target: TableId, index: usize) -> Option<Route> {
        let own_role = match *self.items[index].term {
            Term::Entity { role, .. } => role,
            _ => None,
        };
        let (owner, owner_role) = self.items[index].owner.map_or((None, None), |(table, role)| (Some(table), role));
        let tree = self.paths.get(start);
        let is_suitable = |path: &&Path| {
            let passes = |role: ColumnId| path.steps.iter().any(|step| step.referring_column() == role);
            let visits = |table: TableId| table == start || path.steps.iter().any(|step| step.target() == table);
            let is_self_reference = |step: &crate::plan::paths::Step| step.join.from() == step.join.to();
            let is_named = |column: ColumnId| [own_role, owner_role].contains(&Some(column));
            own_role.is_none_or(passes)
                && owner_role.is_none_or(passes)
                && owner.is_none_or(|owner| visits(owner) || !self.paths.is_parent(owner, target))
                && path.steps.iter().all(|step| !is_self_reference(step) || is_named(step.referring_column()))
        };
        let paths: Vec<_> = tree.list_paths(target).filter(is_suitable).take(MAX_PATHS).collect();
        let shortest = paths.first()?.cost;
        let to_option = |(rank, path): (usize, &&Path)| {
            let own_cost = (path.cost - shortest) as f32 * COST_PER_PATH_UNIT + 0.03 * rank as f32;
            let any_column = self.schema.catalog.columns_of(target).next()?;
            Some((
                tree.create_reference(any_column, path).via,
                own_cost + self.compute_route_cost(path, index, [own_role, owner_role]),
            ))
        };
        let options: Vec<_> = paths.iter().enumerate().filter_map(to_option).collect();
        let via = self.chooser.choose(options)?;
        let any_column = self.schema.catalog.columns_of(target).next()?;
        let path = tree.resolve(&ColumnRef { column: any_column, via: via.clone() })?;
        self.visited.extend(path.steps.iter().map(|step| step.target()));
        let child_steps = path.steps.iter().filter(|step| !step.is_to_parent && !self.schema.is_bridge(step.target()));
        let is_sideways = path
            .steps
            .windows(2)
            .any(|pair| pair[0].is_to_parent && !pair[1].is_to_parent && !self.schema.is_bridge(pair[1].target()));
        self.chooser.penalize(0.35 * child_steps.count() as f32 + if is_sideways { 0.6 } else { 0.0 });
        Some(Route { via })
    }

    fn compute_route_cost(&self, path: &Path, index: usize, roles: [Option<ColumnId>; 2]) -> f32 {
        let direction = [(Link::From, &VOCABULARY.origin_stems), (Link::To, &VOCABULARY.destination_stems)];
        let direction = direction.into_iter().find(|(link, _)| self.has_link(index, &[*link]));
        let mut cost = 0.0;
        for (position, step) in path.steps.iter().enumerate() {
            let column = step.referring_column();
            let (words, parent) =
                (&self.schema.get_column_semantics(column).words, self.schema.get_table_semantics(step.join.to()));
            let is_plain =
                words.iter().all(|word| is_generic_word(word) || parent.noun.iter().any(|own| own.is_like(word)));
            let has_rival = self.schema.joins.between(step.join.from(), step.join.to()).nth(1).is_some();
            let is_named = roles.contains(&Some(column))
                || self.items.iter().any(
                    |item| matches!(*item.term, Term::Entity { role: Some(role), .. } if role == column && !is_plain),
                );
            cost += if is_plain || is_named || !has_rival { 0.0 } else { UNNAMED_ROLE_COST };
            if has_rival {
                cost -= 0.5 * self.evidence.get_column_bonus(column);
                cost -= if direction.is_some_and(|(_, stems)| has_stem(words, stems)) { DIRECTION_BONUS } else { 0.0 };
            }
            // A sale belongs to the store that made it, more than to its customer's.
            let is_via_payer =
                position + 2 == path.steps.len() && has_stem(&parent.noun, &VOCABULARY.person_stems[..1]);
            cost += if is_via_payer && path.steps.last().is_some_and(|last| !self.is_person(last.target())) {
                0.06
            } else {
                0.0
            };
            let is_mentioned = || {
                self.items.iter().any(|item| matches!(*item.term, Term::Entity { table, .. } if table == step.target()))
            };
            if position + 1 < path.steps.len() && path.can_repeat_rows() && is_mentioned() {
                cost -= MENTIONED_STEP_BONUS;
            }
        }
        cost
    }

    pub fn bind_column(&mut self, start: TableId, column: ColumnId, index: usize) -> Option<ColumnRef> {
        Some(self.choose_route(start, column.table, index)?.to_reference(column))
    }

    /// The predicate at `index`, as a condition on the rows of `start`.
    pub fn bind_predicate(&mut self, start: TableId, index: usize) -> Option<Condition> {
        let predicate = self.get_predicate(index)?.clone();
        self.consume(index);
        Some(self.choose_route(start, predicate.table, index)?.apply_to_condition(predicate.condition))
    }

    /// The columns that may date a table's rows, each with its cost.
    pub fn list_times(&self, table: TableId) -> Vec<(ColumnId, f32)> {
        let (schema, tree) = (self.schema, self.paths.get(table));
        let get_role_cost = |column: ColumnId| match schema.get_column_semantics(column).as_time() {
            Some(TimeRole::Audit) => 1.8,
            Some(TimeRole::Birth) => 1.5,
            _ => 0.0,
        };
        let own = schema.get_table_semantics(table).times.iter().zip([0.0, 0.6, 0.8, 0.9]);
        let mut options: Vec<_> = own.map(|(column, cost)| (*column, cost + get_role_cost(*column))).collect();
        let has_own = options.iter().any(|(_, cost)| *cost < 1.0);
        let mut parents: Vec<_> =
            schema.joins.of(table).filter(|join| join.from() == table).map(|join| join.to()).collect();
        let grandparents =
            parents.iter().flat_map(|parent| schema.joins.of(*parent).filter(|join| join.from() == *parent));
        parents.extend(grandparents.map(|join| join.to()).collect::<Vec<_>>());
        for parent in parents.into_iter().filter(|parent| *parent != table) {
            let (semantics, Some(path)) = (schema.get_table_semantics(parent), tree.list_paths(parent).next()) else {
                continue;
            };
            // A thing with a name, such as a customer, is seldom what dates the rows that refer to it.
            let has_name = semantics
                .display
                .iter()
                .any(|column| schema.get_column_semantics(*column).words.iter().any(|word| word.meant == "name"));
            let cost =
                if has_own { 0.9 } else { 0.0 } + if has_name { 0.8 } else { 0.0 } + 0.1 * path.steps.len() as f32;
            let times = semantics.times.iter().zip([0.0, 0.6]);
            options.extend(times.map(|(column, own_cost)| (*column, cost + own_cost + get_role_cost(*column))));
        }
        let is_new = self.analysis.tokens.iter().any(|token| token.text == "new");
        let earliest =
            schema.get_table_semantics(table).times.iter().filter(|column| get_role_cost(**column) == 0.0).min();
        for (column, cost) in &mut options {
            *cost += self.compute_range_cost(*column) - 0.5 * self.evidence.get_column_bonus(*column);
            // A row is new when it is first recorded.
            *cost -= if is_new && earliest == Some(column) { 0.65 } else { 0.0 };
        }
        options
    }

    /// A column that holds only the past is not what a question about the future is about.
    pub fn compute_range_cost(&self, column: ColumnId) -> f32 {
        let tomorrow = TimeUnit::Day.add(self.analysis.today.into(), 1);
        let is_upcoming = self.items.iter().any(|item| matches!(*item.term, Term::Period(mention) if mention.period.start >= Some(self.analysis.today.into()) && mention.period.end > Some(tomorrow)));
        let is_past_only = || {
            let latest = self
                .schema
                .profile(column)
                .range
                .as_ref()
                .and_then(|[_, latest]| latest.get(..10)?.parse::<jiff::civil::Date>().ok());
            latest.map_or(self.schema.get_column_semantics(column).as_time() != Some(TimeRole::Deadline), |latest| {
                latest <= self.analysis.today
            })
        };
        if is_upcoming && is_past_only() { 1.2 } else { 0.0 }
    }

    /// With `accepts_year`, a column of years will do.
    pub fn choose_time(&mut self, table: TableId, accepts_year: bool) -> Option<ColumnRef> {
        let mut options = self.list_times(table);
        let is_year =
            |column: &ColumnId| accepts_year && self.schema.get_column_semantics(*column).role == ColumnRole::Year;
        options.extend(self.schema.catalog.columns_of(table).filter(is_year).map(|column| (column, 0.4)));
        let column = self.chooser.choose(options)?;
        // "Customers in May" are those who bought then, and only "new customers" those who joined.
        let is_new =
            self.analysis.tokens.iter().any(|token| ["new", "added", "created", "registered"].contains(&&*token.text));
        self.chooser.penalize(if self.is_person(column.table) && !is_new { 0.7 } else { 0.0 });
        self.visited.push(column.table);
        Some(column.into())
    }
}
