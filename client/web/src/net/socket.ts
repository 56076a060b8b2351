// The browser's WebSocket, in the form that a Connection takes.
import type { Socket, SocketEvents } from "./connection";
import { SUBPROTOCOL } from "./protocol.gen";

export function socketOpen(url: string, events: SocketEvents): Socket {
  const socket = new WebSocket(url, SUBPROTOCOL);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => events.opened();
  socket.onmessage = ({ data }) => events.received(new Uint8Array(data));
  socket.onclose = () => events.closed();
  return socket;
}
