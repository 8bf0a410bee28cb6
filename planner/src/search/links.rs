//! Where a question names each table and column, and how fully.

use rowcall_schema::{NamePart, SchemaContext};
use rowcall_sql::{ColumnId, TableId};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::context::{SearchContext, Span, ends, indexes};

/// As in "date of the first order".
const MAX_GAP: usize = 3;
const MAX_LIKELY: usize = 32;
/// Words of a name that people leave out.
const FILLERS: [&str; 8] = ["code", "flag", "amount", "text", "value", "detail", "details", "number"];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum MatchGrade {
    #[default]
    Unsaid,
    /// Only the words that it shares with its table's name.
    Table,
    Some,
    Half,
    /// Every word that tells it from the rest of its table.
    Own,
    Whole,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Link {
    /// Each place that names it as fully as any does.
    pub runs: SmallVec<[Span; 2]>,
    pub grade: MatchGrade,
    /// Whether those words name something else more fully.
    pub is_outdone: bool,
    /// Whether they name another as fully.
    pub has_rival: bool,
    /// Whether other words stand between those that name it.
    pub is_loose: bool,
    /// Its name, in plain words.
    pub name: Vec<String>,
    pub left_out: Option<String>,
}

impl MatchGrade {
    pub fn name(self) -> &'static str {
        ["unsaid", "table", "some", "half", "own", "whole"][self as usize]
    }
}

impl Link {
    pub fn words(&self) -> Span {
        self.runs.iter().fold(0, |all, run| all | run)
    }

    pub fn last_word(&self) -> &str {
        self.name.last().map_or("", String::as_str)
    }

    fn new(parts: &[NamePart], [usable, fillers]: [Span; 2], of_table: &[String]) -> Self {
        let covered = |run: Span| parts.iter().filter(move |part| part.places & run != 0);
        let mut runs = SmallVec::<[Span; 2]>::new();
        for index in indexes(parts.iter().fold(0, |all, part| all | part.places) & usable) {
            let word = 1 << index;
            let adds_to = |run: Span| covered(run | word).count() > covered(run).count();
            // `life expectancy` is two words for the one of `lifeexpectancy`.
            let goes_on = |run: Span| index <= ends(run).1 + if adds_to(run) { MAX_GAP + 1 } else { 1 };
            match runs.last_mut() {
                Some(run) if goes_on(*run) => *run |= word,
                _ => runs.push(word),
            }
        }
        let is_own = |part: &&NamePart| !of_table.iter().any(|word| is_same_noun(word, part.meant));
        let grade = |run: Span| {
            let missed = || parts.iter().filter(|part| part.places & run == 0);
            match covered(run).filter(is_own).count() {
                _ if missed().count() == 0 && covered(run).any(|part| is_own(&part)) => MatchGrade::Whole,
                0 if missed().count() == 0 => MatchGrade::Own,
                0 => MatchGrade::Table,
                _ if missed().all(|part| !is_own(&part) || FILLERS.contains(&part.meant)) => MatchGrade::Own,
                own if 2 * own >= parts.iter().filter(is_own).count() => MatchGrade::Half,
                _ => MatchGrade::Some,
            }
        };
        let best = runs.iter().map(|run| grade(*run)).max().unwrap_or_default();
        runs.retain(|run| grade(*run) >= best.min(MatchGrade::Own));
        let is_loose = |run: &Span| (ends(*run).0..ends(*run).1).any(|index| (run | fillers) & 1 << index == 0);
        if !runs.iter().all(is_loose) {
            runs.retain(|run| !is_loose(run));
        }
        let left_out = runs.first().and_then(|run| parts.iter().filter(is_own).rfind(|part| part.places & run == 0));
        Self {
            grade: best,
            is_loose: runs.iter().any(is_loose),
            left_out: left_out.map(|part| part.meant.to_owned()),
            name: parts.iter().map(|part| part.meant.to_owned()).collect(),
            runs,
            ..Self::default()
        }
    }
}

fn is_same_noun(a: &str, b: &str) -> bool {
    let root = |word: &str| word.trim_end_matches(['s', 'e', 'i', 'y']).len();
    a[..root(a)] == b[..root(b)]
}

/// Each of `tables` and each of their columns gets a link, named or not.
pub(super) fn find(
    schema: &SchemaContext,
    typed: &[String],
    usable: Span,
    tables: &[TableId],
) -> (FxHashMap<ColumnId, Link>, FxHashMap<TableId, Link>) {
    let (catalog, spoken) = (&schema.catalog, schema.names().spoken(typed));
    let is_filler = |word: &String| word == "s" || word == "of" || word == "the";
    let usable =
        [usable, typed.iter().enumerate().fold(0, |span, (index, word)| span | Span::from(is_filler(word)) << index)];
    let link = |name: &str, comment: &Option<String>, of_table: &[String]| {
        let phrase = comment.as_ref().and_then(|comment| comment.split(['(', ',', ';', ':', '.']).next());
        let by_name = Link::new(&spoken.parts(name), usable, of_table);
        let by_phrase = phrase.map(|phrase| Link::new(&spoken.parts(phrase), usable, of_table));
        // Some word or other of a description is in most questions.
        by_phrase.filter(|link| link.grade > by_name.grade.max(MatchGrade::Half)).unwrap_or(by_name)
    };
    let mut of_tables: FxHashMap<_, _> =
        tables.iter().map(|id| (*id, link(&catalog[*id].name, &catalog[*id].comment, &[]))).collect();
    let columns = tables.iter().flat_map(|table| catalog.columns_of(*table));
    let mut of_columns: FxHashMap<_, _> =
        columns.map(|id| (id, link(&catalog[id].name, &catalog[id].comment, &of_tables[&id.table].name))).collect();

    let claims = |links: &mut dyn Iterator<Item = &Link>| -> Vec<(Span, MatchGrade)> {
        links
            .filter(|link| !link.is_loose)
            .flat_map(|link| link.runs.iter().map(|run| (*run, link.grade.min(MatchGrade::Own))))
            .collect()
    };
    let (by_columns, by_tables) = (claims(&mut of_columns.values()), claims(&mut of_tables.values()));
    let judge = |link: &mut Link, peers: &[(Span, MatchGrade)]| {
        let (grade, is_loose) = (link.grade.min(MatchGrade::Own), link.is_loose);
        let is_beaten = |run: &Span| {
            by_columns.iter().chain(&by_tables).any(|&(other, theirs)| {
                let takes_a_part = is_loose
                    && theirs == MatchGrade::Own
                    && other & run != 0
                    && other & !run != 0
                    && other & 1 << ends(*run).1 != 0;
                takes_a_part
                    || other & run == *run
                        && (theirs > grade || theirs == grade && other != *run && theirs >= MatchGrade::Half)
            })
        };
        link.is_outdone = !link.runs.is_empty() && link.runs.iter().all(is_beaten);
        if !link.is_outdone {
            link.runs.retain(|run| !is_beaten(run));
        }
        link.has_rival = link.runs.iter().any(|run| peers.iter().filter(|peer| **peer == (*run, grade)).count() > 1);
    };
    of_columns.values_mut().for_each(|link| judge(link, &by_columns));
    of_tables.values_mut().for_each(|link| judge(link, &by_tables));
    (of_columns, of_tables)
}

/// Those that are named or hold a value, and then the rest of the tables that the question is about.
pub(super) fn likely_columns(context: &SearchContext, focus: &[TableId]) -> Vec<ColumnId> {
    let merit = |(column, link): (&ColumnId, &Link)| {
        let table = &context.tables[&column.table];
        let holds_a_value = context.constants.iter().any(|constant| constant.stored_in(*column).is_some());
        let own = if link.is_outdone { link.grade as usize / 2 } else { 2 * link.grade as usize };
        let around = 2 * usize::from(focus.contains(&column.table)) + 2 * usize::from(table.grade >= MatchGrade::Own);
        (own + around + 6 * usize::from(holds_a_value), *column)
    };
    let mut merits: Vec<_> = context.columns.iter().map(merit).filter(|(merit, _)| *merit > 0).collect();
    merits.sort_by_key(|(merit, column)| (std::cmp::Reverse(*merit), column.position, column.table));
    merits.into_iter().take(MAX_LIKELY).map(|(_, column)| column).collect()
}
