use std::collections::VecDeque;

use rowcall_sql::{ColumnId, TableId};
use rustc_hash::FxHashMap;

use super::Join;

/// Through more tables than this, two tables have little to do with each other.
const MAX_HOPS: usize = 4;

pub struct JoinGraph {
    joins: Vec<Join>,
    /// For each table, its joins by their places in `joins`.
    of_table: Vec<Vec<usize>>,
    referred: FxHashMap<ColumnId, ColumnId>,
    /// A view or a copy is never a way from one table to another.
    can_bridge: Vec<bool>,
}

impl JoinGraph {
    pub(crate) fn new(joins: Vec<Join>, can_bridge: Vec<bool>) -> Self {
        let mut of_table = vec![Vec::new(); can_bridge.len()];
        for (place, join) in joins.iter().enumerate() {
            of_table[join.from().0 as usize].push(place);
            if join.to() != join.from() {
                of_table[join.to().0 as usize].push(place);
            }
        }
        // In reverse, so that a column's first join is the one that stays.
        let referred = joins.iter().flat_map(|join| join.pairs.iter().copied()).rev().collect();
        Self { joins, of_table, referred, can_bridge }
    }

    /// With each of `more` that it does not have already.
    pub(crate) fn with(&self, more: impl Iterator<Item = Join>) -> Self {
        let new = more.filter(|join| !join.pairs.iter().all(|(from, to)| self.relates(*from, *to)));
        Self::new(self.joins.iter().cloned().chain(new).collect(), self.can_bridge.clone())
    }

    pub fn all(&self) -> &[Join] {
        &self.joins
    }

    /// From it and to it.
    pub fn of(&self, table: TableId) -> impl Iterator<Item = &Join> {
        self.of_table[table.0 as usize].iter().map(|place| &self.joins[*place])
    }

    pub fn neighbours(&self, table: TableId) -> impl Iterator<Item = TableId> {
        self.of(table).map(move |join| if join.from() == table { join.to() } else { join.from() })
    }

    pub fn between(&self, a: TableId, b: TableId) -> impl Iterator<Item = &Join> {
        self.of(a).filter(move |join| [(a, b), (b, a)].contains(&(join.from(), join.to())))
    }

    pub fn can_bridge(&self, table: TableId) -> bool {
        self.can_bridge[table.0 as usize]
    }

    /// The tables on a shortest way from `start` to any of `goals`, both ends included.
    pub fn path(&self, start: TableId, goals: &[TableId]) -> Option<Vec<TableId>> {
        let (mut came_from, mut queue) = (FxHashMap::from_iter([(start, None)]), VecDeque::from([(start, 0)]));
        while let Some((table, hops)) = queue.pop_front() {
            if goals.contains(&table) {
                let mut path: Vec<_> = std::iter::successors(Some(table), |step| came_from[step]).collect();
                path.reverse();
                return Some(path);
            }
            for next in self.neighbours(table).filter(|_| hops < MAX_HOPS && (table == start || self.can_bridge(table)))
            {
                came_from.entry(next).or_insert_with(|| {
                    queue.push_back((next, hops + 1));
                    Some(table)
                });
            }
        }
        None
    }

    /// The key that `column` holds values of: where its references end, or else itself.
    pub fn key_of(&self, column: ColumnId) -> ColumnId {
        std::iter::successors(Some(column), |from| self.referred(*from)).take(MAX_HOPS + 1).last().unwrap_or(column)
    }

    pub fn referred(&self, column: ColumnId) -> Option<ColumnId> {
        self.referred.get(&column).copied()
    }

    pub fn takes_part(&self, column: ColumnId) -> bool {
        self.pairs(column.table).any(|(from, to)| from == column || to == column)
    }

    /// Whether two columns hold the same key, so that comparing them makes sense.
    pub fn relates(&self, a: ColumnId, b: ColumnId) -> bool {
        self.key_of(a) == self.key_of(b) || self.pairs(a.table).any(|pair| pair == (a, b) || pair == (b, a))
    }

    fn pairs(&self, table: TableId) -> impl Iterator<Item = (ColumnId, ColumnId)> {
        self.of(table).flat_map(|join| join.pairs.iter().copied())
    }
}
