//! How often the schema that the model is shown has all that the question needs, beside BM25 alone.

use std::time::Instant;

use bm25::{EmbedderBuilder, Scorer, Tokenizer};
use rowcall_core::{Pipeline, Question};
use rowcall_prompts::SchemaView;
use rowcall_schema::words;
use rowcall_sql::{Catalog, ColumnId, ResolvedQuery, TableId};

use crate::statistics::Spread;
use crate::{Case, EvalError, Figures, Method, Runner, Suite};

#[derive(Default)]
struct Tally {
    with_tables: usize,
    with_columns: usize,
    recall: f64,
    tokens: Vec<f64>,
}

pub async fn linking(runner: &Runner, suite: &Suite, on_case: &dyn Fn()) -> Result<Figures, EvalError> {
    let effort = if let Method::Pipeline(effort) = runner.method { effort } else { Default::default() };
    let mut figures = Figures::new(format!("{}: schema linking, {effort}", suite.name));
    let (mut ours, mut plain, mut times, mut most_tables) = (Tally::default(), Tally::default(), Vec::new(), 0);
    for cases in suite.by_database() {
        let pipeline = runner.open(&cases[0]).await?;
        let (catalog, by_bm25) = (&pipeline.schema.catalog, bm25_alone(&pipeline.schema.catalog));
        most_tables = most_tables.max(catalog.tables.len());
        for case in cases {
            on_case();
            let Some((tables, columns)) = needs(&pipeline, suite, case) else { continue };
            let question =
                Question { text: case.question.clone(), hint: case.hint.clone(), effort, ..Question::default() };
            let started = Instant::now();
            let view = pipeline.link(&question).await?;
            times.push(started.elapsed().as_secs_f64() * 1000.0);
            let missed = ours.add(&pipeline, &view, &tables, &columns).await?;
            if !missed.is_empty() {
                let names: Vec<_> = missed.iter().map(|table| catalog[*table].full_name()).collect();
                figures.details.push(format!("question {} lacks {}: {}", case.number, names.join(", "), case.question));
            }
            let ranked = by_bm25(&format!("{} {}", case.question, case.hint.as_deref().unwrap_or_default()));
            plain.add(&pipeline, &pipeline.link_as_ranked(&question, &ranked).await?, &tables, &columns).await?;
        }
    }
    figures.count("questions", times.len());
    figures.count("tables in the largest database", most_tables);
    for (name, tally) in [("", ours), ("BM25 alone: ", plain)] {
        figures.share(&format!("{name}every needed table shown"), tally.with_tables, times.len());
        figures.share(&format!("{name}every needed column too"), tally.with_columns, times.len());
        figures.add(format!("{name}needed tables shown, mean"), 100.0 * tally.recall / times.len().max(1) as f64, "%");
        figures.add(format!("{name}schema, median"), Spread::of(tally.tokens.iter().copied()).median, "tokens");
        figures.add(format!("{name}schema, largest"), tally.tokens.into_iter().fold(0.0, f64::max), "tokens");
    }
    figures.add("stages 1 and 2, p95", Spread::of(times.into_iter()).p95, "ms");
    Ok(figures)
}

impl Tally {
    /// Gives the tables that the view lacks.
    async fn add(
        &mut self,
        pipeline: &Pipeline,
        view: &SchemaView,
        tables: &[TableId],
        columns: &[ColumnId],
    ) -> Result<Vec<TableId>, EvalError> {
        let missed: Vec<_> =
            tables.iter().copied().filter(|table| view.tables.iter().all(|(shown, _)| shown != table)).collect();
        self.with_tables += usize::from(missed.is_empty());
        self.with_columns += usize::from(missed.is_empty() && columns.iter().all(|column| view.shows(*column)));
        self.recall += 1.0 - missed.len() as f64 / tables.len() as f64;
        let prompt = pipeline.prompter.prefix(&pipeline.schema, view);
        self.tokens.push(pipeline.engine.count_tokens(&prompt).await.map_err(rowcall_core::AskError::from)? as f64);
        Ok(missed)
    }
}

/// `None` for a question that needs no table.
fn needs(pipeline: &Pipeline, suite: &Suite, case: &Case) -> Option<(Vec<TableId>, Vec<ColumnId>)> {
    let (catalog, dialect) = (&pipeline.schema.catalog, suite.dialect.unwrap_or(pipeline.schema.dialect()));
    let names = ResolvedQuery::parse(catalog, dialect, case.references.first()?)
        .map(|resolved| resolved.names)
        .unwrap_or_default();
    let mut tables: Vec<_> = match &case.needed_tables {
        Some(given) => given.iter().filter_map(|name| catalog.find_table(name)).collect(),
        None => names.tables().collect(),
    };
    tables.sort();
    tables.dedup();
    (!tables.is_empty()).then(|| (tables, names.columns.iter().filter_map(|column| column.origin()).collect()))
}

/// With the same splitting, stems and abbreviations as rowcall's own search.
#[derive(Default)]
struct Terms;

impl Tokenizer for Terms {
    fn tokenize(&self, text: &str) -> Vec<String> {
        words::terms(text)
    }
}

/// One document for each table: its name, twice, with its columns and comments. Gives every table, best first.
fn bm25_alone(catalog: &Catalog) -> impl Fn(&str) -> Vec<TableId> {
    let document = |table: &rowcall_sql::Table| {
        let columns = table.columns.iter().flat_map(|column| column.comment.iter().chain([&column.name]));
        [&table.name, &table.name]
            .into_iter()
            .chain(&table.comment)
            .chain(columns)
            .cloned()
            .collect::<Vec<_>>()
            .join(" ")
    };
    let documents: Vec<_> = catalog.tables.iter().map(document).collect();
    let texts: Vec<_> = documents.iter().map(String::as_str).collect();
    let (embedder, mut scorer) =
        (EmbedderBuilder::<u32, Terms>::with_tokenizer_and_fit_to_corpus(Terms, &texts).build(), Scorer::new());
    catalog.table_ids().zip(texts).for_each(|(id, text)| scorer.upsert(&id, embedder.embed(text)));
    move |question| {
        let mut scores = vec![0.0; catalog.tables.len()];
        scorer.matches(&embedder.embed(question)).iter().for_each(|hit| scores[hit.id.0 as usize] = hit.score);
        let mut tables: Vec<_> = catalog.table_ids().collect();
        tables.sort_by(|a, b| f32::total_cmp(&scores[b.0 as usize], &scores[a.0 as usize]));
        tables
    }
}
