//! Guesses how a reply goes on, for the model to verify several tokens in one step.

use rowcall_inference::{Draft, Drafter};

use super::GeneratedSql;
use crate::stages::QueryContext;

/// That a token is right, where the whole reply so far is the start of a guess, and where only its end is in one.
const ON_TRACK: f32 = 0.8;
const ON_TRACK_IF_CERTAIN: f32 = 0.16;
const PICKED_UP: f32 = 0.75;
/// A shorter end of the reply is found by chance.
const LEAST_OVERLAP: usize = 7;
const MOST_OVERLAP: usize = 48;
const MOST_DRAFTED: usize = 160;

pub(super) struct SqlDrafter {
    /// What the reply has been given already.
    start: String,
    /// Whole queries, each with its probability.
    queries: Vec<(String, f32)>,
    /// Joins and conditions that it may have.
    pieces: Vec<String>,
}

impl SqlDrafter {
    pub fn new(context: &QueryContext, earlier: &[GeneratedSql]) -> Self {
        let (schema, linked) = (&*context.resources.schema, &context.linked);
        let memory = &context.question.memory;
        let shown = |sql: &str| linked.naming.query(schema, sql, "");
        let recalled = context.recalled().filter_map(|(one, sql)| Some((shown(sql)? + ";", one.similarity)));
        let mut queries: Vec<_> = recalled.collect();
        queries.extend(context.create_search_context().predict_queries(
            memory.weights(),
            &linked.naming,
            memory.earlier.as_ref(),
        ));
        let start = context.resources.prompter.profile.prefill.clone();
        queries.extend(earlier.iter().map(|draft| (format!("{start}{}", draft.reply), 0.0)));
        let (table, path) = (|id| linked.naming.table(schema, id), |id| linked.naming.path(schema, id));
        let mut pieces = Vec::from_iter(memory.earlier.as_ref().and_then(|turn| shown(&turn.sql)));
        for join in linked.focus.iter().flat_map(|table| schema.joins.of(*table)) {
            for (a, b) in [join.pairs[0], (join.pairs[0].1, join.pairs[0].0)] {
                pieces.push(format!("{} JOIN {} ON {} = {}", table(a.table), table(b.table), path(a), path(b)));
            }
        }
        let values = linked.values.iter().map(|found| &found.hit);
        pieces.extend(values.map(|hit| format!("{} = {}", path(hit.column), schema.dialect().literal(&hit.value))));
        Self { start, queries, pieces }
    }
}

impl Drafter for SqlDrafter {
    fn draft(&self, text: &str) -> Option<Draft> {
        let whole = format!("{}{text}", self.start);
        let draft =
            |rest: &str, chance| Draft { text: rest[..rest.floor_char_boundary(MOST_DRAFTED)].to_owned(), chance };
        let query = &whole[whole.rfind("SELECT").unwrap_or(0)..];
        let on_track = self.queries.iter().find_map(|(guess, probability)| {
            let rest = guess.strip_prefix(&whole).or_else(|| guess.strip_prefix(query))?;
            (!rest.is_empty()).then(|| draft(rest, ON_TRACK + ON_TRACK_IF_CERTAIN * probability))
        });
        // A model that reasons first also repeats itself.
        let own = &whole[..whole.floor_char_boundary(whole.len().saturating_sub(1))];
        let sources =
            || self.queries.iter().map(|(guess, _)| guess.as_str()).chain(self.pieces.iter().map(String::as_str));
        on_track.or_else(|| {
            let overlaps = (LEAST_OVERLAP..=MOST_OVERLAP.min(whole.len())).rev();
            overlaps.filter_map(|length| whole.get(whole.len() - length..)).find_map(|end| {
                let mut sources = sources().chain((end.len() >= 2 * LEAST_OVERLAP).then_some(own));
                let rest =
                    sources.find_map(|source| Some(source.split_once(end)?.1).filter(|rest| !rest.is_empty()))?;
                Some(draft(rest, PICKED_UP))
            })
        })
    }
}
