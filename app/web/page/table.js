import { button, fill, h } from "./dom.js";

/** @param {{type: string}} column */
export const isNumeric = ({ type }) => ["integer", "real", "decimal"].includes(type);

/** @param {HTMLElement} table */
const scrolling = (table) => h("div", { className: "scroll", tabIndex: 0, role: "group", ariaLabel: "Table" }, table);

/**
 * @param {string[]} headings
 * @param {Child[][]} rows
 */
export function plainTable(headings, rows) {
  const head = h("tr", "", ...headings.map((heading) => h("th", { scope: "col" }, heading)));
  const body = rows.map((row) => h("tr", "", ...row.map((cell) => h("td", "", cell))));
  return scrolling(h("table", "", h("thead", "", head), h("tbody", "", ...body)));
}

/**
 * A sum of reals ends in rounding noise, which is left off. Exact numbers come as texts, and stay whole.
 * @param {Cell} cell
 */
export function written(cell) {
  return typeof cell === "number" && !Number.isInteger(cell) ? `${Number(cell.toPrecision(13))}` : `${cell}`;
}

/**
 * @param {ResultSet["columns"]} columns
 * @param {ColumnDescription[]} [described] The interpretation's columns, where there is one.
 */
export function getColumnLabels(columns, described) {
  return columns.map(({ name }, index) => {
    const column = described?.[index];
    if (!column) return name;
    return column.format === "percent" && !column.label.includes("%") ? `${column.label} (%)` : column.label;
  });
}

/**
 * @param {ResultSet} result
 * @param {ColumnDescription[]} [described]
 */
export function resultTable({ columns, rows }, described) {
  const labels = getColumnLabels(columns, described);
  const [body, alignments] = [h("tbody"), columns.map((column) => (isNumeric(column) ? "number" : ""))];
  /** @type {(cell: Cell, place: number) => HTMLElement} */
  const td = (cell, place) => h("td", alignments[place], cell === null ? h("em", "soft", "null") : written(cell));
  /** @param {Cell[][]} ordered */
  const show = (ordered) => body.replaceChildren(...ordered.map((row) => h("tr", "", ...row.map(td))));
  const collator = new Intl.Collator("en", { numeric: true });

  const headings = columns.map((column, place) => {
    const heading = h("th", { scope: "col", className: alignments[place], title: column.name });
    const sort = () => {
      const sign = heading.ariaSort === "ascending" ? -1 : 1;
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = sign > 0 ? "ascending" : "descending";
      /** @type {(a: Cell, b: Cell) => number} Numbers too long for a double are told apart by their digits. */
      const compare = (a, b) =>
        (isNumeric(column) && Number(a) - Number(b)) || collator.compare(`${a}`, `${b}`) * (Number(a) < 0 ? -1 : 1);
      show(
        rows.toSorted(
          ({ [place]: a }, { [place]: b }) => Number(a === null) - Number(b === null) || sign * compare(a, b),
        ),
      );
    };
    return fill(heading, button(labels[place], sort));
  });
  show(rows);
  return scrolling(h("table", "result", h("thead", "", h("tr", "", ...headings)), body));
}
