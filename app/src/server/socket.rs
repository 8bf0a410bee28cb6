//! `/ws/query`: each message is a question, answered in turn with its stages as they finish.

use std::sync::Arc;
use std::time::Duration;

use axum::Extension;
use axum::body::Bytes;
use axum::extract::State;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::response::Response;
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use rowcall_core::Answer;
use serde::Serialize;
use tokio::sync::mpsc;

use super::Server;
use super::connections::Seat;
use super::errors::ApiError;
use super::limits::MAX_BODY_BYTES;
use crate::services::Caller;

const MAX_WAITING_QUESTIONS: usize = 16;
/// One that is larger still than a request's body is not even read, and ends the connection.
const MAX_MESSAGE_BYTES: usize = 256 << 10;
const TIME_TO_PART: Duration = Duration::from_secs(1);

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Ending {
    Complete(Box<Answer>),
    Error { error: ApiError },
}

/// Why the server closes the socket, with a close code. `None` where the client has left.
type Parting = Option<(u16, ApiError)>;
type Received = Result<Bytes, ApiError>;

pub(super) async fn upgrade(
    State(server): State<Arc<Server>>,
    Extension(caller): Extension<Caller>,
    Extension(seat): Extension<Seat>,
    request: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response, ApiError> {
    let request = request.map_err(|rejection| ApiError::bad_request(rejection.body_text()))?;
    let request = request.protocols(["rowcall"]).max_message_size(MAX_BODY_BYTES).max_frame_size(MAX_BODY_BYTES);
    Ok(request.on_upgrade(async move |socket| {
        converse(&server, &caller, socket).await;
        drop(seat);
    }))
}

/// A client that leaves drops its question, and so stops the model and the database.
async fn converse(server: &Server, caller: &Caller, socket: WebSocket) {
    let ((mut sink, mut stream), (questions, waiting)) = (socket.split(), mpsc::channel(1 + MAX_WAITING_QUESTIONS));
    let parting = tokio::select! {
        parting = receive(&mut stream, questions) => parting,
        parting = answer_each(server, caller, waiting, &mut sink) => parting,
        () = server.connections.out_of_time.cancelled() => Some((close_code::AWAY, ApiError::stopping())),
    };
    let Some((code, error)) = parting else { return };
    let farewell = async {
        sink.send(Message::text(json(&Ending::Error { error }))).await?;
        sink.send(Message::Close(Some(CloseFrame { code, reason: Default::default() }))).await?;
        // Closing with anything unread would reset the connection, and lose what was just sent.
        while let Some(Ok(_)) = stream.next().await {}
        Ok::<_, axum::Error>(())
    };
    let _ = tokio::time::timeout(TIME_TO_PART, farewell).await;
}

async fn receive(stream: &mut SplitStream<WebSocket>, questions: mpsc::Sender<Received>) -> Parting {
    let too_large = || ApiError::too_large("a message may have 256 KiB");
    loop {
        // After a close message, reading on sends our reply to it and then ends.
        let data = match stream.next().await?.map_err(|error| error.into_inner().downcast()) {
            Ok(message @ (Message::Text(_) | Message::Binary(_))) => message.into_data(),
            Ok(_) => continue,
            Err(error) => {
                return matches!(*error.ok()?, tungstenite::Error::Capacity(_))
                    .then(|| (close_code::SIZE, too_large()));
            }
        };
        if questions.try_send(if data.len() <= MAX_MESSAGE_BYTES { Ok(data) } else { Err(too_large()) }).is_err() {
            let error = ApiError::busy(format!("up to {MAX_WAITING_QUESTIONS} questions may wait on one socket"));
            return Some((close_code::AGAIN, error));
        }
    }
}

async fn answer_each(
    server: &Server,
    caller: &Caller,
    mut waiting: mpsc::Receiver<Received>,
    sink: &mut SplitSink<WebSocket, Message>,
) -> Parting {
    while let Some(message) = server.connections.stopping.run_until_cancelled(waiting.recv()).await {
        // The work holds what other requests need, so it never waits for the client to read.
        let (message, (sender, mut outgoing)) = (message?, mpsc::unbounded_channel());
        let answering = async move {
            let listener = |event| _ = sender.send(Message::text(json(&event)));
            let complete = async {
                let body = serde_json::from_slice(&message?).map_err(ApiError::bad_request)?;
                let answer = Ending::Complete(server.answer(body, caller, &listener).await?.into());
                server.outbox.admit(json(&answer).into())?.try_into().map_err(ApiError::bad_request)
            };
            let ending = complete.await.unwrap_or_else(|error| json(&Ending::Error { error }).into());
            let _ = sender.send(Message::Text(ending));
            Ok(())
        };
        let sending = async {
            while let Some(message) = outgoing.recv().await {
                sink.send(message).await?;
            }
            Ok::<_, axum::Error>(())
        };
        tokio::try_join!(answering, sending).ok()?;
    }
    Some((close_code::AWAY, ApiError::stopping()))
}

fn json(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("every key is text")
}
