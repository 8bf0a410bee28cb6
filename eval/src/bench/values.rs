//! Finding a mistyped value, beside datasketch's MinHashLSH on the same values and queries.

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use rand::RngExt;
use rand::seq::IndexedRandom;
use rowcall_schema::{ValueIndex, ValueIndexBuilder};
use rowcall_sql::{ColumnId, TableId};
use serde::Deserialize;

use super::generated::Names;
use crate::Figures;
use crate::statistics::Spread;

const QUERIES: usize = 2_000;
const TOP: usize = 5;
/// As a question's words are matched.
const LEAST_SIMILARITY: f32 = 0.82;

#[derive(Deserialize)]
struct Run {
    build_seconds: f64,
    lookup_ms: Vec<f64>,
    found: usize,
    /// The peer's look-up without ranking what it returns.
    #[serde(default)]
    unranked_ms: Vec<f64>,
}

/// `python` needs the datasketch and rapidfuzz packages. Files are written in `folder`.
pub fn values(count: usize, seed: u64, python: Option<&str>, folder: &Path) -> io::Result<Figures> {
    let mut names = Names::new(seed);
    let values = names.distinct(count);
    let query =
        |number| values.choose(&mut names.random).map(|value| (mistyped(value, number, &mut names.random), value));
    let queries: Vec<_> = (0..QUERIES).filter_map(query).collect();

    let mut figures = Figures::new(format!("A mistyped value among {count}"));
    let ours = own_run(&values, &queries, &folder.join("index"))?;
    let mut report = |name: &str, run: &Run| {
        let times = Spread::of(run.lookup_ms.iter().copied());
        figures.share(&format!("{name}in the top {TOP}"), run.found, queries.len());
        figures.add(format!("{name}build"), run.build_seconds, "s");
        figures.add(format!("{name}look-up, mean"), times.mean, "ms");
        figures.add(format!("{name}look-up, p95"), times.p95, "ms");
        times.mean
    };
    let own_mean = report("", &ours);
    let Some(python) = python else { return Ok(figures) };

    let input = folder.join("peer.json");
    std::fs::write(&input, serde_json::to_vec(&serde_json::json!({ "values": values, "queries": queries }))?)?;
    let mut peer = Command::new(python);
    let output = peer.args(["-c", include_str!("datasketch_peer.py")]).arg(input).stderr(Stdio::inherit()).output()?;
    let theirs: Run = serde_json::from_slice(&output.stdout)
        .map_err(|_| io::Error::other(format!("the peer failed; {python} needs datasketch and rapidfuzz")))?;
    let (their_mean, unranked) = (report("datasketch: ", &theirs), Spread::of(theirs.unranked_ms.iter().copied()).mean);
    figures.add("datasketch: look-up without ranking, mean", unranked, "ms");
    figures.add("build, against datasketch", theirs.build_seconds / ours.build_seconds, "times as fast");
    figures.add("look-up, against datasketch", their_mean / own_mean, "times as fast");
    figures.add("look-up, against datasketch without ranking", unranked / own_mean, "times as fast");
    Ok(figures)
}

/// The build includes writing the file.
fn own_run(values: &[String], queries: &[(String, &String)], file: &Path) -> io::Result<Run> {
    let (started, mut builder) = (Instant::now(), ValueIndexBuilder::default());
    builder.add(ColumnId { table: TableId(0), position: 0 }, &values.iter().map(String::as_str).collect::<Vec<_>>());
    let mut writer = BufWriter::new(std::fs::File::create(file)?);
    builder.write(&mut writer).and_then(|()| writer.flush())?;
    let map = rowcall_kernels::map_file(file)?;
    let index = ValueIndex::read(&mut &map[..]).ok_or(io::ErrorKind::InvalidData)?;
    let mut run = Run {
        build_seconds: started.elapsed().as_secs_f64(),
        lookup_ms: Vec::new(),
        found: 0,
        unranked_ms: Vec::new(),
    };
    for (typed, meant) in queries {
        let started = Instant::now();
        let hits = index.similar(typed, LEAST_SIMILARITY);
        run.lookup_ms.push(started.elapsed().as_secs_f64() * 1000.0);
        run.found += usize::from(hits.iter().take(TOP).any(|hit| hit.value == **meant));
    }
    Ok(run)
}

/// In turn: a wrong letter, one left out, one too many, two swapped, and another case.
fn mistyped(value: &str, number: usize, random: &mut impl rand::Rng) -> String {
    let mut bytes = value.as_bytes().to_vec();
    let letters: Vec<_> =
        (1..bytes.len()).filter(|at| bytes[at - 1..=*at].iter().all(u8::is_ascii_alphabetic)).collect();
    let (at, letter) = (letters.choose(random).copied().unwrap_or(1), random.random_range(b'a'..=b'z'));
    match number % 5 {
        0 => bytes[at] = letter,
        1 => _ = bytes.remove(at),
        2 => bytes.insert(at, letter),
        3 => bytes.swap(at - 1, at),
        _ => bytes.make_ascii_uppercase(),
    }
    String::from_utf8_lossy(&bytes).into()
}
