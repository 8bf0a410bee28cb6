//! Queries that reach hidden tables or columns.

use rowcall_sql::resolve::{Problem, Source};
use sqlparser::ast::SelectItem;
use sqlparser::ast::SelectItemQualifiedWildcardKind::ObjectName;

use super::FaultClass::Schema;
use super::{Diagnosis, Fix, Subject};

/// The model does not know that `*` would include hidden columns. It means the ones that it was shown.
pub(super) fn wildcard_over_hidden(subject: &Subject) -> Option<Diagnosis> {
    let (query, ()) = subject.edit_select(|select, scope| {
        let expand = |item: &SelectItem| {
            let qualifier = match item {
                SelectItem::Wildcard(_) => None,
                SelectItem::QualifiedWildcard(ObjectName(name), _) => Some(name.0.last()?.as_ident()?),
                _ => return None,
            };
            let is_meant = |source: &&Source| {
                qualifier.is_none_or(|name| subject.schema.dialect().names_table(name, &source.name))
            };
            let sources: Vec<_> = subject.names.scopes[scope].sources.iter().filter(is_meant).collect();
            let mut tables = sources.iter().filter_map(|source| source.table);
            tables.find(|table| !subject.catalog()[*table].hidden_columns.is_empty())?;
            let mut items = Vec::new();
            for source in sources {
                let columns =
                    source.columns.as_ref()?.iter().map(|output| subject.qualified(&source.name, &output.name));
                items.extend(columns.map(SelectItem::UnnamedExpr));
            }
            Some(items)
        };
        let (index, items) =
            select.projection.iter().enumerate().find_map(|(index, item)| Some((index, expand(item)?)))?;
        select.projection.splice(index..=index, items);
        Some(())
    })?;
    let fix = Fix::new(query, Schema, 0.98, "Wrote * out as the columns that are in scope".into());
    Some(Diagnosis::certain(Schema, "* includes columns outside the configured scope".into(), vec![fix]))
}

/// Left for the guard to refuse: a near name in its place would answer another question.
pub(super) fn hidden_name(subject: &Subject) -> Option<Diagnosis> {
    subject.names.problems.iter().find_map(|problem| match problem {
        Problem::Hidden(name) => Some(Diagnosis::certain(Schema, format!("{name} is out of scope"), Vec::new())),
        _ => None,
    })
}
