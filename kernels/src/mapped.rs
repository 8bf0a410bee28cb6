use std::fs::File;
use std::io;
use std::path::Path;

pub use memmap2::Mmap;

/// Maps a file that is only ever replaced whole, never written in place.
#[allow(unsafe_code)]
pub fn map_file(path: &Path) -> io::Result<Mmap> {
    // SAFETY: replacing a file by rename leaves the mapped one unchanged.
    unsafe { Mmap::map(&File::open(path)?) }
}
