//! A model hub on a loopback port, which misbehaves on request.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use sha2::{Digest, Sha256};

/// Serves one file under every name that ends in `.gguf`.
#[derive(Default)]
pub struct StandInHub {
    pub file: Vec<u8>,
    /// Sends no byte of the file from this one on.
    pub stops_at: Option<usize>,
    /// It then keeps the connection open.
    pub stalls: bool,
    pub ignores_ranges: bool,
    pub lies_about_hash: bool,
    pub denies_gguf: bool,
    /// In lower case.
    pub requests: Vec<String>,
}

impl StandInHub {
    /// Gives its address.
    pub fn serve(self) -> (String, Arc<Mutex<Self>>) {
        let (listener, shared) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::new(Mutex::new(self)));
        let served = (format!("http://{}/", listener.local_addr().unwrap()), Arc::clone(&shared));
        std::thread::spawn(move || {
            let mut stalled = Vec::new();
            for mut stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
                let request = lines.collect::<Vec<_>>().join("\n").to_lowercase();
                let mut hub = shared.lock().unwrap();
                let _ = stream.write_all(&hub.reply(&request));
                hub.requests.push(request);
                stalled.extend(hub.stalls.then_some(stream));
            }
        });
        served
    }

    fn reply(&self, request: &str) -> Vec<u8> {
        let file = &self.file;
        let head = |status: &str, length: usize, more: &str| {
            format!("HTTP/1.1 {status}\r\nconnection: close\r\ncontent-length: {length}\r\n{more}\r\n").into_bytes()
        };
        if !request.contains(".gguf") || self.denies_gguf {
            return head(if request.contains(".gguf") { "403 Forbidden" } else { "404 Not Found" }, 0, "");
        }
        if request.starts_with("head") {
            let digest = Sha256::digest(if self.lies_about_hash { &[] } else { &file[..] });
            let hash: String = digest.iter().map(|byte| format!("{byte:02x}")).collect();
            let linked = format!(
                "location: http://127.0.0.1:1/storage\r\nx-linked-etag: \"{hash}\"\r\nx-linked-size: {}\r\n",
                file.len()
            );
            return head("302 Found", 0, &linked);
        }
        let range = request.split_once("range: bytes=").filter(|_| !self.ignores_ranges);
        let from = range.map_or(0, |(_, rest)| rest.split('-').next().unwrap().parse().unwrap());
        let status = if range.is_some() { "206 Partial Content" } else { "200 OK" };
        [&head(status, file.len() - from, ""), &file[from..self.stops_at.unwrap_or(file.len())]].concat()
    }
}
