//! Text to tokens, refusing text that a database would cut up in another way than the parser does.

use sqlparser::keywords::Keyword;
use sqlparser::tokenizer::{Token, TokenWithSpan, Tokenizer, Whitespace};

use crate::{Dialect, Refusal};

pub const MAX_SQL_BYTES: usize = 1 << 20;
/// A chain such as `1+1+1` nests as deep as it is long, and freeing a tree recurses.
const MAX_OPERATORS: usize = 5_000;
const STAND_IN: char = '\u{1}';

pub fn tokenize(dialect: &Dialect, sql: &str) -> Result<Vec<TokenWithSpan>, Refusal> {
    if sql.len() > MAX_SQL_BYTES {
        return Err(Refusal::TooLarge);
    }
    // The database would stop reading there, and run another query than the one checked.
    if sql.contains('\0') {
        return Err(Refusal::Syntax("it holds a NUL character".into()));
    }
    // The tokenizer opens `/*! */` up and passes over any space. With stand-ins for them, both show.
    let revealing = sql.replace("/*!", "/*+").replace(|c: char| c.is_whitespace() && !c.is_ascii(), "\u{1}");
    let mut tokens = cut(dialect, &revealing)?;
    refuse_misreadings(&tokens)?;
    if revealing != sql {
        tokens = cut(dialect, sql)?;
    }
    if let Some(longest) = dialect.cuts_names_at_bytes {
        for token in &mut tokens {
            if let Token::Word(word) = &mut token.token {
                word.value.truncate(word.value.floor_char_boundary(longest + word.value.matches("\"\"").count()));
            }
        }
    }
    let is_operator = |token: &&TokenWithSpan| match &token.token {
        Token::Word(word) => word.keyword != Keyword::NoKeyword,
        Token::Whitespace(_) | Token::Number(..) | Token::SingleQuotedString(_) => false,
        other => !matches!(other, Token::Comma | Token::Period | Token::LParen | Token::RParen),
    };
    if tokens.iter().filter(is_operator).count() > MAX_OPERATORS { Err(Refusal::TooLarge) } else { Ok(tokens) }
}

/// The text before the semicolon that ends the statement.
pub(crate) fn without_terminator<'a>(dialect: &Dialect, sql: &'a str) -> &'a str {
    let tokens = if sql.contains(';') { cut(dialect, sql).unwrap_or_default() } else { Vec::new() };
    let Some(end) = tokens.iter().find(|token| token.token == Token::SemiColon) else { return sql };
    let (line, column) = (end.span.start.line as usize - 1, end.span.start.column as usize - 1);
    let line_start: usize = sql.split_inclusive('\n').take(line).map(str::len).sum();
    &sql[..line_start + sql[line_start..].chars().take(column).map(char::len_utf8).sum::<usize>()]
}

fn cut(dialect: &Dialect, sql: &str) -> Result<Vec<TokenWithSpan>, Refusal> {
    let mut tokenizer = Tokenizer::new(dialect.grammar, sql).with_unescape(false);
    tokenizer.tokenize_with_location().map_err(|error| Refusal::Syntax(error.to_string()))
}

fn refuse_misreadings(tokens: &[TokenWithSpan]) -> Result<(), Refusal> {
    let unsupported = |what: &str| Err(Refusal::Unsupported(what.into()));
    let mut before = [&Token::EOF; 2];
    for token in tokens.iter().map(|token| &token.token) {
        let is_letter =
            |token: &Token, letter| matches!(token, Token::Word(word) if word.value.eq_ignore_ascii_case(letter));
        match token {
            Token::Whitespace(Whitespace::MultiLineComment(text))
                if text.starts_with('+') || text.starts_with("M!") =>
            {
                return Err(Refusal::ExecutableComment);
            }
            Token::Whitespace(Whitespace::SingleLineComment { comment, .. }) if comment.trim_end().contains('\r') => {
                return unsupported("a carriage return inside a comment");
            }
            Token::Whitespace(_) => continue,
            Token::Char(STAND_IN) => {
                return Err(Refusal::Syntax("it holds a no-break space or the like; use plain spaces".into()));
            }
            Token::Word(word)
                if word.quote_style.is_some() && is_letter(before[0], "u") && *before[1] == Token::Ampersand =>
            {
                return unsupported("a name with Unicode escapes");
            }
            Token::Word(word) if word.quote_style.is_none() && word.value.starts_with('@') => {
                return unsupported("a variable");
            }
            Token::SingleQuotedString(text)
                if text.contains('\\')
                    && (is_letter(before[1], "e") || matches!(before[1], Token::EscapedStringLiteral(_))) =>
            {
                return unsupported("this form of a string with backslash escapes");
            }
            _ => {}
        }
        before = [before[1], token];
    }
    Ok(())
}
