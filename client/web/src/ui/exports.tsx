// "Take it home": the branch in view as files, and the map as a picture.

import { useState } from "preact/hooks";
import { PAPER } from "../draw/art";
import { penCreate } from "../draw/view";
import type { Routes } from "../net/http";
import type { ExportName } from "../net/lab";
import { Refused } from "../net/request";
import { TICKS_PER_SECOND } from "../net/scene";
import { say } from "../sentences";
import type { Room } from "../state/room";
import { save } from "./files";
import { useTask } from "./hooks";
import { Button, Message, Section } from "./widgets";

const THINNING = 10; // Tracks that are too long are offered again with this many times fewer rows.
const FILES: { name: ExportName; label: string; ending: string }[] = [
  { name: "measures", label: say("export.measures_csv"), ending: "csv" },
  { name: "tracks", label: say("export.tracks_csv"), ending: "csv" },
  { name: "edits", label: say("export.edit_log_csv"), ending: "csv" },
  { name: "scenario", label: say("export.scenario"), ending: "json" },
];

/** The canvas is clear round the world, which many viewers would show as black. */
async function mapPicture(room: Room): Promise<Blob> {
  // Just after a seek, the new moment's ground may still be on its way.
  while (room.link.online && (room.mirror.groundToCome > 0 || room.playback.seeking))
    await new Promise(requestAnimationFrame);
  const map = room.screen?.finish();
  if (!map) throw new Error("The map is not on show.");
  const pen = penCreate(map.width, map.height);
  pen.fillStyle = PAPER;
  pen.fillRect(0, 0, map.width, map.height);
  pen.drawImage(map, 0, 0);
  return new Promise((resolve, reject) =>
    pen.canvas.toBlob((blob) =>
      blob ? resolve(blob) : reject(new Error("The browser could not make the picture.")),
    ),
  );
}

export function Exports({ room, routes }: { room: Room; routes: Routes }) {
  const { mirror } = room;
  const { busy, error, run } = useTask();
  const [seconds, setSeconds] = useState(1); // Between an animal's rows in the tracks.
  const stem = () => `${mirror.welcome.room}-branch-${mirror.playhead.branch}`;
  const download = async (name: ExportName, ending: string) => {
    const every = name === "tracks" ? seconds * TICKS_PER_SECOND : undefined;
    const [fileName, { branch }] = [`${stem()}-${name}.${ending}`, mirror.playhead];
    try {
      save(await routes.exported(mirror.welcome.room, name, { branch, every }), fileName);
    } catch (failure) {
      if (!every || !(failure instanceof Refused) || !failure.tooLarge) throw failure;
      setSeconds(seconds * THINNING);
      throw new Error(say("export.tracks_too_long"));
    }
  };
  return (
    <Section title={say("export.take_it_home")}>
      <div class="exports">
        {FILES.map(({ name, label, ending }) => (
          <Button
            key={name}
            label={label}
            disabled={busy}
            onClick={() => run(() => download(name, ending))}
          />
        ))}
        <Button
          label={say("export.picture_png")}
          disabled={busy}
          onClick={() => run(async () => save(await mapPicture(room), `${stem()}.png`))}
        />
      </div>
      <Message level="error" text={error} />
      <p class="help" role="status">
        {busy
          ? say("common.working")
          : `The files are of the branch in view. Tracks have each animal every ${seconds === 1 ? "second" : `${seconds} seconds`}.`}
      </p>
    </Section>
  );
}
