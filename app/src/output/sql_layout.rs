use rowcall_sql::{Dialect, syntax};

use super::text;

const ONE_LINE_CHARS: usize = 80;
const CLAUSES: [&str; 13] = [
    "FROM",
    "WHERE",
    "GROUP",
    "HAVING",
    "ORDER",
    "LIMIT",
    "UNION",
    "INTERSECT",
    "EXCEPT",
    "SELECT",
    "JOIN",
    "LEFT",
    "INNER",
];

/// Breaks a long one-line query before each of its outermost clauses.
pub fn wrap(dialect: &Dialect, sql: &str) -> String {
    let tokens = syntax::tokenize(dialect, sql).ok().filter(|_| sql.chars().count() > ONE_LINE_CHARS);
    let Some(tokens) = tokens else { return text::many_lines(sql) };
    let (mut wrapped, mut depth) = (String::new(), 0);
    for token in tokens.iter().map(ToString::to_string) {
        depth += i32::from(token == "(") - i32::from(token == ")");
        let continues_a_join = ["LEFT ", "RIGHT ", "FULL ", "INNER ", "OUTER ", "CROSS ", "NATURAL "]
            .iter()
            .any(|word| wrapped.ends_with(word));
        if depth == 0 && CLAUSES.contains(&token.as_str()) && !continues_a_join && wrapped.ends_with(' ') {
            wrapped.replace_range(wrapped.len() - 1.., "\n");
        }
        wrapped += &token;
    }
    text::many_lines(&wrapped)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn wrapping_changes_only_the_spaces_before_outer_clauses() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let dialect = rowcall_db::connect(file.path().to_str().unwrap()).await.unwrap().dialect();
        let wrapped = r#"SELECT 'it''s FROM here', '\', "a""b", [c d], X'00', (SELECT 1 FROM u)
FROM t
LEFT JOIN v ON t.id <> v.id
WHERE n >= 1.50"#;
        assert_eq!(wrap(dialect, &wrapped.replace('\n', " ")), wrapped);
    }
}
