//! The shapes that are one change away from another.

use rowcall_sql::{ColumnId, TableId};

use super::constants::{Constant, Kind};
use super::context::{SearchContext, ends};
use super::links::MatchGrade;
use super::{Aggregation, Comparand, Comparison, Connective, Operand, Order, Predicate, QueryShape, Term};

const MAX_LIMIT: u64 = 1_000;
/// Each further one is tried against every column, so a pasted list must not count in full.
const MAX_CONSTANTS: usize = 8;

/// Offers a copy of the shape with one edit.
type Change<'a> = &'a mut dyn FnMut(&dyn Fn(&mut QueryShape));

/// The parts that a shape for one question can be made of.
pub(super) struct Neighbourhood {
    terms: Vec<Term>,
    predicates: Vec<Predicate>,
    limits: Vec<Option<u64>>,
    tables: Vec<TableId>,
}

impl Neighbourhood {
    /// Whatever `written` has is among them.
    pub fn new<'a>(context: &SearchContext, written: impl Iterator<Item = &'a QueryShape>) -> Self {
        let mut terms = vec![Term::COUNT];
        for &column in &context.likely {
            let (link, kind) = (&context.columns[&column], context.kind_of(column));
            let totals: &[Aggregation] = match kind {
                "number" => &[Aggregation::Sum, Aggregation::Average, Aggregation::Minimum, Aggregation::Maximum],
                "date" => &[Aggregation::Minimum, Aggregation::Maximum],
                _ => &[],
            };
            let kinds = (link.grade > MatchGrade::Unsaid).then_some(&Aggregation::CountDistinct);
            let totals = totals.iter().chain(kinds).map(|total| Term { total: Some(*total), ..Term::bare(column) });
            terms.extend([Term::bare(column)].into_iter().chain(totals));
        }
        let numbers = context.constants.iter().take(MAX_CONSTANTS).filter_map(|constant| constant.text.parse().ok());
        let limits =
            [None, Some(1)].into_iter().chain(numbers.filter(|n| (2..=MAX_LIMIT).contains(n)).map(Some)).collect();
        let mut tables: Vec<_> =
            context.tables.iter().filter(|(_, link)| link.grade > MatchGrade::Unsaid).map(|(id, _)| *id).collect();
        tables.extend(context.likely.iter().map(|column| column.table));
        let mut parts = Self { predicates: predicates(context, &terms), terms, limits, tables };
        for shape in written {
            parts.terms.extend(shape.shown.iter().copied().chain(shape.order.map(|order| order.term)));
            parts
                .predicates
                .extend(shape.predicates.iter().map(|predicate| Predicate { is_apart: false, ..*predicate }));
            parts.tables.extend(shape.also_from.iter().copied().chain(shape.absent));
        }
        parts.terms.sort_unstable();
        parts.terms.dedup();
        parts.predicates.sort_unstable();
        parts.predicates.dedup();
        parts.tables.sort_unstable();
        parts.tables.dedup();
        parts
    }

    pub fn seeds(&self) -> impl Iterator<Item = QueryShape> {
        let of_table = |table: &TableId| {
            [Term::COUNT, Term::ALL_COLUMNS].map(|term| QueryShape {
                shown: [term][..].into(),
                also_from: [*table][..].into(),
                ..QueryShape::default()
            })
        };
        let of_terms = self.terms.iter().map(|term| QueryShape { shown: [*term][..].into(), ..QueryShape::default() });
        self.tables.iter().flat_map(of_table).chain(of_terms)
    }

    /// They are yet to be tidied.
    pub fn around(&self, context: &SearchContext, shape: &QueryShape, take: &mut dyn FnMut(QueryShape)) {
        let mut change = |edit: &dyn Fn(&mut QueryShape)| {
            let mut changed = shape.clone();
            edit(&mut changed);
            take(changed);
        };
        let from = context.main_from(shape).map(|joined| joined.tables.clone()).unwrap_or_default();
        self.change_shown(shape, from.first().copied(), &mut change);
        self.change_predicates(context, shape, &mut change);
        self.change_order(shape, &mut change);

        let keys = from.iter().flat_map(|table| context.schema.catalog.primary_key(*table).into_iter().take(1));
        let named = context.likely.iter().copied().filter(|column| context.columns[column].grade >= MatchGrade::Half);
        let groups = keys.chain(named).chain(shape.bare_shown());
        for column in groups.filter(|column| !crate::repair::is_measure(context.schema, *column)) {
            change(&|new| new.group = Some(column));
        }
        change(&|new| new.group = None);
        change(&|new| new.is_distinct ^= true);
        change(&|new| new.also_from.clear());
        for &table in &self.tables {
            if let [counted] = from[..]
                && shape.shown[..] == [Term::COUNT]
            {
                change(&|new| {
                    (new.also_from, new.connective, new.absent) =
                        ([table][..].into(), Connective::Without, Some(counted))
                });
            }
            change(&|new| new.also_from.push(table));
            change(&|new| new.also_from = [table][..].into());
            change(&|new| {
                new.also_from.retain(|other| *other != table || from.len() == 1);
                (new.connective, new.absent) = (Connective::Without, Some(table));
            });
            // Counting another table's rows for each of this one's takes both changes at once.
            if !from.contains(&table)
                && context.name_of_rows(table).is_some_and(|(_, link)| link.grade > MatchGrade::Unsaid)
            {
                let counting = self.predicates.iter().filter(|predicate| predicate.term == Term::COUNT);
                counting.for_each(|predicate| change(&|new| put(context, new.joining(table), *predicate)));
                change(&|new| new.joining(table).shown.push(Term::COUNT));
                for is_descending in [false, true] {
                    let order = Order { term: Term::COUNT, is_descending, limit: Some(1) };
                    change(&|new| new.joining(table).order = Some(order));
                }
            }
        }
    }

    fn change_shown(&self, shape: &QueryShape, first: Option<TableId>, change: Change) {
        for term in self.terms.iter().filter(|term| !shape.shown.contains(term)) {
            change(&|new| new.shown.push(*term));
            for (index, old) in shape.shown.iter().enumerate() {
                if old.of == term.of || old.total == term.total || term.total.is_none() || old.of == Operand::Rows {
                    change(&|new| new.shown[index] = *term);
                }
            }
        }
        for index in 0..shape.shown.len() {
            change(&|new| _ = new.shown.remove(index));
        }
        for term in [Term::COUNT, Term::ALL_COLUMNS] {
            change(&|new| {
                new.shown = [term][..].into();
                new.also_from.extend(first);
            });
        }
    }

    fn change_predicates(&self, context: &SearchContext, shape: &QueryShape, change: Change) {
        for predicate in &self.predicates {
            change(&|new| put(context, new, *predicate));
            let Comparand::Constant(_) = predicate.comparand else { continue };
            let is_twin = |other: &Predicate| other.term == predicate.term && other.comparand != predicate.comparand;
            let second = Predicate { is_apart: true, ..*predicate };
            if shape.predicates.iter().any(is_twin) {
                change(&|new| put(context, new.paired(Connective::Any), *predicate));
                change(&|new| put(context, new.paired(Connective::Both), second));
            }
            if predicate.comparison == Comparison::Equal {
                change(&|new| put(context, new.paired(Connective::Without), second));
            }
        }
        for index in 0..shape.predicates.len() {
            change(&|new| _ = new.predicates.remove(index));
            for connective in [Connective::All, Connective::Both, Connective::Without] {
                change(&|new| new.paired(connective).predicates[index].is_apart ^= true);
            }
        }
        for connective in [Connective::All, Connective::Any, Connective::Both, Connective::Without] {
            change(&|new| new.connective = connective);
        }
    }

    fn change_order(&self, shape: &QueryShape, change: Change) {
        change(&|new| new.order = None);
        for &term in
            self.terms.iter().filter(|term| !matches!(term.total, Some(Aggregation::Minimum | Aggregation::Maximum)))
        {
            for (&limit, is_descending) in self.limits.iter().flat_map(|limit| [(limit, false), (limit, true)]) {
                change(&|new| new.order = Some(Order { term, is_descending, limit }));
            }
        }
        // The highest price, or what has the highest price.
        for (index, term) in shape.shown.iter().enumerate() {
            if let Some(total @ (Aggregation::Minimum | Aggregation::Maximum)) = term.total {
                let order = Order {
                    term: Term { total: None, ..*term },
                    is_descending: total == Aggregation::Maximum,
                    limit: Some(1),
                };
                change(&|new| new.ordered(order).shown[index] = order.term);
                change(&|new| _ = new.ordered(order).shown.remove(index));
            }
        }
        if let Some(Order { term, is_descending, limit: Some(1) }) = shape.order {
            let total = Some(if is_descending { Aggregation::Maximum } else { Aggregation::Minimum });
            change(&|new| {
                new.shown.retain(|shown| *shown != term);
                new.shown.push(Term { total, ..term });
                new.order = None;
            });
        }
    }
}

impl QueryShape {
    fn joining(&mut self, table: TableId) -> &mut Self {
        self.also_from.push(table);
        self
    }

    fn paired(&mut self, connective: Connective) -> &mut Self {
        self.connective = connective;
        self
    }

    fn ordered(&mut self, order: Order) -> &mut Self {
        self.order = Some(order);
        self
    }
}

/// Adds a test in the place of any that uses the same words.
fn put(context: &SearchContext, shape: &mut QueryShape, predicate: Predicate) {
    let words = |predicate: &Predicate| {
        predicate.comparand.constants().fold(0, |span, constant| span | context.constants[constant].span)
    };
    let is_rival = |other: &Predicate| {
        words(other) & words(&predicate) != 0 || other.comparand == predicate.comparand && other.term == predicate.term
    };
    let is_apart = predicate.is_apart || shape.predicates.iter().any(|other| is_rival(other) && other.is_apart);
    shape.predicates.retain(|other| !is_rival(other));
    shape.predicates.push(Predicate { is_apart, ..predicate });
}

/// "In 2023", which is neither before that nor after it, unless more follows as in "in 2023 or later".
fn is_within(context: &SearchContext, constant: &Constant) -> bool {
    let (first, last) = ends(constant.span);
    let (before, after) =
        (first.checked_sub(1).and_then(|index| context.words.get(index)), context.words.get(last + 1));
    constant.kind == Kind::Year
        && before.is_some_and(|word| ["in", "for", "during"].contains(&&*word.plain))
        && after.is_none_or(|word| !["or", "and", "onward", "onwards", "to", "through"].contains(&&*word.plain))
}

fn predicates(context: &SearchContext, terms: &[Term]) -> Vec<Predicate> {
    let mut predicates = Vec::new();
    let mut add = |term: Term, comparisons: &[Comparison], comparand: Comparand| {
        predicates.extend(comparisons.iter().map(|&comparison| Predicate {
            term,
            comparison,
            comparand,
            is_apart: false,
        }));
    };
    let is_named = |column: ColumnId| context.columns[&column].grade >= MatchGrade::Some;
    for (index, constant) in
        context.constants.iter().enumerate().filter(|(_, one)| one.kind != Kind::Supplied).take(MAX_CONSTANTS)
    {
        let comparand = Comparand::Constant(index);
        let holders = constant.stored.iter().map(|(column, _)| *column);
        holders.for_each(|column| add(Term::bare(column), &Comparison::OF_NUMBERS[..2], comparand));
        for &term in terms {
            let kind = term.column().map(|column| context.kind_of(column));
            let is_named = term.column().is_none_or(is_named);
            let is_comparable = match term.total {
                None if constant.kind == Kind::Date => matches!(kind, Some("date" | "text")),
                None => is_named || matches!(kind, Some("number" | "date")),
                Some(Aggregation::Count) => constant.kind.cue() == "NUMBER",
                Some(total) => {
                    is_named && matches!(total, Aggregation::Sum | Aggregation::Average | Aggregation::CountDistinct)
                }
            };
            if constant.kind.is_ordered() && is_comparable {
                add(term, &Comparison::OF_NUMBERS[..if is_within(context, constant) { 2 } else { 6 }], comparand);
                if is_named && term.total.is_none() && kind != Some("number") || kind == Some("date") {
                    add(term, &Comparison::OF_PATTERNS[..2], comparand);
                }
                if context.constants.get(index + 1).is_some_and(|next| next.kind.is_ordered()) {
                    add(term, &[Comparison::Equal], Comparand::Range(index, index + 1));
                }
            } else if !constant.kind.is_ordered() && term.total.is_none() && kind == Some("text") {
                if is_named || constant.stored.is_empty() {
                    add(term, &Comparison::OF_NUMBERS[..if is_named { 2 } else { 1 }], comparand);
                }
                if is_named && constant.kind != Kind::Coded {
                    add(term, &Comparison::OF_PATTERNS, comparand);
                }
            }
        }
    }
    let compares = context.words.iter().any(|word| matches!(&*word.plain, "than" | "MORE" | "LESS"));
    for term in terms.iter().filter(|term| compares && term.total == Some(Aggregation::Average)) {
        for total in [Aggregation::Average, Aggregation::Minimum, Aggregation::Maximum] {
            add(Term { total: None, ..*term }, &Comparison::OF_NUMBERS[2..], Comparand::Overall(total));
        }
    }
    predicates
}
