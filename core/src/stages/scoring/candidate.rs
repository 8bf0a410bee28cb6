//! One query in the vote, and where it came from.

use rowcall_planner::build::BuiltPlan;
use rowcall_planner::coverage::Coverage;
use rowcall_planner::lift::lift_query;
use rowcall_planner::plan::QueryPlan;
use rowcall_planner::repair::RepairedSql;
use rowcall_planner::search::ShapeScore;
use rowcall_schema::SchemaContext;
use rowcall_sql::ResolvedQuery;

use crate::calibration::Voter;
use crate::stages::QueryContext;
use crate::stages::decomposition::Planning;

#[derive(Clone)]
pub(crate) enum Source {
    /// A reading of the sample with this index.
    Sample(usize),
    /// A revision by the fitted search, nearest to the sample with this index.
    Revision(usize),
    /// A confirmed query, with its question's similarity to this one.
    Memory(f32),
    /// With its cost above the best plan's.
    Plan(Box<BuiltPlan>, f32),
}

#[derive(Clone)]
pub(crate) struct Candidate {
    pub source: Source,
    pub repaired: RepairedSql,
    /// The plan that it was lowered from or lifts to.
    pub plan: Option<QueryPlan>,
    pub coverage: Coverage,
    pub shape_score: ShapeScore,
    /// A phrase of the question that it has no use for.
    pub dropped_phrase: Option<String>,
    /// `None` if it cannot run, or was rejected.
    pub voter: Option<Voter>,
    pub odds: f64,
    /// False where a better candidate from the same source has the same result.
    pub is_counted: bool,
    /// Its cluster's share of the vote.
    pub share: f64,
}

pub(super) fn lift_sql(schema: &SchemaContext, sql: &str) -> Option<QueryPlan> {
    lift_query(schema, &ResolvedQuery::parse(&schema.catalog, schema.dialect(), sql).ok()?).ok()
}

impl Candidate {
    pub(super) fn new(context: &QueryContext, planning: &Planning, source: Source, repaired: RepairedSql) -> Self {
        let (schema, checker) = (&*context.resources.schema, context.create_checker(&planning.requirements));
        let (plan, coverage) = match &source {
            Source::Plan(built, _) => (Some(built.plan.clone()), checker.check_built_plan(&repaired.sql, &built.plan)),
            _ => {
                let plan = lift_sql(schema, &repaired.sql);
                let coverage = checker.check_query(&repaired.sql, plan.as_ref());
                (plan, coverage)
            }
        };
        Self {
            source,
            repaired,
            plan,
            coverage,
            shape_score: ShapeScore::default(),
            dropped_phrase: None,
            voter: None,
            odds: 0.0,
            is_counted: false,
            share: 0.0,
        }
    }

    /// The index of the sample that it is a reading of.
    pub fn get_sample(&self) -> Option<usize> {
        if let Source::Sample(index) = self.source { Some(index) } else { None }
    }

    pub fn get_built_plan(&self) -> Option<&BuiltPlan> {
        if let Source::Plan(built, _) = &self.source { Some(built) } else { None }
    }

    pub fn get_cluster(&self) -> Option<u64> {
        self.voter.as_ref().map(|voter| voter.cluster)
    }
}
