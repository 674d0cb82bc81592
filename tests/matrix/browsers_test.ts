import { testColumn } from "./run.ts";

testColumn("chromium");
testColumn("firefox");
