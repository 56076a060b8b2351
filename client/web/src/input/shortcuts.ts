// The keys that work anywhere on the page. The help lists them from this table.
import type { Room } from "../state/room";

/** What the keys do to the page round the room. */
export interface PageActions {
  showHelp(): void;
  addBookmark(): void;
  readonly projector: boolean;
  setProjector(on: boolean): void;
  focusMap(): void;
}

export interface Shortcut {
  /** As in KeyboardEvent.key, with letters in capitals. */
  keys: string[];
  /** How the keys are listed, if not one by one. */
  label?: string;
  does: string;
  /** With Ctrl, or a Mac's Command key. */
  control?: boolean;
  editorsOnly?: boolean;
  teachersOnly?: boolean;
  repeats?: boolean;
  /** `which` is the key's index. */
  run(room: Room, page: PageActions, which: number): void;
}

function escapeFrom({ toolbox, selection, presence }: Room, page: PageActions): void {
  if (toolbox.tool.kind !== "none") toolbox.drop();
  else if (presence.leader !== null) presence.follow(null);
  else if (page.projector) page.setProjector(false);
  else selection.select(null);
}

function pickSpecies(room: Room, _page: PageActions, which: number): void {
  const species = room.mirror.tables.species[which];
  if (species) room.pick({ kind: "species", name: species.name });
}

function selectNext({ selection, camera }: Room): void {
  selection.selectNext();
  if (selection.pose) camera.lookAt(selection.pose);
}

const SHORTCUTS: Shortcut[] = [
  { keys: ["?"], does: "List the shortcuts", run: (_, page) => page.showHelp() },
  { keys: ["Escape"], label: "Esc", does: "Drop the tool, or stop following", run: escapeFrom },
  {
    keys: ["Z"],
    label: "Ctrl + Z",
    does: "Undo your last change",
    control: true,
    editorsOnly: true,
    run: (room) => room.undoing.undo(),
  },
  {
    keys: ["X"],
    does: "Freeze or unfreeze the class",
    teachersOnly: true,
    run: (room) => room.freezeOrThaw(),
  },
  { keys: ["P"], does: "Pause or play", run: (room) => room.playback.pauseOrPlay() },
  {
    keys: [",", "."],
    does: "Step back or forward",
    repeats: true,
    run: (room, _, which) => room.playback.step(which ? 1 : -1),
  },
  { keys: ["L"], does: "Go live", run: (room) => room.playback.goLive() },
  { keys: ["B"], does: "Add a bookmark", editorsOnly: true, run: (_, page) => page.addBookmark() },
  {
    keys: [..."123456"],
    label: "1…6",
    does: "Pick a species",
    editorsOnly: true,
    run: pickSpecies,
  },
  {
    keys: ["E"],
    does: "Pick the eraser",
    editorsOnly: true,
    run: (room) => room.pick({ kind: "eraser" }),
  },
  {
    keys: ["[", "]"],
    does: "Shrink or grow the brush",
    editorsOnly: true,
    repeats: true,
    run: (room, _, which) => room.toolbox.notch(which ? 1 : -1),
  },
  {
    keys: ["-", "+", "="],
    label: "- +",
    does: "Zoom out or in",
    run: (room, _, which) => room.camera.zoomBy(which ? 1 : -1),
  },
  { keys: ["0"], does: "Show the whole world", run: (room) => room.camera.showAll() },
  { keys: ["N"], does: "Select the next animal", run: selectNext },
  {
    keys: ["F"],
    does: "Follow the selected animal",
    run: (room) => room.follow(!room.selection.following),
  },
  {
    keys: ["T"],
    does: "Show or hide trails",
    run: ({ lab }) => lab.choose({ trails: !lab.choices.trails }),
  },
  {
    keys: ["D"],
    does: "Show or hide density",
    run: ({ lab }) => lab.choose({ density: !lab.choices.density }),
  },
  { keys: ["M"], does: "Go to the map", run: (_, page) => page.focusMap() },
  { keys: ["V"], does: "Projector view", run: (_, page) => page.setProjector(!page.projector) },
];

export function shortcutsFor({ mirror }: Room): Shortcut[] {
  return SHORTCUTS.filter(
    ({ editorsOnly, teachersOnly }) =>
      (mirror.mayEdit || !editorsOnly) && (mirror.isTeacher || !teachersOnly),
  );
}

/** Whether the key belongs to a dialog, a box of text or a list that letters choose from. */
export function isTyping({ target }: KeyboardEvent): boolean {
  const inText = target instanceof HTMLInputElement && target.type === "text";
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
  event.preventDefault();
  if (!event.repeat || shortcut.repeats) shortcut.run(room, page, shortcut.keys.indexOf(key));
}
