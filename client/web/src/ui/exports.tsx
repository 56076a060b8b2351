// "Take it home": the branch in view as files, and the map as a picture or a video.

import { useState } from "preact/hooks";
import { PAPER } from "../draw/art";
import { penCreate } from "../draw/view";
import { groupsOf } from "../net/address";
import type { Routes } from "../net/http";
import type { ExportName } from "../net/lab";
import { Refused } from "../net/request";
import { TICKS_PER_SECOND } from "../net/scene";
import { say } from "../sentences";
import { sourceOf } from "../state/plot";
import type { Room } from "../state/room";
import { pngOf, save, saveDownload, useTableFormat } from "./files";
import { useTask } from "./hooks";
import { VideoDialog } from "./video";
import { Button, Message, Section } from "./widgets";

const THINNING = 10; // Tracks that are too long are offered again with this many times fewer rows.
const FILES: { name: ExportName; label: string }[] = [
  { name: "measures", label: say("export.measures") },
  { name: "tracks", label: say("export.tracks") },
  { name: "edits", label: say("export.edit_log") },
  { name: "scenario", label: say("export.scenario") },
];

const CASES = { name: "cases", label: say("export.cases") } as const;

/** The canvas is clear round the world, which many viewers would show as black. */
async function mapPicture(room: Room): Promise<Blob> {
  // Just after a seek, the new moment's ground may still be on its way.
  while (room.link.online && (room.mirror.groundToCome > 0 || room.playback.seeking))
    await new Promise(requestAnimationFrame);
  const map = room.screen?.finish();
  if (!map) throw new Error(say("export.map_not_show"));
  const pen = penCreate(map.width, map.height);
  pen.fillStyle = PAPER;
  pen.fillRect(0, 0, map.width, map.height);
  pen.drawImage(map, 0, 0);
  return pngOf(pen.canvas);
}

export function Exports({ room, routes }: { room: Room; routes: Routes }) {
  const { mirror } = room;
  const { busy, error, run } = useTask();
  const [seconds, setSeconds] = useState(1); // Between an animal's rows in the tracks.
  const [filming, setFilming] = useState(false);
  const [format, formats] = useTableFormat();
  const groups = room.lab.compare === "groups";
  const download = async (name: ExportName) => {
    const every = name === "tracks" ? seconds * TICKS_PER_SECOND : undefined;
    const { branch } = mirror.playhead;
    const table = groups ? { format, groups } : { format, branch };
    try {
      const from = groups
        ? groupsOf(mirror.welcome.room, await routes.rooms()).parent
        : mirror.welcome.room;
      await saveDownload(
        name === "scenario"
          ? routes.exported(mirror.welcome.room, name, { branch })
          : routes.exported(from, name, { ...table, every }),
      );
    } catch (failure) {
      if (!every || !(failure instanceof Refused) || !failure.tooLarge) throw failure;
      setSeconds(seconds * THINNING);
      throw new Error(say("export.tracks_too_long"));
    }
  };
  return (
    <Section title={say("export.take_it_home")}>
      {formats}
      <div class="exports">
        {(mirror.scene.features.cases.length > 0 ? [...FILES, CASES] : FILES).map(
          ({ name, label }) => (
            <Button
              key={name}
              label={label}
              disabled={busy}
              onClick={() => run(() => download(name))}
            />
          ),
        )}
        <Button
          label={say("export.picture_png")}
          disabled={busy}
          onClick={() =>
            run(async () => save(await mapPicture(room), `${sourceOf(mirror).name}.png`))
          }
        />
        <Button label={say("export.video")} onClick={() => setFilming(true)} />
      </div>
      <Message level="error" text={error} />
      <p class="help" role="status">
        {busy
          ? say("common.working")
          : `${say(groups ? "export.all_groups" : "export.of_branch")} ${say("export.tracks_every", { count: seconds })}`}
      </p>
      {filming && <VideoDialog room={room} onClose={() => setFilming(false)} />}
    </Section>
  );
}
