// A call's outcome as clients take it: text and image blocks only, since structured content makes some hide the text.
import type { DeskError } from "../../backends/errors.ts";
import type { Reply } from "../kit/define.ts";

type Block = { type: "text"; text: string } | { type: "image"; data: string; mimeType: string };

export type ToolResult = { content: Block[]; isError?: boolean };

/** Some clients cut a result at 10,000 bytes without a word. */
const MAX_TEXT_BYTES = 9800;
const KEPT_AT_END = 2500;

/** Keeps the start and the end, since what changed and how to get the rest come last. */
function withinLimit(text: string): string {
  const bytes = new TextEncoder().encode(text);
  if (bytes.length <= MAX_TEXT_BYTES) return text;
  const decode = (part: Uint8Array): string => new TextDecoder().decode(part);
  const start = decode(bytes.subarray(0, MAX_TEXT_BYTES - KEPT_AT_END - 200)).replace(/\n[^\n]{0,300}$/, "");
  const end = decode(bytes.subarray(-KEPT_AT_END)).replace(/^[^\n]{0,300}\n/, "");
  const cut = text.length - start.length - end.length;
  return `${start}\n[${cut} characters are left out here. Ask for less: one element, a query, or fewer steps.]\n${end}`;
}

/** Puts what hints name into an agent's words. */
export interface Wording {
  commands(text: string): string;
  /** Only for ccdesk's own sentences: a table's cell or a program's output may have a --word too. */
  flags(text: string): string;
}

function reworded({ text, data: { notes = [], omitted = [] } }: Reply, { commands, flags }: Wording): string {
  const own = new Set([...omitted as string[], ...(notes as string[]).map((note) => `Note: ${note}`)]);
  return commands(text.split("\n").map((line) => own.has(line) ? flags(line) : line).join("\n"));
}

export function successResult(reply: Reply, wording: Wording): ToolResult {
  const { text, data, pictures, exact } = reply;
  const captions = pictures.map(({ caption }) => caption).filter((caption) => !text.includes(caption));
  const yielded = data.yielded_ms ? `yielded_ms: ${data.yielded_ms} (a person was using the computer)` : "";
  return {
    content: [
      {
        type: "text",
        text: withinLimit(
          [exact === undefined ? reworded(reply, wording) : text, yielded, ...captions].filter(Boolean).join("\n") ||
            "Done.",
        ),
      },
      // For a screenshot of 600 kB the runtime's own encoder takes 0.14 ms, and @std/encoding 2 ms.
      ...pictures.map(({ png }): Block => ({ type: "image", data: png.toBase64(), mimeType: "image/png" })),
    ],
  };
}

export function errorResult(
  { code, name, message, hint, report }: DeskError,
  { commands, flags }: Wording,
): ToolResult {
  const text = [`[${code}] ${name}: ${flags(message)}`, hint && flags(hint), report].filter(Boolean).join("\n");
  return { isError: true, content: [{ type: "text", text: withinLimit(commands(text)) }] };
}
