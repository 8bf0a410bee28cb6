//! A server to measure, and its clients.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

use super::Rerun;

pub struct Server {
    child: Child,
    address: String,
    bearer: String,
    agent: ureq::Agent,
}

impl Server {
    pub fn start(rerun: &Rerun, adjust: impl FnOnce(&mut Command) -> &mut Command) -> Result<Self> {
        let mut command = rerun.command(&["serve", "--host", "127.0.0.1", "--port", "0"]);
        // With a connection for each request, so that none is left open by these clients.
        let agent = ureq::Agent::config_builder().proxy(None).http_status_as_error(false).max_idle_connections(0);
        let mut server = Self {
            child: adjust(&mut command).stderr(Stdio::piped()).spawn()?,
            address: String::new(),
            bearer: format!("Bearer {}", rerun.key),
            agent: agent.build().into(),
        };
        let mut lines = BufReader::new(server.child.stderr.take().context("no pipe")?).lines().map_while(Result::ok);
        while let Some(line) = lines.next() {
            match line.strip_prefix("Listening on http://") {
                Some(address) => server.address = address.to_owned(),
                None if line.starts_with("Ready") => {
                    std::thread::spawn(move || lines.for_each(drop));
                    return Ok(server);
                }
                None => ensure!(!line.starts_with("error"), "the server did not start: {line}"),
            }
        }
        bail!("the server stopped before it was ready")
    }

    pub fn process(&self) -> String {
        self.child.id().to_string()
    }

    /// A GET where there is no body. Gives the status and the reply.
    pub fn send(&self, route: &str, body: Option<&Value>) -> Result<(u16, String)> {
        let url = format!("http://{}{route}", self.address);
        let mut reply = match body {
            Some(body) => self
                .agent
                .post(url)
                .header("authorization", &self.bearer)
                .content_type("application/json")
                .send(body.to_string()),
            None => self.agent.get(url).header("authorization", &self.bearer).call(),
        }?;
        Ok((reply.status().as_u16(), std::io::read_to_string(reply.body_mut().as_reader())?))
    }

    pub fn call(&self, route: &str, body: Option<&Value>) -> Result<String> {
        let (status, reply) = self.send(route, body)?;
        ensure!(status == 200, "{route} answered {reply}");
        Ok(reply)
    }

    /// Sends a request, and reads nothing.
    pub fn begin(&self, route: &str, body: &Value) -> Result<TcpStream> {
        let (mut stream, body) = (TcpStream::connect(&self.address)?, body.to_string());
        let headers =
            format!("host: {}\r\nauthorization: {}\r\ncontent-type: application/json", self.address, self.bearer);
        stream.write_all(
            format!("POST {route} HTTP/1.1\r\n{headers}\r\ncontent-length: {}\r\n\r\n{body}", body.len()).as_bytes(),
        )?;
        Ok(stream)
    }

    pub fn begin_on_socket(&self, question: &str) -> Result<WebSocket<TcpStream>> {
        let request = tungstenite::ClientRequestBuilder::new(format!("ws://{}/ws/query", self.address).parse()?);
        let (mut socket, _) = tungstenite::client(
            request.with_header("authorization", &self.bearer),
            TcpStream::connect(&self.address)?,
        )?;
        socket.send(Message::text(json!({ "question": question }).to_string()))?;
        Ok(socket)
    }

    /// Gives the last message: the answer, or an error.
    pub fn send_on_socket(&self, question: &str) -> Result<Value> {
        let mut socket = self.begin_on_socket(question)?;
        loop {
            let message: Value = serde_json::from_slice(&socket.read()?.into_data())?;
            if message["type"] == "complete" || message["type"] == "error" {
                return Ok(message);
            }
        }
    }

    pub fn ask(&self, question: &str) -> Result<Value> {
        Ok(serde_json::from_str(&self.call("/query", Some(&json!({ "question": question })))?)?)
    }

    pub fn ask_by_socket(&self, question: &str) -> Result<Value> {
        let message = self.send_on_socket(question)?;
        ensure!(message["type"] != "error", "the server answered {message}");
        Ok(message)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
