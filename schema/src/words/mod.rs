//! How names, questions and values are cut into comparable words.

mod lexicon;

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use rust_stemmers::{Algorithm, Stemmer};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

pub(crate) use lexicon::{Lexicon, WordId};
pub use lexicon::{Word, is_ordinary};

static ABBREVIATIONS: LazyLock<HashMap<&str, &str>> =
    LazyLock::new(|| include_str!("abbreviations.txt").lines().filter_map(|line| line.split_once(' ')).collect());
static STOP_WORDS: LazyLock<HashSet<&str>> =
    LazyLock::new(|| include_str!("stop_words.txt").split_whitespace().collect());

static SYNONYMS: LazyLock<Vec<Vec<String>>> =
    LazyLock::new(|| include_str!("synonyms.txt").lines().map(|line| line.split(' ').map(stem).collect()).collect());

/// The stems of the words that people use for the same thing.
pub(crate) fn synonyms(term: &str) -> Vec<&'static String> {
    SYNONYMS.iter().filter(|group| group.iter().any(|own| own == term)).flatten().collect()
}

/// Lower case, without accents, and with one space for any run of punctuation or padding.
pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    let add = |c: char| match c {
        _ if c.is_ascii_alphanumeric() => folded.push(c.to_ascii_lowercase()),
        _ if c.is_alphanumeric() => folded.extend(c.to_lowercase()),
        _ if !folded.is_empty() && !folded.ends_with(' ') => folded.push(' '),
        _ => {}
    };
    if text.is_ascii() {
        text.chars().for_each(add)
    } else {
        text.nfkd().filter(|c| !is_combining_mark(*c)).for_each(add)
    }
    folded.truncate(folded.trim_end().len());
    folded
}

/// `custSeg_cd2` gives `cust`, `seg`, `cd` and `2`.
pub fn split(text: &str) -> Vec<String> {
    let chars: Vec<_> = text.chars().collect();
    let mut spaced = String::with_capacity(text.len() + 4);
    for (index, &c) in chars.iter().enumerate() {
        if let Some(before) = index.checked_sub(1).map(|before| chars[before]) {
            let ends_acronym = before.is_uppercase() && chars.get(index + 1).is_some_and(|next| next.is_lowercase());
            let starts_word = c.is_uppercase() && (before.is_lowercase() || ends_acronym);
            if starts_word || c.is_numeric() != before.is_numeric() || is_ideograph(c) {
                spaced.push(' ');
            }
        }
        spaced.push(c);
    }
    fold(&spaced).split_whitespace().map(str::to_owned).collect()
}

/// Scripts written without spaces, where each character is taken as a word.
pub fn is_ideograph(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}')
}

pub fn is_stop_word(folded: &str) -> bool {
    STOP_WORDS.contains(folded)
}

pub fn stem(folded: &str) -> String {
    Stemmer::create(Algorithm::English).stem(folded).into_owned()
}

/// The stems that carry a text's meaning, with abbreviations written out.
pub fn terms(text: &str) -> Vec<String> {
    let words = split(text);
    let meaningful = words.iter().filter(|word| !is_stop_word(word));
    meaningful.map(|word| stem(ABBREVIATIONS.get(word.as_str()).copied().unwrap_or(word))).collect()
}

/// The singular of a lower-case noun phrase.
pub fn to_singular(noun: &str) -> String {
    let endings = [
        ("ies", "y"),
        ("sses", "ss"),
        ("uses", "us"),
        ("ches", "ch"),
        ("xes", "x"),
        ("ss", "ss"),
        ("us", "us"),
        ("s", ""),
    ];
    let is_regular = noun.ends_with("ouses") || noun.ends_with("vies");
    let mut rules = endings.into_iter().filter(|(plural, _)| !is_regular || *plural == "s");
    rules
        .find_map(|(plural, singular)| Some(format!("{}{singular}", noun.strip_suffix(plural)?)))
        .unwrap_or(noun.into())
}

/// The terms of a table's or column's name and comment.
pub fn described(name: &str, comment: &Option<String>) -> Vec<String> {
    terms(&format!("{name} {}", comment.as_deref().unwrap_or_default()))
}

/// The name most like `wanted`, for a message.
pub fn nearest(wanted: &str, names: impl Iterator<Item = String>) -> Option<String> {
    names.min_by_key(|name| strsim::damerau_levenshtein(&wanted.to_lowercase(), &name.to_lowercase()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_split_at_case_digits_and_punctuation() {
        assert_eq!(split("custSeg_cd2"), ["cust", "seg", "cd", "2"]);
        assert_eq!(split("HTTPStatus"), ["http", "status"]);
        assert_eq!(split("Free Meals (K-12)"), ["free", "meals", "k", "12"]);
        assert_eq!(split("名称"), ["名", "称"]);
    }

    #[test]
    fn a_cryptic_name_meets_the_words_that_people_use() {
        assert_eq!(terms("cust_seg_cd"), terms("the customers' segment codes"));
    }

    #[test]
    fn folding_ignores_case_accents_and_padding() {
        assert_eq!(fold("  São-Paulo  "), "sao paulo");
    }
}
