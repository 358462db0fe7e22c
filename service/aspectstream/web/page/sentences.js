// The sentences behind the chosen number.

import { byId, element, fill } from "./dom.js";
import { chosenPeriod, filter, link } from "./filters.js";
import { bySentence, highlighted } from "./highlight.js";
import { entityName, label, moment, number } from "./words.js";

const KINDS = { negative: "Complaints", positive: "Praise", neutral: "Neutral", critical: "Critical" };

export function showSentences({ sentences: { counts, reviews, older }, domains }) {
  const kind = filter("kind") ?? "negative";
  const tabs = Object.entries(KINDS).map(([name, text]) => {
    const count = element("b", {}, number(counts[name]));
    return link({ kind: name }, { "aria-current": name === kind && "true" }, `${text} `, count);
  });
  const scope = [
    filter("entity") !== null && entityName(filter("entity")),
    kind !== "critical" && filter("theme") && label(filter("theme")),
    chosenPeriod(),
  ].filter(Boolean);
  const legend = [
    element("mark", { class: "target" }, "What is judged"),
    " and ",
    element("mark", { class: `evidence ${kind}` }, "the words that decided it"),
    ". Newest first.",
  ];
  const list = element("ol", {}, reviews.map((review) => item(review, domains.length > 1)));
  const pages = [filter("before") !== null && link({}, {}, "Newest"), older && link({ before: older }, {}, "Older")];
  fill(
    byId("sentences"),
    element("h2", {}, "What people wrote", scope.map((part) => element("span", { class: "chip" }, part))),
    element("p", { class: "hint" }, legend),
    element("nav", { class: "tabs", "aria-label": "Reviews of each kind" }, tabs),
    reviews.length ? list : element("p", { class: "empty" }, "None with these filters."),
    element("nav", { class: "pages", "aria-label": "Pages" }, pages),
  );
}

function item(review, hasDomain) {
  const subjects = new Set(review.findings.map((finding) => label(finding.theme ?? finding.concept)));
  const facts = [[...subjects].join(", "), moment(review.time), review.rating !== null && `rated ${review.rating}`];
  const place = [entityName(review.entity), hasDomain && review.domain];
  const about = [...place, ...facts].filter(Boolean).map((fact) => element("span", {}, fact));
  return element(
    "li",
    {},
    bySentence(review.findings).map((findings) => highlighted(findings[0].sentence.text, findings)),
    element("p", { class: "about", title: `Review ${review.review_id}` }, about),
  );
}
