//! Compares the names and the constants of a query with the words of its question, in both directions.

use std::collections::HashSet;

use rowcall_schema::{ColumnRole, words};
use rowcall_sql::resolve::{Clause, ColumnUse};
use rowcall_sql::{ColumnId, walk};
use sqlparser::ast::{Expr, InTarget};

use super::facts::{PlanParts, QueryFacts};
use super::requirements::Requirement;
use super::{CoverageChecker, Flaw, FlawKind};
use crate::analysis::depends_on_today;
use crate::analysis::term::Term;
use crate::describe::PeriodDescription;
use crate::repair::Subject;

const MAX_CODE_LENGTH: usize = 2;

impl CoverageChecker<'_> {
    pub(super) fn find_missing_constants(&self, subject: &Subject, facts: &QueryFacts) -> Vec<Flaw> {
        let is_required = |value: &str| {
            self.requirements.items.iter().any(|item| matches!(item, Requirement::Value(own) if own == value))
        };
        let is_code = |text: &String| {
            text.contains(char::is_alphabetic) && !text.contains('%') && !subject.question_contains(text)
        };
        let values = subject.missing_values().map(|matches| {
            // A word can spell a stored value by chance, and a code can stand for the value.
            let is_tested =
                self.requirements.items.is_empty() || matches.iter().any(|found| is_required(&found.hit.value));
            let is_value = is_tested && !facts.texts.iter().any(is_code);
            let literal = subject.dialect().literal(&matches[0].hit.value);
            Flaw::new(if is_value { FlawKind::Constant } else { FlawKind::Name }, format!("it leaves out {literal}"))
        });
        let is_used = |(number, text): &(f64, &str)| {
            // As a strict bound, a frame of rows, a fraction, or in another unit.
            let is_form = |own: &f64| {
                let scale = (own / number).log10();
                (own - number).abs() <= 1.0
                    || (scale - scale.round()).abs() < 1e-9
                    || own % number == 0.0 && *own >= 12.0 * number
            };
            facts.numbers.iter().any(is_form) || facts.texts.iter().any(|own| own.contains(text))
        };
        let mut numbers = self.analysis.list_numbers();
        numbers.retain(|number| number.0 > 1.0 && number.1.contains(char::is_numeric) && !is_used(number));
        let numbers = numbers.iter().map(|(_, text)| Flaw::new(FlawKind::Constant, format!("it leaves out {text}")));
        values.chain(numbers).collect()
    }

    pub(super) fn find_missing_names(&self, subject: &Subject, facts: &QueryFacts) -> Vec<Flaw> {
        let catalog = subject.catalog();
        let mut used: HashSet<_> =
            facts.columns.iter().flat_map(|id| words::described(&catalog[*id].name, &catalog[*id].comment)).collect();
        used.extend(subject.names.tables().flat_map(|id| words::described(&catalog[id].name, &catalog[id].comment)));
        used.extend(facts.texts.iter().flat_map(|text| words::terms(text)));

        let tables = self.focus_tables.iter().map(|id| &catalog[*id].name).filter(|name| subject.mention(name) == 1.0);
        let named = subject.named.iter().map(|id| &catalog[*id].name).chain(tables).filter(|_| !facts.has_wildcard);
        // Each word of the question is missed once, however many names have it.
        let is_missed = |name: &&String| {
            let terms = words::terms(name).into_iter();
            terms.filter(|term| subject.has_question_term(term) && used.insert(term.clone())).count() > 0
        };
        named.filter(is_missed).map(|name| Flaw::new(FlawKind::Name, format!("it does not use {name}"))).collect()
    }

    pub(super) fn find_unasked_columns(&self, subject: &Subject) -> Vec<Flaw> {
        let is_shown =
            |used: &&ColumnUse| used.clause == Clause::Select && subject.names.scopes[used.scope].parent.is_none();
        let shown = subject.names.columns.iter().filter(is_shown).filter_map(|used| used.origin());
        let unasked = shown.map(|id| &subject.catalog()[id]).filter(|column| {
            !words::described(&column.name, &column.comment).iter().any(|term| subject.has_question_term(term))
        });
        let describe = |name: &str| format!("it returns {name}, which was not asked for");
        // "Which customer" is answered with some column that the question does not name.
        unasked.skip(1).map(|column| Flaw::new(FlawKind::UnaskedColumn, describe(&column.name))).collect()
    }

    pub(super) fn find_unasked_filters(&self, subject: &Subject, facts: &QueryFacts) -> Vec<Flaw> {
        let mut flaws = Vec::from_iter(self.find_unasked_period(subject, facts));
        walk::each_expr(&mut subject.query.clone(), &mut |expr, _| {
            let (left, literal) = match &*expr {
                Expr::BinaryOp { left, op, right }
                    if matches!(&*op.to_string(), "=" | "<>" | "<" | "<=" | ">" | ">=") =>
                {
                    (left, &**right)
                }
                Expr::Like { expr, pattern, .. } | Expr::ILike { expr, pattern, .. } => (expr, &**pattern),
                Expr::In { expr, target: InTarget::List(items), .. } if !items.is_empty() => (expr, &items[0]),
                _ => return,
            };
            let (Some(column), Expr::Value(_)) = (subject.origin(left), literal) else { return };
            let text = subject.dialect().text_of(literal).unwrap_or_else(|| literal.to_string());
            let description = format!("it tests {expr}, which the question does not ask for");
            flaws.extend(self.classify_filter(subject, column, &text).map(|kind| Flaw::new(kind, description)));
        });
        flaws
    }

    /// `None` if the question asks for `column` to be compared with `text`.
    fn classify_filter(&self, subject: &Subject, id: ColumnId, text: &str) -> Option<FlawKind> {
        let (column, role) = (&subject.catalog()[id], &subject.schema.get_column_semantics(id).role);
        let is_said = subject.question_contains(text) || subject.mention(text) > 0.0;
        let is_matched = self.repairer.values.iter().any(|found| found.hit.value == text);
        let is_code = text.len() <= MAX_CODE_LENGTH && subject.mention(&column.name) > 0.0
            || column.comment.as_ref().is_some_and(|legend| legend.contains(text) && subject.mention(legend) > 0.0);
        let is_time = matches!(role, ColumnRole::Time(_) | ColumnRole::Year);
        if is_said
            || is_matched
            || is_code
            || self.requirements.filtered_columns.contains(&id)
            || is_time && self.is_dated()
        {
            return None;
        }
        let is_conventional = matches!(role, ColumnRole::Status | ColumnRole::Flag(_)) || matches!(text, "0" | "");
        // It may be what a word stands for that the plans could not read.
        Some(if is_conventional || !self.requirements.is_certain {
            FlawKind::AssumedFilter
        } else {
            FlawKind::UnaskedFilter
        })
    }

    fn find_unasked_period(&self, subject: &Subject, facts: &QueryFacts) -> Option<Flaw> {
        let period = *PlanParts::new(facts.plan.filter(|_| !self.is_dated())?).list_periods().first()?;
        let mut years = period.start.into_iter().chain(period.end).map(|bound| bound.year().to_string());
        let phrase = PeriodDescription::new(period, String::new()).write_phrase();
        let description = format!("it reads only rows {phrase}, which the question does not ask for");
        let is_asked = years.any(|year| subject.question_contains(&year)) || !self.requirements.is_certain;
        (!is_asked).then(|| Flaw::new(FlawKind::UnaskedFilter, description))
    }

    /// Whether the question implies some date.
    fn is_dated(&self) -> bool {
        let is_dated = |item: &Requirement| matches!(item, Requirement::Periods(_) | Requirement::Duration);
        self.requirements.items.iter().any(is_dated)
            || self.analysis.has_term(|term| matches!(term, Term::Period(_)))
            || depends_on_today(self.repairer.said)
    }
}
