//! Date operations on expressions of the engine's own date and timestamp types, which in SQLite are ISO 8601 text.

use jiff::civil::{DateTime, Time};
use sqlparser::ast::Expr;

use super::{DatePart, Dialect, TimeUnit};

impl Dialect {
    pub fn cast_date(&self, time: &Expr) -> Expr {
        self.fill_template(self.spellings.cast_date, &[time])
    }

    pub fn cast_timestamp(&self, time: &Expr) -> Expr {
        self.fill_template(self.spellings.cast_timestamp, &[time])
    }

    /// A typed literal: a date if `time` is midnight, or else a timestamp.
    pub fn create_time_literal(&self, time: DateTime) -> Expr {
        let is_date = time.time() == Time::midnight();
        let template = if is_date { self.spellings.date_literal } else { self.spellings.timestamp_literal };
        self.fill_template(&template.replace("{text}", &format_time(time)), &[])
    }

    /// The start of the `unit` that contains `time`: a date for a day or a longer unit, or else a timestamp.
    pub fn truncate_time(&self, time: &Expr, unit: TimeUnit) -> Expr {
        self.fill_template(self.spellings.unit_starts[unit as usize], &[time])
    }

    /// The integer `2026`, the date of a day or of a week's Monday, or text such as `2026-H1`, `2026-Q2`, `2026-03`
    /// and `2026-03-09 14:00`.
    pub fn label_time(&self, time: &Expr, unit: TimeUnit) -> Expr {
        self.fill_template(self.spellings.unit_labels[unit as usize], &[time])
    }

    pub fn extract_part(&self, time: &Expr, part: DatePart) -> Expr {
        self.fill_template(self.spellings.date_parts[part as usize], &[time])
    }

    /// Clamps the day to the end of a shorter month. The result may be a timestamp even if `time` is a date.
    pub fn add_units(&self, time: &Expr, unit: TimeUnit, count: i64) -> Expr {
        let (template, unit, factor) = match (unit.month_count(), unit) {
            (Some(month_count), _) => (self.spellings.add_months, TimeUnit::Month, month_count),
            (None, TimeUnit::Week) => (self.spellings.add_fixed_units, TimeUnit::Day, 7),
            (None, _) => (self.spellings.add_fixed_units, unit, 1),
        };
        let count = count.saturating_mul(factor).to_string();
        self.fill_template(&template.replace("{count}", &count).replace("{unit}", unit.name()), &[time])
    }

    /// At least one of `start` and `end` must be a timestamp.
    pub fn count_seconds(&self, start: &Expr, end: &Expr) -> Expr {
        self.fill_template(self.spellings.elapsed_seconds, &[start, end])
    }

    /// `start` and `end` must be dates.
    pub fn count_days(&self, start: &Expr, end: &Expr) -> Expr {
        self.fill_template(self.spellings.elapsed_days, &[start, end])
    }

    /// The completed months, as in an age. `start` and `end` must be dates.
    pub fn count_months(&self, start: &Expr, end: &Expr) -> Expr {
        self.fill_template(self.spellings.completed_months, &[start, end])
    }

    /// The completed years, as in an age. `start` and `end` must be dates.
    pub fn count_years(&self, start: &Expr, end: &Expr) -> Expr {
        self.fill_template(self.spellings.completed_years, &[start, end])
    }

    /// The seconds in a value of a TIME or INTERVAL type.
    pub fn convert_duration(&self, duration: &Expr) -> Expr {
        self.fill_template(self.spellings.duration_seconds, &[duration])
    }
}

/// ISO 8601 with a space, and without the time of day at midnight.
pub(super) fn format_time(time: DateTime) -> String {
    match time.time() == Time::midnight() {
        true => time.date().to_string(),
        false => format!("{} {}", time.date(), time.time()),
    }
}
