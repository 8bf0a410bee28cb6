//! Finding the nearest examples among many, and what a repeat and a template save.

use std::time::Instant;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rowcall_core::{Answer, AskError, ExampleIndex, Origin, QueryService, Question, Status};
use rowcall_state::Example;

use super::questions_about;
use crate::statistics::Spread;
use crate::{EvalError, Figures};

const SEARCHES: usize = 300;
const DIMENSIONS: usize = 384;
const QUESTIONS: usize = 8;

/// The service's memory must be one that can be thrown away.
pub async fn memory(service: &QueryService, count: usize, seed: u64) -> Result<Figures, EvalError> {
    let (schema, mut random) = (service.get_schema(&|_, _| {}).await?, ChaCha8Rng::seed_from_u64(seed));
    let mut vector = || {
        let mut bytes = vec![0; DIMENSIONS];
        random.fill_bytes(&mut bytes);
        bytes.iter().map(|byte| (byte.cast_signed() / 4).cast_unsigned()).collect::<Vec<_>>()
    };
    // They all have one shape, so most words are in every example, which is the slowest case.
    let example = |question| Example { question, vector: Some(vector()), ..Example::default() };
    let examples: Vec<_> = questions_about(&schema, count, seed).into_iter().map(example).collect();
    let (mut figures, started) = (Figures::new(format!("Memory, on {}", service.history.name)), Instant::now());
    figures.count("examples", examples.len());
    let index = ExampleIndex::new(examples);
    figures.add("building their index", milliseconds(started), "ms");
    let searches = questions_about(&schema, SEARCHES, seed.wrapping_add(1)).into_iter().map(|question| {
        let (vector, started) = (vector(), Instant::now());
        std::hint::black_box(index.search(&question, Some(&vector), 6));
        milliseconds(started)
    });
    let Spread { median, p95, .. } = Spread::of(searches);
    figures.add("a search, median", median, "ms");
    figures.add("a search, p95", p95, "ms");

    service.warm_up().await?;
    let (mut firsts, mut repeats, mut templates) = (Vec::new(), Vec::new(), Vec::new());
    // Suggested questions are the likeliest to be answered, and so repeated. The others have a value to change.
    for text in [service.suggestions(QUESTIONS).await?, questions_about(&schema, QUESTIONS, seed)].concat() {
        service.memory().await?.reset().await?;
        let (answer, first) = timed(service, &text).await?;
        firsts.push(first);
        if answer.status == Status::Answered {
            let (again, time) = timed(service, &text).await?;
            repeats.extend((again.source == Origin::Repeat).then_some((first, time)));
        }
        let Some(matched) = answer.matches.iter().find(|_| answer.execution_result.is_some()) else { continue };
        let values =
            schema.catalog.find_path(&matched.column).map_or(&[][..], |column| &schema.profile(column).examples);
        if let Some(other) = values.iter().find(|other| **other != matched.value) {
            service.judge(&answer.id, true).await?;
            let (again, time) = timed(service, &text.replace(&matched.words, other)).await?;
            templates.extend((again.source == Origin::Template).then_some((first, time)));
        }
    }
    figures.add("a first time, median", Spread::of(firsts.into_iter()).median, "ms");
    for (name, pairs) in [("repeats", repeats), ("templates", templates)] {
        figures.count(name, pairs.len());
        figures.add(format!("{name}, median"), Spread::of(pairs.iter().map(|pair| pair.1)).median, "ms");
        figures.add(
            format!("{name} against their first time"),
            Spread::of(pairs.iter().map(|pair| pair.0 / pair.1)).median,
            "times as fast",
        );
    }
    Ok(figures)
}

fn milliseconds(since: Instant) -> f64 {
    since.elapsed().as_secs_f64() * 1e3
}

async fn timed(service: &QueryService, text: &str) -> Result<(Answer, f64), AskError> {
    let started = Instant::now();
    let answer = service.ask(Question { text: text.into(), ..Question::default() }, &|_| {}).await?;
    Ok((answer, milliseconds(started)))
}
