//! What speaks for or against each fact. A feature is a few words, and has a weight in `data/search-weights.txt`.

use rowcall_schema::words;
use rowcall_sql::{ColumnId, TableId};

use super::constants::Constant;
use super::context::{SearchContext, Span, ends};
use super::facts::{Fact, Role};
use super::links::{Link, MatchGrade};
use super::{Aggregation, Comparand, Comparison, Operand, Predicate, Term};

pub(super) type Sink<'s> = &'s mut dyn FnMut(&[&str]);

const WINDOW_BEFORE: usize = 4;
const WINDOW_AFTER: usize = 3;

fn said(is_so: bool) -> &'static str {
    if is_so { "yes" } else { "no" }
}

impl Link {
    fn standing(&self) -> &'static str {
        match (self.is_outdone, self.has_rival) {
            (true, _) => "outdone",
            _ if self.is_loose => "loose",
            (_, true) => "rivalled",
            _ => "alone",
        }
    }
}

impl SearchContext<'_> {
    pub(super) fn features(&self, fact: Fact, add: Sink) {
        match fact {
            Fact::Uses(role, term) => self.of_use(role, term, add),
            Fact::Counts(role, table) => {
                let Some((by, link)) = self.name_of_rows(table) else { return };
                add(&["counts", role.name(), link.grade.name(), link.standing(), by]);
                link.runs.iter().for_each(|run| self.context(&["counts", role.name()], *run, add));
                link.runs.iter().for_each(|run| self.context(&["counts", "any"], *run, add));
                add(&["counts", "any", link.grade.name(), by]);
            }
            Fact::Compares(comparison, comparand, is_total) => self.of_comparison(comparison, comparand, is_total, add),
            Fact::Tests(term, comparand, comparison) => {
                for constant in comparand.constants().take(1) {
                    self.of_predicate(term, &self.constants[constant], comparison, add);
                }
            }
            Fact::Apart(connective, comparand) => {
                for span in
                    comparand.constants().map(|constant| self.constants[constant].span).filter(|span| *span != 0)
                {
                    self.context(&["apart", connective.name()], span, add);
                    self.cues_around(span).0.iter().for_each(|cue| add(&["apart", connective.name(), "after", cue]));
                }
                add(&["apart", connective.name()]);
            }
            Fact::Direction { is_descending, is_limited, term } => {
                let way =
                    [["rising", "falling"], ["bottom", "top"]][usize::from(is_limited)][usize::from(is_descending)];
                self.wording(way, add);
                let kind = term.column().map_or("rows", |column| self.kind_of(column));
                let name = term.column().map_or("", |column| self.columns[&column].last_word());
                for word in self.words.iter().filter(|word| {
                    word.plain.ends_with("est")
                        || matches!(&*word.plain, "HIGH" | "LOW" | "LATEST" | "most" | "least" | "first" | "last")
                }) {
                    add(&[way, "kind", kind, &word.plain]);
                    add(&[way, "name", name, &word.plain]);
                }
            }
            Fact::Limit(limit) => match self.limit_words(limit) {
                0 => add(&["limit", "unsaid", said(limit == 1)]),
                span => self.context(&["limit", said(limit == 1)], span, add),
            },
            Fact::Has(name) => self.wording(name, add),
            Fact::Shape(bits) => add(&["shape", &format!("{bits:010b}")]),
            Fact::Reads(why, table) => self.of_table(why, table, add),
            Fact::Again(how, role, column) => {
                let link = &self.columns[&column];
                add(&["again", how, role.name(), ["unsaid", "once", "twice"][link.runs.len().min(2)]]);
                add(&["again", how, role.name(), self.kind_of(column)]);
            }
            Fact::Spare(role, column) => {
                add(&[
                    "spare",
                    role.name(),
                    self.columns[&column].standing(),
                    said(self.columns[&column].grade >= MatchGrade::Own),
                ]);
            }
            Fact::Unsaid(count) => {
                let gaps = self.unknown_runs().len().min(2);
                add(&["unsaid", &count.to_string(), "gaps", &gaps.to_string()]);
            }
            Fact::Repeats { is_distinct, is_unique, is_multiplied, is_one_column } => {
                let (distinct, unique) = (said(is_distinct), said(is_unique));
                add(&["repeats", distinct, unique, said(is_multiplied), said(is_one_column)]);
                if is_distinct {
                    self.words
                        .iter()
                        .take(4)
                        .for_each(|word| add(&["repeats", unique, said(is_multiplied), &word.plain]));
                }
            }
            Fact::Share(first, second, is_one_table) => {
                add(&["share", first.name(), second.name(), said(is_one_table)])
            }
            Fact::ShownTogether(a, b) => {
                let (x, y) = (&self.columns[&a], &self.columns[&b]);
                let is_one_table = said(a.table == b.table);
                add(&["together", is_one_table, x.grade.min(y.grade).name(), x.grade.max(y.grade).name()]);
                add(&[
                    "together",
                    is_one_table,
                    "akin",
                    said(x.last_word() == y.last_word()),
                    said(a.position + 1 == b.position),
                ]);
                add(&["together", is_one_table, "apart", self.distance(x.words(), y.words())]);
                add(&["together", "one-key", said(self.schema.joins.relates(a, b))]);
            }
            Fact::TestedTogether(connective, first, second) => {
                self.of_two_predicates(connective.name(), first, second, add)
            }
            Fact::Missing(span) => self.of_gap(span, add),
            Fact::UnusedWord(index) => {
                let claims = |link: &&Link| link.words() & 1 << index != 0;
                let [column, table] = [
                    self.columns.values().filter(claims).map(|link| link.grade).max(),
                    self.tables.values().filter(claims).map(|link| link.grade).max(),
                ];
                add(&["unused", "as", column.unwrap_or_default().name(), table.unwrap_or_default().name()]);
                add(&["unused", "word", &self.words[index].plain]);
                self.context(&["unused", &self.words[index].cue], 1 << index, add);
            }
            Fact::UnusedConstant(index) => {
                let constant = &self.constants[index];
                let is_capitalised = said(constant.text.starts_with(char::is_uppercase));
                add(&[
                    "unused",
                    constant.kind.name(),
                    said(constant.is_marked),
                    is_capitalised,
                    said(constant.span & self.naming != 0),
                ]);
                add(&["unused", constant.kind.name(), "long", said(constant.span.count_ones() > 1)]);
                add(&["unused", "one", said(constant.text == "1"), constant.kind.name()]);
                self.context(&["unused", constant.kind.cue()], constant.span, add);
            }
        }
    }

    /// Every word and pair of words of the question.
    fn wording(&self, about: &str, add: Sink) {
        add(&[about]);
        add(&[about, "negative", said(self.words.iter().any(|word| matches!(&*word.plain, "NOT" | "NO" | "EXCEPT")))]);
        self.words.iter().for_each(|word| add(&[about, "word", &word.plain]));
        let mut cues: Vec<_> =
            self.words.iter().map(|word| &*word.cue).filter(|cue| !matches!(*cue, "the" | "A")).collect();
        cues.dedup();
        cues.insert(0, "^");
        cues.windows(2).for_each(|pair| add(&[about, "pair", pair[0], pair[1]]));
        cues.windows(3).for_each(|three| add(&[about, "three", three[0], three[1], three[2]]));
    }

    pub(super) fn context(&self, [about, more]: &[&str; 2], span: Span, add: Sink) {
        let (before, after) = self.cues_around(span);
        add(&[about, more]);
        add(&[about, more, "<", before[0]]);
        add(&[about, more, "<<", before[1], before[0]]);
        add(&[about, more, ">", after[0]]);
        add(&[about, more, ">>", after[0], after[1]]);
        add(&[about, more, "<>", before[0], after[0]]);
        before.iter().take(WINDOW_BEFORE).for_each(|cue| add(&[about, more, "<..", cue]));
        after.iter().take(WINDOW_AFTER).for_each(|cue| add(&[about, more, "..>", cue]));
    }

    fn of_use(&self, role: Role, term: Term, add: Sink) {
        let kin = if role == Role::Ranked { Role::Sorted } else { role }.name();
        let (role, total) = (role.name(), term.total.map_or("bare", Aggregation::name));
        let column = match term.of {
            Operand::Column(column) => column,
            Operand::Rows => {
                self.wording(&format!("{role}-{total}-rows"), add);
                let numbers = self
                    .words
                    .iter()
                    .enumerate()
                    .filter(|(_, word)| matches!(&*word.plain, "number" | "count" | "many"));
                return numbers.for_each(|(index, _)| self.context(&["rows", kin], 1 << index, add));
            }
            // It is judged as its best-named column would be.
            Operand::Formula(formula) => {
                let columns = self.formulas[formula].columns.iter().copied();
                let Some(column) = columns.max_by_key(|column| self.columns[column].grade) else { return };
                column
            }
        };
        let (link, table, kind) = (&self.columns[&column], &self.tables[&column.table], self.kind_of(column));
        let (grade, owner) = (link.grade.name(), self.owner(column, link));
        for role in [role, "any"] {
            add(&[role, "link", grade, link.standing()]);
            add(&[role, "in", grade, table.grade.name()]);
            add(&[role, "owner", owner, link.standing()]);
            add(&[role, "kind", grade, kind]);
            link.left_out.iter().for_each(|word| add(&[role, "left-out", grade, word]));
        }
        add(&[role, total, "kind", kind]);
        add(&[role, total, "link", grade]);
        add(&[role, total, "name", link.last_word()]);
        add(&[role, "unique", said(self.schema.profile(column).is_unique), kind]);
        add(&["any", "empty", said(self.schema.table_profile(column.table).is_empty())]);
        if link.grade < MatchGrade::Own {
            let how = if link.grade > MatchGrade::Table { "part-gap" } else { "gap" };
            for run in self.unknown_runs() {
                self.context(&[role, how], run, add);
                add(&[role, total, how, self.cues_around(run).0[0]]);
            }
        }
        if link.grade > MatchGrade::Table {
            for run in &link.runs {
                self.context(&[role, total], *run, add);
                self.context(&[kin, "any"], *run, add);
                let (before, after) = self.cues_around(*run);
                before.iter().for_each(|cue| add(&[role, "after", cue]));
                let earlier = before.iter().filter(|cue| matches!(**cue, "COLUMN" | "TABLE")).count();
                add(&[role, "place", ["first", "second", "later"][earlier.min(2)], said(after.contains(&"TABLE"))]);
            }
            return;
        }
        let catalog = &self.schema.catalog;
        let label = catalog.columns_of(column.table).find(|other| self.kind_of(*other) == "text");
        add(&[role, "label", said(label == Some(column)), table.grade.name()]);
        add(&[role, "unsaid", grade, link.last_word()]);
        for run in &table.runs {
            self.context(&[role, if term.total.is_some() { "total-of-table" } else { "of-table" }], *run, add);
        }
        let free = self.words.iter().enumerate().filter(|(index, _)| self.naming & 1 << index == 0);
        for (_, word) in free.filter(|(_, word)| word.plain.len() > 2 && word.plain == word.cue) {
            add(&["means", kind, role, &word.plain]);
            if !words::is_stop_word(&word.plain) || word.plain.starts_with("wh") {
                link.name.iter().for_each(|name| add(&["means", name, &word.plain]));
            }
        }
    }

    /// Whether the table that is named nearest to a column is its own.
    fn owner(&self, column: ColumnId, link: &Link) -> &'static str {
        let gap = |(table, named): (&TableId, &Link)| {
            let pairs =
                named.runs.iter().flat_map(|theirs| link.runs.iter().map(move |own| (ends(*own), ends(*theirs))));
            // "Its customer's name" binds closer than "the name of the customer".
            let gaps = pairs.map(|(own, theirs)| {
                if theirs.1 <= own.1 { 3 * own.0.saturating_sub(theirs.1) } else { theirs.0.saturating_sub(own.1) + 3 }
            });
            Some((
                gaps.min()
                    .filter(|_| named.grade >= MatchGrade::Half && !named.is_outdone || *table == column.table)?,
                *table != column.table,
            ))
        };
        match self.tables.iter().filter_map(gap).min() {
            None => "none",
            Some((..=3, false)) => "own-beside",
            Some((_, false)) => "own",
            Some((..=3, true)) => "other-beside",
            Some((_, true)) => "other",
        }
    }

    /// From the first span to the second, in words.
    fn distance(&self, from: Span, to: Span) -> &'static str {
        let gaps =
            super::context::indexes(from).flat_map(|a| super::context::indexes(to).map(move |b| b as i32 - a as i32));
        match gaps.min_by_key(|gap| if *gap > 0 { *gap } else { -2 * gap }) {
            None => "none",
            Some(..=-5) => "far-before",
            Some(-4..=-2) => "before",
            Some(-1) => "just-before",
            Some(0) => "same",
            Some(1..=2) => "just-after",
            Some(3..=4) => "after",
            Some(5..=7) => "well-after",
            Some(8..) => "far-after",
        }
    }

    fn of_comparison(&self, comparison: Comparison, comparand: Comparand, is_total: bool, add: Sink) {
        let name = if matches!(comparand, Comparand::Range(..)) { "between" } else { comparison.name() };
        if let Comparand::Overall(total) = comparand {
            for word in &self.words {
                add(&["overall", name, &word.plain]);
                add(&["overall", total.name(), &word.plain]);
                add(&["overall", name, total.name(), &word.plain]);
            }
        }
        let Some(constant) = comparand.constants().next().map(|constant| &self.constants[constant]) else { return };
        add(&["compares", name, constant.kind.name(), said(is_total)]);
        if constant.span != 0 {
            self.context(&["compares", name], constant.span, add);
            let (before, _) = self.cues_around(constant.span);
            let is_negated = before.iter().take(7).any(|cue| matches!(*cue, "NOT" | "NO" | "EXCEPT" | "other"));
            add(&["compares", name, "negated", said(is_negated)]);
            before
                .iter()
                .filter(|_| Comparison::OF_PATTERNS.contains(&comparison))
                .for_each(|cue| add(&["compares", name, "after", cue]));
        }
    }

    fn of_predicate(&self, term: Term, constant: &Constant, comparison: Comparison, add: Sink) {
        let (given, cue) = (constant.kind.name(), constant.kind.cue());
        if constant.span != 0 && term.total.is_some() {
            self.context(&["tests", term.total.map_or("", Aggregation::name)], constant.span, add);
        }
        let Some(column) = term.column() else { return add(&["tests", "rows", given, said(constant.text.len() > 2)]) };
        let (link, profile, kind) = (&self.columns[&column], self.schema.profile(column), self.kind_of(column));
        let is_pattern = Comparison::OF_PATTERNS.contains(&comparison);
        let bounds =
            profile.range.as_ref().and_then(|[low, high]| low.parse::<f64>().ok().zip(high.parse::<f64>().ok()));
        let holds = match (constant.stored_in(column), constant.text.parse::<f64>(), bounds) {
            (Some(_), ..) => "stored",
            _ if term.total.is_some() => "total",
            (_, Ok(number), Some((low, high))) if (low..=high).contains(&number) => "in-range",
            (_, Ok(number), Some((low, high))) if (low / 3.0..=high * 3.0).contains(&number) => "near-range",
            (_, Ok(_), Some(_)) => "out-of-range",
            _ if !constant.stored.is_empty() => "elsewhere",
            _ => "unknown",
        };
        add(&["tests", given, holds, said(is_pattern)]);
        add(&["tests", given, kind, said(comparison == Comparison::Equal)]);
        add(&["tests", holds, link.grade.name()]);
        add(&["tests", cue, "name", link.last_word()]);
        add(&["tests", comparison.name(), "kind", kind]);
        let own_words = if link.grade > MatchGrade::Table { link.words() } else { 0 };
        add(&["tests", cue, "column", self.distance(own_words, constant.span)]);
        add(&["tests", cue, "table", self.distance(self.tables[&column.table].words(), constant.span)]);
        add(&["tests", "reference", said(self.schema.joins.referred(column).is_some()), holds]);
        if constant.span != 0 {
            let (before, after) = self.cues_around(constant.span);
            for name in link.name.iter().filter(|_| link.grade <= MatchGrade::Table) {
                before.iter().take(2).chain(&after[..1]).for_each(|cue| add(&["tests", "means", name, cue]));
            }
            before.iter().take(2).for_each(|cue| add(&["tests", comparison.name(), kind, cue]));
        }
    }

    fn of_two_predicates(&self, connective: &str, first: Predicate, second: Predicate, add: Sink) {
        let sides = said(first.is_apart != second.is_apart);
        let same = said(first.term == second.term);
        let both_equal = said([first, second].iter().all(|predicate| predicate.comparison == Comparison::Equal));
        add(&["two", connective, sides, same, both_equal]);
        add(&["two", connective, sides, same, "alike", said(first.comparison == second.comparison)]);
        let span = |predicate: Predicate| {
            predicate.comparand.constants().fold(0, |span, constant| span | self.constants[constant].span)
        };
        let (a, b) = (span(first), span(second));
        add(&["two", "overlap", said(a & b != 0)]);
        if a != 0 && b != 0 && ends(a).1 < ends(b).0 {
            self.words[ends(a).1 + 1..ends(b).0]
                .iter()
                .for_each(|word| add(&["two", connective, sides, "between", &word.cue]));
            add(&[
                "two",
                "columns",
                same,
                said(self.words[ends(a).1..ends(b).0].iter().any(|word| word.cue == "COLUMN")),
            ]);
        }
    }

    fn of_table(&self, why: &str, table: TableId, add: Sink) {
        let (link, joins) = (&self.tables[&table], &self.schema.joins);
        add(&["reads", why, link.grade.name(), link.standing()]);
        add(&[
            "reads",
            why,
            "refers",
            ["never", "once", "more"][joins.of(table).filter(|join| join.from() == table).count().min(2)],
            said(link.grade > MatchGrade::Unsaid),
        ]);
        add(&["reads", why, "empty", said(self.schema.table_profile(table).is_empty())]);
        link.runs.iter().for_each(|run| self.context(&["reads", why], *run, add));
        if why == "absent" {
            link.runs
                .iter()
                .flat_map(|run| self.cues_around(*run).0)
                .for_each(|cue| add(&["reads", why, "after", cue]));
        }
    }
}
