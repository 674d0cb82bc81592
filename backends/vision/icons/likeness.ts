import type { Pixels } from "../../types.ts";
import { backgroundIn, contrastOf, fitterOf, MIN_CONTRAST, redraw, type Template } from "./template.ts";

/** A tint weakens an icon's contrast. Past this factor it is a disabled one, or a faint likeness. */
const MAX_GAIN = 2;

/** Each primary's levels less their mean, three numbers a pixel. */
function centred({ bgrx }: Pixels): Float32Array {
  const count = bgrx.length / 4;
  const levels = new Float32Array(3 * count);
  for (let channel = 0; channel < 3; channel++) {
    let sum = 0;
    for (let at = 0; at < count; at++) sum += bgrx[4 * at + channel];
    for (let at = 0; at < count; at++) levels[3 * at + channel] = bgrx[4 * at + channel] - sum / count;
  }
  return levels;
}

function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

/** The largest mean error of any 2x2 pixels in one primary. */
function worstSpot(errors: Float32Array, width: number): number {
  const row = 3 * width;
  let worst = 0;
  for (let start = 0; start + row < errors.length; start += row) {
    for (let at = start; at < start + row - 3; at++) {
      worst = Math.max(worst, Math.abs(errors[at] + errors[at + 3] + errors[at + row] + errors[at + row + 3]));
    }
  }
  return worst / 4;
}

/**
 * Correlation ignores a tint, and sees hue because all primaries share one gain. Alone it would take zoom-in for
 * zoom-out, as they differ in a few pixels of many, so the spot that fits worst can lower the score by itself.
 */
function compare(wanted: Pixels, seen: Float32Array): number {
  const contrast = contrastOf(wanted);
  if (contrast < MIN_CONTRAST) return 0;
  const levels = centred(wanted);
  const [shared, own] = [dot(levels, seen), dot(levels, levels)];
  const gain = shared / own;
  if (gain < 1 / MAX_GAIN || gain > MAX_GAIN) return 0;
  for (let at = 0; at < levels.length; at++) levels[at] -= seen[at] / gain;
  return Math.min(shared / Math.sqrt(own * dot(seen, seen)), 1 - (worstSpot(levels, wanted.width) / contrast) ** 2);
}

/** Scores patches of the icon's size: 1 at best. Hovering may tint all of one, or only what is behind the icon. */
export function likenessTo(template: Template): (patch: Pixels) => number {
  let fit: ReturnType<typeof fitterOf> | undefined;
  return (patch) => {
    const seen = centred(patch);
    const looks = template.hasAlpha
      ? [redraw(template, backgroundIn(patch, template))]
      : [template.pixels, (fit ??= fitterOf(template))(patch)];
    return Math.max(...looks.map((look) => compare(look, seen)));
  };
}
