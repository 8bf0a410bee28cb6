//! Names that need quotes and were written without. This works on text, since such a query seldom parses.

use rowcall_schema::SchemaContext;

use super::{Diagnosis, FaultClass, Fix};

/// A name that needs quotes only for its case is left to be mended once its table is known.
pub(super) fn unquoted_names(schema: &SchemaContext, sql: &str, resolves: bool) -> Option<Diagnosis> {
    let (catalog, dialect, lowered) = (&schema.catalog, schema.dialect(), sql.to_lowercase());
    // `3pt_made` reads as `3 AS pt_made`, so it is wrong even where every name resolves.
    let passes_for_a_number = |name: &str| name.starts_with(char::is_numeric) && name.contains(char::is_alphabetic);
    let is_awkward = |name: &&String| {
        let name = (!resolves || passes_for_a_number(name)).then(|| name.to_lowercase());
        name.is_some_and(|name| !name.is_empty() && lowered.contains(&name) && dialect.needs_quotes(&name))
    };
    let all =
        catalog.tables.iter().flat_map(|table| table.columns.iter().map(|column| &column.name).chain([&table.name]));
    let mut awkward: Vec<_> = all.filter(is_awkward).collect();
    awkward.sort_by_key(|name| std::cmp::Reverse(name.len()));

    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let (mut fixed, mut quoted, mut rest) = (String::new(), Vec::new(), sql);
    while let Some(first) = rest.chars().next() {
        let stands_here = |name: &&&String| {
            rest.get(..name.len()).is_some_and(|text| text.eq_ignore_ascii_case(name))
                && !fixed.ends_with(is_word)
                && !rest[name.len()..].starts_with(is_word)
                && (name.is_ascii() && !name.chars().all(is_word)
                    || stands_as_a_name(name, &fixed, &rest[name.len()..]))
        };
        let length = if let Some(closer) =
            [('\'', '\''), ('"', '"'), ('`', '`'), ('[', ']')].iter().find(|pair| pair.0 == first)
        {
            rest[1..].find(closer.1).map_or(rest.len(), |at| at + 2)
        } else if let Some(name) = awkward.iter().find(stands_here) {
            let ident = dialect.quoted(name).to_string();
            fixed += &ident;
            quoted.extend(Some(ident).filter(|ident| !quoted.contains(ident)));
            rest = &rest[name.len()..];
            continue;
        } else {
            first.len_utf8()
        };
        fixed += &rest[..length];
        rest = &rest[length..];
    }
    let names = Some(quoted.join(", ")).filter(|names| !names.is_empty())?;
    let fix = Fix::new(fixed, FaultClass::Syntax, 0.98, format!("Put quotes around {names}"));
    Some(Diagnosis::certain(FaultClass::Syntax, format!("{names} must be quoted"), vec![fix]))
}

/// MySQL's and SQLite's quotes around names, on an engine that lacks them.
pub(super) fn backticks(schema: &SchemaContext, sql: &str) -> Option<Diagnosis> {
    let dialect = Some(schema.dialect()).filter(|dialect| !dialect.has_backtick_quotes())?;
    let (mut fixed, mut rest, mut is_changed) = (String::new(), sql, false);
    while let Some(start) = rest.find(['\'', '"', '`']) {
        let end = start + 1 + rest[start + 1..].find(&rest[start..=start])?;
        if rest[start..].starts_with('`') {
            fixed += &format!("{}{}", &rest[..start], dialect.quoted(&rest[start + 1..end]));
            is_changed = true;
        } else {
            fixed += &rest[..=end];
        }
        rest = &rest[end + 1..];
    }
    let fix = Fix::new(fixed + rest, FaultClass::Syntax, 1.0, "Replaced backticks with double quotes".into());
    is_changed
        .then(|| Diagnosis::certain(FaultClass::Syntax, format!("{} has no backtick quotes", dialect.name), vec![fix]))
}

/// A name such as `order` is also a keyword, and one such as `2024` a number. What is around it tells which.
fn stands_as_a_name(name: &str, before: &str, after: &str) -> bool {
    let before = before.trim_end().to_lowercase();
    let word_before = before.rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
    let word_after = after.trim_start().split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default().to_lowercase();
    if name.chars().all(|c| c.is_ascii_digit()) {
        return word_before == "select"
            || before.strip_suffix('.').is_some_and(|rest| rest.ends_with(char::is_alphabetic));
    }
    let expects_a_name = before.ends_with(['.', ',', '(', '=', '<', '>', '+', '-', '/'])
        || ["select", "distinct", "from", "join", "where", "and", "or", "on", "by", "having"].contains(&word_before);
    let begins_an_expression = ["select", "case", "cast", "not", "exists", "distinct", "null", "true", "false"]
        .iter()
        .any(|keyword| name.eq_ignore_ascii_case(keyword));
    expects_a_name && word_after != "by" && !after.starts_with('(') && (!begins_an_expression || before.ends_with('.'))
}
