use std::fs::File;
use std::io::{BufRead, BufReader, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

/// A small file system over a folder, which only the programs started through `launcher` see. It takes no privilege
/// where Linux lets users have namespaces.
pub struct SmallDisk {
    holder: Child,
    ballast: PathBuf,
}

impl SmallDisk {
    pub fn over(folder: &Path) -> Self {
        std::fs::create_dir_all(folder).unwrap();
        let script = r#"mount -t tmpfs -o size=256m,mode=700 small "$1" && echo mounted && read -r _"#;
        let mut unshare = Command::new("unshare");
        unshare.args(["--map-root-user", "--mount", "sh", "-c", script, "sh"]).arg(folder);
        let mut holder = unshare.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        assert!(BufReader::new(holder.stdout.take().unwrap()).lines().next().is_some(), "no disk could be mounted");
        Self { ballast: format!("/proc/{}/root{}/ballast", holder.id(), folder.display()).into(), holder }
    }

    /// The words to put before a command, which then runs in `folder`.
    pub fn launcher(&self, folder: &Path) -> Vec<String> {
        let enter = format!("nsenter --target {} --user --mount --preserve-credentials env -C", self.holder.id());
        enter.split(' ').map(String::from).chain([folder.display().to_string()]).collect()
    }

    pub fn fill(&self, bytes_left: u64) {
        let (mut ballast, block) = (File::create(&self.ballast).unwrap(), vec![1; 1 << 20]);
        let error = std::iter::repeat_with(|| ballast.write_all(&block)).find_map(Result::err).unwrap();
        assert_eq!(error.kind(), ErrorKind::StorageFull);
        ballast.set_len(ballast.metadata().unwrap().len() - bytes_left).unwrap();
    }

    pub fn make_room(&self) {
        std::fs::remove_file(&self.ballast).unwrap();
    }
}

impl Drop for SmallDisk {
    fn drop(&mut self) {
        let _ = self.holder.wait();
    }
}
