//! SQL without a connection: catalogue types, dialects, the parser, the name resolver and the guard.

mod catalog;
pub mod derived_rows;
pub mod dialect;
mod guard;
mod lexing;
pub mod resolve;
mod sampling;
mod scope;
pub mod syntax;
pub mod translate;
mod value;
mod value_type;
mod views;
pub mod walk;

pub use catalog::{Catalog, Column, ColumnId, ForeignKey, Table, TableId, TableKind};
pub use dialect::Dialect;
pub use guard::{CheckedSql, Guard, Refusal};
pub use resolve::ResolvedQuery;
pub use value::Value;
pub use value_type::ValueType;
pub use views::ViewFacts;
