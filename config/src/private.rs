//! State holds pieces of the user's data, so only its owner may read it.

use std::fs::{DirBuilder, File};
use std::io;
use std::path::Path;

const DRAFT_PREFIX: &str = ".rowcall-draft-";

pub fn create_private_folder(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// Lets `fill` write an owner-only file beside `path`, which takes its place once whole.
pub fn write_atomically(path: &Path, fill: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    create_private_folder(folder)?;
    // Not every system can lock a folder, and there drafts are left alone.
    let _writing = join_writers(folder);
    let draft = tempfile::Builder::new().prefix(DRAFT_PREFIX).tempfile_in(folder)?;
    fill(draft.path())?;
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}

/// Writers share a lock on the folder. If nobody holds it, any draft there is a dead process's.
fn join_writers(folder: &Path) -> io::Result<File> {
    let lock = File::open(folder)?;
    if lock.try_lock().is_ok() {
        let entries = std::fs::read_dir(folder)?.flatten();
        let drafts = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(DRAFT_PREFIX));
        drafts.for_each(|draft| _ = std::fs::remove_file(draft.path()));
        lock.unlock()?;
    }
    // Waiting would be for ever where another program, such as a backup, has locked the folder.
    for _ in 0..100 {
        if lock.try_lock_shared().is_ok() {
            break;
        }
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    Ok(lock)
}
