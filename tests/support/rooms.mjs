// The teacher's routes for a server's rooms.
import assert from "node:assert/strict";
import { EMPTY } from "./scenes.mjs";

export const POST = { method: "POST" };
export const DELETE = { method: "DELETE" };

/** Asks for a path under /rooms, and resolves to the body. Without a `status`, it must succeed. */
export async function manage(server, path, options, status) {
  const response = await server.fetch(`/rooms${path}`, { key: server.teacherKey, ...options });
  const body = await response.json();
  assert.ok(
    status ? response.status === status : response.ok,
    `${response.status} ${body.message}`,
  );
  return body;
}

export const listRooms = async (server) => (await manage(server, "")).rooms;

/** Those that are archived are in brackets. */
export const roomNames = async (server) =>
  (await listRooms(server)).map((it) => (it.archived ? `(${it.name})` : it.name));

export const makeRoom = (server, name, scenario = EMPTY) =>
  manage(server, "", { json: { name, ...scenario } });

export const renameRoom = (server, room, name) =>
  manage(server, `/${room}/rename`, { json: { name } });

export const makeGroups = async (server, room, count, more) =>
  (await manage(server, `/${room}/groups`, { json: { count, ...more } })).rooms;
