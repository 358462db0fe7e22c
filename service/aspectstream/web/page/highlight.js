// A sentence with the targets and the evidence of its findings marked.

import { element } from "./dom.js";

// Findings that share a sentence, in the order of the sentences.
export function bySentence(findings) {
  const groups = new Map();
  for (const finding of findings) {
    const place = `${finding.sentence.field} ${finding.sentence.start}`;
    if (!groups.has(place)) groups.set(place, []);
    groups.get(place).push(finding);
  }
  return [...groups.values()];
}

// Offsets count code points from the start of the field, where JavaScript would count UTF-16 units.
export function highlighted(text, findings) {
  const characters = Array.from(text);
  const targets = characters.map(() => "");
  const evidence = characters.map(() => "");
  for (const finding of findings) {
    const paint = (marks, spans, name) => {
      const origin = finding.sentence.start;
      for (const span of spans) marks.fill(name, Math.max(0, span.start - origin), Math.max(0, span.end - origin));
    };
    paint(targets, finding.targets ?? [], "target");
    paint(evidence, finding.evidence, `evidence ${finding.polarity ?? "critical"}`);
  }
  const runs = [];
  characters.forEach((character, at) => {
    const marks = `${targets[at]} ${evidence[at]}`.trim();
    if (runs.at(-1)?.marks === marks) runs.at(-1).text += character;
    else runs.push({ marks, text: character });
  });
  const parts = runs.map((run) => (run.marks ? element("mark", { class: run.marks }, run.text) : run.text));
  return element("p", { class: "sentence", dir: "auto" }, parts);
}
