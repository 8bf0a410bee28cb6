//! SQLite's optional functions for mathematics and percentiles, as SQLite defines them.
//!
//! The bundled library has them only under build flags, which `cargo install` would not pass on.

use rusqlite::functions::{Aggregate, Context, FunctionFlags, WindowAggregate};
use rusqlite::types::{Value, ValueRef};
use rusqlite::{Connection, Error, Result};

type OfOne = fn(f64) -> f64;
type OfTwo = fn(f64, f64) -> f64;

const ROUNDING: [(&str, OfOne); 4] =
    [("ceil", f64::ceil), ("ceiling", f64::ceil), ("floor", f64::floor), ("trunc", f64::trunc)];

/// SQLite turns NaN into NULL.
const OF_ONE: [(&str, OfOne); 20] = [
    ("acos", f64::acos),
    ("acosh", f64::acosh),
    ("asin", f64::asin),
    ("asinh", f64::asinh),
    ("atan", f64::atan),
    ("atanh", f64::atanh),
    ("cos", f64::cos),
    ("cosh", f64::cosh),
    ("degrees", f64::to_degrees),
    ("exp", f64::exp),
    ("ln", |x| positive(x).ln()),
    ("log", |x| positive(x).log10()),
    ("log10", |x| positive(x).log10()),
    ("log2", |x| positive(x).log2()),
    ("radians", f64::to_radians),
    ("sin", f64::sin),
    ("sinh", f64::sinh),
    ("sqrt", f64::sqrt),
    ("tan", f64::tan),
    ("tanh", f64::tanh),
];

const OF_TWO: [(&str, OfTwo); 5] = [
    ("atan2", f64::atan2),
    ("log", |base, x| positive(x).ln() / positive(base.ln())),
    ("mod", |x, y| x % y),
    ("pow", f64::powf),
    ("power", f64::powf),
];

pub(super) fn register(connection: &Connection) -> Result<()> {
    let pure = FunctionFlags::SQLITE_UTF8 | FunctionFlags::SQLITE_DETERMINISTIC | FunctionFlags::SQLITE_INNOCUOUS;
    connection.create_scalar_function("pi", 0, pure, |_| Ok(std::f64::consts::PI))?;
    for (name, round) in ROUNDING {
        connection.create_scalar_function(name, 1, pure, move |call| {
            Ok(match numeric(call.get_raw(0)) {
                Value::Real(number) => Value::Real(round(number)),
                whole_or_null => whole_or_null,
            })
        })?;
    }
    for (name, function) in OF_ONE {
        connection.create_scalar_function(name, 1, pure, move |call| Ok(argument(call, 0).map(function)))?;
    }
    for (name, function) in OF_TWO {
        connection.create_scalar_function(name, 2, pure, move |call| {
            Ok(argument(call, 0).zip(argument(call, 1)).map(|(x, y)| function(x, y)))
        })?;
    }
    for (name, arguments, top, interpolates) in [
        ("median", 1, 1.0, true),
        ("percentile", 2, 100.0, true),
        ("percentile_cont", 2, 1.0, true),
        ("percentile_disc", 2, 1.0, false),
    ] {
        connection.create_window_function(name, arguments, pure, Percentile { name, top, interpolates })?;
    }
    Ok(())
}

fn positive(number: f64) -> f64 {
    if number > 0.0 { number } else { f64::NAN }
}

/// A number, also from text that spells one, or NULL.
fn numeric(value: ValueRef) -> Value {
    match value {
        ValueRef::Integer(number) => Value::Integer(number),
        ValueRef::Real(number) => Value::Real(number),
        _ => {
            let text = value.as_str().unwrap_or_default().trim();
            let real = || text.parse().ok().filter(|number: &f64| number.is_finite()).into();
            text.parse().map_or_else(|_| real(), Value::Integer)
        }
    }
}

fn argument(call: &Context, place: usize) -> Option<f64> {
    match numeric(call.get_raw(place)) {
        Value::Integer(number) => Some(number as f64),
        Value::Real(number) => Some(number),
        _ => None,
    }
}

struct Percentile {
    name: &'static str,
    /// The second argument that stands for the largest value.
    top: f64,
    interpolates: bool,
}

struct Group {
    fraction: f64,
    values: Vec<f64>,
}

impl Percentile {
    fn misuse(&self, problem: &str) -> Error {
        Error::UserFunctionError(format!("{}() {problem}", self.name).into())
    }

    fn fraction(&self, call: &Context) -> Result<f64> {
        let fraction = if call.len() == 1 { Some(0.5) } else { argument(call, 1).map(|given| given / self.top) };
        let outside = || self.misuse(&format!("takes a second argument from 0 to {}", self.top));
        fraction.filter(|fraction| (0.0..=1.0).contains(fraction)).ok_or_else(outside)
    }
}

impl Aggregate<Group, Option<f64>> for Percentile {
    fn init(&self, call: &mut Context) -> Result<Group> {
        Ok(Group { fraction: self.fraction(call)?, values: Vec::new() })
    }

    fn step(&self, call: &mut Context, group: &mut Group) -> Result<()> {
        if self.fraction(call)? != group.fraction {
            return Err(self.misuse("takes the same second argument for every row"));
        }
        match argument(call, 0).filter(|number| number.is_finite()) {
            Some(number) => group.values.push(number),
            None if call.get_raw(0) == ValueRef::Null => {}
            None => return Err(self.misuse("takes only finite numbers")),
        }
        Ok(())
    }

    fn finalize(&self, _: &mut Context, mut group: Option<Group>) -> Result<Option<f64>> {
        self.value(group.as_mut())
    }
}

impl WindowAggregate<Group, Option<f64>> for Percentile {
    fn value(&self, group: Option<&mut Group>) -> Result<Option<f64>> {
        let Some(Group { fraction, values }) = group.filter(|group| !group.values.is_empty()) else { return Ok(None) };
        // This sort is linear where a window has moved by only a few rows.
        values.sort_by(f64::total_cmp);
        let place = *fraction * (values.len() - 1) as f64;
        let (below, above) = (values[place as usize], values[place.ceil() as usize]);
        Ok(Some(if self.interpolates { below + (above - below) * place.fract() } else { below }))
    }

    fn inverse(&self, call: &mut Context, group: &mut Group) -> Result<()> {
        let leaving = argument(call, 0);
        if let Some(place) = group.values.iter().position(|value| Some(*value) == leaving) {
            group.values.remove(place);
        }
        Ok(())
    }
}
