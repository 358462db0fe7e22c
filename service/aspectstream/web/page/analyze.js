// The box that sends a text to POST /analyze.

import { request } from "./api.js";
import { byId, element, fill } from "./dom.js";
import { filter } from "./filters.js";
import { bySentence, highlighted } from "./highlight.js";
import { label, percent } from "./words.js";

const NOTHING = {
  analyzed: "No opinion was found in this text.",
  empty: "There is no text to analyze.",
  unsupported_language: "This does not look like English, the only language that is analyzed.",
};

export async function analyze(event) {
  event.preventDefault();
  const button = event.target.querySelector("button");
  const body = JSON.stringify({ text: byId("text").value, domain: filter("domain") });
  button.disabled = true;
  try {
    show(await request("analyze?fields=standard", { method: "POST", body }));
  } catch (error) {
    fill(byId("result"), element("p", { class: "notice" }, error.message));
  } finally {
    button.disabled = false;
  }
}

function show(analysis) {
  const items = bySentence([...analysis.opinions, ...analysis.critical]).map((findings) =>
    element("li", {}, highlighted(findings[0].sentence.text, findings), element("p", {}, findings.map(verdict))),
  );
  const nothing = element("p", { class: "empty" }, NOTHING[analysis.status]);
  fill(byId("result"), items.length ? element("ol", {}, items) : nothing);
}

function verdict(finding) {
  if (finding.concept) return element("span", { class: "chip critical" }, `Critical: ${label(finding.concept)}`);
  const title = `${finding.aspect}, ${percent(finding.confidence)} sure`;
  return element("span", { class: `chip ${finding.polarity}`, title }, `${label(finding.theme)}: ${finding.polarity}`);
}
