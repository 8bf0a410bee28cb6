//! The ways in which SQL spells time grains, date parts and durations, as patterns over syntax trees.

use std::sync::LazyLock;

use rowcall_sql::dialect::{DUCKDB, MYSQL, POSTGRES, SQLITE};
use rowcall_sql::{Dialect, ValueType, syntax};
use sqlparser::ast::{Expr as Sql, FunctionArguments, Ident};

use super::term::strip_parentheses;
use crate::calendar::TimeUnit::{self, Day, Hour, Minute, Month, Quarter, Second, Week, Year};
use crate::plan::DatePart;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Idiom {
    /// The operand itself, as a timestamp.
    Timestamp,
    UnitLabel(TimeUnit),
    UnitStart(TimeUnit),
    YearNumber,
    YearDigits,
    Part(DatePart),
    PartDigits(DatePart, usize),
    SinceEpoch(TimeUnit),
    /// From `$1` to `$2`. If `needs_dates`, it is another number for operands with a time of day.
    Elapsed {
        unit: TimeUnit,
        is_whole: bool,
        needs_dates: bool,
    },
}

/// Spellings that mean the same in every engine that accepts them, beyond those that lowering uses.
const SHARED_SPELLINGS: &[(&str, Idiom)] = &[
    ("DATE($1)", Idiom::UnitStart(Day)),
    ("STRFTIME('%Y-%m-%d', $1)", Idiom::UnitStart(Day)),
    ("STRFTIME($1, '%Y-%m-%d')", Idiom::UnitStart(Day)),
    ("DATE_FORMAT($1, '%Y-%m-%d')", Idiom::UnitStart(Day)),
    ("TO_CHAR($1, 'YYYY-MM-DD')", Idiom::UnitStart(Day)),
    ("SUBSTR($1, 1, 10)", Idiom::UnitStart(Day)),
    ("DATE($1, 'weekday 0', '-6 days')", Idiom::UnitStart(Week)),
    ("STRFTIME('%Y-%m-01', $1)", Idiom::UnitStart(Month)),
    ("DATE_FORMAT($1, '%Y-%m-01')", Idiom::UnitStart(Month)),
    ("SUBSTR($1, 1, 7)", Idiom::UnitLabel(Month)),
    ("LEFT($1, 7)", Idiom::UnitLabel(Month)),
    ("STRFTIME('%Y', $1) || '-Q' || ((STRFTIME('%m', $1) + 2) / 3)", Idiom::UnitLabel(Quarter)),
    ("STRFTIME('%Y', $1) || '-Q' || ((CAST(STRFTIME('%m', $1) AS INTEGER) + 2) / 3)", Idiom::UnitLabel(Quarter)),
    ("STRFTIME('%Y', $1)", Idiom::YearDigits),
    ("STRFTIME($1, '%Y')", Idiom::YearDigits),
    ("DATE_FORMAT($1, '%Y')", Idiom::YearDigits),
    ("TO_CHAR($1, 'YYYY')", Idiom::YearDigits),
    ("SUBSTR($1, 1, 4)", Idiom::YearDigits),
    ("STRFTIME('%m', $1)", Idiom::PartDigits(DatePart::Month, 2)),
    ("STRFTIME($1, '%m')", Idiom::PartDigits(DatePart::Month, 2)),
    ("DATE_FORMAT($1, '%m')", Idiom::PartDigits(DatePart::Month, 2)),
    ("TO_CHAR($1, 'MM')", Idiom::PartDigits(DatePart::Month, 2)),
    ("SUBSTR($1, 6, 2)", Idiom::PartDigits(DatePart::Month, 2)),
    ("STRFTIME('%d', $1)", Idiom::PartDigits(DatePart::DayOfMonth, 2)),
    ("STRFTIME('%H', $1)", Idiom::PartDigits(DatePart::Hour, 2)),
    ("STRFTIME('%w', $1)", Idiom::PartDigits(DatePart::Weekday, 1)),
    ("DAYOFMONTH($1)", Idiom::Part(DatePart::DayOfMonth)),
    ("JULIANDAY($1)", Idiom::SinceEpoch(Day)),
    ("UNIXEPOCH($1)", Idiom::SinceEpoch(Second)),
    ("STRFTIME('%s', $1)", Idiom::SinceEpoch(Second)),
    ("EXTRACT(EPOCH FROM $1)", Idiom::SinceEpoch(Second)),
    ("EPOCH($1)", Idiom::SinceEpoch(Second)),
    ("EXTRACT(EPOCH FROM $2 - $1)", count(Second, false, false)),
    ("EPOCH($2 - $1)", count(Second, false, false)),
    ("DATEDIFF($2, $1)", count(Day, true, false)),
    ("DATEDIFF('day', $1, $2)", count(Day, true, false)),
    ("DATE_DIFF('day', $1, $2)", count(Day, true, false)),
    ("TIMESTAMPDIFF(MINUTE, $1, $2)", count(Minute, true, false)),
    ("TIMESTAMPDIFF(HOUR, $1, $2)", count(Hour, true, false)),
    ("TIMESTAMPDIFF(DAY, $1, $2)", count(Day, true, true)),
    ("EXTRACT(YEAR FROM AGE($2, $1))", count(Year, true, true)),
    ("DATE_PART('year', AGE($2, $1))", count(Year, true, true)),
];

const fn count(unit: TimeUnit, is_whole: bool, needs_dates: bool) -> Idiom {
    Idiom::Elapsed { unit, is_whole, needs_dates }
}

/// A dialect's name and its patterns, largest first.
type DialectPatterns = (&'static str, Vec<(Pattern, Idiom)>);

static PATTERNS: LazyLock<[DialectPatterns; 4]> =
    LazyLock::new(|| [&SQLITE, &POSTGRES, &MYSQL, &DUCKDB].map(|dialect| (dialect.name, list_patterns(dialect))));

/// A syntax tree without parentheses, spans or the case of names.
#[derive(PartialEq)]
pub struct Pattern {
    head: String,
    children: Vec<Pattern>,
}

impl Pattern {
    pub fn new(sql: &Sql) -> Self {
        let (head, children) = decompose(sql);
        Self { head, children: children.into_iter().map(Self::new).collect() }
    }

    fn count_nodes(&self) -> usize {
        1 + self.children.iter().map(Self::count_nodes).sum::<usize>()
    }

    fn bind<'q>(&self, sql: &'q Sql, operands: &mut [Option<&'q Sql>; 2]) -> bool {
        let sql = strip_parentheses(sql);
        if let Some(index) = ["$1", "$2"].iter().position(|placeholder| self.head == *placeholder) {
            return *operands[index].get_or_insert(sql) == sql;
        }
        let (head, children) = decompose(sql);
        self.bind_parts(&head, &children, operands)
    }

    fn bind_parts<'q>(&self, head: &str, children: &[&'q Sql], operands: &mut [Option<&'q Sql>; 2]) -> bool {
        self.head == head
            && self.children.len() == children.len()
            && self.children.iter().zip(children).all(|(pattern, child)| pattern.bind(child, operands))
    }
}

pub struct IdiomMatch<'q> {
    pub idiom: Idiom,
    pub operands: Vec<&'q Sql>,
    /// Whether SQLite's `unixepoch` modifier follows the operand.
    pub reads_unix_seconds: bool,
}

pub fn match_idiom<'q>(dialect: &Dialect, sql: &'q Sql) -> Option<IdiomMatch<'q>> {
    let (head, mut children) = decompose(sql);
    let modifier = children.iter().position(|child| dialect.text_of(child).is_some_and(|text| text == "unixepoch"));
    let reads_unix_seconds = modifier.map(|index| children.remove(index)).is_some();
    let (_, patterns) = PATTERNS.iter().find(|(name, _)| *name == dialect.name)?;
    patterns.iter().find_map(|(pattern, idiom)| {
        let mut operands = [None; 2];
        let is_match = pattern.bind_parts(&head, &children, &mut operands);
        is_match.then(|| IdiomMatch {
            idiom: *idiom,
            operands: operands.into_iter().flatten().collect(),
            reads_unix_seconds,
        })
    })
}

/// Whether `end - start` counts the days between two dates.
pub fn can_subtract_dates(dialect: &Dialect) -> bool {
    let [start, end] = create_placeholders();
    matches!(dialect.count_days(&start, &end), Sql::BinaryOp { .. })
}

fn create_placeholders() -> [Sql; 2] {
    ["$1", "$2"].map(|name| Sql::Identifier(Ident::new(name)))
}

fn list_patterns(dialect: &Dialect) -> Vec<(Pattern, Idiom)> {
    let [first, second] = &create_placeholders();
    let mut spellings = vec![
        (dialect.cast_timestamp(first), Idiom::Timestamp),
        (dialect.label_time(first, Year), Idiom::YearNumber),
        (dialect.count_seconds(first, second), count(Second, false, false)),
        (dialect.count_months(first, second), count(Month, true, true)),
        (dialect.count_years(first, second), count(Year, true, true)),
    ];
    let mut written: Vec<_> = SHARED_SPELLINGS.iter().map(|(text, idiom)| ((*text).to_owned(), *idiom)).collect();
    if !dialect.types_values_not_columns {
        written.push(("CAST($1 AS DATE)".into(), Idiom::UnitStart(Day)));
    } else {
        spellings.push((dialect.count_days(first, second), count(Day, true, true)));
    }
    for unit in TimeUnit::ALL.into_iter().skip(1) {
        spellings.push((dialect.truncate_time(first, unit), Idiom::UnitStart(unit)));
        spellings.push((dialect.label_time(first, unit), Idiom::UnitLabel(unit)));
        written.push((format!("DATE_TRUNC('{}', $1)", unit.name()), Idiom::UnitStart(unit)));
    }
    let parts = [DatePart::Hour, DatePart::Weekday, DatePart::DayOfMonth, DatePart::Month, DatePart::Quarter];
    let numbers = ["hour", "dow", "day", "month", "quarter"].into_iter().zip(parts.map(Idiom::Part));
    for (name, idiom) in numbers.chain([("year", Idiom::YearNumber)]) {
        let forms = [format!("EXTRACT({name} FROM $1)"), format!("DATE_PART('{name}', $1)"), format!("{name}($1)")];
        written.extend(forms.map(|text| (text, idiom)));
    }
    let parts = parts.into_iter().chain([DatePart::WeekdayName]);
    spellings.extend(parts.map(|part| (dialect.extract_part(first, part), Idiom::Part(part))));
    spellings
        .extend(written.iter().filter_map(|(text, idiom)| Some((syntax::parse_expression(dialect, text)?, *idiom))));
    let mut patterns: Vec<_> = spellings.iter().map(|(sql, idiom)| (Pattern::new(sql), *idiom)).collect();
    patterns.sort_by_key(|(pattern, _)| std::cmp::Reverse(pattern.count_nodes()));
    patterns
}

/// What kind of node `sql` is, and its operands. The head is empty for a node that no pattern has.
pub fn decompose(sql: &Sql) -> (String, Vec<&Sql>) {
    match strip_parentheses(sql) {
        Sql::Function(call) if call.over.is_none() && matches!(&call.args, FunctionArguments::List(_)) => {
            (format!("{}()", syntax::function_name(call)), syntax::arguments(call))
        }
        Sql::Cast { expr, data_type, .. } => {
            (format!("cast {:?}", ValueType::named(&data_type.to_string())), vec![expr])
        }
        Sql::Extract { field, expr, .. } => (format!("extract {field}").to_lowercase(), vec![expr]),
        Sql::Substring { expr, substring_from, substring_for, .. } => (
            "substr()".into(),
            [Some(expr), substring_from.as_ref(), substring_for.as_ref()]
                .into_iter()
                .flatten()
                .map(|part| &**part)
                .collect(),
        ),
        Sql::Trim { expr, trim_where: None, trim_what: None, trim_characters: None } => ("trim()".into(), vec![expr]),
        Sql::BinaryOp { left, op, right } => (op.to_string(), vec![left, right]),
        Sql::UnaryOp { op, expr } => (op.to_string(), vec![expr]),
        Sql::AtTimeZone { timestamp, time_zone } => ("at time zone".into(), vec![timestamp, time_zone]),
        Sql::Interval(interval) => (format!("interval {:?}", interval.leading_field), vec![&interval.value]),
        Sql::Case { operand, conditions, else_result, .. } => {
            let branches = conditions.iter().flat_map(|branch| [&branch.condition, &branch.result]);
            let head = format!("case {}", operand.is_some());
            (head, operand.as_deref().into_iter().chain(branches).chain(else_result.as_deref()).collect())
        }
        leaf @ (Sql::Value(_) | Sql::Identifier(_) | Sql::CompoundIdentifier(_) | Sql::TypedString(_)) => {
            // The case of a format's directives is significant.
            let text = leaf.to_string();
            (if text.contains('%') { text } else { text.to_lowercase() }, Vec::new())
        }
        _ => (String::new(), Vec::new()),
    }
}
