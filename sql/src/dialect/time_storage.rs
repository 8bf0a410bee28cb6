//! Times that a column stores as text or integers: their conversion, and bounds that keep its indexes usable.

use jiff::civil::{DateTime, Time};
use jiff::tz::Offset;
use serde::{Deserialize, Serialize};
use sqlparser::ast::Expr;

use super::time::format_time;
use super::{Dialect, TimeUnit, create_number};

pub const ISO_DATE_PATTERN: &str = "YYYY-MM-DD";
const ISO_MONTH_PATTERN: &str = "YYYY-MM";
const PATTERN_FIELDS: [&str; 5] = ["YYYY", "YY", "Mon", "MM", "DD"];

#[derive(Debug, Clone, PartialEq)]
pub struct TimeStorage {
    pub encoding: TimeEncoding,
    pub has_time_of_day: bool,
    pub layout: TimeLayout,
}

#[derive(Debug, Clone, PartialEq)]
pub enum TimeEncoding {
    /// The engine's own date or timestamp type.
    Native,
    /// Text, or for `YYYYMMDD` possibly an integer, in a pattern such as `MM/DD/YYYY` or `DD-Mon-YY`.
    Pattern {
        pattern: String,
        is_integer: bool,
    },
    UnixSeconds,
    UnixMilliseconds,
}

/// The details of stored times that their encoding leaves open.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct TimeLayout {
    pub is_text: bool,
    /// Whether a day, month or hour can lack its leading zero.
    pub is_unpadded: bool,
    /// What comes before the time of day: a space or `T`. `None` where there is no time of day, or both occur.
    pub separator: Option<char>,
    pub has_seconds: bool,
    /// Whether a fraction or a time zone follows the seconds.
    pub has_suffix: bool,
    pub is_twelve_hour: bool,
    /// The value that is stored in place of NULL, such as the empty text, `n/a` or `0`.
    pub null_placeholder: Option<String>,
}

impl TimeStorage {
    pub fn create_native(has_time_of_day: bool) -> Self {
        Self { encoding: TimeEncoding::Native, has_time_of_day, layout: TimeLayout::default() }
    }

    /// Whether stored values sort in time order.
    pub fn is_sortable(&self) -> bool {
        let TimeEncoding::Pattern { pattern, .. } = &self.encoding else { return true };
        let TimeLayout { is_unpadded, separator, is_twelve_hour, .. } = self.layout;
        pattern.starts_with("YYYY") && !is_unpadded && (!self.has_time_of_day || separator.is_some() && !is_twelve_hour)
    }

    /// Whether stored values read as ISO 8601 dates.
    pub fn is_iso(&self) -> bool {
        match &self.encoding {
            TimeEncoding::Pattern { pattern, .. } => pattern.starts_with(ISO_MONTH_PATTERN),
            encoding => *encoding == TimeEncoding::Native,
        }
    }

    /// The earliest time that can be stored and is not before `time`.
    fn round_up(&self, time: DateTime) -> DateTime {
        let unit = match &self.encoding {
            TimeEncoding::Pattern { pattern, .. } if pattern == ISO_MONTH_PATTERN => TimeUnit::Month,
            _ if !self.has_time_of_day => TimeUnit::Day,
            TimeEncoding::Pattern { .. } if !self.layout.has_seconds => TimeUnit::Minute,
            _ => TimeUnit::Second,
        };
        let start = unit.truncate(time);
        if start == time { time } else { unit.add(start, 1) }
    }
}

impl Dialect {
    /// The literal that stored values are `<` exactly if their time is before `bound`.
    /// `None` where they do not sort that way, and must be decoded.
    pub fn encode_time_bound(&self, bound: DateTime, storage: &TimeStorage) -> Option<Expr> {
        let (bound, layout) = (storage.round_up(bound), &storage.layout);
        let unix_seconds = || Offset::UTC.to_timestamp(bound).ok().map(|timestamp| timestamp.as_second());
        let text = match &storage.encoding {
            TimeEncoding::Native => return Some(self.literal(&format_time(bound))),
            // As text, only numerals of the same length sort as numbers.
            TimeEncoding::UnixSeconds | TimeEncoding::UnixMilliseconds if layout.is_text => return None,
            TimeEncoding::UnixSeconds => unix_seconds()?.to_string(),
            TimeEncoding::UnixMilliseconds => (unix_seconds()? * 1000).to_string(),
            TimeEncoding::Pattern { pattern, .. } if pattern.starts_with("YYYY") && !layout.is_unpadded => {
                let mut format = pattern.replace("YYYY", "%Y").replace("MM", "%m").replace("DD", "%d");
                if bound.time() != Time::midnight() {
                    format.push(layout.separator.filter(|_| storage.is_sortable())?);
                    format.push_str(if layout.has_seconds { "%H:%M:%S" } else { "%H:%M" });
                }
                bound.strftime(&format).to_string()
            }
            TimeEncoding::Pattern { .. } => return None,
        };
        Some(if layout.is_text { self.literal(&text) } else { create_number(text) })
    }

    /// `stored`, with NULL for its placeholder.
    pub fn nullify_placeholder(&self, stored: &Expr, storage: &TimeStorage) -> Expr {
        let placeholder = match &storage.layout.null_placeholder {
            Some(text) if !storage.layout.is_text && text.parse::<i64>().is_ok() => create_number(text),
            Some(text) => self.literal(text),
            None => return stored.clone(),
        };
        self.fill_template("NULLIF($1, $2)", &[stored, &placeholder])
    }

    /// Converts `stored` to the engine's own date type, or to its timestamp type if it has a time of day.
    pub fn decode_time(&self, stored: &Expr, storage: &TimeStorage) -> Expr {
        let (stored, spellings) = (self.nullify_placeholder(stored, storage), self.spellings);
        let convert_unix = |template| match storage.layout.is_text {
            true => self.fill_template(template, &[&self.convert_numeral(&stored)]),
            false => self.fill_template(template, &[&stored]),
        };
        let (pattern, is_integer) = match &storage.encoding {
            TimeEncoding::Native => return stored,
            TimeEncoding::UnixSeconds => return convert_unix(spellings.from_unix_seconds),
            TimeEncoding::UnixMilliseconds => return convert_unix(spellings.from_unix_milliseconds),
            TimeEncoding::Pattern { pattern, is_integer } => (pattern.as_str(), *is_integer),
        };
        let from_iso = if storage.has_time_of_day { spellings.from_iso_timestamp } else { spellings.from_iso_date };
        let is_iso_clock = !storage.layout.is_unpadded && !storage.layout.is_twelve_hour;
        let iso_template = match pattern {
            ISO_MONTH_PATTERN => "NULLIF(CONCAT($1, '-01'), '-01')".into(),
            // The local time is kept, as it is when the text is compared with a bound.
            ISO_DATE_PATTERN if is_iso_clock && storage.layout.has_suffix => "SUBSTR($1, 1, 19)".into(),
            ISO_DATE_PATTERN if is_iso_clock => "$1".into(),
            _ if let Some(parser) = &spellings.date_parser => {
                let date_format = translate_pattern(pattern, &parser.date_directives);
                let [clock_24, clock_12, seconds, meridiem] = parser.time_directives;
                let seconds = if storage.layout.has_seconds { seconds } else { "" };
                let format = match storage.layout.is_twelve_hour {
                    _ if !storage.has_time_of_day => date_format.clone(),
                    true => format!("{date_format} {clock_12}{seconds}{meridiem}"),
                    false => format!("{date_format} {clock_24}{seconds}"),
                };
                let text = if is_integer { self.cast_text(&stored) } else { stored };
                let template = if storage.has_time_of_day { parser.timestamp } else { parser.date };
                return self.fill_template(template, &[&text, &self.literal(&format), &self.literal(&date_format)]);
            }
            _ => write_iso_template(pattern, storage),
        };
        self.fill_template(from_iso, &[&self.fill_template(&iso_template, &[&stored])])
    }
}

/// A pattern's fields in order, each with its index in [`PATTERN_FIELDS`] and its offset.
fn list_fields(pattern: &str) -> Vec<(usize, usize)> {
    let is_present = |index: &usize| *index != 1 || !pattern.contains("YYYY");
    let indexes = (0..PATTERN_FIELDS.len()).filter(is_present);
    let mut fields: Vec<_> = indexes.filter_map(|index| Some((index, pattern.find(PATTERN_FIELDS[index])?))).collect();
    fields.sort_by_key(|(_, offset)| *offset);
    fields
}

fn translate_pattern(pattern: &str, directives: &[&str; 5]) -> String {
    PATTERN_FIELDS
        .iter()
        .zip(directives)
        .fold(pattern.into(), |format, (field, directive)| format.replace(field, directive))
}

/// A template that rearranges `$1` into ISO 8601 text with SQLite's string functions.
fn write_iso_template(pattern: &str, storage: &TimeStorage) -> String {
    let layout = &storage.layout;
    let separator = pattern.chars().find(|character| !character.is_alphabetic()).unwrap_or(' ');
    let (mut parts, mut rest) = (<[String; 3]>::default(), "$1".to_owned());
    for (index, offset) in list_fields(pattern) {
        let field = PATTERN_FIELDS[index];
        // An unpadded field is the number that the rest of the text begins with.
        let text = match layout.is_unpadded {
            true if field == "Mon" => format!("SUBSTR({rest}, 1, 3)"),
            true => format!("CAST({rest} AS INTEGER)"),
            false => format!("SUBSTR($1, {}, {})", offset + 1, field.len()),
        };
        rest = format!("SUBSTR({rest}, INSTR({rest}, '{separator}') + 1)");
        match field {
            "YYYY" => parts[0] = text,
            "YY" => parts[0] = format!("({text} + 30) % 100 + 1970"),
            "Mon" => parts[1] = format!("(INSTR('JANFEBMARAPRMAYJUNJULAUGSEPOCTNOVDEC', UPPER({text})) + 2) / 3"),
            "MM" => parts[1] = text,
            _ => parts[2] = text,
        }
    }
    let date = parts.join(", ");
    if !storage.has_time_of_day {
        return format!("DATE(PRINTF('%04d-%02d-%02d', {date}))");
    }
    let clock = "SUBSTR($1, INSTR($1 || ' ', ' ') + 1)";
    let hour = match layout.is_twelve_hour {
        true => format!("CAST({clock} AS INTEGER) % 12 + 12 * ($1 LIKE '%PM')"),
        false => clock.to_owned(),
    };
    let [minute, second] = [1, 4].map(|offset| format!("SUBSTR($1, INSTR($1 || ':', ':') + {offset}, 2)"));
    format!("DATETIME(PRINTF('%04d-%02d-%02d %02d:%02d:%02d', {date}, {hour}, {minute}, {second}))")
}
