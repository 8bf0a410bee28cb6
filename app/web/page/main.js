// Finds out what the server has, and shows the section that the address names.

import { activityView } from "./activity.js";
import { ApiError, database, get } from "./api.js";
import { askView } from "./ask.js";
import { button, failure, fill, form, h, sentence } from "./dom.js";
import { memoryView } from "./memory.js";
import { schemaView } from "./schema.js";
import { setUpView } from "./set-up.js";

const [main, nav, chooser, readiness] = ["main", "nav", "#database", "#readiness"].map(
  (selector) => /** @type {HTMLElement} */ (document.querySelector(selector)),
);

/** @type {Map<string, HTMLElement>} Each database's conversation is kept while other sections are shown. */
const conversations = new Map();

/** @type {Record<string, [string, () => HTMLElement]>} */
const SECTIONS = {
  ask: ["Ask", conversation],
  schema: ["Schema", schemaView],
  memory: ["Memory", memoryView],
  activity: ["Activity", activityView],
  "set-up": ["Set-up", () => setUpView(enter)],
};

function conversation() {
  const view = conversations.get(database()) ?? askView();
  conversations.set(database(), view);
  return view;
}

/** @param {string} name */
function enter(name) {
  sessionStorage.setItem("database", name);
  history.pushState(null, "", "#ask");
  show();
}

async function show() {
  const token = location.hash.match(/^#set-up=(\w+)/)?.[1];
  if (token) {
    sessionStorage.setItem("token", token);
    history.replaceState(null, "", "#set-up");
  }
  try {
    showSection(await get("/databases"));
  } catch (error) {
    const needsKey = error instanceof ApiError && error.code === "unauthorized";
    fill(main, needsKey ? keyForm() : h("div", "stack", failure(error), h("p", "", button("Try again", show))));
  }
  main.querySelector("textarea")?.focus({ preventScroll: true });
}

/** @param {Databases} server */
function showSection({ databases, role, takes_set_up }) {
  sessionStorage.setItem("role", role);
  if (!databases.includes(database())) sessionStorage.setItem("database", databases[0] ?? "");
  const names = Object.keys(SECTIONS).filter((name) => (name === "set-up" ? takes_set_up : databases.length > 0));
  if (names.length === 0) return void fill(main, failure("no database is set up yet, and that takes an admin key"));
  const current = names.find((name) => location.hash === `#${name}`) ?? names[0];
  const focused = nav.contains(document.activeElement);
  fill(
    nav,
    ...names.map((name) =>
      h("a", { href: `#${name}`, ariaCurrent: name === current ? "page" : null }, SECTIONS[name][0]),
    ),
  );
  if (focused) /** @type {HTMLElement} */ (nav.children[names.indexOf(current)]).focus();

  const select = h(
    "select",
    { ariaLabel: "Database" },
    ...databases.map((name) => h("option", { value: name, selected: name === database() }, name)),
  );
  select.onchange = () => {
    sessionStorage.setItem("database", select.value);
    show();
  };
  fill(chooser, databases.length > 1 ? select : database());
  document.title = `${SECTIONS[current][0]} · rowcall`;
  fill(main, SECTIONS[current][1]());
  if (databases.length > 0) watchTheModel();
}

function keyForm() {
  const key = h("input", { type: "password", required: true });
  const submit = () => {
    sessionStorage.setItem("key", key.value.trim());
    show();
  };
  const wrong = sessionStorage.getItem("key") && failure("that key was not accepted");
  return form(
    submit,
    h("h1", "", "Sign in"),
    h("label", "", "Your API key", key),
    wrong,
    h("p", "", h("button", "primary", "Continue")),
  );
}

let nextLook = 0;

async function watchTheModel() {
  const problem = await get("/health").then(
    () => null,
    (/** @type {ApiError} */ error) => error,
  );
  const isLoading = problem?.code === "starting";
  readiness.hidden = !problem;
  readiness.classList.toggle("loading", isLoading);
  fill(
    readiness,
    isLoading
      ? "The model is loading. The first time it is also downloaded, which the terminal shows."
      : problem && sentence(problem.message),
  );
  clearTimeout(nextLook);
  if (problem) nextLook = setTimeout(watchTheModel, 1000);
}

addEventListener("hashchange", show);
show();
