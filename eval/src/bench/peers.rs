//! rowcall beside two peers that use a llama-server: one plain prompt, and six stages as separate model calls.

use std::time::{Duration, Instant};

use futures_util::future::try_join_all;
use rowcall_config::{Effort, SchemaFormat};
use rowcall_core::{Pipeline, Question, run_sql};
use rowcall_inference::Prompt;
use rowcall_prompts::reply::{ReplyFormat, first_statement};
use rowcall_prompts::{BASELINE_START, SchemaView, bare_ddl};
use rowcall_schema::Naming;
use serde_json::{Value, json};

use crate::judge::Judge;
use crate::statistics::Spread;
use crate::{Case, EvalError, Figures, Runner, Suite, baseline};

const METHODS: [&str; 4] = ["direct", "fast", "balanced", "conventional"];
const RATIOS: [(usize, usize); 3] = [(1, 0), (2, 0), (2, 3)];
const PATIENCE: Duration = Duration::from_secs(1_800);

struct Server(String);

impl Server {
    async fn complete(
        &self,
        prompt: Prompt,
        max_tokens: usize,
        temperature: f32,
        stop: &[&str],
    ) -> Result<String, EvalError> {
        let body = json!({
            "prompt": prompt.text(), "n_predict": max_tokens, "temperature": temperature, "seed": 0, "stop": stop,
            "cache_prompt": true,
        });
        let url = format!("{}/completion", self.0.trim_end_matches('/'));
        let post = move || -> Result<String, Box<dyn std::error::Error + Send + Sync>> {
            let request = ureq::post(&url).config().proxy(None).timeout_global(Some(PATIENCE)).build();
            let reply: Value = serde_json::from_str(
                &request.content_type("application/json").send(body.to_string())?.body_mut().read_to_string()?,
            )?;
            Ok(reply["content"].as_str().ok_or("its reply has no content")?.to_owned())
        };
        let failed =
            |problem: &dyn ToString| EvalError::Bench(format!("the llama-server failed: {}", problem.to_string()));
        tokio::task::spawn_blocking(post).await.map_err(|error| failed(&error))?.map_err(|error| failed(&error))
    }

    async fn direct(&self, pipeline: &Pipeline, case: &Case) -> Result<Option<String>, EvalError> {
        let prompt = pipeline.prompter.baseline(&bare_ddl(&pipeline.schema), &case.question, case.hint.as_deref());
        let reply = self.complete(prompt, baseline::MAX_TOKENS, 0.0, &[";", "```"]).await?;
        Ok(Some(first_statement(&format!("{BASELINE_START}{reply}")).to_owned()))
    }

    async fn conventional(&self, pipeline: &Pipeline, case: &Case) -> Result<Option<String>, EvalError> {
        let schema = &pipeline.schema;
        let rendered = SchemaView::whole(&schema.catalog).render(schema, SchemaFormat::MSchema, &Naming::default());
        let prompt = |step: &str, notes: &[String]| {
            pipeline.prompter.conventional(step, &rendered, (&case.question, case.hint.as_deref()), notes)
        };
        let mut notes = Vec::new();
        for (step, max_tokens) in [("tables", 40), ("columns", 60), ("plan", 100)] {
            let reply = self.complete(prompt(step, &notes), max_tokens, 0.0, &[]).await?;
            notes.push(format!("{step}: {}", reply.trim()));
        }
        let strategies = [("direct", 0.0), ("divide_and_conquer", 0.2), ("plan_then_write", 0.3)];
        let replies = try_join_all(
            strategies.map(|(step, temperature)| self.complete(prompt(step, &notes), 200, temperature, &[])),
        );
        let replies = replies.await?;
        let (mut ran, mut failure) = (Vec::new(), None);
        for sql in replies.iter().filter_map(|reply| ReplyFormat::Reasoning.extract(reply)) {
            match run_sql(schema, sql, pipeline.options.limits).await {
                Ok(answer) => ran.push((sql, answer.execution_result.rows)),
                Err(error) => _ = failure.get_or_insert_with(|| format!("query: {sql}\nerror: {error}")),
            }
        }
        let votes = |rows: &Vec<_>| ran.iter().filter(|(_, other)| other == rows).count();
        if let Some((sql, _)) = ran.iter().rev().max_by_key(|(_, rows)| votes(rows)) {
            return Ok(Some((*sql).to_owned()));
        }
        notes.extend(failure);
        let reply = self.complete(prompt("correction", &notes), 200, 0.0, &[]).await?;
        Ok(ReplyFormat::Reasoning.extract(&reply).map(str::to_owned))
    }
}

/// Each question goes to every method in turn. The conventional one is slow, and gets only every `thinning`th.
pub async fn peers(
    runner: &Runner,
    suite: &Suite,
    url: &str,
    thinning: usize,
    on_case: &dyn Fn(),
) -> Result<Figures, EvalError> {
    let (server, mut trials) = (Server(url.to_owned()), Vec::<[Option<(f64, bool)>; 4]>::new());
    for cases in suite.by_database() {
        let pipeline = runner.open(&cases[0]).await?;
        for case in cases {
            on_case();
            let Ok(judge) = Judge::new(&pipeline.schema, suite, case).await? else { continue };
            let mut trial = [None; METHODS.len()];
            // Each of ours pays for the schema, though it is computed once. Neither finds the question cached.
            let started = Instant::now();
            pipeline.warm_up().await?;
            let schema_seconds = started.elapsed().as_secs_f64();
            for (index, method) in METHODS.iter().enumerate().take(if trials.len() % thinning == 0 { 4 } else { 3 }) {
                pipeline.warm_up().await?;
                let started = Instant::now();
                let sql = match *method {
                    "direct" => server.direct(&pipeline, case).await?,
                    "conventional" => server.conventional(&pipeline, case).await?,
                    _ => {
                        let effort = if *method == "fast" { Effort::Fast } else { Effort::Balanced };
                        pipeline.ask(&Question { effort, ..case.asked() }, &|_| {}).await?.sql
                    }
                };
                let seconds = started.elapsed().as_secs_f64()
                    + if matches!(*method, "fast" | "balanced") { schema_seconds } else { 0.0 };
                trial[index] = Some((seconds, judge.is_right(&sql.unwrap_or_default()).await? == Ok(true)));
            }
            trials.push(trial);
        }
    }

    let mut figures = Figures::new(format!("{}: rowcall beside a llama-server", suite.name));
    let seconds = |method: usize, beside: usize| {
        Spread::of(trials.iter().filter_map(|trial| trial[beside].and(trial[method])).map(|one| one.0))
    };
    for (index, method) in METHODS.iter().enumerate() {
        let (own, Spread { median, mean, p95 }) =
            (Vec::from_iter(trials.iter().filter_map(|trial| trial[index])), seconds(index, index));
        figures.count(&format!("{method}: questions"), own.len());
        figures.share(&format!("{method}: right"), own.iter().filter(|one| one.1).count(), own.len());
        [("median", median), ("mean", mean), ("p95", p95)]
            .into_iter()
            .for_each(|(name, value)| figures.add(format!("{method}: {name}"), value, "s"));
    }
    for (ours, peer) in RATIOS {
        let (own, theirs, name) =
            (seconds(ours, peer), seconds(peer, peer), format!("{} against {}", METHODS[ours], METHODS[peer]));
        figures.add(format!("{name}, median"), theirs.median / own.median, "times as fast");
        figures.add(format!("{name}, mean"), theirs.mean / own.mean, "times as fast");
    }
    Ok(figures)
}
