//! Keeps a reply to names and values that exist. It knows no grammar, only where a word or a string is.

use rowcall_inference::Masker;
use rowcall_schema::words;
use rowcall_sql::Dialect;
use sqlparser::keywords::ALL_KEYWORDS;

use crate::stages::QueryContext;

/// `T1` and the like are the model's own.
const MAX_ALIAS_CHARS: usize = 2;

pub(super) struct IdentifierMask {
    dialect: &'static Dialect,
    /// Sorted, in lower case.
    names: Vec<String>,
    /// The question, and the stored values that it or the schema's examples have, folded.
    texts: String,
    /// What the reply has been given already.
    start: String,
}

impl IdentifierMask {
    pub fn new(context: &QueryContext) -> Self {
        let (schema, linked) = (&*context.resources.schema, &context.linked);
        let columns = || linked.view.tables.iter().flat_map(|(_, columns)| columns.iter().copied());
        let paths = columns().map(|column| linked.naming.path(schema, column));
        let mut names: Vec<_> = paths
            .flat_map(|path| path.to_lowercase().split(is_outside_a_word).map(str::to_owned).collect::<Vec<_>>())
            .collect();
        names.extend(ALL_KEYWORDS.iter().copied().chain(schema.dialect().function_names()).map(str::to_lowercase));
        names.sort_unstable();

        let examples = columns().flat_map(|column| &schema.profile(column).examples);
        let known = linked.values.iter().map(|found| &found.hit.value).chain(examples).chain([&context.said.0]);
        let texts = known.map(|text| format!(" {}", words::fold(text))).collect();
        Self { dialect: schema.dialect(), names, texts, start: context.resources.prompter.profile.prefill.clone() }
    }

    fn allows_word(&self, before: &str, word: &str, is_whole: bool) -> bool {
        let next = self.names.get(self.names.partition_point(|name| name.as_str() < word));
        let is_its_own = before.trim_end().ends_with(" as") || before.contains(&format!(" as {word}"));
        next.is_some_and(|name| if is_whole { name == word } else { name.starts_with(word) })
            || word.chars().count() <= MAX_ALIAS_CHARS
            || word.starts_with(char::is_numeric)
            || is_its_own
            || self.dialect.is_pure_function(word)
    }
}

fn is_outside_a_word(c: char) -> bool {
    !c.is_alphanumeric() && c != '_'
}

impl Masker for IdentifierMask {
    fn allows(&self, text: &str) -> bool {
        let text = format!("{}{text}", self.start).to_lowercase();
        if text.matches('\'').count() % 2 == 1 {
            let (before, literal) = text.rsplit_once('\'').unwrap_or_default();
            let is_a_value = before.trim_end().ends_with('=') && literal.starts_with(char::is_alphabetic);
            return !is_a_value || self.texts.contains(&format!(" {}", words::fold(literal)));
        }
        // One token may both end a word and begin the next.
        let code = &text[text.rfind(['\'', '"']).map_or(0, |quote| quote + 1)..];
        let start = code.trim_end_matches(|c| !is_outside_a_word(c));
        let ended = start.trim_end_matches(is_outside_a_word);
        let earlier = ended.trim_end_matches(|c| !is_outside_a_word(c));
        let upto = |part: &str| &text[..text.len() - code.len() + part.len()];
        text.matches('"').count() % 2 == 1
            || self.allows_word(upto(start), &code[start.len()..], false)
                && self.allows_word(upto(earlier), &ended[earlier.len()..], true)
    }
}
