//! A real server, and clients for it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Mutex;

use serde_json::{Value, json};
use tungstenite::client::IntoClientRequest;
use ureq::http::Request;

use crate::{Place, eventually};

type Socket = tungstenite::WebSocket<TcpStream>;

pub struct Server {
    child: Child,
    pub address: String,
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Server {
    pub fn start(place: &Place, adjust: impl FnOnce(&mut Command) -> &mut Command) -> Self {
        let child = adjust(&mut place.command(&["serve", "--port", "0"])).stderr(Stdio::piped()).spawn().unwrap();
        let mut server = Self { child, address: String::new() };
        let mut lines = BufReader::new(server.child.stderr.take().unwrap()).lines().map_while(Result::ok);
        let log: Vec<_> = lines.by_ref().take_while(|line| !line.starts_with("Ready")).collect();
        assert!(!log.concat().contains("error:"), "{log:?}");
        std::thread::spawn(move || lines.for_each(|line| eprintln!("{line}")));
        server.address = log[0].strip_prefix("Listening on http://").unwrap().to_owned();
        server
    }

    pub fn signal(&self, name: &str) {
        assert!(Command::new("kill").args(["-s", name, &self.child.id().to_string()]).status().unwrap().success());
    }

    pub fn wait(&mut self) -> ExitStatus {
        self.child.wait().unwrap()
    }

    pub fn post(&self, path: &str, body: Value) -> (u16, Value) {
        self.send(path, &[], &body.to_string())
    }

    pub fn send(&self, path: &str, headers: &[(&str, &str)], body: &str) -> (u16, Value) {
        let (status, text) = self.fetch(path, headers, body);
        (status, serde_json::from_str(&text).unwrap())
    }

    /// A GET where there is no body.
    pub fn fetch(&self, path: &str, headers: &[(&str, &str)], body: &str) -> (u16, String) {
        self.request(if body.is_empty() { "GET" } else { "POST" }, path, headers, body)
    }

    /// The status is 0 where no reply comes.
    pub fn request(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &str) -> (u16, String) {
        let request = Request::builder().method(method).uri(format!("http://{}{path}", self.address));
        let request = request.header("content-type", "application/json");
        let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        let agent = ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().new_agent();
        let reply = agent.run(request.body(body).unwrap());
        let reply = reply.and_then(|mut reply| Ok((reply.status().as_u16(), reply.body_mut().read_to_string()?)));
        reply.unwrap_or_else(|error| (0, json!(error.to_string()).to_string()))
    }

    /// Sends a POST, and leaves its reply to `reply_on`.
    pub fn begin(&self, path: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let headers = "host: localhost\r\nconnection: close\r\ncontent-type: application/json";
        write!(stream, "POST {path} HTTP/1.1\r\n{headers}\r\ncontent-length: {}\r\n\r\n{body}", body.len()).unwrap();
        stream
    }

    pub fn socket(&self, headers: &[(&'static str, &str)]) -> Option<Socket> {
        let mut request = format!("ws://{}/ws/query", self.address).into_client_request().unwrap();
        for (name, value) in headers {
            request.headers_mut().insert(*name, value.parse().unwrap());
        }
        tungstenite::client(request, TcpStream::connect(&self.address).unwrap()).ok().map(|(socket, _)| socket)
    }

    pub fn gauge(&self, name: &str) -> usize {
        let metrics = self.fetch("/metrics", &[], "").1;
        metrics.lines().find_map(|line| line.strip_prefix(&format!("rowcall_{name} "))?.parse().ok()).unwrap()
    }

    /// Has several clients confirm examples, until `fault` strikes among them. Gives the ids that were acknowledged.
    pub fn confirm_until(&self, fault: impl FnOnce()) -> Vec<Value> {
        let acknowledged = &Mutex::new(Vec::new());
        std::thread::scope(|scope| {
            for client in 0..3 {
                let confirm = move |number| {
                    self.post("/memory", json!({ "question": format!("Is {client} {number}?"), "sql": "SELECT 1" }))
                };
                let replies = (0..).map(confirm).take_while(|(status, _)| *status == 200);
                scope.spawn(move || {
                    replies.for_each(|(_, example)| acknowledged.lock().unwrap().push(example["id"].clone()))
                });
            }
            eventually(|| acknowledged.lock().unwrap().len() >= 20);
            fault();
        });
        acknowledged.lock().unwrap().clone()
    }

    pub fn confirm_until_killed(self) -> Vec<Value> {
        self.confirm_until(|| self.signal("KILL"))
    }

    pub fn assert_remembers(&self, ids: &[Value]) {
        let examples = self.send("/memory?limit=10000", &[], "").1["examples"].take();
        assert!(ids.iter().all(|id| examples.as_array().unwrap().iter().any(|example| example["id"] == *id)));
    }
}

/// With its head.
pub fn reply_on(mut stream: TcpStream) -> String {
    let mut reply = String::new();
    let _ = stream.read_to_string(&mut reply);
    reply
}

/// The one that ends the next question.
pub fn last_message(socket: &mut Socket) -> Value {
    let mut messages =
        std::iter::repeat_with(|| serde_json::from_slice::<Value>(&socket.read().unwrap().into_data()).unwrap());
    messages.find(|message| message["type"] == "complete" || message["type"] == "error").unwrap()
}
