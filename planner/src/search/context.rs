//! A question's words, and what each may stand for in the database.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;
use std::sync::LazyLock;

use rowcall_schema::{Format, Join, Naming, SchemaContext, words};
use rowcall_sql::{ColumnId, TableId, ValueType};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::constants::{self, Constant};
use super::links::{self, Link, MatchGrade};
use super::{Operand, QueryShape, Term, idioms};
use crate::entities::{Entities, word_ranges};

/// Words that say the same thing to a query share a class, so that a rare one is read like a common one.
static CLASSES: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    let lines = include_str!("../../data/cues.txt").lines().filter_map(|line| line.split_once(' '));
    lines.flat_map(|(class, members)| members.split(' ').map(move |word| (word, class))).collect()
});

/// A bit for each word of the question.
pub(super) type Span = u128;
pub(super) type Tables = SmallVec<[TableId; 4]>;

pub(super) fn indexes(mut span: Span) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (span != 0).then(|| span.trailing_zeros() as usize)?;
        span &= span - 1;
        Some(index)
    })
}

pub(super) fn ends(span: Span) -> (usize, usize) {
    (span.trailing_zeros() as usize, (Span::BITS - 1).saturating_sub(span.leading_zeros()) as usize)
}

pub(super) struct Word {
    pub at: Range<usize>,
    /// Itself, or its class.
    pub plain: String,
    /// The same, or else the kind of thing that it names.
    pub cue: String,
}

/// An expression of the model's that a shape takes as it is.
pub(super) struct Formula {
    /// Each column is qualified by its table's name.
    pub sql: String,
    pub columns: Vec<ColumnId>,
    pub is_total: bool,
    /// The constants that it has.
    pub span: Span,
}

/// Tables joined on their keys.
pub(super) struct Joined<'a> {
    pub tables: Tables,
    /// What ties each table after the first to an earlier one.
    pub keys: Vec<&'a Join>,
}

pub struct SearchContext<'a> {
    pub(super) schema: &'a SchemaContext,
    /// The question, and then its hint and glossary.
    pub(super) text: String,
    pub(super) question_length: usize,
    pub(super) words: Vec<Word>,
    pub(super) columns: FxHashMap<ColumnId, Link>,
    pub(super) tables: FxHashMap<TableId, Link>,
    /// The columns that a search tries.
    pub(super) likely: Vec<ColumnId>,
    pub(super) constants: Vec<Constant>,
    pub(super) formulas: Vec<Formula>,
    /// The words that name a table or a column.
    pub(super) naming: Span,
    /// The columns of the query that the question builds on.
    pub(super) inherited: Vec<ColumnId>,
    /// The names that queries are written with. By default the stored ones.
    pub(super) display_names: Naming,
    joined: RefCell<FxHashMap<Tables, Option<Rc<Joined<'a>>>>>,
}

impl<'a> SearchContext<'a> {
    /// Only `tables` are considered, of which the first `focus` are the likeliest.
    pub fn new(schema: &'a SchemaContext, entities: &Entities, tables: &[TableId], focus: usize) -> Self {
        Self::without(schema, entities, (tables, focus), 0)
    }

    /// As though the `masked_words` words named nothing.
    pub(super) fn without(
        schema: &'a SchemaContext,
        entities: &Entities,
        (tables, focus): (&[TableId], usize),
        masked_words: Span,
    ) -> Self {
        let text = &entities.enriched;
        let ranges = cut(text);
        let typed: Vec<_> = ranges.iter().map(|at| words::fold(&text[at.clone()]).replace(' ', "")).collect();
        let word = |(at, typed): (&Range<usize>, &String)| {
            let plain = match CLASSES.get(typed.as_str()) {
                Some(class) => (*class).to_owned(),
                None if typed.is_empty() => text[at.clone()].to_owned(),
                None => typed.clone(),
            };
            Word { at: at.clone(), cue: plain.clone(), plain }
        };
        let mut words: Vec<_> = ranges.iter().zip(&typed).map(word).collect();
        idioms::read(&mut words, &typed);
        let mut constants = constants::find(text, &words, entities, tables);
        let quoted = constants.iter().filter(|one| one.is_marked).fold(0, |span, one| span | one.span);
        let (columns, tables_named) = links::find(schema, &typed, !(quoted | masked_words), tables);

        let mut naming = 0;
        let of_columns = columns.values().map(|link| (link, "COLUMN"));
        for (link, cue) in of_columns.chain(tables_named.values().map(|link| (link, "TABLE"))) {
            let runs = link.runs.iter().filter(|_| link.grade >= MatchGrade::Half && !link.is_outdone);
            for index in runs.flat_map(|run| indexes(*run)) {
                naming |= 1 << index;
                if link.grade >= MatchGrade::Own {
                    words[index].cue = cue.into();
                }
            }
        }
        for constant in constants.iter().filter(|constant| constant.span & naming != constant.span) {
            for index in indexes(constant.span).filter(|_| constant.kind != constants::Kind::Capitalised) {
                (words[index].cue, words[index].plain) = (constant.kind.cue().into(), constant.kind.cue().into());
            }
        }
        constants.extend(constants::initials(schema, &typed, naming, tables));

        let mut context = Self {
            schema,
            text: text.clone(),
            question_length: entities.question_length,
            words,
            columns,
            tables: tables_named,
            likely: Vec::new(),
            constants,
            formulas: Vec::new(),
            naming,
            inherited: Vec::new(),
            display_names: Naming::default(),
            joined: RefCell::default(),
        };
        context.likely = links::likely_columns(&context, &tables[..focus]);
        context
    }

    /// What stands so many words before or after a span, articles aside.
    pub(super) fn cues_around(&self, span: Span) -> (Vec<&str>, Vec<&str>) {
        let (first, last) = ends(span);
        let is_telling = |cue: &&str| !matches!(*cue, "the" | "A");
        let mut before: Vec<_> = self.words[..first].iter().rev().map(|word| &*word.cue).filter(is_telling).collect();
        let mut after: Vec<_> = self.words[last + 1..].iter().map(|word| &*word.cue).filter(is_telling).collect();
        for (cues, edge) in [(&mut before, "^"), (&mut after, "$")] {
            cues.dedup();
            cues.extend([edge; 2]);
        }
        (before, after)
    }

    pub(super) fn kind_of(&self, column: ColumnId) -> &'static str {
        use ValueType::{Date, Decimal, Integer, Real, Time, Timestamp};
        let (declared, profile) = (&self.schema.catalog[column], self.schema.profile(column));
        match (declared.value_type(), &profile.format) {
            _ if self.schema.joins.referred(column).is_some() && !profile.holds_text() => "reference",
            _ if declared.in_primary_key && !profile.holds_text() => "key",
            (Date | Time | Timestamp, _) | (_, Some(Format::Date { .. })) => "date",
            (_, Some(Format::NumberAsText | Format::DecoratedNumber)) => "number",
            (Integer | Real | Decimal, _) if !profile.holds_text() => "number",
            _ if profile.has_values() && !profile.holds_text() => "number",
            _ => "text",
        }
    }

    pub(super) fn columns_of(&self, term: Term) -> impl Iterator<Item = ColumnId> {
        let of_formula =
            if let Operand::Formula(formula) = term.of { &self.formulas[formula].columns[..] } else { &[] };
        term.column().into_iter().chain(of_formula.iter().copied())
    }

    pub(super) fn is_total(&self, term: Term) -> bool {
        term.total.is_some() || matches!(term.of, Operand::Formula(formula) if self.formulas[formula].is_total)
    }

    /// The tables whose columns the main query, or the second, reads.
    pub(super) fn read_by(&self, shape: &QueryShape, second: bool) -> Tables {
        let mut tables = Tables::new();
        for column in shape.terms(second).flat_map(|term| self.columns_of(term)) {
            if !tables.contains(&column.table) {
                tables.push(column.table);
            }
        }
        tables
    }

    pub(super) fn main_from(&self, shape: &QueryShape) -> Option<Rc<Joined<'a>>> {
        let mut tables = self.read_by(shape, false);
        tables.extend_from_slice(&shape.also_from);
        self.join(tables)
    }

    /// It starts from the main query's first table.
    pub(super) fn second_from(&self, shape: &QueryShape, main: &Joined) -> Option<Rc<Joined<'a>>> {
        let mut tables = self.read_by(shape, true);
        tables.insert(0, main.tables[0]);
        tables.extend(shape.absent);
        self.join(tables)
    }

    /// The nearest table is joined next, so that those which are wanted serve as bridges.
    pub(super) fn join(&self, wanted: Tables) -> Option<Rc<Joined<'a>>> {
        let connect = |wanted: &Tables| {
            let mut joined = Joined { tables: Tables::from_slice(wanted.get(..1)?), keys: Vec::new() };
            loop {
                let missing = wanted.iter().filter(|table| !joined.tables.contains(table));
                let ways = missing.map(|table| self.schema.joins.path(*table, &joined.tables));
                let Some(way) = ways.min_by_key(|way| way.as_ref().map_or(usize::MAX, Vec::len)) else { break };
                for step in way?.windows(2).rev() {
                    joined
                        .keys
                        .push(self.likeliest_key(step[0], step[1]).filter(|_| self.tables.contains_key(&step[0]))?);
                    joined.tables.push(step[0]);
                }
            }
            Some(Rc::new(joined))
        };
        self.joined.borrow_mut().entry(wanted).or_insert_with_key(connect).clone()
    }

    fn likeliest_key(&self, a: TableId, b: TableId) -> Option<&'a Join> {
        let said = |key: &Join| self.columns.get(&key.pairs[0].0).map(|link| (link.grade, link.words().count_ones()));
        self.schema.joins.between(a, b).reduce(|best, key| if said(key) > said(best) { key } else { best })
    }

    /// The table whose rows `COUNT(*)` stands for: one that no other refers to, or the one beyond a mere bridge.
    pub(super) fn counted(&self, shape: &QueryShape, joined: &Joined) -> TableId {
        let finest = joined.tables.iter().rfind(|table| joined.keys.iter().all(|key| key.to() != **table));
        let finest = *finest.unwrap_or(&joined.tables[0]);
        let is_a_bridge = !shape.also_from.contains(&finest)
            && self.tables.get(&finest).is_none_or(|link| link.grade < MatchGrade::Whole);
        shape.also_from.first().copied().filter(|_| is_a_bridge).unwrap_or(finest)
    }

    /// A table's rows go by its name, or by that of the column which labels them.
    pub(super) fn name_of_rows(&self, table: TableId) -> Option<(&'static str, &Link)> {
        let own = self.tables.get(&table)?;
        let is_label = |column: &ColumnId| {
            let link = &self.columns[column];
            own.grade < MatchGrade::Half
                && link.grade >= MatchGrade::Own
                && self.kind_of(*column) != "number"
                && self.words[ends(link.words()).1].plain.ends_with('s')
        };
        let label = self.schema.catalog.columns_of(table).find(is_label);
        Some(label.map_or(("table", own), |column| ("column", &self.columns[&column])))
    }
}

/// Words, with `3.5`, `2024-01-31` and `don't` whole, and the marks that part clauses.
fn cut(text: &str) -> Vec<Range<usize>> {
    let mut ranges: Vec<Range<usize>> = Vec::new();
    for next in word_ranges(text) {
        let Some(last) = ranges.last_mut() else {
            ranges.push(next);
            continue;
        };
        let (gap, word) = (last.end..next.start, &text[next.clone()]);
        let between_digits = text[..gap.start].ends_with(char::is_numeric) && word.starts_with(char::is_numeric);
        match &text[gap.clone()] {
            "'" | "’" if word == "t" => last.end = next.end,
            "." | "-" | ":" | "/" if between_digits => last.end = next.end,
            "," if between_digits && word.len() == 3 => last.end = next.end,
            marks => {
                let mark = marks.find([',', '.', '?', ';', '\n']).map(|at| gap.start + at..gap.start + at + 1);
                ranges.extend(mark.into_iter().chain([next]));
            }
        }
    }
    ranges.truncate(Span::BITS as usize);
    ranges
}
