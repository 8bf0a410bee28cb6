//! Ranks tables as groups: those that join up, and between them cover the most of the question.
//!
//! A table's own score is not enough. Twenty tables may have `name` and `city`, and only one is joined to `pilots`.

use std::collections::BTreeMap;

use rowcall_schema::{SchemaContext, words};
use rowcall_sql::TableId;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::entities::Entities;

/// A match in a table's own name, and in a column that only refers to another table, beside one in any other column.
const IN_A_TABLE_NAME: f32 = 1.6;
const IN_A_REFERENCE: f32 = 0.7;
/// Added to every word's rarity, so that a common word still counts.
const BASE_WEIGHT: f32 = 0.5;
/// A stored value typed in lower case may be chance, and most likely is if it also names something.
const PLAIN_VALUE: f32 = 0.5;
const VALUE_THAT_IS_A_NAME: f32 = 0.1;
const IN_AN_EMPTY_TABLE: f32 = 0.7;
/// What a table must add to be worth a join, and to be worth taking with no known join at all.
const JOIN_COST: f32 = 1.2;
const UNJOINED_COST: f32 = 2.0;
const UNJOINED_SHARE: f32 = 0.7;
/// A table beside a group gets these shares of the group's score and of its own.
const FROM_THE_GROUP: f32 = 0.7;
const FROM_ITSELF: f32 = 0.25;

const MAX_HOPS: usize = 3;
const SEEDS: usize = 32;
const MAX_GROUP: usize = 8;
const MAX_WAYS_FOLLOWED: usize = 48;

/// How well a table matches each word and value of the question.
type Cover = Vec<f32>;

pub struct Ranking {
    /// The likeliest first, each with its share of the best score.
    pub tables: Vec<(TableId, f32)>,
    /// How many at the front make up the best group.
    pub best_group: usize,
}

struct Ranker<'a> {
    schema: &'a SchemaContext,
    entities: &'a Entities,
    covers: FxHashMap<TableId, Cover>,
    seeds: Vec<TableId>,
}

pub fn rank_tables(schema: &SchemaContext, entities: &Entities) -> Ranking {
    let mut ranker = Ranker { schema, entities, covers: covers(schema, entities), seeds: Vec::new() };
    let alone = ranker.covers.keys().map(|table| (*table, ranker.gain(*table, &[])));
    ranker.seeds = best_first(alone.collect()).into_iter().take(SEEDS).map(|(table, _)| table).collect();
    let mut groups: Vec<_> = ranker.seeds.iter().map(|seed| ranker.grow(*seed)).collect();
    groups.sort_by(|a, b| b.1.total_cmp(&a.1));
    let Some((best, top)) = groups.first().cloned() else { return Ranking { tables: Vec::new(), best_group: 0 } };

    let mut scores = BTreeMap::new();
    for (group, score) in &groups {
        let beside = group.iter().flat_map(|member| ranker.neighbours(*member));
        let beside = beside
            .map(|table| (table, (score * FROM_THE_GROUP + FROM_ITSELF * ranker.gain(table, &[])).min(*score * 0.999)));
        for (table, score) in group.iter().map(|member| (*member, *score)).chain(beside) {
            scores.entry(table).and_modify(|known: &mut f32| *known = known.max(score)).or_insert(score);
        }
    }
    scores.retain(|table, _| !best.contains(table));
    let others = best_first(scores.into_iter().collect()).into_iter().map(|(table, score)| (table, score / top));
    Ranking { best_group: best.len(), tables: best.into_iter().map(|table| (table, 1.0)).chain(others).collect() }
}

fn best_first(mut scored: Vec<(TableId, f32)>) -> Vec<(TableId, f32)> {
    scored.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
    scored
}

fn covers(schema: &SchemaContext, entities: &Entities) -> FxHashMap<TableId, Cover> {
    let (word_hits, mut covers) = (&entities.names.words, FxHashMap::<TableId, Cover>::default());
    let width = word_hits.len() + entities.mentions.len();
    let mut raise = |table, facet: usize, score: f32| {
        let known = &mut covers.entry(table).or_insert_with(|| vec![0.0; width])[facet];
        *known = known.max(score);
    };
    for (facet, word) in word_hits.iter().enumerate() {
        let rarity = word.rarity + BASE_WEIGHT;
        word.tables.iter().for_each(|(table, strength)| raise(*table, facet, rarity * strength * IN_A_TABLE_NAME));
        for (column, strength) in &word.columns {
            let is_reference = schema.joins.referred(*column).is_some();
            raise(column.table, facet, rarity * strength * if is_reference { IN_A_REFERENCE } else { 1.0 });
        }
    }
    for (facet, mention) in (word_hits.len()..).zip(&entities.mentions) {
        let looks_like_a_name = mention.is_marked || mention.span.contains(char::is_uppercase);
        let is_also_a_name =
            words::terms(&mention.span).iter().all(|term| word_hits.iter().any(|word| word.term == *term));
        let weight = if looks_like_a_name {
            1.0
        } else if is_also_a_name {
            VALUE_THAT_IS_A_NAME
        } else {
            PLAIN_VALUE
        };
        let rarity = schema.names().rarity(mention.hits.len());
        mention.hits.iter().for_each(|hit| raise(hit.column.table, facet, weight * rarity * hit.similarity.powi(4)));
    }
    for (_, cover) in covers.iter_mut().filter(|(table, _)| schema.table_profile(**table).is_empty()) {
        cover.iter_mut().for_each(|score| *score *= IN_AN_EMPTY_TABLE);
    }
    covers
}

impl Ranker<'_> {
    /// What a table adds to what is already covered.
    fn gain(&self, table: TableId, covered: &[f32]) -> f32 {
        let covered = covered.iter().chain(std::iter::repeat(&0.0));
        self.covers.get(&table).into_iter().flatten().zip(covered).map(|(own, known)| (own - known).max(0.0)).sum()
    }

    fn neighbours(&self, table: TableId) -> impl Iterator<Item = TableId> {
        self.schema.joins.neighbours(table).filter(|next| !self.entities.excluded_tables.contains(next))
    }

    /// The shortest way from the group to each table near it, without the group's own end.
    fn ways_from(&self, group: &[TableId]) -> Vec<Vec<TableId>> {
        let mut reached: FxHashSet<_> = group.iter().copied().collect();
        let first = group.iter().flat_map(|member| self.neighbours(*member));
        let mut ways: Vec<_> = first.filter(|next| reached.insert(*next)).map(|next| vec![next]).collect();
        let mut newest = 0..ways.len();
        for _ in 1..MAX_HOPS {
            for index in newest.clone().take(MAX_WAYS_FOLLOWED) {
                let way = ways[index].clone();
                let bridge = way.last().filter(|end| self.schema.joins.can_bridge(**end));
                let next =
                    bridge.into_iter().flat_map(|end| self.neighbours(*end)).filter(|next| reached.insert(*next));
                ways.extend(next.map(|next| [&way[..], &[next]].concat()));
            }
            newest = newest.end..ways.len();
        }
        ways
    }

    /// Adds the most rewarding table, with any bridges to it, until none is worth its joins.
    fn grow(&self, seed: TableId) -> (Vec<TableId>, f32) {
        let (mut group, mut covered, mut score) = (vec![seed], self.covers[&seed].clone(), self.gain(seed, &[]));
        while group.len() < MAX_GROUP {
            let worth = |way: &[TableId]| self.gain(way[way.len() - 1], &covered) - JOIN_COST * way.len() as f32;
            let joined = self.ways_from(&group).into_iter().map(|way| (worth(&way), way));
            let unjoined = self
                .seeds
                .iter()
                .map(|table| (self.gain(*table, &covered) * UNJOINED_SHARE - UNJOINED_COST, vec![*table]));
            let best = joined.chain(unjoined).reduce(|best, next| if next.0 > best.0 { next } else { best });
            let Some((worth, way)) = best.filter(|(worth, _)| *worth > 0.0) else { break };
            for cover in way.iter().filter_map(|table| self.covers.get(table)) {
                covered.iter_mut().zip(cover).for_each(|(known, own)| *known = known.max(*own));
            }
            score += worth;
            group.extend(way);
        }
        (group, score)
    }
}
