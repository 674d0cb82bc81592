import "../../desktop/contract/sway_test.ts";
