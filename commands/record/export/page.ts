// A recording as one HTML file, which loads nothing and runs no script but its own.
import { encodeBase64 } from "@std/encoding/base64";
import { pad } from "../../../backends/geometry.ts";
import { exists } from "../../../backends/os/files.ts";
import { plural, quote, shorten } from "../../../backends/text.ts";
import { describeElement } from "../../shared/elements/describe.ts";
import { escapeMarkup as escape } from "../../shared/output/markup.ts";
import type { Argument, Hit, Look, RecordedStep, Recording } from "../format.ts";
import { SCRIPT, STYLE } from "./page_parts.ts";

const MARK_MARGIN = 4;
const DOT_RADIUS = 12;

function seconds(ms: number): string {
  return `${(ms / 1000).toFixed(1)} s`;
}

function shown(value: Argument): string {
  if (typeof value !== "object") return String(value);
  if (Array.isArray(value)) return value.join(" ");
  return "names" in value ? value.names.map((name) => `${name}=[secret]`).join(" ") : "[secret]";
}

function titleOf({ command, arguments: args, hit: { element, text } }: RecordedStep): string {
  const given = args.items ?? args.ref ?? args.element ?? args.key ?? args.text ?? args.app ?? args.command ??
    args.action;
  const target = !args.items && (element?.name || element?.role || text?.line) || shown(given ?? args.window ?? "");
  return shorten(`${command} ${target}`.trim(), 90);
}

function marksOf({ element, text, points = [] }: Hit): string {
  const box = text?.box ?? element?.box;
  const { x, y, width, height } = box ? pad(box, MARK_MARGIN) : { x: 0, y: 0, width: 0, height: 0 };
  const mark = (shape: string, attributes: Record<string, unknown>): string => {
    const list = Object.entries(attributes).map(([name, value]) => `${name}="${Number(value)}"`);
    return `<${shape} class="mark" ${list.join(" ")}/>`;
  };
  const [from, to] = points;
  return [
    box ? mark("rect", { x, y, width, height, rx: MARK_MARGIN }) : "",
    ...points.map((point) => mark("circle", { cx: point.x, cy: point.y, r: DOT_RADIUS })),
    to ? mark("line", { x1: from.x, y1: from.y, x2: to.x, y2: to.y }) : "",
  ].join("");
}

function figure(caption: string, look: Look | null, marks: string, pictures: string[]): string {
  if (!look) return "";
  const index = pictures.indexOf(look.picture ?? "");
  const picture = index < 0
    ? "<p>No picture was kept.</p>"
    : `<svg role="img" aria-label="${caption}" viewBox="0 0 ${Number(look.size.width)} ${Number(look.size.height)}">` +
      `<use href="#picture-${index}"/>${marks}</svg>`;
  return `<figure tabindex="0"><figcaption>${caption}</figcaption>${picture}</figure>`;
}

function section(step: RecordedStep, number: number, atMs: number, pictures: string[]): string {
  const { hit, error, before, after } = step;
  const { window, element, text } = hit;
  const facts = [
    ["Window", window && `${quote(window.title)} (${window.class})`],
    ["Element", element && describeElement(element)],
    ["Text", text?.line],
    ...Object.entries(step.arguments).map(([key, value]) => [key, shown(value)]),
  ].flatMap(([term = "", fact]) => fact === undefined ? [] : [`<dt>${escape(term)}</dt><dd>${escape(fact)}</dd>`]);
  const block = (heading: string, content: string | null): string => {
    return content ? `<h3>${heading}</h3><pre>${escape(content)}</pre>` : "";
  };
  // A field may have been scrolled to, so that its box holds only for the picture after.
  const isFilled = step.command === "set-value";
  const marks = marksOf(hit);
  const by = step.agent === null ? "a script" : `the agent ${step.agent}`;
  return `<section id="step-${number}"><h2>${number}. ${escape(titleOf(step))}</h2>
<div class="dim">At ${seconds(atMs)}, for ${Number(step.duration_ms)} ms, by ${escape(by)}</div>
${error ? `<pre class="error">${escape(`[${error.code}] ${error.name}: ${error.message}`)}</pre>` : ""}
<div class="pictures">${figure("Before", before, isFilled ? "" : marks, pictures)}${
    figure("After", after, isFilled ? marks : "", pictures)
  }</div>
<dl>${facts.join("")}</dl>${block("Result", step.result)}${block("Changes", step.changes)}</section>`;
}

async function sourceHash(source: string): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(source));
  return `'sha256-${encodeBase64(digest)}'`;
}

export async function pageText({ name, folder, steps, started, screen, full }: Recording): Promise<string> {
  const looks = steps.flatMap(({ before, after }) => [before, after]);
  const sizes = new Map(looks.flatMap((look) => look?.picture ? [[look.picture, look.size]] : []));
  const pictures = [...sizes.keys()].filter((file) => /^\w+\.png$/.test(file) && exists(`${folder}/${file}`));
  const images = pictures.map((file, index) => {
    const size = `width="${Number(sizes.get(file)?.width)}" height="${Number(sizes.get(file)?.height)}"`;
    const data = encodeBase64(Deno.readFileSync(`${folder}/${file}`));
    return `<image id="picture-${index}" ${size} href="data:image/png;base64,${data}"/>`;
  });
  const times = steps.map(({ time }) => Date.parse(time) - Date.parse(started));
  const totalMs = steps.reduce((most, step, index) => Math.max(most, times[index] + step.duration_ms), 1);
  const links = (attributes: (step: RecordedStep, index: number) => string, inside: typeof attributes): string =>
    steps.map((step, index) => {
      const kind = step.error ? "failed" : step.kind === "look" ? "look" : "action";
      return `<a href="#step-${index + 1}" class="${kind}" ${attributes(step, index)}>${inside(step, index)}</a>`;
    }).join("\n");
  const share = (ms: number): string => `${(100 * ms / totalMs).toFixed(2)}%`;
  const track = links((step, index) => {
    return `tabindex="-1" title="${escape(titleOf(step))}" style="left:${share(times[index])};width:${
      share(step.duration_ms)
    }"`;
  }, () => "");
  const list = links(() => "", (step, index) => {
    return `<span class="dim">${index + 1}</span><span>${escape(titleOf(step))}</span>` +
      `<span class="dim">${step.error ? "failed" : seconds(step.duration_ms)}</span>`;
  });
  const about = [
    `${plural(steps.length, "step")} in ${seconds(totalMs)} on ${
      screen === null ? "a desktop" : `the screen ${screen}`
    }`,
    `${started.slice(0, 16).replace("T", " ")} UTC`,
    ...full ? ["cut short by its size cap"] : [],
  ];
  const policy = `default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src ${await sourceHash(SCRIPT)}`;
  return `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width"><title>${escape(name)} - ccdesk replay</title><style>${STYLE}</style>
<header><h1>${escape(name)}</h1><span class="dim">${escape(about.join(", "))}</span>
<span class="dim keys">Step with ← and →; B and A enlarge a picture</span><div id="track">${track}</div></header>
<nav aria-label="Steps">${list}</nav>
<main>${steps.map((step, index) => section(step, index + 1, times[index], pictures)).join("\n")}
<svg width="0" height="0" aria-hidden="true"><defs>${images.join("\n")}</defs></svg></main>
<script>${SCRIPT}</script></html>
`;
}
