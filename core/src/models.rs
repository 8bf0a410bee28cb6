use std::sync::Arc;

use async_trait::async_trait;
use rowcall_inference::Embedder;
use rowcall_schema::SchemaContext;

use crate::{AskError, Pipeline};

/// Asked only when a model is needed, so that a question which memory answers loads none.
#[async_trait]
pub trait Models: Send + Sync {
    /// Changes with whatever would make the models answer otherwise.
    fn identity(&self) -> String;

    async fn pipeline(&self, schema: Arc<SchemaContext>) -> Result<Pipeline, AskError>;

    /// `None` where it is turned off or cannot be had. Memory then goes by words alone.
    async fn embedder(&self) -> Option<Arc<Embedder>>;
}
