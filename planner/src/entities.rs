//! The names, stored values and glossary terms that a question mentions.

use std::collections::HashSet;
use std::ops::Range;

use rowcall_schema::{NameHits, SchemaContext, Term, ValueHit, asks_for_copy, words};
use rowcall_sql::{ColumnId, TableId};
use rustc_hash::FxHashMap;

const MAX_SPAN_WORDS: usize = 8;
const LEAST_SIMILARITY: f32 = 0.82;
/// Shorter words are one letter away from too many others.
const MIN_CHARS_FOR_A_TYPO: usize = 6;
const MAX_CODE_CHARS: usize = 3;
/// In lower case these ask for a total, even where some column holds the word.
const WORDS_OF_A_TOTAL: [&str; 7] = ["average", "total", "count", "number", "sum", "maximum", "minimum"];

/// The parts of a question that entity extraction reads.
#[derive(Debug, Clone, Copy, Default)]
pub struct QuestionInput<'a> {
    pub text: &'a str,
    pub hint: Option<&'a str>,
    pub pinned_tables: &'a [String],
    /// Glossary entries that apply although `text` does not spell their terms.
    pub glossary_terms: &'a [Term],
}

impl<'a> From<&'a str> for QuestionInput<'a> {
    fn from(text: &'a str) -> Self {
        Self { text, ..Self::default() }
    }
}

impl QuestionInput<'_> {
    pub fn with_hint(&self) -> String {
        self.hint.map_or_else(|| self.text.to_owned(), |hint| format!("{}\n{hint}", self.text))
    }
}

pub struct Entities {
    /// The question, its hint, and what its glossary terms mean.
    pub enriched: String,
    /// How much of that is the question.
    pub question_length: usize,
    pub terms: Vec<Term>,
    pub names: NameHits,
    /// How strongly the question names each column.
    pub columns: FxHashMap<ColumnId, f32>,
    pub mentions: Vec<Mention>,
    /// The copies of tables that the question is not about. No stage uses them.
    pub excluded_tables: HashSet<TableId>,
}

/// Words of the question that spell a stored value, and everywhere that it is stored.
pub struct Mention {
    pub span: String,
    /// Where, in the enriched text.
    pub at: Range<usize>,
    pub hits: Vec<ValueHit>,
    /// In quotes or in capitals, so that it is meant as a value even if it also names a column.
    pub is_marked: bool,
}

/// The question with its hint and the meanings of its glossary terms, and those terms.
pub fn enrich_question(schema: &SchemaContext, question: QuestionInput) -> (String, Vec<Term>) {
    let said = question.with_hint();
    let question_terms = words::terms(&said);
    let is_used = |entry: &&Term| {
        let wanted = words::terms(&entry.term);
        !wanted.is_empty() && question_terms.windows(wanted.len()).any(|window| window == wanted)
            || question.glossary_terms.iter().any(|meant| meant.term == entry.term)
    };
    let terms: Vec<_> = schema.glossary.iter().filter(is_used).cloned().collect();
    (terms.iter().fold(said, |text, entry| format!("{text}\n{}", entry.meaning)), terms)
}

pub fn extract_entities(schema: &SchemaContext, question: QuestionInput) -> Entities {
    let (said, (enriched, terms)) = (question.with_hint(), enrich_question(schema, question));
    let pinned: Vec<_> =
        question.pinned_tables.iter().filter_map(|name| schema.catalog.find_table(name.trim())).collect();
    let is_wanted = |copy: &TableId| pinned.contains(copy) || asks_for_copy(&enriched, &schema.catalog[*copy]);
    let excluded_tables: HashSet<_> = schema.copies.iter().copied().filter(|copy| !is_wanted(copy)).collect();
    let is_usable = |table: TableId| !excluded_tables.contains(&table);
    let (names, mut columns) = (schema.names().search(&enriched, is_usable), FxHashMap::default());
    for word in &names.words {
        word.columns
            .iter()
            .for_each(|(column, strength)| *columns.entry(*column).or_default() += word.rarity * strength);
    }
    Entities {
        mentions: mentions(schema, &said, &is_usable),
        question_length: question.text.len(),
        enriched,
        terms,
        names,
        columns,
        excluded_tables,
    }
}

/// Exact matches before near ones, and long spans before the words inside them.
fn mentions(schema: &SchemaContext, text: &str, is_usable: &dyn Fn(TableId) -> bool) -> Vec<Mention> {
    let words = word_ranges(text);
    let lengths = (1..=MAX_SPAN_WORDS.min(words.len())).rev();
    let spans: Vec<_> =
        lengths.flat_map(|length| words.windows(length)).map(|run| run[0].start..run[run.len() - 1].end).collect();

    let mut found: Vec<(Range<usize>, Mention)> = Vec::new();
    for allow_typos in [false, true] {
        for range in &spans {
            // A near match may still take over the exact matches of single words inside it.
            let is_inside =
                |taken: &Range<usize>| range.start <= taken.start && taken.end <= range.end && taken != range;
            let overlaps = |taken: &Range<usize>| taken.start < range.end && range.start < taken.end;
            if found.iter().any(|(taken, _)| overlaps(taken) && !is_inside(taken)) {
                continue;
            }
            let (span, is_marked) = (&text[range.clone()], is_marked(text, range));
            let is_known = |hit: &ValueHit| found.iter().any(|(_, known)| known.hits[0].value == hit.value);
            let mut hits = look_up(schema, span, is_marked, allow_typos);
            hits.retain(|hit| is_usable(hit.column.table) && !(allow_typos && is_known(hit)));
            if !hits.is_empty() {
                found.retain(|(taken, _)| !is_inside(taken));
                found.push((range.clone(), Mention { span: span.to_owned(), at: range.clone(), hits, is_marked }));
            }
        }
    }
    found.sort_by_key(|(range, _)| range.start);
    found.into_iter().map(|(_, mention)| mention).collect()
}

fn is_marked(text: &str, range: &Range<usize>) -> bool {
    let (span, quotes) = (&text[range.clone()], ['\'', '"', '‘', '’', '“', '”']);
    let is_quoted = text[..range.start].ends_with(quotes) && text[range.end..].starts_with(quotes);
    let is_shouted = span.chars().any(char::is_uppercase) && !span.chars().any(char::is_lowercase);
    is_quoted || is_shouted && (span.len() > 1 || range.start > 0 && span != "I")
}

fn look_up(schema: &SchemaContext, span: &str, is_marked: bool, allow_typos: bool) -> Vec<ValueHit> {
    let (folded, values) = (words::fold(span), schema.values());
    // Numbers match by chance. "in" and "me" are not Indiana and Maine, but "ca" can only be a code.
    let is_ordinary = !folded.contains(char::is_alphabetic)
        || folded.len() < 2
        || folded.split(' ').all(words::is_stop_word)
        || WORDS_OF_A_TOTAL.contains(&span);
    if is_ordinary && !is_marked {
        return Vec::new();
    }
    if !allow_typos {
        return values.exact(span);
    }
    let has_loose_end =
        [folded.split(' ').next(), folded.rsplit(' ').next()].into_iter().flatten().any(words::is_stop_word);
    let singular = folded.strip_suffix('s').filter(|singular| singular.len() > MAX_CODE_CHARS);
    let mut hits = singular.map(|singular| values.exact(singular)).unwrap_or_default();
    if hits.is_empty() && !has_loose_end && folded.chars().count() >= MIN_CHARS_FOR_A_TYPO {
        hits = values.similar(span, LEAST_SIMILARITY);
        hits.retain(|hit| words::fold(&hit.value).chars().next() == folded.chars().next());
    }
    hits
}

pub fn word_ranges(text: &str) -> Vec<Range<usize>> {
    let mut ranges: Vec<Range<usize>> = Vec::new();
    let mut previous_joins = false;
    for (at, c) in text.char_indices() {
        let joins = c.is_alphanumeric() && !words::is_ideograph(c);
        match ranges.last_mut() {
            Some(last) if joins && previous_joins => last.end = at + c.len_utf8(),
            _ if c.is_alphanumeric() => ranges.push(at..at + c.len_utf8()),
            _ => {}
        }
        previous_joins = joins;
    }
    ranges
}
