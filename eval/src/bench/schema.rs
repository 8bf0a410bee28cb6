//! How long a database's index takes to open, and stages 1 and 2 and the planner to run on it.

use std::sync::Arc;
use std::time::Instant;

use rand::SeedableRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_chacha::ChaCha8Rng;
use rowcall_core::{Pipeline, Question};
use rowcall_planner::analysis::QuestionAnalysis;
use rowcall_planner::build::{Evidence, build_plans};
use rowcall_planner::entities::extract_entities;
use rowcall_planner::lower::lower_plan;
use rowcall_schema::{Refresh, SchemaContext, ScopedDatabase};
use rowcall_sql::{ColumnId, TableId};

use crate::statistics::Spread;
use crate::{EvalError, Figures};

const QUESTIONS: usize = 300;
const OPENINGS: usize = 5;

/// Questions in a database's own words, each with a stored value and, where it can, a join.
pub fn questions_about(schema: &SchemaContext, count: usize, seed: u64) -> Vec<String> {
    let (catalog, mut random) = (&schema.catalog, ChaCha8Rng::seed_from_u64(seed));
    let tables: Vec<_> = catalog.table_ids().collect();
    let (read, is_text) = (|name: &str| schema.names().reading(name), |id: &ColumnId| schema.profile(*id).holds_text());
    let mut question = || {
        let table = *tables.choose(&mut random)?;
        let other: TableId = schema.joins.neighbours(table).choose(&mut random).unwrap_or(table);
        let measure = catalog.columns_of(table).filter(|id| !is_text(id)).choose(&mut random)?;
        let filter = catalog.columns_of(other).filter(is_text).choose(&mut random)?;
        let value = schema.profile(filter).examples.choose(&mut random)?;
        let [table, other, measure, filter] =
            [&catalog[table].name, &catalog[other].name, &catalog[measure].name, &catalog[filter].name]
                .map(|name| read(name));
        Some(format!("What is the highest {measure} of a {table} whose {other} has the {filter} {value}?"))
    };
    (0..10 * count).filter_map(|_| question()).take(count).collect()
}

/// Milliseconds to analyse the question, build its plans and lower each of them.
fn time_planning(schema: &SchemaContext, text: &str) -> f64 {
    let (entities, today) = (extract_entities(schema, text.into()), jiff::civil::date(2026, 1, 1));
    let started = Instant::now();
    let analysis = QuestionAnalysis::new(schema, &entities, &[], today);
    for built in build_plans(schema, &analysis, &Evidence::default(), None) {
        std::hint::black_box(lower_plan(schema, &built.plan).ok());
    }
    started.elapsed().as_secs_f64() * 1000.0
}

/// The model only counts tokens here.
pub async fn schema(pipeline: &Pipeline, seed: u64, figures: &mut Figures) -> Result<(), EvalError> {
    let milliseconds = |since: Instant| since.elapsed().as_secs_f64() * 1000.0;
    let (mut reading, mut opening, mut schema) = (Vec::new(), Vec::new(), Arc::clone(&pipeline.schema));
    for _ in 0..OPENINGS {
        let started = Instant::now();
        let database = ScopedDatabase::open(&schema.source).await?;
        reading.push(milliseconds(started));
        let started = Instant::now();
        let opened = SchemaContext::learn(database, Refresh::IfStale, &|_, _| {}).await?;
        opening.push(milliseconds(started));
        schema = Arc::new(opened);
    }
    let (pipeline, mut linking, mut planning) = (pipeline.with_schema(schema), Vec::new(), Vec::new());
    for text in questions_about(&pipeline.schema, QUESTIONS, seed) {
        planning.push(time_planning(&pipeline.schema, &text));
        let started = Instant::now();
        pipeline.link(&Question { text, ..Question::default() }).await?;
        linking.push(milliseconds(started));
    }
    figures.add("connecting and reading the catalogue, median", Spread::of(reading.into_iter()).median, "ms");
    figures.add("opening the index, median", Spread::of(opening.into_iter()).median, "ms");
    let linking = Spread::of(linking.into_iter());
    figures.add("stages 1 and 2, median", linking.median, "ms");
    figures.add("stages 1 and 2, p95", linking.p95, "ms");
    let planning = Spread::of(planning.into_iter());
    figures.add("analysis, planning and lowering, median", planning.median, "ms");
    figures.add("analysis, planning and lowering, p95", planning.p95, "ms");
    Ok(())
}
