use std::io::Write;
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// The servers refuse to run as root.
const NOBODY: u32 = 65534;
/// Statics are never dropped, so a shell waits for our end of its pipe to close, and then clears up. A line on the
/// pipe stops the server, and the next starts it again.
const WATCHDOG: &str = r#"folder=$1 signal=$2; shift 2
while :; do "$@" >"$folder/log" 2>&1 & read -r _; kill -"$signal" $!; wait; read -r _ || break; done; rm -rf "$folder""#;

/// A folder, and the one server that runs in it.
pub(crate) struct Process {
    pub folder: PathBuf,
    pub port: u16,
    is_root: bool,
    watchdog: Option<Child>,
}

impl Process {
    pub fn prepare() -> Self {
        // A Unix socket's path must be short, and the server's user must be able to reach it.
        let folder = tempfile::Builder::new().prefix("rowcall-test-").tempdir_in("/tmp").unwrap().keep();
        let is_root = folder.metadata().unwrap().uid() == 0;
        if is_root {
            chown(&folder, Some(NOBODY), Some(NOBODY)).unwrap();
        }
        Self { folder, port: free_port(), is_root, watchdog: None }
    }

    /// Runs a command line, split at its spaces, to its end.
    pub fn set_up(&self, line: &str) {
        let mut words = line.split(' ');
        succeed(self.command(&program(words.next().unwrap())).args(words));
    }

    pub fn start(mut self, stop_signal: &str, line: &str) -> Self {
        let mut words = line.split(' ');
        let mut shell = self.command(Path::new("sh"));
        shell.args(["-c", WATCHDOG, "sh"]).arg(&self.folder).arg(stop_signal).arg(program(words.next().unwrap()));
        let shell = shell.args(words).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        self.watchdog = Some(shell.spawn().unwrap());
        self.wait_until(|| TcpStream::connect(("127.0.0.1", self.port)).is_ok());
        self
    }

    pub fn set_running(&self, is_running: bool) {
        self.watchdog.as_ref().and_then(|shell| shell.stdin.as_ref()).unwrap().write_all(b"\n").unwrap();
        self.wait_until(|| TcpStream::connect(("127.0.0.1", self.port)).is_ok() == is_running);
    }

    pub fn wait_until(&self, is_ready: impl Fn() -> bool) {
        let since = Instant::now();
        while !is_ready() {
            let log = || std::fs::read_to_string(self.folder.join("log")).unwrap_or_default();
            assert!(since.elapsed() < Duration::from_secs(120), "the server did not start:\n{}", log());
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        // The path may lead to another distribution's libraries, for DuckDB.
        command.current_dir(&self.folder).env_remove("LD_LIBRARY_PATH");
        if self.is_root {
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Some(watchdog) = &mut self.watchdog {
            let _ = watchdog.wait();
        }
    }
}

pub(crate) fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

/// Debian keeps some servers off the path.
pub fn program(name: &str) -> PathBuf {
    let versions = std::fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
    let path = std::env::var_os("PATH").unwrap_or_default();
    let folders = versions.map(|version| version.path().join("bin")).chain(std::env::split_paths(&path));
    let mut places = folders.chain(["/usr/sbin".into()]).map(|folder| folder.join(name));
    places.find(|place| place.exists()).unwrap_or_else(|| panic!("{name} is missing; scripts/test installs it"))
}

/// Gives what it printed.
pub(crate) fn succeed(command: &mut Command) -> String {
    let output = command.env_remove("LD_LIBRARY_PATH").output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).trim_end().to_owned()
}
