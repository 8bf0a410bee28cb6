//! The `today` parameter, which every interface parses in the same way.

use jiff::civil::Date;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

/// Leaves room for date arithmetic in every engine.
const YEARS: std::ops::RangeInclusive<i16> = 1900..=2999;
const EXPECTED_FORMAT: &str = "today must be a valid date written as YYYY-MM-DD, in the years 1900 to 2999";

pub fn parse_today(text: &str) -> Result<Date, &'static str> {
    text.parse()
        .ok()
        .filter(|date: &Date| date.to_string() == text && YEARS.contains(&date.year()))
        .ok_or(EXPECTED_FORMAT)
}

/// For `deserialize_with`, on an optional string.
pub fn deserialize_today<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Date>, D::Error> {
    Option::<String>::deserialize(deserializer)?.map(|text| parse_today(&text).map_err(D::Error::custom)).transpose()
}

/// TOML also has dates without quotes.
pub(crate) fn deserialize_toml_today<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Date>, D::Error> {
    let text = match toml::Value::deserialize(deserializer)? {
        toml::Value::String(text) => text,
        toml::Value::Datetime(date) => date.to_string(),
        _ => return Err(D::Error::custom(EXPECTED_FORMAT)),
    };
    parse_today(&text).map(Some).map_err(D::Error::custom)
}
