//! A lifted expression, with the type that the engine gives its SQL.

use rowcall_sql::ColumnId;
use rowcall_sql::dialect::TimeStorage;
use sqlparser::ast::Expr as Sql;

use super::joins::create_column;
use super::{Lifter, Result, ensure};
use crate::calendar::TimeUnit;
use crate::lower::value::Kind as StoredKind;
use crate::plan::Expr;

#[derive(Debug, Clone, PartialEq)]
pub struct Term {
    pub expr: Expr,
    pub kind: Kind,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Kind {
    /// A number that may be an integer, so that dividing it may truncate.
    Integer,
    Fraction,
    Text,
    Boolean,
    Time(TimeStorage),
    /// The label of a unit, such as `2026-03`.
    UnitLabel(TimeUnit),
    /// The first date or time of a unit.
    UnitStart(TimeUnit),
    /// A year or a date part, as text of this many digits.
    Digits(usize),
    /// A count of this unit since an epoch. The expression is the time itself.
    SinceEpoch(TimeUnit),
    /// A column that lowering converts wherever it is used as a number, which the engine does differently or not at all.
    Encoded(StoredKind),
    /// Lowering leaves it as it is.
    Unknown,
}

impl Term {
    pub fn new(expr: Expr, kind: Kind) -> Self {
        Self { expr, kind }
    }

    pub fn is_number(&self) -> bool {
        matches!(self.kind, Kind::Integer | Kind::Fraction | Kind::Unknown)
    }

    pub fn is_literal(&self) -> bool {
        matches!(self.expr, Expr::Number(_) | Expr::Text(_) | Expr::Boolean(_) | Expr::Time(_))
    }

    /// As an operand of arithmetic.
    pub fn into_number(self) -> Result<Self> {
        if matches!(self.kind, Kind::Digits(_) | Kind::Boolean) {
            return Ok(Self { kind: Kind::Integer, ..self });
        }
        ensure(self.is_number(), "arithmetic on a value that is not a number")?;
        Ok(self)
    }

    /// For a NULL test or a count. Lowering reads a time's placeholder as NULL.
    pub fn into_nullable(self) -> Result<Expr> {
        let has_placeholder = matches!(&self.kind, Kind::Time(storage) if storage.layout.null_placeholder.is_some());
        ensure(!has_placeholder, "a time column that has a placeholder for NULL")?;
        Ok(self.expr)
    }

    /// Fails unless the engine sorts it as lowering does.
    pub fn into_sortable(self) -> Result<Expr> {
        let is_sortable = match &self.kind {
            Kind::Time(storage) => storage.is_sortable(),
            kind => !matches!(kind, Kind::Encoded(StoredKind::Numeral(_))),
        };
        ensure(is_sortable, "numbers or times sorted as text")?;
        self.into_nullable()
    }
}

impl Lifter<'_> {
    pub(super) fn create_column_term(&self, source: usize, column: ColumnId) -> Term {
        let kind = match StoredKind::of_column(self.schema, column) {
            StoredKind::Number { may_be_integer: true, .. } => Kind::Integer,
            StoredKind::Number { .. } => Kind::Fraction,
            StoredKind::Text => Kind::Text,
            StoredKind::Boolean => Kind::Boolean,
            StoredKind::Time(storage) => Kind::Time(storage),
            StoredKind::Unknown => Kind::Unknown,
            other => Kind::Encoded(other),
        };
        Term::new(create_column(source, column), kind)
    }

    /// For a result column or a group key, which lowering gives as it is stored.
    pub(super) fn convert_to_output(&self, term: Term) -> Result<Expr> {
        let is_converted = matches!(&term.expr, Expr::Column(reference) if term.is_number()
            && matches!(self.create_column_term(0, reference.column).kind, Kind::Encoded(_) | Kind::Boolean));
        ensure(!is_converted && !matches!(term.kind, Kind::SinceEpoch(_)), "a converted column as a result column")?;
        Ok(term.expr)
    }
}

pub fn strip_parentheses(sql: &Sql) -> &Sql {
    if let Sql::Nested(inner) = sql { strip_parentheses(inner) } else { sql }
}

/// The value of a literal number.
pub fn get_number(expr: &Expr) -> Option<f64> {
    if let Expr::Number(numeral) = expr { numeral.parse().ok() } else { None }
}
