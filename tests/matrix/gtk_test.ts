import { testColumn } from "./run.ts";

testColumn("GTK 3");
testColumn("GTK 4");
