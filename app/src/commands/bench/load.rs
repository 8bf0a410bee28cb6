//! Many clients at once on one server, some of which hang up.

use std::collections::BTreeMap;
use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rowcall_eval::{Figures, Spread};
use serde_json::{Value, json};

use super::interfaces::{LARGE_SQL, SMALL_SQL};
use super::{Rerun, Server};
use crate::cli::LoadArgs;
use crate::process::memory_bytes;

pub const QUESTIONS: usize = 200;
const CONFIRMED: &str = "Is this server up?";
const PARTS: u32 = 5;
const LONGEST_PAUSE_MS: u64 = 1_000;
const TIME_TO_SETTLE: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, PartialEq)]
enum Ending {
    ByModel,
    OtherAnswer,
    Busy,
    HungUp,
}

pub fn run(rerun: &Rerun, questions: &[String], arguments: &LoadArgs, seed: u64) -> Result<Figures> {
    let server = &Server::start(rerun, |command| {
        let command = command.args(["--queue-length", &arguments.queue_length.to_string()]);
        command.envs(arguments.state_url.iter().map(|url| ("ROWCALL_STATE_URL", url)))
    })?;
    server.call("/memory", Some(&json!({ "question": CONFIRMED, "sql": SMALL_SQL })))?;
    let (clients, time) = (arguments.clients, Duration::from_secs(arguments.seconds.into()));
    let mut figures = Figures::new(format!("{clients} clients for {} seconds", arguments.seconds));

    let outcomes = crowd(
        clients,
        time,
        seed,
        |random| {
            sleep(Duration::from_millis(random.random_range(0..LONGEST_PAUSE_MS)));
            let started = Instant::now();
            act(server, questions, random).map(|ending| (ending, 1e3 * started.elapsed().as_secs_f64()))
        },
        || {
            for part in 1..=PARTS {
                sleep(time / PARTS);
                let Some(bytes) = memory_bytes(&server.process(), "VmRSS") else { continue };
                figures.add(format!("memory after {:?}", time * part / PARTS), bytes as f64 / 1e6, "MB");
            }
        },
    );
    for (name, wanted) in [
        ("answers by the model", Ending::ByModel),
        ("other answers", Ending::OtherAnswer),
        ("refused with 429", Ending::Busy),
        ("hung up", Ending::HungUp),
    ] {
        let times: Vec<_> =
            outcomes.iter().flatten().filter(|(ending, _)| *ending == wanted).map(|(_, ms)| *ms).collect();
        figures.count(name, times.len());
        if wanted != Ending::HungUp && !times.is_empty() {
            let spread = Spread::of(times.into_iter());
            figures.add(format!("{name}: median"), spread.median, "ms");
            figures.add(format!("{name}: p95"), spread.p95, "ms");
        }
    }
    let mut failures = BTreeMap::<_, usize>::new();
    outcomes
        .iter()
        .filter_map(|outcome| outcome.as_ref().err())
        .for_each(|error| *failures.entry(format!("{error:#}")).or_default() += 1);
    figures.count("anything else", failures.values().sum());
    figures.details.extend(failures.iter().map(|(failure, count)| format!("{count} times: {failure}")));

    let (since, mut left) = (Instant::now(), left_behind(server)?);
    while left != [0, 0] && since.elapsed() < TIME_TO_SETTLE {
        sleep(Duration::from_millis(100));
        left = left_behind(server)?;
    }
    figures.count("connections left open", left[0]);
    figures.count("questions left in the queue", left[1]);

    let sprint = time.min(Duration::from_secs(50)) / 10;
    let answers = crowd(clients, sprint, seed, |_| server.ask(CONFIRMED).map(drop), || {});
    let count = answers.into_iter().collect::<Result<Vec<_>>>()?.len();
    figures.add("answers from memory, with no pause", count as f64 / sprint.as_secs_f64(), "a second");
    Ok(figures)
}

/// Each client does `work` over and over, while this thread does `watch`.
fn crowd<T: Send>(
    clients: u16,
    time: Duration,
    seed: u64,
    work: impl Fn(&mut ChaCha8Rng) -> T + Sync,
    watch: impl FnOnce(),
) -> Vec<T> {
    let (started, work) = (Instant::now(), &work);
    let client = move |number: u16| {
        let mut random = ChaCha8Rng::seed_from_u64(seed.wrapping_add(number.into()));
        std::iter::from_fn(|| (started.elapsed() < time).then(|| work(&mut random))).collect::<Vec<_>>()
    };
    scope(|scope| {
        let threads: Vec<_> = (0..clients).map(|number| scope.spawn(move || client(number))).collect();
        watch();
        threads.into_iter().flat_map(|thread| thread.join().expect("a client does not panic")).collect()
    })
}

fn act(server: &Server, questions: &[String], random: &mut ChaCha8Rng) -> Result<Ending> {
    let (question, linger) =
        (&questions[random.random_range(0..questions.len())], Duration::from_millis(random.random_range(0..200)));
    let hang_up = || {
        sleep(linger);
        Ending::HungUp
    };
    let (route, body) = match random.random_range(0..20) {
        0 => return server.begin("/query", &json!({ "question": question })).map(|_open| hang_up()),
        1 => return server.begin("/sql/csv", &json!({ "sql": LARGE_SQL })).map(|_open| hang_up()),
        2 => return server.begin_on_socket(question).map(|_open| hang_up()),
        3 | 4 => return ending(&server.send_on_socket(question)?),
        5..=7 => ("/query", Some(json!({ "question": question }))),
        8..=11 => ("/query", Some(json!({ "question": CONFIRMED }))),
        12..=14 => ("/sql", Some(json!({ "sql": SMALL_SQL }))),
        15 => ("/sql", Some(json!({ "sql": LARGE_SQL }))),
        16 => ("/schema?limit=20", None),
        17 => ("/history", None),
        18 => ("/review?limit=20", None),
        _ => ("/suggest", None),
    };
    ending(&serde_json::from_str(&server.send(route, body.as_ref())?.1)?)
}

fn ending(reply: &Value) -> Result<Ending> {
    Ok(match reply["error"]["code"].as_str() {
        None if reply["source"] == "model" => Ending::ByModel,
        None => Ending::OtherAnswer,
        Some("busy") => Ending::Busy,
        Some(_) => bail!("{}", reply["error"]),
    })
}

/// Connections, beside the one that asks, and questions.
fn left_behind(server: &Server) -> Result<[usize; 2]> {
    let metrics = server.call("/metrics", None)?;
    let gauge = |name| {
        metrics.lines().find_map(|line| line.strip_prefix(name)?.parse::<usize>().ok()).context("a metric is missing")
    };
    Ok([gauge("rowcall_connections ")? - 1, gauge("rowcall_queued_questions ")?])
}
