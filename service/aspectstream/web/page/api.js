// Calls to the dashboard's own server. An error's message is fit to show.

const PATIENCE = 60_000;

export async function request(path, options = {}) {
  // Relative to the page, for a proxy that serves it under a path, and without any password that its URL holds.
  const url = new URL(path, location.origin + location.pathname);
  const response = await fetch(url, { ...options, signal: AbortSignal.timeout(PATIENCE) }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  throw new Error(answer?.error ? `Refused: ${answer.error.message}.` : "The dashboard's server does not answer.");
}
