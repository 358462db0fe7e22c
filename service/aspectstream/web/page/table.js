// Entities by theme. Every number links to its sentences.

import { byId, element, fill } from "./dom.js";
import { chosenPeriod, filter, link } from "./filters.js";
import { counted, entityName, label, number, percent } from "./words.js";

// The shares at which a cell's colour deepens.
const HEAT = [0.1, 0.2, 0.35, 0.5];

export function showTable(view) {
  const { themes, total, domains, rows, entities } = view.table;
  fill(byId("themes").querySelector(".chip"), chosenPeriod() ?? "Whole period");
  const search = byId("search");
  search.hidden = entities <= rows.length && filter("search") === null && search !== document.activeElement;
  if (search !== document.activeElement) search.value = filter("search") ?? "";
  if (!total.reviews) return fill(byId("table"), element("p", { class: "empty" }, "No reviews in this period."));

  const columns = [null, ...themes];
  const headings = columns.map((theme) => element("th", { scope: "col" }, heading(theme)));
  // Rows keep their places while the numbers change, if there is room for all of them.
  const ordered = entities > rows.length ? rows : rows.toSorted((a, b) => a.entity.localeCompare(b.entity));
  const table = element(
    "table",
    {},
    element("thead", {}, element("tr", {}, element("td"), headings)),
    element("tbody", {}, ordered.map((row) => line(row, columns, view))),
    element("tfoot", {}, domains.map((row) => line(row, columns, view))),
  );
  const cut = entities > rows.length && `The ${rows.length} with most complaints, of ${number(entities)}.`;
  fill(byId("table"), table, cut && element("p", { class: "hint" }, cut));
}

const heading = (theme) => (theme === null ? "Any" : label(theme));

function line(row, columns, view) {
  const hasDomain = view.domains.length > 1;
  const filters = { entity: row.entity, kind: null, ...(hasDomain && { domain: row.domain }) };
  const name = row.entity === null ? "All together" : entityName(row.entity);
  const size = element("small", {}, counted(row.reviews, "review"), hasDomain && `, ${row.domain}`);
  return element(
    "tr",
    {},
    element("th", { scope: "row" }, link({ ...filters, theme: null }, {}, name), size),
    columns.map((theme) => cell(row, theme, filters, view)),
  );
}

function cell(row, theme, filters, view) {
  const { themes: judged } = view.table.domains.find(({ domain }) => domain === row.domain);
  if (theme !== null && !Object.hasOwn(judged, theme)) return element("td");
  const complaints = theme === null ? row.complaints : Object.hasOwn(row.themes, theme) ? row.themes[theme] : 0;
  const share = complaints / row.reviews;
  const isOfRow = (alert) => alert.domain === row.domain && (alert.entity ?? "") === row.entity;
  const isRising = view.firing.newest.some(({ alert }) => isOfRow(alert) && theme !== null && alert.theme === theme);
  const isChosen = theme === filter("theme") && row.entity === filter("entity") && view.table.domains.length === 1;
  const heat = theme === null ? "any" : `heat-${HEAT.filter((least) => share >= least).length}`;
  const attributes = {
    class: [isRising ? "rising" : heat, complaints ? "" : "none"].join(" ").trim(),
    title: `${number(complaints)} of ${counted(row.reviews, "review")}${isRising ? "; an alert is firing" : ""}`,
    "aria-current": isChosen && "true",
  };
  return element("td", { "data-theme": heading(theme) }, link({ ...filters, theme }, attributes, percent(share)));
}
