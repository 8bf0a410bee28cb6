//! How each engine spells operations on dates and numbers, as templates for [`super::Dialect::fill_template`].

mod duckdb;
mod mysql;
mod postgres;
mod sqlite;

pub(super) use duckdb::DUCKDB;
pub(super) use mysql::MYSQL;
pub(super) use postgres::POSTGRES;
pub(super) use sqlite::SQLITE;

/// `$1` is the operand. A word in braces is replaced as text before the template is parsed.
pub(super) struct Spellings {
    pub cast_date: &'static str,
    pub cast_timestamp: &'static str,
    pub date_literal: &'static str,
    pub timestamp_literal: &'static str,
    /// By `TimeUnit`.
    pub unit_starts: [&'static str; 9],
    /// By `TimeUnit`.
    pub unit_labels: [&'static str; 9],
    /// By `DatePart`.
    pub date_parts: [&'static str; 6],
    /// With a signed `{count}` and a singular `{unit}` of a day or less.
    pub add_fixed_units: &'static str,
    /// With a signed `{count}`. It clamps the day to the end of a shorter month.
    pub add_months: &'static str,
    /// From `$1` to `$2`, as are the next three.
    pub elapsed_seconds: &'static str,
    pub elapsed_days: &'static str,
    pub completed_months: &'static str,
    pub completed_years: &'static str,
    pub duration_seconds: &'static str,
    pub from_unix_seconds: &'static str,
    pub from_unix_milliseconds: &'static str,
    /// From ISO 8601 text, as is the next.
    pub from_iso_date: &'static str,
    pub from_iso_timestamp: &'static str,
    /// `None` where the engine cannot parse by a format.
    pub date_parser: Option<DateParser>,
    pub number_from_text: &'static str,
    pub number_from_boolean: &'static str,
    /// Divides the integer `$1` by the integer `$2`, rounding towards zero.
    pub integer_quotient: &'static str,
    pub is_division_by_zero_null: bool,
    /// Rounds the floating-point number `$1` to `$2` decimals.
    pub round_float: &'static str,
    pub character_count: &'static str,
    /// Matches `$1` against the pattern `$2` without regard to case.
    pub like: &'static str,
    pub is_backslash_like_escape: bool,
    pub null_safe_equal: &'static str,
    /// Whether NULL sorts last by default: ascending, then descending.
    pub is_null_last: [bool; 2],
    pub has_nulls_last_clause: bool,
    /// With the fraction `$2`. `None` where it is not an aggregate function.
    pub percentile: Option<&'static str>,
    pub median: Option<&'static str>,
    pub standard_deviation: &'static str,
    /// Whether an expression of GROUP BY can be part of a larger one in a strict grouping mode.
    pub can_nest_group_expressions: bool,
    /// Whether one SELECT can both group and compute windows. MariaDB can lose its ORDER BY.
    pub can_window_groups: bool,
    /// Whether an aggregate's argument can hold a subquery that reads a grouped CTE. MariaDB refuses it.
    pub can_aggregate_subqueries: bool,
}

pub(super) struct DateParser {
    /// Parses `$1` by the format `$2`.
    pub date: &'static str,
    /// Parses `$1` by the format `$2`, or by `$3` where it has no time of day.
    pub timestamp: &'static str,
    /// The engine's directives for `YYYY`, `YY`, `Mon`, `MM` and `DD`.
    pub date_directives: [&'static str; 5],
    /// Hours and minutes on the 24-hour and the 12-hour clock, then seconds, then AM or PM.
    pub time_directives: [&'static str; 4],
}
