// Whether what the page shows is current, and which period it covers.

import { byId, fill } from "./dom.js";
import { counted, moment } from "./words.js";

const NAMES = { live: "Live", loading: "Loading", offline: "Not connected", paused: "Paused" };
// More than a busy topic gains between two measurements.
const FAR_BEHIND = 5000;

export function showState(state, notice) {
  byId("live").className = state;
  fill(byId("live"), NAMES[state]);
  byId("notice").hidden = !notice;
  fill(byId("notice"), notice);
}

export function feedNotice({ state, behind }) {
  if (state === "offline") return "Kafka does not answer, so new reviews and alerts are missing.";
  const isBehind = behind > (state === "loading" ? 0 : FAR_BEHIND);
  return isBehind && `Still reading: about ${counted(behind, "record")} to go.`;
}

export function showCoverage({ coverage: { oldest, newest, trimmed } }) {
  const covered = oldest === null ? "No reviews yet." : `Covers reviews from ${moment(oldest)} to ${moment(newest)}.`;
  fill(byId("coverage"), covered, trimmed && " Older ones no longer fit in memory.");
}
