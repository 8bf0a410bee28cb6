//! Stage 1: the names, stored values and glossary terms that a question mentions, and its one analysis.

use jiff::civil::Date;
use rowcall_planner::analysis::QuestionAnalysis;
use rowcall_planner::entities::{Entities, extract_entities};
use rowcall_schema::SchemaContext;

use crate::Question;
use crate::blocking::run_blocking;
use crate::events::{StageOutput, counted};

pub(crate) struct Retrieved {
    pub entities: Entities,
    pub analysis: QuestionAnalysis,
}

impl StageOutput for Retrieved {
    fn detail(&self) -> Option<String> {
        let Entities { names, mentions, terms, .. } = &self.entities;
        let (names, values) = (counted(names.words.len(), "name"), counted(mentions.len(), "value"));
        Some(format!("{names}, {values}, {}", counted(terms.len(), "term")))
    }
}

pub(crate) fn run(schema: &SchemaContext, question: &Question, today: Date) -> Retrieved {
    run_blocking(|| {
        let entities = extract_entities(schema, question.as_input());
        let analysis = QuestionAnalysis::new(schema, &entities, &question.list_pinned_tables(schema), today);
        Retrieved { entities, analysis }
    })
}
