import { testColumn } from "./run.ts";

testColumn("Swing");
