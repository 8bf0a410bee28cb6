//! The parts that columns and tables play, as far as a repair must respect them.

use rowcall_schema::SchemaContext;
use rowcall_sql::{ColumnId, TableId};

const NAME_WORDS: &str = "name title label description sku";
const UNIT_WORDS: &str = "price rate fee cost tariff fare weight credits points duration minutes hours unit mrr";

pub(super) fn has_name_word(schema: &SchemaContext, column: ColumnId, vocabulary: &str) -> bool {
    let words = &schema.get_column_semantics(column).words;
    vocabulary.split(' ').any(|known| words.iter().any(|word| word.written == known || word.meant == known))
}

/// An amount or a quantity: it is there to be aggregated, and so is never a group.
pub fn is_measure(schema: &SchemaContext, column: ColumnId) -> bool {
    schema.get_column_semantics(column).as_number().is_some_and(|number| {
        number.is_money
            || number.is_additive && schema.profile(column).reals > 0
            || schema.get_table_semantics(column.table).quantity == Some(column)
    })
}

/// Text that a person knows a row by.
pub(super) fn is_name(schema: &SchemaContext, column: ColumnId) -> bool {
    schema.profile(column).holds_text() && has_name_word(schema, column, NAME_WORDS)
}

/// A table of named things, such as products or plans, and not of events.
pub(super) fn is_lookup_table(schema: &SchemaContext, table: TableId) -> bool {
    schema.get_table_semantics(table).display.iter().any(|column| is_name(schema, *column))
}

/// A price, weight or the like of one such thing, which applies anew to each row that refers to it.
pub(super) fn is_unit_attribute(schema: &SchemaContext, column: ColumnId) -> bool {
    has_name_word(schema, column, UNIT_WORDS)
        && !has_name_word(schema, column, "total")
        && is_lookup_table(schema, column.table)
}
