// What the page's address says: where the server is, which room is meant, and with which key.

export const ROOM_NAME_LENGTH = 40;
export const LONGEST_JOIN_CODE = 16; // Anything longer is taken for the teacher key.

export interface Address {
  /** The server's top level, with any proxy's prefix. It ends in a slash. */
  root: string;
  room: string;
  /** Empty if the link has none. */
  key: string;
}

export function addressParse(href: string): Address {
  const folder = new URL(".", href);
  const room = /\/r\/([^/]+)\/$/.exec(folder.pathname)?.[1];
  return {
    root: (room ? new URL("../..", folder) : folder).href,
    room: room ?? "main",
    key: new URLSearchParams(new URL(href).hash.slice(1)).get("key")?.trim() ?? "",
  };
}

export function addressLink({ root, room, key }: Address): string {
  return `${root}r/${room}/${key ? `#key=${encodeURIComponent(key)}` : ""}`;
}

export function addressSocket({ root, room }: Address): string {
  return `${root.replace(/^http/, "ws")}r/${room}/ws`;
}

/** Whether the address means "this computer", and so is of no use to anyone else. */
export function addressIsLocal({ root }: Address): boolean {
  return /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(root).hostname);
}

/** The nearest thing to `title` that can name a room. It may be empty. */
export function roomName(title: string): string {
  const plain = title
    .normalize("NFKD")
    .replace(/[\p{M}'’]/gu, "")
    .toLowerCase();
  return plain
    .replace(/[^a-z0-9_]+/g, "-")
    .replace(/^[-_]+/, "")
    .slice(0, ROOM_NAME_LENGTH)
    .replace(/-$/, "");
}

/** The first of "hills", "hills-2" and so on that no room has. */
export function freeName(wanted: string, taken: string[]): string {
  const stem = wanted.slice(0, ROOM_NAME_LENGTH - 4);
  let name = stem;
  for (let n = 2; taken.includes(name); n++) name = `${stem}-${n}`;
  return name;
}

/** A join code as the server reads it. */
export function plainCode(typed: string): string {
  return typed.toUpperCase().replace(/[\s-]/g, "");
}

/** From within a group, these are its fellows. */
export function groupsOf<Room extends { name: string; parent?: string }>(
  room: string,
  rooms: Room[],
) {
  const parent = rooms.find(({ name }) => name === room)?.parent ?? room;
  return { parent, groups: rooms.filter((each) => each.parent === parent) };
}

/** Such a key opens only its holder's rooms, so the server must say where it leads. */
export function isColleaguesKey(key: string): boolean {
  return /^C-\w{20,}$/.test(key);
}
