//! Standing filters: proposed by confirmed queries, and approved or declined by a person.

use rowcall_state::{Decision, Lesson, Rule};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use xxhash_rust::xxh3::xxh3_64;

use super::lessons::{EXCLUSION, RESTRICTION};

/// One query that keeps only some rows has most likely been asked to, in words that were not recognised.
const EXAMPLES_OF_A_RESTRICTION: i64 = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum FilterState {
    Proposed,
    Approved,
    Declined,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct StandingFilter {
    pub id: String,
    pub table: String,
    pub condition: String,
    pub state: FilterState,
    /// How many confirmed queries have it unasked.
    pub examples: i64,
}

impl StandingFilter {
    pub(super) fn rule(&self) -> Rule {
        Rule { subject: self.table.clone(), condition: self.condition.clone() }
    }
}

pub(super) fn list(lessons: &[(Lesson, i64)], decisions: &[Decision]) -> Vec<StandingFilter> {
    let entry = |rule: &Rule, state| StandingFilter {
        id: format!("{:08x}", xxh3_64(format!("{}\n{}", rule.subject, rule.condition).as_bytes()) >> 32),
        table: rule.subject.clone(),
        condition: rule.condition.clone(),
        state,
        examples: lessons.iter().filter(|(lesson, _)| lesson.rule == *rule).map(|(_, count)| count).sum(),
    };
    let is_proposed = |(lesson, count): &&(Lesson, i64)| {
        (lesson.kind == EXCLUSION || lesson.kind == RESTRICTION && *count >= EXAMPLES_OF_A_RESTRICTION)
            && decisions.iter().all(|decision| decision.rule != lesson.rule)
    };
    let decided = decisions
        .iter()
        .map(|one| entry(&one.rule, if one.is_approved { FilterState::Approved } else { FilterState::Declined }));
    lessons
        .iter()
        .filter(is_proposed)
        .map(|(lesson, _)| entry(&lesson.rule, FilterState::Proposed))
        .chain(decided)
        .collect()
}
