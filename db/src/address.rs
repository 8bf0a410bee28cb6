//! Connection strings. They may hold passwords, so no message repeats one.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use percent_encoding::percent_decode_str;
use url::{Position, Url};

use crate::server::{MySql, Postgres, Server};
use crate::sqlite::Sqlite;
use crate::{Connector, DbError};

pub(crate) const DATA_FILE_ENDINGS: [&str; 5] = [".csv", ".tsv", ".csv.gz", ".tsv.gz", ".parquet"];

#[derive(Debug, PartialEq)]
enum Address {
    Postgres(Url),
    MySql(Url),
    File(PathBuf),
}

/// Opens a URL, a file or a folder, read-only.
pub async fn connect(address: &str) -> Result<Arc<dyn Connector>, DbError> {
    Ok(match parse(address)? {
        Address::Postgres(url) => Arc::new(Server::new(Postgres::open(url).await?)),
        Address::MySql(url) => Arc::new(Server::new(MySql::open(url).await?)),
        Address::File(path) => {
            let path = std::fs::canonicalize(&path).map_err(|_| DbError::Missing(path))?;
            if needs_duckdb(&path) { open_duckdb(path).await? } else { Arc::new(Sqlite::open(path).await?) }
        }
    })
}

/// The same server and options, with another database.
pub fn with_database(address: &str, database: &str) -> Option<String> {
    let (Address::Postgres(mut url) | Address::MySql(mut url)) = parse(address).ok()? else { return None };
    url.path_segments_mut().ok()?.clear().push(database);
    Some(url.into())
}

/// A PostgreSQL address in any spelling that `connect` takes, as a URL that sqlx takes.
pub fn postgres_url(address: &str) -> Option<String> {
    if let Address::Postgres(url) = parse(address).ok()? { Some(url.into()) } else { None }
}

/// An address that may be shown: a path, or a URL with only its scheme, host and path.
pub fn without_secrets(address: &str) -> String {
    let url = match parse(address) {
        Ok(Address::File(path)) => return path.display().to_string(),
        Ok(Address::Postgres(url) | Address::MySql(url)) => Some(url),
        Err(_) => address.split_once("://").and_then(|(scheme, rest)| server_url(scheme, rest).ok()),
    };
    url.map_or("(not shown)".into(), |url| {
        format!("{}://{}", url.scheme(), &url[Position::BeforeHost..Position::AfterPath])
    })
}

pub(crate) fn is_data_file(path: &Path) -> bool {
    DATA_FILE_ENDINGS.iter().any(|ending| path.to_string_lossy().to_lowercase().ends_with(ending))
}

/// Both engines' files are often named `.db`, so the file's own header decides.
fn needs_duckdb(path: &Path) -> bool {
    let mut header = [0; 12];
    let _ = std::fs::File::open(path).and_then(|mut file| std::io::Read::read_exact(&mut file, &mut header));
    path.is_dir() || is_data_file(path) || header.ends_with(b"DUCK")
}

#[cfg(feature = "duckdb")]
async fn open_duckdb(path: PathBuf) -> Result<Arc<dyn Connector>, DbError> {
    Ok(Arc::new(crate::duckdb::DuckDb::open(path).await?))
}

#[cfg(not(feature = "duckdb"))]
async fn open_duckdb(_: PathBuf) -> Result<Arc<dyn Connector>, DbError> {
    Err(DbError::NeedsDuckDb)
}

fn parse(address: &str) -> Result<Address, DbError> {
    if Path::new(address).exists() {
        return Ok(Address::File(address.into()));
    }
    let address = address.trim();
    let unknown = || DbError::Unsupported("this kind of address".into());
    let is_scheme = |text: &str| text.len() > 1 && text.chars().all(|c| c.is_ascii_alphanumeric() || "+_".contains(c));
    let Some((scheme, rest)) = address.split_once(':').filter(|(scheme, _)| is_scheme(scheme)) else {
        let may_hold_password = address.contains('=') || address.contains('@') && address.contains(':');
        return if may_hold_password { Err(unknown()) } else { Ok(Address::File(address.into())) };
    };
    // SQLAlchemy adds its driver after a plus sign.
    let engine = scheme.split('+').next().unwrap_or(scheme).to_ascii_lowercase();
    match (engine.as_str(), rest.strip_prefix("//")) {
        ("postgres" | "postgresql", Some(rest)) => server_url("postgres", rest).map(Address::Postgres),
        ("mysql" | "mariadb", Some(rest)) => server_url("mysql", rest).map(Address::MySql),
        ("file", bare) => file_path(bare.unwrap_or(rest), false),
        // As in SQLAlchemy, three slashes begin a relative path and four an absolute one.
        ("sqlite" | "sqlite3" | "duckdb", bare) => match rest.strip_prefix("///") {
            Some(path) => file_path(path, true),
            None => file_path(bare.unwrap_or(rest), false),
        },
        (_, Some(_)) => Err(DbError::Unsupported(format!("{engine} databases"))),
        _ => Err(unknown()),
    }
}

fn file_path(text: &str, may_be_absolute: bool) -> Result<Address, DbError> {
    let text = percent_decode_str(text.split('?').next().unwrap_or(text)).decode_utf8_lossy();
    // Other tools read three slashes as an absolute path.
    let (path, absolute) = (PathBuf::from(&*text), Path::new("/").join(&*text));
    match path.exists() {
        false if text.contains('@') => Err(DbError::Unsupported("a file's address with a user name".into())),
        false if may_be_absolute && absolute.exists() => Ok(Address::File(absolute)),
        _ => Ok(Address::File(path)),
    }
}

/// People paste passwords with `#`, `/` or `@` in them, so the login runs to the last `@` before any parameter.
fn server_url(scheme: &str, rest: &str) -> Result<Url, DbError> {
    let invalid = |why: &dyn ToString| DbError::BadAddress(why.to_string());
    let parameters = ["?user=", "?password=", "?host=", "?ssl", "?application_name="].map(|start| rest.find(start));
    let before_parameters = &rest[..parameters.into_iter().flatten().min().unwrap_or(rest.len())];
    let (login, place) = before_parameters.rfind('@').map_or(("", rest), |at| (&rest[..at], &rest[at + 1..]));
    let is_local = place.is_empty() || place.starts_with(['/', '?']);
    let mut url = Url::parse(&format!("{scheme}://{place}")).map_err(|error| invalid(&error))?;
    let (user, password) = login.split_once(':').map_or((login, None), |(user, password)| (user, Some(password)));
    if login.is_empty() {
        return Ok(url);
    }
    // A URL with no host cannot hold a login, but a Unix socket's address has none.
    if is_local && scheme == "postgres" {
        let decoded = |text| percent_decode_str(text).decode_utf8_lossy();
        url.query_pairs_mut().append_pair("user", &decoded(user));
        url.query_pairs_mut().extend_pairs(password.map(|password| ("password", decoded(password))));
        return Ok(url);
    }
    if is_local {
        url.set_host(Some("localhost")).map_err(|error| invalid(&error))?;
    }
    url.set_username(user).and(url.set_password(password)).map_err(|()| invalid(&"it has no host"))?;
    Ok(url)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_file_address_gives_its_path() {
        for (address, path) in [
            ("my data/shop 1.db", "my data/shop 1.db"),
            ("sqlite:///relative.db", "relative.db"),
            ("sqlite+aiosqlite:///relative.db", "relative.db"),
            ("sqlite:////srv/absolute.db", "/srv/absolute.db"),
            ("sqlite://shop.db?mode=rwc", "shop.db"),
            ("duckdb:///shop.duckdb", "shop.duckdb"),
            ("file:///srv/my%20shop.db", "/srv/my shop.db"),
        ] {
            assert_eq!(parse(address).unwrap(), Address::File(path.into()), "{address}");
        }
    }

    #[test]
    fn every_spelling_of_a_server_address_gives_its_url() {
        for (address, url) in [
            ("postgresql+asyncpg://ann:a#b/c?d@e@db:6432/shop", "postgres://ann:a%23b%2Fc%3Fd%40e@db:6432/shop"),
            ("postgres://ann:a%23b@db/shop?sslmode=require", "postgres://ann:a%23b@db/shop?sslmode=require"),
            ("postgres://db/shop?user=ann@corp", "postgres://db/shop?user=ann@corp"),
            ("postgresql://ann@/shop?host=/run/pg", "postgres:///shop?host=/run/pg&user=ann"),
            ("mysql+aiomysql://ann:pw@db/shop", "mysql://ann:pw@db/shop"),
            ("mariadb://ann@/shop?unix_socket=/run/m", "mysql://ann@localhost/shop?unix_socket=/run/m"),
        ] {
            let (Address::Postgres(parsed) | Address::MySql(parsed)) = parse(address).unwrap() else { panic!() };
            assert_eq!(parsed.as_str(), url);
        }
    }

    #[test]
    fn no_error_repeats_a_password() {
        for address in [
            "oracle://ann:s3cr#t@db/shop",
            "postgres://ann:s3cret/shop",
            "ann:s3cr#t@tcp(db)/shop",
            "host=db password=s3cr#t",
            "sqlite+pysqlcipher://:s3cr#t@/shop.db",
        ] {
            assert!(!parse(address).unwrap_err().to_string().contains("s3cr"), "{address}");
            assert!(!without_secrets(address).contains("s3cr"), "{address}");
        }
    }
}
