//! The input that stages 3 to 6 share.

use std::collections::HashSet;

use rowcall_inference::Prompt;
use rowcall_planner::analysis::{QuestionAnalysis, depends_on_today, explain_periods};
use rowcall_planner::coverage::{CoverageChecker, Requirements};
use rowcall_planner::entities::Entities;
use rowcall_planner::linking::ValueMatch;
use rowcall_planner::repair::Repairer;
use rowcall_planner::search::SearchContext;
use rowcall_prompts::QuestionNotes;
use rowcall_schema::words;
use rowcall_sql::ColumnId;

use super::linking::{self, Linked};
use super::retrieval::{self, Retrieved};
use crate::{AskError, Calibration, Question, RetrievedExample, Stage, StageResources};

/// With few tables in sight, naming some of them tells the model nothing.
const FOCUS_FROM_TABLES: usize = 12;
const MAX_COLUMN_NOTES: usize = 3;
const MAX_VALUE_NOTES: usize = 6;
const BYTES_A_TOKEN: usize = 4;
/// A confirmed query whose question is this like the one asked is a candidate itself.
const RECALLED_FROM: f32 = 0.6;

/// A question with what stages 1 and 2 found: all that the later stages read.
pub(crate) struct QueryContext<'a> {
    pub resources: &'a StageResources,
    pub question: &'a Question,
    pub entities: Entities,
    pub analysis: QuestionAnalysis,
    pub linked: Linked,
    pub calibration: &'a Calibration,
    /// The samples are repaired and checked, and no plan or revision competes with them.
    pub is_repair_only: bool,
    /// Up to the end of the question. Each request adds its own task.
    pub prompt: Prompt,
    /// The enriched question, with the turn that it builds on, and the terms of both.
    pub(super) said: (String, HashSet<String>),
}

impl<'a> QueryContext<'a> {
    pub fn new(resources: &'a StageResources, question: &'a Question, retrieved: Retrieved, linked: Linked) -> Self {
        let Retrieved { entities, analysis } = retrieved;
        let today = analysis.today;
        let (schema, naming) = (&*resources.schema, &linked.naming);
        let (catalog, dialect) = (&schema.catalog, schema.dialect());
        let condition = |found: &ValueMatch| {
            format!("{} = {}", naming.path(schema, found.hit.column), dialect.literal(&found.hit.value))
        };
        let focus = linked.focus.iter().filter(|_| linked.view.tables.len() >= FOCUS_FROM_TABLES);
        // The model finds a column whose name the question spells out. It is the cryptic ones that it misses.
        let typed = words::split(&entities.enriched).iter().map(|word| words::stem(word)).collect::<Vec<_>>();
        let is_cryptic = |id: &&ColumnId| {
            !words::split(&naming.column(schema, **id)).iter().any(|word| typed.contains(&words::stem(word)))
        };
        let mut cryptic: Vec<_> = linked.named.iter().filter(is_cryptic).collect();
        cryptic.dedup_by_key(|id| &catalog[**id].name);
        let shown = |asked: &str, sql: &str| Some((asked.to_owned(), naming.query(schema, sql, asked)?));
        let (memory, mut bytes) = (&question.memory, 0);
        // The model would copy the dates of another day's "last month".
        let undated = memory.examples.iter().filter(|one| !depends_on_today(&one.question));
        let mut examples: Vec<_> = undated.filter_map(|one| shown(&one.question, &one.sql)).collect();
        examples.retain(|(asked, sql)| {
            bytes += asked.len() + sql.len();
            bytes <= resources.prompter.profile.example_tokens * BYTES_A_TOKEN
        });
        examples.reverse();
        let mut said = (entities.enriched.clone(), entities.names.said.clone());
        if let Some(turn) = &memory.earlier {
            said.0 += &format!("\n{}", turn.sql);
            said.1.extend(words::terms(&turn.sql));
        }
        let notes = QuestionNotes {
            examples,
            earlier: Vec::from_iter(memory.earlier.as_ref().and_then(|turn| shown(&turn.question, &turn.sql))),
            columns: cryptic.into_iter().take(MAX_COLUMN_NOTES).map(|id| naming.path(schema, *id)).collect(),
            question: question.text.trim(),
            hint: question.hint.as_deref().map(|hint| naming.reword(schema, hint.trim())),
            today: depends_on_today(&entities.enriched).then(|| today.to_string()),
            glossary: entities
                .terms
                .iter()
                .map(|entry| (&*entry.term, naming.reword(schema, &entry.meaning)))
                .chain(explain_periods(&question.text, today))
                .collect(),
            values: linked
                .values
                .iter()
                .take(if naming.hides_values { 0 } else { MAX_VALUE_NOTES })
                .map(condition)
                .collect(),
            focus: focus.map(|table| naming.table(schema, *table)).collect(),
        };
        let prompt = linked.prefix.clone().then(&resources.prompter.question(&notes));
        let calibration = &resources.calibration;
        Self { resources, question, entities, analysis, linked, calibration, is_repair_only: false, prompt, said }
    }

    /// The same question as another model is shown it, where this stage has one of its own.
    pub async fn for_stage(&self, stage: Stage) -> Result<Option<Self>, AskError> {
        let Some((_, helper)) = self.resources.helpers.iter().find(|(own, _)| *own == stage) else { return Ok(None) };
        let retrieved = retrieval::run(&helper.schema, self.question, self.analysis.today);
        let linked = linking::link(helper, self.question, &retrieved.entities).await?;
        Ok(Some(Self::new(helper, self.question, retrieved, linked)))
    }

    /// The confirmed queries that may be this question's too.
    pub fn recalled(&self) -> impl Iterator<Item = (&'a RetrievedExample, &'a str)> + use<'a> {
        let near = self.question.memory.examples.iter().filter(|one| one.similarity >= RECALLED_FROM);
        near.filter_map(|one| Some((one, one.adapted.as_deref()?)))
    }

    /// The hint, and the meanings of the glossary terms that the question uses.
    pub fn get_definitions(&self) -> Option<&str> {
        Some(self.entities.enriched[self.entities.question_length..].trim()).filter(|text| !text.is_empty())
    }

    /// A shape can keep what the model computed, but cannot tell when it is needed.
    pub fn has_formula(&self) -> bool {
        self.analysis.asks_for_formula()
            || self.get_definitions().is_some_and(|text| text.contains(['(', '/', '*']))
            || depends_on_today(&self.entities.enriched)
    }

    pub fn create_checker<'c>(&'c self, requirements: &'c Requirements) -> CoverageChecker<'c> {
        let (repairer, focus_tables) = (self.create_repairer(), &self.linked.focus);
        CoverageChecker { repairer, analysis: &self.analysis, requirements, focus_tables }
    }

    pub fn create_search_context(&self) -> SearchContext<'a> {
        let (focus, shown) = (&self.linked.focus, self.linked.view.tables.iter().map(|(table, _)| *table));
        let tables: Vec<_> = focus.iter().copied().chain(shown.filter(|table| !focus.contains(table))).collect();
        SearchContext::new(&self.resources.schema, &self.entities, &tables, focus.len())
    }

    pub fn create_repairer(&self) -> Repairer<'_> {
        let limits = (!self.question.sql_only).then_some(self.resources.options.limits);
        Repairer {
            schema: &self.resources.schema,
            said: &self.said.0,
            question_terms: &self.said.1,
            excluded_tables: &self.entities.excluded_tables,
            named: &self.linked.named,
            values: &self.linked.values,
            limits,
            today: self.question.today,
        }
    }
}
