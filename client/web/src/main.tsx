/*! HerdSim, MIT licence. Includes Preact (MIT, © Jason Miller), uqr (MIT, © Project Nayuki and
 * Anthony Fu), @msgpack/msgpack (ISC, © The MessagePack Community) and the Nunito typeface
 * (SIL Open Font License 1.1, © The Nunito Project Authors). */
import { render } from "preact";
import { artLoad } from "./draw/art";
import { addressParse } from "./net/address";
import { App } from "./ui/app";

const address = addressParse(location.href);

// A link that differs only in its key does not load the page again by itself.
window.addEventListener("hashchange", () => addressParse(location.href).key && location.reload());
// The key must not stay where a projector, a bookmark or a copied address would give it away.
if (location.hash) history.replaceState(null, "", location.pathname + location.search);

void artLoad().then((pictures) => {
  render(
    <App address={address} pictures={pictures} />,
    document.getElementById("app") as HTMLElement,
  );
});
