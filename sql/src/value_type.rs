use serde::Serialize;

/// The kinds of value that every engine's own types come down to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ValueType {
    Integer,
    Real,
    Decimal,
    Boolean,
    Text,
    Blob,
    Date,
    Time,
    Timestamp,
    Interval,
    Uuid,
    Json,
    Array,
    /// Anything else, or a SQLite column with no type or several.
    Unknown,
}

impl ValueType {
    /// From a type's name in any of the engines.
    pub fn named(declared: &str) -> Self {
        let declared = declared.to_ascii_lowercase();
        let word = declared.trim_start_matches("unsigned ").split(['(', ' ']).next().unwrap_or_default();
        let is_integer = word.trim_end_matches(char::is_numeric).ends_with("int") && !word.ends_with("point");
        match word {
            _ if declared.ends_with(']') => Self::Array,
            _ if is_integer || word.ends_with("integer") => Self::Integer,
            "year" | "oid" | "big" => Self::Integer,
            "real" | "float" | "float4" | "float8" | "double" => Self::Real,
            "decimal" | "numeric" | "number" | "dec" => Self::Decimal,
            "bool" | "boolean" => Self::Boolean,
            "date" => Self::Date,
            "time" | "timetz" => Self::Time,
            "interval" => Self::Interval,
            "uuid" => Self::Uuid,
            "json" | "jsonb" => Self::Json,
            "enum" | "set" | "name" | "string" | "clob" => Self::Text,
            _ if word.starts_with("timestamp") || word.starts_with("datetime") => Self::Timestamp,
            _ if word.contains("char") || word.ends_with("text") => Self::Text,
            _ if word == "bytea" || word.ends_with("blob") || word.ends_with("binary") => Self::Blob,
            _ => Self::Unknown,
        }
    }

    pub fn is_number(self) -> bool {
        matches!(self, Self::Integer | Self::Real | Self::Decimal)
    }

    pub fn is_moment(self) -> bool {
        matches!(self, Self::Date | Self::Timestamp)
    }
}
