//! The meanings that a question's phrases have in the database.

use rowcall_schema::words::Word;
use rowcall_schema::{ColumnRole, FlagValues, SchemaContext, TimeRole, Unit, ValueHit};
use rowcall_sql::{ColumnId, TableId};

use super::cue::{Concept, ConceptKind, Cue, Keyword};
use super::matching::{Matcher, NameWord, SpanMatch};
use super::measures::{derive_quantities, select_latest_snapshot};
use super::term::{Edge, Predicate, PredicateKind, Quantity, Term};
use super::tokens::{Token, TokenKind};
use super::vocabulary::{Entry, VOCABULARY};
use crate::calendar::TimeUnit;
use crate::entities::Mention;
use crate::plan::{Comparison, Condition, Elapsed, Expr};

/// Paid for each phrase, so that one long phrase is preferred to two short ones.
pub(super) const PHRASE_COST: f32 = 0.3;
const DESCRIPTION_COST: f32 = 0.05;
const MAX_VALUE_TOKENS: usize = 8;

pub(super) struct Grounder<'a> {
    pub schema: &'a SchemaContext,
    pub question: &'a str,
    pub today: jiff::civil::Date,
    pub tokens: &'a [Token],
    pub tables: &'a [TableId],
    pub edges: &'a mut Vec<Vec<Edge>>,
}

impl Predicate {
    pub fn for_value(column: ColumnId, value: &str) -> Self {
        let condition = Condition::Compare(column.into(), Comparison::Equal, Expr::Text(value.into()));
        Self {
            table: column.table,
            condition,
            column: Some(column),
            kind: PredicateKind::Value,
            label: value.trim().to_lowercase(),
        }
    }

    #[must_use]
    pub fn negate(self) -> Self {
        let (condition, kind) = match (self.kind, self.condition) {
            (PredicateKind::Event, _) if let Some(column) = self.column => {
                (Condition::IsNull(column.into()), PredicateKind::Other)
            }
            (kind, condition) => (condition.negate(), kind),
        };
        Self { condition, kind, label: format!("not {}", self.label), ..self }
    }
}

pub(crate) fn join_words(name: &[Word]) -> String {
    name.iter().map(|word| &*word.meant).collect::<Vec<_>>().join(" ")
}

impl Grounder<'_> {
    pub fn ground(&mut self, mentions: &[Mention]) {
        let positives: Vec<_> = self.tokens.iter().map(strip_negative_prefix).collect();
        let has_negative = positives.iter().zip(self.tokens).any(|(positive, token)| positive.text != token.text);
        for &table in self.tables {
            self.ground_names(table, self.tokens, false);
            if has_negative {
                self.ground_names(table, &positives, true);
            }
        }
        self.ground_values(mentions);
        for start in 0..self.tokens.len() {
            for (length, entry) in VOCABULARY.match_phrases(&self.tokens[start..]) {
                self.tables.iter().for_each(|table| self.ground_entry(entry, start, length, *table));
            }
            if let Some(unit) = Unit::find(&self.tokens[start].text) {
                self.ground_unit(unit, start);
            }
        }
    }

    fn add(&mut self, start: usize, length: usize, term: Term, cost: f32) {
        let cost = cost + PHRASE_COST;
        match self.edges[start].iter_mut().find(|edge| edge.length == length && edge.term == term) {
            Some(known) => known.cost = known.cost.min(cost),
            None => self.edges[start].push(Edge { length, term, cost }),
        }
    }

    /// With `is_negated`, `tokens` have lost their negative prefixes, and only conditions that start at one count.
    fn ground_names(&mut self, table: TableId, tokens: &[Token], is_negated: bool) {
        let (schema, matcher) = (self.schema, Matcher { tokens });
        let semantics = schema.get_table_semantics(table);
        let [noun, described_as] = [&semantics.noun, &semantics.described_as].map(|name| matcher.prepare(name, &[]));
        let find_spans = |name: &[NameWord], described_as: &[NameWord], context: &[NameWord]| {
            let described = matcher.find_spans(described_as, context).into_iter();
            let described = described.map(|span| SpanMatch { cost: span.cost + DESCRIPTION_COST, ..span });
            matcher.find_spans(name, context).into_iter().chain(described).collect::<Vec<_>>()
        };
        let mut found: Vec<(SpanMatch, Term, f32)> = Vec::new();
        // "Sales by store" asks for a breakdown, even where a view has that name.
        let has_breakdown = |span: &SpanMatch| {
            let is_breakdown_cue = |entry| matches!(entry, Entry::Cue(Cue::Keyword(Keyword::By | Keyword::Per)));
            tokens[span.start..][..span.length].iter().any(|token| VOCABULARY.is_listed(token, is_breakdown_cue))
        };
        found.extend(find_spans(&noun, &described_as, &[]).into_iter().filter(|span| !has_breakdown(span)).map(
            |span| {
                (
                    span,
                    Term::Entity { table, role: None },
                    if schema.is_bridge(table) { 0.7 } else { -0.25 * span.cost },
                )
            },
        ));
        for (column, own) in schema.catalog.columns_of(table).zip(&semantics.columns) {
            let [name, described_as] =
                [&own.words, &own.described_as].map(|name| matcher.prepare(name, &semantics.noun));
            for span in find_spans(&name, &described_as, &noun) {
                let is_cue = span.length == 1
                    && VOCABULARY.is_listed(&tokens[span.start], |entry| matches!(entry, Entry::Cue(_)));
                let extra = if is_cue && name.len() > 1 && (span.is_partial || span.has_generic_word)
                    || tokens[span.start].stem == "count"
                {
                    0.5
                } else {
                    0.0
                };
                let is_money_word =
                    span.length == 1 && span.cost > 0.25 && VOCABULARY.money_stems.contains(&tokens[span.start].stem);
                let extra = extra + if is_money_word { 0.5 } else { 0.0 };
                found.extend(
                    list_column_terms(schema, column, span).into_iter().map(|(term, cost)| (span, term, cost + extra)),
                );
            }
            let is_open_ended = semantics.display.contains(&column);
            let is_status = own.role == ColumnRole::Status
                || is_open_ended && semantics.noun.iter().any(|word| word.meant == "status");
            for (value, meaning) in &own.categories {
                let spans = matcher.find_spans(&matcher.prepare_value(meaning, is_status), &[]).into_iter();
                let get_cost = |span: SpanMatch| {
                    let is_weak = span.length == 1
                        && VOCABULARY.is_listed(&tokens[span.start], |entry| {
                            matches!(entry, Entry::Weak | Entry::Filler | Entry::Cue(_))
                        });
                    (if is_status { 0.05 } else { 0.1 })
                        + if span.is_partial { 0.4 } else { 0.0 }
                        + if is_weak && (span.cost > 0.0 || tokens[span.start].text == "new") { 0.5 } else { 0.0 }
                };
                let near =
                    spans.filter(|span| span.cost < if is_open_ended && semantics.is_person { 0.01 } else { 1.3 });
                found.extend(
                    near.map(|span| (span, Term::Predicate(Predicate::for_value(column, value)), get_cost(span))),
                );
            }
        }
        for (span, term, cost) in found {
            let is_prefixed = tokens[span.start].text != self.tokens[span.start].text;
            match term {
                term if !is_negated => self.add(span.start, span.length, term, span.cost + cost),
                Term::Predicate(predicate) if is_prefixed => {
                    self.add(span.start, span.length, Term::Predicate(predicate.negate()), span.cost + cost + 0.2);
                }
                Term::Entity { role: Some(column), .. } if is_prefixed => {
                    let condition = Condition::IsNull(column.into());
                    let (kind, label) = (PredicateKind::Other, self.tokens[span.start].text.clone());
                    let predicate = Predicate { table, condition, column: Some(column), kind, label };
                    self.add(span.start, span.length, Term::Predicate(predicate), span.cost.min(0.6) + 0.2);
                }
                _ => {}
            }
        }
    }

    fn ground_values(&mut self, mentions: &[Mention]) {
        let (schema, tokens) = (self.schema, self.tokens);
        for start in 0..tokens.len() {
            for end in start + 1..=tokens.len().min(start + MAX_VALUE_TOKENS) {
                let (span, own) = (tokens[start].span.start..tokens[end - 1].span.end, &tokens[start..end]);
                let typed = &self.question[span.clone()];
                if own[0].kind == TokenKind::Mark || own[own.len() - 1].kind == TokenKind::Mark {
                    continue;
                }
                let is_capitals =
                    typed.len() > 1 && !typed.contains(char::is_lowercase) && typed.contains(char::is_alphabetic);
                let is_marked = is_capitals || self.question[..span.start].ends_with(['\'', '"', '‘', '“']);
                let is_ordinary =
                    |token: &Token| token.kind != TokenKind::Word || rowcall_schema::words::is_stop_word(&token.text);
                let cost = if (own.iter().all(is_ordinary) || typed == "new") && !is_marked { 0.7 } else { 0.0 }
                    - if is_marked { 0.4 } else { 0.0 };
                let near = mentions
                    .iter()
                    .filter(|mention| mention.at == span)
                    .flat_map(|mention| mention.hits.iter().cloned());
                let folded = own.iter().map(|token| &*token.text).collect::<Vec<_>>().join(" ");
                let codes =
                    VOCABULARY.codes.iter().filter(|(phrase, _)| *phrase == folded && (folded.len() > 1 || is_marked));
                let coded = codes
                    .flat_map(|(_, code)| schema.values().exact(code))
                    .map(|hit| ValueHit { similarity: 0.97, ..hit });
                for hit in schema
                    .values()
                    .exact(typed)
                    .into_iter()
                    .chain(near)
                    .chain(coded)
                    .filter(|hit| self.tables.contains(&hit.column.table))
                    .collect::<Vec<_>>()
                {
                    let role_cost = match schema.get_column_semantics(hit.column).role {
                        ColumnRole::Flag(_) => continue,
                        ColumnRole::Reference => 0.15,
                        ColumnRole::Text
                            if !schema.get_table_semantics(hit.column.table).display.contains(&hit.column) =>
                        {
                            0.2
                        }
                        _ => 0.05,
                    };
                    let term = Term::Predicate(Predicate::for_value(hit.column, &hit.value));
                    self.add(start, end - start, term, cost + role_cost + 4.0 * (1.0 - hit.similarity));
                }
            }
        }
    }

    fn ground_entry(&mut self, entry: Entry, start: usize, length: usize, table: TableId) {
        let (schema, semantics) = (self.schema, self.schema.get_table_semantics(table));
        let typed = self.tokens[start..start + length].iter().map(|token| &*token.text).collect::<Vec<_>>().join(" ");
        let self_reference = || schema.joins.between(table, table).next().map(|join| join.pairs[0].0);
        match entry {
            Entry::Concept(index) => {
                let concept = &VOCABULARY.concepts[index];
                for (quantity, cost) in derive_quantities(schema, table, concept.kind) {
                    let is_flow = !concept.table_stems.is_empty();
                    let cost = cost
                        + if concept.kind == ConceptKind::Amount
                            && typed.starts_with("cost")
                            && quantity.label != "cost"
                        {
                            0.1
                        } else {
                            0.0
                        };
                    let is_noun = is_flow
                        && matches!(concept.kind, ConceptKind::Amount | ConceptKind::Receipts)
                        && !typed.ends_with("ed")
                        && !typed.ends_with("ers");
                    let label = if is_noun { typed.clone() } else { quantity.label };
                    let term = Term::Quantity(Quantity { is_flow, label, ..quantity });
                    // What is owed is often kept only in a view, which is otherwise passed over.
                    let is_kept_in_view = concept.kind == ConceptKind::Balance
                        && cost == 0.0
                        && schema.catalog[table].view_definition.is_some();
                    let affinity = if is_kept_in_view { -0.85 } else { compute_table_affinity(schema, concept, table) };
                    self.add(start, length, term, 0.15 + cost + affinity);
                }
            }
            Entry::Event(index) if VOCABULARY.events[index].is_of_stay => {
                if let Some((first, last)) = semantics.interval {
                    let column = if VOCABULARY.events[index].is_final { last } else { first };
                    self.add(start, length, Term::Predicate(create_event(schema, column)), 0.3);
                }
            }
            Entry::Event(index)
                if has_stem(
                    &semantics.noun[semantics.noun.len().saturating_sub(1)..],
                    &VOCABULARY.events[index].table_stems,
                ) =>
            {
                let is_final = |column: &&ColumnId| {
                    schema.get_column_semantics(**column).as_time() == Some(TimeRole::End { is_final: true })
                };
                let is_optional = |column: &&ColumnId| schema.profile(**column).null_share > 0.0;
                let column = if VOCABULARY.events[index].is_final {
                    semantics
                        .times
                        .iter()
                        .filter(is_optional)
                        .filter(is_final)
                        .max_by_key(|column| (schema.profile(**column).null_share * 100.0) as u8)
                } else {
                    semantics.times.first()
                };
                if let Some(column) = column {
                    self.add(start, length, Term::Predicate(create_event(schema, *column)), 0.15);
                }
            }
            Entry::Current | Entry::Ended => {
                let ongoing = semantics.interval.filter(|(_, end)| schema.profile(*end).null_share == 0.0).map(
                    |(first, last)| {
                        let today = Expr::Time(self.today.into());
                        let bounds = [(first, Comparison::LessOrEqual), (last, Comparison::GreaterOrEqual)];
                        let condition = Condition::All(
                            bounds
                                .map(|(column, comparison)| {
                                    Condition::Compare(column.into(), comparison, today.clone())
                                })
                                .into(),
                        );
                        (
                            Predicate {
                                table,
                                condition,
                                column: None,
                                kind: PredicateKind::Other,
                                label: String::new(),
                            },
                            0.2,
                        )
                    },
                );
                for (predicate, cost) in list_current_predicates(schema, table).into_iter().chain(ongoing) {
                    let predicate = if entry == Entry::Ended { predicate.negate() } else { predicate };
                    // "Open" and "backlog" are seldom said of people.
                    let is_misfit = semantics.is_person
                        && !["active", "current", "employed", "former", "ex", "past"].contains(&&*typed);
                    self.add(
                        start,
                        length,
                        Term::Predicate(Predicate { label: typed.clone(), ..predicate }),
                        cost + if is_misfit { 0.8 } else { 0.25 },
                    );
                }
            }
            Entry::Headcount if has_stem(&semantics.noun, &VOCABULARY.staff_stems) || semantics.is_person => {
                let cost = if has_stem(&semantics.noun, &VOCABULARY.staff_stems) { 0.0 } else { 0.5 };
                self.add(start, length, Term::Headcount(table), cost);
            }
            Entry::Parent if let Some(column) = self_reference() => {
                self.add(start, length, Term::Entity { table, role: Some(column) }, 0.15);
            }
            Entry::Children if let Some(column) = self_reference() => {
                self.add(start, length, Term::Children(column), 0.25)
            }
            _ => {}
        }
    }

    /// "Total hours" may mean a column of minutes.
    fn ground_unit(&mut self, unit: &'static Unit, start: usize) {
        let columns = self.tables.iter().flat_map(|table| self.schema.catalog.columns_of(*table));
        let stored = columns
            .filter_map(|column| Quantity::from_column(self.schema, column))
            .filter(|quantity| !quantity.is_money);
        let lasting = self.tables.iter().filter_map(|table| {
            let (start, end) = self.schema.get_table_semantics(*table).interval?;
            let is_whole = !self.schema.get_time_storage(start)?.has_time_of_day;
            let expr = Expr::Elapsed(Box::new(Elapsed {
                start: start.into(),
                end: end.into(),
                unit: TimeUnit::Day,
                is_whole,
            }));
            let (label, is_suitable) = ("days from start to end".into(), is_whole == (unit.size >= 86_400.0));
            is_suitable.then_some(Quantity {
                table: *table,
                expr,
                label,
                unit: Unit::find("days"),
                is_money: false,
                is_additive: true,
                is_flow: true,
                base: None,
                implied_filter: None,
            })
        });
        let is_plural = self.tokens[start].text.ends_with('s');
        for quantity in stored.chain(lasting.filter(|_| is_plural)).collect::<Vec<_>>() {
            let cost =
                if quantity.unit == Some(unit) { 0.3 } else { 0.4 } + if quantity.is_additive { 0.0 } else { 0.9 };
            let is_specific = quantity.label.split(' ').count() > 2;
            let cost = cost + if is_specific { 0.25 } else { 0.0 };
            if let Some(converted) = quantity.convert(unit) {
                self.add(start, 1, Term::Quantity(Quantity { is_flow: true, ..converted }), cost);
            }
        }
    }
}

pub(crate) fn has_stem(name: &[Word], stems: &[String]) -> bool {
    let list_stems = |word: &Word| {
        VOCABULARY
            .abbreviations
            .get(&word.written)
            .into_iter()
            .flatten()
            .take(1)
            .chain(&word.terms)
            .cloned()
            .collect::<Vec<_>>()
    };
    name.iter().flat_map(list_stems).any(|stem| stems.contains(&stem))
}

/// The cost of finding a concept in this table, by its noun or its header's.
pub(crate) fn compute_table_affinity(schema: &SchemaContext, concept: &Concept, table: TableId) -> f32 {
    let noun = &schema.get_table_semantics(table).noun;
    let rank = concept.table_stems.iter().position(|stem| has_stem(noun, std::slice::from_ref(stem)));
    let is_rival = |other: &Concept| {
        has_stem(&noun[..noun.len().min(1)], &other.table_stems)
            && !has_stem(&noun[..noun.len().min(1)], &concept.table_stems)
    };
    match rank {
        _ if concept.table_stems.is_empty() => 0.1,
        Some(rank) => 0.04 * rank.min(8) as f32 + if VOCABULARY.concepts.iter().any(is_rival) { 0.4 } else { 0.0 },
        None if VOCABULARY.concepts.iter().any(is_rival) => 0.8,
        None if schema.get_table_semantics(table).times.is_empty() => 0.65,
        None => 0.45,
    }
}

/// The conditions that may say that a row has not ended, the likeliest first.
pub(crate) fn list_current_predicates(schema: &SchemaContext, table: TableId) -> Vec<(Predicate, f32)> {
    let to_predicate = |column: ColumnId| {
        let semantics = schema.get_column_semantics(column);
        match &semantics.role {
            ColumnRole::Time(TimeRole::End { is_final }) if schema.profile(column).null_share > 0.0 => {
                Some((create_event(schema, column).negate(), if *is_final { 0.1 } else { 0.35 }))
            }
            ColumnRole::Status => Some((
                Predicate::for_value(column, list_statuses(schema, column, &VOCABULARY.current_status_stems).next()?),
                0.0,
            )),
            ColumnRole::Flag(values) if has_stem(&semantics.words, &VOCABULARY.current_status_stems) => {
                Some((create_flag(schema, column, values), 0.05))
            }
            _ => None,
        }
    };
    let mut predicates: Vec<(Predicate, f32)> = schema.catalog.columns_of(table).filter_map(to_predicate).collect();
    let latest = select_latest_snapshot(schema, table).map(|condition| Predicate {
        table,
        condition,
        column: None,
        kind: PredicateKind::Other,
        label: "latest".into(),
    });
    predicates.extend(latest.map(|latest| (latest, 0.0)));
    predicates.sort_by(|a, b| a.1.total_cmp(&b.1));
    predicates
}

/// The stored values of a status column that mean one of `stems`.
pub(super) fn list_statuses<'a>(
    schema: &'a SchemaContext,
    column: ColumnId,
    stems: &'a [String],
) -> impl Iterator<Item = &'a str> {
    let semantics = schema.get_column_semantics(column);
    let is_listed = |meaning: &str| stems.contains(&rowcall_schema::words::stem(&meaning.trim().to_lowercase()));
    semantics
        .categories
        .iter()
        .filter(move |(_, meaning)| semantics.role == ColumnRole::Status && is_listed(meaning))
        .map(|(value, _)| &**value)
}

fn create_flag(schema: &SchemaContext, column: ColumnId, values: &FlagValues) -> Predicate {
    let yes = match values {
        FlagValues::Boolean => Expr::Boolean(true),
        FlagValues::Integer => Expr::number(1),
        FlagValues::Text { yes, .. } => Expr::Text(yes.clone()),
    };
    let (condition, label) = (Condition::Compare(column.into(), Comparison::Equal, yes), get_own_label(schema, column));
    Predicate { table: column.table, condition, column: Some(column), kind: PredicateKind::Flag, label }
}

fn create_event(schema: &SchemaContext, column: ColumnId) -> Predicate {
    let has_nulls = schema.profile(column).null_share > 0.0 || !schema.table_profile(column.table).is_complete;
    let is_optional = has_nulls && schema.get_table_semantics(column.table).times.first() != Some(&column)
        || schema.profile(column).null_share > 0.0;
    let condition = if is_optional { Condition::IsNull(column.into()).negate() } else { Condition::All(Vec::new()) };
    Predicate {
        table: column.table,
        condition,
        column: Some(column),
        kind: PredicateKind::Event,
        label: get_own_label(schema, column),
    }
}

/// A column's name without words such as "date" and "flag".
pub(crate) fn get_own_label(schema: &SchemaContext, column: ColumnId) -> String {
    let words = &schema.get_column_semantics(column).words;
    let own: Vec<_> = words.iter().filter(|word| !rowcall_schema::is_generic_word(word)).cloned().collect();
    join_words(if own.is_empty() { words } else { &own })
}

fn list_column_terms(schema: &SchemaContext, column: ColumnId, span: SpanMatch) -> Vec<(Term, f32)> {
    let attribute = |cost: f32| (Term::Attribute(column), cost + if span.is_table_noun { 0.9 } else { 0.0 });
    match &schema.get_column_semantics(column).role {
        ColumnRole::Reference => {
            let parent = schema.joins.referred(column).map(|key| Term::Entity { table: key.table, role: Some(column) });
            let as_key = attribute(if span.has_generic_word { 0.3 } else { 1.0 });
            parent.into_iter().map(|parent| (parent, 0.1)).chain([as_key]).collect()
        }
        ColumnRole::Key => vec![attribute(if span.has_generic_word && span.length > 1 { 0.0 } else { 0.5 })],
        ColumnRole::Time(role) => {
            let cost = if *role == TimeRole::Audit { 0.3 } else { 0.05 };
            let (event_cost, attribute_cost) = if span.has_generic_word { (0.15, 0.0) } else { (0.0, 0.6) };
            vec![(Term::Predicate(create_event(schema, column)), cost + event_cost), attribute(cost + attribute_cost)]
        }
        ColumnRole::Flag(values) => {
            // Part of a flag's name is a poor reason to leave rows out.
            let cost = if span.is_partial { 0.35 } else { 0.0 };
            vec![(Term::Predicate(create_flag(schema, column, values)), cost), attribute(cost + 0.2)]
        }
        ColumnRole::Number(number) => {
            let is_discrete = schema.profile(column).distinct <= 20 && !number.is_money;
            let is_part = span.is_partial
                && schema.get_table_semantics(column.table).list_amount_parts().any(|part| part == column);
            let quantity = Quantity::from_column(schema, column).map(|quantity| {
                (
                    Term::Quantity(quantity),
                    if is_part {
                        0.1
                    } else if span.is_table_noun && !number.is_money {
                        0.4
                    } else {
                        0.0
                    },
                )
            });
            quantity.into_iter().chain(is_discrete.then(|| attribute(0.3))).collect()
        }
        _ => vec![attribute(0.0)],
    }
}

fn strip_negative_prefix(token: &Token) -> Token {
    let positive = VOCABULARY.negative_prefixes.iter().find_map(|prefix| token.text.strip_prefix(prefix));
    let is_adjective =
        |rest: &&str| rest.len() > 3 && (token.text.starts_with('u') || VOCABULARY.known_words.contains(*rest));
    positive.filter(is_adjective).map_or_else(|| token.clone(), |rest| Token::new(rest, token.span.clone(), token.kind))
}
