//! Time between two events, ages, and lateness.

use rowcall_schema::{TimeRole, Unit, UnitDimension};
use rowcall_sql::{ColumnId, TableId};

use super::builder::Builder;
use crate::analysis::cue::{Cue, Implied, Keyword, Link};
use crate::analysis::grounding::{get_own_label, list_current_predicates};
use crate::analysis::term::{Predicate, PredicateKind, Quantity, Term};
use crate::calendar::{Period, TimeUnit};
use crate::plan::{Comparison, Condition, Elapsed, Expr, Function};

/// For a duration of which the question names neither end.
const IMPLIED_ENDS_COST: f32 = 0.35;

impl Builder<'_, '_> {
    pub fn read_durations(&mut self) -> Option<()> {
        for index in self.list_unused() {
            let is_unit = matches!(self.get_cue(index), Some(Cue::Unit(_))) && self.is_plural(index);
            let quantity = match self.get_cue(index) {
                Some(Cue::Keyword(Keyword::Duration)) => self.choose_implied_duration(index)?,
                Some(Cue::Keyword(Keyword::Age)) => self.choose_age(self.find_subject_table(index), true)?,
                Some(Cue::Keyword(Keyword::Tenure)) => self.choose_tenure()?,
                Some(Cue::Keyword(Keyword::Delay)) => self.choose_delay()?,
                _ if is_unit && self.starts_duration(index) => {
                    let unit = self.get_unit(index)?;
                    let quantity = match self
                        .get_next(index)
                        .filter(|next| self.is_keyword(*next, &[Keyword::Late, Keyword::Overdue]))
                    {
                        Some(next) => self.read_lateness_amount(next)?,
                        None => self.read_duration(index)?,
                    };
                    quantity.convert(unit)?
                }
                _ => continue,
            };
            // "How many days" counts nothing.
            if let Some(count) = self
                .get_previous(index)
                .filter(|previous| self.is_keyword(*previous, &[Keyword::Count, Keyword::HowMuch]))
            {
                self.consume(count);
            }
            self.replace(index, Term::Quantity(quantity));
        }
        Some(())
    }

    /// "Days to pay", "days between order and delivery", "days late".
    fn starts_duration(&self, index: usize) -> bool {
        let follows_number = self.get_previous(index).is_some_and(|previous| self.get_number(previous).is_some());
        let is_start = |next: usize| {
            self.is_keyword(next, &[Keyword::Late, Keyword::Overdue])
                || self.has_link(next, &[Link::To, Link::Between, Link::From])
                    && self.get_term(next).is_some_and(|term| term.get_table().is_some())
                || self
                    .list_after(index)
                    .any(|later| self.get_time(later).is_some() && self.has_link(later, &[Link::To]))
        };
        let is_measured = self.get_previous(index).is_some_and(|previous| {
            self.is_keyword(previous, &[Keyword::Count, Keyword::Average, Keyword::Median])
                && !self.has_link(index, &[Link::In])
                || self.get_time(previous).is_some() && self.has_link(previous, &[Link::To])
        });
        !follows_number && (is_measured || self.get_next(index).is_some_and(is_start))
    }

    /// The late rows only, and how late they are.
    pub fn read_lateness_amount(&mut self, index: usize) -> Option<Quantity> {
        if self.is_keyword(index, &[Keyword::Late]) {
            return self.choose_delay();
        }
        let deadline = self.choose_deadline(self.root)?;
        Some(self.create_elapsed(self.root, deadline.into(), self.get_today(), "days overdue"))
    }

    /// The table of the entity that a cue is about, if it is the root or one of its parents.
    pub fn find_subject_table(&self, index: usize) -> TableId {
        let nearby = self.get_previous(index).into_iter().chain(self.list_after(index).take(2));
        nearby
            .filter_map(|other| self.get_entity(other))
            .find(|table| self.paths.is_parent(self.root, *table))
            .unwrap_or(self.root)
    }

    pub fn get_today(&self) -> Expr {
        Expr::Time(self.analysis.today.into())
    }

    /// Uses up the events that the question names around `index`.
    pub fn read_duration(&mut self, index: usize) -> Option<Quantity> {
        let is_reachable = |column: &ColumnId| self.paths.is_parent(self.root, column.table);
        let get_event = |other: usize| {
            let next = self.get_next(other);
            let is_linked = self.has_link(other, &[Link::To, Link::From, Link::Between, Link::And])
                || other + 1 == index
                || next.is_some_and(|next| next < index && self.has_link(next, &[Link::To]));
            let of_entity = || {
                self.schema.get_table_semantics(self.get_entity(other).filter(|_| is_linked)?).times.first().copied()
            };
            let is_dated = next.is_some_and(|next| self.is_period(next)) && !is_linked;
            Some((other, self.get_time(other).or_else(of_entity).filter(is_reachable).filter(|_| !is_dated)?))
        };
        let is_attached = |previous: &usize| {
            previous + 1 == index || previous + 2 == index && self.has_link(previous + 1, &[Link::To])
        };
        let before: Vec<_> = self.list_before(index).take(2).filter(is_attached).collect();
        let mut events: Vec<_> = before.into_iter().rev().chain(self.list_after(index)).filter_map(get_event).collect();
        events.dedup_by_key(|(_, column)| *column);
        let is_entity = |(other, _): &(usize, ColumnId)| self.get_entity(*other).is_some();
        if events.len() > 1 && events[0].0 < index && is_entity(&events[0]) && events[1].0 > index {
            events.remove(0);
        }
        events.truncate(2);
        let named: Vec<_> = events.iter().map(|(_, column)| *column).collect();
        let pairs = match named[..] {
            [first, second] => {
                vec![(if self.is_in_order(second, first) { (second, first) } else { (first, second) }, 0.0)]
            }
            _ => self.list_durations(named.first().copied()),
        };
        let (start, end) = self.chooser.choose(pairs)?;
        for (other, column) in events {
            self.visited.push(column.table);
            if other < index { self.absorb(index, other) } else { self.consume(other) }
        }
        let connectives = self
            .list_after(index)
            .filter(|later| matches!(self.get_cue(*later), Some(Cue::Compare(_, Some(Implied::Time)))));
        connectives.collect::<Vec<_>>().into_iter().for_each(|later| self.consume(later));
        let label = format!("days from {} to {}", get_own_label(self.schema, start), get_own_label(self.schema, end));
        Some(self.create_elapsed(self.root, start.into(), end.into(), &label))
    }

    fn is_in_order(&self, start: ColumnId, end: ColumnId) -> bool {
        if start.table == end.table {
            self.is_earlier(start, end)
        } else {
            self.paths.is_parent(end.table, start.table)
        }
    }

    /// The pairs of times that a row of the root may last between. `named` is one of the two.
    fn list_durations(&self, named: Option<ColumnId>) -> Vec<((ColumnId, ColumnId), f32)> {
        let get_role = |column: ColumnId| self.schema.get_column_semantics(column).as_time();
        let mut times: Vec<_> = self.list_times(self.root).into_iter().map(|(column, _)| column).collect();
        times.extend(named.filter(|column| !times.contains(column)));
        times.retain(|column| {
            Some(*column) == named || !matches!(get_role(*column), Some(TimeRole::Audit | TimeRole::Birth))
        });
        let mut pairs = Vec::new();
        for (end_rank, &end) in times.iter().enumerate() {
            for (start_rank, &start) in times.iter().enumerate().filter(|(_, start)| **start != end) {
                let is_in_order = self.is_in_order(start, end);
                let end_cost = match get_role(end) {
                    _ if Some(end) == named => 0.0,
                    _ if Some(start) == named && end_rank == 0 => IMPLIED_ENDS_COST - 0.1,
                    Some(TimeRole::End { .. }) if end.table == self.root => IMPLIED_ENDS_COST,
                    _ => IMPLIED_ENDS_COST + 0.5,
                };
                let start_cost = match get_role(start) {
                    _ if Some(start) == named && !self.items.iter().any(|item| item.links.contains(&Link::To)) => 0.2,
                    _ if Some(start) == named => 0.7,
                    Some(TimeRole::Deadline) => 0.7,
                    _ if start.table != end.table
                        && self.schema.table_profile(start.table).sampled_rows * 20
                            < self.schema.table_profile(end.table).sampled_rows =>
                    {
                        1.0
                    }
                    _ if start.table != end.table && self.schema.get_table_semantics(start.table).is_person => 0.8,
                    _ => 0.12 * start_rank as f32 + if start.table == end.table { 0.0 } else { 0.15 },
                };
                let is_interval =
                    named.is_none() && self.schema.get_table_semantics(self.root).interval == Some((start, end));
                let bonus = self.evidence.get_column_bonus(start)
                    + self.evidence.get_column_bonus(end)
                    + if is_interval { 0.6 } else { 0.0 };
                let start_cost = start_cost + if is_interval { -0.12 * start_rank as f32 } else { 0.0 };
                if is_in_order && named.is_none_or(|named| named == start || named == end) {
                    pairs.push(((start, end), end_cost + start_cost + 0.02 * end_rank as f32 - 0.5 * bonus));
                }
            }
        }
        pairs
    }

    /// By their roles, and then as the table lists them.
    fn is_earlier(&self, first: ColumnId, second: ColumnId) -> bool {
        let get_stage = |column: ColumnId| {
            let is_end = matches!(self.schema.get_column_semantics(column).as_time(), Some(TimeRole::End { .. }));
            let is_created = self.schema.get_column_semantics(column).as_time() == Some(TimeRole::Created);
            (
                is_end
                    && self.schema.get_table_semantics(column.table).times[0] != column
                    && self.schema.profile(column).null_share > 0.0,
                !is_created,
                column.position,
            )
        };
        get_stage(first) < get_stage(second)
    }

    pub fn create_elapsed(&self, table: TableId, start: Expr, end: Expr, label: &str) -> Quantity {
        let has_time_of_day = |expr: &Expr| matches!(expr, Expr::Column(own) if self.schema.get_time_storage(own.column).is_some_and(|storage| storage.has_time_of_day));
        let is_whole = !has_time_of_day(&start) || !has_time_of_day(&end);
        Quantity {
            table,
            expr: Expr::Elapsed(Box::new(Elapsed { start, end, unit: TimeUnit::Day, is_whole })),
            label: label.into(),
            unit: Unit::find("days"),
            is_money: false,
            is_additive: false,
            is_flow: false,
            base: None,
            implied_filter: None,
        }
    }

    /// In completed years from a birth date, or in days from the row's own date.
    pub fn choose_age(&mut self, table: TableId, is_in_years: bool) -> Option<Quantity> {
        let is_birth = |column: ColumnId| self.schema.get_column_semantics(column).as_time() == Some(TimeRole::Birth);
        let times = self.schema.get_table_semantics(table).times.iter();
        let options: Vec<_> = times
            .enumerate()
            .filter(|(rank, column)| *rank == 0 || is_birth(**column))
            .map(|(_, column)| ((*column, is_birth(*column)), if is_birth(*column) != is_in_years { 0.7 } else { 0.0 }))
            .collect();
        let (column, is_birth) = self.chooser.choose(options)?;
        let mut age = self.create_elapsed(table, column.into(), self.get_today(), "age in days");
        if is_birth && is_in_years {
            let elapsed = Elapsed { start: column.into(), end: self.get_today(), unit: TimeUnit::Year, is_whole: true };
            age = Quantity {
                expr: Expr::Elapsed(Box::new(elapsed)),
                label: "age".into(),
                unit: Unit::find("years"),
                ..age
            };
        }
        Some(age)
    }

    fn choose_tenure(&mut self) -> Option<Quantity> {
        let start = *self.schema.get_table_semantics(self.root).times.first()?;
        let ended = list_current_predicates(self.schema, self.root)
            .into_iter()
            .find(|(predicate, _)| matches!(predicate.condition, Condition::IsNull(_)));
        let end = match ended.and_then(|(predicate, _)| predicate.column) {
            Some(column) => Expr::Call(Function::Coalesce, vec![column.into(), self.get_today()]),
            None => self.get_today(),
        };
        self.chooser.penalize(if self.schema.get_table_semantics(self.root).is_person { 0.0 } else { 0.3 });
        self.create_elapsed(self.root, start.into(), end, "tenure in").convert(Unit::find("years")?)
    }

    fn choose_deadline(&mut self, table: TableId) -> Option<ColumnId> {
        let is_deadline =
            |column: &ColumnId| self.schema.get_column_semantics(*column).as_time() == Some(TimeRole::Deadline);
        let parents = self.schema.joins.of(table).filter(|join| join.from() == table).map(|join| (join.to(), 0.3));
        let options = [(table, 0.0)].into_iter().chain(parents).flat_map(|(table, cost)| {
            let deadlines = self.schema.get_table_semantics(table).times.iter().copied().filter(is_deadline);
            deadlines.zip([cost, cost + 0.1, cost + 0.2])
        });
        let options: Vec<_> =
            options.map(|(column, cost)| (column, cost - self.evidence.get_column_bonus(column))).collect();
        self.chooser.choose(options)
    }

    /// A deadline, and the event that should meet it. The question may name that event.
    fn choose_deadline_and_event(&mut self) -> Option<(ColumnId, ColumnId)> {
        let deadline = self.choose_deadline(self.root)?;
        let named = self.list_unused().into_iter().filter_map(|index| self.get_time(index)).collect::<Vec<_>>();
        let (times, deadline_words) =
            (&self.schema.get_table_semantics(self.root).times, &self.schema.get_column_semantics(deadline).words);
        let to_option = |(rank, column): (usize, &ColumnId)| {
            let semantics = self.schema.get_column_semantics(*column);
            let is_paired = semantics.words.iter().any(|word| {
                !rowcall_schema::is_generic_word(word) && deadline_words.iter().any(|own| own.is_like(word))
            });
            let cost = match semantics.as_time()? {
                TimeRole::Audit | TimeRole::Birth | TimeRole::Deadline => return None,
                _ if rank == 0 && deadline.table == self.root => {
                    if is_paired {
                        0.3
                    } else {
                        1.2
                    }
                }
                TimeRole::End { .. } => 0.0,
                _ => 0.3,
            };
            // Of several steps, the last is the one that is promised.
            Some((
                *column,
                cost - 0.01 * column.position as f32
                    - if is_paired { 0.3 } else { 0.0 }
                    - if named.contains(column) { 0.3 } else { 0.0 },
            ))
        };
        let options: Vec<_> = times.iter().enumerate().filter_map(to_option).collect();
        self.visited.push(deadline.table);
        Some((deadline, self.chooser.choose(options)?))
    }

    pub fn choose_delay(&mut self) -> Option<Quantity> {
        let (deadline, event) = self.choose_deadline_and_event()?;
        Some(self.create_elapsed(self.root, deadline.into(), event.into(), "days late"))
    }

    pub fn read_lateness(&mut self) -> Option<()> {
        while let Some(index) = self.find_keyword(&[Keyword::Late, Keyword::OnTime, Keyword::Overdue]) {
            let (condition, column) = if self.is_keyword(index, &[Keyword::Overdue]) {
                let deadline = self.choose_deadline(self.root)?;
                let is_past =
                    Condition::During(deadline.into(), Period { start: None, end: Some(self.analysis.today.into()) });
                let is_open = list_current_predicates(self.schema, self.root)
                    .into_iter()
                    .map(|(open, cost)| (Some(open.condition), cost));
                let is_narrowed = self
                    .list_unused()
                    .into_iter()
                    .any(|other| self.get_predicate(other).is_some_and(|own| own.table == self.root));
                let is_open = self.chooser.choose(is_open.chain([(None, if is_narrowed { 0.4 } else { 1.2 })]))?;
                (Condition::All([is_past].into_iter().chain(is_open).collect()), None)
            } else {
                let (deadline, event) = self.choose_deadline_and_event()?;
                let comparison = if self.is_keyword(index, &[Keyword::Late]) {
                    Comparison::Greater
                } else {
                    Comparison::LessOrEqual
                };
                (Condition::Compare(event.into(), comparison, deadline.into()), Some(event))
            };
            let label = self.get_label(index);
            if let Some(event) =
                self.list_unused().into_iter().find(|other| column.is_some() && self.get_time(*other) == column)
            {
                self.named_time = column.map(Into::into);
                self.consume(event);
            }
            let column = column.filter(|event| self.schema.profile(*event).null_share > 0.0);
            self.replace(
                index,
                Term::Predicate(Predicate { table: self.root, condition, column, kind: PredicateKind::Other, label }),
            );
        }
        Some(())
    }

    /// The durations that the root's rows have: stored, or between two of their times.
    pub fn choose_implied_duration(&mut self, index: usize) -> Option<Quantity> {
        let columns =
            self.schema.catalog.columns_of(self.root).filter_map(|column| Quantity::from_column(self.schema, column));
        let is_duration = |quantity: &Quantity| {
            quantity.unit.is_some_and(|unit| unit.dimension == UnitDimension::Time)
                || ["length", "duration"].contains(&&*quantity.label)
        };
        let is_to_event =
            self.list_after(index).any(|later| self.get_time(later).is_some() || self.has_link(later, &[Link::To]))
                || self.analysis.tokens[self.items[index].tokens.end..].iter().any(|token| token.text == "to");
        let stored = columns.filter(is_duration).map(|quantity| {
            (if is_to_event { 1.0 } else { 0.1 } + if quantity.is_additive { 0.0 } else { 0.6 }, quantity)
        });
        match self.chooser.choose(stored.map(|(cost, quantity)| (Some(quantity), cost)).chain([(None, 0.0)]))? {
            Some(stored) => Some(Quantity {
                is_additive: stored.is_additive && !self.get_label(index).starts_with("how"),
                ..stored
            }),
            None => self.read_duration(index),
        }
    }
}
