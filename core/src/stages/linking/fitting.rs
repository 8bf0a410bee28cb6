//! Cuts ranked tables down to a schema that fits a budget of tokens.

use rowcall_planner::entities::Entities;
use rowcall_prompts::SchemaView;
use rowcall_sql::{ColumnId, TableId};

use super::prefix_of;
use crate::{AskError, StageResources};

/// How many columns a table keeps beside its keys and those that the question names.
const COLUMNS_OF_A_LIKELY_TABLE: [usize; 5] = [64, 32, 20, 12, 6];
const COLUMNS_OF_ANOTHER_TABLE: usize = 6;
const VALUE_SCORE: f32 = 3.0;
/// Of the budget. The rest is left for the tables that may be meant instead.
const SHARE_OF_THE_LIKELY_TABLES: f32 = 0.6;

/// The first `likely` tables get the most columns. Columns give way first, and then the last tables.
pub(super) async fn fit(
    resources: &StageResources,
    entities: &Entities,
    (tables, likely): (&[TableId], usize),
    budget: usize,
) -> Result<SchemaView, AskError> {
    let ranked: Vec<_> = tables.iter().map(|table| by_relevance(resources, entities, *table)).collect();
    let view = |count: usize, width: usize| {
        let widths = (0..count).map(|place| if place < likely { width } else { COLUMNS_OF_ANOTHER_TABLE });
        choose_columns(resources, &tables[..count], &ranked, widths)
    };
    let tokens = async |view: &SchemaView| resources.engine.count_tokens(&prefix_of(resources, view)).await;

    let share = if tables.len() > likely { SHARE_OF_THE_LIKELY_TABLES } else { 1.0 };
    let mut width = ranked[..likely].iter().map(Vec::len).max().unwrap_or(0);
    for narrower in COLUMNS_OF_A_LIKELY_TABLE {
        if narrower < width && tokens(&view(likely, width)).await? as f32 <= share * budget as f32 {
            break;
        }
        width = width.min(narrower);
    }
    // Counting tokens is most of this stage's time, so each guess is scaled from the last.
    let (mut fitting, mut too_many, mut guess) = (1, tables.len() + 1, likely + 2);
    while too_many - fitting > 1 {
        let count = guess.clamp(fitting + 1, too_many - 1);
        let used = tokens(&view(count, width)).await?;
        if used <= budget {
            fitting = count
        } else {
            too_many = count
        }
        guess = count * budget / used.max(1);
    }
    Ok(view(fitting, width))
}

/// Keys always, and then the likeliest columns. The catalogue's order keeps prompts alike.
fn choose_columns(
    resources: &StageResources,
    tables: &[TableId],
    ranked: &[Vec<ColumnId>],
    widths: impl Iterator<Item = usize>,
) -> SchemaView {
    let (catalog, joins) = (&resources.schema.catalog, &resources.schema.joins);
    let columns = |((&table, ranked), width): ((&TableId, &Vec<ColumnId>), usize)| {
        let inner_joins = joins.of(table).filter(|join| tables.contains(&join.from()) && tables.contains(&join.to()));
        let keys: Vec<_> = inner_joins.flat_map(|join| &join.pairs).flat_map(|(from, to)| [*from, *to]).collect();
        let likeliest = &ranked[..width.min(ranked.len())];
        let is_kept = |id: &ColumnId| catalog[*id].in_primary_key || keys.contains(id) || likeliest.contains(id);
        (table, catalog.columns_of(table).filter(is_kept).collect())
    };
    let mut view = SchemaView { tables: tables.iter().zip(ranked).zip(widths).map(columns).collect() };
    view.tables.sort();
    view
}

/// Those that the question names or that hold its values, and then the first ones, references aside.
pub(super) fn by_relevance(resources: &StageResources, entities: &Entities, table: TableId) -> Vec<ColumnId> {
    let hits: Vec<_> =
        entities.mentions.iter().flat_map(|one| &one.hits).filter(|hit| hit.column.table == table).collect();
    let score = |column: ColumnId| {
        let holds_values: f32 = hits.iter().filter(|hit| hit.column == column).map(|hit| hit.similarity).sum();
        let is_idle =
            resources.schema.joins.referred(column).is_some() || resources.schema.profile(column).null_share == 1.0;
        entities.columns.get(&column).unwrap_or(&0.0) + VALUE_SCORE * holds_values - 0.01 * f32::from(is_idle)
    };
    let mut columns: Vec<_> = resources.schema.catalog.columns_of(table).map(|id| (id, score(id))).collect();
    columns.sort_by(|a, b| b.1.total_cmp(&a.1));
    columns.into_iter().map(|(column, _)| column).collect()
}
