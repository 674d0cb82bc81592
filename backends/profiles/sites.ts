// Which sites' cookies and storage may go into a copy.
import { DeskError } from "../errors.ts";
import { quote } from "../text.ts";

const MONEY = /bank|banco|banque|sparkasse|creditunion|(^|\.)(pay|payments?|wallet|billing|checkout)\./;
const STATE =
  /(^|\.)(gov|gouv|gob|govt|go|mil|gv)\.[a-z]{2}$|\.(gov|mil)$|(^|\.)(bund\.de|admin\.ch|gc\.ca|europa\.eu|id\.me)$/;
const SIGN_IN = /^(accounts?|login|logon|signin|sso|auth|oauth|idp?|identity)\.[^.]+\./;
const BY_NAME = new RegExp(
  "(^|\\.)(paypal|stripe|wise|revolut|venmo|klarna|adyen|payoneer|coinbase|binance|kraken|chase|wellsfargo|citi|hsbc|" +
    "barclays|santander|americanexpress|capitalone|fidelity|schwab|vanguard|n26|monzo|ing|garantibbva|yapikredi|papara|" +
    "iyzico|enpara|google|gmail|youtube|live|microsoft|microsoftonline|apple|icloud|okta|auth0|onelogin|facebook|" +
    "amazon)\\.([a-z]{2,3}|com?\\.[a-z]{2})$",
);

/** Whether a session there would open money, the state's services, or other sites' doors. */
export function isGuardedSite(host: string): boolean {
  return [MONEY, STATE, SIGN_IN, BY_NAME].some((pattern) => pattern.test(host));
}

/** A site as people give it: a host, with or without a scheme, a port, a path or `www.`. */
export function parseSite(given: string): string {
  const host = URL.parse(given.includes("://") ? given : `http://${given.trim().replace(/^\*?\./, "")}`)?.hostname ??
    "";
  const site = host.replace(/^www\./, "").replace(/\.$/, "");
  const isSuffix = /^(com?|org|net|ac|edu|ne|or|gen)\.[a-z]{2}$/.test(site);
  if (site === "localhost" || /^[\w-]+(\.[\w-]+)+$/.test(site) && !isSuffix) return site;
  throw new DeskError("usage", `${quote(given)} is not one site`, { hint: "Give its host name, such as example.org." });
}

function isUnder(host: string, site: string): boolean {
  return host === site || host.endsWith(`.${site}`) && !/^[\d.]+$/.test(host);
}

/**
 * `host` starts with a dot for a cookie that goes to its subdomains too. `attributes` are Firefox's origin attributes,
 * which name the site that a third party's data was kept under.
 */
export function belongsToSites(host: string, attributes: string, sites: string[]): boolean {
  const bare = host.replace(/^\./, "");
  const partition = new URLSearchParams(attributes.replace(/^\^/, "")).get("partitionKey")?.split(",")[1]?.replace(
    ")",
    "",
  );
  if (isGuardedSite(bare) || attributes.includes("privateBrowsingId")) return false;
  if (partition !== undefined && !sites.some((site) => isUnder(site, partition))) return false;
  return sites.some((site) => isUnder(bare, site) || host.startsWith(".") && isUnder(site, bare));
}
