//! Imports of tiny checkpoints with random weights, checked by running them.

use std::path::Path;

use rand::{RngExt, SeedableRng};
use rowcall_inference::{Engine, Prompt};
use rowcall_models::{Hub, ModelError, ModelFile, Silent, Store};
use safetensors::Dtype;
use safetensors::tensor::TensorView;
use serde_json::{Value, json};

use crate::{load, one_at_a_time, wait};

const WIDTH: usize = 64;
const VOCAB: usize = 288;

fn tokenizer(is_sentencepiece: bool) -> Value {
    let mut vocab: Vec<String> = ["<unk>", "<s>", "</s>", "ab"].map(String::from).into();
    if is_sentencepiece {
        vocab.extend((0..256).map(|byte| format!("<0x{byte:02X}>")).chain(["▁", "a", "b"].map(String::from)));
    } else {
        vocab.extend(('!'..='~').chain(['Ġ', 'Ċ']).map(String::from));
    }
    let vocab: serde_json::Map<_, _> = vocab.into_iter().zip(0..).map(|(token, id)| (token, json!(id))).collect();
    json!({
        "model": { "vocab": vocab, "merges": [["a", "b"]], "byte_fallback": is_sentencepiece },
        "added_tokens": [{ "id": 1, "content": "<s>", "special": true }, { "id": 2, "content": "</s>", "special": true }],
        "pre_tokenizer": { "type": "Sequence", "pretokenizers": [
            { "type": "Split", "pattern": { "Regex": r"\p{L}+|\p{N}|\s+" } }, { "type": "ByteLevel" }] },
    })
}

/// One layer, in two shards. With its biases at zero, a Qwen2 computes what the Llama with its weights does.
fn write_checkpoint(folder: &Path, model_type: &str, tokenizer: Value) {
    let mut shapes =
        vec![("model.embed_tokens.weight".to_owned(), vec![VOCAB, WIDTH]), ("model.norm.weight".into(), vec![WIDTH])];
    let mut add = |part: &str, shape: &[usize]| shapes.push((format!("model.layers.0.{part}"), shape.to_vec()));
    ["input_layernorm", "post_attention_layernorm"].iter().for_each(|norm| add(&format!("{norm}.weight"), &[WIDTH]));
    ["gate", "up", "down"].iter().for_each(|part| add(&format!("mlp.{part}_proj.weight"), &[WIDTH, WIDTH]));
    let attention = [("q", WIDTH), ("k", WIDTH / 2), ("v", WIDTH / 2), ("o", WIDTH)];
    attention.iter().for_each(|(part, rows)| add(&format!("self_attn.{part}_proj.weight"), &[*rows, WIDTH]));
    if model_type == "qwen2" {
        attention[..3].iter().for_each(|(part, rows)| add(&format!("self_attn.{part}_proj.bias"), &[*rows]));
    }
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(7);
    let mut weight = |name: &str| match name {
        _ if name.ends_with("bias") => 0.0,
        _ if name.contains("norm") => 1.0,
        _ => random.random_range(-0.4..0.4f32),
    };
    let data: Vec<Vec<u8>> = shapes
        .iter()
        .map(|(name, shape)| (0..shape.iter().product()).flat_map(|_: usize| weight(name).to_le_bytes()).collect())
        .collect();
    let views: Vec<_> = shapes
        .iter()
        .zip(&data)
        .map(|((name, shape), data)| (name, TensorView::new(Dtype::F32, shape.clone(), data).unwrap()))
        .collect();

    std::fs::create_dir(folder).unwrap();
    for (file, shard) in [("one.safetensors", &views[..4]), ("two.safetensors", &views[4..])] {
        std::fs::write(folder.join(file), safetensors::serialize(shard.to_vec(), None).unwrap()).unwrap();
    }
    let config = json!({
        "model_type": model_type, "vocab_size": VOCAB, "hidden_size": WIDTH, "intermediate_size": WIDTH,
        "num_hidden_layers": 1, "num_attention_heads": 2, "num_key_value_heads": 1,
        "max_position_embeddings": 512, "rms_norm_eps": 1e-5, "rope_theta": 10000,
    });
    for (file, value) in [
        ("config.json", config),
        ("tokenizer.json", tokenizer),
        ("tokenizer_config.json", json!({ "bos_token": "<s>", "eos_token": { "content": "</s>" } })),
        ("model.safetensors.index.json", json!({ "weight_map": { "a": "one.safetensors", "b": "two.safetensors" } })),
    ] {
        std::fs::write(folder.join(file), value.to_string()).unwrap();
    }
}

fn import(folder: &Path, model_type: &str, tokenizer: Value) -> Result<ModelFile, ModelError> {
    let source = folder.join(model_type);
    write_checkpoint(&source, model_type, tokenizer);
    import_checkpoint(&source)
}

fn import_checkpoint(source: &Path) -> Result<ModelFile, ModelError> {
    let store = Store::new(source.with_file_name("cache"), Hub::new("", None));
    store.import(source.to_str().unwrap(), None, "f16".parse().unwrap(), &Silent)
}

#[test]
fn llama_qwen2_and_smollm3_with_the_same_weights_give_the_same_probabilities() {
    let (_turn, folder) = (one_at_a_time(), tempfile::tempdir().unwrap());
    let [llama, qwen2, smollm3] = ["llama", "qwen2", "smollm3"].map(|model_type| {
        let engine = load(&import(folder.path(), model_type, tokenizer(false)).unwrap());
        wait(engine.score(&Prompt::default().untrusted("the quick fox"), &[" ran".into(), " sat".into()]))
            .unwrap()
            .logprobs
    });
    assert!(llama.iter().zip(&qwen2).all(|(a, b)| (a - b).abs() < 0.05), "{llama:?} {qwen2:?}");
    assert!(llama.iter().zip(&smollm3).all(|(a, b)| (a - b).abs() < 0.05), "{llama:?} {smollm3:?}");
    assert!((llama[0] - llama[1]).abs() > 0.2, "{llama:?}");
}

#[test]
fn a_template_with_a_thinking_switch_starts_replies_with_an_empty_think_block() {
    let (_turn, directory) = (one_at_a_time(), tempfile::tempdir().unwrap());
    let source = directory.path().join("smollm3");
    write_checkpoint(&source, "smollm3", tokenizer(false));
    let template =
        r#"{{ "<|im_start|>assistant\n" }}{% if not enable_thinking %}{{ "<think>\n\n</think>\n" }}{% endif %}"#;
    std::fs::write(source.join("chat_template.jinja"), template).unwrap();
    let engine = load(&import_checkpoint(&source).unwrap());
    let frame = engine.capabilities().chat.clone().unwrap();
    assert_eq!(frame.before_reply, "<|im_end|>\n<|im_start|>assistant\n<think>\n\n</think>\n");
}

#[test]
fn smollm3_with_unsupported_rope_layers_is_rejected() {
    let directory = tempfile::tempdir().unwrap();
    let source = directory.path().join("smollm3");
    write_checkpoint(&source, "smollm3", tokenizer(false));
    let config_path = source.join("config.json");
    let mut config: Value = serde_json::from_slice(&std::fs::read(&config_path).unwrap()).unwrap();
    config["no_rope_layers"] = json!([0]);
    std::fs::write(config_path, config.to_string()).unwrap();
    let message = import_checkpoint(&source).unwrap_err().to_string();
    assert!(message.contains("no_rope_layers"), "{message}");
}

#[test]
fn a_sentencepiece_vocabulary_merges_and_falls_back_to_bytes() {
    let (_turn, folder) = (one_at_a_time(), tempfile::tempdir().unwrap());
    let engine = load(&import(folder.path(), "llama", tokenizer(true)).unwrap());
    // "▁", "ab", and the two bytes of "é".
    assert_eq!(wait(engine.count_tokens(&Prompt::default().untrusted("abé"))).unwrap(), 4);
}

#[test]
fn another_architecture_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let message = import(folder.path(), "bert", tokenizer(false)).unwrap_err().to_string();
    assert!(message.contains("\"bert\"; only llama, qwen2, smollm3"), "{message}");
}
