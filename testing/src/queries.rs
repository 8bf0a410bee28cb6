//! Random SQL from a seed, for properties that must hold of any query.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// A table, and its columns with spaces between them.
pub type Shape = (&'static str, &'static str);

pub struct QueryMaker {
    random: ChaCha8Rng,
    tables: &'static [Shape],
    literals: &'static [&'static str],
    /// Each with the name that the query gives it.
    scope: Vec<(String, Shape)>,
}

const VALUES: [&str; 17] = [
    "{c}",
    "{c}",
    "{c}",
    "{c}",
    "{c}",
    "{l}",
    "count(*)",
    "sum({c})",
    "max({c})",
    "{v} + {v}",
    "{v} / {v}",
    "- {v}",
    "({v})",
    "coalesce({v}, {l})",
    "CASE WHEN {p} THEN {v} ELSE {l} END",
    "CAST({v} AS CHAR)",
    "rank() OVER (ORDER BY {c})",
];
const PREDICATES: [&str; 14] = [
    "{c} = {l}",
    "{c} = {l}",
    "{c} > {l}",
    "{c} <> {v}",
    "{c} IS NULL",
    "{c} LIKE {l}",
    "{c} BETWEEN {l} AND {l}",
    "{c} IN ({l}, {l})",
    "{p} AND {p}",
    "({p} OR {p})",
    "NOT {p}",
    "{c} NOT IN ({q})",
    "{c} = ({q})",
    "EXISTS ({q})",
];
const CLAUSES: [&str; 12] = [
    "",
    "",
    "WHERE {p}",
    "WHERE {p}",
    "WHERE {p}",
    "GROUP BY {c}",
    "GROUP BY {c} HAVING count(*) > 1",
    "ORDER BY {v} DESC LIMIT 3",
    "WHERE {p} GROUP BY {c} ORDER BY {v}",
    "WHERE {p} ORDER BY {c}",
    "UNION {q}",
    "WHERE {p} EXCEPT {q}",
];
const MAX_DEPTH: usize = 4;

impl QueryMaker {
    /// `QUERY_SEED` in the environment explores other queries than the usual ones.
    pub fn new(tables: &'static [Shape], literals: &'static [&'static str]) -> Self {
        let seed = std::env::var("QUERY_SEED").map_or(0, |seed| seed.parse().unwrap());
        Self { random: ChaCha8Rng::seed_from_u64(seed), tables, literals, scope: Vec::new() }
    }

    /// It parses, and now and then has a name that does not belong.
    pub fn query(&mut self) -> String {
        match self.random.random_range(0..10) {
            0 => format!("WITH part AS ({}) SELECT * FROM part", self.select(1)),
            1 => format!("SELECT count(*) FROM ({}) AS part", self.select(1)),
            _ => self.select(0),
        }
    }

    /// With a word or two lost, moved, or joined by some of `fragments`.
    pub fn damaged(&mut self, fragments: &[&str]) -> String {
        let query = self.query();
        let mut words: Vec<_> = query.split(' ').collect();
        for _ in 0..self.random.random_range(1..4) {
            let [here, there] = [(); 2].map(|()| self.random.random_range(0..words.len()));
            match self.random.random_range(0..8) {
                0 if words.len() > 1 => _ = words.remove(here),
                1 => words.swap(here, there),
                2 => words.insert(0, self.pick(fragments)),
                3 | 4 => words.push(self.pick(fragments)),
                _ => words.insert(here, self.pick(fragments)),
            }
        }
        words.join(" ")
    }

    fn pick<T: Copy>(&mut self, among: &[T]) -> T {
        *among.choose(&mut self.random).unwrap()
    }

    fn select(&mut self, depth: usize) -> String {
        let (outer, mut from) = (std::mem::take(&mut self.scope), String::new());
        for number in 0..self.pick(&[1, 1, 1, 2, 2, 3]) {
            let (table, has_alias) = (self.pick(self.tables), self.random.random_bool(0.6));
            let name = if has_alias { format!("t{depth}{number}") } else { table.0.into() };
            let source = if has_alias { format!("{} AS {name}", table.0) } else { name.clone() };
            self.scope.push((name, table));
            let join = if number == 0 {
                "{t}"
            } else {
                self.pick(&[" JOIN {t} ON {c} = {c}", " LEFT JOIN {t} ON {c} = {c}", ", {t}"])
            };
            from += &self.fill(&join.replace("{t}", &source), depth);
        }
        let shown = self.pick(&["{v}", "{v}", "{v}", "{v}, {v} AS other", "DISTINCT {c}", "*"]);
        let clauses = self.pick(if depth < MAX_DEPTH { &CLAUSES } else { &[""] });
        let select = format!("SELECT {} FROM {from} {}", self.fill(shown, depth), self.fill(clauses, depth));
        self.scope = outer;
        select.trim_end().into()
    }

    fn column(&mut self) -> String {
        let (name, own) = self.scope.choose(&mut self.random).unwrap().clone();
        let (_, columns) = if self.random.random_bool(0.9) { own } else { self.pick(self.tables) };
        let column = self.pick(&Vec::from_iter(columns.split(' ')));
        if self.random.random_bool(0.6) { format!("{name}.{column}") } else { column.into() }
    }

    /// Puts a column, a literal, a value, a predicate or a query in each gap.
    fn fill(&mut self, pattern: &str, depth: usize) -> String {
        let mut parts = pattern.split('{');
        let mut filled = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let (gap, rest) = part.split_once('}').unwrap();
            filled += &match gap {
                "c" => self.column(),
                "l" => self.pick(self.literals).into(),
                "q" => self.select(depth + 1),
                _ => {
                    let patterns = if gap == "v" { &VALUES[..] } else { &PREDICATES };
                    let pattern = self.pick(if depth < MAX_DEPTH { patterns } else { &patterns[..1] });
                    self.fill(pattern, depth + 1)
                }
            };
            filled += rest;
        }
        filled
    }
}
