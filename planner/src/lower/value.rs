//! A lowered expression with its type, and the conversions between types.

use rowcall_schema::{Format, SchemaContext};
use rowcall_sql::dialect::{TimeStorage, create_number};
use rowcall_sql::{ColumnId, Dialect, ValueType};
use sqlparser::ast::{self, Expr as Sql};

const NUMBER_DECORATIONS: [char; 5] = ['$', '€', '£', '%', ','];

#[derive(Debug, Clone)]
pub struct Value {
    pub sql: Sql,
    pub kind: Kind,
    pub is_nullable: bool,
    /// Its name as a column of a CTE.
    pub name: String,
    /// Whether it is a computed key of its SELECT's GROUP BY.
    pub is_group_expression: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Kind {
    Number {
        may_be_integer: bool,
        may_be_float: bool,
    },
    Text,
    /// A number as text, with the characters to remove from it.
    Numeral(Vec<char>),
    /// Digits that are zero-padded to a width.
    Code(usize),
    Boolean,
    /// Text for true and for false.
    Flag(String, String),
    Enum(ColumnId),
    Time(TimeStorage),
    Duration,
    /// PostgreSQL's type, which few numeric functions accept.
    Money,
    Unknown,
}

impl Kind {
    pub const INTEGER: Self = Self::Number { may_be_integer: true, may_be_float: false };
    pub const DECIMAL: Self = Self::Number { may_be_integer: false, may_be_float: false };
    pub const FLOAT: Self = Self::Number { may_be_integer: false, may_be_float: true };
    pub const ANY_NUMBER: Self = Self::Number { may_be_integer: true, may_be_float: true };

    pub fn of_column(schema: &SchemaContext, id: ColumnId) -> Self {
        let (column, profile) = (&schema.catalog[id], schema.profile(id));
        let is_dynamic = schema.dialect().types_values_not_columns;
        if let Some(storage) = schema.get_time_storage(id) {
            return Self::Time(storage);
        }
        match (&profile.format, column.value_type()) {
            _ if !column.enum_values.is_empty() => Self::Enum(id),
            (Some(Format::NumberAsText), _) => Self::Numeral(Vec::new()),
            (Some(Format::DecoratedNumber), _) => {
                let is_used = |c: &char| *c == ',' || profile.examples.iter().any(|example| example.contains(*c));
                Self::Numeral(NUMBER_DECORATIONS.into_iter().filter(is_used).collect())
            }
            (Some(Format::ZeroPadded { width }), _) => Self::Code(*width),
            (Some(Format::Flag { yes, no }), _) => Self::Flag(yes.clone(), no.clone()),
            (_, ValueType::Boolean) if let (true, [first, second]) = (profile.holds_text(), &profile.examples[..]) => {
                let (yes, no) = if parse_truth(first) == Some(true) { (first, second) } else { (second, first) };
                Self::Flag(yes.clone(), no.clone())
            }
            (_, ValueType::Boolean) => Self::Boolean,
            (_, ValueType::Integer) => Self::INTEGER,
            (_, ValueType::Real) => Self::FLOAT,
            (_, ValueType::Decimal) if !is_dynamic => Self::DECIMAL,
            (_, ValueType::Text) => Self::Text,
            (_, ValueType::Time | ValueType::Interval) if !is_dynamic || profile.holds_text() => Self::Duration,
            _ if is_dynamic && profile.holds_text() => Self::Text,
            _ if is_dynamic && profile.has_values() => Self::ANY_NUMBER,
            _ if !is_dynamic && column.declared_type == "money" => Self::Money,
            _ => Self::Unknown,
        }
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Number { .. })
    }

    pub fn may_be_integer(&self) -> bool {
        !matches!(self, Self::Number { may_be_integer: false, .. })
    }

    pub fn may_be_float(&self) -> bool {
        !matches!(self, Self::Number { may_be_float: false, .. })
    }
}

pub fn parse_truth(text: &str) -> Option<bool> {
    match text.trim().to_lowercase().as_str() {
        "true" | "t" | "yes" | "y" | "1" => Some(true),
        "false" | "f" | "no" | "n" | "0" => Some(false),
        _ => None,
    }
}

impl Value {
    pub fn new(sql: Sql, kind: Kind, is_nullable: bool) -> Self {
        Self { sql, kind, is_nullable, name: "value".into(), is_group_expression: false }
    }

    pub fn create_boolean(truth: bool) -> Self {
        Self::new(Sql::value(ast::Value::Boolean(truth)), Kind::Boolean, false)
    }

    pub fn create_integer(number: i64) -> Self {
        Self::new(create_number(number), Kind::INTEGER, false)
    }

    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// A function of this value that is NULL only where this value is.
    pub fn derive(&self, sql: Sql, kind: Kind) -> Self {
        Self { sql, kind, is_nullable: self.is_nullable, name: self.name.clone(), is_group_expression: false }
    }

    /// The form in which it can be part of a larger expression. Within a group, a key is its own minimum.
    #[must_use]
    pub fn nest(self, dialect: &Dialect) -> Self {
        match self.is_group_expression && !dialect.can_nest_group_expressions() {
            true => self.derive(dialect.fill_template("MIN($1)", &[&self.sql]), self.kind.clone()),
            false => self,
        }
    }

    /// A duration becomes seconds, and a boolean or a flag becomes 1 or 0.
    #[must_use]
    pub fn into_number(self, dialect: &Dialect) -> Self {
        let (sql, kind) = match &self.kind {
            Kind::Number { .. } | Kind::Time(_) | Kind::Unknown => return self,
            Kind::Boolean => return self.derive(dialect.convert_boolean(&self.sql), Kind::INTEGER),
            Kind::Money => {
                return self.derive(dialect.fill_template("CAST($1 AS NUMERIC)", &[&self.sql]), Kind::DECIMAL);
            }
            Kind::Duration => return self.derive(dialect.convert_duration(&self.sql), Kind::ANY_NUMBER),
            Kind::Flag(yes, no) => {
                let arguments = [&self.sql, &dialect.literal(yes), &dialect.literal(no)];
                (dialect.fill_template("CASE $1 WHEN $2 THEN 1 WHEN $3 THEN 0 END", &arguments), Kind::INTEGER)
            }
            Kind::Numeral(decorations) => (dialect.convert_decorated_numeral(&self.sql, decorations), Kind::ANY_NUMBER),
            Kind::Text | Kind::Code(_) => (dialect.convert_numeral(&self.sql), Kind::ANY_NUMBER),
            Kind::Enum(_) => (dialect.convert_numeral(&dialect.cast_text(&self.sql)), Kind::ANY_NUMBER),
        };
        Self { is_nullable: true, ..self.derive(sql, kind) }
    }

    #[must_use]
    pub fn into_text(self, dialect: &Dialect) -> Self {
        let is_text = match &self.kind {
            Kind::Text | Kind::Numeral(_) | Kind::Code(_) | Kind::Flag(..) => true,
            Kind::Time(storage) => storage.layout.is_text,
            _ => false,
        };
        self.derive(
            if is_text || !dialect.is_strict { self.sql.clone() } else { dialect.cast_text(&self.sql) },
            Kind::Text,
        )
    }

    /// The form whose order is that of the number or the time that it stands for.
    #[must_use]
    pub fn into_sortable(self, dialect: &Dialect) -> Self {
        match &self.kind {
            Kind::Numeral(_) => self.nest(dialect).into_number(dialect),
            Kind::Time(storage) if !storage.is_sortable() => self.nest(dialect).normalize_time(dialect),
            Kind::Time(storage) if storage.layout.null_placeholder.is_some() => {
                self.nest(dialect).nullify_placeholder(dialect)
            }
            _ => self,
        }
    }
}
