/*! HerdSim, MIT licence. Includes Preact (MIT, © Jason Miller), uPlot (MIT, © Leon Sorokin),
 * d3-array (ISC, © Mike Bostock), TWGL (MIT, © Gregg Tavares),
 * uqr (MIT, © Project Nayuki and Anthony Fu), @msgpack/msgpack (ISC, © The MessagePack Community)
 * and the Nunito typeface (SIL Open Font License 1.1, © The Nunito Project Authors). */
import { render } from "preact";
import { artLoad } from "./draw/art";
import { languageLoad } from "./language_choice";
import { addressParse } from "./net/address";

const address = addressParse(location.href);
address.key ||= history.state?.key ?? "";

// A link that differs only in its key does not load the page again by itself.
window.addEventListener("hashchange", () => addressParse(location.href).key && location.reload());
// The key must not stay where a projector, a bookmark or a copied address would give it away.
// Until it has been used, the tab's history keeps it out of sight, in case of a reload.
history.replaceState({ key: address.key }, "", location.pathname + location.search);

void Promise.all([artLoad(), languageLoad(address.root)]).then(async ([pictures]) => {
  const { App } = await import("./ui/app"); // Only now, as its modules have words in their constants.
  render(
    <App address={address} pictures={pictures} />,
    document.getElementById("app") as HTMLElement,
  );
});
