//! The databases of one server, by name.

use std::sync::{Arc, PoisonError, RwLock};

use anyhow::{Context, Result, bail};
use rowcall_config::Role;
use rowcall_core::{AskError, QueryService};
use rowcall_schema::Progress;

use crate::factory::PipelineFactory;
use crate::output::progress::Bar;
use crate::session::Session;

/// Whom a request is from.
#[derive(Clone)]
pub struct Caller {
    /// The name of its API key.
    pub key: Option<String>,
    pub role: Role,
}

impl Caller {
    /// Where no key is needed.
    pub const OWNER: Self = Self { key: None, role: Role::Admin };

    fn at(&self, mut service: QueryService) -> QueryService {
        service.history.caller.clone_from(&self.key);
        service
    }
}

pub struct ServiceRegistry {
    pub session: Session,
    factory: Arc<PipelineFactory>,
    open: RwLock<Vec<QueryService>>,
}

impl ServiceRegistry {
    pub fn new(session: &Session) -> Self {
        Self { session: session.clone(), factory: Arc::new(PipelineFactory::new(session)), open: RwLock::default() }
    }

    /// The main one comes first.
    pub async fn open_configured(&self) -> Result<()> {
        self.open.write().unwrap_or_else(PoisonError::into_inner).clear();
        if self.session.settings.database.is_some() {
            self.add(&self.session, &Bar::default().sampling()).await?;
        }
        for name in self.session.settings.databases.keys() {
            let opened = self.add(&self.session.on_named(name), &Bar::default().sampling()).await;
            match opened.with_context(|| format!("cannot open {name}")) {
                // It can be mended only from the page, which must therefore start.
                Err(error) if self.session.takes_set_up => Bar::default().say(&format!("note: {error:#}")),
                other => other?,
            }
        }
        Ok(())
    }

    pub async fn add(&self, session: &Session, progress: Progress<'_>) -> Result<()> {
        let service = session.service_with(Arc::clone(&self.factory), progress).await?;
        let mut open = self.open.write().unwrap_or_else(PoisonError::into_inner);
        let (name, key) = (&service.history.name, service.history.key());
        match open.iter().find(|other| other.history.name == *name || other.history.key() == key) {
            Some(twin) if twin.history.name == *name => bail!("two databases are called {name}"),
            Some(twin) => bail!("{name} and {} would share one memory; give one a memory_name", twin.history.name),
            None => open.push(service),
        }
        Ok(())
    }

    pub fn all(&self) -> Vec<QueryService> {
        self.open.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// With no name: the main database, or the only one.
    pub fn get(&self, name: Option<&str>, caller: &Caller) -> Result<QueryService, AskError> {
        let all = self.all();
        let names = || all.iter().map(|service| &*service.history.name).collect::<Vec<_>>().join(", ");
        let found = match name {
            _ if all.is_empty() => {
                return Err(AskError::NotFound("no database is set up; give --db, or use the web page".into()));
            }
            Some(name) => all.iter().find(|service| service.history.name == name),
            None if all.len() == 1 || self.session.settings.database.is_some() => all.first(),
            None => return Err(AskError::BadQuestion(format!("name a database: {}", names()))),
        };
        found
            .map(|service| caller.at(service.clone()))
            .ok_or_else(|| AskError::NotFound(format!("the databases are {}", names())))
    }

    /// The one that has this question, and the name of the key that asked it.
    pub async fn holding(&self, id: &str, caller: &Caller) -> Result<(QueryService, Option<String>), AskError> {
        for service in self.all() {
            match service.history.asker(id).await {
                Err(AskError::NotFound(_)) => {}
                other => return other.map(|asker| (caller.at(service), asker)),
            }
        }
        Err(AskError::NotFound("no question has this id".into()))
    }
}
