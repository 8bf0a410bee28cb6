//! Stage 2: rank tables over the join graph, and choose the tables and columns that the model is shown.

mod fitting;

use rowcall_config::Effort;
use rowcall_inference::{Prompt, Usage};
use rowcall_planner::entities::Entities;
use rowcall_planner::linking::{ValueMatch, find_named_columns, match_values, rank_tables};
use rowcall_prompts::SchemaView;
use rowcall_schema::{Naming, words};
use rowcall_sql::{Catalog, ColumnId, TableId};

use crate::events::StageOutput;
use crate::{AskError, Question, Stage, StageResources};

/// No table's line is much shorter.
const MIN_TOKENS_OF_A_TABLE: usize = 25;
/// Of the best group's score.
const PLAUSIBLE_SHARE: f32 = 0.5;
const SHORTLIST: usize = 12;
const MODELS_PICKS: usize = 2;

pub(crate) struct Linked {
    /// The instructions and the schema.
    pub prefix: Prompt,
    pub view: SchemaView,
    pub naming: Naming,
    /// The tables that the question is most likely about, with their bridges.
    pub focus: Vec<TableId>,
    /// The columns of those tables that the question asks for by name or description.
    pub named: Vec<ColumnId>,
    pub values: Vec<ValueMatch>,
    is_whole: bool,
    detail: String,
    usage: Usage,
}

impl StageOutput for Linked {
    fn detail(&self) -> Option<String> {
        Some(self.detail.clone())
    }

    fn usage(&self) -> Usage {
        self.usage
    }
}

pub(crate) async fn run(
    resources: &StageResources,
    question: &Question,
    entities: &Entities,
) -> Result<Linked, AskError> {
    let mut linked = link(resources, question, entities).await?;
    if linked.is_whole {
        linked.usage += keep_whole_schema(resources).await?;
    }
    Ok(linked)
}

/// Without having the engine compute a whole schema's prefix.
pub(crate) async fn link(
    resources: &StageResources,
    question: &Question,
    entities: &Entities,
) -> Result<Linked, AskError> {
    let schema = &resources.schema;
    let describe =
        |tables: &[TableId]| tables.iter().map(|id| schema.catalog[*id].full_name()).collect::<Vec<_>>().join(", ");
    let (view, focus, usage) = choose(resources, question, entities).await?;
    let is_whole = view.is_none();
    let (prefix, view, detail) = match (view, whole_schema(resources).await?) {
        (None, Some(prefix)) => {
            let about = if focus.is_empty() { String::new() } else { format!("; focus on {}", describe(&focus)) };
            (prefix.clone(), whole_view(resources), format!("whole schema{about}"))
        }
        (view, _) => {
            let view = view.unwrap_or_default();
            let others = Some(view.tables.len() - focus.len()).filter(|others| *others > 0);
            let others = others.map(|count| format!(", and {count} more")).unwrap_or_default();
            (prefix_of(resources, &view), view, format!("{}{others}", describe(&focus)))
        }
    };
    let (named, values) =
        (find_named_columns(schema, entities, &focus), match_values(schema, entities, &view.tables, &focus));
    Ok(Linked {
        prefix,
        naming: resources.prompter.naming(schema, &view),
        view,
        focus,
        named,
        values,
        is_whole,
        detail,
        usage,
    })
}

/// What to show, or `None` for the whole schema, and the tables in focus.
async fn choose(
    resources: &StageResources,
    question: &Question,
    entities: &Entities,
) -> Result<(Option<SchemaView>, Vec<TableId>, Usage), AskError> {
    let (schema, mut usage) = (&resources.schema, Usage::default());
    if schema.catalog.tables.is_empty() {
        return Err(AskError::BadQuestion("the database has no tables to ask about".into()));
    }
    if !question.tables.is_empty() {
        let tables = pinned(&schema.catalog, &question.tables)?;
        let view = fitting::fit(resources, entities, (&tables, tables.len()), whole_budget(resources)).await?;
        if view.tables.len() < tables.len() {
            return Err(AskError::BadQuestion(
                "the pinned tables do not fit the prompt; pin fewer, or raise schema_tokens".into(),
            ));
        }
        return Ok((Some(view), tables, usage));
    }
    let ranking = rank_tables(schema, entities);
    let plausible = ranking.tables.iter().take_while(|(_, share)| *share >= PLAUSIBLE_SHARE);
    let mut tables: Vec<_> = plausible.map(|(table, _)| *table).collect();
    let mut focus = question.memory.tables(schema);
    for table in &tables[..ranking.best_group] {
        focus.extend((!focus.contains(table)).then_some(*table));
    }
    tables.retain(|table| !focus.contains(table));
    tables.splice(0..0, focus.iter().copied());
    if entities.excluded_tables.len() == schema.copies.len() && whole_schema(resources).await?.is_some() {
        return Ok((None, focus, usage));
    }
    if tables.is_empty() {
        tables.extend(schema.catalog.table_ids().filter(|id| !entities.excluded_tables.contains(id)).take(SHORTLIST));
    }
    let picker = resources.for_stage(Stage::SchemaLinking);
    if question.effort == Effort::Thorough && !picker.engine.capabilities().is_remote {
        usage = let_model_pick(picker, question, entities, &mut tables, focus.len()).await?;
    }
    let view = fit(resources, entities, &tables, focus.len()).await?;
    focus.retain(|table| view.tables.iter().any(|(shown, _)| shown == table));
    Ok((Some(view), focus, usage))
}

pub(crate) async fn fit(
    resources: &StageResources,
    entities: &Entities,
    tables: &[TableId],
    likely: usize,
) -> Result<SchemaView, AskError> {
    // A schema built for one question is paid for by that question.
    let budget = resources.prompter.profile.linked_schema_tokens.min(whole_budget(resources));
    let tables = &tables[..tables.len().min(1 + budget / MIN_TOKENS_OF_A_TABLE)];
    fitting::fit(resources, entities, (tables, likely.min(tables.len())), budget).await
}

/// The prompt's start with every table in it, if that fits the budget.
async fn whole_schema(resources: &StageResources) -> Result<Option<&Prompt>, AskError> {
    let measure = || async {
        // Each column takes a token at the very least, so a huge schema need not be rendered to be ruled out.
        if resources.schema.catalog.column_ids().count() > whole_budget(resources) {
            return Ok::<_, AskError>(None);
        }
        let prefix = prefix_of(resources, &whole_view(resources));
        Ok((resources.engine.count_tokens(&prefix).await? <= whole_budget(resources)).then_some(prefix))
    };
    Ok(resources.whole_schema.get_or_try_init(measure).await?.as_ref())
}

/// Has the engine hold the whole schema, if that fits the budget.
pub(crate) async fn keep_whole_schema(resources: &StageResources) -> Result<Usage, AskError> {
    let Some(prefix) = whole_schema(resources).await? else { return Ok(Usage::default()) };
    let file = resources.options.saves_prefix.then(|| resources.schema.state_folder().join("prefix"));
    Ok(resources.engine.keep_prefix(prefix, file.as_deref()).await?)
}

fn whole_view(resources: &StageResources) -> SchemaView {
    let mut view = SchemaView::whole(&resources.schema.catalog);
    view.tables.retain(|(table, _)| !resources.schema.copies.contains(table));
    view
}

fn whole_budget(resources: &StageResources) -> usize {
    resources.prompter.profile.whole_schema_tokens.min(resources.engine.capabilities().context_tokens / 2)
}

fn prefix_of(resources: &StageResources, view: &SchemaView) -> Prompt {
    resources.prompter.prefix(&resources.schema, view)
}

/// One pass through the model says how likely it finds each name. Its favourites move up behind the first `kept`.
async fn let_model_pick(
    resources: &StageResources,
    question: &Question,
    entities: &Entities,
    tables: &mut [TableId],
    kept: usize,
) -> Result<Usage, AskError> {
    let catalog = &resources.schema.catalog;
    let entry = |&table: &TableId| {
        let columns = fitting::by_relevance(resources, entities, table);
        (
            catalog[table].full_name(),
            columns.iter().take(3).map(|id| &*catalog[*id].name).collect::<Vec<_>>().join(", "),
        )
    };
    let shortlist: Vec<_> = tables.iter().take(kept + SHORTLIST).map(entry).collect();
    let (prompt, names) = resources.prompter.table_choice(&question.text, &shortlist);
    let scores = resources.engine.score(&prompt, &names).await?;
    let mut picks: Vec<_> = tables.iter().copied().zip(scores.logprobs).skip(kept).collect();
    picks.sort_by(|a, b| b.1.total_cmp(&a.1));
    picks.truncate(MODELS_PICKS);
    tables[kept..].sort_by_key(|table| !picks.iter().any(|(pick, _)| pick == table));
    Ok(scores.usage)
}

fn pinned(catalog: &Catalog, names: &[String]) -> Result<Vec<TableId>, AskError> {
    let missing = |name: &str| {
        let nearest = words::nearest(name, catalog.tables.iter().map(|table| table.full_name())).unwrap_or_default();
        AskError::BadQuestion(format!("there is no table named {name}; the nearest name is {nearest}"))
    };
    let found = names.iter().map(|name| catalog.find_table(name.trim()).ok_or_else(|| missing(name)));
    Ok(Vec::from_iter(found.collect::<Result<std::collections::BTreeSet<_>, _>>()?))
}
