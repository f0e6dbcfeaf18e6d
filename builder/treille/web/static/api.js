// The JSON API. A failure is thrown as an Error whose message can be shown as it is.

async function send(path, options) {
  const response = await fetch(`/api/${path}`, options).catch(() => {
    throw new Error("The explorer does not answer. Is `treille serve` still running?");
  });
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({}));
  const message = problem.detail ?? `The explorer failed (${response.status}). See its terminal.`;
  throw Object.assign(new Error(message), { problem });
}

const posting = (body) => ({
  method: "POST",
  headers: { "content-type": "application/json" },
  body: JSON.stringify(body),
});

export const get = async (path, query = {}) =>
  (await send(`${path}?${new URLSearchParams(query)}`)).json();

export const post = async (path, body) => (await send(path, posting(body))).json();

export async function downloadCsv(path, body, name) {
  const response = await send(`${path}?format=csv`, posting(body));
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: `${name}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
