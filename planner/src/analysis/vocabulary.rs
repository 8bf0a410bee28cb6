//! The words of `english.toml`. Another language is another such file.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rowcall_schema::words;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;

use super::cue::{Concept, ConceptKind, Cue, Implied, Keyword, Link, NamedEvent, PeriodWord};
use super::tokens::Token;
use crate::calendar::TimeUnit;
use crate::plan::{Comparison, DatePart};

pub(crate) static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
    Vocabulary::new(toml::from_str(include_str!("../../data/english.toml")).expect("english.toml is valid"))
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct VocabularyFile {
    months: String,
    weekdays: String,
    negative_prefixes: Vec<String>,
    filler: String,
    weak: String,
    numbers: FxHashMap<String, f64>,
    multipliers: FxHashMap<String, f64>,
    ordinals: FxHashMap<String, u8>,
    expansions: FxHashMap<String, String>,
    links: BTreeMap<Link, String>,
    period_words: BTreeMap<PeriodWord, String>,
    units: BTreeMap<TimeUnit, String>,
    grains: BTreeMap<TimeUnit, String>,
    growth: BTreeMap<TimeUnit, String>,
    parts: BTreeMap<DatePart, String>,
    cues: BTreeMap<Keyword, String>,
    comparison: Vec<ComparisonEntry>,
    superlative: Vec<SuperlativeEntry>,
    concept: Vec<ConceptEntry>,
    event: Vec<EventEntry>,
    abbreviations: FxHashMap<String, String>,
    codes: FxHashMap<String, String>,
    roles: RolesEntry,
    synonyms: SynonymsEntry,
}

#[derive(Deserialize)]
struct ComparisonEntry {
    operator: Comparison,
    implies: Option<Implied>,
    phrases: String,
    #[serde(default)]
    suffixes: String,
}

#[derive(Deserialize)]
struct SuperlativeEntry {
    implies: Option<Implied>,
    highest: String,
    lowest: String,
}

#[derive(Deserialize)]
struct ConceptEntry {
    kind: ConceptKind,
    phrases: String,
    tables: String,
}

#[derive(Deserialize)]
struct EventEntry {
    #[serde(default)]
    is_final: bool,
    #[serde(default)]
    is_of_stay: bool,
    phrases: String,
    tables: String,
}

#[derive(Deserialize)]
struct RolesEntry {
    current_status: String,
    failed_status: String,
    money: String,
    recurring: String,
    current: String,
    ended: String,
    headcount: String,
    origin: String,
    destination: String,
    parent: String,
    children: String,
    person: String,
    staff: String,
}

#[derive(Deserialize)]
struct SynonymsEntry {
    groups: String,
    irregular: String,
}

/// What a phrase can be, before the database is consulted.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Entry {
    Cue(Cue),
    Link(Link),
    PeriodWord(PeriodWord),
    Month(i8),
    Filler,
    Weak,
    /// An index of [`Vocabulary::concepts`].
    Concept(usize),
    /// An index of [`Vocabulary::events`].
    Event(usize),
    Current,
    Ended,
    Headcount,
    Parent,
    Children,
}

#[derive(Default)]
pub(crate) struct Vocabulary {
    /// By first word: the other words, and the entry.
    phrases: FxHashMap<String, Vec<(Vec<String>, Entry)>>,
    /// For each stem, the indexes of its groups.
    synonym_groups: FxHashMap<String, Vec<usize>>,
    synonyms: Vec<Vec<String>>,
    irregular_stems: FxHashMap<String, String>,
    pub known_words: FxHashSet<String>,
    pub negative_prefixes: Vec<String>,
    pub numbers: FxHashMap<String, f64>,
    pub multipliers: FxHashMap<String, f64>,
    pub ordinals: FxHashMap<String, u8>,
    pub expansions: FxHashMap<String, String>,
    pub concepts: Vec<Concept>,
    pub origin_stems: Vec<String>,
    pub destination_stems: Vec<String>,
    pub person_stems: Vec<String>,
    pub staff_stems: Vec<String>,
    pub current_status_stems: Vec<String>,
    pub failed_status_stems: Vec<String>,
    pub money_stems: Vec<String>,
    pub recurring_stems: Vec<String>,
    pub events: Vec<NamedEvent>,
    /// For a word of a name, the stems of what it may be short for.
    pub abbreviations: FxHashMap<String, Vec<String>>,
    /// Each code with each phrase for it, both ways round.
    pub codes: Vec<(String, String)>,
}

fn list_stems(text: &str) -> Vec<String> {
    text.split_whitespace().map(words::stem).collect()
}

impl Vocabulary {
    fn new(file: VocabularyFile) -> Self {
        let irregular = file.synonyms.irregular.split('|').filter_map(|pair| pair.split_once(' '));
        let mut vocabulary = Self {
            irregular_stems: irregular.map(|(form, base)| (words::stem(form), words::stem(base))).collect(),
            known_words: (file.numbers.keys().chain(file.multipliers.keys()).chain(file.ordinals.keys()))
                .chain(file.expansions.keys())
                .cloned()
                .chain(file.synonyms.irregular.split([' ', '|']).map(String::from))
                .collect(),
            origin_stems: list_stems(&file.roles.origin),
            destination_stems: list_stems(&file.roles.destination),
            person_stems: list_stems(&file.roles.person),
            staff_stems: list_stems(&file.roles.staff),
            current_status_stems: list_stems(&file.roles.current_status),
            failed_status_stems: list_stems(&file.roles.failed_status),
            money_stems: list_stems(&file.roles.money),
            recurring_stems: list_stems(&file.roles.recurring),
            abbreviations: file.abbreviations.iter().map(|(short, long)| (short.clone(), list_stems(long))).collect(),
            codes: (file.codes.iter().flat_map(|(code, phrases)| phrases.split('|').map(move |phrase| (code, phrase))))
                .flat_map(|(code, phrase)| [(code.clone(), phrase.to_owned()), (phrase.to_owned(), code.clone())])
                .collect(),
            ..Self::default()
        };
        for (group, line) in file.synonyms.groups.lines().enumerate() {
            vocabulary.synonyms.push(line.split(' ').map(String::from).collect());
            vocabulary.known_words.extend(line.split(' ').map(String::from));
            list_stems(line)
                .into_iter()
                .for_each(|stem| vocabulary.synonym_groups.entry(stem).or_default().push(group));
        }
        vocabulary.add_phrases(&file);
        let VocabularyFile { negative_prefixes, numbers, multipliers, ordinals, expansions, .. } = file;
        Self { negative_prefixes, numbers, multipliers, ordinals, expansions, ..vocabulary }
    }

    fn add_phrases(&mut self, file: &VocabularyFile) {
        for (names, month) in file.months.split('|').zip(1..) {
            self.add(&names.replace(' ', "|"), Entry::Month(month));
        }
        for (names, day) in file.weekdays.split('|').zip(0..) {
            self.add(&names.replace(' ', "|"), Entry::Cue(Cue::Weekday(day)));
        }
        let RolesEntry { current, ended, headcount, parent, children, .. } = &file.roles;
        for (phrases, entry) in [
            (&file.filler, Entry::Filler),
            (&file.weak, Entry::Weak),
            (current, Entry::Current),
            (ended, Entry::Ended),
            (headcount, Entry::Headcount),
            (parent, Entry::Parent),
            (children, Entry::Children),
        ] {
            self.add(phrases, entry);
        }
        file.links.iter().for_each(|(link, phrases)| self.add(phrases, Entry::Link(*link)));
        file.period_words.iter().for_each(|(word, phrases)| self.add(phrases, Entry::PeriodWord(*word)));
        file.units.iter().for_each(|(unit, phrases)| self.add(phrases, Entry::Cue(Cue::Unit(*unit))));
        file.grains.iter().for_each(|(unit, phrases)| self.add(phrases, Entry::Cue(Cue::Grain(*unit))));
        file.growth.iter().for_each(|(unit, phrases)| self.add(phrases, Entry::Cue(Cue::GrowthOver(*unit))));
        file.parts.iter().for_each(|(part, phrases)| self.add(phrases, Entry::Cue(Cue::Part(*part))));
        file.cues.iter().for_each(|(keyword, phrases)| self.add(phrases, Entry::Cue(Cue::Keyword(*keyword))));
        for entry in &file.comparison {
            self.add(&entry.phrases, Entry::Cue(Cue::Compare(entry.operator, entry.implies)));
            self.add(&entry.suffixes, Entry::Cue(Cue::CompareSuffix(entry.operator)));
        }
        for entry in &file.superlative {
            self.add(&entry.highest, Entry::Cue(Cue::Superlative { is_highest: true, implies: entry.implies }));
            self.add(&entry.lowest, Entry::Cue(Cue::Superlative { is_highest: false, implies: entry.implies }));
        }
        for (index, entry) in file.event.iter().enumerate() {
            self.add(&entry.phrases, Entry::Event(index));
            self.events.push(NamedEvent {
                is_final: entry.is_final,
                is_of_stay: entry.is_of_stay,
                table_stems: list_stems(&entry.tables),
            });
        }
        self.known_words.extend(file.codes.values().flat_map(|phrases| phrases.split(['|', ' '])).map(String::from));
        for (index, entry) in file.concept.iter().enumerate() {
            self.add(&entry.phrases, Entry::Concept(index));
            self.concepts.push(Concept { kind: entry.kind, table_stems: list_stems(&entry.tables) });
        }
    }

    fn add(&mut self, phrases: &str, entry: Entry) {
        for phrase in phrases.split('|') {
            let mut words = phrase.split_whitespace().map(String::from);
            self.known_words.extend(words.clone());
            if let Some(first) = words.next() {
                self.phrases.entry(first).or_default().push((words.collect(), entry));
            }
        }
    }

    /// Each phrase that starts `tokens`, with its length.
    pub fn match_phrases<'a>(&'a self, tokens: &'a [Token]) -> impl Iterator<Item = (usize, Entry)> + 'a {
        let candidates = tokens.first().and_then(|first| self.phrases.get(&first.text)).into_iter().flatten();
        candidates
            .filter(|(rest, _)| rest.len() < tokens.len() && rest.iter().zip(&tokens[1..]).all(|(a, b)| *a == b.text))
            .map(|(rest, entry)| (rest.len() + 1, *entry))
    }

    /// Whether the word alone has this kind of entry.
    pub fn is_listed(&self, token: &Token, is_of_kind: impl Fn(Entry) -> bool) -> bool {
        self.match_phrases(std::slice::from_ref(token)).any(|(_, entry)| is_of_kind(entry))
    }

    pub fn get_base_stem<'a>(&'a self, stem: &'a str) -> &'a str {
        self.irregular_stems.get(stem).map_or(stem, String::as_str)
    }

    pub fn list_synonyms<'a>(&'a self, stem: &str) -> impl Iterator<Item = &'a String> + use<'a> {
        self.synonym_groups.get(stem).into_iter().flatten().flat_map(|group| &self.synonyms[*group])
    }

    pub fn are_synonyms(&self, first_stem: &str, second_stem: &str) -> bool {
        let groups = self.synonym_groups.get(first_stem).zip(self.synonym_groups.get(second_stem));
        groups.is_some_and(|(first, second)| first.iter().any(|group| second.contains(group)))
    }
}
