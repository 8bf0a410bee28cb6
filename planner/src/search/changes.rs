//! The difference between two shapes, in plain words.

use rowcall_sql::ColumnId;

use super::{Aggregation, Connective, Order, Predicate, QueryShape, SearchContext, Term};
use crate::repair::{FaultClass, Repair};

/// What a revision keeps of its weight for each change.
const TRUST: f64 = 0.9;

impl SearchContext<'_> {
    /// Never empty: what the old query had beyond its shape is a change too.
    pub(super) fn changes(&self, old: &QueryShape, new: &QueryShape) -> Vec<Repair> {
        let catalog = &self.schema.catalog;
        let column = |id: ColumnId| catalog[id].name.clone();
        let term = |term: &Term| self.term_sql(*term, &column);
        let predicate = |predicate: &Predicate| {
            let overall = |total: Aggregation| format!("the overall {}", total.name());
            self.predicate_sql(predicate, &column, &overall)
        };
        let order = |order: &Order| {
            let way = if order.is_descending { "highest" } else { "lowest" };
            match order.limit {
                None => format!("{}, {way} first", term(&order.term)),
                Some(limit) => format!("{}, keeping the {limit} {way}", term(&order.term)),
            }
        };
        let tables = |shape: &QueryShape| {
            let read = [old, new].map(|one| self.read_by(one, false)).concat();
            let tables = shape.also_from.iter().filter(|table| !read.contains(table)).chain(&shape.absent);
            tables.map(|table| catalog[*table].full_name()).collect::<Vec<_>>()
        };

        let mut changes = Vec::new();
        let mut note = |class, description| changes.push(Repair { class, description, trust: TRUST });
        let mut compare = |class, [added, dropped]: [&str; 2], old: Vec<String>, new: Vec<String>| {
            let only = |these: &[String], those: &[String]| {
                these.iter().filter(|one| !those.contains(one)).cloned().reduce(|all, next| format!("{all} and {next}"))
            };
            match (only(&new, &old), only(&old, &new)) {
                (Some(new), Some(old)) => note(class, format!("{added} {new}, in place of {old}")),
                (Some(new), None) => note(class, format!("{added} {new}")),
                (None, Some(old)) => note(class, format!("{dropped} {old}")),
                (None, None) => {}
            }
        };
        let each = |parts: &dyn Fn(&QueryShape) -> Vec<String>| (parts(old), parts(new));
        let lists = [
            (FaultClass::Logic, ["Showed", "Left out"], each(&|one| one.shown.iter().map(term).collect())),
            (
                FaultClass::Filter,
                ["Tested", "Did not test"],
                each(&|one| one.predicates.iter().map(predicate).collect()),
            ),
            (
                FaultClass::Aggregation,
                ["Grouped by", "Did not group by"],
                each(&|one| Vec::from_iter(one.group.map(column))),
            ),
            (FaultClass::Logic, ["Sorted by", "Did not sort by"], each(&|one| one.order.iter().map(order).collect())),
            (FaultClass::Join, ["Looked in", "Did not look in"], each(&tables)),
        ];
        lists.into_iter().for_each(|(class, verbs, (old, new))| compare(class, verbs, old, new));
        if old.is_distinct != new.is_distinct {
            note(FaultClass::Logic, if new.is_distinct { "Showed equal rows once" } else { "Kept equal rows" }.into());
        }
        if old.connective != new.connective {
            let how = match new.connective {
                Connective::All => "Kept the rows that meet every condition",
                Connective::Any => "Kept the rows that meet either condition",
                Connective::Both => "Kept what has a row for each of the conditions",
                Connective::Without => "Kept what has no matching row",
            };
            note(FaultClass::Filter, how.into());
        }
        if changes.is_empty() {
            changes.push(Repair {
                class: FaultClass::Logic,
                description: "Wrote the query in a simpler way".into(),
                trust: TRUST,
            });
        }
        changes
    }
}
