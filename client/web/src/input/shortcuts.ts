// The keys that work anywhere on the page. They are listed in assets/controls.json.
import { shortcuts } from "../../../../assets/controls.json";
import { preferenceRead } from "../preferences";
import type { Room } from "../state/room";

/** What the keys do to the page round the room. */
export interface PageActions {
  showHelp(): void;
  addBookmark(): void;
  readonly projector: boolean;
  setProjector(on: boolean): void;
  focusMap(): void;
  describeMap(): void;
}

/** `which` is the key's place among the shortcut's. */
type Run = (room: Room, page: PageActions, which: number) => void;

function escapeFrom({ toolbox, selection, presence, steering }: Room, page: PageActions): void {
  if (toolbox.tool.kind !== "none") toolbox.drop();
  else if (steering.active) steering.release();
  else if (presence.leader !== null) presence.follow(null);
  else if (page.projector) page.setProjector(false);
  else selection.select(null);
}

function pickSpecies(room: Room, _page: PageActions, which: number): void {
  const species = room.mirror.tables.listed[which];
  if (species) room.pick({ kind: "species", name: species.name });
}

function selectNext({ selection, camera }: Room): void {
  selection.selectNext();
  if (selection.pose) camera.lookAt(selection.pose);
}

const RUNS: Record<string, Run> = {
  help: (_, page) => page.showHelp(),
  escape: escapeFrom,
  undo: (room) => room.undoing.undo(),
  freeze: (room) => room.freezeOrThaw(),
  pause: (room) => room.playback.pauseOrPlay(),
  step: (room, _, which) => room.playback.step(which ? 1 : -1),
  live: (room) => room.playback.goLive(),
  bookmark: (_, page) => page.addBookmark(),
  species: pickSpecies,
  eraser: (room) => room.pick({ kind: "eraser" }),
  brush: (room, _, which) => room.toolbox.notch(which ? 1 : -1),
  zoom: (room, _, which) => room.camera.zoomBy(which ? 1 : -1),
  show_all: (room) => room.camera.showAll(),
  next: selectNext,
  follow: (room) => room.follow(!room.selection.following),
  steer: (room) => room.steering.toggle(),
  mine: ({ mirror: { ownership } }) => ownership.show(!ownership.shown),
  trails: ({ lab }) => lab.choose({ trails: !lab.choices.trails }),
  density: ({ lab }) => lab.choose({ density: !lab.choices.density }),
  map: (_, page) => page.focusMap(),
  describe: (_, page) => page.describeMap(),
  projector: (_, page) => page.setProjector(!page.projector),
};

/** Their keys are as in KeyboardEvent.key, with letters in capitals. */
export function shortcutsFor({ mirror }: Room) {
  return shortcuts.filter(
    ({ role }) => !role || (role === "teacher" ? mirror.isTeacher : mirror.mayEdit),
  );
}

/** Whether the key belongs to a dialog, a box of text or a list that letters choose from. */
export function isTyping({ target }: KeyboardEvent): boolean {
  const inText =
    target instanceof HTMLTextAreaElement ||
    (target instanceof HTMLInputElement && target.type === "text");
  const inList = target instanceof HTMLSelectElement;
  return inText || inList || document.querySelector("dialog[open]") !== null;
}

export function shortcutRun(event: KeyboardEvent, room: Room, page: PageActions): void {
  // AltGr, which many keyboards need for brackets, may arrive as Ctrl with Alt.
  const held = event.metaKey || (event.ctrlKey && !event.altKey);
  if (isTyping(event) || (held && event.shiftKey)) return; // Ctrl + Shift + Z is no undo.
  // On a keyboard with no Latin letters, Ctrl goes with the key that is in the letter's place.
  const typed = held && event.key > "~" ? event.code.replace("Key", "") : event.key;
  const key = typed.length === 1 ? typed.toUpperCase() : typed;
  const shortcut = shortcutsFor(room).find(
    ({ keys, control = false }) => control === held && keys.includes(key),
  );
  if (!shortcut || (event.altKey && /^[A-Z0-9]$/.test(key))) return;
  if (!held && key.length === 1 && preferenceRead("noShortcuts")) return;
  event.preventDefault();
  if (!event.repeat || shortcut.repeats)
    RUNS[shortcut.name](room, page, shortcut.keys.indexOf(key));
}
