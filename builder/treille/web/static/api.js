// The JSON API. A failure is thrown as a Refusal, whose message can be shown as it is.

export class Refusal extends Error {}

const reading = new Set();

async function send(path, options) {
  const response = await fetch(`/api/${path}`, options).catch((error) => {
    if (error.name === "AbortError") throw error;
    throw new Refusal("The explorer does not answer. Is `treille serve` still running?");
  });
  if (response.ok) return response.json();
  const problem = await response.json().catch(() => ({}));
  const message = problem.detail ?? `The explorer failed (${response.status}). See its terminal.`;
  throw Object.assign(new Refusal(message), { problem, status: response.status });
}

export function get(path, query = {}) {
  const answer = send(`${path}?${new URLSearchParams(query)}`);
  reading.add(answer);
  return answer.finally(() => reading.delete(answer));
}

export const post = (path, body, signal) =>
  send(path, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
    signal,
  });

/** Wait for what is being read now. Resolves to whether there was anything. */
export const caughtUp = async () => (await Promise.allSettled(reading)).length > 0;
