use llama_cpp_2::token::LlamaToken;
use llama_cpp_2::vocab::LlamaVocab;

use crate::Prompt;

/// Text that follows other text, with no control tokens read from it.
pub(super) fn of_text(vocab: &LlamaVocab, text: &str) -> Vec<LlamaToken> {
    vocab.tokenize(text.as_bytes(), false, false)
}

/// Everything between two control tokens is tokenised as one piece, across segments:
/// a model reads badly what is cut where its tokenizer would not cut.
pub(super) fn of_prompt(vocab: &LlamaVocab, prompt: &Prompt) -> Vec<LlamaToken> {
    let mut tokens = Vec::from_iter(vocab.should_add_bos().then(|| vocab.bos()));
    let mut plain = String::new();
    for segment in &prompt.segments {
        let mut rest = segment.text.as_str();
        let parsed = if segment.trusted { vocab.tokenize(rest.as_bytes(), false, true) } else { Vec::new() };
        for control in parsed.into_iter().filter(|token| vocab.is_control(*token)) {
            let spelling = vocab.text(control).and_then(|text| text.to_str().ok());
            if let Some((before, after)) = spelling.and_then(|spelling| rest.split_once(spelling)) {
                plain.push_str(before);
                tokens.extend(of_text(vocab, &std::mem::take(&mut plain)));
                tokens.push(control);
                rest = after;
            }
        }
        plain.push_str(rest);
    }
    tokens.extend(of_text(vocab, &plain));
    tokens
}

pub(super) fn shared_length(a: &[LlamaToken], b: &[LlamaToken]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}
