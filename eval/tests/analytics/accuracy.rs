//! Minimum accuracy on the project's analytics suite. Raise a minimum when a change improves on it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use rowcall_config::Effort;
use rowcall_core::{AskError, Calibration, Models, Pipeline, PipelineOptions};
use rowcall_db::Limits;
use rowcall_eval::measures::FixedReplyEngine;
use rowcall_eval::{Breakdown, Method, Recording, Runner, Suite, Surroundings};
use rowcall_inference::{Embedder, Engine};
use rowcall_prompts::Profile;
use rowcall_schema::{SchemaContext, Source};

const OPTIONS: PipelineOptions = PipelineOptions {
    limits: Limits { max_rows: 10_000, timeout: Duration::from_secs(60) },
    seed: 0,
    saves_prefix: false,
};

struct SingleModel(Arc<dyn Engine>, Profile);

#[async_trait]
impl Models for SingleModel {
    fn identity(&self) -> String {
        self.0.capabilities().model.clone()
    }

    async fn pipeline(&self, schema: Arc<SchemaContext>) -> Result<Pipeline, AskError> {
        Ok(Pipeline::new(schema, Arc::clone(&self.0), self.1.clone(), OPTIONS))
    }

    async fn embedder(&self) -> Option<Arc<Embedder>> {
        None
    }
}

fn resolve_path(relative_path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative_path)
}

fn load_recording(name: &str) -> Arc<dyn Engine> {
    Arc::new(Recording::replay(&resolve_path(&format!("tests/analytics/recordings/{name}.jsonl"))).unwrap())
}

async fn run_suite(directory: &str, engine: Arc<dyn Engine>, select_cases: impl FnOnce(&mut Suite)) -> Breakdown {
    let home = tempfile::tempdir().unwrap();
    let mut suite = Suite::load(&resolve_path(directory), Surroundings { database: None, home: home.path() }).unwrap();
    select_cases(&mut suite);
    let profile = Profile::for_engine(engine.capabilities(), None).unwrap();
    let runner = Runner {
        method: Method::Pipeline(Effort::Balanced),
        models: Arc::new(SingleModel(Arc::clone(&engine), profile.clone())),
        calibration: Calibration::find(home.path(), &engine.capabilities().model).unwrap(),
        engine,
        is_replay: true,
        recording: None,
        today: None,
        profile,
        options: OPTIONS,
        is_calibrating: false,
        source: Source { home: home.path().to_owned(), ..Source::default() },
    };
    let report = runner.run(&suite, &home.path().join("report.json"), &|_| {}).await.unwrap();
    println!("{report}");
    report.summary.breakdown
}

#[track_caller]
fn assert_minimums(breakdown: &Breakdown, single_count: usize, follow_up_count: usize) {
    assert!(breakdown.single.right >= single_count, "{:?}", breakdown.single);
    assert!(breakdown.follow_ups.right >= follow_up_count, "{:?}", breakdown.follow_ups);
}

#[tokio::test(flavor = "multi_thread")]
async fn planner_without_a_model_on_the_tuning_schemas() {
    let breakdown = run_suite("analytics/tuning", Arc::new(FixedReplyEngine::default()), |_| {}).await;
    assert_minimums(&breakdown, 445, 70);
}

#[tokio::test(flavor = "multi_thread")]
async fn planner_without_a_model_on_the_held_out_schemas() {
    let breakdown = run_suite("analytics/held-out", Arc::new(FixedReplyEngine::default()), |_| {}).await;
    assert_minimums(&breakdown, 92, 11);
}

#[tokio::test(flavor = "multi_thread")]
async fn recorded_model_on_a_tuning_schema() {
    let breakdown = run_suite("analytics/tuning/clinic", load_recording("clinic"), |suite| suite.cases.truncate(26));
    assert_minimums(&breakdown.await, 19, 0);
}

#[tokio::test(flavor = "multi_thread")]
async fn recorded_model_on_the_held_out_schemas() {
    let recorded_numbers = [
        66, 67, 68, 73, 77, 80, 81, 83, 87, 93, 97, 99, 108, 110, 113, 115, 116, 131, 138, 144, 145, 146, 148, 151,
        152, 155, 156, 157, 160, 161, 162, 165, 170, 197, 204, 220, 232, 233, 238, 240, 244, 254,
    ];
    let select_recorded_cases = |suite: &mut Suite| suite.cases.retain(|case| recorded_numbers.contains(&case.number));
    let breakdown = run_suite("analytics/held-out", load_recording("held-out"), select_recorded_cases).await;
    assert_minimums(&breakdown, 12, 0);
}
