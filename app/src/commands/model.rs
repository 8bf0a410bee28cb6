use anyhow::Result;
use rowcall_models::{Store, catalogue};

use crate::cli::{Format, ModelCommand};
use crate::output::progress::Bar;
use crate::output::{self, csv, table, text};
use crate::session::Session;

pub fn run(session: &Session, command: ModelCommand) -> Result<()> {
    let (store, bar) = (session.store(), Bar::default());
    let model = match command {
        ModelCommand::List => return list(&store, session.format),
        ModelCommand::Pull { name } => {
            let model = store.obtain(name.as_ref().unwrap_or(&session.settings.model), &bar)?;
            store.renew_if_cut_short(&model, &bar).map(|_| model)?
        }
        ModelCommand::Import { source, name, quantisation } => {
            store.import(&source, name.as_deref(), quantisation, &bar)?
        }
    };
    bar.say(&format!("Ready: use it with --model {}", model.name));
    drop(bar);
    output::print(&format!("{}\n", text::one_line(&model.path.to_string_lossy())))
}

fn list(store: &Store, format: Format) -> Result<()> {
    const COLUMNS: [&str; 3] = ["name", "installed", "about"];
    let installed = store.installed();
    let imported = installed.iter().filter(|model| catalogue().iter().all(|entry| entry.name != model.name));
    let known = catalogue().iter().map(|entry| (&entry.name, entry.about.as_str()));
    let models = known.chain(imported.map(|model| (&model.name, "imported"))).map(|(name, about)| {
        let file = installed.iter().find(|model| model.name == *name).and_then(|model| model.path.metadata().ok());
        (name, file.map(|meta| meta.len()), about)
    });
    let cells = |(name, bytes, about): (&String, Option<u64>, &str)| {
        vec![name.clone(), bytes.map_or("no".into(), |bytes| format!("{:.2} GB", bytes as f64 / 1e9)), about.into()]
    };
    match format {
        Format::Table => {
            output::print(&table::indented([COLUMNS.map(String::from).to_vec()].into_iter().chain(models.map(cells))))
        }
        Format::Csv => csv::print(&COLUMNS, models.map(cells)),
        Format::Json => {
            let entry =
                |(name, bytes, about)| serde_json::json!({ "name": name, "installed_bytes": bytes, "about": about });
            output::print_json(&models.map(entry).collect::<Vec<_>>())
        }
    }
}
