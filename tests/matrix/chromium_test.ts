import { testColumn } from "./run.ts";

testColumn("Chromium");
testColumn("MUI in Chromium");
testColumn("React Aria in Chromium");
testColumn("Select2 in Chromium");
