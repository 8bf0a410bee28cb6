//! Puts stored names in the place of the readable ones that the model was shown. It is no repair: nothing was wrong.

use rowcall_schema::{Naming, SchemaContext};
use rowcall_sql::resolve::column_parts;
use rowcall_sql::syntax::{self, name_of};
use rowcall_sql::{ColumnId, TableId, walk};
use sqlparser::ast::{Expr, Ident, ObjectNamePart, SelectItem, SelectItemQualifiedWildcardKind, TableFactor};

/// A query that does not parse comes back as it is.
pub fn restore_stored_names(schema: &SchemaContext, naming: &Naming, sql: &str) -> String {
    let (catalog, dialect) = (&schema.catalog, schema.dialect());
    let Some(mut query) =
        syntax::parse(dialect, sql).ok().filter(|_| !naming.columns.is_empty() || !naming.tables.is_empty())
    else {
        return sql.to_owned();
    };
    let is = |shown: &str, written: &Ident| shown.eq_ignore_ascii_case(&name_of(written));
    let shown_table = |written: &Ident| naming.tables.iter().find(|(_, shown)| is(shown, written)).map(|(id, _)| *id);

    // The query's own names: its CTEs, and what it calls each table.
    let (mut ctes, mut sources) = (Vec::new(), Vec::<(String, TableId)>::new());
    walk::each_query(&mut query, &mut |query| {
        ctes.extend(query.with.iter().flat_map(|with| &with.cte_tables).map(|cte| name_of(&cte.alias.name)));
    });
    let rename_table = |written: &mut Ident| {
        let table = shown_table(written).filter(|_| !ctes.iter().any(|cte| is(cte, written)));
        table.inspect(|table| *written = dialect.ident(&catalog[*table].name))
    };
    walk::each_select(&mut query, &mut |select| {
        for factor in walk::factors(select) {
            let TableFactor::Table { name, alias, .. } = factor else { continue };
            let Some(ObjectNamePart::Identifier(written)) = name.0.last_mut() else { continue };
            let called = name_of(alias.as_ref().map_or(&*written, |alias| &alias.name));
            let table = rename_table(written).or_else(|| catalog.find_table(&name_of(written)));
            // An alias that is some table's readable name would be renamed wherever it is used.
            if let Some(alias) = alias {
                rename_table(&mut alias.name);
            }
            sources.extend(table.map(|table| (called, table)));
        }
        for item in &mut select.projection {
            if let SelectItem::QualifiedWildcard(SelectItemQualifiedWildcardKind::ObjectName(name), _) = item
                && let [ObjectNamePart::Identifier(written)] = &mut name.0[..]
            {
                rename_table(written);
            }
        }
    });

    let stored_column = |parts: &[Ident]| {
        let (written, qualifier) = (parts.last()?, parts.iter().rev().nth(1));
        let owner = qualifier.and_then(|qualifier| sources.iter().find(|(called, _)| is(called, qualifier)));
        let nearness = |table: TableId| match owner {
            Some((_, owner)) if *owner == table => 0,
            _ => 1 + sources.iter().position(|(_, source)| *source == table).unwrap_or(sources.len()),
        };
        let readable = naming.columns.iter().filter(|(_, shown)| is(shown, written)).map(|(id, _)| *id);
        let stored = sources.iter().filter_map(|(_, table)| catalog.find_column(*table, &name_of(written)));
        readable.chain(stored).min_by_key(|id: &ColumnId| (nearness(id.table), *id))
    };
    let mut renamed = Vec::new();
    walk::each_expr(&mut query, &mut |expr, _| {
        let column = column_parts(expr).and_then(stored_column);
        let parts = match expr {
            Expr::Identifier(name) => std::slice::from_mut(name),
            Expr::CompoundIdentifier(parts) => &mut parts[..],
            _ => return,
        };
        let Some((written, qualifiers)) = parts.split_last_mut() else { return };
        if let Some(column) = column {
            let stored = dialect.ident(&catalog[column].name);
            renamed.push((name_of(written), stored.clone()));
            *written = stored;
        }
        qualifiers.last_mut().and_then(rename_table);
    });
    // An alias with a column's readable name goes with it, so that what refers to the alias still finds it.
    walk::each_select(&mut query, &mut |select| {
        for item in &mut select.projection {
            if let SelectItem::ExprWithAlias { alias, .. } = item
                && let Some((_, stored)) = renamed.iter().find(|(shown, _)| is(shown, alias))
            {
                *alias = stored.clone();
            }
        }
    });
    query.to_string()
}
