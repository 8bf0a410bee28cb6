//! Scalar functions that differ only in name or in the order of their arguments.

use sqlparser::ast::Expr;

use super::{Translator, Type, Typed};

/// `name($1, $2)`, as a template and as a key of `Dialect::function_translations`.
pub(super) fn write_signature(name: &str, argument_count: usize) -> String {
    let placeholders: Vec<_> = (1..=argument_count).map(|index| format!("${index}")).collect();
    format!("{name}({})", placeholders.join(", "))
}

impl Translator<'_> {
    pub(super) fn translate_scalar_call(&self, name: &str, arguments: &[&Expr]) -> Option<Typed> {
        if let ("round", [number, decimal_count]) = (name, arguments) {
            let rounded = self.dialect.round_number(number, decimal_count, true);
            let needs_cast = rounded != self.dialect.round_number(number, decimal_count, false);
            return (needs_cast && self.infer_type(number) == Type::Float).then(|| Type::Decimal.attach(rounded));
        }
        let signature = write_signature(name, arguments.len());
        let (_, template) = self.dialect.function_translations.iter().find(|(foreign, _)| *foreign == signature)?;
        let call = self.fill(template, arguments);
        Some(self.infer_type(&call).attach(call))
    }
}
