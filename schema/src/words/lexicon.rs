//! Reads cryptic names: parts words that were run together, and writes abbreviations out.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::LazyLock;

use rayon::prelude::*;
use rowcall_sql::Catalog;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{ABBREVIATIONS, is_stop_word, split, stem};

static COMMON: LazyLock<BTreeSet<&str>> =
    LazyLock::new(|| include_str!("common_words.txt").split_whitespace().collect());
static COMMON_STEMS: LazyLock<HashSet<String>> = LazyLock::new(|| COMMON.iter().map(|word| stem(word)).collect());

/// How much of a word an abbreviation must keep: less of a word that is known to be in play.
const KEPT_OF_A_WORD_AT_HAND: f32 = 0.5;
const KEPT_OF_ANY_WORD: f32 = 0.85;
const MAX_TOKEN_BYTES: usize = 48;

pub(crate) type WordId = u32;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Word {
    pub written: String,
    /// What it most likely stands for, or else itself.
    pub meant: String,
    /// The stems of those two.
    pub terms: [String; 2],
    /// Not an ordinary word, so it may stand for any word that it abbreviates.
    pub is_cryptic: bool,
}

/// Every word in a database's names and comments.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Lexicon {
    pub words: Vec<Word>,
    /// A token as `split` gives it: its own word, and then its parts if it has any.
    tokens: BTreeMap<String, Vec<WordId>>,
}

impl Lexicon {
    pub fn new(catalog: &Catalog) -> Self {
        let of_columns = catalog.tables.iter().flat_map(|table| &table.columns).map(|one| (&one.name, &one.comment));
        let named = catalog.tables.iter().map(|table| (&table.name, &table.comment)).chain(of_columns);
        let (names, comments): (HashSet<_>, HashSet<_>) = named.map(|(name, about)| (name, about.as_ref())).unzip();
        let prose: BTreeSet<_> = comments.into_iter().flatten().flat_map(|comment| split(comment)).collect();
        let schemas = catalog.tables.iter().map(|table| &table.schema);
        let tokens: BTreeSet<_> =
            names.into_iter().chain(schemas).flat_map(|name| split(name)).chain(prose.clone()).collect();

        let is_word = |token: &str| token.len() > 3 && (prose.contains(token) || !lacks_vowels(token));
        let own: BTreeSet<&str> = tokens.iter().map(String::as_str).filter(|token| is_word(token)).collect();
        let parted: Vec<_> = tokens.par_iter().map(|token| (token, parts(token, &own))).collect();
        let written: BTreeSet<&str> =
            parted.iter().flat_map(|(token, parts)| parts.iter().copied().chain([&***token])).collect();
        let compounds: HashSet<_> =
            parted.iter().filter(|(_, parts)| !parts.is_empty()).map(|(token, _)| token.as_str()).collect();
        let own = written.iter().copied().filter(|word| is_word(word) && !compounds.contains(word)).collect();
        let ids: FxHashMap<_, _> = written.iter().copied().zip(0..).collect();
        let word_ids = |token: &str, parts: &[&str]| [&token].into_iter().chain(parts).map(|word| ids[word]).collect();
        Self {
            words: written.par_iter().map(|word| Word::new(word, &own)).collect(),
            tokens: parted.iter().map(|(token, parts)| ((*token).clone(), word_ids(token, parts))).collect(),
        }
    }

    /// For each token of `text`: its own word, then its parts.
    pub fn tokens(&self, text: &str) -> Vec<&[WordId]> {
        split(text).iter().filter_map(|token| Some(self.tokens.get(token)?.as_slice())).collect()
    }

    pub fn read(&self, name: &str) -> Vec<&Word> {
        let parts = self.tokens(name).into_iter().flat_map(|ids| &ids[usize::from(ids.len() > 1)..]);
        parts.map(|id| &self.words[*id as usize]).collect()
    }
}

impl Word {
    fn new(written: &str, own: &BTreeSet<&str>) -> Self {
        let is_cryptic = !is_ordinary(written) && written.bytes().all(|byte| byte.is_ascii_lowercase());
        let guess = || {
            likeliest(written, own, KEPT_OF_A_WORD_AT_HAND).or_else(|| likeliest(written, &COMMON, KEPT_OF_ANY_WORD))
        };
        let meant = listed(written).or_else(|| is_cryptic.then(guess)?).unwrap_or(written);
        Self { written: written.into(), meant: meant.into(), terms: [stem(written), stem(meant)], is_cryptic }
    }

    /// Whether it could be short for this word of a question or of another name.
    pub fn may_abbreviate(&self, word: &str) -> bool {
        self.is_cryptic && kept(&self.written, word) >= KEPT_OF_A_WORD_AT_HAND
    }

    pub fn is_like(&self, other: &Word) -> bool {
        self.terms.iter().any(|term| other.terms.contains(term))
            || self.may_abbreviate(&other.written)
            || other.may_abbreviate(&self.written)
            || self.is_cryptic && other.is_cryptic && share_a_skeleton(&self.written, &other.written)
    }
}

/// Whether it is a common English word.
pub fn is_ordinary(word: &str) -> bool {
    is_stop_word(word)
        || COMMON.contains(word)
        || word.len() > 3 && !lacks_vowels(word) && COMMON_STEMS.contains(&stem(word)) && !is_clipped(word)
}

/// `activ` has the stem of `activity`, and is still no word.
fn is_clipped(word: &str) -> bool {
    stem(word) == word && !COMMON.contains(word)
}

fn listed(word: &str) -> Option<&'static str> {
    let singular = || word.strip_suffix('s').filter(|singular| singular.len() > 2 && !is_ordinary(word));
    ABBREVIATIONS.get(word).or_else(|| ABBREVIATIONS.get(singular()?)).copied()
}

fn is_vowel(letter: u8) -> bool {
    b"aeiou".contains(&letter)
}

fn lacks_vowels(word: &str) -> bool {
    !word.bytes().skip(1).any(|letter| is_vowel(letter) || letter == b'y')
}

/// The first letter and the consonants, with none doubled.
fn skeleton(word: &str) -> Vec<u8> {
    let mut letters = word.as_bytes().to_vec();
    letters.dedup();
    letters
        .into_iter()
        .enumerate()
        .filter(|(at, letter)| *at == 0 || !is_vowel(*letter))
        .map(|(_, letter)| letter)
        .collect()
}

/// `stad` and `stdm`, which may be short for one word.
fn share_a_skeleton(a: &str, b: &str) -> bool {
    let (a, b) = (skeleton(a), skeleton(b));
    a.len().min(b.len()) >= 3 && (a.starts_with(&b) || b.starts_with(&a))
}

/// How much of `word` is left in `short`, from 0 for no abbreviation of it to 1.
fn kept(short: &str, word: &str) -> f32 {
    let singular = |text: &'_ str| text.len() - usize::from(text.len() > 3 && text.ends_with('s'));
    let (short, word) = (&short[..singular(short)], &word[..singular(word)]);
    let mut letters = word.bytes();
    let is_within =
        short.bytes().next() == word.bytes().next() && short.bytes().all(|letter| letters.any(|own| own == letter));
    if !is_within || short.len() < 3 || short.len() >= word.len() {
        return 0.0;
    }
    let share = skeleton(short).len() as f32 / skeleton(word).len() as f32;
    if word.starts_with(short) { share.max(KEPT_OF_A_WORD_AT_HAND) } else { share }
}

/// Nothing if two different words fit equally well.
fn likeliest<'a>(short: &str, words: &BTreeSet<&'a str>, least: f32) -> Option<&'a str> {
    let initial = short.get(..1)?;
    let same_initial = words.iter().skip_while(|word| **word < initial).take_while(|word| word.starts_with(initial));
    let mut fits: Vec<_> = same_initial.map(|word| (kept(short, word), *word)).filter(|fit| fit.0 >= least).collect();
    // A longer abbreviation is no better to read than a shorter one.
    fits.retain(|(_, word)| is_ordinary(word) || word.len() >= short.len() + 2 && listed(word).is_none());
    fits.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.len().cmp(&b.1.len())));
    let (best, word) = *fits.first()?;
    fits.iter().all(|(fit, other)| *fit < best || stem(other) == stem(word)).then_some(word)
}

/// The fewest known words that make up `token`, or none if it is one word or cannot be parted.
fn parts<'a>(token: &'a str, own: &BTreeSet<&str>) -> Vec<&'a str> {
    if token.len() < 4
        || token.len() > MAX_TOKEN_BYTES
        || !token.is_ascii()
        || is_ordinary(token)
        || listed(token).is_some()
    {
        return Vec::new();
    }
    // `capcty` is capacity, and not a cap and a city.
    if likeliest(token, &COMMON, KEPT_OF_ANY_WORD).is_some() {
        return Vec::new();
    }
    let cost = |start: usize, end: usize| {
        let (part, is_last) = (&token[start..end], end == token.len());
        match part.len() {
            length if length == token.len() => None,
            2 if is_last && ["id", "no", "nm", "cd", "dt"].contains(&part) => Some(10),
            2 if start == 0 && part == "is" => Some(12),
            // A house prefix, or a table's initials.
            1 | 2 => (start == 0 && token.len() > 6).then_some(18),
            _ if COMMON.contains(part) || part.len() > 3 && is_ordinary(part) => Some(10),
            _ if ABBREVIATIONS.contains_key(part) || own.contains(part) => Some(13),
            _ => None,
        }
    };
    let mut best: Vec<Option<(u32, Vec<&str>)>> = vec![Some((0, Vec::new()))];
    for end in 1..=token.len() {
        let ways = (0..end).filter_map(|start| {
            let (so_far, parts) = best[start].as_ref()?;
            Some((so_far + cost(start, end)?, [&parts[..], &[&token[start..end]]].concat()))
        });
        best.push(ways.min());
    }
    let parts = best.pop().flatten().map(|(_, parts)| parts).unwrap_or_default();
    // `replay` is not a prefix and `play`.
    if parts.len() == 2 && parts[0].len() <= 2 && parts[0] != "is" && parts[1].len() < 7 { Vec::new() } else { parts }
}

#[cfg(test)]
mod tests {
    use rowcall_sql::Table;

    use super::*;

    #[test]
    fn names_are_parted_and_written_out_from_the_list_and_from_the_schemas_own_words() {
        let cases = [
            ("cust_seg_cd", "customer segment code"),
            ("ORDERLINEQTY", "order line quantity"),
            ("kennelid", "kennel id"),
            ("kennel", "kennel"),
            ("knnl_capcty", "kennel capacity"),
            ("car_age", "car age"),
            ("xq_7", "xq 7"),
        ];
        let tables = cases.iter().map(|(name, _)| Table { name: (*name).into(), ..Table::default() }).collect();
        let lexicon = Lexicon::new(&Catalog { tables, ..Catalog::default() });
        for (name, meant) in cases {
            assert_eq!(lexicon.read(name).iter().map(|word| &*word.meant).collect::<Vec<_>>().join(" "), meant);
        }
    }
}
