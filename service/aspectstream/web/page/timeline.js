// Complaints over time: each bar is a period's reviews, with those that complain at its foot.

import { byId, element, fill } from "./dom.js";
import { ANY_TIME, filter, link } from "./filters.js";
import { DAY, clock, counted, day, entityName, label, number, period } from "./words.js";

const MOST_TICKS = 5;

export function showTimeline({ timeline: { bars, step } }) {
  const theme = filter("theme") ? label(filter("theme")) : null;
  const sum = (name) => bars.reduce((total, bar) => total + bar[name], 0);
  const entity = filter("entity") !== null && [entityName(filter("entity")), ": "];
  const key = (name, text) => element("span", { class: `key ${name}` }, text);
  fill(
    byId("timeline"),
    element("h2", {}, entity, theme ? `${theme} complaints over time` : "Complaints over time"),
    sum("reviews")
      ? [
          element(
            "p",
            { class: "hint" },
            key("complaints", `${number(sum("complaints"))} with a complaint`),
            key("reviews", `of ${counted(sum("reviews"), "review")}, by ${unit(step)}`),
          ),
          chart(bars, step),
        ]
      : element("p", { class: "empty" }, "No reviews in this period."),
  );
}

function chart(bars, step) {
  const top = 2 * Math.ceil(Math.max(...bars.map((bar) => bar.reviews)) / 2);
  const scale = [top, top / 2, 0].map((count) => element("span", {}, number(count)));
  // Ticks of a chart that spans days fall on whole days.
  const perDay = step < DAY && bars.length * step > 2 * DAY ? DAY / step : 1;
  const every = Math.ceil(bars.length / MOST_TICKS / perDay) * perDay;
  const first = perDay > 1 ? bars.findIndex((bar) => day(bar.since) !== day(bar.since - step)) : 0;
  // A day is named by its middle, which summer time cannot move into another.
  const tick = ({ since, until }) =>
    step === DAY ? day((since + until) / 2) : step > DAY || perDay > 1 ? day(since) : clock(since);
  const columns = bars.map((bar, at) => column(bar, top, at >= first && (at - first) % every === 0 && tick(bar)));
  return element(
    "div",
    { class: "chart" },
    element("div", { class: "scale", "aria-hidden": "true" }, scale),
    element("div", { class: "bars" }, columns),
  );
}

function column(bar, top, tick) {
  const told = `${period(bar.since, bar.until)}: ${number(bar.complaints)} of ${counted(bar.reviews, "review")}`;
  const part = (name) => {
    const node = element("span", { class: name });
    node.style.height = `${(100 * bar[name]) / top}%`;
    return node;
  };
  const filters = { ...ANY_TIME, since: bar.since, until: bar.until, kind: null };
  const caption = tick && element("small", {}, tick);
  return link(filters, { title: told, "aria-label": told }, part("reviews"), part("complaints"), caption);
}

function unit(step) {
  const units = { week: 7 * DAY, day: DAY, hour: DAY / 24, minute: DAY / 24 / 60 };
  const [name, length] = Object.entries(units).find(([, each]) => step >= each);
  return step === length ? name : counted(step / length, name);
}
