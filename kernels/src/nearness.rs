//! How alike embeddings are. A byte a dimension keeps 100,000 of them within a few milliseconds' reading.

/// No dimension of a sentence's unit vector comes near 127 over this.
const SCALE: f32 = 400.0;

/// From a unit vector.
pub fn quantise(vector: &[f32]) -> Vec<u8> {
    vector.iter().map(|value| ((value * SCALE).round() as i8).cast_unsigned()).collect()
}

/// The cosine of `query` with each vector of `all`, which has them end to end.
#[multiversion::multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2"))]
pub fn cosines(query: &[u8], all: &[u8]) -> Vec<f32> {
    let query: Vec<_> = query.iter().map(|value| i16::from(value.cast_signed())).collect();
    let mut cosines = Vec::with_capacity(all.len() / query.len().max(1));
    for vector in all.chunks_exact(query.len().max(1)) {
        let products = vector.iter().zip(&query).map(|(a, b)| i32::from(a.cast_signed()) * i32::from(*b));
        cosines.push(products.sum::<i32>() as f32 / (SCALE * SCALE));
    }
    cosines
}
