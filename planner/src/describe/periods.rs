//! Periods in words.

use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::calendar::{Period, TimeUnit};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct PeriodDescription {
    /// Such as `March 2026`, `Q2 2022`, `2026-01-05 to 2026-02-10` or `on or after 2026-01-01`.
    pub label: String,
    /// Inclusive, with the time of day unless that is midnight. Null if the period has no start.
    pub first_date: Option<String>,
    /// Inclusive, with the time of day if the period ends within that day. Null if it has no end.
    pub last_date: Option<String>,
    /// The time that the period applies to, in words.
    pub column: String,
}

impl PeriodDescription {
    pub(crate) fn new(period: Period, column: String) -> Self {
        let format_last = |end: DateTime| match TimeUnit::Day.truncate(end) == end {
            true => TimeUnit::Day.add(end, -1).date().to_string(),
            false => TimeUnit::Second.add(end, -1).strftime("%F %T").to_string(),
        };
        let (first_date, last_date) = (period.start.map(format_time), period.end.map(format_last));
        let label = name_calendar_period(period).unwrap_or_else(|| match (&first_date, &last_date) {
            (Some(first), Some(last)) => format!("{first} to {last}"),
            (Some(first), None) => format!("on or after {first}"),
            (None, Some(last)) => format!("up to {last}"),
            (None, None) => "at any time".into(),
        });
        Self { label, first_date, last_date, column }
    }

    /// The label with its preposition, such as `in March 2026`.
    pub fn write_phrase(&self) -> String {
        let preposition = match (&self.first_date, &self.last_date) {
            (None, _) | (_, None) => "",
            _ if self.label.contains(" to ") => "from ",
            (first, last) if first == last => "on ",
            _ => "in ",
        };
        format!("{preposition}{}", self.label)
    }

    /// With its column and its dates.
    pub(super) fn write_in_full(&self) -> String {
        match (&self.first_date, &self.last_date) {
            (Some(first), Some(last)) if first == last => format!("for {} ({} on {first})", self.label, self.column),
            (Some(first), Some(last)) if !self.label.starts_with(first) => {
                format!("for {} ({} from {first} to {last})", self.label, self.column)
            }
            _ => format!("with {} {}", self.column, self.write_phrase()),
        }
    }
}

pub fn format_time(time: DateTime) -> String {
    time.strftime(if TimeUnit::Day.truncate(time) == time { "%F" } else { "%F %T" }).to_string()
}

/// `None` unless `period` is one day, one week or a run of whole months.
fn name_calendar_period(period: Period) -> Option<String> {
    let (start, end) = period.start.zip(period.end).filter(|(start, end)| start < end)?;
    let (last, format) = (TimeUnit::Day.add(end, -1), |time: DateTime, format| time.strftime(format).to_string());
    let is_whole = |unit: TimeUnit| unit.truncate(start) == start && unit.truncate(end) == end;
    Some(match period.find_unit() {
        Some(TimeUnit::Day) => format(start, "%-d %B %Y"),
        Some(TimeUnit::Week) => format(start, "the week of %-d %B %Y"),
        Some(TimeUnit::Month) => format(start, "%B %Y"),
        Some(TimeUnit::Quarter) => format!("Q{} {}", (start.month() + 2) / 3, start.year()),
        Some(TimeUnit::Half) => format!("H{} {}", (start.month() + 5) / 6, start.year()),
        Some(TimeUnit::Year) => start.year().to_string(),
        _ if is_whole(TimeUnit::Year) => format!("{} to {}", start.year(), last.year()),
        _ if is_whole(TimeUnit::Month) => {
            let first = format(start, if start.year() == last.year() { "%B" } else { "%B %Y" });
            format!("{first} to {}", format(last, "%B %Y"))
        }
        _ => return None,
    })
}
