use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::process::{Process, program, succeed};

/// Of every role that tests connect as. It has the characters that break URLs.
pub const PASSWORD: &str = "s3cr#t/@?";
/// Nine hours ahead of UTC, all year.
pub const SERVER_TIME_ZONE: &str = "Asia/Tokyo";

pub struct Server(Process);

impl Server {
    pub fn port(&self) -> u16 {
        self.0.port
    }

    /// As a crash does.
    pub fn stop(&self) {
        self.0.set_running(false);
    }

    pub fn resume(&self) {
        self.0.set_running(true);
    }

    /// Holds its Unix socket.
    pub fn folder(&self) -> &Path {
        &self.0.folder
    }

    /// What signed its certificate, which is for `localhost`.
    pub fn authority(&self) -> PathBuf {
        self.folder().join("ca.crt")
    }

    pub(crate) fn psql(&self, database: &str) -> Command {
        let mut client = Command::new(program("psql"));
        client.env_clear().env("PGCLIENTENCODING", "UTF8").args(["-XAtq", "-v", "ON_ERROR_STOP=1", "-U", "postgres"]);
        client.arg("-h").arg(self.folder()).args(["-p", &self.port().to_string(), "-d", database, "-c"]);
        client
    }

    pub(crate) fn mariadb(&self, database: &str) -> Command {
        let mut client = Command::new(program("mariadb"));
        client.args(["--no-defaults", "--default-character-set=utf8mb4", "-Nsr", "-uroot", "-S"]);
        client.arg(self.folder().join("socket")).args([database, "-e"]);
        client
    }
}

fn with_certificate() -> Process {
    let process = Process::prepare();
    let request = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -days 2";
    process.set_up(&format!("{request} -subj /CN=authority -keyout ca.key -out ca.crt"));
    process.set_up(&format!(
        "{request} -subj /CN=localhost -CA ca.crt -CAkey ca.key -keyout server.key -out server.crt \
         -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE"
    ));
    process
}

/// With the superuser `owner`, and `reader`, who starts with no rights.
pub fn postgres() -> &'static Server {
    static SERVER: LazyLock<Server> = LazyLock::new(start_postgres);
    &SERVER
}

pub(crate) fn start_postgres() -> Server {
    let process = with_certificate();
    process
        .set_up("initdb -D data -U postgres -E UTF8 --locale=C --no-sync --auth-local=trust --auth-host=scram-sha-256");
    let (folder, port) = (process.folder.display().to_string(), process.port);
    let server = Server(process.start(
        "QUIT",
        &format!(
            "postgres -D data -h 127.0.0.1 -p {port} -k {folder} -c fsync=off -c timezone={SERVER_TIME_ZONE} \
                 -c ssl=on -c ssl_cert_file={folder}/server.crt -c ssl_key_file={folder}/server.key"
        ),
    ));
    server.0.wait_until(|| server.psql("postgres").arg("SELECT").output().unwrap().status.success());
    let roles = format!("CREATE USER owner SUPERUSER PASSWORD '{PASSWORD}'; CREATE USER reader PASSWORD '{PASSWORD}'");
    succeed(server.psql("postgres").arg(roles));
    server
}

/// Pools `postgres()` by transaction, over so few sessions that clients must share them.
pub fn pgbouncer() -> &'static Server {
    static SERVER: LazyLock<Server> = LazyLock::new(|| {
        let process = Process::prepare();
        let settings = format!(
            "[databases]\n* = host=127.0.0.1 port={}\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {}\n\
             unix_socket_dir =\nauth_type = md5\nauth_file = users\npool_mode = transaction\ndefault_pool_size = 2\n",
            postgres().port(),
            process.port
        );
        std::fs::write(process.folder.join("settings"), settings).unwrap();
        std::fs::write(process.folder.join("users"), format!("\"owner\" \"{PASSWORD}\"\n")).unwrap();
        Server(process.start("KILL", "pgbouncer settings"))
    });
    &SERVER
}

/// With `owner`, who may do anything, and `reader`, who starts with no rights.
pub fn mariadb() -> &'static Server {
    static SERVER: LazyLock<Server> = LazyLock::new(start_mariadb);
    &SERVER
}

pub(crate) fn start_mariadb() -> Server {
    let process = with_certificate();
    let (folder, port) = (process.folder.display().to_string(), process.port);
    let storage =
        format!("--no-defaults --datadir={folder}/data --innodb-log-file-size=8M --innodb-flush-method=nosync");
    process.set_up(&format!("mariadb-install-db {storage} --auth-root-authentication-method=normal --skip-test-db"));
    let server = Server(process.start(
        "KILL",
        &format!(
            "mariadbd {storage} --bind-address=127.0.0.1 --port={port} --socket={folder}/socket \
                 --character-set-server=utf8mb4 --default-time-zone=+09:00 --sql-mode=ANSI_QUOTES \
                 --ssl-cert={folder}/server.crt --ssl-key={folder}/server.key"
        ),
    ));
    let roles = format!(
        "CREATE USER owner IDENTIFIED BY '{PASSWORD}', reader IDENTIFIED BY '{PASSWORD}'; GRANT ALL ON *.* TO owner"
    );
    // Its socket opens a moment after its port.
    server.0.wait_until(|| std::os::unix::net::UnixStream::connect(format!("{folder}/socket")).is_ok());
    succeed(server.mariadb("mysql").arg(roles));
    server
}

/// A server for one test, which stops when it is dropped.
pub struct Redis(Server);

impl std::ops::Deref for Redis {
    type Target = Server;

    fn deref(&self) -> &Server {
        &self.0
    }
}

impl Redis {
    pub fn start() -> Self {
        let process = Process::prepare();
        let line = format!("redis-server --bind 127.0.0.1 --port {} --rdbcompression no", process.port);
        Self(Server(process.start("KILL", &line)))
    }

    pub fn url(&self) -> String {
        format!("redis://127.0.0.1:{}", self.port())
    }

    /// Whether any key or value has this text in it.
    pub fn holds(&self, text: &str) -> bool {
        succeed(Command::new(program("redis-cli")).args(["-p", &self.port().to_string(), "save"]));
        String::from_utf8_lossy(&std::fs::read(self.folder().join("dump.rdb")).unwrap()).contains(text)
    }
}
