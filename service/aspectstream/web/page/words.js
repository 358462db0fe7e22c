// Numbers, times and names as people read them.

import { element } from "./dom.js";

export const DAY = 24 * 60 * 60 * 1000;
export const UNNAMED = "No name given";

export const number = (count) => count.toLocaleString();
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

export function percent(share) {
  return share > 0 && share < 0.005 ? "<1%" : `${Math.round(share * 100)}%`;
}

// A theme, an aspect or a concept: TWO_WORDS, TwoWords and two#words all read "Two words".
export function label(name) {
  const words = name.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").replace(/[_#]/g, " ").toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

// Isolated, so that a name's writing direction cannot reorder the words around it.
export const entityName = (entity) => element("bdi", {}, entity || UNNAMED);

export function day(time) {
  const year = Math.abs(Date.now() - time) > 300 * DAY ? "numeric" : undefined;
  return new Date(time).toLocaleDateString(undefined, { day: "numeric", month: "short", year });
}

export const clock = (time) => new Date(time).toLocaleTimeString(undefined, { hour: "numeric", minute: "2-digit" });
export const moment = (time) => `${day(time)}, ${clock(time)}`;

// `until` is the first moment after the period.
export function period(since, until) {
  const isMidnight = (time) => new Date(time).setHours(0, 0, 0, 0) === time;
  const oneDay = day(since) === day(until - 1);
  if (isMidnight(since) && isMidnight(until)) return oneDay ? day(since) : `${day(since)} to ${day(until - 1)}`;
  return `${moment(since)} to ${oneDay ? clock(until) : moment(until)}`;
}
