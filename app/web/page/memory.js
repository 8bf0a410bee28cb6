// What waits for a person, and what people have confirmed.

import { answerCard } from "./answer.js";
import { at, get, isAdmin, post, send } from "./api.js";
import { attempt, button, counted, h, load, save, searchBox } from "./dom.js";

const QUEUE_SHOWN = 20;

export function memoryView() {
  const [filters, examples] = [h("div", "stack tight"), h("div", "stack tight")];
  const showFilters = () =>
    load(filters, async () => {
      const all = /** @type {{filters: StandingFilter[]}} */ (await get(at("/memory/filters"))).filters;
      const none =
        "None. When confirmed queries leave rows out unasked, such as cancelled orders, a filter is proposed here.";
      return all.length > 0 ? all.map((filter) => filterCard(filter, showFilters)) : [h("p", "empty", none)];
    });
  /** @param {string} q */
  const showExamples = (q) =>
    load(examples, async () => {
      const all = /** @type {{examples: Example[]}} */ (await get(at("/memory", { q, limit: q ? "10" : "100" })))
        .examples;
      const none = q
        ? "No example is like that."
        : "None yet. Mark an answer as right, or correct it, and it is kept here.";
      return all.length > 0
        ? all.map((example) => exampleCard(example, () => showExamples(q)))
        : [h("p", "empty", none)];
    });
  const queue = load(h("div", "stack"), async () => {
    const { answers } = /** @type {{answers: Answer[]}} */ (await get(at("/review", { limit: `${QUEUE_SHOWN}` })));
    const more =
      answers.length === QUEUE_SHOWN && h("p", "soft", "These are the latest. Older ones follow as these are settled.");
    return answers.length > 0 ? [...answers.map(answerCard), more] : [h("p", "empty", "Nothing is waiting.")];
  });
  const download = async () =>
    save(new Blob([/** @type {{toml: string}} */ (await get(at("/memory/export"))).toml]), "memory.toml");
  /** @type {HTMLElement} */
  const heading = h(
    "div",
    "row",
    h("h2", "", "Confirmed examples"),
    button("Export", () => attempt(heading, download), "push"),
  );
  return h(
    "section",
    "stack",
    h("h1", "", "Memory and review"),
    h("h2", "", "Waiting for review"),
    queue,
    h("h2", "", "Standing filters"),
    showFilters(),
    heading,
    searchBox("Search examples", showExamples),
    showExamples(""),
  );
}

/**
 * @param {StandingFilter} filter
 * @param {() => void} refresh
 */
function filterCard({ id, table, condition, state, examples }, refresh) {
  /** @param {boolean} approved */
  const decide = (approved) => attempt(card, () => post(at(`/memory/filters/${id}`), { approved }).then(refresh));
  /** @type {HTMLElement} */
  const card = h(
    "div",
    "card row",
    h("code", "", `${table}: ${condition}`),
    h("span", `badge ${{ proposed: "doubt", approved: "good", declined: "" }[state]}`, state),
    h("span", "soft", `in ${counted(examples, "example")}`),
    h("span", "push"),
    isAdmin() && state !== "approved" && button("Always apply", () => decide(true)),
    isAdmin() && state !== "declined" && button("Do not apply", () => decide(false)),
  );
  return card;
}

/**
 * @param {Example} example
 * @param {() => void} refresh
 */
function exampleCard({ id, question, sql, confirmed_on }, refresh) {
  const forget = () =>
    confirm(`Forget "${question}"?`) && attempt(card, () => send("DELETE", at(`/memory/examples/${id}`)).then(refresh));
  const title = h(
    "div",
    "row",
    h("h3", "", question),
    h("span", "soft", confirmed_on),
    isAdmin() && button("Forget", forget, "push"),
  );
  /** @type {HTMLElement} */
  const card = h("div", "card stack tight example", title, h("pre", "", sql));
  return card;
}
