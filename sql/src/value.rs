use std::fmt;

use rowcall_kernels::consistency::Fingerprinter;
use serde::{Serialize, Serializer};

use crate::ValueType;

/// JavaScript reads larger integers wrongly.
const MAX_EXACT_JSON_INTEGER: u64 = (1 << 53) - 1;

#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    Null,
    Integer(i64),
    Real(f64),
    /// An exact number, in the database's own digits.
    Decimal(String),
    Boolean(bool),
    /// Also dates, JSON and all else that the database writes out itself.
    Text(String),
    Blob(Vec<u8>),
}

impl Value {
    /// Reads what a database wrote for a value of this type.
    pub fn from_text(kind: ValueType, bytes: &[u8]) -> Self {
        let text = String::from_utf8_lossy(bytes);
        let is_numeral = || text.parse::<f64>().is_ok();
        match kind {
            ValueType::Integer if let Ok(number) = text.parse() => Self::Integer(number),
            ValueType::Real if let Ok(number) = text.parse() => Self::Real(number),
            ValueType::Integer | ValueType::Decimal if is_numeral() => Self::Decimal(text.into_owned()),
            ValueType::Boolean => Self::Boolean(text.starts_with('t')),
            _ => Self::Text(text.into_owned()),
        }
    }

    pub fn value_type(&self) -> Option<ValueType> {
        match self {
            Self::Null => None,
            Self::Integer(_) => Some(ValueType::Integer),
            Self::Real(_) => Some(ValueType::Real),
            Self::Decimal(_) => Some(ValueType::Decimal),
            Self::Boolean(_) => Some(ValueType::Boolean),
            Self::Text(_) => Some(ValueType::Text),
            Self::Blob(_) => Some(ValueType::Blob),
        }
    }

    pub fn is_number(&self) -> bool {
        self.value_type().is_some_and(ValueType::is_number)
    }

    pub fn as_f64(&self) -> Option<f64> {
        match self {
            Self::Integer(number) => Some(*number as f64),
            Self::Real(number) => Some(*number),
            Self::Decimal(digits) => digits.parse().ok(),
            _ => None,
        }
    }

    pub fn bytes_in_memory(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Text(text) | Self::Decimal(text) => text.len(),
                Self::Blob(bytes) => bytes.len(),
                _ => 0,
            }
    }

    /// Equal for the same answer: 2 and 2.0, or two sums added up in another order.
    pub fn comparison_hash(&self) -> u64 {
        match self {
            Self::Null => Fingerprinter::hash_cell(0, &[]),
            Self::Integer(number) => Fingerprinter::hash_cell(1, &number.to_le_bytes()),
            Self::Real(number) => {
                // Drops the last 12 of 52 bits, where rounding errors gather.
                let rounded = f64::from_bits(number.to_bits().saturating_add(0x800) & !0xfff);
                match [*number, rounded].into_iter().find(|number| number.fract() == 0.0 && number.abs() < 9e18) {
                    Some(whole) => Self::Integer(whole as i64).comparison_hash(),
                    None => Fingerprinter::hash_cell(2, &rounded.to_le_bytes()),
                }
            }
            Self::Boolean(truth) => Self::Integer(i64::from(*truth)).comparison_hash(),
            Self::Decimal(digits) => {
                let whole = digits
                    .split_once('.')
                    .map_or(Some(&**digits), |(whole, rest)| rest.bytes().all(|digit| digit == b'0').then_some(whole));
                match (whole.map(str::parse), digits.parse()) {
                    (Some(Ok(whole)), _) => Self::Integer(whole).comparison_hash(),
                    (None, Ok(number)) => Self::Real(number).comparison_hash(),
                    _ => Fingerprinter::hash_cell(5, whole.unwrap_or(digits).as_bytes()),
                }
            }
            Self::Text(text) => Fingerprinter::hash_cell(3, text.as_bytes()),
            Self::Blob(bytes) => Fingerprinter::hash_cell(4, bytes),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Null => formatter.write_str("NULL"),
            Self::Integer(number) => write!(formatter, "{number}"),
            Self::Real(number) if number.is_infinite() => {
                formatter.write_str(if *number > 0.0 { "Infinity" } else { "-Infinity" })
            }
            Self::Real(number) => write!(formatter, "{number:?}"),
            Self::Boolean(truth) => write!(formatter, "{truth}"),
            Self::Text(text) | Self::Decimal(text) => formatter.write_str(text),
            Self::Blob(bytes) => {
                formatter.write_str("\\x")?;
                bytes.iter().try_for_each(|byte| write!(formatter, "{byte:02x}"))
            }
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_none(),
            Self::Integer(number) if number.unsigned_abs() <= MAX_EXACT_JSON_INTEGER => {
                serializer.serialize_i64(*number)
            }
            Self::Real(number) if number.is_finite() => serializer.serialize_f64(*number),
            Self::Boolean(truth) => serializer.serialize_bool(*truth),
            Self::Text(text) => serializer.serialize_str(text),
            _ => serializer.collect_str(self),
        }
    }
}
