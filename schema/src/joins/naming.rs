//! What a column's name says about the table that it may refer to.

use rowcall_sql::{Catalog, ColumnId, TableId};

use crate::words::{Lexicon, Word};

/// They say that a column is a key, and not of what.
const MARKERS: &str = "id ids identifier key code number fk pk sk ref reference uuid guid";
/// They say what kind of table it is, and not of what.
const TABLE_NOISE: &str =
    "table t tb dimension d fact fct f reference lookup lkp lu master header information list data";
/// They say too little for two columns that share one to have anything to do with each other.
const GENERIC: &str = "name title type status date year description value rank position";
const OWN_KIND: &str = "parent manager supervisor boss reports head mentor previous next predecessor successor";
const ROLES: &str = "by owner author assignee approver reviewer manager representative agent creator supervisor \
                     salesperson sender recipient head leader";
const MEASURES: &str =
    "count total quantity amount age year rank score rating level size price rate capacity duration length";
const DIRECTIONS: &str = "from to source destination origin target old new start end home away billing shipping";
const AGENCY: &str = "by via through with";
const PEOPLE: &str = "employee staff user person people personnel member";

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Naming {
    None,
    /// `owner`, or `branch` for `bank_branches`: it could be meant.
    Hint,
    /// `billing_address_id`.
    WithRole,
    /// The key's own name, such as `sku`.
    SameName,
    /// `customer_id` for `customers`.
    OfTheTable,
}

impl Naming {
    pub fn in_words(self) -> Option<&'static str> {
        match self {
            Self::None => None,
            Self::Hint => Some("its name hints at the table"),
            Self::WithRole => Some("its name has the table's or the key's in it"),
            Self::SameName => Some("it has the key's name"),
            Self::OfTheTable => Some("it is named after the table"),
        }
    }
}

/// A name's words without the noise.
pub(super) struct Name<'a> {
    pub subject: Vec<&'a Word>,
    pub marker: Option<&'a Word>,
    /// A count or a rating may fall among a table's keys too.
    is_measure: bool,
    is_generic: bool,
    is_of_own_kind: bool,
    pub has_a_role: bool,
    /// A name is about its last word: `customer_type_id` is no customer. But `airport_from_id` is an airport.
    ends_in_direction: bool,
    ends_in_agency: bool,
}

pub(super) struct Names<'a> {
    tables: Vec<Vec<&'a Word>>,
    columns: Vec<Vec<Name<'a>>>,
}

fn is_in(list: &str, word: &Word) -> bool {
    list.split_whitespace().any(|listed| listed == word.meant || word.meant.strip_suffix('s') == Some(listed))
}

/// `uid`, `pid`, `trid`.
fn is_initials_and_id(word: &Word) -> bool {
    word.written
        .strip_suffix("id")
        .is_some_and(|initials| initials.len() == 1 || initials.len() <= 3 && word.is_cryptic)
}

fn same(a: &[&Word], b: &[&Word]) -> bool {
    !a.is_empty() && a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.is_like(b))
}

fn ends_with(whole: &[&Word], end: &[&Word]) -> bool {
    same(&whole[whole.len().saturating_sub(end.len())..], end)
}

/// Drops a prefix that nearly all the names have, such as `o_` on every column of `orders`.
fn drop_house_prefix(names: &mut [Vec<&Word>]) {
    while let Some(first) = names.get(names.len() / 2).and_then(|name| name.first().copied()) {
        let has_it = |name: &Vec<&Word>| name.len() > 1 && name[0].written == first.written;
        if names.len() < 3
            || !first.is_cryptic
            || 10 * names.iter().filter(|name| has_it(name)).count() < 9 * names.len()
        {
            return;
        }
        names.iter_mut().filter(|name| has_it(name)).for_each(|name| _ = name.remove(0));
    }
}

impl<'a> Name<'a> {
    fn new(words: Vec<&'a Word>) -> Self {
        let is_count = matches!(words[..], [first, _, ..] if first.meant == "number");
        let (markers, subject): (Vec<_>, Vec<&Word>) = words.into_iter().partition(|word| is_in(MARKERS, word));
        let marker = markers.last().or(subject.first().filter(|only| subject.len() == 1 && is_initials_and_id(only)));
        let is_plural = subject.last().is_some_and(|last| last.meant.ends_with('s') && last.terms[1] != last.meant);
        let has = |list| subject.iter().any(|word| is_in(list, word));
        let ends_in = |list| subject.last().is_some_and(|last| is_in(list, last));
        Self {
            is_measure: is_count || marker.is_none() && (is_plural || has(MEASURES)),
            is_generic: marker.is_none() && subject.iter().all(|word| is_in(GENERIC, word)),
            is_of_own_kind: has(OWN_KIND),
            has_a_role: ends_in(ROLES),
            ends_in_direction: ends_in(DIRECTIONS),
            ends_in_agency: ends_in(AGENCY),
            marker: marker.copied(),
            subject,
        }
    }
}

impl<'a> Names<'a> {
    pub fn new(catalog: &Catalog, lexicon: &'a Lexicon) -> Self {
        let read =
            |name: &str| lexicon.read(name).into_iter().filter(|word| word.written.parse::<u64>().is_err()).collect();
        let mut tables: Vec<Vec<_>> = catalog.tables.iter().map(|table| read(&table.name)).collect();
        drop_house_prefix(&mut tables);
        for name in tables.iter_mut().filter(|name| !name.iter().all(|word| is_in(TABLE_NOISE, word))) {
            name.retain(|word| !is_in(TABLE_NOISE, word));
        }
        let columns = catalog.tables.iter().map(|table| {
            let mut names: Vec<Vec<_>> = table.columns.iter().map(|column| read(&column.name)).collect();
            drop_house_prefix(&mut names);
            names.into_iter().map(Name::new).collect()
        });
        Self { tables, columns: columns.collect() }
    }

    pub fn table(&self, table: TableId) -> &[&'a Word] {
        &self.tables[table.0 as usize]
    }

    pub fn column(&self, column: ColumnId) -> &Name<'a> {
        &self.columns[column.table.0 as usize][column.position as usize]
    }

    /// `id`, or `customer_id` in `customers`.
    pub fn is_its_tables_id(&self, column: ColumnId) -> bool {
        let name = self.column(column);
        let (subject, table) = (&name.subject[..], self.table(column.table));
        let is_short_for_it = column.position == 0
            && match subject {
                [only] if is_initials_and_id(only) => {
                    table.iter().any(|word| word.written.bytes().next() == only.written.bytes().next())
                }
                _ => ends_with(table, subject),
            };
        name.marker.is_some() && (subject.is_empty() || same(subject, table) || is_short_for_it)
    }

    pub fn ends_in_table(&self, column: ColumnId, table: TableId) -> bool {
        ends_with(&self.column(column).subject, self.table(table))
    }

    pub fn is_of_people(&self, table: TableId) -> bool {
        matches!(self.table(table), [.., last] if is_in(PEOPLE, last))
    }

    pub fn starts_with_table(&self, column: ColumnId, table: TableId) -> bool {
        self.column(column).subject.get(..self.table(table).len()).is_some_and(|start| same(start, self.table(table)))
    }

    /// How many words two tables' names begin with alike, as those of one module do.
    pub fn shared_start(&self, a: TableId, b: TableId) -> usize {
        self.table(a).iter().zip(self.table(b)).take_while(|(a, b)| a.written == b.written).count()
    }

    pub fn of(&self, from: ColumnId, to: ColumnId) -> Naming {
        let (name, key, table) = (self.column(from), self.column(to), self.table(to.table));
        let (subject, is_marked) = (&name.subject[..], name.marker.is_some());
        let is_keys_subject =
            |words: &[&Word]| !key.is_generic && is_marked == key.marker.is_some() && same(words, &key.subject);
        let mut endings = (1..subject.len()).map(|start| &subject[start..]);
        let without_direction = &subject[..subject.len() - usize::from(name.ends_in_direction)];
        let is_spelt_alike =
            |a: &[&Word], b: &[&Word]| a.iter().map(|word| &word.terms[0]).eq(b.iter().map(|word| &word.terms[0]));
        // `supplied_by`, for `suppliers`.
        let is_deed_of = |verb: &Word, doer: &Word| verb.terms[1].len() > 3 && doer.meant.starts_with(&verb.terms[1]);
        // `country_name`, for the column `name` of `countries`.
        let (head, tail) = subject.split_at(subject.len().saturating_sub(key.subject.len()));

        if from.table == to.table && !name.is_measure {
            return match is_marked && endings.any(|ending| same(ending, table) || is_keys_subject(ending)) {
                true => Naming::WithRole,
                false if name.is_of_own_kind && subject.len() <= 2 => Naming::Hint,
                false => Naming::None,
            };
        }
        if name.is_measure
            && (from.table == to.table || !same(subject, &key.subject) && (is_marked || !same(subject, table)))
        {
            Naming::None
        } else if same(subject, self.table(from.table)) && !is_spelt_alike(subject, table) {
            // It is about its own table, whatever else it could be short for.
            Naming::None
        } else if same(subject, table) || same(head, table) && same(tail, &key.subject) {
            Naming::OfTheTable
        } else if is_keys_subject(subject) {
            Naming::SameName
        } else if is_marked && ends_with(without_direction, table) || endings.any(is_keys_subject) {
            Naming::WithRole
        } else if ends_with(subject, table)
            || ends_with(table, subject)
            || is_spelt_alike(subject, &key.subject) && !subject.is_empty() && !key.is_generic
            || matches!((subject, table), ([verb, _], [doer]) if name.ends_in_agency && is_deed_of(verb, doer))
            || name.has_a_role && self.is_of_people(to.table)
        {
            Naming::Hint
        } else {
            Naming::None
        }
    }
}
