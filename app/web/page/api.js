// The server, as the page calls it. The key and the chosen database last as long as the tab.

export class ApiError extends Error {
  /** @param {{code: string, message: string}} error */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

const UNREACHABLE = { code: "unreachable", message: "the server cannot be reached; is rowcall still running?" };

export const database = () => sessionStorage.getItem("database") ?? "";

/** Whether this key may change memory. The server decides; this only keeps useless buttons off the page. */
export const isAdmin = () => sessionStorage.getItem("role") === "admin";

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
export async function send(method, path, body) {
  const key = sessionStorage.getItem("key");
  const headers = { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) };
  const response = await fetch(path, { method, headers, body: body && JSON.stringify(body) }).catch(() => {
    throw new ApiError(UNREACHABLE);
  });
  if (!response.ok) throw new ApiError((await response.json().catch(() => ({}))).error ?? UNREACHABLE);
  return response;
}

/**
 * A path with the chosen database among its parameters.
 * @param {string} path
 * @param {Record<string, string>} [parameters]
 */
export function at(path, parameters) {
  return `${path}?${new URLSearchParams({ database: database(), ...parameters })}`;
}

/**
 * @template Reply
 * @param {string} path
 * @returns {Promise<Reply>}
 */
export async function get(path) {
  return (await send("GET", path)).json();
}

/**
 * @template Reply
 * @param {string} path
 * @param {object} body
 * @returns {Promise<Reply>}
 */
export async function post(path, body) {
  return (await send("POST", path, body)).json();
}

/**
 * Closing the socket is what stops the model and the database.
 * @param {object} body
 * @param {(progress: Progress) => void} follow
 * @param {AbortSignal} stop
 * @returns {Promise<Answer>}
 */
export function ask(body, follow, stop) {
  stop.throwIfAborted();
  const key = new TextEncoder().encode(sessionStorage.getItem("key") ?? "");
  const inHex = Array.from(key, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/query`, ["rowcall", `key.${inHex}`]);
  return new Promise((resolve, reject) => {
    stop.onabort = () => reject(stop.reason);
    socket.onopen = () => socket.send(JSON.stringify(body));
    socket.onclose = () => reject(new ApiError(UNREACHABLE));
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.type === "complete") resolve(message);
      else if (message.type === "error") reject(new ApiError(message.error));
      else follow(message);
    };
  }).finally(() => socket.close());
}
