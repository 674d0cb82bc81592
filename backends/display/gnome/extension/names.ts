export const UUID = "ccdesk@ccdesk.local";
/** Also the name of its interface. */
export const BUS_NAME = "local.ccdesk.Shell";
export const OBJECT_PATH = "/local/ccdesk/Shell";
/** Raised when a method changes: the Shell runs the old code until the next login. */
export const PROTOCOL = 1;
