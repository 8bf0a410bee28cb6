//! Fills the templates. Whatever passes through one is untrusted; only the chat markers are not.

use std::collections::HashMap;
use std::sync::LazyLock;

use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{Environment, Value, context};
use rowcall_inference::{Capabilities, ChatFrame, Prompt};
use rowcall_schema::{Naming, SchemaContext};
use serde::{Deserialize, Serialize};

use crate::examples::Cast;
use crate::{Profile, SchemaView};

/// What the baseline's reply has been given already.
pub const BASELINE_START: &str = "SELECT";

#[derive(Deserialize)]
struct Wording {
    layout: HashMap<String, Layout>,
    part: HashMap<String, String>,
    aside: HashMap<Aside, Exchange>,
    table_choice: Exchange,
    baseline: Exchange,
    conventional: Exchange,
    conventional_step: HashMap<String, String>,
}

#[derive(Deserialize)]
struct Layout {
    #[serde(default)]
    system: String,
    schema: String,
    question: String,
    /// Where the prompt is a plain text to go on with, and not a chat.
    before_reply: Option<String>,
}

#[derive(Deserialize)]
struct Exchange {
    #[serde(default)]
    system: String,
    ask: String,
    prefill: String,
}

static WORDING: LazyLock<Wording> =
    LazyLock::new(|| toml::from_str(include_str!("../data/wording.toml")).expect("the built-in wording parses"));

static TEMPLATES: LazyLock<Environment> = LazyLock::new(|| {
    let mut templates = Environment::new();
    let syntax = SyntaxConfig::builder().trim_blocks(true).build();
    templates.set_syntax(syntax.expect("the default syntax is valid"));
    for name in ["notes", "precedents"] {
        templates.add_template(name, &WORDING.part[name]).expect("the built-in parts parse");
    }
    // A line break could pass for the start of another part of the prompt.
    templates.add_filter("line", |text: &str| text.replace(['\n', '\r'], " "));
    templates.add_filter("words", |name: &str| rowcall_schema::words::split(name).join(" "));
    templates.add_filter("plural", |noun: &str| if noun.ends_with('s') { noun.to_owned() } else { format!("{noun}s") });
    templates
});

fn fill(template: &str, values: Value) -> String {
    // Jinja drops one final newline.
    TEMPLATES.render_str(&format!("{template}\n"), values).expect("the built-in templates render")
}

#[derive(Debug, Default, Serialize)]
pub struct QuestionNotes<'a> {
    pub question: &'a str,
    pub hint: Option<String>,
    pub today: Option<String>,
    /// Each term, and what it means.
    pub glossary: Vec<(&'a str, String)>,
    /// Each as a condition, such as `city.name = 'Oslo'`.
    pub values: Vec<String>,
    pub focus: Vec<String>,
    pub columns: Vec<String>,
    /// Confirmed questions with their queries, the nearest last.
    pub examples: Vec<(String, String)>,
    /// Likewise the turn that this question builds on.
    pub earlier: Vec<(String, String)>,
}

/// A way of asking for SQL.
#[derive(Debug, Clone, Copy)]
pub enum Task<'a> {
    Direct,
    DivideAndConquer(&'a [String]),
    PlanThenWrite(&'a [String]),
    Correct { sql: &'a str, class: &'a str, problem: &'a str },
}

impl Task<'_> {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Direct => "direct",
            Self::DivideAndConquer(_) => "divide_and_conquer",
            Self::PlanThenWrite(_) => "plan_then_write",
            Self::Correct { .. } => "correct",
        }
    }
}

/// A request for a numbered list, whose reply has been given its `1.` already.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Aside {
    SubQuestions,
    Plan,
}

pub struct Prompter {
    pub profile: Profile,
    /// Whether a reply can be begun for the model.
    pub prefills: bool,
    chat: ChatFrame,
    engine: &'static str,
}

impl Prompter {
    /// `engine` is the database engine's name.
    pub fn new(profile: Profile, model: &Capabilities, engine: &'static str) -> Self {
        Self { chat: profile.chat_frame(model.chat.as_ref()), prefills: !model.is_chat_only, profile, engine }
    }

    /// The start that every question on this schema shares.
    pub fn prefix(&self, schema: &SchemaContext, view: &SchemaView) -> Prompt {
        let (layout, naming) = (self.layout(), self.naming(schema, view));
        let rendered = view.render(schema, self.profile.schema_format, &naming);
        let cast = layout.schema.contains("cast.").then(|| Cast::new(schema, view, &naming));
        let opening = if layout.before_reply.is_some() { Prompt::default() } else { self.opening(&layout.system) };
        opening.untrusted(fill(
            &layout.schema,
            context! { engine => self.engine, schema => rendered, cast => Serde(cast) },
        ))
    }

    pub fn naming(&self, schema: &SchemaContext, view: &SchemaView) -> Naming {
        let names =
            if self.profile.readable_names { Naming::readable(schema, &view.tables) } else { Naming::default() };
        Naming { hides_values: self.profile.hides_values, ..names }
    }

    pub fn question(&self, notes: &QuestionNotes) -> Prompt {
        Prompt::default().untrusted(fill(&self.layout().question, Serde(notes).into()))
    }

    /// Ends the user's turn and begins the reply.
    pub fn task(&self, task: Task) -> Prompt {
        let values = match task {
            Task::Direct => context! {},
            Task::DivideAndConquer(parts) => context! { parts => Serde(parts) },
            Task::PlanThenWrite(steps) => context! { steps => Serde(steps) },
            Task::Correct { sql, class, problem } => context! { sql, class, problem },
        };
        self.closing(fill(&WORDING.part[task.name()], values).trim_end(), &self.profile.prefill)
    }

    pub fn aside(&self, aside: Aside) -> Prompt {
        self.closing(&WORDING.aside[&aside].ask, &WORDING.aside[&aside].prefill)
    }

    /// A prompt whose reply goes on with a table's name, and those names as continuations.
    pub fn table_choice(&self, question: &str, tables: &[(String, String)]) -> (Prompt, Vec<String>) {
        let lines: Vec<_> = tables.iter().map(|(name, about)| format!("`{name}`: {about}")).collect();
        let prompt = self.exchange(&WORDING.table_choice, context! { question, tables => Serde(lines) });
        (prompt, tables.iter().map(|(name, _)| format!("{name}`")).collect())
    }

    pub fn baseline(&self, schema: &str, question: &str, hint: Option<&str>) -> Prompt {
        self.exchange(&WORDING.baseline, context! { schema, question, hint })
    }

    /// One step of the peer that makes each stage a call of its own. `notes` are the earlier steps' replies.
    pub fn conventional(
        &self,
        step: &str,
        schema: &str,
        (question, hint): (&str, Option<&str>),
        notes: &[String],
    ) -> Prompt {
        let task = &WORDING.conventional_step[step];
        self.exchange(&WORDING.conventional, context! { schema, question, hint, notes => Serde(notes), task })
    }

    fn layout(&self) -> &'static Layout {
        &WORDING.layout[&self.profile.layout]
    }

    fn exchange(&self, exchange: &Exchange, values: Value) -> Prompt {
        let ask = self.opening(&exchange.system).untrusted(fill(&exchange.ask, values));
        ask.trusted(&self.chat.before_reply).trusted(if self.prefills { &exchange.prefill } else { "" })
    }

    fn opening(&self, system: &str) -> Prompt {
        let system = fill(system, context! { engine => self.engine });
        Prompt::default().trusted(&self.chat.before_system).untrusted(system).trusted(&self.chat.before_user)
    }

    fn closing(&self, ask: &str, prefill: &str) -> Prompt {
        let before_reply = self.layout().before_reply.as_ref().unwrap_or(&self.chat.before_reply);
        Prompt::default().untrusted(ask).trusted(before_reply).trusted(if self.prefills { prefill } else { "" })
    }
}
