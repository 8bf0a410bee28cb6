//! A confirmed query with other values in it. The values that its question spells out are its slots.

use std::ops::Range;

use rowcall_planner::entities::Entities;
use rowcall_schema::SchemaContext;
use rowcall_sql::{ColumnId, ResolvedQuery, syntax, walk};
use sqlparser::ast::{BinaryOperator, Expr, InTarget, Query, Value};

use super::wording::tokens;

const NUMBER_WORDS: &str = "zero one two three four five six seven eight nine ten eleven twelve";
const YEARS: Range<f64> = 1800.0..2200.0;
const MAX_VALUE_TOKENS: usize = 12;

pub(super) struct Template<'a> {
    schema: &'a SchemaContext,
    query: Query,
    words: Vec<String>,
    /// In the order of the question.
    slots: Vec<Slot>,
}

struct Slot {
    at: Range<usize>,
    kind: Kind,
}

enum Kind {
    /// A text that these columns are compared with.
    Text(String, Vec<ColumnId>),
    Number(f64),
    /// Also the start of dates, and of the year after it.
    Year(f64),
}

enum Filling {
    Text(String),
    Number(f64),
}

fn number(word: &str) -> Option<f64> {
    let is_grouped =
        word.split(',').skip(1).all(|group| group.split('.').next().is_some_and(|digits| digits.len() == 3));
    let digits = Some(word.replace(',', ""))
        .filter(|digits| is_grouped && digits.bytes().all(|b| b.is_ascii_digit() || b == b'.'));
    let spelt = || NUMBER_WORDS.split(' ').position(|own| own == word).map(|place| place as f64);
    digits.filter(|digits| digits.len() <= 15).and_then(|digits| digits.parse().ok()).or_else(spelt)
}

/// A literal's number, or the year that its text starts with.
fn number_in(schema: &SchemaContext, expr: &Expr) -> Option<f64> {
    let text = match expr {
        Expr::Value(literal) if let Value::Number(digits, _) = &literal.value => return digits.parse().ok(),
        Expr::TypedString(typed) => typed.value.value.clone().into_string()?,
        _ => schema.dialect().text_of(expr)?,
    };
    let (year, rest) = text.split_at_checked(4)?;
    year.parse().ok().filter(|year| YEARS.contains(year) && !rest.starts_with(char::is_numeric))
}

impl<'a> Template<'a> {
    pub fn new(schema: &'a SchemaContext, question: &str, sql: &str) -> Option<Self> {
        let (dialect, words) = (schema.dialect(), tokens(question));
        let ResolvedQuery { mut query, names } = ResolvedQuery::parse(&schema.catalog, dialect, sql).ok()?;
        let (mut compared, mut texts, mut numbers) = (Vec::new(), Vec::new(), Vec::new());
        walk::each_expr(&mut query, &mut |expr, _| {
            texts.extend(dialect.text_of(expr));
            numbers.extend(number_in(schema, expr));
            let (column, values) = match &*expr {
                Expr::BinaryOp { left, op: BinaryOperator::Eq | BinaryOperator::NotEq, right } => {
                    (left, vec![&**right])
                }
                Expr::In { expr, target: InTarget::List(items), .. } => (expr, items.iter().collect()),
                _ => return,
            };
            let column = names.column(column).and_then(|column| column.origin());
            compared.extend(values.into_iter().filter_map(|value| dialect.text_of(value).zip(column)));
        });

        let mut slots: Vec<Slot> = Vec::new();
        for (text, _) in compared.iter().filter(|(text, _)| text.contains(char::is_alphabetic)) {
            let columns: Vec<_> =
                compared.iter().filter(|(other, _)| other == text).map(|(_, column)| *column).collect();
            let wanted = tokens(text);
            let places: Vec<_> = (0..words.len()).filter(|at| words[*at..].starts_with(&wanted)).collect();
            // It may not also stand in a pattern or a label, which would stay as they are.
            let uses = texts.iter().filter(|other| other.to_lowercase().contains(&text.trim().to_lowercase())).count();
            if let ([start], true) = (&places[..], uses == columns.len()) {
                slots.push(Slot { at: *start..start + wanted.len(), kind: Kind::Text(text.clone(), columns) });
            }
        }
        let said: Vec<_> = words.iter().map(|word| number(word)).collect();
        let times = |all: &[f64], value: f64| all.iter().filter(|other| **other == value).count();
        let all_said: Vec<_> = said.iter().flatten().copied().collect();
        for (place, value) in said.iter().enumerate().filter_map(|(place, value)| Some((place, (*value)?))) {
            // A number that was worked out from it would stay as it is.
            let mut unsaid = numbers.iter().filter(|other| times(&all_said, **other) == 0);
            // So would one inside a text, as in '7 days'. And February does not end on the same day each year.
            let is_stuck = |text: &String| {
                let rest = if YEARS.contains(&value) { text.trim_start_matches(&value.to_string()) } else { text };
                rest.contains(&value.to_string()) || rest.contains("02-28") || rest.contains("02-29")
            };
            let kind = match times(&numbers, value) {
                _ if texts.iter().any(is_stuck) => continue,
                _ if times(&all_said, value) > 1 => continue,
                1.. if YEARS.contains(&value) && all_said.iter().filter(|other| YEARS.contains(other)).count() == 1 => {
                    Kind::Year(value)
                }
                1 if !YEARS.contains(&value) && unsaid.all(|other| *other <= 1.0 && (other - value).abs() > 1.0) => {
                    Kind::Number(value)
                }
                1 if YEARS.contains(&value) && unsaid.all(|other| !YEARS.contains(other)) => Kind::Number(value),
                _ => continue,
            };
            let is_far = |other: &f64| YEARS.contains(other) && (other - value).abs() > 1.0;
            if !(matches!(kind, Kind::Year(_)) && numbers.iter().any(is_far)) {
                slots.push(Slot { at: place..place + 1, kind });
            }
        }
        slots.sort_by_key(|slot| (slot.at.start, std::cmp::Reverse(slot.at.end)));
        slots.dedup_by(|next, kept| next.at.start < kept.at.end);
        Some(Self { schema, query, words, slots })
    }

    /// For a question that is this one word for word, but for its values.
    pub fn fill(&self, question: &str) -> Option<String> {
        let fillings = self.align(&tokens(question), 0, 0).filter(|fillings| !fillings.is_empty())?;
        Some(self.filled(&fillings))
    }

    /// For a question in other words: each slot keeps its value, or takes the only other that could go there.
    pub fn adapt(&self, entities: &Entities) -> Option<String> {
        let words = tokens(&entities.enriched[..entities.question_length]);
        let mut spare: Vec<_> = words.iter().filter_map(|word| number(word)).collect();
        spare.retain(|value| !self.words.iter().any(|word| number(word) == Some(*value)));
        let filling = |slot: &Slot| match &slot.kind {
            Kind::Text(text, columns) => {
                let hits = entities.mentions.iter().flat_map(|mention| &mention.hits);
                let values: Vec<_> =
                    hits.filter(|hit| hit.column == self.schema.sampled_as(columns[0])).map(|hit| &hit.value).collect();
                let is_said = values.contains(&text)
                    || words.windows(slot.at.len()).any(|run| *run == self.words[slot.at.clone()]);
                match values[..] {
                    _ if is_said => Some(Filling::Text(text.clone())),
                    [only] => Some(Filling::Text(only.clone())),
                    _ => None,
                }
            }
            Kind::Number(value) | Kind::Year(value) => match spare[..] {
                _ if words.iter().any(|word| number(word) == Some(*value)) => Some(Filling::Number(*value)),
                [] if *value == 1.0 => Some(Filling::Number(*value)),
                [only] => spare.pop().map(|_| Filling::Number(only)),
                _ => None,
            },
        };
        Some(self.filled(&self.slots.iter().map(filling).collect::<Option<Vec<_>>>()?))
    }

    /// The values for the slots from `slot` on, where `rest` is to match the words from `start` on.
    fn align(&self, rest: &[String], start: usize, slot: usize) -> Option<Vec<Filling>> {
        let Some(Slot { at, kind }) = self.slots.get(slot) else {
            return (rest == &self.words[start..]).then(Vec::new);
        };
        let rest = rest.strip_prefix(&self.words[start..at.start])?;
        (1..=rest.len().min(MAX_VALUE_TOKENS)).find_map(|length| {
            let filling = match (kind, &rest[..length]) {
                (Kind::Text(_, columns), typed) => {
                    let mut hits = self.schema.values().exact(&typed.join(" "));
                    hits.retain(|hit| tokens(&hit.value) == typed);
                    let in_column = |id: &ColumnId| {
                        hits.iter().filter(|hit| hit.column == self.schema.sampled_as(*id)).collect::<Vec<_>>()
                    };
                    // Where it is stored in two spellings, one of them would miss rows.
                    let [only] = in_column(&columns[0])[..] else { return None };
                    let is_everywhere =
                        columns.iter().all(|id| in_column(id).iter().any(|hit| hit.value == only.value));
                    is_everywhere.then(|| Filling::Text(only.value.clone()))?
                }
                (Kind::Number(old) | Kind::Year(old), [typed]) => {
                    let is_of_a_kind = |new: &f64| !YEARS.contains(old) || YEARS.contains(new) && new.fract() == 0.0;
                    Filling::Number(number(typed).filter(is_of_a_kind)?)
                }
                _ => return None,
            };
            let mut fillings = self.align(&rest[length..], at.end, slot + 1)?;
            fillings.insert(0, filling);
            Some(fillings)
        })
    }

    fn filled(&self, fillings: &[Filling]) -> String {
        let (mut query, dialect) = (self.query.clone(), self.schema.dialect());
        walk::each_expr(&mut query, &mut |expr, _| {
            let found = number_in(self.schema, expr);
            let renumbered = |old: f64, new: f64| {
                let text = expr.to_string();
                let is_bare = text.parse::<f64>().is_ok();
                let text = if is_bare { new.to_string() } else { text.replacen(&old.to_string(), &new.to_string(), 1) };
                syntax::parse_expression(dialect, &text)
            };
            let replacement = self.slots.iter().zip(fillings).find_map(|(slot, filling)| match (&slot.kind, filling) {
                (Kind::Text(old, _), Filling::Text(new)) => {
                    (dialect.text_of(expr)? == *old).then(|| dialect.literal(new))
                }
                (Kind::Number(old), Filling::Number(new)) if found == Some(*old) && old != new => {
                    renumbered(*old, *new)
                }
                (Kind::Year(old), Filling::Number(new)) => {
                    found.filter(|year| (year - old).abs() <= 1.0).and_then(|year| renumbered(year, year + new - old))
                }
                _ => None,
            });
            if let Some(replacement) = replacement {
                *expr = replacement;
            }
        });
        query.to_string()
    }
}
