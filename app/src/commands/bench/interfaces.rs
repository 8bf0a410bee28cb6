//! Each feature through the command line, REST and the WebSocket, cold and warm, on small and large inputs.

use std::time::Instant;

use anyhow::{Context, Result};
use rowcall_eval::{Figures, Spread};
use serde_json::{Value, json};

use super::{Rerun, Server};

const CLIENTS: usize = 8;
const QUICK_TRIES: usize = 5;
pub const SMALL_SQL: &str = "SELECT 1";
pub const LARGE_SQL: &str =
    "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 400) SELECT a.i, b.i FROM n a, n b";

/// One for a cold start, one for a restart, `rounds` for REST and for the WebSocket, and one for each client.
pub fn questions_needed(rounds: usize) -> usize {
    2 + 2 * rounds + CLIENTS
}

fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<(T, f64)> {
    let started = Instant::now();
    Ok((work()?, started.elapsed().as_secs_f64()))
}

fn median_ms<T>(work: impl Fn() -> Result<T>) -> Result<f64> {
    let times = (0..QUICK_TRIES).map(|_| Ok(1e3 * timed(&work)?.1)).collect::<Result<Vec<_>>>()?;
    Ok(Spread::of(times.into_iter()).median)
}

fn stage_sum(answer: &Value, field: &str) -> f64 {
    answer["stages"].as_array().into_iter().flatten().filter_map(|stage| stage[field].as_f64()).sum()
}

pub fn run(rerun: &Rerun, questions: &[String], rounds: usize) -> Result<Figures> {
    let (mut figures, (own, rest)) = (Figures::new("Through each interface"), questions.split_at(2));
    let (by_rest, rest) = rest.split_at(rounds);
    let (by_socket, crowd) = rest.split_at(rounds);
    figures.add("command: ask, with no state", rerun.json(&["ask", &own[0]])?.1, "s");
    let (restarted, seconds) = rerun.json(&["ask", &own[1]])?;
    figures.add("command: ask, after a restart", seconds, "s");
    let commands = [
        ("sql, one row", &["sql", SMALL_SQL][..]),
        ("sql, 160,000 rows as CSV", &["sql", LARGE_SQL, "--format", "csv"]),
        ("schema", &["schema"]),
        ("suggest", &["suggest"]),
        ("review", &["review"]),
        ("history", &["history"]),
        ("doctor", &["doctor"]),
    ];
    for (name, arguments) in commands {
        let run = || {
            rerun
                .command(arguments)
                .output()
                .ok()
                .filter(|output| output.status.success())
                .with_context(|| format!("`{name}` failed"))
        };
        figures.add(format!("command: {name}"), median_ms(run)?, "ms");
    }

    let (server, seconds) = timed(|| Server::start(rerun, |command| command))?;
    figures.add("serve, until ready", seconds, "s");
    let routes = [
        ("/health", "", None),
        ("/schema", "", None),
        ("/suggest", "", None),
        ("/review", "", None),
        ("/history", "", None),
        ("/sql/csv", ", 160,000 rows", Some(json!({ "sql": LARGE_SQL }))),
        ("/sql", ", one row", Some(json!({ "sql": SMALL_SQL }))),
        ("/sql", ", capped from 160,000 rows", Some(json!({ "sql": LARGE_SQL }))),
    ];
    for (route, size, body) in routes {
        figures.add(format!("REST: {route}{size}"), median_ms(|| server.call(route, body.as_ref()))?, "ms");
    }
    let mut answers = Vec::new();
    for (name, questions, ask) in [
        ("REST: /query", by_rest, Server::ask as fn(&Server, &str) -> _),
        ("WebSocket", by_socket, Server::ask_by_socket),
    ] {
        let own = questions.iter().map(|question| timed(|| ask(&server, question))).collect::<Result<Vec<_>>>()?;
        figures.add(format!("{name}, median"), Spread::of(own.iter().map(|(_, seconds)| *seconds)).median, "s");
        answers.extend(own);
    }
    let latency = |answer: &Value| answer["latency_ms"].as_f64().unwrap_or_default();
    figures.add(
        "a question after a restart against the same one warm",
        latency(&restarted) / latency(&server.ask(&own[1])?),
        "times as long",
    );

    let whole: f64 = answers.iter().map(|(_, seconds)| 1e3 * seconds).sum();
    let sum =
        |figure: &dyn Fn(&Value) -> f64| 100.0 * answers.iter().map(|(answer, _)| figure(answer)).sum::<f64>() / whole;
    for (place, stage) in restarted["stages"].as_array().into_iter().flatten().enumerate() {
        let share = sum(&|answer| answer["stages"][place]["latency_ms"].as_f64().unwrap_or_default());
        figures.add(format!("time in {}", stage["stage"].as_str().unwrap_or_default()), share, "%");
    }
    figures.add(
        "time outside the model, the database's included",
        100.0 - sum(&|answer| stage_sum(answer, "model_ms")),
        "%",
    );

    let crowd = &crowd[..CLIENTS];
    let ((), alone) = timed(|| crowd.iter().try_for_each(|question| server.ask(question).map(drop)))?;
    let ((), together) = timed(|| {
        std::thread::scope(|scope| {
            let clients: Vec<_> = crowd.iter().map(|question| scope.spawn(|| server.ask(question))).collect();
            clients.into_iter().try_for_each(|client| client.join().ok().context("a client failed")?.map(drop))
        })
    })?;
    figures.add(format!("{CLIENTS} clients at once against one"), alone / together, "times the throughput");
    Ok(figures)
}
