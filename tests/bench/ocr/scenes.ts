// Whole 1920x1080 screens, each with the labels that are truly on it. Never tune on a held-out scene.
import * as words from "./words.ts";

const QT = ["/usr/bin/python3", new URL("qt_settings.py", import.meta.url).pathname];
const COLOURS = [
  ["#111", "#fff"],
  ["#eee", "#202124"],
  ["#fff", "#1a73e8"],
  ["#999", "#f4f4f4"],
  ["#777", "#2b2b2b"],
  ["#0645ad", "#fff"],
  ["#fff", "#c62828"],
];

/** Labels in a grid of cells, going round the fonts, sizes and colours. */
function grid(texts, fonts, sizes, scale = 1) {
  const [columns, width, height] = scale === 1 ? [5, 380, 60] : [5, 190, 38];
  const cells = texts.map((text, index) => {
    const [colour, ground] = COLOURS[index % COLOURS.length];
    const size = Math.min(sizes[index % sizes.length], Math.floor(1.4 * width / text.length));
    const look = [
      `padding:3px 9px;border-radius:5px;border:1px solid ${colour}`,
      "",
      index % 4 ? "font-weight:bold" : "text-decoration:underline",
    ][index % 3];
    return {
      text,
      box: { x: index % columns * width, y: Math.floor(index / columns) * height, width, height },
      cell: `color:${colour};background:${ground};font:${size}px '${fonts[index % fonts.length]}'`,
      look,
    };
  });
  return { page: cells, scale };
}

/** Paragraphs set tight, a sentence to a line. */
function prose(sentences, fonts) {
  let y = 0;
  const cells = fonts.flatMap(([font, size], index) => {
    const [colour, ground] = COLOURS[index % 2];
    const height = Math.round(size * 1.2);
    return sentences.map((text) => ({
      text,
      box: { x: 0, y: y += height, width: 1900, height },
      cell: `color:${colour};background:${ground};font:${size}px/${height}px '${font}'`,
      look: "",
    }));
  });
  return { page: cells, scale: 1 };
}

const SIZES = [9, 10, 11, 12, 13, 14, 16, 18, 24, 32, 40];

export const SCENES = [
  { name: "gtk3-light", app: ["gtk3-widget-factory"] },
  { name: "gtk3-dark", app: ["gtk3-widget-factory"], env: { GTK_THEME: "Adwaita:dark" } },
  {
    name: "gtk3-subpixel",
    app: ["gtk3-widget-factory"],
    env: { GTK_THEME: "HighContrast" },
    settings: "gtk-font-name=Nimbus Sans 9\ngtk-xft-antialias=1\ngtk-xft-rgba=rgb",
  },
  { name: "gtk3-demo-200", app: ["gtk3-demo"], env: { GDK_SCALE: "2" }, scale: 2 },
  { name: "qt-fusion", app: [...QT, "Fusion", "9", ...words.TUNING] },
  { name: "qt-windows", app: [...QT, "Windows", "10", ...words.TUNING.slice(0, 30)] },
  { name: "xterm", terminal: words.SHELL_TUNING, options: [] },
  { name: "xterm-dark", terminal: words.SHELL_TUNING, options: ["-rv", "-fa", "DejaVu Sans Mono", "-fs", "10"] },
  { name: "page", ...grid(words.TUNING, ["DejaVu Sans", "Nimbus Sans", "Nimbus Roman", "DejaVu Sans Mono"], SIZES) },
  { name: "page-small", ...grid(words.TUNING.toReversed(), ["Nimbus Sans", "DejaVu Sans"], [9, 10, 11, 12, 13]) },
  {
    name: "page-serif",
    ...grid(words.TUNING, ["URW Bookman", "DejaVu Serif", "Nimbus Sans Narrow"], SIZES.toReversed()),
  },
  { name: "page-200", ...grid(words.TUNING, ["Nimbus Sans", "DejaVu Serif"], [9, 11, 13, 16, 24], 2) },
  { name: "page-turkish", ...grid(words.TURKISH_TUNING, ["DejaVu Sans", "Nimbus Sans"], SIZES), lang: "eng+tur" },
  {
    name: "prose",
    ...prose(words.PROSE_TUNING, [["Nimbus Sans", 13], ["DejaVu Sans", 11], ["Nimbus Roman", 16], [
      "DejaVu Serif",
      14,
    ]]),
  },
  ...[
    { name: "gtk3-demo-contrast", app: ["gtk3-demo"], env: { GTK_THEME: "HighContrastInverse" } },
    {
      name: "zenity-dark",
      app: ["zenity", "--list", "--height=900", "--column=Action", ...words.HELD_OUT.slice(0, 30)],
      env: { GTK_THEME: "Adwaita:dark" },
    },
    { name: "mousepad", app: ["mousepad", "--preferences"] },
    { name: "qt-large", app: [...QT, "Fusion", "13", ...words.HELD_OUT.toReversed()] },
    { name: "xterm-other", terminal: words.SHELL_HELD_OUT, options: ["-fa", "DejaVu Sans Mono", "-fs", "12"] },
    { name: "page-other", ...grid(words.HELD_OUT, ["Nimbus Sans", "P052", "DejaVu Sans", "URW Gothic"], SIZES) },
    {
      name: "page-other-small",
      ...grid(words.HELD_OUT.toReversed(), ["DejaVu Sans", "Nimbus Sans", "C059"], [9, 10, 11, 12]),
    },
    { name: "page-other-200", ...grid(words.HELD_OUT.slice(0, 30), ["DejaVu Sans", "C059"], [9, 12, 14, 20], 2) },
    {
      name: "page-other-turkish",
      ...grid(words.TURKISH_HELD_OUT, ["Nimbus Sans", "DejaVu Sans"], SIZES),
      lang: "eng+tur",
    },
    { name: "prose-other", ...prose(words.PROSE_HELD_OUT, [["DejaVu Sans", 13], ["Nimbus Sans", 14], ["P052", 15]]) },
  ].map((scene) => ({ ...scene, heldOut: true })),
];
