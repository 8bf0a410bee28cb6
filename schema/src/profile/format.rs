//! How a column's values are really written, where its type does not say.

use std::fmt;

use jiff::fmt::strtime;
use rowcall_sql::Column;
use rowcall_sql::dialect::{ISO_DATE_PATTERN as ISO_DATE, TimeLayout};
use serde::{Deserialize, Serialize};

use crate::words;

/// The rest may be typing slips, or stand-ins such as `n/a` and `99999999`.
const AGREEING_SHARE: f32 = 0.9;
const DATE_PATTERNS: [&str; 13] = [
    ISO_DATE,
    "YYYYMMDD",
    "YYYY/MM/DD",
    "MM/DD/YYYY",
    "DD/MM/YYYY",
    "MM-DD-YYYY",
    "DD-MM-YYYY",
    "DD.MM.YYYY",
    "DD-Mon-YYYY",
    "DD-Mon-YY",
    "MM/DD/YY",
    "DD/MM/YY",
    "YYYY-MM",
];
const FLAGS: [[&str; 2]; 4] = [["y", "n"], ["yes", "no"], ["t", "f"], ["true", "false"]];
const TIME_WORDS: &str = "date time timestamp datetime epoch unix at on ts tstamp stamp dt dttm tm utc gmt when since \
    until from start end begin finish due deadline expiry expires expiration login logout arrival departure birth \
    ctime mtime atime sent paid seen made born sold built begun done won lost left taken written";
/// From the year 2000 to 2040.
const UNIX_SECONDS: std::ops::Range<i64> = 946_684_800..2_208_988_800;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Format {
    /// More than one pattern where the values fit each.
    Date {
        patterns: Vec<String>,
        has_time: bool,
    },
    UnixSeconds,
    UnixMilliseconds,
    NumberAsText,
    /// With a currency sign, a percent sign or grouped thousands.
    DecoratedNumber,
    /// As each is spelt.
    Flag {
        yes: String,
        no: String,
    },
    ZeroPadded {
        width: usize,
    },
    SpacePadded,
}

impl Format {
    /// `values` are distinct, and either all texts or all integers.
    pub(super) fn of(column: &Column, values: &[String], are_texts: bool) -> Option<Self> {
        let most = |test: &dyn Fn(&str) -> bool| {
            let allowed_misses = (values.len() as f32 * (1.0 - AGREEING_SHARE)) as usize;
            !values.is_empty() && values.iter().filter(|value| !test(value.trim())).nth(allowed_misses).is_none()
        };
        let patterns = DATE_PATTERNS.iter().filter(|pattern| most(&|value| is_date(pattern, value)));
        if let patterns @ [_, ..] = &patterns.map(ToString::to_string).collect::<Vec<_>>()[..] {
            let has_time = values.iter().any(|value| value.contains(':'));
            return Some(Self::Date { patterns: patterns.to_vec(), has_time });
        }
        let is_moment = |unit: i64| {
            // Zero often stands for a missing time.
            values.iter().any(|value| is_unix_time(value, unit))
                && most(&|value| value == "0" || is_unix_time(value, unit))
                && is_time_name(&column.name)
        };
        let is_digits = |value: &str| value.bytes().all(|byte| byte.is_ascii_digit());
        let is_numeral = |value: &str| value.parse::<f64>().is_ok() && !value.contains(char::is_alphabetic);
        let width = values.first()?.trim().len();
        Some(match () {
            () if is_moment(1) => Self::UnixSeconds,
            () if is_moment(1000) => Self::UnixMilliseconds,
            () if !are_texts => return None,
            () if let Some(flag) = flag(values) => flag,
            () if width > 1
                && most(&|value| value.len() == width && is_digits(value))
                && values.iter().any(|value| value.starts_with('0')) =>
            {
                Self::ZeroPadded { width }
            }
            () if most(&is_numeral) => Self::NumberAsText,
            () if most(&|value| is_numeral(&value.replace(['$', '€', '£', '%', ','], ""))) => Self::DecoratedNumber,
            () if 4 * values.iter().filter(|value| value.ends_with(' ')).count() > values.len() => Self::SpacePadded,
            () => return None,
        })
    }

    /// `None` for a format that is not of times. `values` are as for [`Self::of`], the commonest first.
    pub(super) fn detect_time_layout(
        &self,
        values: &[String],
        are_texts: bool,
        has_blanks: bool,
    ) -> Option<TimeLayout> {
        let (times, others): (Vec<_>, Vec<_>) = match self {
            Self::Date { patterns, .. } => values.iter().partition(|value| is_date(&patterns[0], value.trim())),
            Self::UnixSeconds | Self::UnixMilliseconds => values.iter().partition(|value| value.trim() != "0"),
            _ => return None,
        };
        // A date such as 9999-12-31 stands for the far future, and compares as that.
        let placeholder = others.into_iter().find(|value| !value.starts_with(['1', '2', '3', '9']));
        let null_placeholder = if has_blanks { Some(String::new()) } else { placeholder.cloned() };
        let mut layout = TimeLayout { is_text: are_texts, null_placeholder, ..TimeLayout::default() };
        let Self::Date { patterns, .. } = self else { return Some(layout) };
        let mut separators = Vec::new();
        for value in times {
            let date_length = value.find(|c| c == ' ' || c == 'T' && patterns[0] == ISO_DATE).unwrap_or(value.len());
            let (date, clock) = value.split_at(date_length);
            layout.is_unpadded |= date.len() < patterns[0].len();
            let Some(colon_index) = clock.find(':') else { continue };
            let is_twelve_hour = clock.ends_with(['M', 'm']);
            separators.extend(clock.chars().next());
            layout.is_unpadded |= colon_index < " HH".len();
            layout.has_seconds |= clock.as_bytes().get(colon_index + ":MM".len()) == Some(&b':');
            layout.has_suffix |= !is_twelve_hour && clock.len() > " HH:MM:SS".len();
            layout.is_twelve_hour |= is_twelve_hour;
        }
        layout.separator = separators.first().copied().filter(|first| separators.iter().all(|other| other == first));
        Some(layout)
    }

    /// Any engine compares such text as the date that it is.
    pub fn is_iso_date(&self) -> bool {
        matches!(self, Self::Date { patterns, .. } if patterns[..] == [ISO_DATE])
    }
}

fn is_unix_time(value: &str, units_per_second: i64) -> bool {
    value.trim().parse::<i64>().is_ok_and(|number| UNIX_SECONDS.contains(&(number / units_per_second)))
}

/// Whether `name` has a word for a time, or a past participle, and does not name an identifier.
fn is_time_name(name: &str) -> bool {
    let parts = words::split(name);
    let is_time_word = |word: &str| {
        TIME_WORDS.split_whitespace().any(|known| known == word)
            || word.len() > 4 && ["ed", "date", "time", "stamp"].iter().any(|suffix| word.ends_with(suffix))
    };
    let is_identifier = parts.last().is_some_and(|last| ["id", "by", "no", "number", "phone"].contains(&last.as_str()));
    let time_terms = words::terms("date time timestamp created updated modified");
    !is_identifier
        && (parts.iter().any(|word| is_time_word(word))
            || words::terms(name).iter().any(|term| time_terms.contains(term)))
}

fn is_date(pattern: &str, value: &str) -> bool {
    let date = value.split(' ').next().unwrap_or(value);
    let date = if pattern == ISO_DATE { date.split('T').next().unwrap_or(date) } else { date };
    // Without a separator, only the length tells a date from any other number.
    let may_be_unpadded = pattern.contains(['/', '.']) || !pattern.starts_with('Y');
    let has_length = date.len() <= pattern.len() && date.len() + 2 * usize::from(may_be_unpadded) >= pattern.len();
    let directives = [("YYYY", "%Y"), ("YY", "%y"), ("MM", "%m"), ("Mon", "%b"), ("DD", "%d")];
    let format = || directives.iter().fold(pattern.to_owned(), |format, (ours, theirs)| format.replace(ours, theirs));
    has_length
        && strtime::parse(format(), date)
            .is_ok_and(|parsed| parsed.year().is_some_and(|year| (1800..2200).contains(&year)))
}

fn flag(values: &[String]) -> Option<Format> {
    let [a, b] = values else { return None };
    let is_flag = |yes: &str, no: &str| FLAGS.contains(&[&*yes.trim().to_lowercase(), &*no.trim().to_lowercase()]);
    let (yes, no) = [(a, b), (b, a)].into_iter().find(|(yes, no)| is_flag(yes, no))?;
    Some(Format::Flag { yes: yes.clone(), no: no.clone() })
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Date { patterns, has_time } => {
                write!(formatter, "date as {}{}", patterns.join(" or "), if *has_time { " with a time" } else { "" })
            }
            Self::UnixSeconds => formatter.write_str("Unix time in seconds"),
            Self::UnixMilliseconds => formatter.write_str("Unix time in milliseconds"),
            Self::NumberAsText => formatter.write_str("number kept as text"),
            Self::DecoratedNumber => formatter.write_str("number kept as text, with signs or commas"),
            Self::Flag { yes, no } => write!(formatter, "'{yes}' or '{no}'"),
            Self::ZeroPadded { width } => write!(formatter, "zero-padded to {width} digits"),
            Self::SpacePadded => formatter.write_str("padded with spaces"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unix_times_need_a_time_like_name() {
        let detect = |name: &str| {
            Format::of(&Column { name: name.into(), ..Column::default() }, &["1706659200".into(), "0".into()], false)
        };
        for name in ["shipped_on", "evt_ts", "login_utc", "createdAt", "start", "end", "due", "cancelled", "last_seen"]
        {
            assert_eq!(detect(name), Some(Format::UnixSeconds), "{name}");
        }
        for name in ["population", "revenue", "phone", "approved_by", "login_id"] {
            assert_eq!(detect(name), None, "{name}");
        }
    }

    #[test]
    fn formats_are_told_from_values() {
        for (values, are_texts, expected) in [
            ("20240131|20231201", false, "date as YYYYMMDD"),
            ("20241331|10231201", false, ""),
            ("04/13/2005 09:30|4/2/2005 10:00", true, "date as MM/DD/YYYY with a time"),
            ("04/12/2005", true, "date as MM/DD/YYYY or DD/MM/YYYY"),
            ("31-JAN-24", true, "date as DD-Mon-YY"),
            ("1706659200", false, "Unix time in seconds"),
            ("N|Y", true, "'Y' or 'N'"),
            ("M|F", true, ""),
            ("007|120", true, "zero-padded to 3 digits"),
            ("7|12.5", true, "number kept as text"),
            ("$1,200|$3", true, "number kept as text, with signs or commas"),
            ("NY  |TEXS", true, "padded with spaces"),
        ] {
            let (column, values) = (Column { name: "made_at".into(), ..Column::default() }, values.split('|'));
            let format = Format::of(&column, &values.map(String::from).collect::<Vec<_>>(), are_texts);
            assert_eq!(format.map(|format| format.to_string()).unwrap_or_default(), expected);
        }
    }
}
