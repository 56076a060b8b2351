// The browser's WebSocket, in the form that a Connection takes.
import type { Socket, SocketEvents } from "./connection";
import { SUBPROTOCOL } from "./protocol.gen";

// Chromium holds a new socket back for up to five seconds if many are being opened, as they are
// for the overview of groups. Taking turns is far quicker.
let lastTurn: Promise<unknown> = Promise.resolve();

export function socketOpen(url: string, events: SocketEvents): Socket {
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
  lastTurn = lastTurn.then(() => new Promise<void>(open)).catch(() => events.closed());
  return {
    send: (bytes) => socket?.readyState === WebSocket.OPEN && socket.send(bytes),
    close: () => {
      wanted = false;
      socket?.close();
    },
  };
}
