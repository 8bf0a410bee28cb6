// History, and latency and verdicts over time.

import { badge } from "./answer.js";
import { at, get } from "./api.js";
import { chart } from "./chart.js";
import { button, duration, folded, h, load, sentence } from "./dom.js";
import { stageTable } from "./trace.js";

const PAGE = 30;

export function activityView() {
  const summary = load(h("div", "stack"), async () => figures(await get(at("/history/summary"))));
  return h("section", "stack", h("h1", "", "Activity"), summary, h("h2", "", "History"), page());
}

/** @param {Activity} activity */
function figures({ questions, outcomes, latency_ms, correction_rate, tokens_per_question, days }) {
  if (questions === 0) return [h("p", "empty", "No question has been asked in the last 30 days.")];
  const tiles = [
    [`${questions}`, "questions in 30 days"],
    [`${Math.round((100 * (outcomes.answered ?? 0)) / questions)}%`, "answered without doubt"],
    [duration(latency_ms.p50), `median; p95 is ${duration(latency_ms.p95)}`],
    [`${Math.round(100 * correction_rate)}%`, "repaired or retried"],
    [`${Math.round(tokens_per_question)}`, "tokens a question"],
  ];
  const labels = days.map(({ day }) => day);
  const times = /** @type {const} */ (["p50", "p95"]).map((label) => ({
    label,
    data: days.map((day) => day.latency_ms[label] / 1000),
  }));
  const verdicts = /** @type {const} */ (["right", "corrected", "wrong"]).map((label) => ({
    label,
    data: days.map((day) => day.verdicts[label] ?? 0),
  }));
  return [
    h(
      "div",
      "tiles",
      ...tiles.map(([figure, about]) => h("div", "card", h("p", "figure", figure), h("p", "soft", about))),
    ),
    h(
      "div",
      "pair",
      h(
        "div",
        "card",
        h("h3", "", "Latency"),
        chart(days.length > 1 ? "line" : "bar", labels, times, { y: "seconds" }),
      ),
      h("div", "card", h("h3", "", "Verdicts"), chart("bar", labels, verdicts, { y: "answers" })),
    ),
  ];
}

/**
 * @param {number} [before]
 * @returns {HTMLElement}
 */
function page(before) {
  return load(h("div", "stack tight"), async () => {
    const { entries } = /** @type {{entries: Logged[]}} */ (
      await get(at("/history", { limit: `${PAGE}`, ...(before && { before: `${before}` }) }))
    );
    /** @type {HTMLElement} */
    const more = h(
      "p",
      "",
      button("Show older", () => more.replaceWith(page(entries[PAGE - 1].at_us))),
    );
    return entries.length > 0
      ? [...entries.map(entryCard), entries.length === PAGE && more]
      : [h("p", "empty", before ? "That is all." : "Nothing yet.")];
  });
}

/** @param {Logged} entry */
function entryCard({ at, key, question, sql, outcome, verdict, reason, latency_ms, stages }) {
  const when = new Date(at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const heading = [
    badge(verdict ?? outcome),
    " ",
    question ?? h("code", "", sql?.slice(0, 90)),
    h("span", "soft", ["", when, duration(latency_ms), ...(key ? [key] : [])].join(" · ")),
  ];
  return folded("card", heading, () => [
    reason && h("p", "notice", sentence(reason)),
    sql && h("pre", "", sql),
    stages.length > 0 && stageTable(stages),
  ]);
}
