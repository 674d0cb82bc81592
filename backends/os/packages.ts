import { DeskError } from "../errors.ts";
import { findProgram } from "./programs.ts";

const MANAGERS = [
  { program: "apt-get", line: "sudo apt-get install" },
  { program: "dnf", line: "sudo dnf install" },
  { program: "pacman", line: "sudo pacman -S" },
] as const;

/** The package for each of `MANAGERS`, where it is not the program's own name. */
const PACKAGES: Record<string, [apt: string, dnf: string, pacman: string]> = {
  "Xvfb": ["xvfb", "xorg-x11-server-Xvfb", "xorg-server-xvfb"],
  "Xvnc": ["tigervnc-standalone-server", "tigervnc-server", "tigervnc"],
  "dbus-daemon": ["dbus", "dbus-daemon", "dbus"],
  "at-spi2-registryd": ["at-spi2-core", "at-spi2-core", "at-spi2-core"],
  "at-spi-bus-launcher": ["at-spi2-core", "at-spi2-core", "at-spi2-core"],
  "flock": ["util-linux", "util-linux", "util-linux"],
  "setpriv": ["util-linux", "util-linux", "util-linux"],
  "ps": ["procps", "procps-ng", "procps-ng"],
  "tesseract": ["tesseract-ocr", "tesseract", "tesseract tesseract-data-eng"],
  "wl-copy": ["wl-clipboard", "wl-clipboard", "wl-clipboard"],
  "wl-paste": ["wl-clipboard", "wl-clipboard", "wl-clipboard"],
  "xkbcomp": ["x11-xkb-utils", "xkbcomp", "xorg-xkbcomp"],
  "gsettings": ["libglib2.0-bin", "glib2", "glib2"],
  "spectacle": ["kde-spectacle", "spectacle", "spectacle"],
  "xdg-open": ["xdg-utils", "xdg-utils", "xdg-utils"],
};

function packagesFor(need: string): string[] {
  const language = need.match(/^tesseract:(.+)$/)?.[1];
  if (language === undefined) return PACKAGES[need] ?? [need, need, need];
  const debianName = language.replaceAll("_", "-");
  return [`tesseract-ocr-${debianName}`, `tesseract-langpack-${language}`, `tesseract-data-${language}`];
}

/** How to install programs, or an OCR language written as `tesseract:tur`, on this distribution. */
export function installHint(needs: string[]): string {
  const index = MANAGERS.findIndex(({ program }) => findProgram(program));
  const packages = [...new Set(needs.map((need) => packagesFor(need)[Math.max(0, index)]))].join(" ");
  return index < 0
    ? `Install it with your package manager (Debian's name: ${packages}).`
    : `Install it: ${MANAGERS[index].line} ${packages}`;
}

/** The program's path; without it, an error with the line that installs it. `purpose` reads like "OCR". */
export function requireProgram(name: string, purpose: string): string {
  const path = findProgram(name);
  if (path) return path;
  throw new DeskError("unavailable", `${purpose} needs the program ${name}, which is not installed`, {
    hint: installHint([name]),
  });
}
