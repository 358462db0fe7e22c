// Asks the server for the view that the URL describes, shows it, and asks again.

import { showAlerts } from "./alerts.js";
import { analyze } from "./analyze.js";
import { request } from "./api.js";
import { byId } from "./dom.js";
import { address, showFilters } from "./filters.js";
import { showSentences } from "./sentences.js";
import { feedNotice, showCoverage, showState } from "./status.js";
import { showTable } from "./table.js";
import { showTimeline } from "./timeline.js";

const INTERVAL = 1500;
// A viewer waits this many times as long as its answer took, so that many viewers leave the server time to read.
const RESTRAINT = 10;
const LONGEST_WAIT = 30_000;
const TYPING_PAUSE = 300;

let paused = false;
let timer;
let latest;

async function refresh() {
  clearTimeout(timer);
  const asked = (latest = { at: performance.now() });
  const query = new URLSearchParams(location.search);
  query.set("utc_offset", -new Date().getTimezoneOffset());
  const view = await request(`api/view?${query}`).catch((error) => error);
  if (asked !== latest) return;
  if (!paused && !document.hidden) {
    timer = setTimeout(refresh, Math.min(LONGEST_WAIT, INTERVAL + RESTRAINT * (performance.now() - asked.at)));
  }
  if (view instanceof Error) return showState("offline", `${view.message} What is shown may be out of date.`);
  showState(paused ? "paused" : view.feed.state, feedNotice(view.feed));
  for (const show of [showFilters, showCoverage, showAlerts, showTable, showTimeline, showSentences]) show(view);
}

function go(url) {
  history.pushState(null, "", url);
  return refresh();
}

async function follow(event) {
  const link = event.target.closest("a[data-filter]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  await go(link.getAttribute("href"));
  const { top } = byId("sentences").getBoundingClientRect();
  if (top < 0 || top > innerHeight * 0.75) byId("sentences").scrollIntoView();
}

function search(event) {
  history.replaceState(null, "", address({ search: event.target.value || null }));
  clearTimeout(timer);
  timer = setTimeout(refresh, TYPING_PAUSE);
}

function togglePause() {
  paused = !paused;
  refresh();
}

document.addEventListener("click", follow);
document.addEventListener("visibilitychange", () => document.hidden || paused || refresh());
addEventListener("popstate", refresh);
byId("filters").addEventListener("change", (event) => go(address(JSON.parse(event.target.value))));
byId("search").addEventListener("input", search);
byId("live").addEventListener("click", togglePause);
byId("analyze").addEventListener("submit", analyze);
refresh();
