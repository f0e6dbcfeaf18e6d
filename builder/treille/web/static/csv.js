// Saving the rows that a page holds, as the server's `?format=csv` would write them.

const FORMULA = /^'*(?:[\t\r]|\s*[=+\-@])/;

export const PLAIN = { separator: ",", decimal: "." };
export const FRENCH = { separator: ";", decimal: "," };

export function downloadCsv(name, rows, { separator, decimal }) {
  function cell(item) {
    if (item === null) return "";
    if (typeof item === "number") return String(item).replace(".", decimal);
    const text = typeof item === "string" ? item : JSON.stringify(item);
    const safe = FORMULA.test(text) ? `'${text}` : text;
    // A spreadsheet may split at any of these, whichever the file uses.
    return /[",;\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
  }
  const lines = rows.map((row) => `${row.map(cell).join(separator) || '""'}\n`);
  // Without a byte-order mark, Excel does not read the file as UTF-8.
  const href = URL.createObjectURL(new Blob(["\ufeff", ...lines], { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: `${name}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
