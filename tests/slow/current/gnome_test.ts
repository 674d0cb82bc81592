import "../../desktop/contract/gnome_test.ts";
