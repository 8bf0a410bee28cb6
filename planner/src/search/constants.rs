//! The values, numbers and dates that a query may compare with.

use std::ops::Range;

use rowcall_schema::{SchemaContext, words};
use rowcall_sql::{ColumnId, TableId};

use super::context::{SearchContext, Span, Word, indexes};
use super::{Predicate, QueryShape};
use crate::entities::Entities;
use crate::repair::is_typo;

const NUMBER_WORDS: [&str; 13] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
const SCALES: [(&str, f64); 3] = [("thousand", 1e3), ("million", 1e6), ("billion", 1e9)];
/// What a column of single letters may be short for. Any other word would match by chance.
const CODED_WORDS: [(&str, &str); 2] =
    [("f", "female females women woman girl girls"), ("m", "male males men man boy boys")];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Stored,
    /// A stored value that is spelt a little differently.
    Near,
    /// A code that the word stands for.
    Coded,
    Number,
    Year,
    NumberWord,
    Date,
    Quoted,
    Capitalised,
    /// The model's own. The question does not have it in this form.
    Supplied,
}

#[derive(Debug, Clone)]
pub(super) struct Constant {
    pub span: Span,
    pub kind: Kind,
    /// In quotes or in capitals.
    pub is_marked: bool,
    pub text: String,
    /// Whether `text` is SQL, such as a number, and not a string's content.
    pub is_sql: bool,
    pub stored: Vec<(ColumnId, String)>,
}

impl Kind {
    pub fn name(self) -> &'static str {
        ["stored", "near", "coded", "number", "year", "spelt", "date", "quoted", "capitalised", "supplied"]
            [self as usize]
    }

    pub fn cue(self) -> &'static str {
        match self {
            Self::Number | Self::NumberWord => "NUMBER",
            Self::Year | Self::Date => "DATE",
            _ => "VALUE",
        }
    }

    pub fn is_ordered(self) -> bool {
        self.cue() != "VALUE"
    }
}

impl Constant {
    fn new(span: Span, kind: Kind, text: impl Into<String>) -> Self {
        let is_sql = matches!(kind, Kind::Number | Kind::Year | Kind::NumberWord);
        Self { span, kind, is_marked: kind == Kind::Quoted, text: text.into(), is_sql, stored: Vec::new() }
    }

    /// As that column spells it.
    pub fn stored_in(&self, column: ColumnId) -> Option<&str> {
        self.stored.iter().find(|(holder, _)| *holder == column).map(|(_, value)| value.as_str())
    }
}

pub(super) fn find(text: &str, words: &[Word], entities: &Entities, tables: &[TableId]) -> Vec<Constant> {
    let span_of = |at: &Range<usize>| {
        let inside = words.iter().enumerate().filter(|(_, word)| at.start <= word.at.start && word.at.end <= at.end);
        inside.fold(0, |span: Span, (index, _)| span | 1 << index)
    };
    let mut found = Vec::new();
    for mention in entities.mentions.iter().filter(|mention| mention.span.contains(char::is_alphabetic)) {
        let typed = words::fold(&mention.span);
        let is_the_same =
            |stored: String| [&*typed, typed.trim_end_matches('s')].contains(&&*stored) || is_typo(&typed, &stored);
        let hits = mention
            .hits
            .iter()
            .filter(|hit| tables.contains(&hit.column.table) && is_the_same(words::fold(&hit.value)));
        let hits: Vec<_> = hits.collect();
        let Some(best) = hits.first() else { continue };
        let kind = if words::fold(&best.value) == typed { Kind::Stored } else { Kind::Near };
        let stored = hits.iter().map(|hit| (hit.column, hit.value.clone())).collect();
        let plain = Constant::new(span_of(&mention.at), kind, &mention.span);
        found.push(Constant { stored, is_marked: mention.is_marked, ..plain });
    }
    for at in quotations(text) {
        let (span, inside) = (span_of(&at), text[at].trim());
        if !found.iter().any(|known| known.span == span) && inside.contains(char::is_alphabetic) {
            found.push(Constant::new(span, Kind::Quoted, inside));
        }
    }
    let mut taken = found.iter().fold(0, |span, known| span | known.span);
    for (index, word) in words.iter().enumerate() {
        let next = words.get(index + 1).map_or("", |next| &next.plain);
        if let Some((kind, value)) = number(&text[word.at.clone()], &text[..word.at.start], next) {
            let is_time =
                |last: &Constant| last.kind == Kind::Date && last.span << 1 == 1 << index && value.contains(':');
            match found.last_mut().filter(|last| is_time(last)) {
                Some(date) => (date.span, date.text) = (date.span | 1 << index, format!("{} {value}", date.text)),
                None if taken & 1 << index == 0 => found.push(Constant::new(1 << index, kind, value)),
                None => {}
            }
        }
    }
    taken = found.iter().fold(0, |span, known| span | known.span);
    let is_a_name = |index: &usize| {
        let opens_a_sentence = *index == 0 || matches!(&*words[index - 1].plain, "." | "?" | "\n");
        let typed = &text[words[*index].at.clone()];
        typed.starts_with(char::is_uppercase) && typed != "I" && !opens_a_sentence && taken & 1 << index == 0
    };
    let capitalised: Vec<_> = (0..words.len()).filter(is_a_name).collect();
    for run in capitalised.chunk_by(|a, b| a + 1 == *b) {
        let at = words[run[0]].at.start..words[run[run.len() - 1]].at.end;
        found.push(Constant::new(span_of(&at), Kind::Capitalised, &text[at]));
    }
    found.retain(|constant| constant.span != 0);
    found.sort_by_key(|constant| constant.span.trailing_zeros());
    found
}

/// What a description such as `Status (O open, X cancelled)` says that a code means.
fn legend_of<'a>(description: &'a str, code: &str) -> Option<&'a str> {
    let meaning = |entry: &'a str| {
        entry
            .trim_start_matches([' ', '\'', '"'])
            .strip_prefix(code)
            .filter(|rest| rest.starts_with([' ', '=', ':', '\'', '"']))
    };
    description.split(['(', ')', ',', ';']).find_map(meaning)
}

fn quotations(text: &str) -> Vec<Range<usize>> {
    let (mut found, mut open) = (Vec::new(), None);
    for (at, mark) in text.match_indices(['"', '\'', '‘', '’', '“', '”']) {
        let end = at + mark.len();
        match open {
            None if !text[..at].ends_with(char::is_alphanumeric) => open = Some(end),
            Some(start) if !text[end..].starts_with(char::is_alphanumeric) => {
                found.push(start..at);
                open = None;
            }
            _ => {}
        }
    }
    found
}

fn number(typed: &str, before: &str, next: &str) -> Option<(Kind, String)> {
    let scale = SCALES.iter().find(|(word, _)| *word == next).map(|(_, scale)| *scale);
    let lowered = typed.to_lowercase();
    let spelt = NUMBER_WORDS.iter().position(|word| *word == lowered);
    let spelt =
        spelt.or_else(|| ["never", "once", "twice"].iter().position(|word| *word == lowered).filter(|n| *n > 0));
    if let Some(number) = spelt {
        return Some((Kind::NumberWord, (number as f64 * scale.unwrap_or(1.0)).to_string()));
    }
    if !typed.starts_with(|c: char| c.is_ascii_digit()) || typed.contains(char::is_alphabetic) {
        return None;
    }
    let digits = typed.replace(',', "");
    let Ok(value) = digits.parse::<f64>() else { return Some((Kind::Date, typed.to_owned())) };
    let sign = if before.ends_with(" -") { "-" } else { "" };
    let kind = if typed.len() == 4 && (1700.0..2100.0).contains(&value) { Kind::Year } else { Kind::Number };
    Some((kind, format!("{sign}{}", scale.map_or(digits, |scale| (value * scale).to_string()))))
}

/// "Female", where a column holds only `F` and `M`.
pub(super) fn initials(schema: &SchemaContext, typed: &[String], naming: Span, tables: &[TableId]) -> Vec<Constant> {
    let is_coded = |column: ColumnId| {
        let examples = &schema.profile(column).examples;
        examples.iter().all(|example| CODED_WORDS.iter().any(|(code, _)| example.eq_ignore_ascii_case(code)))
    };
    let coded = |(index, word): (usize, &String)| {
        let (code, _) = CODED_WORDS.iter().find(|(_, long)| long.split(' ').any(|long| long == word))?;
        let hits = schema.values().exact(code).into_iter();
        let hits = hits.filter(|hit| tables.contains(&hit.column.table) && is_coded(hit.column));
        let stored: Vec<_> = hits.map(|hit| (hit.column, hit.value)).collect();
        let constant = Constant::new(1 << index, Kind::Coded, &stored.first()?.1);
        (naming & 1 << index == 0).then_some(Constant { stored, ..constant })
    };
    typed.iter().enumerate().filter_map(coded).collect()
}

impl SearchContext<'_> {
    /// The constant that a query's literal stands for. One that the question lacks is added.
    pub(super) fn constant_for(
        &mut self,
        text: &str,
        is_sql: bool,
        column: Option<ColumnId>,
        taken: &[usize],
    ) -> usize {
        let folded = words::fold(text);
        let is_it = |constant: &Constant| match (constant.text.parse::<f64>(), text.parse::<f64>()) {
            (Ok(own), Ok(theirs)) => own == theirs,
            _ => {
                let mut spellings = constant
                    .stored
                    .iter()
                    .map(|(_, value)| value)
                    .chain((constant.kind != Kind::Near).then_some(&constant.text));
                spellings.any(|spelling| words::fold(spelling) == folded)
            }
        };
        let fitting = self.constants.iter().enumerate().filter(|(_, constant)| is_it(constant));
        if let Some((index, _)) = fitting.min_by_key(|(index, _)| taken.contains(index)) {
            return index;
        }
        let hits = self.schema.values().exact(text).into_iter().filter(|hit| Some(hit.column) == column);
        let stored = hits.map(|hit| (hit.column, hit.value)).collect();
        let meaning = column.and_then(|column| legend_of(self.schema.catalog[column].comment.as_ref()?, text));
        let (span, kind) = match meaning.map_or(0, |meaning| self.words_like(&words::fold(meaning))) {
            0 => (self.words_like(&folded), Kind::Supplied),
            span => (span, Kind::Coded),
        };
        self.constants.push(Constant { is_sql, stored, ..Constant::new(span, kind, text) });
        self.constants.len() - 1
    }

    /// The words of a test's values, where the user plainly meant them as values.
    pub(super) fn insisted_on(&self, predicate: &Predicate) -> Span {
        let is_plain = |constant: &&Constant| {
            let is_capitalised =
                |index: usize| index > 0 && self.text[self.words[index].at.clone()].starts_with(char::is_uppercase);
            constant.is_marked
                || constant.kind.is_ordered() && constant.kind != Kind::NumberWord
                || indexes(constant.span).any(is_capitalised)
        };
        let constants = predicate.comparand.constants().map(|constant| &self.constants[constant]);
        constants
            .filter(is_plain)
            .filter(|constant| constant.span & !self.naming != 0)
            .fold(0, |span, constant| span | constant.span)
    }

    /// The words that a shape compares with or counts to.
    pub(super) fn values_used(&self, shape: &QueryShape) -> Span {
        let constants = shape.predicates.iter().flat_map(|predicate| predicate.comparand.constants());
        let limit = shape.order.and_then(|order| order.limit).map_or(0, |limit| self.limit_words(limit));
        constants.fold(limit, |span, constant| span | self.constants[constant].span)
    }

    /// The words that a value was most likely taken from, as `France` is from "French".
    pub(super) fn words_like(&self, folded: &str) -> Span {
        let is_like = |word: &str| {
            folded.split(' ').any(|own| own == word || own.len() > 3 && strsim::jaro_winkler(own, word) > 0.8)
        };
        let of_constants = self.constants.iter().filter(|constant| words::fold(&constant.text).split(' ').any(is_like));
        let free = indexes(!self.naming).take_while(|index| *index < self.words.len());
        let plain =
            free.filter(|index| !words::is_stop_word(&self.words[*index].plain) && is_like(&self.words[*index].plain));
        of_constants.map(|constant| constant.span).chain(plain.map(|index| 1 << index)).fold(0, |all, span| all | span)
    }
}
