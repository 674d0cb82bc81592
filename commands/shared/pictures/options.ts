// Arguments for finding icons and colours, apart from the finders so that a command loads those only when it needs them.
import type { Colour } from "../../../backends/vision/pixels.ts";
import * as arg from "../../kit/args.ts";

function readColour(given: unknown): Colour | undefined {
  const digits = typeof given === "string" ? given.trim().match(/^#?([\da-f]{3}|[\da-f]{6})$/i)?.[1] : undefined;
  return digits === undefined ? undefined : parseInt(digits.length === 3 ? digits.replace(/./g, "$&$&") : digits, 16);
}

export function colourArg(description: string): arg.Arg<number | undefined> {
  const info = { type: "string", description, placeholder: "#RRGGBB" } as const;
  return arg.optional(arg.custom(info, "a colour such as #ff8800", readColour));
}

export const pixelOptions = {
  icon: arg.optional(arg.text("A saved icon's name, or a PNG file", "NAME")),
  threshold: arg.optional(arg.number("The least score of an icon: 0.95 by default, 1 for exact", { min: 0.5, max: 1 })),
  color: colourArg("A colour"),
  tolerance: arg.withDefault(arg.integer("How far red, green and blue may each be off", { min: 0, max: 255 }), 10),
};
