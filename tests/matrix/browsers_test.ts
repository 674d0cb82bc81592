import { testColumns } from "./run.ts";

testColumns(({ toolkit, isSlow }) => !isSlow && (toolkit === "chromium" || toolkit === "firefox"));
