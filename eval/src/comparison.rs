//! Two reports, question by question.

use std::collections::HashMap;
use std::fmt;

use serde::Serialize;

use crate::statistics::sign_test;
use crate::{Outcome, Report};

#[derive(Serialize)]
pub struct Comparison<'a> {
    pub shared_questions: usize,
    pub right_in_first: usize,
    pub right_in_second: usize,
    /// McNemar's exact test, two-sided.
    pub p_value: f64,
    /// The questions that only one of the two got right.
    pub differences: Vec<[&'a Outcome; 2]>,
}

impl<'a> Comparison<'a> {
    pub fn new(first: &'a Report, second: &'a Report) -> Self {
        let key = |outcome: &'a Outcome| (outcome.number, &outcome.question);
        let scored = |report: &'a Report| report.outcomes.iter().filter(|outcome| outcome.right.is_some());
        let seconds: HashMap<_, _> = scored(second).map(|outcome| (key(outcome), outcome)).collect();
        let pairs: Vec<_> = scored(first).filter_map(|outcome| Some([outcome, *seconds.get(&key(outcome))?])).collect();
        let right =
            |pairs: &[[&Outcome; 2]], side: usize| pairs.iter().filter(|pair| pair[side].right == Some(true)).count();
        let differences: Vec<_> = pairs.iter().copied().filter(|[a, b]| a.right != b.right).collect();
        Self {
            shared_questions: pairs.len(),
            right_in_first: right(&pairs, 0),
            right_in_second: right(&pairs, 1),
            p_value: sign_test(right(&differences, 1), right(&differences, 0)),
            differences,
        }
    }
}

impl fmt::Display for Comparison<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut gained = 0;
        for [first, second] in &self.differences {
            gained += usize::from(second.right == Some(true));
            let change = if second.right == Some(true) { "gained" } else { "lost" };
            writeln!(out, "{change} {} ({}): {}", first.number, first.database, first.question)?;
            for (side, outcome) in [("first ", first), ("second", second)] {
                let words: Vec<_> = outcome.sql.as_deref().unwrap_or("(no query)").split_whitespace().collect();
                writeln!(out, "  {side}  {}", words.join(" "))?;
            }
        }
        let Self { shared_questions, right_in_first, right_in_second, p_value, .. } = self;
        let points = 100.0 * (*right_in_second as f64 - *right_in_first as f64) / (*shared_questions).max(1) as f64;
        let lost = self.differences.len() - gained;
        writeln!(
            out,
            "{shared_questions} shared questions: {right_in_first} right in the first, {right_in_second} in the second"
        )?;
        writeln!(out, "{points:+.1} points: {gained} gained, {lost} lost (p = {p_value:.2e})")
    }
}
