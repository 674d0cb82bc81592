// A click changes the page, and the second of a double click would land on whatever has taken the control's place.

const DOUBLE_CLICK_MS = 600;
const SAME_PLACE_PX = 8;

export function ignoreSecondClicks(): void {
  let last: { x: number; y: number; at: number } | undefined;
  let isSecond = false;
  const filter = (event: MouseEvent): void => {
    const { type, clientX: x, clientY: y, timeStamp: at, detail } = event;
    const control = event.target instanceof Element
      ? event.target.closest("button, input[type=checkbox], label.inline")
      : null;
    if (type === "pointerdown") {
      // STOP is never held up, and twice it does the same.
      isSecond = !!last && at - last.at < DOUBLE_CLICK_MS && Math.hypot(x - last.x, y - last.y) < SAME_PLACE_PX &&
        !control?.matches(".stop");
      if (isSecond) last!.at = at;
    }
    const isByKey = type === "click" && detail === 0;
    if (isSecond && !isByKey) return event.preventDefault(), event.stopImmediatePropagation();
    if (type === "click" && control && !isByKey) last = { x, y, at };
  };
  for (const type of ["pointerdown", "pointerup", "click"] as const) addEventListener(type, filter, true);
  // A key that is held down presses each control that gets the focus.
  addEventListener(
    "keydown",
    (event) =>
      event.repeat && event.target instanceof HTMLButtonElement && event.key === "Enter" && event.preventDefault(),
    true,
  );
}
