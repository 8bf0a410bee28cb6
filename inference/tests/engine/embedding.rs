use rowcall_inference::Embedder;
use rowcall_models::Silent;

#[test]
fn embeddings_are_those_of_sentence_transformers() {
    let folder = crate::generation::store().files_of(Embedder::REPOSITORY, &Embedder::FILES, &Silent).unwrap();
    let embedder = Embedder::load(&folder).unwrap();
    let texts =
        [&"long ".repeat(900), "That was no sample phrase", "This is an example sentence", ""].map(String::from);
    let vectors = embedder.embed(&texts).unwrap();
    let vector = &vectors[2];
    for (own, expected) in vector.iter().zip([0.067_657, 0.063_496, 0.048_713, 0.079_305]) {
        assert!((own - expected).abs() < 1e-4, "{:?}", &vector[..4]);
    }
    assert!(vectors.iter().all(|vector| vector.len() == 384));
}
