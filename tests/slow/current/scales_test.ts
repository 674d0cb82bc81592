import "../scales/mixed_test.ts";
