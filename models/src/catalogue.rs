use std::sync::LazyLock;

use serde::Deserialize;

/// A model that rowcall knows by name.
#[derive(Debug, Deserialize)]
pub struct Entry {
    pub name: String,
    pub repo: String,
    /// A ready GGUF in the repository. Without one, its safetensors are imported.
    pub file: Option<String>,
    pub about: String,
    auto: Option<Needs>,
}

#[derive(Debug, Deserialize)]
struct Needs {
    gpu_gb: f64,
}

impl Entry {
    pub(crate) fn suits_auto(&self, gpu_bytes: u64) -> bool {
        self.auto.as_ref().is_some_and(|needs| needs.gpu_gb * 1e9 <= gpu_bytes as f64)
    }
}

/// Every named model, best first.
pub fn catalogue() -> &'static [Entry] {
    #[derive(Deserialize)]
    struct File {
        model: Vec<Entry>,
    }
    static FILE: LazyLock<File> =
        LazyLock::new(|| toml::from_str(include_str!("../catalogue.toml")).expect("the built-in catalogue parses"));
    &FILE.model
}

#[cfg(test)]
mod tests {
    use super::*;

    fn auto_order(gpu_bytes: u64) -> Vec<&'static str> {
        catalogue().iter().filter(|entry| entry.suits_auto(gpu_bytes)).map(|entry| entry.name.as_str()).collect()
    }

    #[test]
    fn auto_offers_7b_models_only_to_a_gpu_that_holds_them() {
        assert_eq!(auto_order(0), ["qwen-coder-1.5b", "smollm2-1.7b"]);
        assert_eq!(auto_order(4 << 30), auto_order(0));
        assert_eq!(auto_order(8 << 30)[0], "arctic-7b");
    }
}
