const NUMBER = /^[-+]?(\d+([.,]\d+)*|[.,]\d+)(e[-+]?\d+)?%?$/i;

/** A spreadsheet runs a cell that starts like a formula, also after spaces. An apostrophe keeps it text. */
function asText(cell: string): string {
  return /^(\s*[=+\-@]|[\t\r])/.test(cell) && !NUMBER.test(cell) ? `'${cell}` : cell;
}

function field(cell: string): string {
  // A control character from a screen could be a terminal sequence.
  const text = asText(cell).replace(/[^\P{Cc}\t\r\n]/gu, "\ufffd");
  return /[",;\t\r\n]|^\s|\s$/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export function toCsv(rows: string[][]): string {
  // A blank line is no row to most readers.
  return rows.map((row) => row.map(field).join(",") || '""').join("\n");
}
