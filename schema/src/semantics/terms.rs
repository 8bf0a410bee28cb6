//! The word classes and units of `terms.toml`.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::words::{self, Word};

pub(super) static TERMS: LazyLock<Terms> =
    LazyLock::new(|| toml::from_str(include_str!("terms.toml")).expect("terms.toml is valid"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Terms {
    pub table_noise: WordClass,
    pub generic: WordClass,
    pub identifier: WordClass,
    pub name: WordClass,
    pub weak_name: WordClass,
    pub given_name: WordClass,
    pub family_name: WordClass,
    pub contact: WordClass,
    pub flag: WordClass,
    pub status: WordClass,
    pub money: WordClass,
    pub money_noun: WordClass,
    pub main_amount: WordClass,
    pub side_amount: WordClass,
    pub price: WordClass,
    pub cost: WordClass,
    pub per_unit: WordClass,
    pub discount: WordClass,
    pub quantity: WordClass,
    pub percent: WordClass,
    pub not_additive: WordClass,
    pub year: WordClass,
    pub audit_time: WordClass,
    pub created_time: WordClass,
    pub start_time: WordClass,
    pub end_time: WordClass,
    pub final_time: WordClass,
    pub deadline_time: WordClass,
    pub birth_time: WordClass,
    pub scheduled_noun: WordClass,
    pub snapshot_time: WordClass,
    pub slot_time: WordClass,
    pub interval_start: WordClass,
    pub interval_end: WordClass,
    unit: Vec<Unit>,
}

/// Stems, in the file's order.
#[derive(Deserialize)]
#[serde(from = "String")]
pub(super) struct WordClass(Vec<String>);

impl From<String> for WordClass {
    fn from(text: String) -> Self {
        Self(text.split_whitespace().map(words::stem).collect())
    }
}

impl WordClass {
    pub fn find_rank(&self, word: &Word) -> Option<usize> {
        self.0.iter().position(|stem| word.terms.contains(stem))
    }

    pub fn contains(&self, word: &Word) -> bool {
        self.find_rank(word).is_some()
    }

    pub fn matches(&self, name: &[Word]) -> bool {
        name.iter().any(|word| self.contains(word))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum UnitDimension {
    Money,
    Time,
    Mass,
    Length,
    Volume,
    Energy,
    Data,
    Fraction,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unit {
    pub dimension: UnitDimension,
    /// In the dimension's base unit.
    pub size: f64,
    names: String,
}

impl Unit {
    pub fn find(word: &str) -> Option<&'static Self> {
        TERMS.unit.iter().find(|unit| unit.names.split(' ').any(|name| name == word))
    }

    pub fn name(&self) -> &str {
        self.names.split(' ').next().unwrap_or_default()
    }
}

/// Whether people leave this word of a name out, as "date" in `ship_date`.
pub fn is_generic_word(word: &Word) -> bool {
    TERMS.generic.contains(word) || Unit::find(&word.written).is_some() || word.written.len() == 1
}
