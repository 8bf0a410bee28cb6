//! Plain names for tables, columns, roles and dimensions.

use rowcall_schema::{SchemaContext, words};
use rowcall_sql::{ColumnId, TableId};

use crate::plan::paths::{Path, PathTree};
use crate::plan::{ColumnRef, Dimension, Expr, Output};

const KEY_WORDS: [&str; 8] = ["id", "identifier", "key", "fk", "code", "number", "no", "foreign"];
const NAME_WORDS: [&str; 6] = ["name", "title", "first", "last", "full", "description"];

/// Describes the parts of a plan as they are seen from one table's rows.
#[derive(Clone, Copy)]
pub struct Describer<'a> {
    pub schema: &'a SchemaContext,
    pub table: TableId,
    /// What [`Expr::EventTime`] means.
    pub time: Option<&'a ColumnRef>,
}

impl<'a> Describer<'a> {
    pub fn new(schema: &'a SchemaContext, table: TableId, time: Option<&'a ColumnRef>) -> Self {
        Self { schema, table, time }
    }

    fn read_name(self, name: &str) -> String {
        let reading = self.schema.names().reading(name);
        if reading.is_empty() || !name.is_ascii() { split_alias(name) } else { reading }
    }

    /// In the singular.
    pub fn name_table(self, table: TableId) -> String {
        let (name, label) = (&self.schema.catalog[table].name, self.schema.get_table_semantics(table).get_label());
        if label.is_empty() || !name.is_ascii() { split_alias(name) } else { label }
    }

    /// `manager` for `manager_id`.
    fn name_role(self, referring_column: ColumnId) -> String {
        let name = self.read_name(&self.schema.catalog[referring_column].name);
        let words: Vec<_> = name.split(' ').filter(|word| !KEY_WORDS.contains(word)).collect();
        if words.is_empty() { name } else { words.join(" ") }
    }

    /// What the row that `reference` reads is called: its table, after its role if several paths lead there.
    pub fn name_row(self, reference: &ColumnRef) -> String {
        let noun = self.name_table(reference.column.table);
        if reference.column.table == self.table && reference.via.is_empty() {
            return noun;
        }
        let tree = PathTree::new(self.schema, self.table);
        let Some(path) = tree.resolve(reference) else { return noun };
        let mut ambiguous = path.steps.iter().filter(|step| {
            step.join.from() == step.join.to()
                || self.schema.joins.between(step.join.from(), step.join.to()).nth(1).is_some()
        });
        let is_other_route = |other: &Path| {
            !other.can_repeat_rows() && other.steps.len() == path.steps.len() && other.steps != path.steps
        };
        let has_other_route = !path.can_repeat_rows() && tree.list_paths(reference.column.table).any(is_other_route);
        let step = ambiguous.next().or(path.steps.iter().rev().nth(1).filter(|_| has_other_route));
        match step.map(|step| (self.name_role(step.referring_column()), step)) {
            Some((role, step)) if step.is_to_parent && path.steps.last() == Some(step) => role,
            Some((role, _)) if role != noun => format!("{role} {noun}"),
            _ => noun,
        }
    }

    pub fn name_column(self, reference: &ColumnRef) -> String {
        let name = self.read_name(&self.schema.catalog[reference.column].name);
        if reference.column.table == self.table && reference.via.is_empty() {
            return name;
        }
        let (row, noun) = (self.name_row(reference), self.name_table(reference.column.table));
        match name.strip_prefix(&noun) {
            Some(rest) => format!("{row}{rest}"),
            None if row == noun && name.split(' ').any(|word| noun.ends_with(word)) => name,
            None => format!("{row} {name}"),
        }
    }

    /// The entity that `expr` identifies, if it is a key or refers to one.
    pub fn name_entity(self, expr: &Expr) -> Option<String> {
        let Expr::Column(reference) = expr else { return None };
        if self.schema.joins.referred(reference.column).is_some() {
            return Some(self.name_role(reference.column));
        }
        (self.schema.catalog.primary_key(reference.column.table) == [reference.column])
            .then(|| self.name_row(reference))
    }

    pub fn name_output(self, output: &Output) -> String {
        if output.label.is_empty() { self.describe_expr(&output.expr) } else { output.label.clone() }
    }

    pub fn name_dimension(self, dimension: &Dimension) -> String {
        let exprs: Vec<_> = dimension.keys.iter().chain(dimension.outputs.iter().map(|output| &output.expr)).collect();
        let name_by_display = |expr: &&Expr| {
            let Expr::Column(reference) = expr else { return None };
            let (name, noun) =
                (self.read_name(&self.schema.catalog[reference.column].name), self.name_table(reference.column.table));
            let own_words: Vec<_> = name.split(' ').filter(|word| !noun.contains(word)).collect();
            matches!(own_words[..], [word] if NAME_WORDS.contains(&word)).then(|| self.name_row(reference))
        };
        let entity =
            exprs.iter().find_map(|expr| self.name_entity(expr)).or_else(|| exprs.iter().find_map(name_by_display));
        entity.unwrap_or_else(|| match (&dimension.outputs[..], &exprs[..]) {
            (_, [Expr::Truncate(_, unit)]) => unit.name().into(),
            ([output], _) => self.name_output(output),
            _ => join_phrases(exprs.iter().map(|expr| self.describe_expr(expr)), "and"),
        })
    }
}

/// `total sales` for `total_sales` and `TotalSales`. Other scripts stay as they are.
pub fn split_alias(alias: &str) -> String {
    match alias.is_ascii() && !alias.contains([' ', '%']) {
        true => {
            let words = alias.split('_').flat_map(|word| {
                if word.contains(char::is_numeric) { vec![word.to_lowercase()] } else { words::split(word) }
            });
            words.collect::<Vec<_>>().join(" ")
        }
        false => alias.replace('_', " ").trim().to_owned(),
    }
}

pub fn capitalize(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// `a, b and c` for the `conjunction` "and".
pub fn join_phrases(phrases: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let mut phrases: Vec<_> = phrases.into_iter().collect();
    let last = phrases.pop().unwrap_or_default();
    if phrases.is_empty() { last } else { format!("{} {conjunction} {last}", phrases.join(", ")) }
}

pub fn pluralize(noun: &str) -> String {
    let is_invariant = ["staff", "people", "data", "stock", "personnel"].iter().any(|word| noun.ends_with(word));
    match noun.strip_suffix('y') {
        _ if is_invariant || !noun.ends_with(|last: char| last.is_ascii_alphabetic()) => noun.into(),
        _ if let Some(start) = noun.strip_suffix("person") => format!("{start}people"),
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if ["ss", "us", "x", "ch", "sh"].iter().any(|ending| noun.ends_with(ending)) => format!("{noun}es"),
        _ if noun.ends_with('s') => noun.into(),
        _ => format!("{noun}s"),
    }
}
