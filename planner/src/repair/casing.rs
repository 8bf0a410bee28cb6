//! Names that are right but for their case, or their quotes, on an engine to which that matters.

use rowcall_sql::resolve::{Binding, ColumnUse, column_parts};
use rowcall_sql::syntax::name_of;
use rowcall_sql::walk;
use sqlparser::ast::{Expr, Ident, SelectItem, Value};

use super::FaultClass::Syntax;
use super::{Diagnosis, Fix, Subject};

/// All at once: on PostgreSQL, a schema in mixed case needs this for every name.
pub(super) fn miscased_columns(subject: &Subject) -> Option<Diagnosis> {
    let dialect = subject.schema.dialect();
    let respelt = |column: &ColumnUse| {
        let is_like = |written: &Ident, stored: &str| name_of(written).eq_ignore_ascii_case(stored);
        let sources = subject.names.outward(column.scope).flat_map(|scope| &subject.names.scopes[scope].sources);
        let mut sources =
            sources.filter(|source| column.qualifier.as_ref().is_none_or(|name| is_like(name, &source.name)));
        sources.find_map(|source| {
            let output = source.columns.iter().flatten().find(|output| is_like(&column.name, &output.name))?;
            let qualifier = column.qualifier.as_ref().map(|_| dialect.ident(&source.name));
            Some(qualifier.into_iter().chain([dialect.ident(&output.name)]).collect::<Vec<_>>())
        })
    };
    let (mut query, mut names) = (subject.query.clone(), Vec::new());
    walk::each_expr(&mut query, &mut |expr, _| {
        let column = subject.names.column(expr).filter(|column| column.binding == Binding::Unknown);
        if let Some(parts) = column.and_then(respelt).filter(|parts| Some(&parts[..]) != column_parts(expr)) {
            *expr =
                if let [only] = &parts[..] { Expr::Identifier(only.clone()) } else { Expr::CompoundIdentifier(parts) };
            names.extend(Some(expr.to_string()).filter(|name| !names.contains(name)));
        }
    });
    let names = Some(names.join(", ")).filter(|names| !names.is_empty())?;
    let fix = Fix::new(query, Syntax, 0.99, format!("Spelt {names} as the database does"));
    Some(Diagnosis::certain(Syntax, format!("the database spells them {names}"), vec![fix]))
}

/// MySQL reads `"name"` as a string, and gives it for every row.
pub(super) fn column_as_string(subject: &Subject) -> Option<Diagnosis> {
    let dialect = subject.schema.dialect();
    let (query, name) = subject.edit_select(|select, scope| {
        let outputs = || subject.names.scopes[scope].sources.iter().flat_map(|source| source.columns.iter().flatten());
        let mut found = None;
        let mut repair = |expr: &mut Expr| {
            if let Expr::Value(literal) = expr
                && let Value::DoubleQuotedString(text) = &literal.value
                && let Some(output) = outputs().find(|output| output.name.eq_ignore_ascii_case(text))
            {
                *expr = Expr::Identifier(dialect.ident(&output.name));
                found = Some(output.name.clone());
            }
        };
        select
            .projection
            .iter_mut()
            .for_each(|item: &mut SelectItem| walk::each_expr(item, &mut |expr, _| repair(expr)));
        walk::each_expr(&mut select.group_by, &mut |expr, _| repair(expr));
        walk::each_expr(&mut select.selection, &mut |expr, _| {
            if let Expr::BinaryOp { left, .. } = expr {
                repair(left);
            }
        });
        found
    })?;
    let fix = Fix::new(query, Syntax, 0.95, format!("Read \"{name}\" as the column"));
    Some(Diagnosis::certain(Syntax, format!("\"{name}\" is a string here"), vec![fix]))
}
