// The browser's WebSocket, in the form that a Connection takes.
import type { Socket, SocketEvents } from "./connection";
import { SUBPROTOCOL } from "./protocol.gen";

const HEALTH_MS = 3000;

// Chromium holds a new socket back for up to five seconds if many are being opened, as they are
// for the overview of groups. Taking turns is far quicker.
let lastTurn: Promise<unknown> = Promise.resolve();

/**
 * Firefox makes each try wait longer after a failed one, up to a minute. So once a try has failed,
 * no socket is opened until a plain request to `health` is answered.
 */
export function socketDialler(url: string, health: string): (events: SocketEvents) => Socket {
  let down = false;
  const answers = async () =>
    !down ||
    (await fetch(health, { cache: "no-store", signal: AbortSignal.timeout(HEALTH_MS) })).status <
      502;
  return (events) => {
    const ready = answers();
    down = true;
    return socketOpen(url, ready, {
      ...events,
      opened() {
        down = false;
        events.opened();
      },
    });
  };
}

function socketOpen(url: string, ready: Promise<boolean>, events: SocketEvents): Socket {
  let socket: WebSocket | undefined;
  let wanted = true;
  const open = (done: () => void) => {
    if (!wanted) return done();
    socket = new WebSocket(url, SUBPROTOCOL);
    socket.binaryType = "arraybuffer";
    socket.addEventListener("open", done);
    socket.addEventListener("close", done);
    socket.onopen = () => events.opened();
    socket.onmessage = ({ data }) =>
      events.received(typeof data === "string" ? new Uint8Array() : new Uint8Array(data));
    socket.onclose = () => events.closed();
  };
  const takeTurn = () => {
    lastTurn = lastTurn.then(() => new Promise<void>(open)).catch(() => events.closed());
  };
  ready.then((up) => (up ? takeTurn() : events.closed()), events.closed);
  return {
    send: (bytes) => socket?.readyState === WebSocket.OPEN && socket.send(bytes),
    close: () => {
      wanted = false;
      socket?.close();
    },
  };
}
