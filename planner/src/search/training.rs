//! Fits the weights to questions with reference SQL. No model is run.
//!
//! Each reference's shape is made likelier than its neighbours, and than whatever a search prefers to it.

use std::fmt::Write;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rowcall_schema::SchemaContext;
use rustc_hash::{FxHashMap, FxHashSet};

use super::best_first::search;
use super::context::indexes;
use super::facts::Fact;
use super::links::MatchGrade;
use super::moves::Neighbourhood;
use super::weights::key;
use super::{Comparand, Comparison, Predicate, QueryShape, SearchContext, Term, Weights};
use crate::entities::{QuestionInput, extract_entities};
use crate::linking;

const ROUNDS: usize = 3;
const EPOCHS_PER_ROUND: usize = 3;
const NEGATIVES_PER_ROUND: usize = 40;
const LEARNING_RATE: f32 = 0.1;
/// The evidence that a feature needs before it has any weight.
const SPARSITY: f32 = 7.0;
const REWORDED_SHARE: f32 = 0.35;
/// Each pass leaves out this share of the features, so that no few of them are relied on.
const DROPOUT: f32 = 0.15;
/// A feature that fewer databases' questions have would be about their subjects, and not about English.
const MIN_DATABASES: u16 = 8;
const MIN_WEIGHT: f32 = 0.04;

pub struct Example<'a> {
    pub schema: &'a SchemaContext,
    pub question: QuestionInput<'a>,
    pub sql: &'a str,
}

impl<'a> Example<'a> {
    fn create_search_context(&self, masked_words: u128) -> SearchContext<'a> {
        let entities = extract_entities(self.schema, self.question);
        let mut tables = linking::find_best_group(self.schema, &entities);
        let focus = tables.len();
        let others: Vec<_> = self.schema.catalog.table_ids().filter(|table| !tables.contains(table)).collect();
        tables.extend(others);
        SearchContext::without(self.schema, &entities, (&tables, focus), masked_words)
    }

    /// The query that its shape stands for. It teaches something only if that gives the same rows.
    pub fn round_trip_sql(&self) -> Option<String> {
        let mut context = self.create_search_context(0);
        let (shape, _) = context.lift(self.sql).filter(|_| context.formulas.is_empty())?;
        context.render(&shape)
    }

    /// The query that the weights alone would choose.
    pub fn predict_sql(&self, weights: &Weights) -> Option<String> {
        self.create_search_context(0)
            .search_revisions(weights, super::SearchSeeds::default(), 1)
            .revisions
            .pop()
            .map(|revision| revision.sql)
    }
}

#[derive(Default)]
pub(super) struct Model {
    /// What each feature starts from.
    start: Option<&'static Weights>,
    indexes: FxHashMap<u64, u32>,
    features: Vec<Feature>,
    names: Vec<String>,
}

#[derive(Default, Clone, Copy)]
struct Feature {
    weight: f32,
    gradients: f32,
    squares: f32,
    databases: u16,
    last_database: u16,
}

/// A choice among shapes, of which the first is right.
#[derive(Default)]
pub(super) struct Choice {
    database: u16,
    indexes: FxHashMap<Fact, u16>,
    features: Vec<Vec<u32>>,
    options: Vec<Vec<u16>>,
}

pub(super) struct TrainingInstance<'a> {
    context: SearchContext<'a>,
    parts: Neighbourhood,
    seen: FxHashSet<QueryShape>,
    pub choice: Choice,
}

/// `examples` are grouped by database. Gives the text of a weights file.
pub fn fit(examples: &[Example], on_progress: &dyn Fn(usize, usize)) -> String {
    let (mut model, mut random) = (Model::default(), ChaCha8Rng::seed_from_u64(0));
    let (mut instances, mut gaps) = (Vec::new(), Vec::new());
    for (group, database) in examples.chunk_by(|a, b| std::ptr::eq(a.schema, b.schema)).zip(1..) {
        for example in group {
            let Some((instance, right)) =
                TrainingInstance::new(example.create_search_context(0), example.sql, database, &mut model, &mut random)
            else {
                continue;
            };
            gaps.extend(gap_choices(example, &instance, &right, &mut model, &mut random));
            if let Some(context) = reworded(example, &instance.context, &right, &mut random) {
                instances.extend(
                    TrainingInstance::new(context, example.sql, database, &mut model, &mut random)
                        .map(|(instance, _)| instance),
                );
            }
            instances.push(instance);
        }
    }
    for round in 0..=ROUNDS {
        on_progress(round, ROUNDS + 1);
        if round > 0 {
            instances.iter_mut().for_each(|instance| instance.add_negatives(&mut model));
        }
        let mut choices: Vec<_> = instances.iter().map(|instance| &instance.choice).chain(&gaps).collect();
        for _ in 0..EPOCHS_PER_ROUND {
            choices.shuffle(&mut random);
            choices.iter().for_each(|choice| model.learn(choice, &mut random));
        }
    }
    model.text()
}

impl<'a> TrainingInstance<'a> {
    pub fn new(
        mut context: SearchContext<'a>,
        sql: &str,
        database: u16,
        model: &mut Model,
        random: &mut ChaCha8Rng,
    ) -> Option<(Self, QueryShape)> {
        let (right, _) = context.lift(sql)?;
        // Otherwise a value that the question lacks would only ever be met in right answers.
        let mut invented = right.clone();
        if let Some(&column) = context.likely.choose(random)
            && let Some(value) = context.schema.profile(column).examples.first()
        {
            let comparand = Comparand::Constant(context.constant_for(value, false, Some(column), &[]));
            invented.predicates.push(Predicate {
                term: Term::bare(column),
                comparison: Comparison::Equal,
                comparand,
                is_apart: false,
            });
        }
        let parts = Neighbourhood::new(&context, [&right, &invented].into_iter());
        let mut options = vec![right.clone()];
        parts.around(&context, &right, &mut |mut other| options.extend(context.normalize(&mut other).then_some(other)));
        let mut instance =
            Self { context, parts, seen: FxHashSet::default(), choice: Choice { database, ..Choice::default() } };
        options.into_iter().for_each(|shape| instance.offer(shape, model));
        Some((instance, right))
    }

    fn offer(&mut self, shape: QueryShape, model: &mut Model) {
        let mut facts = Vec::new();
        self.context.facts(&shape, &mut |fact| facts.push(self.choice.index(fact, &self.context, model)));
        if self.seen.insert(shape) {
            self.choice.options.push(facts);
        }
    }

    pub fn add_negatives(&mut self, model: &mut Model) {
        let mut scores: Vec<f32> = Vec::new();
        let found = search(&self.context, &self.parts, &[], 1, &mut |shape| {
            let mut sum = 0.0;
            self.context.facts(shape, &mut |fact| {
                let index = usize::from(self.choice.index(fact, &self.context, model));
                scores.extend(self.choice.features[scores.len()..].iter().map(|features| model.sum(features)));
                sum += scores[index];
            });
            sum
        });
        found.into_iter().take(NEGATIVES_PER_ROUND).for_each(|(shape, _)| self.offer(shape, model));
    }
}

/// The question with a word of its own for one table or column, as people who do not know the schema ask it.
fn reworded<'a>(
    example: &Example<'a>,
    context: &SearchContext,
    right: &QueryShape,
    random: &mut ChaCha8Rng,
) -> Option<SearchContext<'a>> {
    let columns = right.terms(false).filter_map(Term::column);
    let links = columns.flat_map(|column| [&context.columns[&column], &context.tables[&column.table]]);
    let named: Vec<_> = links
        .chain(right.also_from.iter().map(|table| &context.tables[table]))
        .filter(|link| link.grade >= MatchGrade::Own)
        .collect();
    let masked_words = named.choose(random).filter(|_| random.random::<f32>() < REWORDED_SHARE)?.words();
    let mut reworded = example.create_search_context(masked_words);
    for index in indexes(masked_words) {
        let made_up: String = (0..8).map(|_| random.random_range('a'..='z')).collect();
        (reworded.words[index].plain, reworded.words[index].cue) = (made_up.clone(), made_up);
    }
    Some(reworded)
}

/// Words that name nothing in a question that has an answer, and a needed column's words once it is taken away.
fn gap_choices(
    example: &Example,
    instance: &TrainingInstance,
    right: &QueryShape,
    model: &mut Model,
    random: &mut ChaCha8Rng,
) -> Vec<Choice> {
    let mut choice = |context: &SearchContext, span, is_missing: bool| {
        let mut choice = Choice { database: instance.choice.database, ..Choice::default() };
        let fact = vec![choice.index(Fact::Missing(span), context, model)];
        choice.options = if is_missing { vec![fact, Vec::new()] } else { vec![Vec::new(), fact] };
        choice
    };
    let mut choices: Vec<_> =
        instance.context.unknown_runs().into_iter().map(|span| choice(&instance.context, span, false)).collect();
    let links = right.terms(false).filter_map(Term::column).map(|column| &instance.context.columns[&column]);
    let named: Vec<_> = links.filter(|link| link.grade >= MatchGrade::Own).collect();
    if let Some(link) = named.choose(random) {
        let context = example.create_search_context(link.words());
        let spans = context.unknown_runs().into_iter().filter(|span| span & link.words() != 0);
        choices.extend(spans.map(|span| choice(&context, span, true)));
    }
    choices
}

impl Choice {
    fn index(&mut self, fact: Fact, context: &SearchContext, model: &mut Model) -> u16 {
        *self.indexes.entry(fact).or_insert_with(|| {
            let mut features = Vec::new();
            context.features(fact, &mut |words| features.push(model.index(words, self.database)));
            features.sort_unstable();
            features.dedup();
            self.features.push(features);
            (self.features.len() - 1) as u16
        })
    }
}

impl Model {
    pub fn from(start: &'static Weights) -> Self {
        Self { start: Some(start), ..Self::default() }
    }

    pub fn weights(&self) -> FxHashMap<u64, f32> {
        self.indexes.iter().map(|(key, index)| (*key, self.features[*index as usize].weight)).collect()
    }

    /// One plain step towards the right option.
    pub fn apply_gradient_step(&mut self, choice: &Choice, step: f32) {
        for (index, gradient) in self.gradients(choice, 1.0, &|_| true) {
            self.features[index as usize].weight += step * gradient;
        }
    }

    fn index(&mut self, words: &[&str], database: u16) -> u32 {
        let index = *self.indexes.entry(key(words)).or_insert_with(|| {
            self.names.push(words.join(" "));
            self.features
                .push(Feature { weight: self.start.map_or(0.0, |start| start.get(key(words))), ..Feature::default() });
            (self.features.len() - 1) as u32
        });
        let feature = &mut self.features[index as usize];
        if database > feature.last_database {
            (feature.databases, feature.last_database) = (feature.databases + 1, database);
        }
        index
    }

    fn sum(&self, features: &[u32]) -> f32 {
        features.iter().map(|index| self.features[*index as usize].weight).sum()
    }

    /// Of the right option's log-probability, with only that share of the features which `is_kept`.
    fn gradients(&self, choice: &Choice, share: f32, is_kept: &dyn Fn(&&u32) -> bool) -> FxHashMap<u32, f32> {
        let sum = |features: &Vec<u32>| {
            features.iter().filter(is_kept).map(|index| self.features[*index as usize].weight).sum::<f32>()
        };
        let of_facts: Vec<_> = choice.features.iter().map(|features| sum(features) / share).collect();
        let mut odds: Vec<f32> =
            choice.options.iter().map(|facts| facts.iter().map(|fact| of_facts[usize::from(*fact)]).sum()).collect();
        let top = odds.iter().copied().fold(f32::MIN, f32::max);
        odds.iter_mut().for_each(|score| *score = (*score - top).exp());
        let total: f32 = odds.iter().sum();

        let mut wanted = vec![0.0; of_facts.len()];
        for (index, (facts, odds)) in choice.options.iter().zip(odds).enumerate() {
            facts.iter().for_each(|fact| wanted[usize::from(*fact)] += f32::from(index == 0) - odds / total);
        }
        let mut gradients = FxHashMap::<u32, f32>::default();
        for (features, gradient) in choice.features.iter().zip(wanted).filter(|(_, gradient)| gradient.abs() > 1e-3) {
            features.iter().filter(is_kept).for_each(|index| *gradients.entry(*index).or_default() += gradient);
        }
        gradients
    }

    /// One step of dual averaging, which leaves most weights at exactly zero.
    fn learn(&mut self, choice: &Choice, random: &mut ChaCha8Rng) {
        let salt: u32 = random.random::<u32>() | 1;
        let is_kept = |index: &&u32| index.wrapping_add(1).wrapping_mul(salt) as f32 > DROPOUT * u32::MAX as f32;
        for (index, gradient) in self.gradients(choice, 1.0 - DROPOUT, &is_kept) {
            let feature = &mut self.features[index as usize];
            if feature.databases >= MIN_DATABASES {
                let before = feature.squares.sqrt();
                feature.squares += gradient * gradient;
                feature.gradients += gradient + (feature.squares.sqrt() - before) / LEARNING_RATE * feature.weight;
                let pull = (feature.gradients.abs() - SPARSITY).max(0.0).copysign(feature.gradients);
                feature.weight = pull * LEARNING_RATE / (0.5 + feature.squares.sqrt());
            }
        }
    }

    fn text(&self) -> String {
        let weights = self.names.iter().zip(self.features.iter().map(|feature| feature.weight));
        let mut kept: Vec<_> =
            weights.filter(|(name, weight)| weight.abs() >= MIN_WEIGHT && !name.contains('\n')).collect();
        kept.sort_by_key(|(name, _)| *name);
        kept.into_iter().fold(String::new(), |mut text, (name, weight)| {
            let _ = writeln!(text, "{weight:.2} {name}");
            text
        })
    }
}
