//! Finds the query in a model's reply, and says when a reply is over.

use std::sync::OnceLock;

use rowcall_inference::{Finish, StopRule};
use serde::Deserialize;

const FENCE: &str = "```";
const STRAGGLER_GRACE_BYTES: usize = 120;
const MIN_LOOP_BYTES: usize = 72;
const MAX_LOOP_PERIOD: usize = 400;

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ReplyFormat {
    /// The prefill has opened a fence, and the reply is the query.
    Fenced,
    /// The reply is the query, on a line of its own.
    Bare,
    /// Reasoning, and then the query.
    Reasoning,
}

impl ReplyFormat {
    /// The final query in `reply`, which must include the prefill.
    pub fn extract(self, reply: &str) -> Option<&str> {
        let answer = match (self, reply.rsplit_once("</think>").or(reply.rsplit_once("<answer>"))) {
            (Self::Fenced, _) => return fenced(reply).next().or_else(|| unfenced(reply)),
            (Self::Bare, _) => return Some(first_statement(&reply[..paragraph_end(reply).unwrap_or(reply.len())])),
            (_, Some((_, after))) => after.split("</answer>").next().unwrap_or(after),
            // Whatever is inside unfinished reasoning is a sketch.
            (_, None) if reply.contains("<think>") => return None,
            (_, None) => reply,
        };
        fenced(answer).last().or_else(|| unfenced(answer))
    }
}

impl StopRule for ReplyFormat {
    fn check(&self, text: &str) -> Option<Finish> {
        let is_over = match self {
            Self::Fenced => statement_end(text).is_some(),
            Self::Bare => statement_end(text).or(paragraph_end(text)).is_some(),
            Self::Reasoning => text.contains("</answer>"),
        };
        is_over.then_some(Finish::Complete).or_else(|| is_looping(text).then_some(Finish::Abandoned))
    }
}

/// Ends each reply by its format, and cuts off one that runs far longer than the first to finish.
/// Such a reply is nearly always rambling, and the whole batch waits for it.
pub struct BatchStop {
    format: ReplyFormat,
    first_length: OnceLock<usize>,
}

impl BatchStop {
    pub fn new(format: ReplyFormat) -> Self {
        Self { format, first_length: OnceLock::new() }
    }
}

impl StopRule for BatchStop {
    fn check(&self, text: &str) -> Option<Finish> {
        let finish = self.format.check(text);
        if finish == Some(Finish::Complete) && self.format != ReplyFormat::Reasoning {
            self.first_length.get_or_init(|| text.len());
        }
        let is_straggling = self.first_length.get().is_some_and(|first| text.len() > 2 * first + STRAGGLER_GRACE_BYTES);
        finish.or(is_straggling.then_some(Finish::Limit))
    }
}

/// The first statement of `text`, without its end mark.
pub fn first_statement(text: &str) -> &str {
    text[..statement_end(text).unwrap_or(text.len())].trim()
}

/// Where a transcript goes on to its next question.
fn paragraph_end(text: &str) -> Option<usize> {
    let blank_line = list_blank_lines(text).find(|at| !continues_query(&text[..*at], &text[*at..]));
    blank_line.into_iter().chain(text.find("\nQ:")).min()
}

fn list_blank_lines(text: &str) -> impl Iterator<Item = usize> {
    let is_blank = |at: &usize| text[at + 1..].trim_start_matches([' ', '\t', '\r']).starts_with('\n');
    text.match_indices('\n').map(|(at, _)| at).filter(is_blank)
}

/// Whether a blank line lies inside a query: the text before it is incomplete, or a clause follows it.
fn continues_query(before: &str, after: &str) -> bool {
    const CLAUSES: [&str; 14] = [
        ",",
        "FROM ",
        "WHERE ",
        "JOIN ",
        "LEFT ",
        "INNER ",
        "GROUP BY",
        "HAVING ",
        "ORDER BY",
        "LIMIT ",
        "UNION",
        "EXCEPT",
        "INTERSECT",
        "AND ",
    ];
    let (mut depth, mut is_quoted, mut top_level) = (0, false, String::new());
    for character in before.lines().flat_map(|line| line.split("--").next().unwrap_or(line).chars().chain([' '])) {
        match character {
            '\'' => is_quoted = !is_quoted,
            '(' if !is_quoted => depth += 1,
            ')' if !is_quoted => depth -= 1,
            _ if depth == 0 && !is_quoted => top_level.push(character.to_ascii_lowercase()),
            _ => {}
        }
    }
    let words: Vec<_> = top_level.split_whitespace().collect();
    let lacks_body = words.first() == Some(&"with") && !words.contains(&"select");
    let is_open = words
        .last()
        .is_some_and(|last| last.ends_with(',') || matches!(*last, "union" | "all" | "except" | "intersect"));
    depth > 0 || lacks_body || is_open || CLAUSES.iter().any(|clause| after.trim_start().starts_with(clause))
}

/// The first statement of each fence that holds SQL.
fn fenced(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        loop {
            let inside = text.split_once(FENCE)?.1;
            let word = inside.split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default();
            let label = if starts_query(word) { "" } else { word };
            let body = &inside[label.len()..];
            let end = statement_end(body).unwrap_or(body.len());
            text = body[end..].split_once(FENCE).map_or("", |(_, after)| after);
            if label.to_lowercase().contains("sql") || starts_query(body.trim_start()) {
                return Some(body[..end].trim()).filter(|sql| !sql.is_empty());
            }
        }
    })
}

/// From where a query starts, to its end mark or the blank line before any prose.
fn unfenced(text: &str) -> Option<&str> {
    let after = |marks: &'static [char]| text.match_indices(marks).map(|(at, _)| text[at + 1..].trim_start());
    let line_starts = std::iter::once(text.trim_start()).chain(after(&['\n', ':', '>']));
    let shouted = text.find("SELECT ").map(|at| &text[at..]);
    let query = line_starts.filter(|rest| starts_query(rest)).chain(shouted).next()?;
    let whole = statement_end(query).map(|end| &query[..end]);
    Some(whole.unwrap_or_else(|| &query[..paragraph_end(query).unwrap_or(query.len())]).trim())
}

fn starts_query(text: &str) -> bool {
    let words: Vec<_> = text.split_whitespace().take(12).map(str::to_lowercase).collect();
    match words.first().map(String::as_str) {
        // As a sentence's first word, "with" is not followed by `AS (`.
        Some("with") => {
            let header = words.join(" ").replace("as materialized", "as").replace("as(", "as (");
            header.split_once("as (").is_some_and(|(name, _)| !name.contains([':', '.']))
        }
        first => first.is_some_and(|word| word.split(['(', '*']).next() == Some("select")),
    }
}

/// The first semicolon, fence or closing backtick outside quotes and comments.
fn statement_end(text: &str) -> Option<usize> {
    let mut at = 0;
    loop {
        let (opener, closer) = match &text.as_bytes()[at..] {
            [] => return None,
            // Tokenizers split a fence, and two backticks mean nothing in SQL.
            [b';', ..] | [b'`', b'`', ..] => return Some(at),
            [b'`', ..] if !text[..at].ends_with([' ', '\n', '\t', '.', ',', '(', '=']) => return Some(at),
            [b'-', b'-', ..] => (2, "\n"),
            [b'/', b'*', ..] => (2, "*/"),
            [b'\'', ..] => (1, "'"),
            [b'"', ..] => (1, "\""),
            [b'`', ..] => (1, "`"),
            [b'[', ..] => (1, "]"),
            _ => {
                at += 1;
                continue;
            }
        };
        let inside = &text[at + opener..];
        // A quote left open must not swallow the fence that ends the reply.
        match (inside.find(closer), inside.find("\n```")) {
            (close, Some(fence)) if close.is_none_or(|close| close > fence) => return Some(at + opener + fence),
            (close, _) => at += opener + close? + closer.len(),
        }
    }
}

/// Whether the text ends in the same long passage three times over, indentation aside.
fn is_looping(text: &str) -> bool {
    let tail: Vec<_> =
        text.bytes().rev().filter(|byte| !byte.is_ascii_whitespace()).take(3 * MAX_LOOP_PERIOD).collect();
    (1..=MAX_LOOP_PERIOD).any(|period| {
        let span = (3 * period).max(MIN_LOOP_BYTES);
        span <= tail.len() && tail[..span - period] == tail[period..span]
    })
}

#[cfg(test)]
mod tests {
    use super::ReplyFormat::{Bare, Fenced, Reasoning};
    use super::*;

    #[test]
    fn a_query_is_taken_whole() {
        for query in [
            "SELECT * FROM t WHERE code = 'a;1'",
            "SELECT 'it''s; fine', \"a;b\", `c;d` -- one; two\nFROM t /* ; */",
            "WITH a AS (SELECT 1),\n\nb AS (SELECT 2) SELECT * FROM a, b",
            "SELECT PERCENTILE_CONT(0.5) WITHIN GROUP (ORDER BY x) FROM t",
            "SELECT '名称'",
        ] {
            assert_eq!(Fenced.check(query), None, "{query}");
            let line = query.replace("\n\n", " ");
            assert_eq!(Bare.extract(&format!("{line}\n\nQ: And this;")), Some(&*line));
            for format in [Fenced, Reasoning] {
                assert_eq!(format.extract(&format!("```sql\n{query};\n```\nThis selects; done.")), Some(query));
                assert_eq!(format.extract(&format!("```sql\n{query}\n```")), Some(query));
                assert_eq!(format.extract(&format!("With this you get it:\n{query};")), Some(query));
            }
        }
    }

    #[test]
    fn an_unfenced_query_continues_past_its_blank_lines() {
        for query in [
            "WITH a AS (SELECT 1),\n\nb AS (SELECT ')')\n\nSELECT * FROM a, b",
            "WITH a AS (\n\nSELECT 1\n\n)\n\n, b AS (SELECT 2)\n \n-- the result\nselect * from a",
            "SELECT 1\n\nUNION ALL\n\nSELECT 2\n\nORDER BY 1",
        ] {
            for format in [Bare, Fenced, Reasoning] {
                assert_eq!(format.extract(&format!("{query}\n\nFrom this you get a row.")), Some(query));
            }
        }
        assert_eq!(Bare.check("WITH a AS (SELECT 1),\n\n"), None);
    }

    #[test]
    fn the_final_query_is_found_after_reasoning() {
        for reply in [
            "<think>SELECT 1;</think>SELECT 2",
            "SELECT 1;</think>SELECT 2",
            "<think>It's ```sql\nSELECT 1\n```</think><answer>```sql\nSELECT 2\n```</answer>",
            "First:\n```sql\nSELECT 1;\n```\nBetter:\n```\nSELECT 2;\n```\nIt gives:\n```text\n2\n```",
            "The query is SELECT 2\n\nIt returns two.",
        ] {
            assert_eq!(Reasoning.extract(reply), Some("SELECT 2"), "{reply}");
        }
        assert_eq!(Reasoning.extract("<think>Perhaps ```sql\nSELECT 1;\n```"), None);
        assert_eq!(Reasoning.extract("I cannot tell."), None);
    }

    #[test]
    fn a_reply_stops_at_its_end_mark() {
        for reply in [" 1;", " 1`", " 1\n```", " 'open\n```"] {
            assert_eq!(Fenced.check(reply), Some(Finish::Complete), "{reply}");
        }
        assert_eq!(Reasoning.check("SELECT 1;"), None);
    }

    #[test]
    fn a_loop_is_abandoned_but_a_regular_query_is_not() {
        let nested: String =
            (1..5).map(|depth| format!("\n{}SELECT id FROM t WHERE item_id IN (", " ".repeat(depth))).collect();
        assert_eq!(Fenced.check(&nested), Some(Finish::Abandoned));
        let months: String = (1..13).map(|month| format!("SUM(CASE WHEN month = {month} THEN total END), ")).collect();
        assert_eq!(Fenced.check(&months), None);
    }
}
