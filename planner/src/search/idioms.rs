//! Phrases that mean something other than their words do alone.

use super::context::Word;

pub(super) fn read(words: &mut [Word], typed: &[String]) {
    for index in 1..words.len() {
        let plain = |back: usize| index.checked_sub(back).map_or("", |at| &*words[at].plain);
        let follows_a_number = plain(1) == "or" && index > 1 && typed[index - 2].starts_with(char::is_numeric);
        let ends_a_clause = words.get(index + 1).is_none_or(|next| matches!(&*next.plain, "," | "." | "?" | "\n"));
        let meaning: &[&str] = match (direction(plain(2)), direction(plain(1)), plain(0)) {
            // "2020 or later" is a bound, like "3 or more".
            (.., "later" | "after" | "afterwards" | "older") if follows_a_number => &["MORE"],
            (.., "earlier" | "before" | "younger") if follows_a_number => &["LESS"],
            // "From highest to lowest" and "the highest first" sort, and pick nothing out.
            (Some(way), _, last) if plain(1) == "to" && direction(last).is_some_and(|end| end != way) => {
                &["in", way, "order"]
            }
            (_, Some(way), "first") if ends_a_clause => &[way, "order"],
            // "How about Oslo?" counts nothing.
            (.., "about") if plain(1) == "how" => &["what", "about"],
            _ => continue,
        };
        for (word, cue) in words[index + 1 - meaning.len()..].iter_mut().zip(meaning) {
            (word.plain, word.cue) = ((*cue).into(), (*cue).into());
        }
    }
}

/// The way that a list runs, if it starts at this end.
fn direction(end: &str) -> Option<&'static str> {
    match end {
        "HIGH" | "LATEST" | "most" | "high" => Some("DOWN"),
        "LOW" | "earliest" | "least" | "low" => Some("UP"),
        _ => None,
    }
}
