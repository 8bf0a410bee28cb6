//! Finds the joins that nobody declared.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::time::{Duration, Instant};

use rayon::prelude::*;
use rowcall_db::DbError;
use rowcall_sql::ColumnId;
use serde::{Deserialize, Serialize};

use super::candidates::{Candidate, Targets};
use super::clues::{Comparisons, SearchContext};
use super::judging::SHARE_OTHERWISE;
use super::naming::Naming;
use super::overlap::Samples;
use super::{Evidence, Join};
use crate::ScopedDatabase;
use crate::words::Lexicon;

/// For asking the database about keys that were not read whole.
const PROBING_TIME: Duration = Duration::from_secs(20);
const PROBED_PER_COLUMN: usize = 3;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Inferred {
    pub joins: Vec<Join>,
    /// A view's column, and the stored column that it shows.
    pub origins: HashMap<ColumnId, ColumnId>,
}

pub(crate) async fn infer(
    database: &ScopedDatabase,
    lexicon: &Lexicon,
    samples: &Samples,
) -> Result<Inferred, DbError> {
    let catalog = &database.catalog;
    let (mut inferred, mut in_views) = (Inferred::default(), Comparisons::new());
    for (view, facts) in catalog.table_ids().filter_map(|id| Some((id, catalog.view_facts(database.dialect(), id)?))) {
        inferred
            .origins
            .extend(catalog.columns_of(view).zip(facts.origins).filter_map(|(own, origin)| Some((own, origin?))));
        for (a, b) in facts.equalities.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]).filter(|(a, b)| a != b) {
            in_views.entry(a).or_default().push((b, view));
        }
    }
    let clues = SearchContext::new(database, lexicon, samples, in_views);

    let settled: HashSet<_> = database.known_joins.iter().flat_map(|join| &join.pairs).map(|(from, _)| *from).collect();
    let is_open = |column: &ColumnId| !settled.contains(column) && !inferred.origins.contains_key(column);
    let open: Vec<_> = catalog.column_ids().filter(is_open).filter(|column| clues.can_be_a_key(*column)).collect();
    let targets = Targets::new(&clues, &open);
    let mut all: Vec<_> = open.par_iter().map(|from| (*from, targets.candidates(&clues, *from))).collect();

    // The clearest names first, in case the time runs out.
    all.sort_by_key(|(_, candidates)| std::cmp::Reverse(candidates.first().map(|best| best.naming)));
    let (deadline, mut pairs) = (Instant::now() + PROBING_TIME, BTreeSet::new());
    for (from, mut candidates) in all {
        let is_unsure = |one: &&mut Candidate| {
            !samples.table(one.to.table).is_complete && one.overlap.is_some_and(|seen| seen.share() < SHARE_OTHERWISE)
        };
        for (rank, candidate) in
            candidates.iter_mut().filter(is_unsure).filter(|one| one.naming > Naming::None).enumerate()
        {
            let is_probed = rank < PROBED_PER_COLUMN;
            candidate.overlap = if is_probed {
                samples.overlap_in_database(database, (from, candidate.to), deadline).await?
            } else {
                None
            };
        }
        if let Some(chosen) = clues.choose(from, candidates) {
            pairs.insert((from, chosen.to, clues.reasons(&chosen)));
        }
    }
    // Of two keys that each seem to refer to the other, one join is enough.
    let mut taken: HashSet<_> = database.known_joins.iter().flat_map(|join| join.pairs.iter().copied()).collect();
    let single = pairs.into_iter().filter(|(from, to, _)| !taken.contains(&(*to, *from)) && taken.insert((*from, *to)));
    inferred.joins =
        single.map(|(from, to, why)| Join { pairs: vec![(from, to)], evidence: Evidence::Inferred(why) }).collect();
    inferred.joins.extend(clues.composite_joins(&settled));
    inferred.join_views(database);
    Ok(inferred)
}

impl SearchContext<'_> {
    /// A table that has every column of another's composite key, by name, and does not share that key.
    fn composite_joins(&self, settled: &HashSet<ColumnId>) -> Vec<Join> {
        let (catalog, mut keys) = (self.catalog, HashMap::<_, Vec<_>>::new());
        for key in catalog
            .table_ids()
            .filter(|table| !self.database.copies.contains(table))
            .map(|table| catalog.primary_key(table))
        {
            if let [.., _, last] = key[..] {
                keys.entry(catalog[last].name.to_lowercase()).or_default().push(key);
            }
        }
        let join = |from: ColumnId| {
            let mut fits = keys.get(&catalog[from].name.to_lowercase())?.iter().filter_map(|key| {
                let own: Vec<_> =
                    key.iter().map(|to| catalog.find_column(from.table, &catalog[*to].name)).collect::<Option<_>>()?;
                // A key made only of references to other tables is a link, which nothing refers to.
                let has_own_part = self
                    .names
                    .column(*key.last()?)
                    .subject
                    .iter()
                    .any(|word| self.names.table(key[0].table).last().is_some_and(|last| last.is_like(word)));
                let is_other = catalog.primary_key(from.table) != own
                    && !settled.contains(&from)
                    && has_own_part
                    && key[0].table != from.table;
                is_other.then(|| own.into_iter().zip(key.iter().copied()).collect())
            });
            let pairs = fits.next().filter(|_| fits.next().is_none())?;
            Some(Join {
                pairs,
                evidence: Evidence::Inferred("it has every column of that table's composite key".into()),
            })
        };
        catalog.column_ids().filter(|column| catalog[column.table].holds_rows()).filter_map(join).collect()
    }
}

impl Inferred {
    /// A view's column joins whatever the stored column behind it does.
    fn join_views(&mut self, database: &ScopedDatabase) {
        let direct = self.origins.clone();
        for origin in self.origins.values_mut() {
            *origin = std::iter::successors(Some(*origin), |step| direct.get(step).copied())
                .take(16)
                .last()
                .unwrap_or(*origin);
        }
        let single = database.known_joins.iter().chain(&self.joins).filter(|join| join.pairs.len() == 1);
        let keys: HashMap<_, _> = single.flat_map(|join| [(join.pairs[0].1, join.pairs[0].1), join.pairs[0]]).collect();
        let shown: BTreeSet<_> =
            self.origins.iter().filter_map(|(own, origin)| Some((*own, *origin, *keys.get(origin)?))).collect();
        self.joins.extend(shown.into_iter().map(|(own, origin, key)| Join {
            pairs: vec![(own, key)],
            evidence: Evidence::Inferred(format!("the view shows {}", database.catalog.path_of(origin))),
        }));
    }
}
