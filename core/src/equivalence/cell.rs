//! Result cells, normalised so that different spellings of one value compare equal.

use std::cmp::Ordering;

use jiff::civil::Date;
use rowcall_sql::Value;

const RELATIVE_TOLERANCE: f64 = 1e-6;
/// Floating-point noise around zero, where a relative tolerance accepts nothing.
const ABSOLUTE_TOLERANCE: f64 = 1e-9;
const MAX_ROUNDING_ERROR: f64 = 0.01;
const MAX_DECIMALS: i32 = 9;
const YEARS: std::ops::Range<i64> = 1900..2200;

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Cell {
    Null,
    /// Also a period that starts on 1 January, as its year.
    Integer(i64),
    Real(f64),
    /// The first day of any other period.
    Period(Date),
    Text(String),
}

impl Cell {
    pub fn from_value(value: &Value) -> Self {
        match value {
            Value::Null => Self::Null,
            Value::Integer(number) => Self::Integer(*number),
            Value::Real(number) => Self::Real(*number),
            Value::Boolean(flag) => Self::Integer(i64::from(*flag)),
            Value::Text(text) | Value::Decimal(text) => Self::from_text(text.trim()),
            Value::Blob(_) => Self::Text(value.to_string()),
        }
    }

    fn from_text(text: &str) -> Self {
        let is_numeral = text.bytes().all(|byte| byte.is_ascii_digit() || matches!(byte, b'.' | b'-'));
        match parse_period_start(text) {
            Some(start) if (start.month(), start.day()) == (1, 1) => Self::Integer(start.year().into()),
            Some(start) => Self::Period(start),
            None if is_numeral && let Ok(number) = text.parse() => Self::Integer(number),
            None if is_numeral && let Ok(number) = text.parse() => Self::Real(number),
            None => Self::Text(text.to_owned()),
        }
    }

    pub fn as_f64(&self) -> Option<f64> {
        match self {
            Self::Integer(number) => Some(*number as f64),
            Self::Real(number) => Some(*number),
            _ => None,
        }
    }

    pub fn as_period_start(&self) -> Option<Date> {
        match self {
            Self::Integer(year) if YEARS.contains(year) => Date::new(*year as i16, 1, 1).ok(),
            Self::Period(start) => Some(*start),
            _ => None,
        }
    }

    /// A total order, in which rounding a number never moves it past another.
    pub fn compare(&self, other: &Self) -> Ordering {
        let get_rank = |cell: &Self| match cell {
            Self::Null => 0,
            Self::Integer(_) | Self::Real(_) => 1,
            Self::Period(_) => 2,
            Self::Text(_) => 3,
        };
        match (self, other, self.as_f64().zip(other.as_f64())) {
            (Self::Integer(left), Self::Integer(right), _) => left.cmp(right),
            (Self::Period(left), Self::Period(right), _) => left.cmp(right),
            (Self::Text(left), Self::Text(right), _) => left.cmp(right),
            (.., Some((left, right))) => left.total_cmp(&right),
            _ => get_rank(self).cmp(&get_rank(other)),
        }
    }

    /// Equal up to floating-point error. Two integers, such as ids or counts, must be identical.
    pub fn is_close_to(&self, other: &Self) -> bool {
        match (self, other, self.as_f64().zip(other.as_f64())) {
            (Self::Integer(_), Self::Integer(_), _) | (.., None) => self == other,
            (.., Some((left, right))) => {
                let tolerance = RELATIVE_TOLERANCE * left.abs().min(right.abs()) + ABSOLUTE_TOLERANCE;
                left == right || (left - right).abs() <= tolerance
            }
        }
    }

    pub fn is_equivalent_to(&self, other: &Self) -> bool {
        let numbers = self.as_f64().zip(other.as_f64());
        self.is_close_to(other)
            || numbers.is_some_and(|(left, right)| is_rounding_of(left, right) || is_rounding_of(right, left))
    }
}

fn is_rounding_of(rounded: f64, exact: f64) -> bool {
    let error = (rounded - exact).abs();
    let is_whole = |number: f64| (number - number.round()).abs() <= 1e-13 * number.abs();
    let mut scales = (0..=MAX_DECIMALS).map(|decimals| 10_f64.powi(decimals));
    error <= MAX_ROUNDING_ERROR * exact.abs()
        && scales.find(|scale| is_whole(rounded * scale)).is_some_and(|scale| error * scale <= 0.5 + 1e-6)
}

/// Parses `2026-03-01`, `2026-03`, `2026-Q2`, `2026-H1` or a timestamp at midnight.
fn parse_period_start(text: &str) -> Option<Date> {
    let (year, rest) = text.split_once('-').filter(|(year, _)| year.len() == 4)?;
    let parse_first_month = |index: &str, month_count: i8| {
        index.parse::<i8>().ok().filter(|index| (1..=4).contains(index)).map(|index| (index - 1) * month_count + 1)
    };
    let (month, day) = match rest.as_bytes() {
        [b'Q', _] => (parse_first_month(&rest[1..], 3)?, 1),
        [b'H', _] => (parse_first_month(&rest[1..], 6)?, 1),
        [_, _] => (rest.parse().ok()?, 1),
        [_, _, b'-', _, _, ..] if is_midnight(rest.get(5..)?) => (rest[..2].parse().ok()?, rest[3..5].parse().ok()?),
        _ => return None,
    };
    Date::new(year.parse().ok()?, month, day).ok()
}

/// `suffix` is what follows the date in a timestamp. Any UTC offset is ignored.
fn is_midnight(suffix: &str) -> bool {
    let time = suffix.strip_prefix([' ', 'T']).and_then(|time| time.split(['+', '-', 'Z']).next());
    suffix.is_empty()
        || time.is_some_and(|time| time.starts_with("00:00") && time.bytes().all(|byte| b"0:.".contains(&byte)))
}
