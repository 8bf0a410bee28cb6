//! What the stages run with. It depends on neither the stages nor the pipeline.

use std::sync::Arc;

use rowcall_db::Limits;
use rowcall_inference::{Engine, Prompt};
use rowcall_prompts::{Profile, Prompter};
use rowcall_schema::SchemaContext;
use tokio::sync::OnceCell;

use crate::{Calibration, Stage};

#[derive(Debug, Clone, Copy)]
pub struct PipelineOptions {
    pub limits: Limits,
    pub seed: u64,
    /// Whether the computed schema prefix is kept on disk for the next process.
    pub saves_prefix: bool,
}

/// One database and one model, with their settings.
pub struct StageResources {
    pub schema: Arc<SchemaContext>,
    pub engine: Arc<dyn Engine>,
    pub prompter: Prompter,
    pub options: PipelineOptions,
    pub calibration: Calibration,
    /// The stages that have a model of their own.
    pub helpers: Vec<(Stage, StageResources)>,
    /// `None` inside where the whole schema is over the budget.
    pub(crate) whole_schema: OnceCell<Option<Prompt>>,
}

impl StageResources {
    pub(crate) fn new(
        schema: Arc<SchemaContext>,
        engine: Arc<dyn Engine>,
        profile: Profile,
        options: PipelineOptions,
    ) -> Self {
        let prompter = Prompter::new(profile, engine.capabilities(), schema.dialect().name);
        Self {
            schema,
            engine,
            prompter,
            options,
            calibration: Calibration::default(),
            helpers: Vec::new(),
            whole_schema: OnceCell::new(),
        }
    }

    pub(crate) fn with_schema(&self, schema: &Arc<SchemaContext>) -> Self {
        Self {
            calibration: self.calibration.clone(),
            helpers: self.helpers.iter().map(|(stage, helper)| (*stage, helper.with_schema(schema))).collect(),
            ..Self::new(Arc::clone(schema), Arc::clone(&self.engine), self.prompter.profile.clone(), self.options)
        }
    }

    pub(crate) fn for_stage(&self, stage: Stage) -> &Self {
        self.helpers.iter().find(|(own, _)| *own == stage).map_or(self, |(_, helper)| helper)
    }
}
