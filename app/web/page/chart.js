// Picks a chart from a result's shape: a number, a line over time, bars, or a scatter.

import { h } from "./dom.js";
import { getColumnLabels, isNumeric, written } from "./table.js";

const COLOURS = ["#14a08f", "#e08a1e", "#d1495b", "#6384e0"];
// These read on both a light and a dark page.
const [INK, GRID] = ["#7a8a91", "#7a8a9133"];
const MAX_BARS = 60;
const MAX_LABEL = 24;
/** Series of very different sizes would flatten each other on one axis. */
const MAX_RATIO = 30;

/** @typedef {{label: string, data: (number | null | {x: number, y: number})[]}} Series */

/**
 * @param {"bar" | "line" | "scatter"} type
 * @param {string[]} labels
 * @param {Series[]} series
 * @param {{x?: string, y?: string}} titles
 */
export function chart(type, labels, series, titles) {
  const about = `${type} chart of ${series.map(({ label }) => label).join(" and ")}${titles.x ? ` by ${titles.x}` : ""}`;
  const canvas = h("canvas", { role: "img", ariaLabel: about });
  const frame = h("div", "chart", canvas);
  /** @param {string} [text] */
  const axis = (text) => ({
    title: { display: !!text, text, color: INK },
    ticks: { color: INK },
    grid: { color: GRID },
  });
  const datasets = series.map((one, place) => ({
    ...one,
    backgroundColor: COLOURS[place],
    borderColor: COLOURS[place],
    maxBarThickness: 56,
    borderRadius: 3,
  }));
  const precision = series.every(({ data }) => data.every(Number.isInteger)) ? 0 : undefined;
  new Chart(canvas, {
    type,
    data: {
      labels: labels.map((label) => (label.length > MAX_LABEL ? `${label.slice(0, MAX_LABEL)}…` : label)),
      datasets,
    },
    options: {
      animation: false,
      maintainAspectRatio: false,
      plugins: { legend: { display: series.length > 1, labels: { color: INK, boxWidth: 12 } } },
      scales: {
        x: { ...axis(titles.x), grid: { display: type === "scatter", color: GRID } },
        y: { ...axis(titles.y), beginAtZero: type !== "scatter", ticks: { color: INK, precision } },
      },
    },
  });
  return frame;
}

/**
 * @param {ResultSet} result
 * @param {ColumnDescription[]} [described] The interpretation's columns. Without them, roles are inferred from types and names.
 * @param {string} [sortLabel] The measure with this label is drawn first, since the sentence is about it.
 */
export function chartFor({ columns, rows }, described, sortLabel) {
  const names = getColumnLabels(columns, described);
  if (rows.length === 1 && columns.length === 1) {
    return isNumeric(columns[0]) && rows[0][0] !== null && h("p", "figure", written(rows[0][0]));
  }
  const places = [...columns.keys()];
  /** @param {number} place */
  const isTime = (place) =>
    described?.[place].role === "time" ||
    ["date", "timestamp"].includes(columns[place].type) ||
    ((!isNumeric(columns[place]) || /year|yr/i.test(columns[place].name)) &&
      rows.every((row) => /^[12]\d{3}($|-)/.test(`${row[place]}`)));
  /** @param {number} place */
  const isMeasure = (place) =>
    isNumeric(columns[place]) &&
    (described
      ? described[place].role === "measure"
      : !isTime(place) && !/(^|_|[a-z](?=I))([iI][dD]|fk|key)$/.test(columns[place].name));
  const keys = places.filter((place) => !isMeasure(place));
  const x = keys.find(isTime) ?? keys.find((place) => !isNumeric(columns[place])) ?? keys[0] ?? 0;
  /** @param {number} index */
  const isSortKey = (index) => Number(sortLabel !== undefined && described?.[index].label === sortLabel);
  const measures = places
    .filter((place) => place !== x && isMeasure(place))
    .sort((a, b) => isSortKey(b) - isSortKey(a));
  if (rows.length < 2 || measures.length === 0) return null;

  /** @type {(row: Cell[], place: number) => number | null} */
  const value = (row, place) =>
    row[place] === null || !Number.isFinite(Number(row[place])) ? null : Number(row[place]);
  const isOneEach = new Set(rows.map((row) => row[x])).size === rows.length;
  if (keys.length === 0 && (!isOneEach || columns[x].type !== "integer" || rows.length > MAX_BARS / 3)) {
    const points = rows.map((row) => ({ x: value(row, x) ?? Number.NaN, y: value(row, measures[0]) ?? Number.NaN }));
    return chart("scatter", [], [{ label: names[measures[0]], data: points }], {
      x: names[x],
      y: names[measures[0]],
    });
  }
  const isLine = isTime(x) && isOneEach && rows.length > 2;
  if (!isLine && rows.length > MAX_BARS) return null;
  const ordered = isLine ? rows.toSorted((a, b) => `${a[x]}`.localeCompare(`${b[x]}`)) : rows;
  /** @param {number} place */
  const size = (place) =>
    rows.reduce((most, row) => Math.max(most, Math.abs(value(row, place) ?? 0)), Number.MIN_VALUE);
  const shown = measures
    .filter((place) => Math.abs(Math.log(size(place) / size(measures[0]))) < Math.log(MAX_RATIO))
    .slice(0, COLOURS.length);
  const series = shown.map((place) => ({ label: names[place], data: ordered.map((row) => value(row, place)) }));
  const named = isOneEach || keys.length === 0 ? [x] : keys;
  const labels = ordered.map((row) => named.map((place) => `${row[place]}`).join(" · "));
  return chart(isLine ? "line" : "bar", labels, series, {
    x: named.map((place) => names[place]).join(" · "),
    y: series.length === 1 ? series[0].label : undefined,
  });
}
