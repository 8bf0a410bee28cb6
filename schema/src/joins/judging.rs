//! Weighs a column's candidates. A wrong join is worse than none, so it gets one target or none.

use rowcall_sql::ColumnId;

use super::candidates::Candidate;
use super::clues::SearchContext;
use super::naming::Naming;
use super::overlap::Overlap;

const UNLIKELY: f32 = 0.002;
/// Real references are often dirty, so the clearer the name, the fewer values must be found.
const SHARE_WITH_A_CLEAR_NAME: f32 = 0.4;
pub(super) const SHARE_OTHERWISE: f32 = 0.9;

impl SearchContext<'_> {
    fn is_convincing(&self, from: ColumnId, candidate: &Candidate) -> bool {
        let Candidate { to, naming, view, overlap } = *candidate;
        let (is_key, is_marked) = (self.is_own_key(to), self.names.column(from).marker.is_some());
        let is_surely_key = is_key && (self.catalog[to].in_primary_key || self.names.is_its_tables_id(to));
        // A table's own key refers to another's only where one extends the other.
        let is_own = self.is_own_key(from) && (self.catalog[from].in_primary_key || is_marked);
        if is_own && self.names.is_its_tables_id(from) && view.is_none() && naming != Naming::OfTheTable {
            let is_smaller = self.samples.profile(from).distinct < self.samples.profile(to).distinct;
            let is_plainly_within =
                |seen: Overlap| seen.found == seen.tried && self.samples.chance(from, to, seen) < UNLIKELY;
            return is_surely_key && is_smaller && overlap.is_some_and(is_plainly_within);
        }
        let Some(overlap) = overlap else {
            let is_named = naming >= Naming::SameName || naming == Naming::WithRole && !is_own;
            return view.is_some()
                || is_surely_key && is_named && (is_marked || self.names.column(to).marker.is_none());
        };
        let is_no_chance = self.samples.chance(from, to, overlap) < UNLIKELY;
        let is_text = !self.samples.is_numeric(from);
        let (most, nearly_all) = (overlap.share() >= SHARE_WITH_A_CLEAR_NAME, overlap.share() >= SHARE_OTHERWISE);
        match naming {
            _ if view.is_some() => most,
            Naming::OfTheTable if is_key => most && (is_marked || is_text || nearly_all),
            Naming::OfTheTable => {
                nearly_all && (is_no_chance || is_text || is_marked && self.names.column(to).marker.is_some())
            }
            Naming::SameName if is_key => {
                most && (is_no_chance
                    || is_surely_key && (!is_own || is_text)
                    || is_marked && (!is_own || self.names.is_its_tables_id(to)))
            }
            Naming::SameName => nearly_all && is_marked && !self.samples.profile(from).is_unique,
            Naming::WithRole => is_key && most && (!is_own || is_no_chance || self.names.ends_in_table(from, to.table)),
            Naming::Hint => is_key && nearly_all && (is_no_chance || is_surely_key && !is_own),
            Naming::None => {
                (is_surely_key || is_key && is_text && !self.samples.profile(from).is_unique)
                    && nearly_all
                    && is_no_chance
                    && from.table != to.table
            }
        }
    }

    pub fn choose(&self, from: ColumnId, mut candidates: Vec<Candidate>) -> Option<Candidate> {
        // A name that plainly points at one table is not overruled by small numbers that happen to fit another.
        let clearest = candidates.iter().filter(|one| self.is_own_key(one.to)).map(|one| one.naming).max();
        candidates.retain(|one| self.is_convincing(from, one));
        let merit = |one: &Candidate| {
            let (schema, words) = (&self.catalog[one.to.table].schema, self.names.table(one.to.table));
            (
                one.view.is_some(),
                one.overlap.map_or(5, |overlap| (overlap.share() * 10.0) as u8) >= 9,
                one.naming,
                self.is_own_key(one.to),
                *schema == self.catalog[from.table].schema,
                self.names.is_its_tables_id(one.to),
                // Of `order` and `order_line`, the longer name that fits says more.
                if one.naming == Naming::WithRole { words.len() } else { 0 },
                self.names.shared_start(from.table, one.to.table),
                one.to.table == from.table,
            )
        };
        candidates.sort_by_key(|one| std::cmp::Reverse(merit(one)));
        let best = *candidates.first()?;
        let is_tied = candidates.get(1).is_some_and(|next| merit(next) == merit(&best));
        let is_overruled =
            best.naming <= Naming::Hint && clearest >= Some(Naming::SameName) && self.samples.is_numeric(from);
        (best.view.is_some() || !is_tied && !is_overruled).then_some(best)
    }

    pub fn reasons(&self, chosen: &Candidate) -> String {
        let view = chosen.view.map(|view| format!("the view {} joins them", self.catalog[view].full_name()));
        let values = match chosen.overlap {
            Some(Overlap { found, tried }) => format!("{found} of {tried} sampled values are in the key"),
            None => "the types agree, and no values could be compared".into(),
        };
        view.into_iter()
            .chain(chosen.naming.in_words().map(String::from))
            .chain([values])
            .collect::<Vec<_>>()
            .join("; ")
    }
}
