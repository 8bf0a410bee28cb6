//! Calendar units and half-open periods.

use jiff::civil::{Date, DateTime};
pub use rowcall_sql::dialect::TimeUnit;

/// From `start` up to but excluding `end`. A missing bound is open.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Period {
    pub start: Option<DateTime>,
    pub end: Option<DateTime>,
}

impl Period {
    pub fn new(start: DateTime, end: DateTime) -> Self {
        Self { start: Some(start), end: Some(end) }
    }

    /// The whole `unit` that contains `date`, moved by `offset` units.
    pub fn of_unit(unit: TimeUnit, date: Date, offset: i64) -> Self {
        let start = unit.add(unit.truncate(date.into()), offset);
        Self::new(start, unit.add(start, 1))
    }

    #[must_use]
    pub fn shift(self, unit: TimeUnit, count: i64) -> Self {
        Self { start: self.start.map(|start| unit.add(start, count)), end: self.end.map(|end| unit.add(end, count)) }
    }

    pub fn contains(self, time: DateTime) -> bool {
        self.start.is_none_or(|start| start <= time) && self.end.is_none_or(|end| time < end)
    }

    /// The unit of which this period is exactly one, if any.
    pub fn find_unit(self) -> Option<TimeUnit> {
        let (start, end) = self.start.zip(self.end)?;
        TimeUnit::ALL.into_iter().find(|unit| unit.truncate(start) == start && unit.add(start, 1) == end)
    }
}
