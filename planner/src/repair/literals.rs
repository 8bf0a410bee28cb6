//! Text that a column does not hold, and values that the query leaves out.

use rowcall_schema::{ValueHit, words};
use rowcall_sql::resolve::{Clause, ColumnUse};
use rowcall_sql::{ColumnId, walk};
use sqlparser::ast::{BinaryOperator, Expr, InTarget};

use super::FaultClass::Filter;
use super::{Diagnosis, Fix, Presence, Subject, columns};
use crate::analysis::is_period_phrase;

/// Below this length, one letter is all that parts many real words.
const MIN_CHARS_FOR_A_TYPO: usize = 7;

/// Whether one folded text is the other with a slip of the fingers, and not a value of its own.
pub fn is_typo(typed: &str, stored: &str) -> bool {
    typed.chars().count() >= MIN_CHARS_FOR_A_TYPO
        && stored.chars().next() == typed.chars().next()
        && strsim::osa_distance(typed, stored) == 1
}

/// A column compared with a text that its sample lacks.
struct Miss<'s> {
    column: &'s ColumnUse,
    stored_in: ColumnId,
    literal: Expr,
    text: String,
}

pub(super) fn misplaced_literal(subject: &Subject) -> Option<Diagnosis> {
    let mut all = Vec::new();
    walk::each_expr(&mut subject.query.clone(), &mut |expr, _| all.extend(misses(subject, expr)));
    all.into_iter().find_map(|miss| {
        let profile = subject.schema.profile(miss.stored_in);
        // The spelling that was not sampled may be in the database.
        if !profile.is_fully_indexed && profile.holds_text() && subject.presence(miss.stored_in, &miss.text).is_none() {
            return Some(absence(subject, &miss, Vec::new()));
        }
        let hits = subject.schema.values().exact(&miss.text);
        let respelt = respelling(subject, &miss, &hits);
        let is_certain = respelt.as_ref().is_some_and(|fix| fix.repair.trust > 0.9);
        let fixes = respelt.map_or_else(|| in_another_column(subject, &miss, &hits), |fix| vec![fix]);
        (!fixes.is_empty()).then(|| Diagnosis { is_suspicion: !is_certain, ..absence(subject, &miss, fixes) })
    })
}

/// A condition on a value that nobody asked for and no row has.
pub(super) fn invented_filter(subject: &Subject) -> Option<Diagnosis> {
    let (query, (miss, dropped)) = subject.edit_select(|select, _| {
        let mut conditions = walk::conjuncts(select.selection.as_ref());
        let invented = |condition: &Expr| match condition {
            Expr::BinaryOp { .. } => misses(subject, condition).pop().filter(|miss| {
                let is_period =
                    is_period_phrase(&miss.text) || !miss.text.contains(char::is_alphabetic) && miss.text.contains('-');
                !is_period && !subject.question_contains(&miss.text)
            }),
            _ => None,
        };
        let (index, miss) =
            conditions.iter().enumerate().find_map(|(index, condition)| Some((index, invented(condition)?)))?;
        let dropped = conditions.remove(index);
        select.selection = walk::all_of(conditions);
        Some((miss, dropped))
    })?;
    let fix = Fix::new(query, Filter, 0.5, format!("Dropped {dropped}, which was not asked for and matches no row"));
    Some(absence(subject, &miss, vec![fix]))
}

/// The question names a stored value, and the query never filters on it.
pub(super) fn forgotten_value(subject: &Subject) -> Option<Diagnosis> {
    // After one of these words, "equals" may be the opposite of what was asked.
    const TWISTS: [&str; 12] =
        ["not ", "no ", "t ", "never", "without", "except", "exclud", "other", "than ", "or ", "both", "same"];
    let (catalog, mut whole) = (subject.catalog(), subject.query.clone());
    let outermost = subject.names.scope_of(walk::sole_select(&mut whole)?)?;
    let sources = &subject.names.scopes[outermost].sources;
    let places = subject
        .missing_values()
        .find(|places| places[0].hit.similarity == 1.0 && !is_period(subject, &places[0].span))?;
    let said = format!(" {} ", subject.folded_question());
    let words_before = said.split(&format!(" {}", words::fold(&places[0].span))).next()?;
    if TWISTS.iter().any(|twist| format!("{words_before} ").contains(&format!(" {twist}"))) || said.contains(" or ") {
        return None;
    }
    let (query, condition) = places.iter().find_map(|found| {
        let (column, source) =
            (found.hit.column, sources.iter().find(|source| source.table == Some(found.hit.column.table))?);
        let is_filtered =
            subject.names.columns.iter().any(|one| one.origin() == Some(column) && one.clause != Clause::Select);
        let name = subject.qualified(&source.name, &catalog[column].name);
        let condition = walk::binary(name, BinaryOperator::Eq, subject.dialect().literal(&found.hit.value));
        subject.edit_select(|select, scope| {
            select.selection =
                walk::all_of([walk::conjuncts(select.selection.as_ref()), vec![condition.clone()]].concat());
            (scope == outermost && !is_filtered).then(|| condition.clone())
        })
    })?;
    let fix =
        Fix::new(query, Filter, 0.5, format!("Added {condition}, since the question says \"{}\"", places[0].span));
    Some(Diagnosis::suspected(
        Filter,
        format!("the question says \"{}\", but the query does not filter on {condition}", places[0].span),
        vec![fix],
    ))
}

/// Whether `span` is a period of the question. "Customers named June" asks for a value.
fn is_period(subject: &Subject, span: &str) -> bool {
    is_period_phrase(span)
        && !["named", "called", "name", "name is"].iter().any(|cue| subject.question_contains(&format!("{cue} {span}")))
}

fn absence(subject: &Subject, miss: &Miss, fixes: Vec<Fix>) -> Diagnosis {
    let examples = &subject.schema.profile(miss.stored_in).examples;
    let examples: Vec<_> =
        examples.iter().take(3).map(|example| subject.dialect().literal(example).to_string()).collect();
    let mut problem = format!("{} never holds {}", subject.catalog().path_of(miss.stored_in), miss.literal);
    if !examples.is_empty() {
        problem += &format!("; its values look like {}", examples.join(", "));
    }
    Diagnosis {
        assumes_absent: Some((miss.stored_in, miss.text.clone())),
        ..Diagnosis::suspected(Filter, problem, fixes)
    }
}

fn misses<'s>(subject: &'s Subject, expr: &Expr) -> Vec<Miss<'s>> {
    let (column, literals) = match expr {
        Expr::BinaryOp { left, op: BinaryOperator::Eq | BinaryOperator::NotEq, right } => {
            (left, std::slice::from_ref(&**right))
        }
        Expr::In { expr, target: InTarget::List(items), .. } => (expr, &items[..]),
        _ => return Vec::new(),
    };
    let miss = |literal: &Expr| {
        let column = subject.names.column(column)?;
        let (stored_in, text) =
            (column.origin()?, subject.dialect().text_of(literal).filter(|text| !text.trim().is_empty())?);
        // A period with no rows is an answer, and no sign of a wrong filter.
        if subject.schema.get_time_storage(stored_in).is_some() {
            return None;
        }
        let is_sampled = subject
            .schema
            .values()
            .exact(&text)
            .iter()
            .any(|hit| hit.column == subject.schema.sampled_as(stored_in) && hit.value == text);
        let is_known = is_sampled || subject.presence(stored_in, &text) == Some(&Presence::Present);
        (!is_known).then(|| Miss { column, stored_in, literal: literal.clone(), text })
    };
    literals.iter().filter_map(miss).collect()
}

/// The same value as this column spells it. Never a different value that is merely close.
fn respelling(subject: &Subject, miss: &Miss, exact: &[ValueHit]) -> Option<Fix> {
    let values = subject.schema.values();
    let here = |hits: &[ValueHit]| {
        hits.iter()
            .filter(|hit| hit.column == subject.schema.sampled_as(miss.stored_in))
            .map(|hit| hit.value.clone())
            .collect::<Vec<_>>()
    };
    // Folding drops features as well as case, and A+ is not A-.
    let signs = |text: &str| {
        text.chars()
            .filter(|c| "+#%<>".contains(*c))
            .chain(text.trim().chars().last().filter(|c| *c == '-'))
            .collect::<String>()
    };
    let only = |found: Vec<String>| match &found
        .into_iter()
        .filter(|value| signs(value) == signs(&miss.text))
        .collect::<Vec<_>>()[..]
    {
        [value] => Some(value.clone()),
        _ => None,
    };
    let folded = words::fold(&miss.text);
    let other_number = folded.strip_suffix('s').map_or_else(|| format!("{folded}s"), str::to_owned);
    let is_near_miss = |value: &String| is_typo(&folded, &words::fold(value));
    // 'Female', for a column that holds only letters such as 'F' and 'M'.
    let as_initial = || {
        let is_coded =
            subject.schema.profile(miss.stored_in).examples.iter().all(|example| example.chars().count() == 1);
        only(here(&values.exact(&folded.chars().take(1).collect::<String>())))
            .filter(|_| is_coded && folded.starts_with(char::is_alphabetic))
    };
    let in_database = || match subject.presence(miss.stored_in, &miss.text)? {
        Presence::SpeltAs(stored) => Some(stored.clone()),
        _ => None,
    };
    let (value, trust) = only(here(exact))
        .or_else(in_database)
        .map(|value| (value, 0.95))
        .or_else(|| only(here(&values.exact(&other_number))).filter(|_| folded.len() > 3).map(|value| (value, 0.85)))
        .or_else(|| {
            only(here(&values.similar(&miss.text, 0.8)).into_iter().filter(is_near_miss).collect())
                .map(|value| (value, 0.7))
        })
        .or_else(|| as_initial().map(|value| (value, 0.7)))?;
    let stored = subject.dialect().literal(&value);
    let (query, ()) = subject.edit_expr(|expr| match (&*expr, &miss.literal) {
        (Expr::Value(this), Expr::Value(that)) if this.span == that.span => Some(stored.clone()).map(|new| *expr = new),
        _ => None,
    })?;
    let path = subject.catalog().path_of(miss.stored_in);
    Some(Fix::new(query, Filter, trust, format!("Wrote {} as {stored}, the way {path} stores it", miss.literal)))
}

fn in_another_column(subject: &Subject, miss: &Miss, hits: &[ValueHit]) -> Vec<Fix> {
    let (catalog, sources) = (subject.catalog(), &subject.names.scopes[miss.column.scope].sources);
    // A column that holds the same key lacks the value for a reason: no row refers to it.
    let is_other_kind = |hit: &&ValueHit| {
        !subject.schema.joins.relates(hit.column, miss.stored_in)
            && !subject.excluded_tables.contains(&hit.column.table)
    };
    let mut holders: Vec<_> = hits
        .iter()
        .filter(is_other_kind)
        .map(|hit| hit.column)
        .filter(|_| subject.question_contains(&miss.text) && !is_period(subject, &miss.text))
        .collect();
    holders.dedup();
    holders.sort_by_key(|holder| !sources.iter().any(|source| source.table == Some(holder.table)));
    let fixes = holders.into_iter().take(2).flat_map(|holder| {
        let Some(source) = sources.iter().find(|source| source.table == Some(holder.table)) else {
            return columns::bring_in(subject, miss.column, holder, 0.6);
        };
        let query = subject.replace_column(miss.column, &subject.qualified(&source.name, &catalog[holder].name));
        let (from, to) = (catalog.path_of(miss.stored_in), catalog.path_of(holder));
        vec![Fix::new(
            query,
            Filter,
            0.7,
            format!("Looked for {} in {to}, which holds it, and not in {from}", miss.literal),
        )]
    });
    fixes.collect()
}
