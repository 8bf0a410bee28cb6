//! Text from a database, a model or a user must not drive the terminal.

/// Control characters, and those that reorder the text around them.
fn is_active(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn escape(text: &str, spell: impl Fn(char) -> Option<String>) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        match is_active(c).then(|| spell(c)).flatten() {
            Some(spelt) => safe.push_str(&spelt),
            None => safe.push(c),
        }
    }
    safe
}

pub fn one_line(text: &str) -> String {
    escape(text, |c| Some(c.escape_default().to_string()))
}

pub fn many_lines(text: &str) -> String {
    escape(text, |c| (c != '\n').then(|| c.escape_default().to_string()))
}

/// JSON escapes only some of them by itself. The value stays the same.
pub fn json(json: &str) -> String {
    escape(json, |c| Some(format!("\\u{:04x}", c as u32)))
}
