// What can be done with an answer in the state that it is in.

import { isAdmin, post, send } from "./api.js";
import { attempt, button, fill, form, h, save } from "./dom.js";

/**
 * @param {Answer} answer
 * @param {HTMLElement} sqlPlace Where the editor opens.
 * @param {(answer: Answer) => void} update
 */
export function actions(answer, sqlPlace, update) {
  const { sql, database, status, verdict, execution_result, summary } = answer;
  const place = h("div", "stack tight");
  /** @type {(step: string, body?: object) => Promise<Answer>} */
  const step = (name, body = {}) => post(`/query/${answer.id}/${name}`, body);
  /** @type {(label: string, work: () => Promise<Answer>, className?: string) => HTMLElement} */
  const action = (label, work, className) =>
    button(label, () => attempt(place, async () => update(await work())), className);
  /** @param {Verdict} verdict */
  const judge = async (verdict) => ({ ...(await step("feedback", { verdict })), execution_result, summary });

  function edit() {
    const editor = h("textarea", {
      className: "code",
      rows: 5,
      value: sql ?? "SELECT ",
      ariaLabel: "SQL",
      spellcheck: false,
    });
    const run = () =>
      attempt(editing, async () =>
        update(await step("approve", { sql: (await step("edit", { sql: editor.value })).sql })),
      );
    const correct = () => attempt(editing, async () => update(await step("feedback", { sql: editor.value })));
    const buttons = [
      h("button", "primary", "Run"),
      isAdmin() && button("Save as the right query", correct),
      button("Cancel", () => update(answer)),
    ];
    const editing = form(run, editor, h("div", "row", ...buttons));
    editor.onkeydown = (event) => void (event.key === "Enter" && (event.ctrlKey || event.metaKey) && run());
    fill(sqlPlace, editing);
    place.hidden = true;
    editor.focus();
  }

  if (status === "needs_clarification") {
    const own = h("input", { placeholder: "Or say what you meant", ariaLabel: "What you meant", required: true });
    const choices = answer.choices.map(({ label }, choice) => action(label, () => step("clarify", { choice })));
    const explain = () => attempt(place, async () => update(await step("clarify", { text: own.value })));
    return fill(place, h("div", "row", ...choices), form(explain, own));
  }
  const [isWaiting, isUsers] = [status === "awaiting_approval", answer.source === "user"];
  const download = async () => save(await (await send("POST", "/sql/csv", { sql, database })).blob(), "result.csv");
  const withRows = async () => ({ ...answer, .../** @type {object} */ (await post("/sql", { sql, database })) });
  const hasRun = sql && (status === "answered" || status === "needs_review");
  const buttons = [
    isWaiting && action("Approve and run", () => step("approve", { sql }), "primary"),
    hasRun && !execution_result && action("Show the result", withRows, "primary"),
    hasRun &&
      !verdict &&
      isAdmin() &&
      action(isUsers ? "Save as the right query" : "Right", () => judge("right"), isUsers ? "primary" : ""),
    sql && verdict !== "wrong" && isAdmin() && action(isWaiting ? "Reject" : "Wrong", () => judge("wrong")),
    status !== "refused" && button(sql ? "Edit the SQL" : "Write the SQL", edit),
    (isWaiting || verdict === "wrong") && action("Try another query", () => step("regenerate")),
    execution_result && button("Download CSV", () => attempt(place, download), "push"),
  ];
  const isRemembered = verdict === "right" || verdict === "corrected";
  return fill(
    place,
    h("div", "row", ...buttons),
    isRemembered && h("p", "soft", "Saved. It is among the examples under Memory."),
  );
}
