//! How well a run of typed words spells a name or a stored value.

use rowcall_schema::words::{self, Word};
use rowcall_schema::{Unit, is_generic_word};

use super::tokens::{Token, TokenKind};
use super::vocabulary::{Entry, VOCABULARY};

const MAX_SPAN_TOKENS: usize = 6;
const LISTED_ABBREVIATION: f32 = 0.95;
const SAME_FAMILY: f32 = 0.85;
const SYNONYM: f32 = 0.65;
const INITIAL: f32 = 0.5;
const DISSIMILARITY_COST: f32 = 2.0;
const MISSING_GENERIC_COST: f32 = 0.05;
const MISSING_WORD_COST: f32 = 0.5;
const MISSING_HEAD_COST: f32 = 0.15;
/// For a name of which only words such as "date" or "amount" were typed.
const ONLY_GENERIC_COST: f32 = 0.5;
/// A word that says which table is meant.
const CONTEXT_COST: f32 = 0.15;
const MAX_COST: f32 = 2.0;

/// A word of a name, with how like it each token of the question is.
pub(super) struct NameWord {
    similarities: Vec<f32>,
    written: String,
    stem: String,
    is_generic: bool,
    is_table_noun: bool,
}

#[derive(Clone, Copy)]
pub(super) struct SpanMatch {
    pub start: usize,
    pub length: usize,
    pub cost: f32,
    /// Whether the span has a word such as "date", which makes it a noun.
    pub has_generic_word: bool,
    /// Whether it has only words of the table's noun, as "order" does of `order_number`.
    pub is_table_noun: bool,
    /// Whether it lacks a word of the name that is not generic.
    pub is_partial: bool,
}

pub(super) struct Matcher<'a> {
    pub tokens: &'a [Token],
}

impl Matcher<'_> {
    /// Words that repeat the table's `noun` may be left out like generic ones.
    pub fn prepare(&self, name: &[Word], noun: &[Word]) -> Vec<NameWord> {
        let prepare_word = |word: &Word| NameWord {
            similarities: self.tokens.iter().map(|token| compute_similarity(token, word)).collect(),
            written: word.written.clone(),
            stem: word.terms[0].clone(),
            is_table_noun: noun.iter().any(|own| own.is_like(word)),
            is_generic: is_generic_word(word) && word.written.len() + name.len() > 2
                || noun.iter().any(|own| own.is_like(word)),
        };
        name.iter().map(prepare_word).collect()
    }

    /// A status code may be short for any word. Other values are matched only by their own words.
    pub fn prepare_value(&self, value: &str, is_status: bool) -> Vec<NameWord> {
        let length = value.trim().len();
        let is_code = length <= 6 && !value.contains(char::is_lowercase) || length <= 2;
        let prepare_word = |part: String| {
            let is_short =
                is_code && (is_status || length > 2) || (3..=4).contains(&part.len()) && !words::is_ordinary(&part);
            let word = Word {
                meant: part.clone(),
                terms: [words::stem(&part), words::stem(&part)],
                is_cryptic: is_short,
                written: part,
            };
            let compute = |token: &Token| match compute_similarity(token, &word) {
                _ if token.text == word.written && length == 1 => 0.0,
                0.0 if is_status
                    && length == 1
                    && token.text.len() > 3
                    && token.text.starts_with(&word.written)
                    && !is_common(token) =>
                {
                    INITIAL
                }
                0.0 if is_status
                    && word.is_cryptic
                    && VOCABULARY
                        .list_synonyms(&token.stem)
                        .any(|other| compute_abbreviation_fit(&word, other) > 0.7) =>
                {
                    INITIAL
                }
                similarity if similarity < 1.0 && !is_status => similarity - 0.1,
                similarity => similarity,
            };
            NameWord {
                similarities: self.tokens.iter().map(compute).collect(),
                written: word.written.clone(),
                stem: word.terms[0].clone(),
                is_generic: false,
                is_table_noun: false,
            }
        };
        words::split(value).into_iter().map(prepare_word).collect()
    }

    /// Every span all of whose words are in `name` or `context`, and at least one in `name`.
    pub fn find_spans(&self, name: &[NameWord], context: &[NameWord]) -> Vec<SpanMatch> {
        let mut matches = Vec::new();
        for start in 0..self.tokens.len() {
            let (mut matched, mut context_matched, mut cost, mut position) = (0_u32, 0_u32, 0.0, start);
            while position < self.tokens.len().min(start + MAX_SPAN_TOKENS) {
                let (own, other) =
                    (self.find_word(name, matched, position), self.find_word(context, context_matched, position));
                match (own, other) {
                    (Some((words, length, similarity)), _) if other.is_none_or(|(.., rival)| rival <= similarity) => {
                        (matched, position) = (matched | words, position + length);
                        cost += DISSIMILARITY_COST * (1.0 - similarity);
                    }
                    (_, Some((words, length, similarity))) => {
                        (context_matched, position) = (context_matched | words, position + length);
                        cost += DISSIMILARITY_COST * (1.0 - similarity) + CONTEXT_COST;
                    }
                    _ if matched != 0 && matches!(&*self.tokens[position].text, "of" | "the" | "s") => {
                        position += 1;
                        continue;
                    }
                    _ => break,
                }
                // The table's noun goes before the name; after it, it is a phrase of its own.
                if own.is_some() && matched != 0 {
                    matches.extend(complete_match(name, matched, start..position, cost));
                } else if matched != 0 {
                    break;
                }
            }
        }
        matches
    }

    /// The best unmatched words at `position`, as bits, with how many tokens spell them and how well.
    fn find_word(&self, name: &[NameWord], matched: u32, position: usize) -> Option<(u32, usize, f32)> {
        let unmatched = || name.iter().enumerate().take(32).filter(|(index, _)| matched & 1 << index == 0);
        let (token, next) = (&self.tokens[position], self.tokens.get(position + 1));
        let is_joined = |whole: &str, first: &str, second: &str| {
            let rest = whole.strip_prefix(first).filter(|rest| !rest.is_empty());
            rest.is_some_and(|rest| rest.trim_end_matches('s') == second.trim_end_matches('s'))
        };
        let two_tokens = unmatched().find(|(_, word)| {
            next.is_some_and(|next| {
                is_joined(&word.written, &token.text, &next.text) || is_joined(&word.written, &token.stem, &next.text)
            })
        });
        let two_words = || {
            unmatched().find(|(index, word)| {
                name.get(index + 1).is_some_and(|second| {
                    [&word.written, &word.stem].into_iter().any(|first| is_joined(&token.text, first, &second.written))
                })
            })
        };
        let single = || {
            let similar = unmatched().map(|(index, word)| (1 << index, 1, word.similarities[position]));
            similar
                .filter(|(.., similarity)| *similarity > 0.0)
                .reduce(|best, next| if next.2 > best.2 { next } else { best })
        };
        two_tokens
            .map(|(index, _)| (1 << index, 2, 1.0))
            .or_else(|| two_words().map(|(index, _)| (3 << index, 1, 1.0)))
            .or_else(single)
            .or_else(|| {
                let initials: String = name
                    .iter()
                    .filter(|word| !word.is_generic)
                    .filter_map(|word| word.written.chars().next())
                    .collect();
                let is_word = is_common(token)
                    || token.expanded_stem.is_some() && initials.len() < 3
                    || VOCABULARY.known_words.contains(&token.text);
                let is_acronym = matched == 0
                    && initials.len() >= 2
                    && token.text.len() <= 3
                    && !is_word
                    && (token.text.ends_with(&initials)
                        || token.text.starts_with(&initials) && name.len() > initials.len());
                is_acronym.then(|| (u32::MAX >> (32 - name.len().min(32)), 1, SYNONYM))
            })
    }
}

fn complete_match(name: &[NameWord], matched: u32, span: std::ops::Range<usize>, mut cost: f32) -> Option<SpanMatch> {
    let (mut has_own_word, mut has_generic_word, mut lacks_own_word) = (false, false, false);
    for (index, word) in name.iter().enumerate().take(32) {
        match (matched & 1 << index != 0, word.is_generic) {
            (true, true) => has_generic_word |= !word.is_table_noun,
            (true, false) => has_own_word = true,
            (false, true) => cost += MISSING_GENERIC_COST,
            (false, false) => (cost, lacks_own_word) = (cost + MISSING_WORD_COST, true),
        }
    }
    // Without its last word, a name is often of something else.
    let head = name.iter().take(32).rposition(|word| !word.is_generic);
    cost += if head.is_some_and(|head| matched & 1 << head == 0) { MISSING_HEAD_COST } else { 0.0 };
    let is_incomplete = matched.count_ones() < name.len() as u32;
    if !has_own_word && is_incomplete {
        cost += ONLY_GENERIC_COST * if lacks_own_word { 1.0 } else { 0.5 };
    }
    (cost <= MAX_COST).then_some(SpanMatch {
        start: span.start,
        length: span.len(),
        cost,
        has_generic_word,
        is_table_noun: !has_own_word && !has_generic_word,
        is_partial: lacks_own_word,
    })
}

/// A word of the closed vocabulary, which no abbreviation is taken to stand for.
fn is_common(token: &Token) -> bool {
    VOCABULARY.is_listed(token, |entry| {
        matches!(entry, Entry::Filler | Entry::Link(_) | Entry::Cue(_) | Entry::PeriodWord(_) | Entry::Month(_))
    })
}

/// From 0 for unrelated to 1 for the same word.
pub(crate) fn compute_similarity(token: &Token, word: &Word) -> f32 {
    let typed_stem = token.expanded_stem.as_ref().unwrap_or(&token.stem);
    if token.text.strip_suffix('s').is_some_and(|singular| singular.len() > 1 && singular == word.written)
        && !words::is_stop_word(&token.text)
    {
        return 1.0;
    }
    // "Hours" is not what "hourly" or "nightly" is about.
    if word.written.ends_with("ly") && Unit::find(&token.text).is_some()
        || word.written == "nightly" && token.text != word.written
    {
        return 0.0;
    }
    if token.text == word.written
        || token.kind == TokenKind::Word && (word.terms.contains(&token.stem) || word.terms.contains(typed_stem))
    {
        return 1.0;
    }
    if token.kind != TokenKind::Word {
        return 0.0;
    }
    let typed_base = VOCABULARY.get_base_stem(typed_stem);
    let compare_stem = |stem: &String| match VOCABULARY.get_base_stem(stem) {
        _ if stem == typed_stem => LISTED_ABBREVIATION,
        base if base == typed_base => SAME_FAMILY,
        base if VOCABULARY.are_synonyms(typed_stem, stem) || VOCABULARY.are_synonyms(typed_base, base) => SYNONYM,
        "amount" if VOCABULARY.money_stems.contains(typed_stem) => SAME_FAMILY,
        _ => 0.0,
    };
    let alternatives = VOCABULARY.abbreviations.get(&word.written);
    let by_meaning = alternatives.into_iter().flatten().chain([&word.terms[1]]).map(compare_stem).fold(0.0, f32::max);
    let by_spelling = match () {
        () if words::is_stop_word(&token.text) => 0.0,
        () if is_same_family(&token.text, &word.meant) => SAME_FAMILY,
        () if token.text.len() > 6 && strsim::osa_distance(&token.text, &word.meant) == 1 && !is_common(token) => {
            SAME_FAMILY
        }
        () if token.text.len() > 5
            && word.meant.len() > 9
            && word.meant.starts_with(token.text.trim_end_matches('s'))
            && !is_common(token) =>
        {
            SAME_FAMILY
        }
        () if word.is_cryptic && alternatives.is_none() => Some(compute_abbreviation_fit(word, &token.text))
            .filter(|fit| *fit > 0.0 && !is_common(token))
            .unwrap_or(0.0),
        () if (3..=5).contains(&token.text.len())
            && word.meant.len() > 6
            && word.meant.starts_with(token.text.trim_end_matches('s'))
            && !words::is_ordinary(&token.text)
            && !is_common(token) =>
        {
            SYNONYM
        }
        () => 0.0,
    };
    by_meaning.max(by_spelling)
}

/// `delivery` and `delivered`, `rented` and `rental`, `subscriber` and `subscription`.
fn is_same_family(typed: &str, stored: &str) -> bool {
    const ENDINGS: [&str; 24] = [
        "", "e", "y", "ed", "ing", "er", "or", "ee", "al", "ment", "ion", "tion", "ation", "ance", "ence", "ant", "ie",
        "ied", "ure", "d", "r", "ber", "ption", "age",
    ];
    let shared = typed.bytes().zip(stored.bytes()).take_while(|(a, b)| a == b).count();
    let is_ending = |word: &str, root: usize| {
        let ending = word[root..].strip_suffix('s').unwrap_or(&word[root..]);
        let undoubled = ending.strip_prefix(&word[root - 1..root]).unwrap_or(ending);
        ENDINGS.contains(&ending) || ENDINGS.contains(&undoubled)
    };
    typed.is_ascii()
        && stored.is_ascii()
        && (4.max(shared.saturating_sub(2))..=shared).any(|root| is_ending(typed, root) && is_ending(stored, root))
}

fn compute_abbreviation_fit(word: &Word, typed: &str) -> f32 {
    let (short, mut letters) = (word.written.as_bytes(), typed.bytes());
    let is_within = short.len() >= 2
        && short.len() < typed.len()
        && typed.as_bytes()[0] == short[0]
        && short.iter().all(|letter| letters.any(|own| own == *letter));
    let count_consonants = |text: &[u8]| text[1..].iter().filter(|letter| !b"aeiouy".contains(letter)).count() + 1;
    if !is_within {
        return 0.0;
    }
    let root = words::stem(typed);
    let kept = (count_consonants(short) as f32 / count_consonants(root.as_bytes()) as f32).min(1.0);
    let fit = 0.55 + 0.3 * if typed.starts_with(&word.written) { kept.max(0.8) } else { kept };
    // It is a worse fit if it is very short, or is known to stand for another word.
    fit - if short.len() == 2 { 0.15 } else { 0.0 } - if word.meant == word.written { 0.0 } else { 0.15 }
}
