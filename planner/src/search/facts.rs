//! A shape as a list of small claims about the question, each of which is scored alone.

use rowcall_sql::{ColumnId, TableId};

use super::constants::Kind;
use super::context::{Joined, SearchContext, Span, indexes};
use super::links::MatchGrade;
use super::{Aggregation, Comparand, Comparison, Connective, Operand, Predicate, QueryShape, Term};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Role {
    Shown,
    Tested,
    Grouped,
    /// Sorted by, to take the first rows.
    Ranked,
    Sorted,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Fact {
    Uses(Role, Term),
    /// `COUNT(*)` counts this table's rows.
    Counts(Role, TableId),
    Compares(Comparison, Comparand, bool),
    Tests(Term, Comparand, Comparison),
    Apart(Connective, Comparand),
    Direction {
        is_descending: bool,
        is_limited: bool,
        term: Term,
    },
    Limit(u64),
    /// Something that the whole query does, such as leaving rows out.
    Has(&'static str),
    /// Which clauses it has, a bit each.
    Shape(u16),
    Reads(&'static str, TableId),
    /// One column in two roles.
    Again(&'static str, Role, ColumnId),
    /// Two columns that rest on the same words.
    Share(Role, Role, bool),
    /// A column that is named more often than it is used.
    Spare(Role, ColumnId),
    /// How many of its columns the question does not name.
    Unsaid(usize),
    /// Whether its rows can come twice, and whether it lets them.
    Repeats {
        is_distinct: bool,
        is_unique: bool,
        is_multiplied: bool,
        is_one_column: bool,
    },
    ShownTogether(ColumnId, ColumnId),
    TestedTogether(Connective, Predicate, Predicate),
    UnusedWord(usize),
    UnusedConstant(usize),
    /// Not of any shape: these words ask for something that the database lacks.
    Missing(Span),
}

impl Role {
    pub fn name(self) -> &'static str {
        ["shown", "tested", "grouped", "ranked", "sorted"][self as usize]
    }
}

impl Fact {
    /// Whether a model that wrote it has thereby made a decision of its own.
    pub fn is_decision(self) -> bool {
        matches!(
            self,
            Self::Uses(Role::Shown | Role::Ranked | Role::Sorted | Role::Tested, _)
                | Self::Tests(..)
                | Self::Direction { .. }
                | Self::Counts(..)
                | Self::Apart(..)
        ) || matches!(
            self,
            Self::Has("distinct" | "any" | "both" | "without") | Self::Reads("joined" | "absent" | "only", _)
        )
    }
}

impl SearchContext<'_> {
    pub(super) fn facts(&self, shape: &QueryShape, take: &mut impl FnMut(Fact)) {
        let from = self.main_from(shape);
        let mut uses = smallvec::SmallVec::<[(Role, Term); 12]>::new();
        uses.extend(shape.shown.iter().map(|term| (Role::Shown, *term)));
        uses.extend(shape.predicates.iter().map(|predicate| (Role::Tested, predicate.term)));
        uses.dedup();
        uses.extend(shape.group.map(|column| (Role::Grouped, Term::bare(column))));
        uses.extend(
            shape.order.map(|order| (if order.limit.is_some() { Role::Ranked } else { Role::Sorted }, order.term)),
        );

        let mut used: Span = 0;
        for (index, &(role, term)) in uses.iter().enumerate() {
            take(Fact::Uses(role, term));
            if let (Term::COUNT, Some(from)) = (term, &from) {
                let counted = self.counted(shape, from);
                take(Fact::Counts(role, counted));
                used |= self.name_of_rows(counted).map_or(0, |(_, link)| link.words());
            }
            used |= self.columns_of(term).fold(0, |span, column| span | self.columns[&column].words());
            if let Operand::Formula(formula) = term.of {
                used |= self.formulas[formula].span;
            }
            uses[..index]
                .iter()
                .filter_map(|earlier| self.relation(shape, *earlier, (role, term)))
                .for_each(&mut *take);
        }
        self.economy(shape, &uses, from.as_deref(), take);
        let (given, mut read) = (self.values_used(shape), self.read_by(shape, false));
        for (index, predicate) in shape.predicates.iter().enumerate() {
            take(Fact::Compares(predicate.comparison, predicate.comparand, predicate.term.total.is_some()));
            take(Fact::Tests(predicate.term, predicate.comparand, predicate.comparison));
            if predicate.is_apart {
                take(Fact::Apart(shape.connective, predicate.comparand));
            }
            if let Some(earlier) = index.checked_sub(1) {
                take(Fact::TestedTogether(shape.connective, shape.predicates[earlier], *predicate));
            }
        }
        if let Some(order) = shape.order {
            take(Fact::Direction {
                is_descending: order.is_descending,
                is_limited: order.limit.is_some(),
                term: order.term,
            });
            if let Some(limit) = order.limit {
                take(Fact::Limit(limit));
            }
        }
        self.traits(shape, &uses, take);

        let second = from.as_ref().filter(|_| matches!(shape.connective, Connective::Both | Connective::Without));
        let second = second.and_then(|from| self.second_from(shape, from));
        read.extend(self.read_by(shape, true));
        let mut seen = super::context::Tables::new();
        for joined in from.iter().chain(&second) {
            for (index, table) in joined.tables.iter().enumerate().filter(|(_, table)| self.tables.contains_key(table))
            {
                let why = match () {
                    () if seen.contains(table) => continue,
                    () if shape.absent == Some(*table) => "absent",
                    () if read.contains(table) => {
                        if index == 0 {
                            "first"
                        } else {
                            "read"
                        }
                    }
                    () if shape.also_from.contains(table) => {
                        if index == 0 {
                            "only"
                        } else {
                            "joined"
                        }
                    }
                    () => "bridge",
                };
                seen.push(*table);
                take(Fact::Reads(why, *table));
                used |= self.tables[table].words();
            }
            let references = joined.keys.iter().filter_map(|key| self.columns.get(&key.pairs[0].0));
            used |= references.filter(|link| link.grade >= MatchGrade::Half).fold(0, |span, link| span | link.words());
        }
        indexes(self.naming & !used & !given).for_each(|index| take(Fact::UnusedWord(index)));
        let unused = self
            .constants
            .iter()
            .enumerate()
            .filter(|(_, one)| one.kind != Kind::Supplied && one.span & (given | used) == 0);
        unused.for_each(|(index, _)| take(Fact::UnusedConstant(index)));
    }

    pub(super) fn limit_words(&self, limit: u64) -> Span {
        self.constants.iter().find(|constant| constant.text.parse() == Ok(limit)).map_or(0, |constant| constant.span)
    }

    fn economy(&self, shape: &QueryShape, uses: &[(Role, Term)], from: Option<&Joined>, take: &mut impl FnMut(Fact)) {
        let uses = || {
            uses.iter()
                .filter(|(role, _)| *role != Role::Grouped)
                .filter_map(|(role, term)| Some((*role, term.column()?)))
        };
        for (role, column) in uses().filter(|(_, column)| self.columns[column].grade > MatchGrade::Table) {
            let link = &self.columns[&column];
            if link.runs.len() > uses().filter(|(_, other)| self.columns[other].words() & link.words() != 0).count() {
                take(Fact::Spare(role, column));
            }
        }
        let holds_a_value = |column| self.constants.iter().any(|constant| constant.stored_in(column).is_some());
        let is_unsaid = |(role, column): &(Role, ColumnId)| {
            self.columns[column].grade <= MatchGrade::Table
                && !self.inherited.contains(column)
                && !(*role == Role::Tested && holds_a_value(*column))
        };
        take(Fact::Unsaid(uses().filter(is_unsaid).count().min(3)));
        if let Some(from) =
            from.filter(|_| shape.group.is_none() && shape.shown.iter().all(|term| term.total.is_none()))
        {
            take(Fact::Repeats {
                is_distinct: shape.is_distinct,
                is_unique: shape.bare_shown().any(|column| self.schema.profile(column).is_unique),
                is_multiplied: from.keys.iter().any(|key| shape.bare_shown().all(|column| column.table != key.from())),
                is_one_column: shape.shown.len() == 1,
            });
        }
    }

    fn relation(&self, shape: &QueryShape, (first, a): (Role, Term), (second, b): (Role, Term)) -> Option<Fact> {
        let (x, y) = (a.column()?, b.column()?);
        if x == y {
            let is_pinned = |predicate: &Predicate| {
                predicate.term == b && predicate.comparison == Comparison::Equal && shape.connective == Connective::All
            };
            let how = match (first, a.total, b.total) {
                (Role::Shown, None, None) if second == Role::Tested && shape.predicates.iter().any(is_pinned) => {
                    "pinned"
                }
                (Role::Shown, None, None) => "shown",
                (Role::Shown, Some(_), Some(_)) => "totals",
                (Role::Shown, ..) => "mixed",
                _ => first.name(),
            };
            return Some(Fact::Again(how, second, x));
        }
        let (own, other) = (&self.columns[&x], &self.columns[&y]);
        let is_shared = own.runs.len() == 1
            && other.runs.len() == 1
            && second != Role::Grouped
            && own.grade > MatchGrade::Table
            && other.grade > MatchGrade::Table
            && [own.words(), other.words()].contains(&(own.words() & other.words()));
        match (first, second) {
            _ if is_shared => Some(Fact::Share(first, second, x.table == y.table)),
            (Role::Shown, Role::Shown) if a.total.is_none() && b.total.is_none() => {
                Some(Fact::ShownTogether(x.min(y), x.max(y)))
            }
            _ => None,
        }
    }

    fn traits(&self, shape: &QueryShape, uses: &[(Role, Term)], take: &mut impl FnMut(Fact)) {
        let shows = |total: Aggregation| shape.shown.iter().any(|term| term.total == Some(total));
        let totals = |role: Role| uses.iter().any(|(own, term)| *own == role && self.is_total(*term));
        let limit = shape.order.map(|order| order.limit);
        let group_is_shown = shape.group.is_some_and(|group| shape.bare_shown().any(|shown| shown == group));
        let group_is_of_shown =
            shape.group.is_some_and(|group| shape.bare_shown().any(|shown| shown.table == group.table));
        let clauses = [
            (shape.bare_shown().next().is_some(), "columns"),
            (totals(Role::Shown), "totals"),
            (shape.group.is_some(), "group"),
            (totals(Role::Tested), "having"),
            (limit.is_some_and(|limit| limit.is_some()), "top"),
            (limit == Some(None), "sort"),
            (totals(Role::Ranked) || totals(Role::Sorted), "by-total"),
            (group_is_shown, ""),
            (group_is_of_shown, ""),
            (!shape.also_from.is_empty() && !self.read_by(shape, false).is_empty(), ""),
        ];
        take(Fact::Shape(clauses.iter().fold(0, |bits, (has, _)| bits << 1 | u16::from(*has))));
        let others = [
            (shows(Aggregation::Count) || shows(Aggregation::CountDistinct), "count"),
            (shows(Aggregation::CountDistinct), "kinds"),
            (shows(Aggregation::Sum), "sum"),
            (shows(Aggregation::Average), "avg"),
            (shows(Aggregation::Minimum), "min"),
            (shows(Aggregation::Maximum), "max"),
            (shape.group.is_some() && totals(Role::Shown), "breakdown"),
            (shape.shown.contains(&Term::ALL_COLUMNS), "star"),
            (shape.is_distinct, "distinct"),
            (shape.connective != Connective::All, shape.connective.name()),
            (
                shape.connective == Connective::Without
                    || shape
                        .predicates
                        .iter()
                        .any(|predicate| matches!(predicate.comparison, Comparison::Unequal | Comparison::Lacks)),
                "negation",
            ),
            (shape.compares_with_overall(), "overall"),
            (!shape.predicates.is_empty(), "tests"),
            (true, ["one", "one", "two", "three"].get(shape.shown.len()).unwrap_or(&"many")),
        ];
        clauses
            .iter()
            .chain(&others)
            .filter(|(has, name)| *has && !name.is_empty())
            .for_each(|(_, name)| take(Fact::Has(name)));
    }
}
