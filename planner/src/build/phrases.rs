//! Joins neighbouring items into noun phrases: owners, units and arithmetic.

use rowcall_schema::{Unit, UnitDimension};

use super::builder::Builder;
use crate::analysis::cue::{Cue, Keyword, Link};
use crate::analysis::term::{Predicate, PredicateKind, Quantity, Term};
use crate::plan::{Condition, Expr, Operator};

impl Builder<'_, '_> {
    /// Words about the conversation, and what "instead of" replaces, are no part of the query.
    pub fn drop_discourse(&mut self) {
        while let Some(index) =
            self.take_keyword(&[Keyword::Reference, Keyword::Instead, Keyword::Also, Keyword::Replacing])
        {
            let links = self.items[index].links.clone();
            let Some(next) = self.get_next(index) else { continue };
            self.items[next].links.extend(links);
            if *self.items[index].term == Term::Cue(Cue::Keyword(Keyword::Replacing)) {
                let replaced: Vec<_> = self
                    .list_after(index)
                    .take_while(|later| *later == next || self.items[*later].links.is_empty())
                    .collect();
                replaced.into_iter().for_each(|later| self.consume(later));
                self.replace(index, Term::Cue(Cue::Keyword(Keyword::Instead)));
            }
        }
    }

    /// In "sales tax" and "seat count", one word only describes the other.
    pub fn merge_quantities(&mut self) {
        for index in self.list_unused() {
            let (Some(first), Some(next)) = (self.get_quantity(index), self.get_next(index)) else { continue };
            if self.is_keyword(next, &[Keyword::Count]) && self.are_adjacent(index, next) && !first.is_money {
                self.absorb(index, next);
            } else if let Some(second) = self
                .get_quantity(next)
                .filter(|_| self.items[next].links.is_empty() && !self.mentions(&[Keyword::Weighted]))
            {
                let get_drop_cost = |own: &Quantity, other: &Quantity| {
                    0.3 + if own.is_flow { 0.0 } else { 0.2 }
                        + if own.is_money && !other.is_money { 0.6 } else { 0.0 }
                        + if own.table == other.table { 0.0 } else { 0.4 }
                };
                let options = [
                    (Some((next, index)), get_drop_cost(first, second)),
                    (Some((index, next)), get_drop_cost(second, first) + 0.1),
                    (None, 1.2),
                ];
                if let Some(Some((kept, dropped))) = self.chooser.choose(options) {
                    self.absorb(kept, dropped);
                }
            }
        }
    }

    /// "Acme including its subsidiaries".
    fn include_children(&mut self, index: usize) -> Option<()> {
        let (next, own) =
            (self.get_next(index).filter(|_| self.mentions(&[Keyword::Also]))?, self.get_predicate(index)?.clone());
        let &Term::Children(reference) = self.get_term(next).filter(|term| term.get_table() == Some(own.table))? else {
            return None;
        };
        let mut of_parent = own.condition.clone();
        of_parent.visit_mut(&mut |expr| {
            if let Expr::Column(column) = expr {
                column.via.push(reference);
            }
        });
        self.replace(
            index,
            Term::Predicate(Predicate { condition: Condition::Any(vec![own.condition, of_parent]), ..own }),
        );
        self.absorb(index, next);
        Some(())
    }

    /// A given name and a family name are one person.
    fn merge_names(&mut self, index: usize) -> Option<()> {
        let next = self.get_next(index).filter(|next| self.are_adjacent(index, *next))?;
        let (first, second) = (self.get_predicate(index)?.clone(), self.get_predicate(next)?.clone());
        (self.schema.get_table_semantics(first.table).display == [first.column?, second.column?]).then_some(())?;
        let (label, condition) =
            (format!("{} {}", first.label, second.label), Condition::All(vec![first.condition, second.condition]));
        self.replace(index, Term::Predicate(Predicate { condition, label, ..first }));
        self.absorb(index, next);
        self.chooser.penalize(-0.3);
        Some(())
    }

    /// "Customer city", "order value", "name of the manager", and a value beside its column: "status open".
    pub fn attach_owners(&mut self) {
        for index in self.list_unused() {
            self.merge_names(index);
            self.attach_to_value(index);
            self.include_children(index);
        }
        for index in self.list_unused() {
            let Some(&Term::Entity { table, role }) = self.get_term(index) else { continue };
            let is_possessive =
                self.analysis.tokens.get(self.items[index].tokens.end).is_some_and(|token| token.text == "s");
            let following = self.get_next(index).filter(|next| {
                self.are_adjacent(index, *next) || is_possessive || role.is_some() && self.items[*next].links.is_empty()
            });
            let preceding = self.list_before(index).find(|previous| !self.is_modifier(*previous));
            let preceding = preceding
                .filter(|previous| self.has_link(*previous + 1, &[Link::Of]) && self.get_entity(*previous).is_none());
            let mut options = vec![(None, 0.0)];
            // "Who does Ann supervise".
            let is_verb = role.is_some_and(|role| role.table == table)
                && self.mentions(&[Keyword::Who, Keyword::Count])
                && self.get_next(index).is_none();
            let person = self.get_previous(index).filter(|previous| {
                is_verb
                    && self.get_predicate(*previous).is_some_and(|own| own.table == table)
                    && !self.get_label(index).ends_with("to")
                    && !self.get_label(index).ends_with('r')
            });
            options.extend(person.map(|person| (Some(person), -0.2)));
            for (other, is_following) in
                following.map(|next| (next, true)).into_iter().chain(preceding.map(|previous| (previous, false)))
            {
                let Some(other_table) = self.get_term(other).and_then(Term::get_table) else { continue };
                let other_target = self.get_entity(other).unwrap_or(other_table);
                let (is_above, is_below) =
                    (self.paths.is_parent(table, other_target), self.paths.is_parent(other_target, table));
                let is_singular = !self.is_plural(index);
                let cost = match self.get_term(other) {
                    Some(Term::Attribute(_)) if is_above && is_following => {
                        if is_singular || is_possessive {
                            -0.2
                        } else {
                            0.2
                        }
                    }
                    Some(Term::Attribute(_)) if is_above && role.is_some() => -0.2,
                    Some(Term::Quantity(quantity)) if is_following && (is_below || is_above && !quantity.is_flow) => {
                        let is_indirect =
                            other_target != table && !self.schema.get_table_semantics(table).amounts.is_empty();
                        (if is_singular { -0.1 } else { 0.3 }) + if is_indirect { 0.5 } else { 0.0 }
                    }
                    Some(Term::Quantity(_)) if is_below && !self.has_each_cue(index) => {
                        if other_target == table {
                            -0.1
                        } else {
                            0.1
                        }
                    }
                    Some(Term::Entity { .. })
                        if is_following && is_singular && (other_target != table || role.is_some()) =>
                    {
                        if is_above || is_below {
                            -0.1
                        } else if self.items[other].cost > 0.7 {
                            0.8
                        } else {
                            -0.05
                        }
                    }
                    Some(Term::Predicate(value))
                        if is_following && role.is_some() && is_above && value.kind == PredicateKind::Value =>
                    {
                        -0.2
                    }
                    _ => continue,
                };
                options.push((Some(other), cost));
            }
            if let Some(other) = (options.len() > 1).then(|| self.chooser.choose(options)).flatten().flatten() {
                self.items[other].owner = Some((table, role));
                self.visited.push(table);
                if other > index { self.absorb(other, index) } else { self.consume(index) }
            }
        }
    }

    fn has_each_cue(&self, index: usize) -> bool {
        self.get_previous(index)
            .is_some_and(|previous| self.is_keyword(previous, &[Keyword::Each, Keyword::By, Keyword::Per]))
    }

    /// The column or the table beside a value only says where the value is.
    fn attach_to_value(&mut self, index: usize) {
        let Some(column) =
            self.get_predicate(index).filter(|value| value.kind == PredicateKind::Value).and_then(|value| value.column)
        else {
            return;
        };
        let semantics = self.schema.get_table_semantics(column.table);
        for other in [self.get_next(index), self.get_previous(index)].into_iter().flatten() {
            let is_beside = !self
                .has_link(other.max(index), &[Link::And, Link::In, Link::For, Link::From, Link::With, Link::That])
                && !self.has_each_cue(other);
            let names_its_place = match self.get_term(other) {
                Some(Term::Attribute(own)) => *own == column,
                Some(Term::Entity { table, .. }) => {
                    *table == column.table
                        && *table != self.root
                        && !self.is_plural(other)
                        && (semantics.display.contains(&column) || semantics.key.contains(&column))
                }
                _ => false,
            };
            if is_beside && names_its_place {
                if let Some(&Term::Entity { table, role }) = self.get_term(other) {
                    self.items[index].owner = Some((table, role));
                }
                self.absorb(index, other);
                self.chooser.penalize(-0.15);
            }
        }
    }

    pub fn get_unit(&self, index: usize) -> Option<&'static Unit> {
        match self.get_term(index)? {
            Term::Unit(unit) => Some(unit),
            Term::Cue(Cue::Unit(unit)) => Unit::find(&format!("{}s", unit.name())),
            Term::Cue(Cue::Keyword(Keyword::Share)) if self.items[index].tokens.len() == 1 => Unit::find("percent"),
            _ => None,
        }
    }

    /// "Weight in tonnes", "hours of downtime".
    pub fn convert_units(&mut self) {
        for index in self.list_unused() {
            let Some(unit) = self.get_unit(index).filter(|unit| unit.dimension != UnitDimension::Fraction) else {
                continue;
            };
            let previous = self.get_previous(index);
            let is_grain = previous.is_some_and(|previous| {
                self.get_number(previous).is_some()
                    || self.get_cue(previous).is_some_and(|cue| {
                        !matches!(cue, Cue::Keyword(Keyword::Count | Keyword::Sum | Keyword::Average | Keyword::Median))
                    })
            });
            if is_grain && !self.has_link(index, &[Link::In])
                || unit.dimension == UnitDimension::Time && !self.is_plural(index)
            {
                continue;
            }
            let nearby: Vec<_> = self.list_before(index).chain(self.list_after(index)).collect();
            for other in nearby {
                if let Some(converted) = self.get_quantity(other).and_then(|quantity| quantity.convert(unit)) {
                    self.replace(other, Term::Quantity(converted));
                    self.consume(index);
                }
            }
        }
    }

    /// "Price times quantity", "revenue minus tax".
    pub fn combine_quantities(&mut self) {
        while let Some(index) = self.list_unused().into_iter().find(|index| self.find_operands(*index).is_some()) {
            let Some((first, second, table)) = self.find_operands(index) else { return };
            let (Some(left), Some(right)) = (self.get_quantity(first).cloned(), self.get_quantity(second).cloned())
            else {
                return;
            };
            let (operator, word) = match self.get_cue(index) {
                Some(Cue::Keyword(Keyword::Times)) => (Operator::Multiply, "times"),
                Some(Cue::Keyword(Keyword::Plus)) => (Operator::Add, "plus"),
                _ => (Operator::Subtract, "minus"),
            };
            let combined = Quantity {
                table,
                expr: Expr::combine(left.expr, operator, right.expr),
                label: format!("{} {word} {}", left.label, right.label),
                is_money: left.is_money || right.is_money,
                is_additive: left.is_additive || right.is_additive,
                ..left
            };
            self.replace(first, Term::Quantity(combined));
            self.absorb(first, index);
            self.absorb(first, second);
        }
    }

    /// The quantities around an operator, and the finer of their tables.
    fn find_operands(&self, index: usize) -> Option<(usize, usize, rowcall_sql::TableId)> {
        let (first, second) = (self.get_previous(index)?, self.get_next(index)?);
        let (left, right) = (self.get_quantity(first)?.table, self.get_quantity(second)?.table);
        let is_product = self.is_keyword(index, &[Keyword::Times]);
        let table = match () {
            () if left == right && self.is_keyword(index, &[Keyword::Minus, Keyword::Plus]) => left,
            () if is_product && self.paths.is_parent(left, right) => left,
            () if is_product && self.paths.is_parent(right, left) => right,
            () => return None,
        };
        Some((first, second, table))
    }
}
