// Shows a scene, and gives its screen as a PNG with the labels that are on it.
import { startDesktop } from "../../support/desktop.ts";
import { eventually, PYTHON, ROOT } from "../../support/sandbox.ts";

export const SCREEN = { x: 0, y: 0, width: 1920, height: 1080 };

const CHROMIUM = [
  "chromium",
  ...Deno.uid() === 0 ? ["--no-sandbox"] : [],
  ..."headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update disable-sync"
    .split(" ").map((flag) => `--${flag}`),
];

async function capturePage(desktop, { page, scale }, path) {
  const html = page.map(({ text, box, cell, look }) =>
    `<div style="position:absolute;display:flex;align-items:center;box-sizing:border-box;padding-left:12px;` +
    `white-space:pre;left:${box.x}px;top:${box.y}px;width:${box.width}px;height:${box.height}px;${cell}">` +
    `<span style="${look}">${text.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</span></div>`
  );
  await desktop.witness([
    ...CHROMIUM,
    `--user-data-dir=${desktop.dir}/chromium`,
    `--force-device-scale-factor=${scale}`,
    `--window-size=${SCREEN.width / scale},${SCREEN.height / scale}`,
    `--screenshot=${path}`,
    `file://${desktop.write("page.html", `<meta charset="utf-8">${html.join("")}`)}`,
  ]);
  const scaled = (box) => Object.fromEntries(Object.entries(box).map(([side, value]) => [side, value * scale]));
  return page.map(({ text, box }) => ({ text, box: scaled(box) }));
}

async function untilStill(desktop) {
  let before;
  await eventually(async () => {
    const [last, now] = [
      before,
      before = await desktop.witness(["import", "-window", "root", "-format", "%#", "info:"]),
    ];
    return last === now;
  });
}

async function showTerminal(desktop, { terminal, options }) {
  const script = 'printf "%s\\n" "$@"; touch printed; exec cat';
  desktop.spawn(["xterm", ...options, "-e", "sh", "-c", script, "sh", ...terminal]);
  await eventually(() => Deno.statSync(`${desktop.dir}/printed`));
  await untilStill(desktop);
  return terminal.map((text) => ({ text, box: SCREEN }));
}

async function showApp(desktop, { app, env, settings = "", scale = 1 }) {
  desktop.write("home/.config/gtk-3.0/settings.ini", `[Settings]\n${settings}\n`);
  desktop.spawn(app, { env });
  return JSON.parse(await desktop.witness([PYTHON, `${ROOT}/tests/bench/ocr/labels.py`, String(scale)]));
}

export async function capture(scene, path) {
  await using desktop = await startDesktop({ size: `${SCREEN.width}x${SCREEN.height}` });
  if (scene.page) return await capturePage(desktop, scene, path);
  const labels = await (scene.terminal ? showTerminal : showApp)(desktop, scene);
  await desktop.witness(["import", "-window", "root", path]);
  return labels;
}
