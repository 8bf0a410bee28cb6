//! Queries that run, and are spoilt by a NULL.

use rowcall_sql::walk;
use sqlparser::ast::{Expr, InTarget};

use super::FaultClass::Logic;
use super::{Diagnosis, Fix, Subject};

/// With one NULL in its list, `NOT IN` is true of nothing.
pub(super) fn not_in_over_nulls(subject: &Subject) -> Option<Diagnosis> {
    let (query, (name, nulls)) = subject.edit_expr(|expr| {
        let Expr::In { target: InTarget::Subquery(subquery), negated: true, .. } = expr else { return None };
        let select = walk::sole_select(subquery)?;
        let [item] = &select.projection[..] else { return None };
        let listed = walk::item_expr(item)?.clone();
        let column = subject.origin(&listed).filter(|column| !subject.catalog()[*column].in_primary_key)?;
        let (nulls, is_not_null) =
            (subject.rows_where(column, |name| format!("{name} IS NULL")), Expr::IsNotNull(Box::new(listed)));
        let conditions = walk::conjuncts(select.selection.as_ref());
        if subject.is_ruled_out(&nulls, true) || conditions.contains(&is_not_null) {
            return None;
        }
        select.selection = walk::all_of([conditions, vec![is_not_null]].concat());
        Some((subject.catalog().path_of(column), nulls))
    })?;
    let fix = Fix::new(query, Logic, 0.97, format!("Left the NULLs of {name} out of NOT IN, which they would defeat"));
    Some(Diagnosis::certain(Logic, format!("{name} has NULLs, so NOT IN is never true"), vec![fix]).once_checked(nulls))
}
