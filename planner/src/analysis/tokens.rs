//! Cuts a question into words, numbers, dates and marks.

use std::ops::Range;

use jiff::civil::{Date, DateTime};
use rowcall_schema::words;

use super::vocabulary::VOCABULARY;

const MARKS: &str = ",;:%$#&+/<>=*-";
const CURRENCY_SIGNS: [char; 3] = ['$', '€', '£'];

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Token {
    /// Folded, and corrected if it was mistyped.
    pub text: String,
    pub stem: String,
    /// Of the word that it abbreviates, as "department" for `dept`.
    pub expanded_stem: Option<String>,
    /// Its bytes in the question. The words of an expanded abbreviation share them.
    pub span: Range<usize>,
    pub kind: TokenKind,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum TokenKind {
    Word,
    Mark,
    Number {
        value: f64,
        is_money: bool,
    },
    Ordinal(u8),
    /// Day and month are both given.
    Date(Date),
    Month(Date),
    DateTime(DateTime),
}

impl Token {
    pub fn new(text: &str, span: Range<usize>, kind: TokenKind) -> Self {
        let stem = words::stem(text);
        let expanded_stem = [text, &stem]
            .into_iter()
            .find_map(|form| words::terms(form).pop().filter(|term| *term != words::stem(form)));
        Self { text: text.into(), stem, expanded_stem, span, kind }
    }

    pub fn as_integer(&self) -> Option<i64> {
        match self.kind {
            TokenKind::Number { value, is_money: false } if value.fract() == 0.0 => Some(value as i64),
            _ => None,
        }
    }
}

pub(crate) fn tokenize(question: &str) -> Vec<Token> {
    let (mut tokens, mut offset) = (Vec::<Token>::new(), 0);
    while let Some(first) = question[offset..].chars().next() {
        let (rest, follows_word) = (&question[offset..], question[..offset].ends_with(char::is_alphanumeric));
        let length = if let Some((length, kind)) = read_date(rest).or_else(|| read_number(rest, follows_word)) {
            tokens.push(Token::new(&rest[..length].to_lowercase(), offset..offset + length, kind));
            length
        } else if first.is_alphabetic() {
            let length = find_word_end(rest);
            push_word(&mut tokens, &rest[..length], offset..offset + length);
            length
        } else {
            let next = rest[first.len_utf8()..].chars().next();
            let is_between_digits =
                question[..offset].ends_with(char::is_numeric) && next.is_some_and(char::is_numeric);
            let is_hyphen =
                first == '-' && follows_word && next.is_some_and(char::is_alphanumeric) && !is_between_digits;
            let mark = if first == '–' { '-' } else { first };
            if MARKS.contains(mark) && !is_hyphen {
                tokens.push(Token::new(&mark.to_string(), offset..offset + first.len_utf8(), TokenKind::Mark));
            }
            first.len_utf8()
        };
        offset += length;
    }
    expand_phrases(apply_multipliers(tokens))
}

fn expand_phrases(mut tokens: Vec<Token>) -> Vec<Token> {
    let mut start = 0;
    while start < tokens.len() {
        let expanded = (2..=3).find_map(|length| {
            let phrase =
                tokens.get(start..start + length)?.iter().map(|token| &*token.text).collect::<Vec<_>>().join(" ");
            Some((length, VOCABULARY.expansions.get(&phrase)?))
        });
        if let Some((length, words)) = expanded {
            let span = tokens[start].span.start..tokens[start + length - 1].span.end;
            tokens.splice(
                start..start + length,
                words.split(' ').map(|word| Token::new(word, span.clone(), TokenKind::Word)),
            );
        }
        start += 1;
    }
    tokens
}

/// Takes in a negation such as `don't`.
fn find_word_end(text: &str) -> usize {
    if let Some(first) = text.chars().next().filter(|first| words::is_ideograph(*first)) {
        return first.len_utf8();
    }
    let end = text.find(|c: char| !c.is_alphabetic() || words::is_ideograph(c)).unwrap_or(text.len());
    let negation =
        ["'t", "’t"].into_iter().find(|ending| text[..end].ends_with('n') && text[end..].starts_with(ending));
    end + negation.map_or(0, str::len)
}

fn push_word(tokens: &mut Vec<Token>, typed: &str, span: Range<usize>) {
    let folded = words::fold(typed).replace(' ', "");
    for word in VOCABULARY.expansions.get(&folded).unwrap_or(&folded).split(' ') {
        let value = VOCABULARY
            .numbers
            .get(word)
            .copied()
            .or_else(|| word.bytes().next()?.is_ascii_digit().then(|| word.parse().ok())?);
        let kind = match (value, VOCABULARY.ordinals.get(word)) {
            (Some(value), _) => TokenKind::Number { value, is_money: false },
            (_, Some(ordinal)) => TokenKind::Ordinal(*ordinal),
            _ => TokenKind::Word,
        };
        tokens.push(Token::new(word, span.clone(), kind));
    }
}

/// A date with slashes is read only where the order of day and month is certain.
fn read_date(text: &str) -> Option<(usize, TokenKind)> {
    let length = text.find(|c: char| !c.is_ascii_digit() && c != '-' && c != '/').unwrap_or(text.len());
    let parts: Vec<i16> = text[..length].split(['-', '/']).map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let create = |year: i16, month: i16, day: i16| Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok();
    let date = match parts[..] {
        [year @ 1900..=2200, month] if length == 7 => return Some((length, TokenKind::Month(create(year, month, 1)?))),
        [year @ 1900..=2200, month, day] => create(year, month, day)?,
        [day, month, year @ 1900..=2200] if day > 12 || day == month => create(year, month, day)?,
        [month, day @ 13..=31, year @ 1900..=2200] => create(year, month, day)?,
        _ => return None,
    };
    let clock = text[length..].strip_prefix([' ', 'T']).unwrap_or_default();
    let clock = &clock[..clock.find(|c: char| !c.is_ascii_digit() && c != ':').unwrap_or(clock.len())];
    Some(match clock.parse().ok().filter(|_| clock.contains(':')) {
        Some(time) => (length + 1 + clock.len(), TokenKind::DateTime(date.to_datetime(time))),
        None => (length, TokenKind::Date(date)),
    })
}

fn read_number(text: &str, follows_word: bool) -> Option<(usize, TokenKind)> {
    let unsigned = text.strip_prefix('-').filter(|_| !follows_word).unwrap_or(text);
    let digits = unsigned.strip_prefix(CURRENCY_SIGNS).unwrap_or(unsigned);
    let (bytes, mut end) = (digits.as_bytes(), 0);
    let count_digits = |from: usize| bytes[from..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    while let count @ 1.. = count_digits(end) {
        end += count;
        match bytes.get(end) {
            Some(b'.') if count_digits(end + 1) > 0 => end += 1,
            Some(b',') if count_digits(end + 1) == 3 => end += 1,
            _ => break,
        }
    }
    let value: f64 = digits[..end].replace(',', "").parse().ok()?;
    let length = text.len() - digits.len() + end;
    let suffix = text[length..].split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    if ["st", "nd", "rd", "th"].contains(&suffix) && value <= 100.0 {
        return Some((length + 2, TokenKind::Ordinal(value as u8)));
    }
    let value = if unsigned.len() < text.len() { -value } else { value };
    Some((length, TokenKind::Number { value, is_money: digits.len() < unsigned.len() }))
}

/// `10k` and `2 million` are one number each.
fn apply_multipliers(tokens: Vec<Token>) -> Vec<Token> {
    let mut merged: Vec<Token> = Vec::with_capacity(tokens.len());
    for token in tokens {
        match (merged.last_mut(), VOCABULARY.multipliers.get(&token.text)) {
            (Some(Token { kind: TokenKind::Number { value, .. }, span, .. }), Some(factor)) => {
                (*value, span.end) = (*value * factor, token.span.end);
            }
            (_, Some(&value)) if token.text.len() > 4 => {
                merged.push(Token { kind: TokenKind::Number { value, is_money: false }, ..token });
            }
            _ => merged.push(token),
        }
    }
    merged
}
