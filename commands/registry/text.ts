import type { Registry } from "../kit/define.ts";

export const commands: Registry = {};
