//! Downloads, from a hub on a loopback port that misbehaves on request.

use std::sync::{Arc, Mutex};

use rowcall_models::{Hub, ModelError, Progress, Silent, Store};
use rowcall_testing::StandInHub;

const MODEL: &str = "qwen-coder-1.5b";

fn contents() -> Vec<u8> {
    (0..50_000u32).flat_map(u32::to_le_bytes).collect()
}

fn serve(hub: StandInHub) -> (Store, Arc<Mutex<StandInHub>>, tempfile::TempDir) {
    let ((address, hub), folder) = (StandInHub { file: contents(), ..hub }.serve(), tempfile::tempdir().unwrap());
    (Store::new(folder.path().into(), Hub::new(&address, Some("token-1".into()))), hub, folder)
}

#[derive(Default)]
struct Notes(Mutex<Vec<String>>);

impl Progress for Notes {
    fn note(&self, message: &str) {
        self.0.lock().unwrap().push(message.into());
    }
}

#[test]
fn an_interrupted_download_shows_no_model_and_then_resumes() {
    for ignores_ranges in [false, true] {
        let (store, hub, _folder) =
            serve(StandInHub { stops_at: Some(70_000), ignores_ranges, ..StandInHub::default() });
        assert!(matches!(store.obtain(MODEL, &Silent), Err(ModelError::Unreachable { .. })));
        assert_eq!(store.installed(), []);

        hub.lock().unwrap().stops_at = None;
        assert_eq!(std::fs::read(store.obtain(MODEL, &Silent).unwrap().path).unwrap(), contents());
        let last = hub.lock().unwrap().requests.pop().unwrap();
        assert!(last.contains("range: bytes=70000-") && last.contains("authorization: bearer token-1"), "{last}");
    }
}

#[test]
fn a_download_with_the_wrong_hash_is_discarded() {
    let (store, _, _folder) = serve(StandInHub { lies_about_hash: true, ..StandInHub::default() });
    assert!(matches!(store.obtain(MODEL, &Silent), Err(ModelError::Corrupt(_))));
    assert_eq!(store.installed(), []);
}

#[test]
fn auto_states_the_size_first_and_then_needs_no_hub() {
    let (store, hub, _folder) = serve(StandInHub::default());
    let notes = Notes::default();
    let model = store.obtain("auto", &notes).unwrap();
    assert!(notes.0.lock().unwrap()[0].contains("a download of 0.00 GB"));
    hub.lock().unwrap().requests.clear();
    assert_eq!(store.obtain("auto", &Silent).unwrap(), model);
    assert!(hub.lock().unwrap().requests.is_empty());
}

#[test]
fn auto_passes_over_a_denied_model_and_remembers() {
    let (store, hub, folder) = serve(StandInHub { denies_gguf: true, ..StandInHub::default() });
    std::fs::write(folder.path().join("smollm2-1.7b.gguf"), "").unwrap();
    let notes = Notes::default();
    assert_eq!(store.obtain("auto", &notes).unwrap().name, "smollm2-1.7b");
    assert!(notes.0.lock().unwrap().last().unwrap().contains("denies qwen-coder-1.5b (HTTP 403)"));
    hub.lock().unwrap().requests.clear();
    assert_eq!(store.obtain("auto", &Silent).unwrap().name, "smollm2-1.7b");
    assert!(hub.lock().unwrap().requests.is_empty());
}

#[test]
fn a_network_fault_is_an_error_and_not_a_reason_to_take_a_weaker_model() {
    let (store, _, folder) = serve(StandInHub { stops_at: Some(0), ..StandInHub::default() });
    std::fs::write(folder.path().join("smollm2-1.7b.gguf"), "").unwrap();
    assert!(matches!(store.obtain("auto", &Silent), Err(ModelError::Unreachable { .. })));
}
