import * as arg from "../kit/args.ts";

const assignments = arg.list("Give a variable its value", "NAME=VALUE");

export const varArg: arg.Arg<string[]> = arg.withDefault(
  arg.custom(assignments.info, "a list of NAME=VALUE", (given) => {
    // Models send an object.
    const isObject = typeof given === "object" && given !== null && !Array.isArray(given);
    return assignments.schema().safeParse(isObject ? Object.entries(given).map((pair) => pair.join("=")) : given).data;
  }),
  [],
);
