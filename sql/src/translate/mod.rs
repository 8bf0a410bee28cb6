//! Translates other dialects' date, text and statistics functions into the connected engine's.
//!
//! Expressions are rewritten innermost first. One that the engine already runs with the intended meaning is left as
//! written, and so is one that has no exact equivalent. The output is a fixed point: it translates to itself.

mod aggregates;
mod casts;
mod clock;
mod date_parts;
mod differences;
mod formats;
mod functions;
mod intervals;
mod operators;
mod percentiles;
mod sqlite_calls;
mod types;

use jiff::civil::Date;
use sqlparser::ast::{Expr, Query};

use crate::dialect::{Engine, TimeStorage, parenthesize_operands};
use crate::resolve::Resolution;
use crate::{Catalog, ColumnId, Dialect, syntax, walk};
pub use date_parts::find_unit_keyword;
pub use percentiles::rank_percentiles;
use types::{Type, Typed};

/// Templates repeat their operands, so nested calls grow exponentially.
const MAX_EXPRESSION_BYTES: usize = 20_000;

/// What a query is translated against.
#[derive(Clone, Copy)]
pub struct TranslationTarget<'a> {
    pub dialect: &'a Dialect,
    pub catalog: &'a Catalog,
    pub get_time_storage: &'a dyn Fn(ColumnId) -> Option<TimeStorage>,
    /// Replaces every read of the clock, if given.
    pub today: Option<Date>,
}

pub struct Translation {
    pub query: Query,
    /// The outermost expressions that were replaced, as they were written.
    pub replaced: Vec<String>,
}

/// `None` if nothing in `query` needs translating. `names` must be the resolution of `query`.
pub fn translate_query(target: TranslationTarget, query: &Query, names: &Resolution) -> Option<Translation> {
    let mut query = query.clone();
    let mut translator = Translator {
        target,
        dialect: target.dialect,
        engine: target.dialect.engine,
        names,
        aliases: types::list_aliases(&mut query),
        has_logical_pipes: operators::has_logical_pipes(&mut query),
        translated: Vec::new(),
    };
    let mut originals = Vec::new();
    walk::each_expr(&mut query, &mut |expr, _| originals.push(expr.clone()));
    let (mut originals, mut replaced) = (originals.into_iter(), Vec::<String>::new());
    walk::each_expr(&mut query, &mut |expr, _| {
        let original = originals.next();
        if original.as_ref() != Some(expr) {
            parenthesize_operands(expr);
        }
        let is_usable = |typed: &Typed| typed.expr != *expr && typed.expr.to_string().len() <= MAX_EXPRESSION_BYTES;
        let Some(typed) = translator.translate_expr(expr).filter(is_usable) else { return };
        let text = original.map(|original| original.to_string()).unwrap_or_default();
        replaced.retain(|inner| !text.contains(inner));
        replaced.push(text);
        *expr = typed.expr.clone();
        translator.translated.push(typed);
    });
    (!replaced.is_empty()).then_some(Translation { query, replaced })
}

struct Translator<'a> {
    target: TranslationTarget<'a>,
    dialect: &'a Dialect,
    engine: Engine,
    names: &'a Resolution,
    /// Every `expression AS name` of the query.
    aliases: Vec<(String, Expr)>,
    has_logical_pipes: bool,
    /// The replacements so far, whose types their text no longer shows.
    translated: Vec<Typed>,
}

impl Translator<'_> {
    fn translate_expr(&self, expr: &Expr) -> Option<Typed> {
        match expr {
            Expr::Function(call) => {
                let (name, arguments) = (syntax::function_name(call), syntax::arguments(call));
                self.translate_aggregate(&name, call)
                    .or_else(|| self.translate_clock(&name, &arguments))
                    .or_else(|| self.translate_sqlite_call(&name, &arguments))
                    .or_else(|| self.translate_format_call(&name, &arguments))
                    .or_else(|| self.translate_part_call(&name, &arguments))
                    .or_else(|| self.translate_addition_call(&name, &arguments))
                    .or_else(|| self.translate_difference_call(&name, &arguments))
                    .or_else(|| {
                        self.translate_scalar_call(&name, &arguments)
                            .filter(|_| call.over.is_none() && call.filter.is_none())
                    })
            }
            Expr::Extract { field, expr, .. } => self.translate_extract(&field.to_string().to_lowercase(), expr),
            Expr::Cast { kind, expr, data_type, format: None } => self.translate_cast(kind, expr, data_type),
            Expr::TypedString(_) if self.engine == Engine::Sqlite => self.read_time_literal(expr),
            Expr::BinaryOp { left, op, right } => self.translate_operator(left, op, right),
            Expr::ILike { negated, expr, pattern, escape_char: None, any: false } => {
                self.translate_scalar_call(if *negated { "not_ilike" } else { "ilike" }, &[expr, pattern])
            }
            Expr::Position { expr, r#in } if self.engine == Engine::Sqlite => {
                Some(Type::Integer.attach(self.fill("INSTR($1, $2)", &[r#in, expr])))
            }
            _ => None,
        }
    }

    fn fill(&self, template: &str, arguments: &[&Expr]) -> Expr {
        self.dialect.fill_template(template, arguments)
    }

    fn has_function(&self, name: &str) -> bool {
        self.dialect.is_pure_function(name)
    }
}

fn strip_parentheses(expr: &Expr) -> &Expr {
    match expr {
        Expr::Nested(inner) => strip_parentheses(inner),
        other => other,
    }
}

/// The value of a possibly signed integer literal.
fn read_integer(expr: &Expr) -> Option<i64> {
    matches!(strip_parentheses(expr), Expr::Value(_) | Expr::UnaryOp { .. })
        .then(|| strip_parentheses(expr).to_string().parse().ok())?
}
