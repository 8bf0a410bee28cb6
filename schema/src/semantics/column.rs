//! What one column means, from its name, type and sampled values.

use rowcall_sql::{ColumnId, ValueType};

use super::terms::{TERMS, Unit, UnitDimension};
use crate::words::Word;
use crate::{Format, SchemaContext};

#[derive(Debug)]
pub struct ColumnSemantics {
    pub words: Vec<Word>,
    /// The first phrase of its description, if it has one.
    pub described_as: Vec<Word>,
    pub role: ColumnRole,
    /// Each of a few stored values, with the words that stand for it: itself, or its meaning in the description.
    pub categories: Vec<(String, String)>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum ColumnRole {
    Key,
    Reference,
    Time(TimeRole),
    /// A calendar year, stored as a number.
    Year,
    Flag(FlagValues),
    Number(NumberSemantics),
    Status,
    /// Text of few values.
    Category,
    Text,
    Other,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TimeRole {
    Audit,
    Birth,
    Deadline,
    /// A later step. If `is_final`, the row is current while it is NULL.
    End {
        is_final: bool,
    },
    Start,
    Created,
    Event,
}

#[derive(Debug, Clone, PartialEq)]
pub enum FlagValues {
    Boolean,
    Integer,
    Text { yes: String, no: String },
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct NumberSemantics {
    pub is_money: bool,
    /// Whether a sum of it means something.
    pub is_additive: bool,
    pub unit: Option<&'static Unit>,
}

impl ColumnSemantics {
    pub(super) fn infer(schema: &SchemaContext, column: ColumnId) -> Self {
        let (declared, names) = (&schema.catalog[column], schema.names());
        let words = names.list_words(&declared.name);
        let comment = declared.comment.as_deref().unwrap_or_default();
        let described_as = names.list_words(comment.split(['(', ',', ';', ':', '.']).next().unwrap_or_default());
        let role = infer_role(schema, column, &words);
        let stored = schema.profile(column).categories.iter().chain(&declared.enum_values);
        let mut categories = Vec::new();
        for value in stored.filter(|_| matches!(role, ColumnRole::Status | ColumnRole::Category)) {
            let entry = (value.clone(), find_legend(comment, value.trim()).unwrap_or(value).to_owned());
            categories.extend((!categories.contains(&entry)).then_some(entry));
        }
        Self { words, described_as, role, categories }
    }

    pub fn as_number(&self) -> Option<NumberSemantics> {
        if let ColumnRole::Number(number) = self.role { Some(number) } else { None }
    }

    pub fn as_time(&self) -> Option<TimeRole> {
        if let ColumnRole::Time(role) = self.role { Some(role) } else { None }
    }
}

/// The meaning of `code` in a description such as `'O' open, 'X' cancelled` or `O = open; X = cancelled`.
fn find_legend<'a>(comment: &'a str, code: &str) -> Option<&'a str> {
    comment.split([',', ';', '(', ')', '\n']).find_map(|entry| {
        let entry =
            entry.rsplit_once(": ").filter(|(_, rest)| rest.contains(['=', '\''])).map_or(entry, |(_, rest)| rest);
        let rest = entry.trim().trim_start_matches(['\'', '"']).strip_prefix(code)?;
        let meaning = rest.trim_start_matches(['\'', '"', ' ', '=', ':', '-']);
        (meaning.len() < rest.len() && !meaning.is_empty()).then_some(meaning)
    })
}

fn infer_role(schema: &SchemaContext, column: ColumnId, words: &[Word]) -> ColumnRole {
    let (declared, profile) = (&schema.catalog[column], schema.profile(column));
    let value_type = declared.value_type();
    let is_last = |class: &super::terms::WordClass| words.last().is_some_and(|word| class.contains(word));
    let is_number = matches!(profile.format, Some(Format::NumberAsText))
        || !profile.holds_text()
            && (value_type.is_number() || value_type == ValueType::Unknown && profile.has_values());
    let is_within = |low: f64, high: f64| {
        let mut bounds = profile.range.iter().flatten();
        profile.range.is_some() && bounds.all(|bound| bound.parse().is_ok_and(|bound| (low..=high).contains(&bound)))
    };
    let is_zero_or_one = is_number && profile.reals == 0 && is_within(0.0, 1.0);
    match &profile.format {
        _ if profile.is_secret => ColumnRole::Other,
        _ if schema.get_time_storage(column).is_some() => ColumnRole::Time(infer_time_role(words)),
        _ if schema.joins.referred(column).is_some() => ColumnRole::Reference,
        _ if declared.in_primary_key && schema.catalog.primary_key(column.table).len() == 1 => ColumnRole::Key,
        _ if value_type == ValueType::Boolean && !profile.has_values() => ColumnRole::Flag(FlagValues::Boolean),
        Some(Format::Flag { yes, no }) => ColumnRole::Flag(FlagValues::Text { yes: yes.clone(), no: no.clone() }),
        Some(Format::NumberAsText)
            if profile.distinct == 2 && profile.examples.iter().all(|value| value == "0" || value == "1") =>
        {
            ColumnRole::Flag(FlagValues::Text { yes: "1".into(), no: "0".into() })
        }
        _ if value_type == ValueType::Boolean => ColumnRole::Flag(FlagValues::Integer),
        _ if is_zero_or_one && (profile.distinct == 2 || TERMS.flag.matches(words)) && !is_last(&TERMS.identifier) => {
            ColumnRole::Flag(FlagValues::Integer)
        }
        _ if profile.is_unique && schema.joins.takes_part(column) => ColumnRole::Key,
        _ if is_number && TERMS.year.matches(words) && is_within(1800.0, 2200.0) => ColumnRole::Year,
        _ if TERMS.status.matches(words) && !profile.categories.is_empty() => ColumnRole::Status,
        _ if is_number && is_last(&TERMS.identifier) && profile.is_unique && column.position == 0 => ColumnRole::Key,
        _ if is_number && is_last(&TERMS.identifier) => ColumnRole::Text,
        // An hour of the day, and not a number of hours.
        _ if is_number && words.last().is_some_and(|word| word.written == "hour") && is_within(0.0, 24.0) => {
            ColumnRole::Category
        }
        _ if is_number => ColumnRole::Number(infer_number(words)),
        _ if matches!(value_type, ValueType::Time | ValueType::Interval) => {
            ColumnRole::Number(NumberSemantics { is_money: false, is_additive: true, unit: Unit::find("seconds") })
        }
        _ if !profile.categories.is_empty() || !declared.enum_values.is_empty() => ColumnRole::Category,
        _ if matches!(value_type, ValueType::Blob | ValueType::Json | ValueType::Array) => ColumnRole::Other,
        _ => ColumnRole::Text,
    }
}

fn infer_time_role(words: &[Word]) -> TimeRole {
    let classes = [
        (&TERMS.audit_time, TimeRole::Audit),
        (&TERMS.birth_time, TimeRole::Birth),
        (&TERMS.deadline_time, TimeRole::Deadline),
        (&TERMS.final_time, TimeRole::End { is_final: true }),
        (&TERMS.start_time, TimeRole::Start),
        (&TERMS.end_time, TimeRole::End { is_final: false }),
        (&TERMS.created_time, TimeRole::Created),
    ];
    classes.into_iter().find(|(class, _)| class.matches(words)).map_or(TimeRole::Event, |(_, role)| role)
}

fn infer_number(words: &[Word]) -> NumberSemantics {
    // A short name such as `min` is a unit only at the end, and none is after "per".
    let is_unit = |(index, word): (usize, &Word)| {
        let is_placed = index + 1 == words.len()
            || word.written.len() > 3
            || word.written == "day"
            || words[index + 1].written == "per";
        Unit::find(&word.written).filter(|_| is_placed && (index == 0 || words[index - 1].written != "per"))
    };
    let unit = words.iter().enumerate().rev().find_map(is_unit);
    let others: Vec<_> =
        words.iter().filter(|word| Unit::find(&word.written) != unit || unit.is_none()).cloned().collect();
    let is_money = match unit {
        Some(unit) => unit.dimension == UnitDimension::Money,
        None => TERMS.money.matches(words) && !TERMS.quantity.matches(&words[words.len().saturating_sub(1)..]),
    };
    let is_total = words.iter().any(|word| TERMS.main_amount.find_rank(word).is_some_and(|rank| rank < 5));
    let is_per_unit = is_money && TERMS.per_unit.matches(words)
        || words.iter().any(|word| word.written == "per")
        || TERMS.not_additive.matches(&others);
    NumberSemantics { is_money, is_additive: !TERMS.percent.matches(words) && (is_total || !is_per_unit), unit }
}
