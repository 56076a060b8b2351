// The loader's corner for a teacher's own heightmap.

import { useState } from "preact/hooks";
import type { Routes, UploadOptions } from "../net/http";
import { say } from "../sentences";
import { UploadButton } from "./files";
import type { useTask } from "./hooks";
import { Button, Choice, Message, Section } from "./widgets";

const HEIGHTMAP_SITE = "https://tangrams.github.io/heightmapper/";
const ENCODINGS = [
  { name: "", label: say("loader.brightness"), help: say("loader.brightness_help") },
  {
    name: "terrarium",
    label: "Terrarium",
    help: say("loader.terrarium_help"),
  },
  {
    name: "terrain-rgb",
    label: "Terrain-RGB",
    help: say("loader.terrain_rgb_help"),
  },
];

const MISSING = [
  { name: "fill", label: say("loader.fill_in"), help: say("loader.fill_in_help") },
  { name: "sea", label: say("loader.level_sea"), help: say("loader.level_sea_help") },
  {
    name: "keep",
    label: say("loader.keep_odd_heights"),
    help: say("loader.keep_odd_heights_help"),
  },
];

interface UploadProps {
  routes: Routes;
  /** The terrain on show. What was said of an upload is shown only beside it. */
  shown: string | undefined;
  /** The loader's own, so that it starts no room meanwhile. */
  task: ReturnType<typeof useTask>;
  onUploaded(name: string): Promise<void>;
}

export function Upload({ routes, shown, task, onUploaded }: UploadProps) {
  const [invert, setInvert] = useState(false);
  const [encoding, setEncoding] = useState("");
  const [missing, setMissing] = useState("fill");
  const [uploading, setUploading] = useState(false);
  const [last, setLast] = useState<{
    file: File;
    options: UploadOptions;
    name: string;
    notices: string[];
    could_be_sea: boolean;
  }>();

  const upload = (file: File, options: UploadOptions, replaces?: string) =>
    task.run(async () => {
      setLast(undefined);
      setUploading(true);
      try {
        if (replaces) await routes.deleteTerrain(replaces);
        const answer = await routes.upload(file, options);
        await onUploaded(answer.name);
        setLast({ ...answer, file, options });
      } finally {
        setUploading(false);
      }
    });
  const about = last?.name === shown ? last : undefined;
  return (
    <Section title={say("loader.your_own_landscape")}>
      <UploadButton
        label={uploading ? say("loader.uploading") : say("loader.upload_heightmap")}
        disabled={task.busy}
        onFile={(file) => upload(file, { invert, encoding, missing })}
      />
      <p class="help">
        {say("loader.formats")}{" "}
        <a href={HEIGHTMAP_SITE} target="_blank" rel="noreferrer">
          Heightmapper
        </a>{" "}
        {say("loader.heightmapper_help")}
      </p>
      <details>
        <summary>{say("loader.upload_options")}</summary>
        <div class="stack">
          <Choice
            legend={say("loader.how_heights_are_stored")}
            options={ENCODINGS}
            value={encoding}
            onChoose={setEncoding}
          />
          <Choice
            legend={say("loader.missing_data")}
            options={MISSING}
            value={missing}
            onChoose={setMissing}
          />
          <label class="row">
            <input type="checkbox" checked={invert} onChange={() => setInvert(!invert)} />
            {say("loader.invert")}
          </label>
        </div>
      </details>
      {about?.notices.map((notice) => (
        <Message key={notice} level="warning" text={notice} />
      ))}
      {about?.could_be_sea && (
        <Button
          label={say("loader.gaps_to_sea")}
          onClick={() => upload(about.file, { ...about.options, missing: "sea" }, about.name)}
        />
      )}
    </Section>
  );
}
