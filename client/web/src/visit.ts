// Starts and ends visits to rooms, with the browser's sockets, clock and memory.
import { memberKeep, memberRecall, membersForget, preferenceWrite } from "./memory";
import { type Address, addressLink, addressSocket } from "./net/address";
import type { Credentials } from "./net/connection";
import { Routes } from "./net/http";
import { socketOpen } from "./net/socket";
import { Session } from "./state/session";

const POLL_MS = 200;
const LONGEST_JOIN_CODE = 16; // Anything longer is taken for the teacher key.

export interface Visit {
  /** With the key that was used. */
  address: Address;
  session: Session;
  routes: Routes;
  /** Stops listening to the browser, once the room has refused. */
  close(): void;
}

export function visitStart(place: Address, credentials: Credentials): Visit {
  const address = { ...place, key: credentials.key };
  history.replaceState(null, "");
  const session = new Session({
    credentials,
    dial: (events) => socketOpen(addressSocket(address), events),
    now: () => performance.now(),
  });
  session.welcomed.listen(({ name, token }) =>
    memberKeep(address, { name, token, key: address.key }),
  );

  const listening = new AbortController();
  const wake = () => session.connection.wake();
  window.addEventListener("online", wake, { signal: listening.signal });
  document.addEventListener("visibilitychange", wake, { signal: listening.signal });
  const timer = setInterval(() => session.poll(), POLL_MS);
  session.poll();
  const close = () => {
    listening.abort();
    clearInterval(timer);
  };
  return { address, session, routes: new Routes(address.root, address.key), close };
}

/** Where a typed code leads. Throws if it leads nowhere. */
export async function visitFind(here: Address, code: string): Promise<Address> {
  if (code.length > LONGEST_JOIN_CODE) return { ...here, key: code };
  return { ...here, key: code, room: await new Routes(here.root).roomOfCode(code) };
}

/** Loads another room's page, which joins without asking for the nickname again. */
export function visitMove(address: Address, name: string): void {
  preferenceWrite("nickname", name);
  memberKeep(address, memberRecall(address) ?? { name, key: address.key, token: "" });
  location.assign(addressLink({ ...address, key: "" }));
}

/** Leaves nothing on a shared computer that would let its next user in. */
export function visitLeave(address: Address): void {
  membersForget(address);
  preferenceWrite("nickname", "");
  location.reload();
}
