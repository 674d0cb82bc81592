import { testColumn } from "./run.ts";

testColumn("Firefox");
testColumn("MUI in Firefox");
testColumn("React Aria in Firefox");
testColumn("Select2 in Firefox");
