import { testColumn } from "./run.ts";

testColumn("Qt 5");
testColumn("Qt 6");
