// One answer: what it says, how far to trust it, and its rows.

import { actions } from "./actions.js";
import { chartFor } from "./chart.js";
import { duration, fill, folded, h, sentence } from "./dom.js";
import { resultTable } from "./table.js";
import { workings } from "./trace.js";

/** @type {Record<string, [string, string]>} */
const BADGES = {
  answered: ["Answered", "good"],
  needs_review: ["Needs review", "doubt"],
  needs_clarification: ["Unclear", "doubt"],
  awaiting_approval: ["Not run yet", "doubt"],
  no_answer: ["No answer", "bad"],
  refused: ["Refused", "bad"],
  failed: ["Failed", "bad"],
  unfinished: ["Unfinished", ""],
  right: ["Confirmed", "good"],
  corrected: ["Correction saved", "good"],
  wrong: ["Marked wrong", "bad"],
};

const SOURCES = {
  repeat: "Asked before, and run afresh",
  confirmed: "A confirmed query",
  template: "A confirmed query, with your values",
  user: "Your query",
};

/** @param {string} outcome A status or a verdict. */
export function badge(outcome) {
  const [label, tone] = BADGES[outcome] ?? [outcome, ""];
  return h("span", `badge ${tone}`, label);
}

/** @param {Answer} first */
export function answerCard(first) {
  const card = h("article", { className: "card stack answer", tabIndex: -1 });
  /** @param {Answer} answer */
  const show = (answer) => {
    const result = answer.execution_result;
    const { interpretation } = answer;
    const described = interpretation?.columns.length === result?.columns.length ? interpretation?.columns : undefined;
    const sql = h("div", "", answer.sql && h("pre", "sql", answer.sql));
    /** @param {Answer} next */
    const update = (next) => {
      show(next);
      card.focus({ preventScroll: true });
    };
    fill(
      card,
      h("div", "row", h("h2", "", answer.question), h("span", "push"), badge(answer.verdict ?? answer.status)),
      answer.follows && h("p", "soft", `Follows on from: ${answer.follows}`),
      answer.reason &&
        !answer.verdict &&
        h("p", `notice ${answer.sql || answer.choices.length ? "doubt" : "bad"}`, sentence(answer.reason)),
      answer.summary && h("p", { className: "lead", role: "status" }, answer.summary),
      interpretation && h("p", "soft", `Understood as: ${interpretation.text}`),
      result && chartFor(result, described, interpretation?.order[0]?.label),
      result && result.rows.length * result.columns.length > 1 && resultTable(result, described),
      result?.truncated &&
        h(
          "p",
          "notice doubt",
          `Only the first ${result.rows.length} rows are shown, charted and sorted. The CSV has them all.`,
        ),
      notice("Standing filters applied", answer.filters),
      notice(
        "Changed from what the model wrote",
        answer.repairs.map((repair) => repair.description),
      ),
      sql,
      !interpretation && answer.explanation && h("p", "soft", answer.explanation),
      actions(answer, sql, update),
      folded("soft", [basis(answer)], () => workings(answer)),
    );
  };
  show(first);
  return card;
}

/**
 * @param {string} title
 * @param {string[]} items
 */
function notice(title, items) {
  return (
    items.length > 0 && h("div", "notice", h("h3", "", title), h("ul", "", ...items.map((item) => h("li", "", item))))
  );
}

/** @param {Answer} answer */
function basis({ source, confidence, calibrated, sql, model, latency_ms }) {
  const sureness = calibrated
    ? `${Math.round(100 * confidence)}% likely to be right`
    : `score ${confidence.toFixed(2)}`;
  const parts = source === "model" ? [sql && sureness, model] : [SOURCES[source]];
  return ["How this was worked out", ...parts, duration(latency_ms)].filter(Boolean).join(" · ");
}
