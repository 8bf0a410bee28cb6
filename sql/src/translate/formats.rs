//! Format strings of `strftime`, `TO_CHAR`, `DATE_FORMAT` and T-SQL's `FORMAT`.

use sqlparser::ast::Expr;

use super::{Translator, Type, Typed};
use crate::dialect::{DatePart, Engine};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum FormatSyntax {
    Strftime,
    ToChar,
    DateFormat,
    DotNet,
}

/// One field's directive by [`FormatSyntax`], or empty where there is none. Words after the first are synonyms.
type Directives = [&'static str; 4];

const DIRECTIVES: [Directives; 22] = [
    ["%Y", "YYYY yyyy", "%Y", "yyyy"],
    ["%y", "YY yy", "%y", "yy"],
    ["%m", "MM mm", "%m", "MM"],
    ["%-m", "FMMM", "%c", "M"],
    ["%d", "DD dd", "%d", "dd"],
    ["%-d", "FMDD", "%e", "d"],
    ["%H", "HH24 hh24", "%H", "HH"],
    ["%I", "HH12 HH hh12 hh", "%h %I", "hh"],
    ["%M", "MI mi", "%i", "mm"],
    ["%S", "SS ss", "%s %S", "ss"],
    ["%p", "AM PM", "%p", "tt"],
    ["%j", "DDD", "%j", ""],
    ["%V", "IW", "%v", ""],
    ["%G", "IYYY", "%x", ""],
    ["%w", "", "%w", ""],
    ["%u", "ID", "", ""],
    ["%W", "", "", ""],
    ["%B", "FMMonth Month", "%M", "MMMM"],
    ["%b", "Mon", "%b", "MMM"],
    ["%A", "FMDay Day", "%W", "dddd"],
    ["%a", "Dy", "%a", "ddd"],
    ["", "Q", "", ""],
];
const MISSING_IN_SQLITE: [&str; 7] = ["%y", "%-m", "%-d", "%B", "%b", "%A", "%a"];
const MONTH_NAMES: &str = "January February March April May June July August September October November December";

#[derive(Clone, Copy)]
enum Piece {
    Literal(char),
    Field(&'static Directives),
}

/// `None` if `format` has a directive that is not in [`DIRECTIVES`].
fn parse_format(format: &str, syntax: FormatSyntax) -> Option<Vec<Piece>> {
    let has_percent_signs = matches!(syntax, FormatSyntax::Strftime | FormatSyntax::DateFormat);
    let clock = if syntax == FormatSyntax::Strftime { "%H:%M:%S" } else { "%H:%i:%s" };
    let format = format.replace("%F", "%Y-%m-%d").replace("%T", clock);
    let (mut pieces, mut rest, mut is_quoted) = (Vec::new(), &*format, false);
    while let Some(first) = rest.chars().next() {
        let spellings = DIRECTIVES
            .iter()
            .flat_map(|field| field[syntax as usize].split_whitespace().map(move |directive| (field, directive)));
        let found = spellings.filter(|(_, one)| !is_quoted && rest.starts_with(one)).max_by_key(|(_, one)| one.len());
        match found {
            Some((field, _)) => pieces.push(Piece::Field(field)),
            None if first == '"' && !has_percent_signs => is_quoted = !is_quoted,
            None if first == '%' || first.is_alphabetic() && !has_percent_signs && !is_quoted => return None,
            None => pieces.push(Piece::Literal(first)),
        }
        rest = &rest[found.map_or(first.len_utf8(), |(_, directive)| directive.len())..];
    }
    pieces.iter().any(|piece| matches!(piece, Piece::Field(_))).then_some(pieces)
}

impl Translator<'_> {
    pub(super) fn translate_format_call(&self, name: &str, arguments: &[&Expr]) -> Option<Typed> {
        let [time, format] = arguments else { return None };
        let format = self.dialect.text_of(format)?;
        let syntax = match (name, self.engine) {
            ("strftime", Engine::DuckDb)
            | ("to_char" | "to_date", Engine::Postgres)
            | ("date_format" | "str_to_date", Engine::MySql) => return None,
            ("to_date" | "str_to_date", _) if matches!(&*format, "YYYY-MM-DD" | "%Y-%m-%d") => {
                return Some(Type::Date.attach(self.dialect.cast_date(time)));
            }
            ("strftime", _) => FormatSyntax::Strftime,
            ("to_char", _) => FormatSyntax::ToChar,
            ("date_format", _) => FormatSyntax::DateFormat,
            ("format", _) if self.infer_type(time).is_time() => FormatSyntax::DotNet,
            _ => return None,
        };
        self.format_time(&self.read_time(time), &format, syntax)
    }

    pub(super) fn format_time(&self, time: &Typed, format: &str, syntax: FormatSyntax) -> Option<Typed> {
        let pieces = parse_format(format, syntax)?;
        let is_native = |piece: &Piece| self.write_piece(*piece).is_some();
        let mut parts = Vec::new();
        for run in pieces.chunk_by(|left, right| is_native(left) && is_native(right)) {
            let literal = |piece: &Piece| if let Piece::Literal(character) = piece { Some(*character) } else { None };
            parts.push(match (run, run.iter().map(literal).collect::<Option<String>>()) {
                (_, Some(text)) => self.dialect.literal(&text),
                ([piece @ Piece::Field(field)], _) if !is_native(piece) => self.compute_field(time, field)?,
                _ => {
                    let format = run.iter().map(|piece| self.write_piece(*piece)).collect::<Option<String>>()?;
                    self.fill(self.get_formatter().1, &[&time.expr, &self.dialect.literal(&format)])
                }
            });
        }
        let is_digits = |piece: &Piece| match piece {
            Piece::Field(field) => !["%B", "%b", "%A", "%a", "%p"].contains(&field[0]),
            Piece::Literal(_) => false,
        };
        let value_type = if pieces.iter().all(is_digits) { Type::Numeral } else { Type::Text };
        Some(value_type.attach(parts.into_iter().reduce(|left, right| self.concatenate(&left, &right))?))
    }

    /// The number that one `strftime` directive gives.
    pub(super) fn extract_directive(&self, time: &Typed, directive: &str) -> Option<Expr> {
        Some(self.cast_integer(&self.format_time(time, directive, FormatSyntax::Strftime)?.expr))
    }

    /// The engine's syntax, and its call of the time `$1` with the format `$2`.
    fn get_formatter(&self) -> (FormatSyntax, &'static str) {
        match self.engine {
            Engine::Sqlite => (FormatSyntax::Strftime, "STRFTIME($2, $1)"),
            Engine::DuckDb => (FormatSyntax::Strftime, "STRFTIME($1, $2)"),
            Engine::Postgres => (FormatSyntax::ToChar, "TO_CHAR($1, $2)"),
            Engine::MySql => (FormatSyntax::DateFormat, "DATE_FORMAT($1, $2)"),
        }
    }

    /// `None` for a field that the engine has no directive for.
    fn write_piece(&self, piece: Piece) -> Option<String> {
        let syntax = self.get_formatter().0;
        match piece {
            Piece::Literal(letter) if letter.is_alphabetic() && syntax == FormatSyntax::ToChar => {
                Some(format!("\"{letter}\""))
            }
            Piece::Literal('"') if syntax == FormatSyntax::ToChar => Some("\\\"".into()),
            Piece::Literal(character) => Some(character.into()),
            Piece::Field(field) if self.engine == Engine::Sqlite && MISSING_IN_SQLITE.contains(&field[0]) => None,
            Piece::Field(field) => field[syntax as usize].split_whitespace().next().map(Into::into),
        }
    }

    fn compute_field(&self, time: &Typed, field: &Directives) -> Option<Expr> {
        let extract = |part| self.dialect.extract_part(&time.expr, part);
        let format = |format| Some(self.format_time(time, format, FormatSyntax::Strftime)?.expr);
        let number = match field[0] {
            "%y" => return Some(self.fill("SUBSTR($1, 3)", &[&format("%Y")?])),
            "%b" => return Some(self.fill("SUBSTR($1, 1, 3)", &[&format("%B")?])),
            "%a" => return Some(self.fill("SUBSTR($1, 1, 3)", &[&format("%A")?])),
            "%A" => return Some(extract(DatePart::WeekdayName)),
            "%B" => {
                let arms = MONTH_NAMES.split(' ').zip(1..).map(|(name, month)| format!("WHEN {month} THEN '{name}'"));
                let template = format!("CASE $1 {} END", arms.collect::<Vec<_>>().join(" "));
                return Some(self.fill(&template, &[&extract(DatePart::Month)]));
            }
            "%W" => {
                let [day, weekday] = ["%j", "%u"].map(|directive| self.extract_directive(time, directive));
                let week = self.dialect.divide_integer(&self.fill("$1 + 7 - $2", &[&day?, &weekday?]), 7);
                return Some(self.fill("LPAD($1, 2, '0')", &[&self.dialect.cast_text(&week)]));
            }
            "%-m" => extract(DatePart::Month),
            "%-d" => extract(DatePart::DayOfMonth),
            "%w" => extract(DatePart::Weekday),
            "%u" => self.fill("($1 + 6) % 7 + 1", &[&extract(DatePart::Weekday)]),
            _ if field[FormatSyntax::ToChar as usize] == "Q" => extract(DatePart::Quarter),
            _ => return None,
        };
        Some(self.dialect.cast_text(&number))
    }
}
