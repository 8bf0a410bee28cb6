//! Reading memory for a question.

use std::sync::Arc;

use rowcall_kernels::nearness;
use rowcall_planner::analysis::{depends_on_today, list_periods};
use rowcall_planner::entities::{QuestionInput, extract_entities};
use rowcall_planner::search::{Weights, training};
use rowcall_schema::{SchemaContext, Term, words};
use rowcall_state::{Example, Ledger, Rule};
use tokio::sync::OnceCell;

use super::template::Template;
use super::{ExampleIndex, lessons, vectors_of, wording};
use crate::reference_date::ReferenceDate;
use crate::{AskError, Models, Origin, Question, RetrievedExample};

const TEMPLATES_TRIED: usize = 16;
const MAX_RETRIEVED_EXAMPLES: usize = 3;
const EXAMPLES_FITTED_TO: usize = 20;
/// A question that is less like this one has nothing to teach it.
const RELATED_FROM: f32 = 0.45;
/// For each column or operation that only one of two questions has.
const PER_DIFFERENCE: f32 = 0.12;
/// The cosine from which words of a question are taken for a glossary term.
const SAME_TERM_FROM: f32 = 0.62;
const MAX_TERM_WORDS: usize = 2;
const MAX_PHRASES: usize = 24;

/// A schema as memory has taught it, at one version of each.
pub(crate) struct Snapshot {
    pub version: i64,
    pub untaught: Arc<SchemaContext>,
    pub schema: Arc<SchemaContext>,
    pub filters: Vec<Rule>,
    /// Templates need no embedding, and must not wait for any.
    by_words: OnceCell<ExampleIndex>,
    by_meaning: OnceCell<ExampleIndex>,
    term_vectors: OnceCell<Vec<u8>>,
}

impl Snapshot {
    /// Version 0 is the memory that has never been written, and is not read.
    pub async fn take(
        ledger: &Ledger,
        version: i64,
        untaught: Arc<SchemaContext>,
        last: Option<&Self>,
    ) -> Result<Self, AskError> {
        let (lessons, decisions) =
            if version == 0 { Default::default() } else { (ledger.lessons().await?, ledger.decisions().await?) };
        let joins = lessons
            .iter()
            .filter(|(lesson, _)| lesson.kind == lessons::JOIN)
            .map(|(lesson, _)| &*lesson.rule.condition);
        let taught = untaught.taught(joins);
        // New knowledge means a new pipeline, so it is kept where the joins are the same.
        let same =
            last.filter(|last| Arc::ptr_eq(&last.untaught, &untaught) && last.schema.joins.all() == taught.joins.all());
        Ok(Self {
            version,
            schema: same.map_or_else(|| Arc::new(taught), |last| Arc::clone(&last.schema)),
            untaught,
            filters: decisions.into_iter().filter(|one| one.is_approved).map(|one| one.rule).collect(),
            by_words: OnceCell::new(),
            by_meaning: OnceCell::new(),
            term_vectors: OnceCell::new(),
        })
    }

    async fn by_words(&self, ledger: &Ledger) -> Result<&ExampleIndex, AskError> {
        let read = async || {
            Ok(ExampleIndex::new(if self.version == 0 { Vec::new() } else { ledger.examples(u32::MAX).await? }))
        };
        self.by_words.get_or_try_init(read).await
    }

    /// With the text's embedding, where there is a model to make one. Examples that lack theirs get it now.
    pub(super) async fn index_for(
        &self,
        ledger: &Ledger,
        models: &dyn Models,
        text: &str,
    ) -> Result<(&ExampleIndex, Option<Vec<u8>>), AskError> {
        let plain = self.by_words(ledger).await?;
        let embedder = if plain.examples.is_empty() { None } else { models.embedder().await };
        let Some(embedder) = embedder else { return Ok((plain, None)) };
        let vector = vectors_of(&embedder, [text.into()]).await?.pop();
        if plain.has_vectors() {
            return Ok((plain, vector));
        }
        let complete = async || {
            let mut examples = ledger.examples(u32::MAX).await?;
            let lacking: Vec<_> = examples.iter_mut().filter(|one| one.vector.is_none()).collect();
            let made = vectors_of(&embedder, Vec::from_iter(lacking.iter().map(|one| one.question.clone()))).await?;
            let keep = |(one, vector): (&mut Example, _)| (one.id.clone(), one.vector.insert(vector).clone());
            let made = lacking.into_iter().zip(made).map(keep).collect();
            ledger.keep_vectors(made).await?;
            Ok::<_, AskError>(ExampleIndex::new(examples))
        };
        Ok((self.by_meaning.get_or_try_init(complete).await?, vector))
    }

    /// The query that a person confirmed for this very question, or for the same words with other values.
    pub async fn confirmed(
        &self,
        ledger: &Ledger,
        question: &Question,
        today: ReferenceDate,
    ) -> Result<Option<(Origin, String, String)>, AskError> {
        let (text, hint) = (question.in_full(), question.hint.as_deref());
        if self.version == 0 {
            return Ok(None);
        }
        if let Some(own) =
            ledger.example_for(&wording::key(&text, hint)).await?.filter(|own| self.still_holds(own, today))
        {
            return Ok(Some((Origin::Confirmed, own.question, own.sql)));
        }
        let near =
            self.by_words(ledger).await?.search(&text, None, TEMPLATES_TRIED).into_iter().map(|(example, _)| example);
        let mut usable = near.filter(|one| {
            wording::key("", one.hint.as_deref()) == wording::key("", hint) && self.still_holds(one, today)
        });
        Ok(usable.find_map(|one| {
            let sql = Template::new(&self.schema, &one.question, &one.sql)?.fill(&text)?;
            Some((Origin::Template, one.question.clone(), sql))
        }))
    }

    /// Gives the question its nearest examples, and shape weights that are fitted to them.
    pub async fn inform(
        &self,
        ledger: &Ledger,
        models: &dyn Models,
        question: &mut Question,
        today: ReferenceDate,
    ) -> Result<(), AskError> {
        let text = question.in_full();
        let (index, vector) = self.index_for(ledger, models, &text).await?;
        let mut near = index.search(&text, vector.as_deref(), EXAMPLES_FITTED_TO);
        // An example with a period is not replayed: the vote moves its plan to the question's period.
        let has_period = |example: &Example| !list_periods(&example.question, today.date).is_empty();
        near.retain(|(example, _)| {
            self.still_holds(example, today) || has_period(example) && self.schema.guard().check(&example.sql).is_ok()
        });
        let lessons = near.iter().rev().map(|(one, _)| training::Example {
            schema: &self.schema,
            question: QuestionInput { hint: one.hint.as_deref(), ..one.question.as_str().into() },
            sql: &one.sql,
        });
        let lessons: Vec<_> = lessons.collect();
        question.memory.adapted_weights = (!lessons.is_empty()).then(|| Arc::new(Weights::adapted_to(&lessons)));

        near.retain(|(_, similarity)| *similarity >= RELATED_FROM);
        let entities = std::cell::LazyCell::new(|| extract_entities(&self.schema, text.as_str().into()));
        let retrieved = |(example, similarity): (&Example, f32)| {
            let template = Template::new(&self.schema, &example.question, &example.sql);
            let is_alike = !wording::differ_in_meaning(&example.question, &text) && example.hint == question.hint;
            let adapted = template.filter(|_| is_alike).and_then(|template| template.adapt(&entities));
            // One more column makes another question, and hardly moves its embedding.
            let theirs = self.schema.names().search(&example.question, |_| true);
            let unshared = [(&theirs, &entities.names), (&entities.names, &theirs)].map(|(own, other)| {
                own.words
                    .iter()
                    .filter(|word| word.is_in_a_name && word.tables.is_empty() && !other.said.contains(&word.term))
                    .count()
            });
            let differences = unshared.iter().sum::<usize>() + wording::unshared_operations(&example.question, &text);
            let similarity = (similarity - PER_DIFFERENCE * differences as f32).max(0.0);
            RetrievedExample { question: example.question.clone(), sql: example.sql.clone(), similarity, adapted }
        };
        question.memory.examples = near.into_iter().take(MAX_RETRIEVED_EXAMPLES).map(retrieved).collect();
        Ok(())
    }

    /// The glossary entry that is nearest in meaning to each phrase of the question, where one is near.
    pub async fn terms_by_meaning(&self, models: &dyn Models, question: &Question) -> Result<Vec<Term>, AskError> {
        let glossary = &self.schema.glossary;
        let embedder = if glossary.is_empty() { None } else { models.embedder().await };
        let Some(embedder) = embedder else { return Ok(Vec::new()) };
        let all = async || {
            let terms = Vec::from_iter(glossary.iter().map(|entry| entry.term.clone()));
            vectors_of(&embedder, terms).await.map(|each| each.concat())
        };
        let (vectors, said) = (self.term_vectors.get_or_try_init(all).await?, words::split(&question.text));
        let phrases = (1..=MAX_TERM_WORDS).flat_map(|length| said.windows(length));
        let mut terms = Vec::new();
        let phrases = phrases.filter(|phrase| !phrase.iter().any(|word| words::is_stop_word(word))).take(MAX_PHRASES);
        for phrase in vectors_of(&embedder, Vec::from_iter(phrases.map(|phrase| phrase.join(" ")))).await? {
            let nearest =
                nearness::cosines(&phrase, vectors).into_iter().zip(glossary).max_by(|a, b| a.0.total_cmp(&b.0));
            terms.extend(nearest.filter(|(cosine, _)| *cosine >= SAME_TERM_FROM).map(|(_, entry)| entry.clone()));
        }
        Ok(terms)
    }

    /// Not where it reads what has since been hidden or dropped, or counts from another date than `today`.
    fn still_holds(&self, example: &Example, today: ReferenceDate) -> bool {
        let sql = example.sql.to_lowercase();
        let reads_the_clock = ["now", "current_", "curdate", "today"].iter().any(|word| sql.contains(word));
        let is_current =
            if reads_the_clock { !today.is_explicit } else { example.confirmed_on == today.date.to_string() };
        (is_current || !depends_on_today(&example.question)) && self.schema.guard().check(&example.sql).is_ok()
    }
}
