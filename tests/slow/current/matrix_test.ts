import { testColumns } from "../../matrix/run.ts";

testColumns(({ toolkit }) => toolkit === "gtk4" || toolkit === "qt6");
