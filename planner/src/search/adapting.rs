//! Fits the built-in weights a little further, to confirmed examples: how these users word things, and what they mean.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rowcall_sql::TableId;

use super::training::{Example, Model, TrainingInstance};
use super::{SearchContext, Weights};
use crate::entities::extract_entities;
use crate::linking;
use crate::linking::list_read_tables;

const PASSES: usize = 3;
const STEP: f32 = 0.06;
const MAX_TABLES: usize = 12;

impl Weights {
    /// The last examples count the most.
    pub fn adapted_to(examples: &[Example]) -> Self {
        let (mut model, mut random) = (Model::from(Self::built_in()), ChaCha8Rng::seed_from_u64(0));
        let instance = |example| {
            let (mut instance, _) =
                TrainingInstance::new(create_search_context(example), example.sql, 1, &mut model, &mut random)?;
            instance.add_negatives(&mut model);
            Some(instance.choice)
        };
        let choices: Vec<_> = examples.iter().filter_map(instance).collect();
        for choice in std::iter::repeat_n(&choices, PASSES).flatten() {
            model.apply_gradient_step(choice, STEP);
        }
        Self::built_in().with(model.weights())
    }
}

/// Of the tables that it names or reads, and those beside them.
fn create_search_context<'a>(example: &Example<'a>) -> SearchContext<'a> {
    let (schema, entities) = (example.schema, extract_entities(example.schema, example.question));
    let mut tables = linking::find_best_group(schema, &entities);
    let (focus, read) = (tables.len(), list_read_tables(schema, example.sql));
    let beside: Vec<TableId> = read.iter().flat_map(|table| schema.joins.neighbours(*table)).take(MAX_TABLES).collect();
    for table in read.into_iter().chain(beside) {
        tables.extend((!tables.contains(&table)).then_some(table));
    }
    SearchContext::new(schema, &entities, &tables, focus)
}
