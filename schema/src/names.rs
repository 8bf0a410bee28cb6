//! An inverted index of the words in the names and comments of tables and columns, weighted as in BM25.

use std::collections::HashSet;

use rowcall_sql::{Catalog, ColumnId, TableId};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::words::{self, Lexicon, WordId};

/// What a match is worth beside one on the very word in a name.
const IN_A_COMMENT: f32 = 0.45;
const BY_ABBREVIATION: f32 = 0.75;
/// What a word is worth when the rest of its name is not asked for. It takes the place of BM25's length norm.
const ALONE_IN_ITS_NAME: f32 = 0.4;
/// In the place of a column's position, for a table's own name.
const OF_THE_TABLE: u32 = u32::MAX;

#[derive(Serialize, Deserialize)]
pub struct NameIndex {
    pub(crate) lexicon: Lexicon,
    /// For each word, the names and comments that have it.
    postings: Vec<Vec<Posting>>,
    tables: usize,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Posting {
    place: ColumnId,
    /// How much of the name it is, from 1 to 255. In a comment, 0.
    share: u8,
}

/// Where one word of a question is found.
pub struct WordHits {
    pub term: String,
    /// And not only in comments.
    pub is_in_a_name: bool,
    pub rarity: f32,
    /// Each with how well it matches, up to 1.
    pub tables: Vec<(TableId, f32)>,
    pub columns: Vec<(ColumnId, f32)>,
}

pub struct NameHits {
    pub words: Vec<WordHits>,
    /// The question's terms, and those of the schema's words that stand for them.
    pub said: HashSet<String>,
}

/// Which words of one text stand for each word of the schema.
pub struct Spoken<'a> {
    lexicon: &'a Lexicon,
    typed: &'a [String],
    places: FxHashMap<WordId, u128>,
}

/// One telling word of a name.
pub struct NamePart<'a> {
    pub meant: &'a str,
    /// A bit for each typed word that stands for it.
    pub places: u128,
}

impl Spoken<'_> {
    pub fn parts(&self, name: &str) -> Vec<NamePart<'_>> {
        let at = |id: &WordId| self.places.get(id).copied().unwrap_or(0);
        let run_together = words::split(name).concat();
        let verbatim = self.typed.iter().zip(0..u128::BITS).filter(|(word, _)| **word == run_together);
        let verbatim = verbatim.fold(0, |places, (_, place)| places | 1 << place);
        let mut parts = Vec::new();
        for ids in self.lexicon.tokens(name) {
            for id in &ids[usize::from(ids.len() > 1)..] {
                let meant = &*self.lexicon.words[*id as usize].meant;
                parts.push(NamePart { meant, places: at(id) | at(&ids[0]) | verbatim });
            }
        }
        if parts.iter().any(|part| !words::is_stop_word(part.meant)) {
            parts.retain(|part| !words::is_stop_word(part.meant));
        }
        parts
    }
}

/// For each name or comment that has a word, the weight and the share of its best match.
type Found = FxHashMap<ColumnId, (f32, u8)>;

impl NameIndex {
    pub(crate) fn new(catalog: &Catalog) -> Self {
        let lexicon = Lexicon::new(catalog);
        let mut postings = vec![Vec::new(); lexicon.words.len()];
        let is_telling = |id: &&WordId| {
            let word = &lexicon.words[**id as usize].meant;
            !words::is_stop_word(word) && word.parse::<u64>().is_err()
        };
        let mut add = |place, name: &str, comment: &str| {
            let tokens = lexicon.tokens(name);
            let parts = |ids: &[WordId]| ids.iter().skip(usize::from(ids.len() > 1)).filter(is_telling).count();
            let all = tokens.iter().map(|ids| parts(ids)).sum::<usize>().max(1);
            for (ids, (index, id)) in tokens.iter().flat_map(|ids| ids.iter().enumerate().map(move |one| (ids, one))) {
                let share = (255 * if index == 0 { parts(ids) } else { 1 } / all).max(1) as u8;
                postings[*id as usize].push(Posting { place, share });
            }
            for id in lexicon.tokens(comment).into_iter().flatten().filter(is_telling) {
                postings[*id as usize].push(Posting { place, share: 0 });
            }
        };
        for table in catalog.table_ids() {
            let about = [catalog[table].comment.as_deref(), catalog[table].qualifier()].map(Option::unwrap_or_default);
            add(ColumnId { table, position: OF_THE_TABLE }, &catalog[table].name, &about.join(" "));
            for column in catalog.columns_of(table) {
                add(column, &catalog[column].name, catalog[column].comment.as_deref().unwrap_or_default());
            }
        }
        Self { lexicon, postings, tables: catalog.tables.len() }
    }

    /// A name in plain words, as far as they can be made out.
    pub fn reading(&self, name: &str) -> String {
        self.lexicon.read(name).iter().map(|word| &*word.meant).collect::<Vec<_>>().join(" ")
    }

    /// The words of a name or a description that is in the catalogue.
    pub fn list_words(&self, name: &str) -> Vec<words::Word> {
        self.lexicon.read(name).into_iter().cloned().collect()
    }

    /// From 0 to 1, how fully a stored name's words stand for those of a name that was written out.
    pub fn abbreviates(&self, stored: &str, written: &str) -> f64 {
        let (own, theirs) = (self.lexicon.read(stored), words::split(written));
        let stands_for = |word: &&words::Word, long: &String| {
            word.meant == *long || word.written == *long || word.may_abbreviate(long)
        };
        let shared =
            own.iter().filter(|word| theirs.iter().any(|long| stands_for(word, long))).count().min(theirs.len());
        2.0 * shared as f64 / (own.len() + theirs.len()).max(1) as f64
    }

    /// How much it tells that only so many tables have something.
    pub fn rarity(&self, tables: usize) -> f32 {
        (1.0 + (self.tables.saturating_sub(tables) as f32 + 0.5) / (tables as f32 + 0.5)).ln()
    }

    pub fn search(&self, text: &str, is_usable: impl Fn(TableId) -> bool) -> NameHits {
        let (typed, mut said) = (words::split(text), HashSet::new());
        let mut matches: Vec<(String, Found)> = Vec::new();
        let mut seen = HashSet::new();
        for (index, word) in typed.iter().enumerate() {
            let Some(term) = words::terms(word).pop().filter(|term| seen.insert(term.clone())) else { continue };
            let mut found = FxHashMap::default();
            for (id, weight) in self.words_for(&typed, index, &term) {
                said.insert(self.lexicon.words[id].terms[0].clone());
                for posting in self.postings[id].iter().filter(|posting| is_usable(posting.place.table)) {
                    let weight = weight * if posting.share == 0 { IN_A_COMMENT } else { 1.0 };
                    let best = found.entry(posting.place).or_insert((weight, posting.share));
                    *best = if weight > best.0 { (weight, posting.share) } else { *best };
                }
            }
            matches.push((term, found));
        }
        said.extend(seen);

        let mut asked: FxHashMap<ColumnId, u32> = FxHashMap::default();
        matches
            .iter()
            .flat_map(|(_, found)| found)
            .for_each(|(place, (_, share))| *asked.entry(*place).or_default() += u32::from(*share));
        let hits = |(term, found): (String, Found)| {
            let is_in_a_name = found.values().any(|(weight, _)| *weight == 1.0);
            let strength = |(place, (weight, share))| {
                let whole = if share == 0 { 1.0 } else { (asked[&place] as f32 / 255.0).min(1.0) };
                (place, weight * (ALONE_IN_ITS_NAME + (1.0 - ALONE_IN_ITS_NAME) * whole))
            };
            let mut columns: Vec<(ColumnId, f32)> = found.into_iter().map(strength).collect();
            columns.sort_unstable_by_key(|(place, _)| *place);
            let rarity = self.rarity(columns.chunk_by(|a, b| a.0.table == b.0.table).count());
            let tables = columns.extract_if(.., |(place, _)| place.position == OF_THE_TABLE);
            WordHits {
                term,
                is_in_a_name,
                rarity,
                tables: tables.map(|(place, strength)| (place.table, strength)).collect(),
                columns,
            }
        };
        NameHits { words: matches.into_iter().filter(|(_, found)| !found.is_empty()).map(hits).collect(), said }
    }

    /// `typed` are folded words, of which the first 128 count.
    pub fn spoken<'a>(&'a self, typed: &'a [String]) -> Spoken<'a> {
        let mut places = FxHashMap::<WordId, u128>::default();
        for (index, word) in typed.iter().enumerate().take(u128::BITS as usize) {
            let Some(term) = words::terms(word).pop() else { continue };
            let mut found = self.words_for(typed, index, &term);
            if found.is_empty() {
                let (known, synonyms) = (self.lexicon.words.iter().enumerate(), words::synonyms(&term));
                found.extend(
                    known
                        .filter(|(_, known)| is_akin(word, &known.meant) || synonyms.contains(&&known.terms[1]))
                        .map(|(id, _)| (id, 1.0)),
                );
            }
            // A word that the schema spells out is not also the long form of every abbreviation that fits it.
            let is_spelt_out = found.iter().any(|(id, _)| self.lexicon.words[*id].written == *word);
            for (id, _) in found.into_iter().filter(|(_, weight)| *weight == 1.0 || !is_spelt_out) {
                *places.entry(id as WordId).or_default() |= 1 << index;
            }
        }
        Spoken { lexicon: &self.lexicon, typed, places }
    }

    /// The schema's words that may stand for one typed word, alone or run together with a neighbour.
    fn words_for(&self, typed: &[String], index: usize, term: &str) -> Vec<(usize, f32)> {
        let (word, pairs) =
            (&typed[index], typed[index.saturating_sub(1)..].windows(2).take(1 + usize::from(index > 0)));
        let mut terms: Vec<_> = pairs.map(|pair| words::stem(&pair.concat())).collect();
        terms.extend([term.to_owned(), words::stem(word)]);
        let weigh = |(id, known): (usize, &words::Word)| match known.terms.iter().any(|own| terms.contains(own)) {
            true => Some((id, 1.0)),
            false => (known.written.bytes().next() == word.bytes().next() && known.may_abbreviate(word))
                .then_some((id, BY_ABBREVIATION)),
        };
        self.lexicon.words.iter().enumerate().filter_map(weigh).collect()
    }
}

/// `director` and `directed`, `rented` and `rental`, `beds` and `bedroom`, or a slip of the fingers.
fn is_akin(typed: &str, known: &str) -> bool {
    let shared = typed.bytes().zip(known.bytes()).take_while(|(a, b)| a == b).count();
    let (shorter, singular) = (typed.len().min(known.len()), typed.trim_end_matches('s'));
    let is_its_noun = || {
        let endings = [&typed.as_bytes()[shared..], &known.as_bytes()[shared..]];
        (endings[0].ends_with(b"ed") || endings[0].ends_with(b"ing"))
            && endings[0].len() <= 4
            && matches!(endings[1], b"al" | b"ment")
    };
    shared >= 5 && shared + 2 >= shorter
        || shared >= 3 && is_its_noun()
        || singular.len() >= 3
            && singular.len() < typed.len()
            && known.len() >= singular.len() + 4
            && known.starts_with(singular)
        || shared >= 1 && shorter >= 6 && strsim::osa_distance(typed, known) == 1
}

#[cfg(test)]
mod tests {
    use super::is_akin;

    #[test]
    fn a_verb_is_akin_to_its_noun_and_not_to_any_word_that_begins_like_it() {
        assert!(is_akin("rented", "rental") && is_akin("shipped", "shipment") && is_akin("paying", "payment"));
        assert!(!is_akin("rented", "renewal") && !is_akin("parked", "parcel") && !is_akin("tote", "total"));
    }
}
