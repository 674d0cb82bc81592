// The replay page's style and script. Neither holds anything that was recorded.

export const STYLE = `
:root { color-scheme: light dark; --mark: #e11d74; --bad: light-dark(#c4281c, #ff9d9d); --accent: #2f6feb;
  --line: color-mix(in srgb, CanvasText 15%, Canvas); --soft: color-mix(in srgb, CanvasText 5%, Canvas);
  --dim: color-mix(in srgb, CanvasText 62%, Canvas) }
* { box-sizing: border-box }
body { margin: 0; height: 100vh; display: grid; grid-template: auto 1fr / minmax(12rem, 19rem) 1fr;
  font: 14px/1.45 system-ui, sans-serif }
header { grid-column: 1 / -1; padding: .7rem 1rem; border-bottom: 1px solid var(--line) }
h1 { display: inline; margin: 0 .7rem 0 0; font-size: 1.15rem }
h2 { margin: 0; font-size: 1.1rem; overflow-wrap: anywhere }
h3 { margin: .9rem 0 .25rem; font-size: .8rem; color: var(--dim) }
.dim, figcaption, dt { color: var(--dim) }
.keys { float: right }
#track { position: relative; height: 12px; margin-top: .5rem; background: var(--soft) }
#track a { position: absolute; height: 100%; min-width: 4px; border-radius: 2px; background: var(--accent); opacity: .45 }
#track a.look { background: var(--dim) }
#track a.failed { background: var(--bad) }
#track a[aria-current] { opacity: 1 }
nav, main { overflow: auto; min-width: 0 }
nav { border-right: 1px solid var(--line) }
nav a { display: grid; grid-template-columns: 1.7rem 1fr auto; gap: .3rem; padding: .35rem .7rem; color: inherit;
  text-decoration: none; border-left: 3px solid transparent }
nav a span { overflow: hidden; white-space: nowrap; text-overflow: ellipsis }
nav a[aria-current] { background: var(--soft); border-color: var(--accent) }
nav a.look { color: var(--dim) }
nav a.failed, .error { color: var(--bad) }
main { padding: 1rem; scroll-padding: 1rem }
.pictures { display: grid; grid-template-columns: 1fr 1fr; gap: .7rem; margin-top: .7rem }
figure { margin: 0; cursor: zoom-in }
figure.large { grid-column: 1 / -1; cursor: zoom-out }
figure svg { display: block; width: 100%; border: 1px solid var(--line) }
.mark { fill: none; stroke: var(--mark); stroke-width: 2.5px; vector-effect: non-scaling-stroke }
pre { margin: 0; padding: .5rem .7rem; background: var(--soft); white-space: pre-wrap; overflow-wrap: anywhere }
dl { display: grid; grid-template-columns: auto 1fr; gap: .1rem 1rem; margin: .8rem 0 0 }
dd { margin: 0; white-space: pre-wrap; overflow-wrap: anywhere }
@media (max-width: 640px) {
  body { grid-template: auto auto 1fr / 1fr }
  nav { max-height: 25vh; border-right: 0; border-bottom: 1px solid var(--line) }
  .pictures { grid-template-columns: 1fr }
  .keys { display: none }
}
`;

export const SCRIPT = `
const steps = [...document.querySelectorAll("section")];
let current = 0;
function show(index) {
  current = Math.max(0, Math.min(steps.length - 1, index));
  steps.forEach((step, each) => step.hidden = each !== current);
  for (const link of document.querySelectorAll("a")) {
    if (link.hash === "#" + steps[current].id) link.setAttribute("aria-current", "step");
    else link.removeAttribute("aria-current");
  }
  document.querySelector("nav [aria-current]")?.scrollIntoView({ block: "nearest" });
}
const showLinked = () => show(steps.findIndex((step) => "#" + step.id === location.hash));
addEventListener("hashchange", showLinked);
function enlarge(figure) {
  if (!figure) return;
  figure.classList.toggle("large");
  figure.scrollIntoView({ block: "nearest" });
}
addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.altKey || event.metaKey || !steps.length) return;
  const [main, figures] = [document.querySelector("main"), steps[current].querySelectorAll("figure")];
  const pages = { PageDown: 1, PageUp: -1 }[event.key];
  const figure = { b: figures[0], a: figures[figures.length - 1], Enter: event.target.closest("figure") }[event.key];
  if (pages || figure) event.preventDefault();
  if (pages) main.scrollBy(0, pages * 0.9 * main.clientHeight);
  enlarge(figure);
  const by = { ArrowRight: 1, ArrowDown: 1, j: 1, ArrowLeft: -1, ArrowUp: -1, k: -1, Home: -Infinity, End: Infinity };
  if (!Object.hasOwn(by, event.key)) return;
  event.preventDefault();
  show(current + by[event.key]);
  history.replaceState(null, "", "#" + steps[current].id);
});
addEventListener("click", (event) => enlarge(event.target.closest("figure")));
showLinked();
`;
