//! Writes GGUF version 3, one tensor in memory at a time.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::tensors::Tensor;
use crate::Progress;

const ALIGNMENT: usize = 32;

pub(super) type Metadata = Vec<(String, Meta)>;

pub(super) enum Meta {
    U32(u32),
    F32(f32),
    Bool(bool),
    Text(String),
    Texts(Vec<String>),
    I32s(Vec<i32>),
    F32s(Vec<f32>),
}

#[derive(Clone, Copy)]
enum Tag {
    U32 = 4,
    I32 = 5,
    F32 = 6,
    Bool = 7,
    Text = 8,
    Array = 9,
}

#[derive(Default)]
struct Header(Vec<u8>);

impl Header {
    fn raw(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.extend_from_slice(bytes);
        self
    }

    fn u32(&mut self, number: u32) -> &mut Self {
        self.raw(&number.to_le_bytes())
    }

    fn count(&mut self, number: usize) -> &mut Self {
        self.raw(&(number as u64).to_le_bytes())
    }

    fn text(&mut self, text: &str) -> &mut Self {
        self.count(text.len()).raw(text.as_bytes())
    }

    fn array(&mut self, of: Tag, length: usize) -> &mut Self {
        self.u32(Tag::Array as u32).u32(of as u32).count(length)
    }

    fn value(&mut self, value: &Meta) -> &mut Self {
        match value {
            Meta::U32(number) => self.u32(Tag::U32 as u32).u32(*number),
            Meta::F32(number) => self.u32(Tag::F32 as u32).u32(number.to_bits()),
            Meta::Bool(flag) => self.u32(Tag::Bool as u32).raw(&[u8::from(*flag)]),
            Meta::Text(text) => self.u32(Tag::Text as u32).text(text),
            Meta::Texts(all) => all.iter().fold(self.array(Tag::Text, all.len()), |to, text| to.text(text)),
            Meta::I32s(all) => all.iter().fold(self.array(Tag::I32, all.len()), |to, n| to.u32(n.cast_unsigned())),
            Meta::F32s(all) => all.iter().fold(self.array(Tag::F32, all.len()), |to, n| to.u32(n.to_bits())),
        }
    }
}

pub(super) fn write(path: &Path, metadata: &Metadata, tensors: &[Tensor], progress: &dyn Progress) -> io::Result<()> {
    let mut header = Header::default();
    header.raw(b"GGUF").u32(3).count(tensors.len()).count(metadata.len());
    for (key, value) in metadata {
        header.text(key).value(value);
    }
    let mut offset = 0;
    for tensor in tensors {
        header.text(&tensor.name).u32(tensor.shape.len() as u32);
        // ggml lists the fastest-varying dimension first.
        tensor.shape.iter().rev().fold(&mut header, |to, size| to.count(*size)).u32(tensor.ggml_type).count(offset);
        offset += tensor.byte_count().next_multiple_of(ALIGNMENT);
    }

    progress.start("Converting to GGUF", Some((header.0.len() + offset) as u64));
    let mut file = BufWriter::new(File::create(path)?);
    let mut written = 0;
    for block in std::iter::once(header.0.into()).chain(tensors.iter().map(Tensor::bytes)) {
        let padded = block.len().next_multiple_of(ALIGNMENT);
        file.write_all(&block)?;
        file.write_all(&[0; ALIGNMENT][..padded - block.len()])?;
        written += padded as u64;
        progress.reach(written);
    }
    file.flush()
}
