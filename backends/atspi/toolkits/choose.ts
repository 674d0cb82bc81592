import { accesskit } from "./accesskit.ts";
import { chromium } from "./chromium.ts";
import { gecko } from "./gecko.ts";
import { gtk2 } from "./gtk2.ts";
import { gtk3 } from "./gtk3.ts";
import { gtk4 } from "./gtk4.ts";
import { libreoffice } from "./libreoffice.ts";
import { qt } from "./qt.ts";
import { swing } from "./swing.ts";
import type { Identity, Toolkit } from "./toolkit.ts";

export { webkit as embeddedToolkit } from "./webkit.ts";

/** The first that matches. LibreOffice may give the name of the toolkit that draws its windows. */
export function toolkitOf(app: Identity): Toolkit {
  return [libreoffice, gtk4, gtk2, qt, chromium, gecko, swing, accesskit].find((toolkit) => toolkit.matches?.(app)) ??
    gtk3;
}
