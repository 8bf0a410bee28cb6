//! A report's counts for each category and kind of question.

use std::collections::BTreeMap;
use std::fmt;

use rowcall_core::Status;
use serde::{Deserialize, Serialize};

use crate::Outcome;
use crate::suite::FOLLOW_UP_KIND;

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Counts {
    pub questions: usize,
    pub right: usize,
    pub answered: usize,
    pub answered_right: usize,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Breakdown {
    /// Answerable questions that are not follow-ups.
    pub single: Counts,
    pub follow_ups: Counts,
    pub unanswerable: Counts,
    pub kinds: BTreeMap<String, Counts>,
}

impl Counts {
    fn add_outcome(&mut self, outcome: &Outcome) {
        let (is_right, is_answered) = (outcome.right == Some(true), outcome.status == Some(Status::Answered));
        self.questions += 1;
        self.right += usize::from(is_right);
        self.answered += usize::from(is_answered);
        self.answered_right += usize::from(is_answered && is_right);
    }
}

impl Breakdown {
    pub(crate) fn from_outcomes(outcomes: &[&Outcome]) -> Self {
        let mut breakdown = Self::default();
        for outcome in outcomes {
            let category = match outcome.kind.as_deref() {
                _ if outcome.reference.is_empty() => &mut breakdown.unanswerable,
                Some(FOLLOW_UP_KIND) => &mut breakdown.follow_ups,
                _ => &mut breakdown.single,
            };
            category.add_outcome(outcome);
            if let Some(kind) = &outcome.kind {
                breakdown.kinds.entry(kind.clone()).or_default().add_outcome(outcome);
            }
        }
        breakdown
    }
}

/// Prints nothing for a suite whose questions have no kinds.
impl fmt::Display for Breakdown {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.kinds.is_empty() {
            return Ok(());
        }
        let categories = [
            ("single questions", &self.single),
            ("follow-ups", &self.follow_ups),
            ("unanswerable", &self.unanswerable),
        ];
        write_table(out, "category", categories.into_iter().filter(|(_, counts)| counts.questions > 0))?;
        write_table(out, "kind", self.kinds.iter().map(|(kind, counts)| (kind.as_str(), counts)))
    }
}

fn write_table<'a>(
    out: &mut fmt::Formatter,
    heading: &str,
    rows: impl Iterator<Item = (&'a str, &'a Counts)>,
) -> fmt::Result {
    let format_share = |count: usize, total: usize| match total {
        0 => format!("{count}       "),
        _ => format!("{count} {:>5.1}%", 100.0 * count as f64 / total as f64),
    };
    writeln!(out, "\n{heading:<17} questions {:>13} {:>13} {:>15}", "right", "answered", "answered right")?;
    for (name, Counts { questions, right, answered, answered_right }) in rows {
        let answered_right = format_share(*answered_right, *answered);
        let (right, answered) = (format_share(*right, *questions), format_share(*answered, *questions));
        writeln!(
            out,
            "{}",
            format!("{name:<17} {questions:>9} {right:>13} {answered:>13} {answered_right:>15}").trim_end()
        )?;
    }
    Ok(())
}
