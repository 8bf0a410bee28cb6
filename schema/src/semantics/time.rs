//! How a column stores dates and times.

use rowcall_sql::dialect::ISO_DATE_PATTERN;
pub use rowcall_sql::dialect::{TimeEncoding, TimeStorage};
use rowcall_sql::{ColumnId, ValueType};

use crate::{Format, SchemaContext};

impl SchemaContext {
    /// `None` for a column that holds no dates, and where the order of day and month is ambiguous.
    pub fn get_time_storage(&self, column: ColumnId) -> Option<TimeStorage> {
        let (value_type, profile) = (self.catalog[column].value_type(), self.profile(column));
        let create_pattern =
            |pattern: &str| TimeEncoding::Pattern { pattern: pattern.into(), is_integer: !profile.holds_text() };
        let (encoding, has_time_of_day) = match (&profile.format, &profile.time_layout) {
            (Some(Format::Date { patterns, has_time }), _) => {
                let [pattern] = &patterns[..] else { return None };
                (create_pattern(pattern), *has_time)
            }
            (Some(Format::UnixSeconds), _) => (TimeEncoding::UnixSeconds, true),
            (Some(Format::UnixMilliseconds), _) => (TimeEncoding::UnixMilliseconds, true),
            _ if !value_type.is_moment() => return None,
            // The declared type does not change what is stored, which is ISO text.
            (_, Some((_, has_time))) if self.dialect().types_values_not_columns => {
                (create_pattern(ISO_DATE_PATTERN), *has_time)
            }
            _ => return Some(TimeStorage::create_native(value_type == ValueType::Timestamp)),
        };
        let layout = profile.time_layout.as_ref().map(|(layout, _)| layout.clone()).unwrap_or_default();
        Some(TimeStorage { encoding, has_time_of_day, layout })
    }
}
