//! Lists of values, negation, missing values, and the existence of related rows.

use rowcall_schema::ColumnRole;
use rowcall_sql::TableId;

use super::builder::Builder;
use crate::analysis::cue::{Cue, Keyword, Link};
use crate::analysis::grounding::list_current_predicates;
use crate::analysis::term::{Predicate, PredicateKind, Quantity, Term};
use crate::plan::{ColumnRef, Comparison, Condition, DatePart, Expr, Related};

const NEGATIONS: [Keyword; 4] = [Keyword::Not, Keyword::Never, Keyword::Exclude, Keyword::Missing];

impl Builder<'_, '_> {
    /// Weekdays, text patterns and headcounts.
    pub fn read_simple_predicates(&mut self) -> Option<()> {
        let on_days = |days: &[u8]| {
            Condition::OneOf(
                Expr::Part(Box::new(Expr::EventTime), DatePart::Weekday),
                days.iter().map(Expr::number).collect(),
            )
        };
        for index in self.list_unused() {
            match self.get_term(index) {
                Some(Term::Cue(Cue::Weekday(day))) => self.set_predicate(index, self.root, on_days(&[*day])),
                Some(Term::Cue(Cue::Keyword(Keyword::Weekend))) => {
                    self.set_predicate(index, self.root, on_days(&[0, 6]))
                }
                Some(Term::Cue(Cue::Keyword(Keyword::WorkingDay))) => {
                    self.set_predicate(index, self.root, on_days(&[1, 2, 3, 4, 5]))
                }
                Some(Term::Cue(Cue::Keyword(Keyword::Contains | Keyword::StartsWith))) => self.read_pattern(index)?,
                Some(&Term::Headcount(table)) => {
                    self.replace(index, Term::Entity { table, role: None });
                    self.counts_by_default = true;
                    let current = list_current_predicates(self.schema, table)
                        .into_iter()
                        .next()
                        .filter(|_| !self.items.iter().any(|item| matches!(*item.term, Term::Period(_))));
                    self.implied_filters.extend(current.map(|(predicate, _)| (table, predicate.condition)));
                }
                _ => {}
            }
        }
        Some(())
    }

    fn read_pattern(&mut self, index: usize) -> Option<()> {
        let end = self.items[index].tokens.end;
        let words = self.unexplained.iter().position(|tokens| tokens.start == end)?;
        let text = self.analysis.get_text(self.unexplained.remove(words)).to_owned();
        let previous = self.get_previous(index)?;
        let display = || self.schema.get_table_semantics(self.get_entity(previous)?).display.first().copied();
        let column = self.get_attribute(previous).or_else(display)?;
        let prefix = if self.is_keyword(index, &[Keyword::Contains]) { "%" } else { "" };
        if self.get_attribute(previous).is_some() {
            self.absorb(index, previous);
        }
        self.chooser.penalize(0.3 - crate::analysis::UNEXPLAINED_COST);
        self.set_predicate(index, column.table, Condition::Like(column.into(), format!("{prefix}{text}%")));
        Some(())
    }

    /// "Gold or silver" is one condition. "Gold vs silver" is a breakdown as well.
    pub fn merge_value_lists(&mut self) -> Option<()> {
        for index in self.list_unused() {
            while let Some(first) = self.get_predicate(index).cloned() {
                let mut following = self.list_after(index);
                let Some(next) = following.next() else { break };
                let versus = Some(next).filter(|next| self.is_keyword(*next, &[Keyword::Versus]));
                let other = if versus.is_some() { following.next() } else { Some(next) };
                drop(following);
                let Some((other, second)) = other.and_then(|other| Some((other, self.get_predicate(other)?.clone())))
                else {
                    break;
                };
                let is_same_column =
                    first.column.is_some() && first.column == second.column && first.kind != PredicateKind::Event;
                let is_other_role = self.has_link(other, &[Link::To, Link::From])
                    || self.items[index].owner != self.items[other].owner && self.items[other].owner.is_some();
                if !(is_same_column
                    && !is_other_role
                    && (versus.is_some() || self.has_link(other, &[Link::And, Link::Or, Link::With]))
                    && !self.has_link(other, &[Link::But])
                    || self.has_link(other, &[Link::Or]) && first.table == second.table)
                {
                    break;
                }
                let is_contrast = versus.is_some()
                    || self.mentions(&[Keyword::Versus, Keyword::Each])
                        && self.has_link(other, &[Link::And, Link::With]);
                if is_contrast && is_same_column {
                    self.contrasts.push((index, first.column?));
                }
                versus.into_iter().chain([other]).for_each(|part| self.absorb(index, part));
                let label = format!("{} or {}", first.label, second.label);
                self.replace(
                    index,
                    Term::Predicate(Predicate { condition: unite(first.condition, second.condition), label, ..first }),
                );
            }
        }
        Some(())
    }

    pub fn read_negations(&mut self) -> Option<()> {
        while let Some(index) = self.find_keyword(&NEGATIONS) {
            // "Leave out non-billable".
            if let Some(second) = self
                .get_next(index)
                .filter(|next| self.is_keyword(*next, &[Keyword::Not]) && self.is_keyword(index, &[Keyword::Exclude]))
            {
                [index, second].into_iter().for_each(|own| self.consume(own));
                continue;
            }
            let is_missing = self.is_keyword(index, &[Keyword::Missing]);
            let next = self.get_next(index).filter(|next| {
                !is_missing
                    || self.items[*next].links.is_empty()
                        && self.get_term(*next).is_some_and(|term| term.get_table().is_some())
            });
            let operand = next.or(self.get_previous(index).filter(|_| is_missing || self.related_table.is_some()))?;
            let scope: Vec<_> = self.list_after(index).take_while(|later| !self.ends_clause(*later)).collect();
            let starts_with_own = scope.first().is_some_and(|first| {
                self.find_related_table(&[*first]).is_none()
                    && !self.is_period(*first)
                    && (self.get_predicate(*first).is_none()
                        || self.get_time(*first).is_some_and(|column| self.schema.profile(column).null_share > 0.0))
                    && self.get_entity(*first) != Some(self.root)
            });
            if let Some(subject) = self.get_previous(index).filter(|previous| {
                !is_missing
                    && scope.is_empty()
                    && self.related_table.is_none()
                    && self.get_entity(*previous) == Some(self.root)
            }) {
                self.choose_unused_by(subject)?;
            }
            let is_again = next.is_none() && !is_missing;
            if !self.is_keyword(index, &[Keyword::Exclude])
                && !starts_with_own
                && self.find_related_table(&scope).is_some()
                || is_again
            {
                self.read_related(index, &scope, true)?;
                continue;
            }
            let predicate = match self.get_term(operand)?.clone() {
                Term::Predicate(_)
                    if self.has_link(index, &[Link::But])
                        && self.items.iter().filter(|item| matches!(*item.term, Term::Period(_))).count() > 1 =>
                {
                    return None;
                }
                Term::Predicate(predicate) if predicate.condition == Condition::All(Vec::new()) => return None,
                Term::Predicate(predicate) => predicate.negate(),
                Term::Period(_) if self.related_table.is_some() => {
                    self.read_related(index, &scope, true)?;
                    continue;
                }
                Term::Period(_) if !self.is_keyword(index, &[Keyword::Exclude]) => return None,
                Term::Period(mention) => {
                    self.create_test(operand, Condition::During(Expr::EventTime, mention.period).negate())?
                }
                Term::Entity { table, role } => {
                    let column = role.or_else(|| {
                        Some(
                            self.schema.joins.between(self.root, table).find(|join| join.from() == self.root)?.pairs[0]
                                .0,
                        )
                    })?;
                    self.replace(operand, Term::Attribute(column));
                    self.create_null_test(operand)?
                }
                _ => self.create_null_test(operand)?,
            };
            self.replace(operand, Term::Predicate(predicate));
            self.absorb(operand, index);
        }
        Some(())
    }

    /// "Coupons that nobody has used": no word says by what, so it is a table that refers to the root.
    fn choose_unused_by(&mut self, subject: usize) -> Option<()> {
        let children = self
            .schema
            .joins
            .of(self.root)
            .filter(|join| join.from() != self.root && !self.items[subject].is_used)
            .map(|join| join.from());
        let get_cost = |table: TableId| {
            0.5 - 0.05 * (1.0 + self.schema.table_profile(table).sampled_rows as f32).log10()
                - 2.0 * self.evidence.get_table_bonus(table)
        };
        let options: Vec<_> = children.map(|table| (table, get_cost(table))).collect();
        self.related_table = Some(self.chooser.choose(options)?);
        Some(())
    }

    fn create_test(&self, index: usize, condition: Condition) -> Option<Predicate> {
        let table = self.get_term(index)?.get_table().unwrap_or(self.root);
        Some(Predicate {
            table,
            condition,
            column: None,
            kind: PredicateKind::Other,
            label: format!("without {}", self.get_label(index)),
        })
    }

    /// A quantity is lacking where it is zero, too.
    fn create_null_test(&mut self, index: usize) -> Option<Predicate> {
        let column = *self.get_term(index)?.list_columns().first()?;
        let (profile, is_null) = (self.schema.profile(column), Condition::IsNull(column.into()));
        let is_zero = Condition::Compare(column.into(), Comparison::Equal, Expr::number(0));
        let can_be_zero = self.get_quantity(index).is_some()
            && profile.range.as_ref().is_some_and(|[low, _]| low.parse().is_ok_and(|low: f64| low <= 0.0));
        let condition = match (profile.null_share > 0.0, can_be_zero) {
            (true, true) => Condition::Any(vec![is_null, is_zero]),
            (false, true) => is_zero,
            (true, false) => is_null,
            (false, false) => {
                self.chooser.penalize(0.7);
                is_null
            }
        };
        self.create_test(index, condition)
    }

    /// "With a coupon": that a column which is often empty is not.
    pub fn read_presence(&mut self) -> Option<()> {
        for index in self.list_unused() {
            let column = match self.get_term(index)? {
                &Term::Entity { table, role } if table != self.root || role.is_some() => role.or_else(|| {
                    Some(self.schema.joins.between(self.root, table).find(|join| join.from() == self.root)?.pairs[0].0)
                }),
                term @ (Term::Attribute(_) | Term::Quantity(_)) => {
                    term.list_columns().first().copied().filter(|_| term.list_columns().len() == 1)
                }
                _ => None,
            };
            let Some(column) = column.filter(|_| self.items[index].thresholds.is_empty()) else { continue };
            let (profile, previous) = (self.schema.profile(column), self.get_previous(index));
            let is_optional = profile.null_share > 0.0
                || self.get_quantity(index).is_some()
                    && profile.examples.iter().any(|common| common.parse() == Ok(0.0));
            let follows_cue = previous.is_some_and(|previous| self.get_cue(previous).is_some());
            let is_participle = self.get_quantity(index).is_none() || self.get_label(index).ends_with("ed");
            let column = self.items[index]
                .owner
                .and_then(|(owner, role)| {
                    role.or_else(|| {
                        Some(
                            self.schema
                                .joins
                                .between(self.root, owner)
                                .find(|join| join.from() == self.root && owner != self.root)?
                                .pairs[0]
                                .0,
                        )
                    })
                })
                .filter(|_| self.get_attribute(index).is_some())
                .unwrap_or(column);
            let profile = self.schema.profile(column);
            let is_optional = is_optional || profile.null_share > 0.0;
            let is_adjective = self.get_next(index).is_some_and(|next| {
                self.are_adjacent(index, next)
                    && is_participle
                    && (self.get_entity(next) == Some(column.table) || self.is_keyword(next, &[Keyword::Rate]))
            });
            let is_predicative = !follows_cue
                && previous.is_some()
                && (self.has_link(index, &[Link::With, Link::That])
                    || is_participle
                        && !self.has_link(index, &[Link::And])
                        && self.mentions(&[Keyword::Share, Keyword::Count]));
            if !is_optional
                || !(is_predicative || is_adjective)
                || self.schema.get_column_semantics(column).role == ColumnRole::Status
                || !self.chooser.decide(0.1, 0.3)
            {
                continue;
            }
            if self.get_quantity(index).is_none() {
                self.items[index].owner = None;
                self.replace(index, Term::Attribute(column));
            }
            let condition = match self.create_null_test(index)?.condition {
                is_null @ Condition::IsNull(_) => is_null.negate(),
                _ => Condition::Compare(column.into(), Comparison::Greater, Expr::number(0)),
            };
            self.set_predicate(index, column.table, condition);
        }
        Some(())
    }

    fn ends_clause(&self, index: usize) -> bool {
        let is_cue =
            self.get_cue(index).is_some_and(|cue| !matches!(cue, Cue::Keyword(Keyword::Distinct | Keyword::Reference)));
        is_cue || self.has_link(index, &[Link::But]) || !self.items[index].thresholds.is_empty()
    }

    /// The table among `scope` of which a row of the root can have many.
    fn find_related_table(&self, scope: &[usize]) -> Option<TableId> {
        let is_related = |table: &TableId| !self.paths.is_parent(self.root, *table);
        let named = scope.iter().find_map(|index| match self.get_term(*index)? {
            Term::Children(column) => Some(column.table),
            term => self.get_entity(*index).or(term.get_table()).filter(is_related),
        })?;
        let tree = self.paths.get(self.root);
        let last_child =
            tree.list_paths(named).next()?.steps.iter().rfind(|step| !step.is_to_parent).map(|step| step.target());
        let is_entity = scope.iter().any(|index| self.get_entity(*index) == Some(named));
        Some(
            last_child
                .filter(|child| !is_entity || !self.paths.is_parent(named, *child) || *child == named)
                .unwrap_or(named),
        )
    }

    /// "Customers who ordered in May": the entities that are only said to exist.
    pub fn read_existence(&mut self) -> Option<()> {
        // "Seen in 2025 but not in 2026" names no table for either.
        let but = self.find_keyword(&NEGATIONS).filter(|negation| self.has_link(*negation, &[Link::But]));
        let period = but.and_then(|negation| self.get_previous(negation)).filter(|previous| self.is_period(*previous));
        if let Some((period, subject)) = period.and_then(|period| {
            Some((period, self.get_previous(period).filter(|previous| self.get_entity(*previous) == Some(self.root))?))
        }) {
            self.choose_unused_by(subject)?;
            self.read_related(period, &[period], false)?;
        }
        for index in self.list_unused() {
            let is_related = |table: TableId| !self.paths.is_parent(self.root, table);
            let is_dated = self
                .list_after(index)
                .find(|next| self.get_predicate(*next).is_none())
                .is_some_and(|next| self.is_period(next));
            let is_child = match self.get_term(index) {
                Some(Term::Children(_)) => true,
                Some(&Term::Entity { table, .. }) => is_related(table),
                Some(term @ (Term::Predicate(_) | Term::Quantity(Quantity { is_flow: true, .. }))) => {
                    is_dated
                        && term.get_table().is_some_and(is_related)
                        && !self.mentions(&[Keyword::HowMuch, Keyword::Sum])
                }
                _ => false,
            };
            let is_negated = self
                .list_before(index)
                .take_while(|previous| !self.has_link(previous + 1, &[Link::But]))
                .any(|previous| self.is_keyword(previous, &NEGATIONS));
            if !is_child || is_negated || !self.items[index].thresholds.is_empty() {
                continue;
            }
            let start = self
                .list_before(index)
                .take_while(|previous| self.get_predicate(*previous).is_some_and(|own| is_related(own.table)))
                .last()
                .unwrap_or(index);
            let has_subject = self
                .list_before(start)
                .any(|earlier| self.get_entity(earlier).is_some() || self.is_keyword(earlier, &[Keyword::Who]));
            let is_rate = self.get_next(index).is_some_and(|next| {
                self.is_keyword(next, &[Keyword::Rate, Keyword::Share]) && self.are_adjacent(index, next)
            });
            let is_governed = self.get_previous(start).is_some_and(|previous| {
                self.get_cue(previous).is_some() && !self.is_keyword(previous, &[Keyword::Who])
            }) || self.has_link(start, &[Link::And]) && self.related_table.is_none();
            if !is_rate && (!has_subject || is_governed) || !self.chooser.decide(0.1, 0.4) {
                continue;
            }
            let is_own = |later: &usize| !self.ends_clause(*later) && !self.has_link(*later, &[Link::And]);
            let scope: Vec<_> = [start].into_iter().chain(self.list_after(start).take_while(is_own)).collect();
            self.read_related(index, &scope, false)?;
        }
        Some(())
    }

    /// Makes the item at `index` the condition that rows described by `scope` exist, or do not.
    fn read_related(&mut self, index: usize, scope: &[usize], is_negated: bool) -> Option<()> {
        let children = scope
            .iter()
            .find_map(|own| if let Term::Children(column) = self.get_term(*own)? { Some(*column) } else { None });
        let table = children.map(|column| column.table).or(self.find_related_table(scope)).or(self.related_table)?;
        let (outer, inner) = match children {
            Some(column) => (self.schema.joins.referred(column)?.into(), column.into()),
            None => self.choose_link(table, index)?,
        };
        let (mut filters, mut time) = (Vec::new(), None);
        for &own in scope {
            match self.get_term(own)?.clone() {
                Term::Predicate(predicate)
                    if !self.paths.is_parent(self.root, predicate.table)
                        || predicate.table != self.root && self.paths.is_parent(table, predicate.table) =>
                {
                    time = time.or(self.get_time(own).map(ColumnRef::from));
                    filters.push(self.bind_predicate(table, own)?);
                }
                Term::Period(mention) if is_negated || !self.mentions(&[Keyword::Rate]) => {
                    let column = time.take().or_else(|| self.choose_time(table, false))?;
                    filters.push(Condition::During(Expr::Column(column), mention.period));
                    self.consume(own);
                }
                Term::Entity { .. } | Term::Children(_) | Term::Quantity(_) if own != index => self.consume(own),
                _ => {}
            }
        }
        filters.retain(|filter| *filter != Condition::All(Vec::new()));
        let names_root = self.items.iter().any(
            |item| matches!(*item.term, Term::Entity { table, .. } | Term::Headcount(table) if table == self.root),
        );
        let names_parent = self
            .list_before(index)
            .filter_map(|earlier| self.get_entity(earlier))
            .any(|own| self.paths.is_parent(self.root, own));
        self.chooser.penalize(if names_parent && !names_root { 1.5 } else { 0.0 });
        self.related_table = Some(table);
        self.visited.push(table);
        self.items[index].is_used = false;
        let exists = Condition::Exists(Box::new(Related { table, inner, outer, filters }));
        self.set_predicate(index, self.root, if is_negated { exists.negate() } else { exists });
        Some(())
    }

    /// The key of the root or of a parent, and the column by which rows of `table` hold it.
    fn choose_link(&mut self, table: TableId, index: usize) -> Option<(ColumnRef, ColumnRef)> {
        let tree = self.paths.get(self.root);
        let any_column = self.schema.catalog.columns_of(table).next()?;
        let reference = self.choose_route(self.root, table, index)?.to_reference(any_column);
        let path = tree.resolve(&reference)?;
        let first_child = path.steps.iter().position(|step| !step.is_to_parent)?;
        let [(inner, key)] = path.steps[first_child].join.pairs[..] else { return None };
        self.chooser.penalize(if first_child > 0 { 0.4 } else { -0.35 });
        let via = path.steps[..first_child].iter().map(|step| step.referring_column()).collect();
        Some((ColumnRef { column: key, via }, inner.into()))
    }
}

fn unite(first: Condition, second: Condition) -> Condition {
    match (first, second) {
        (Condition::Compare(column, Comparison::Equal, value), Condition::Compare(other, Comparison::Equal, next))
            if column == other =>
        {
            Condition::OneOf(column, vec![value, next])
        }
        (Condition::OneOf(column, mut values), Condition::Compare(other, Comparison::Equal, next))
            if column == other =>
        {
            values.push(next);
            Condition::OneOf(column, values)
        }
        (first, second) => Condition::Any(vec![first, second]),
    }
}
