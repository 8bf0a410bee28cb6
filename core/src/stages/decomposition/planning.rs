//! The planner's part of stage 3: plans from the question's words alone, and what they require of any query.

use rowcall_planner::build::{BuiltPlan, Evidence, build_plans};
use rowcall_planner::coverage::Requirements;
use rowcall_planner::follow_up::Reliance;
use rowcall_planner::plan::QueryPlan;

use crate::blocking::run_blocking;
use crate::stages::QueryContext;

/// For a plan that ignores the last turn, where the question may or may not build on it.
const FRESH_PLAN_COST: f32 = 0.2;

#[derive(Clone, Default)]
pub(crate) struct Planning {
    /// The last turn's plan, which a follow-up edits.
    base: Option<QueryPlan>,
    /// Best first.
    pub plans: Vec<BuiltPlan>,
    pub requirements: Requirements,
}

impl Planning {
    pub fn new(context: &QueryContext) -> Self {
        run_blocking(|| {
            let (schema, earlier) = (&*context.resources.schema, context.question.memory.earlier.as_ref());
            let base = earlier.and_then(|turn| turn.recover_plan(schema, context.analysis.today));
            let mut planning = Self { base, ..Self::default() };
            planning.plans = planning.build(context, &Evidence::default());
            planning.requirements = Requirements::derive(schema, &context.analysis, &planning.plans);
            if context.get_definitions().is_some() {
                planning.requirements.discard_bindings();
            }
            planning
        })
    }

    /// Best first: edits of the last turn's plan, and fresh plans if the question may stand alone.
    pub fn build(&self, context: &QueryContext, evidence: &Evidence) -> Vec<BuiltPlan> {
        let build = |base| build_plans(&context.resources.schema, &context.analysis, evidence, base);
        let Some(turn) = &context.question.memory.earlier else { return build(None) };
        let mut plans = self.base.as_ref().map(|base| build(Some(base))).unwrap_or_default();
        if turn.reliance == Reliance::Subject {
            let mut fresh = build(None);
            fresh.retain(|own| plans.iter().all(|edit| edit.plan != own.plan));
            plans.extend(fresh.into_iter().map(|own| BuiltPlan { cost: own.cost + FRESH_PLAN_COST, ..own }));
            plans.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        }
        plans
    }
}
