//! The few keys that a column might refer to, found without trying every pair.

use std::collections::HashMap;

use rayon::prelude::*;
use rowcall_sql::{ColumnId, TableId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::clues::SearchContext;
use super::naming::Naming;
use super::overlap::Overlap;
use crate::words::Word;

/// A value that this many keys share points at none of them.
const MAX_KEYS_OF_A_VALUE: usize = 20;
const VALUES_LOOKED_UP: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub to: ColumnId,
    pub naming: Naming,
    pub view: Option<TableId>,
    pub overlap: Option<Overlap>,
}

/// Every way in which one name can point at another has their last words alike, so those are what is indexed.
pub(super) struct Targets<'a> {
    all: FxHashSet<ColumnId>,
    /// For a word of a referring column's name, the tables and the keys whose names end in one like it.
    tables: FxHashMap<&'a str, Vec<TableId>>,
    keys: FxHashMap<&'a str, Vec<ColumnId>>,
    of_people: Vec<ColumnId>,
    /// Sorted. Only values that some column asks for.
    by_value: Vec<(u32, ColumnId)>,
}

fn by_alike_word<'a, T: Copy + Send + Sync>(
    asking: &FxHashMap<&'a str, &Word>,
    named: impl Iterator<Item = (&'a Word, T)>,
) -> FxHashMap<&'a str, Vec<T>> {
    let mut by_word: HashMap<&str, (&Word, Vec<T>)> = HashMap::new();
    named.for_each(|(word, id)| by_word.entry(&word.written).or_insert((word, Vec::new())).1.push(id));
    let alike = |(written, word): (&&'a str, &&Word)| {
        let is_alike =
            |other: &Word| other.is_like(word) || written.len() > 3 && other.meant.starts_with(&word.terms[1]);
        (*written, by_word.values().filter(|(other, _)| is_alike(other)).flat_map(|(_, ids)| ids).copied().collect())
    };
    asking.par_iter().map(alike).collect()
}

impl<'a> Targets<'a> {
    pub fn new(clues: &SearchContext<'a>, referring: &[ColumnId]) -> Self {
        let (names, samples) = (&clues.names, clues.samples);
        let all: Vec<_> = clues.catalog.column_ids().filter(|column| clues.can_be_referred_to(*column)).collect();
        let asking = referring
            .iter()
            .flat_map(|from| &names.column(*from).subject)
            .map(|word| (&*word.written, *word))
            .collect();
        let tables = clues.catalog.table_ids().filter_map(|table| Some((*names.table(table).last()?, table)));
        let keys = all.iter().filter(|to| clues.is_own_key(**to) || names.column(**to).marker.is_some());
        let keys = keys.filter_map(|to| Some((*names.column(*to).subject.last()?, *to)));

        let probes: FxHashSet<_> =
            referring.iter().flat_map(|from| samples.keys(*from).probe_hashes.iter().take(VALUES_LOOKED_UP)).collect();
        let own = || all.iter().copied().filter(|to| clues.is_own_key(*to));
        let asked_for =
            |to| samples.keys(to).all_hashes.iter().filter(|hash| probes.contains(hash)).map(move |hash| (*hash, to));
        let mut by_value: Vec<_> = own().flat_map(asked_for).collect();
        by_value.sort_unstable();
        Self {
            tables: by_alike_word(&asking, tables),
            keys: by_alike_word(&asking, keys),
            of_people: own().filter(|to| names.is_of_people(to.table)).collect(),
            by_value,
            all: all.iter().copied().collect(),
        }
    }

    /// The clearest name first.
    pub fn candidates(&self, clues: &SearchContext, from: ColumnId) -> Vec<Candidate> {
        let name = clues.names.column(from);
        let mut named: Vec<_> = name.subject.last().map(|last| self.keys[&*last.written].clone()).unwrap_or_default();
        for &table in name.subject.iter().rev().take(2).flat_map(|word| &self.tables[&*word.written]) {
            match clues.names.starts_with_table(from, table) {
                true => named.extend(clues.catalog.columns_of(table)),
                false => named.extend(clues.own_key(table)),
            }
        }
        named.extend(self.of_people.iter().copied().filter(|_| name.has_a_role).chain(clues.own_key(from.table)));
        named.retain(|to| self.all.contains(to) && clues.names.of(from, *to) > Naming::None);

        let compared = clues.in_views.get(&from).map_or(&[][..], Vec::as_slice);
        let by_value =
            clues.samples.keys(from).probe_hashes.iter().take(VALUES_LOOKED_UP).flat_map(|hash| self.holding(*hash));
        named.extend(by_value.chain(compared.iter().map(|(to, _)| *to).filter(|to| self.all.contains(to))));
        named.sort_unstable();
        named.dedup();
        let candidate = |to: ColumnId| {
            let view = compared.iter().find(|(other, _)| *other == to).map(|(_, view)| *view);
            Candidate { to, naming: clues.names.of(from, to), view, overlap: clues.samples.overlap(from, to) }
        };
        let mut candidates: Vec<_> =
            named.into_iter().filter(|to| *to != from && clues.have_one_kind(from, *to)).map(candidate).collect();
        candidates.sort_by_key(|one| std::cmp::Reverse((one.naming, clues.is_own_key(one.to))));
        candidates
    }

    fn holding(&self, hash: u32) -> impl Iterator<Item = ColumnId> {
        let rest = &self.by_value[self.by_value.partition_point(|(own, _)| *own < hash)..];
        let same = &rest[..rest.partition_point(|(own, _)| *own == hash)];
        if same.len() <= MAX_KEYS_OF_A_VALUE { same } else { &[] }.iter().map(|(_, to)| *to)
    }
}
