//! Corrects a slip of the fingers to a word that the vocabulary or the database has.

use rowcall_schema::{SchemaContext, words};
use rowcall_sql::TableId;

use super::tokens::{Token, TokenKind};
use super::vocabulary::VOCABULARY;

/// In a shorter word, another letter is more often another word.
const MIN_LENGTH_FOR_SUBSTITUTION: usize = 7;

pub(super) fn correct_spelling(tokens: &mut [Token], schema: &SchemaContext, tables: &[TableId]) {
    let is_unknown = |token: &Token| {
        token.kind == TokenKind::Word
            && token.text.len() >= 3
            && token.expanded_stem.is_none()
            && !VOCABULARY.known_words.contains(&token.text)
            && !VOCABULARY.known_words.contains(&token.stem)
            && !words::is_ordinary(&token.text)
            && schema.values().exact(&token.text).is_empty()
    };
    let schema_words = std::cell::LazyCell::new(|| list_schema_words(schema, tables));
    for token in tokens.iter_mut().filter(|token| is_unknown(token)) {
        if schema_words.iter().any(|word| word.starts_with(&token.stem) && words::stem(word) == token.stem) {
            continue;
        }
        let is_near = |word: &&String| is_slip(&token.text, word) || is_slip(&token.text, &format!("{word}s"));
        let of_vocabulary =
            || VOCABULARY.known_words.iter().filter(is_near).min_by_key(|word| (!is_slip(&token.text, word), *word));
        if let Some(word) = schema_words.iter().find(is_near).or_else(of_vocabulary) {
            *token = Token::new(word, token.span.clone(), TokenKind::Word);
        }
    }
}

fn list_schema_words(schema: &SchemaContext, tables: &[TableId]) -> Vec<String> {
    let mut all = Vec::new();
    for table in tables.iter().map(|table| schema.get_table_semantics(*table)) {
        let names = table.noun.iter().chain(table.columns.iter().flat_map(|column| &column.words));
        all.extend(names.map(|word| word.meant.clone()));
        all.extend(table.columns.iter().flat_map(|column| &column.categories).flat_map(|(_, text)| words::split(text)));
    }
    all
}

fn is_slip(typed: &str, word: &str) -> bool {
    if typed.len().abs_diff(word.len()) > 1 || typed.bytes().next() != word.bytes().next() {
        return false;
    }
    let is_transposition = || typed.len() == word.len() && strsim::levenshtein(typed, word) == 2;
    strsim::osa_distance(typed, word) == 1
        && (typed.len() >= MIN_LENGTH_FOR_SUBSTITUTION
            || is_transposition()
            || typed.len() != word.len() && typed.len().max(word.len()) >= 5)
}
