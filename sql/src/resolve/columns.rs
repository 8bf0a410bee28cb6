//! Finds a column's source, from the innermost scope outward.

use sqlparser::ast::{Ident, ObjectName};

use super::walk::{Outputs, Resolver};
use super::{Binding, Clause, ColumnUse, Problem, ScopeId, Source};
use crate::syntax::name_of;

impl Resolver<'_> {
    pub fn column(&mut self, parts: &[Ident], scope: ScopeId, clause: Clause) {
        let Some((name, qualifiers)) = parts.split_last() else { return };
        let qualifier = qualifiers.last();
        self.seen.insert(name.span.start);

        self.refuse_hidden(parts, scope);
        if let Some(qualifier) = qualifier.filter(|_| self.dialect.calls_functions_as_columns) {
            self.refuse_call(qualifier, name, scope);
        }

        let mut binding = Binding::Unknown;
        for around in self.out.outward(scope).collect::<Vec<_>>() {
            let aliases = &self.out.scopes[around].aliases;
            let is_alias = qualifier.is_none() && aliases.iter().any(|alias| self.dialect.names_column(name, alias));
            match self.bind(around, qualifier, name) {
                Binding::Unknown if !is_alias => continue,
                Binding::Opaque if !is_alias => {
                    binding = Binding::Opaque;
                    continue;
                }
                _ if binding == Binding::Opaque => {}
                Binding::Unknown | Binding::Opaque => binding = Binding::Alias,
                _ if is_alias && clause == Clause::OrderBy && around == scope => binding = Binding::Alias,
                found => binding = found,
            }
            break;
        }
        self.out.columns.push(ColumnUse { scope, clause, qualifier: qualifier.cloned(), name: name.clone(), binding });
    }

    /// In every scope around it: which of them a clause can see differs from engine to engine.
    pub fn refuse_hidden(&mut self, parts: &[Ident], scope: ScopeId) {
        let hidden = self.out.outward(scope).find_map(|around| self.hidden_use(around, parts));
        self.out.problems.extend(hidden.map(Problem::Hidden));
    }

    /// Where a source lacks the column, `t.f` is `f(t)`, even if another of that name has it.
    fn refuse_call(&mut self, qualifier: &Ident, name: &Ident, scope: ScopeId) {
        let has_it =
            |source: &&Source| source.columns.iter().flatten().any(|own| self.dialect.names_column(name, &own.name));
        let is_forbidden = self.catalog.functions.get(&name_of(name).to_lowercase()) == Some(&false);
        let named =
            self.out.outward(scope).flat_map(|around| self.sources(around, Some(qualifier))).map(|(_, source)| source);
        let (with, without): (Vec<_>, Vec<_>) = named.partition(has_it);
        let is_at_risk = |source: &&Source| source.is_call || is_forbidden || !self.hidden_columns(source).is_empty();
        // With no other to be mistaken for, it is reported as an unknown column.
        if without.iter().any(is_at_risk) && without.len() + with.len() > 1 {
            self.out.problems.push(Problem::Unsupported(format!("using the name {qualifier} for two things here")));
        }
    }

    fn bind(&self, scope: ScopeId, qualifier: Option<&Ident>, name: &Ident) -> Binding {
        let matches = |stored: &str| self.dialect.names_column(name, stored);
        let (mut found, mut may_be_elsewhere) = (Vec::new(), false);
        for (index, source) in self.sources(scope, qualifier) {
            match source.columns.as_ref().map(|columns| columns.iter().find(|output| matches(&output.name))) {
                Some(Some(output)) => found.push((index, output.origin)),
                Some(None) => may_be_elsewhere |= self.is_implicit(source, name),
                None => may_be_elsewhere = true,
            }
        }
        // After a set operation, ORDER BY may use any of its arms' qualifiers.
        may_be_elsewhere |= self.out.scopes[scope].at.is_none()
            && !self.out.scopes[scope].sources.is_empty()
            && !(qualifier.is_some() && self.dialect.calls_functions_as_columns);
        match found[..] {
            [] if may_be_elsewhere => Binding::Opaque,
            [] => Binding::Unknown,
            [_, _, ..] if !self.out.scopes[scope].merged.iter().any(|merged| matches(merged)) => {
                Binding::Ambiguous { scope, sources: found.iter().map(|(index, _)| *index).collect() }
            }
            [(source, origin), ..] => Binding::Column { scope, source, origin },
        }
    }

    /// What is hidden that these names would read: a column, a field of one, or a whole row that holds one.
    fn hidden_use(&self, scope: ScopeId, parts: &[Ident]) -> Option<String> {
        let (name, qualifiers) = parts.split_last()?;
        let qualifier = qualifiers.last();
        let is_plain_column = matches!(self.bind(scope, qualifier, name), Binding::Column { .. });
        // Engines differ on the case of letters beyond ASCII, so any case counts.
        let spells = |part: &Ident, stored: &str| name_of(part).to_uppercase() == stored.to_uppercase();
        let mut guarded = self
            .sources(scope, None)
            .map(|(_, source)| source)
            .filter(|source| !self.hidden_columns(source).is_empty());
        guarded.find_map(|source| {
            let is_hidden = |part: &&Ident| self.hidden_columns(source).iter().any(|column| spells(part, column));
            let is_meant = qualifier.is_none_or(|qualifier| spells(qualifier, &source.name));
            if is_plain_column && parts.len() <= 2 {
                let is_shadowed = qualifier.is_some()
                    && self.sources(scope, qualifier).any(|(_, own)| self.hidden_columns(own).is_empty());
                return Some(name).filter(is_hidden).filter(|_| is_meant && !is_shadowed).map(name_of);
            }
            let has_hidden_key = source.table.is_some_and(|table| self.catalog.primary_key(table).is_empty());
            let is_whole_row = spells(name, &source.name) && !is_plain_column
                || is_meant && has_hidden_key && self.is_implicit(source, name);
            parts.iter().find(is_hidden).map(name_of).or_else(|| is_whole_row.then(|| whole_row(source)))
        })
    }

    /// The columns of `*` or `qualifier.*`.
    pub fn wildcard(&mut self, scope: ScopeId, qualifier: Option<&ObjectName>) -> Outputs {
        let qualifier = qualifier.and_then(|name| name.0.last()?.as_ident());
        let holder = self.out.outward(scope).find(|around| self.sources(*around, qualifier).next().is_some());
        // DuckDB's `address.*` gives the fields of a column.
        if let Some(name) = qualifier.filter(|_| holder.is_none()) {
            self.column(std::slice::from_ref(name), scope, Clause::Select);
        }
        let sources: Vec<_> = self.sources(holder?, qualifier).map(|(_, source)| source.clone()).collect();
        sources.iter().for_each(|source| self.read_whole(source));
        Some(sources.into_iter().map(|source| source.columns).collect::<Option<Vec<_>>>()?.concat())
    }

    pub fn read_whole(&mut self, source: &Source) {
        if !self.hidden_columns(source).is_empty() {
            self.out.problems.push(Problem::Hidden(whole_row(source)));
        }
    }

    pub fn hidden_columns(&self, source: &Source) -> &[String] {
        source.table.map_or(&[], |table| &self.catalog[table].hidden_columns)
    }

    fn is_implicit(&self, source: &Source, name: &Ident) -> bool {
        source.table.is_some()
            && self.dialect.implicit_columns.iter().any(|implicit| implicit.eq_ignore_ascii_case(&name.value))
    }

    fn sources(&self, scope: ScopeId, qualifier: Option<&Ident>) -> impl Iterator<Item = (usize, &Source)> {
        let all = self.out.scopes[scope].sources.iter().enumerate();
        all.filter(move |(_, source)| qualifier.is_none_or(|name| self.dialect.names_table(name, &source.name)))
    }
}

fn whole_row(source: &Source) -> String {
    format!("part of {}.*", source.name)
}
