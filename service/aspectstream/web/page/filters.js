// The URL is the only place where filters are kept. The controls show it and change it.

import { byId, element, fill } from "./dom.js";
import { UNNAMED, label, moment, period } from "./words.js";

const PERIODS = { all: "All", "30d": "Last 30 days", "7d": "Last 7 days", "24h": "Last 24 hours", "1h": "Last hour" };
export const ANY_TIME = { period: null, since: null, until: null };

export const filter = (name) => new URLSearchParams(location.search).get(name);

// The page's address with these filters changed. Null removes one, and any change goes back to the newest sentences.
export function address(changes) {
  const query = new URLSearchParams(location.search);
  for (const [name, value] of Object.entries({ before: null, ...changes })) {
    if (value === null) query.delete(name);
    else query.set(name, value);
  }
  return query.toString() ? `?${query}` : "./";
}

// A link to the sentences behind a number.
export const link = (changes, attributes, ...children) =>
  element("a", { href: address(changes), "data-filter": "", ...attributes }, children);

export function chosenPeriod() {
  const [since, until] = [filter("since"), filter("until")];
  if (since !== null && until !== null) return period(Number(since), Number(until));
  if (since !== null) return `Since ${moment(Number(since))}`;
  if (until !== null) return `Before ${moment(Number(until))}`;
  return filter("period") && filter("period") !== "all" ? PERIODS[filter("period")] : null;
}

// An option's value is the JSON of its changes, since an empty name is a name too.
export function showFilters(view) {
  byId("domain-filter").hidden = view.domains.length < 2 && filter("domain") === null;
  showNames("domain", view.domains, label);
  showNames("entity", view.entities, (entity) => entity || UNNAMED);
  showNames("theme", view.table.themes, label);
  const periods = Object.entries(PERIODS).map(([name, text]) => [{ ...ANY_TIME, period: name }, text]);
  const isRange = filter("since") !== null || filter("until") !== null;
  const chosen = isRange ? {} : { ...ANY_TIME, period: filter("period") ?? "all" };
  showOptions("period", isRange ? [[chosen, chosenPeriod()], ...periods] : periods, chosen);
}

function showNames(name, values, describe) {
  const chosen = filter(name);
  const all = chosen === null || values.includes(chosen) ? values : [chosen, ...values];
  const options = all.map((value) => [{ [name]: value }, describe(value)]);
  showOptions(name, [[{ [name]: null }, "All"], ...options], { [name]: chosen });
}

function showOptions(name, options, chosen) {
  const select = byId("filters").elements[name];
  const value = JSON.stringify(chosen);
  // New options would close the list under the hand that is choosing from it.
  if (select === document.activeElement && select.value === value) return;
  fill(select, options.map(([changes, text]) => element("option", { value: JSON.stringify(changes) }, text)));
  select.value = value;
}
