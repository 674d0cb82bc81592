import { testColumns } from "../../matrix/run.ts";

testColumns(({ isSlow }) => isSlow);
