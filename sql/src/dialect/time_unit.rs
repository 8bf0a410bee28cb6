//! Calendar units and the parts of a date.

use jiff::Span;
use jiff::civil::{DateTime, Time};

/// Weeks start on Monday.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TimeUnit {
    Second,
    Minute,
    Hour,
    Day,
    Week,
    Month,
    Quarter,
    Half,
    Year,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DatePart {
    Hour,
    /// From 0 for Sunday to 6 for Saturday.
    Weekday,
    /// `Monday` and so on.
    WeekdayName,
    DayOfMonth,
    Month,
    Quarter,
}

impl TimeUnit {
    pub const ALL: [Self; 9] = [
        Self::Second,
        Self::Minute,
        Self::Hour,
        Self::Day,
        Self::Week,
        Self::Month,
        Self::Quarter,
        Self::Half,
        Self::Year,
    ];

    pub fn name(self) -> &'static str {
        ["second", "minute", "hour", "day", "week", "month", "quarter", "half", "year"][self as usize]
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|unit| unit.name() == name)
    }

    /// `None` for the units of a fixed number of seconds.
    pub fn month_count(self) -> Option<i64> {
        [None, None, None, None, None, Some(1), Some(3), Some(6), Some(12)][self as usize]
    }

    /// The mean length for months and longer units, from a year of 365.25 days.
    pub fn second_count(self) -> i64 {
        [1, 60, 3_600, 86_400, 604_800, 2_629_800, 7_889_400, 15_778_800, 31_557_600][self as usize]
    }

    /// The start of the unit that contains `time`.
    pub fn truncate(self, time: DateTime) -> DateTime {
        let (date, midnight) = (time.date(), Time::midnight());
        match self {
            Self::Second => date.at(time.hour(), time.minute(), time.second(), 0),
            Self::Minute => date.at(time.hour(), time.minute(), 0, 0),
            Self::Hour => date.at(time.hour(), 0, 0, 0),
            Self::Day => date.to_datetime(midnight),
            Self::Week => Self::Day.add(date.to_datetime(midnight), -i64::from(date.weekday().to_monday_zero_offset())),
            Self::Month | Self::Quarter | Self::Half | Self::Year => {
                let months_into_unit = i64::from(date.month() - 1) % self.month_count().unwrap_or(1);
                Self::Month.add(date.first_of_month().to_datetime(midnight), -months_into_unit)
            }
        }
    }

    /// Clamps the day to the end of a shorter month, and saturates at the calendar's limits.
    pub fn add(self, time: DateTime, count: i64) -> DateTime {
        let span = match self.month_count() {
            Some(month_count) => Span::new().try_months(count.saturating_mul(month_count)),
            None => Span::new().try_seconds(count.saturating_mul(self.second_count())),
        };
        span.map_or(if count < 0 { DateTime::MIN } else { DateTime::MAX }, |span| time.saturating_add(span))
    }
}
