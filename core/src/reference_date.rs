use jiff::civil::Date;
use rowcall_db::{Connector, DbError};

/// The date that relative periods count from.
#[derive(Debug, Clone, Copy)]
pub(crate) struct ReferenceDate {
    pub date: Date,
    /// Whether it was given, so that SQL which reads the database's clock may disagree with it.
    pub is_explicit: bool,
}

impl ReferenceDate {
    /// Defaults to the database's date.
    pub async fn resolve(today: Option<Date>, connector: &dyn Connector) -> Result<Self, DbError> {
        Ok(match today {
            Some(date) => Self { date, is_explicit: true },
            None => Self { date: connector.get_current_date().await?, is_explicit: false },
        })
    }
}
