//! Questions compared as text.

use rowcall_schema::words;
use xxhash_rust::xxh3::xxh3_128;

/// Each line has the words for one thing that a query does. Questions that differ in one are not the same question.
const CONTRASTS: [&str; 9] = [
    "highest largest biggest greatest most maximum max top longest best descending decreasing",
    "lowest smallest least fewest minimum min bottom shortest worst cheapest",
    "more above over greater higher larger bigger longer exceeds exceeding after later since",
    "less fewer below under lower smaller shorter before earlier until",
    "not no never without except excluding none t nor other",
    "oldest earliest older",
    "youngest newest latest younger recent",
    "average mean avg",
    "only solely exclusively",
];

/// Words in lower case, and the features that carry meaning: `> 5` is not `< 5`, nor `1.5` `15`, nor `A+` `A-`.
pub(crate) fn tokens(text: &str) -> Vec<String> {
    let mut tokens: Vec<String> = Vec::new();
    let chars: Vec<_> = text.trim().trim_end_matches(['?', '.', '!', ' ']).chars().collect();
    for (place, &c) in chars.iter().enumerate() {
        let (before, after) = (place.checked_sub(1).map(|at| chars[at]), chars.get(place + 1));
        let is_inside_a_number = |at: usize| {
            at > 0
                && ".,".contains(chars[at])
                && chars[at - 1].is_numeric()
                && chars.get(at + 1).is_some_and(|c| c.is_numeric())
        };
        let goes_on = is_inside_a_number(place)
            || c.is_alphanumeric()
                && (before.is_some_and(char::is_alphanumeric) || place > 0 && is_inside_a_number(place - 1));
        match tokens.last_mut() {
            Some(last) if goes_on => last.extend(c.to_lowercase()),
            _ if c.is_whitespace() || c == '\u{feff}' || c == ',' && after.is_none_or(|next| *next == ' ') => {}
            _ if "\"'‘’“”".contains(c) => tokens.push("'".into()),
            _ => tokens.push(c.to_lowercase().collect()),
        }
    }
    tokens
}

/// The same for all spellings of one question with one hint.
pub(crate) fn key(question: &str, hint: Option<&str>) -> String {
    let text = [question, hint.unwrap_or_default()].map(|part| tokens(part).join(" ")).join("\n");
    format!("{:032x}", xxh3_128(text.as_bytes()))
}

fn contrasts(text: &str) -> [bool; CONTRASTS.len()] {
    let said = words::split(text);
    CONTRASTS.map(|line| line.split(' ').any(|word| said.iter().any(|own| own == word)))
}

/// Of picking an extreme and of comparing, how many only one of them does.
pub(super) fn unshared_operations(a: &str, b: &str) -> usize {
    let does = |text: &str, lines: &[usize]| lines.iter().any(|line| contrasts(text)[*line]);
    [&[0, 1, 5, 6][..], &[2, 3]].iter().filter(|lines| does(a, lines) != does(b, lines)).count()
}

/// Whether one has a word such as "not" or "lowest" that the other has nothing like.
pub(super) fn differ_in_meaning(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(contrasts);
    let is_swapped = |x: usize, y: usize| a[x] != b[x] && a[y] != b[y] && a[x] != a[y];
    is_swapped(0, 1) || is_swapped(2, 3) || is_swapped(5, 6) || [4, 7, 8].iter().any(|line| a[*line] != b[*line])
}
