import "../../desktop/contract/kwin_test.ts";
