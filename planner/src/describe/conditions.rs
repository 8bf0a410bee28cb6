//! Conditions in words.

use super::names::{Describer, join_phrases, pluralize};
use super::periods::PeriodDescription;
use crate::plan::{Comparison, Condition, Expr};

impl Describer<'_> {
    pub fn describe_condition(self, condition: &Condition) -> String {
        self.describe_test(condition, false)
    }

    fn describe_test(self, condition: &Condition, is_negated: bool) -> String {
        let (is, describe) = (if is_negated { "is not" } else { "is" }, |expr| self.describe_expr(expr));
        match condition {
            Condition::Not(inner) => self.describe_test(inner, !is_negated),
            Condition::All(parts) | Condition::Any(parts) => {
                let is_conjunction = matches!(condition, Condition::All(_)) != is_negated;
                let phrases = parts.iter().map(|part| self.describe_test(part, is_negated));
                let text = join_phrases(phrases, if is_conjunction { "and" } else { "or" });
                if parts.len() > 1 { format!("({text})") } else { text }
            }
            Condition::Compare(left, comparison, right) => {
                let comparison = if is_negated { comparison.negate() } else { *comparison };
                let verb = name_comparison(comparison, self.is_time(left) || self.is_time(right));
                format!("{} {verb} {}", describe(left), describe(right))
            }
            Condition::OneOf(expr, values) => {
                format!("{} {is} {}", describe(expr), join_phrases(values.iter().map(describe), "or"))
            }
            Condition::Like(expr, pattern) => format!("{} {}", describe(expr), describe_pattern(pattern, is_negated)),
            Condition::IsNull(expr) => {
                format!("{} is {}", describe(expr), if is_negated { "given" } else { "missing" })
            }
            Condition::During(time, period) => {
                let period = PeriodDescription::new(*period, describe(time));
                format!("{} {is} {}", period.column, period.write_phrase())
            }
            Condition::Exists(related) => {
                let inner = Describer::new(self.schema, related.table, None);
                let (rows, filters) =
                    (pluralize(&inner.name_table(related.table)), inner.describe_filters(&related.filters));
                format!(
                    "the {} has {}{rows}{filters}",
                    self.name_row(&related.outer),
                    if is_negated { "no " } else { "" }
                )
            }
            Condition::In(expr, plan) => format!("{} {is} among the {}", describe(expr), self.describe_subplan(plan)),
        }
    }

    pub fn is_time(self, expr: &Expr) -> bool {
        match expr {
            Expr::Column(reference) => self.schema.get_time_storage(reference.column).is_some(),
            other => matches!(other, Expr::EventTime | Expr::Time(_) | Expr::Truncate(..)),
        }
    }
}

fn name_comparison(comparison: Comparison, is_time: bool) -> &'static str {
    let [of_numbers, of_times] = match comparison {
        Comparison::Equal => ["is", "is"],
        Comparison::NotEqual => ["is not", "is not"],
        Comparison::Greater => ["is above", "is after"],
        Comparison::GreaterOrEqual => ["is at least", "is on or after"],
        Comparison::Less => ["is below", "is before"],
        Comparison::LessOrEqual => ["is at most", "is on or before"],
    };
    if is_time { of_times } else { of_numbers }
}

fn describe_pattern(pattern: &str, is_negated: bool) -> String {
    let text = pattern.trim_matches('%');
    let ([positive, negative], text) = match (pattern.starts_with('%'), pattern.ends_with('%')) {
        _ if text.is_empty() || text.contains(['%', '_']) => (["matches", "does not match"], pattern),
        (true, true) => (["contains", "does not contain"], text),
        (false, true) => (["starts with", "does not start with"], text),
        (true, false) => (["ends with", "does not end with"], text),
        (false, false) => (["is", "is not"], text),
    };
    format!("{} {text}", if is_negated { negative } else { positive })
}
