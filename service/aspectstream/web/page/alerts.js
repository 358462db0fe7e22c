// Firing alerts as cards, and earlier ones folded away below them.

import { byId, element, fill } from "./dom.js";
import { ANY_TIME, link } from "./filters.js";
import { highlighted } from "./highlight.js";
import { counted, entityName, label, moment, number, percent } from "./words.js";

const ENDINGS = { recovered: "Back to usual", new_usual: "Now the usual level", withdrawn: "Withdrawn" };

export function showAlerts(view) {
  const { firing, earlier } = view;
  const shown = firing.count > 0 && element("div", { class: "cards" }, cards(firing, true, view));
  fill(byId("firing"), view.feed.state === "live" && assurance(view), shown);
  const folded = byId("earlier");
  folded.hidden = !earlier.count;
  fill(folded.querySelector("summary"), counted(earlier.count, "earlier alert"));
  fill(folded.querySelector(".cards"), cards(earlier, false, view));
  document.title = firing.count ? `(${firing.count}) aspectstream` : "aspectstream";
}

// Silence is good news only while the alerts worker keeps up.
function assurance({ firing, unchecked }) {
  if (unchecked === null) return element("p", { class: "hint" }, "It is not known whether alerts are up to date.");
  if (!unchecked) return !firing.count && element("p", { class: "calm" }, "No alerts are firing.");
  const waiting = `Alerts may be missing: about ${counted(unchecked, "review")} not yet checked.`;
  return element("p", { class: "notice" }, `${waiting} The alerts worker is down or behind.`);
}

function cards({ newest, count }, isFiring, view) {
  const rest = count - newest.length;
  const more = rest > 0 && element("p", { class: "hint" }, `And ${number(rest)} more: choose a name to see its own.`);
  return [newest.map((shown) => card(shown, isFiring, view.domains.length > 1)), more];
}

function card({ alert, findings, since_then: sinceThen }, isFiring, hasDomain) {
  const isSpike = alert.kind === "spike";
  const subject = label((isSpike ? alert.theme : alert.concept) ?? alert.kind);
  const ending = alert.state === "resolved" && (ENDINGS[alert.resolution] ?? "No longer followed");
  const state = ending || (isSpike ? "Rising" : "Critical");
  const time = moment(Date.parse(alert.resolved_at ?? alert.time));
  const filters = { entity: alert.entity ?? "", theme: alert.theme, kind: isSpike ? null : "critical", search: null };
  if (hasDomain) filters.domain = alert.domain;
  const examples = alert.examples.map((example) =>
    highlighted(example.text, findings.filter((finding) => finding.sentence.text === example.text)),
  );
  return element(
    "article",
    { class: `alert ${isFiring ? alert.kind : "over"}` },
    element("p", { class: "when" }, element("span", { class: "badge" }, state), time, hasDomain && `, ${alert.domain}`),
    element("h2", {}, entityName(alert.entity), ": ", isSpike ? `${subject} complaints rose` : subject),
    isSpike && rise(alert, sinceThen),
    element("blockquote", {}, examples.length ? examples : element("p", { class: "hint" }, "No sentence to show.")),
    !isSpike && alert.examples.slice(0, 1).map(whereToFind),
    link({ ...ANY_TIME, ...filters }, { class: "more" }, isSpike ? "Read all the complaints" : "All critical reviews"),
  );
}

function rise(alert, later) {
  return element(
    "p",
    { class: "rise" },
    element("strong", {}, percent(alert.complaint_share)),
    ` of ${counted(alert.reviews ?? 0, "review")}, against the usual `,
    element("b", {}, percent(alert.usual_share)),
    later && `. Since then ${percent(later.complaints / later.reviews)} of ${number(later.reviews)}.`,
  );
}

// Somebody has to answer this review, so the card gives what was passed through with it.
function whereToFind({ review_id: id, meta }) {
  const shown = (value) => (typeof value === "string" ? value : JSON.stringify(value));
  const facts = [`Review ${id}`, ...Object.entries(meta ?? {}).map(([name, value]) => `${name}: ${shown(value)}`)];
  return element("p", { class: "about" }, facts.map((fact) => element("span", {}, fact)));
}
