//! What one table's rows are, and which of its columns play the usual parts.

use rowcall_sql::{ColumnId, TableId};

use super::column::{ColumnRole, ColumnSemantics, TimeRole};
use super::terms::{TERMS, WordClass, is_generic_word};
use crate::SchemaContext;
use crate::words::Word;

#[derive(Debug)]
pub struct TableSemantics {
    /// What a row is called.
    pub noun: Vec<Word>,
    pub described_as: Vec<Word>,
    pub columns: Vec<ColumnSemantics>,
    /// What identifies a row. Empty if nothing does.
    pub key: Vec<ColumnId>,
    /// What a person knows a row by. Empty if that is only its key.
    pub display: Vec<ColumnId>,
    /// The time columns, the one that dates a row first.
    pub times: Vec<ColumnId>,
    /// The sums of money, the one that a row is worth first.
    pub amounts: Vec<ColumnId>,
    pub quantity: Option<ColumnId>,
    pub unit_price: Option<ColumnId>,
    pub unit_cost: Option<ColumnId>,
    pub discount: Option<ColumnId>,
    /// The two times that a row lasts between, such as check-in and check-out.
    pub interval: Option<(ColumnId, ColumnId)>,
    /// The date of a table that holds a copy of its rows for each date.
    pub snapshot_time: Option<ColumnId>,
    pub is_person: bool,
    /// Whether a row is a sum of money, like a payment, so that its noun also names the amount.
    pub is_money: bool,
}

impl TableSemantics {
    pub(super) fn infer(schema: &SchemaContext, table: TableId) -> Self {
        let (catalog, names) = (&schema.catalog, schema.names());
        let mut noun = names.list_words(&catalog[table].name);
        if !noun.iter().all(|word| TERMS.table_noise.contains(word)) {
            noun.retain(|word| !TERMS.table_noise.contains(word));
        }
        let comment = catalog[table].comment.as_deref().unwrap_or_default();
        let columns: Vec<_> = catalog.columns_of(table).map(|column| ColumnSemantics::infer(schema, column)).collect();
        let all = || catalog.columns_of(table).zip(&columns);
        let find_number = |class: &WordClass, is_additive: Option<bool>| {
            let is_match = |column: &ColumnSemantics| {
                class.matches(&column.words)
                    && column.as_number().is_some_and(|number| is_additive.is_none_or(|own| own == number.is_additive))
            };
            all().find(|(_, column)| is_match(column)).map(|(id, _)| id)
        };
        let rank_by = |score: &dyn Fn(ColumnId, &ColumnSemantics) -> Option<i32>| {
            let mut scored: Vec<_> = all().filter_map(|(id, column)| Some((-score(id, column)?, id))).collect();
            scored.sort_unstable();
            scored.into_iter().map(|(_, id)| id).collect::<Vec<_>>()
        };
        let mut key = catalog.primary_key(table);
        if key.is_empty() {
            key.extend(all().find(|(_, column)| column.role == ColumnRole::Key).map(|(id, _)| id));
        }
        let find_text = |class: &WordClass| {
            let is_text = |column: &ColumnSemantics| matches!(column.role, ColumnRole::Text | ColumnRole::Category);
            all().find(|(_, column)| is_text(column) && class.matches(&column.words)).map(|(id, _)| id)
        };
        let person_name = find_text(&TERMS.given_name).zip(find_text(&TERMS.family_name));
        let display = match person_name {
            Some((given, family)) => vec![given, family],
            None => Vec::from_iter(rank_by(&|id, column| score_display(schema, &noun, id, column)).first().copied()),
        };
        let quantity = rank_by(&|_, column| {
            let is_quantity = TERMS.quantity.matches(&column.words)
                && column.as_number().is_some_and(|number| !number.is_money && number.is_additive);
            // Of what was ordered and what was shipped, the latter is what is billed.
            is_quantity
                .then(|| 2 * i32::from(column.words.len() == 1) + i32::from(TERMS.end_time.matches(&column.words)))
        })
        .first()
        .copied();
        Self {
            described_as: names.list_words(comment.split(['(', ',', ';', ':', '.']).next().unwrap_or_default()),
            key,
            display,
            times: rank_by(&|id, column| score_time(&noun, column, schema.profile(id).null_share)),
            amounts: rank_by(&|_, column| score_amount(&noun, column)),
            quantity,
            unit_price: find_number(&TERMS.price, Some(false)),
            unit_cost: find_number(&TERMS.cost, Some(false)).or(find_number(&TERMS.cost, None)),
            discount: find_number(&TERMS.discount, None),
            interval: find_interval(all().filter(|(_, column)| column.as_time().is_some()).collect()),
            snapshot_time: all()
                .find(|(_, column)| {
                    column.as_time().is_some()
                        && (TERMS.snapshot_time.matches(&column.words) || TERMS.snapshot_time.matches(&noun))
                })
                .map(|(id, _)| id),
            is_person: person_name.is_some(),
            is_money: noun.last().is_some_and(|word| TERMS.money.contains(word) || TERMS.money_noun.contains(word)),
            noun,
            columns,
        }
    }

    /// The amounts that are parts of one whole, such as `parts_cost` and `labour_cost`, where no column is that whole.
    pub fn list_amount_parts(&self) -> impl Iterator<Item = ColumnId> {
        let get_words = |column: &ColumnId| &self.columns[column.position as usize].words;
        let is_part = |column: &&ColumnId| {
            let words = get_words(column);
            TERMS.cost.matches(words)
                && words.iter().any(|word| {
                    !TERMS.cost.contains(word)
                        && !is_generic_word(word)
                        && !TERMS.main_amount.contains(word)
                        && !TERMS.deadline_time.contains(word)
                })
        };
        let are_all_parts = self.amounts.len() > 1 && self.amounts.iter().all(|column| is_part(&column));
        self.amounts.iter().copied().filter(move |_| are_all_parts)
    }

    /// The noun in plain words, in the singular.
    pub fn get_label(&self) -> String {
        let label = self.noun.iter().map(|word| &*word.meant).collect::<Vec<_>>().join(" ");
        crate::words::to_singular(&label)
    }
}

/// The last two times whose names differ only in a pair of opposites.
fn find_interval(times: Vec<(ColumnId, &ColumnSemantics)>) -> Option<(ColumnId, ColumnId)> {
    let are_opposites = |start: &ColumnSemantics, end: &ColumnSemantics| {
        let mut differences =
            start.words.iter().zip(&end.words).filter(|(first, second)| first.written != second.written);
        let is_pair = |(first, second): (&Word, &Word)| {
            TERMS.interval_start.contains(first) && TERMS.interval_end.contains(second)
        };
        start.words.len() == end.words.len() && differences.next().is_some_and(is_pair) && differences.next().is_none()
    };
    let find_end = |(start, own): &(ColumnId, &ColumnSemantics)| {
        Some((*start, times.iter().find(|(_, end)| are_opposites(own, end))?.0))
    };
    times.iter().rev().find_map(find_end)
}

fn shares_word(noun: &[Word], word: &Word) -> bool {
    noun.iter().any(|own| own.is_like(word))
}

fn score_display(schema: &SchemaContext, noun: &[Word], id: ColumnId, column: &ColumnSemantics) -> Option<i32> {
    let profile = schema.profile(id);
    let is_text = matches!(column.role, ColumnRole::Text | ColumnRole::Category | ColumnRole::Status)
        && (profile.holds_text() || !profile.has_values());
    if !is_text
        || profile.has_long_text && !TERMS.name.matches(&column.words)
        || TERMS.contact.matches(&column.words) && !TERMS.contact.matches(noun)
    {
        return None;
    }
    let row_count = schema.table_profile(id.table).sampled_rows as u64;
    let is_distinctive = 2 * profile.distinct >= row_count;
    let is_own = column.words.iter().all(|word| {
        shares_word(noun, word) || is_generic_word(word) || TERMS.name.contains(word) || TERMS.weak_name.contains(word)
    });
    let score = match () {
        () if TERMS.name.matches(&column.words) && (is_own || is_distinctive) => 6 + i32::from(is_own),
        () if !is_distinctive => return None,
        () if column.words.iter().all(|word| shares_word(noun, word)) => 5,
        () if TERMS.weak_name.matches(&column.words) => 3 + i32::from(is_own),
        () if profile.is_unique => 1 + i32::from(is_own),
        () => return None,
    };
    Some(score + 2 * i32::from(is_distinctive))
}

fn score_time(noun: &[Word], column: &ColumnSemantics, null_share: f32) -> Option<i32> {
    let by_role = match column.as_time()? {
        TimeRole::Audit => -100,
        TimeRole::Birth => -50,
        TimeRole::Deadline => -15,
        TimeRole::End { .. } => -5,
        TimeRole::Created => 5,
        TimeRole::Event => 10,
        TimeRole::Start => 12,
    };
    // What is booked in advance is dated by when it takes place.
    let is_slot = TERMS.scheduled_noun.matches(noun) && TERMS.slot_time.matches(&column.words) && null_share == 0.0;
    let by_role = if is_slot && column.as_time() != Some(TimeRole::End { is_final: true }) { 45 } else { by_role };
    let is_named_after_table = column.words.iter().all(|word| shares_word(noun, word) || is_generic_word(word));
    Some(by_role + 25 * i32::from(is_named_after_table) - (null_share * 30.0) as i32 - 4 * i32::from(null_share > 0.0))
}

fn score_amount(noun: &[Word], column: &ColumnSemantics) -> Option<i32> {
    column.as_number().filter(|number| number.is_money && number.is_additive)?;
    let own_words = || column.words.iter().filter(|word| !shares_word(noun, word));
    let rank = column.words.iter().filter_map(|word| TERMS.main_amount.find_rank(word)).min().unwrap_or(30) as i32;
    let is_side = own_words().any(|word| TERMS.side_amount.contains(word));
    Some(10 * i32::from(own_words().all(is_generic_word)) - rank - 40 * i32::from(is_side))
}

impl ColumnSemantics {
    /// Whether it is a part or an adjustment of another amount, such as tax.
    pub fn is_side_amount(&self, noun: &[Word]) -> bool {
        self.words.iter().any(|word| !shares_word(noun, word) && TERMS.side_amount.contains(word))
    }
}
