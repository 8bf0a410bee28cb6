//! Text to syntax tree and back. Trees keep names and strings escaped as written, so printing never alters one.

use sqlparser::ast::{
    AccessExpr, Expr, Function, FunctionArg, FunctionArgExpr, FunctionArguments, Ident, JoinConstraint, JoinOperator,
    Query, Statement,
};
use sqlparser::keywords::Keyword;
use sqlparser::parser::{Parser, ParserError, ParserOptions};
use sqlparser::tokenizer::{Token, TokenWithSpan};

pub use crate::lexing::{MAX_SQL_BYTES, tokenize};
use crate::{Dialect, Refusal};

/// Parses text that must be exactly one query.
pub fn parse(dialect: &Dialect, sql: &str) -> Result<Query, Refusal> {
    let tokens = tokenize(dialect, sql)?;
    let significant = || tokens.iter().map(|token| &token.token).filter(|token| !matches!(token, Token::Whitespace(_)));
    let mut after_first_statement = significant().skip_while(|token| **token != Token::SemiColon);
    if after_first_statement.any(|token| *token != Token::SemiColon) {
        return Err(Refusal::SeveralStatements);
    }
    // Judged by the first word, so that a statement which the parser does not know gets the same answer.
    match significant().next() {
        None | Some(Token::SemiColon) => return Err(Refusal::Empty),
        Some(Token::Word(word))
            if !matches!(word.keyword, Keyword::SELECT | Keyword::WITH | Keyword::VALUES | Keyword::FROM) =>
        {
            if word.keyword != Keyword::NoKeyword {
                return Err(Refusal::NotAQuery(word.value.to_uppercase()));
            }
        }
        Some(_) => {}
    }
    match parser(dialect, tokens).parse_statements().map_err(syntax_error)?.pop() {
        Some(Statement::Query(query)) => Ok(*query),
        _ => Err(Refusal::NotAQuery("this statement".into())),
    }
}

pub fn parse_expression(dialect: &Dialect, sql: &str) -> Option<Expr> {
    let mut parser = parser(dialect, tokenize(dialect, sql).ok()?);
    parser.parse_expr().ok().filter(|_| parser.peek_token().token == Token::EOF)
}

pub(crate) fn parse_view(dialect: &Dialect, definition: &str) -> Option<Query> {
    match parser(dialect, tokenize(dialect, definition).ok()?).parse_statement().ok()? {
        Statement::CreateView(view) => Some(*view.query),
        Statement::Query(query) => Some(*query),
        _ => None,
    }
}

fn parser(dialect: &Dialect, tokens: Vec<TokenWithSpan>) -> Parser<'static> {
    Parser::new(dialect.grammar)
        .with_options(ParserOptions::new().with_unescape(false))
        .with_recursion_limit(200)
        .with_tokens_with_locations(tokens)
}

fn syntax_error(error: ParserError) -> Refusal {
    match error {
        ParserError::TokenizerError(message) | ParserError::ParserError(message) => Refusal::Syntax(message),
        ParserError::RecursionLimitExceeded => Refusal::TooLarge,
    }
}

/// The name that an identifier spells.
pub fn name_of(ident: &Ident) -> String {
    match ident.quote_style {
        Some(quote) if quote != '[' => ident.value.replace(&format!("{quote}{quote}"), &quote.to_string()),
        _ => ident.value.clone(),
    }
}

/// In lower case, with any qualifier.
pub fn function_name(function: &Function) -> String {
    let parts = function.name.0.iter().map(|part| part.as_ident().map_or_else(|| part.to_string(), name_of));
    parts.collect::<Vec<_>>().join(".").to_lowercase()
}

/// A call's plain arguments, without any `*`.
pub fn arguments(function: &Function) -> Vec<&Expr> {
    let FunctionArguments::List(list) = &function.args else { return Vec::new() };
    let plain = list.args.iter().filter_map(|argument| match argument {
        FunctionArg::Unnamed(FunctionArgExpr::Expr(expr)) => Some(expr),
        _ => None,
    });
    plain.collect()
}

/// Whether this is `x[1]` or `t.x[1]`, with no field taken from a computed value.
pub(crate) fn is_subscripted(root: &Expr, chain: &[AccessExpr]) -> bool {
    let is_field = |step: &&AccessExpr| matches!(step, AccessExpr::Dot(_));
    let qualifiers =
        if let (Expr::Identifier(_), [AccessExpr::Dot(Expr::Identifier(_)), ..]) = (root, chain) { 1 } else { 0 };
    chain.iter().filter(is_field).count() == qualifiers
}

/// `None` for the kinds of join that rowcall does not handle.
pub fn join_constraint(operator: &JoinOperator) -> Option<&JoinConstraint> {
    use JoinOperator::{
        Anti, CrossJoin, FullOuter, Inner, Join, Left, LeftOuter, Right, RightOuter, Semi, StraightJoin,
    };
    match operator {
        Join(on) | Inner(on) | Left(on) | LeftOuter(on) | Right(on) | RightOuter(on) | FullOuter(on)
        | CrossJoin(on) | StraightJoin(on) | Semi(on) | Anti(on) => Some(on),
        _ => None,
    }
}
