// The loader's corner for a teacher's own heightmap.
import { useState } from "preact/hooks";
import type { Routes, UploadOptions } from "../net/http";
import { UploadButton } from "./files";
import type { useTask } from "./hooks";
import { Button, Choice, Message, Section } from "./widgets";

const HEIGHTMAP_SITE = "https://tangrams.github.io/heightmapper/";
const ENCODINGS = [
  { name: "", label: "Brightness", help: "Bright is high, as in most heightmaps." },
  {
    name: "terrarium",
    label: "Terrarium",
    help: "Heights packed into colours, the Terrarium way.",
  },
  {
    name: "terrain-rgb",
    label: "Terrain-RGB",
    help: "Heights packed into colours, the Terrain-RGB way.",
  },
];

const MISSING = [
  { name: "fill", label: "Fill in", help: "Gaps are filled in from the ground around them." },
  { name: "sea", label: "Level sea", help: "Gaps become a level sea." },
  {
    name: "keep",
    label: "Keep odd heights",
    help: "Only the gaps that the file declares are filled in.",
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
    <Section title="Your own landscape">
      <UploadButton
        label={uploading ? "Uploading…" : "Upload Heightmap"}
        disabled={task.busy}
        onFile={(file) => upload(file, { invert, encoding, missing })}
      />
      <p class="help">
        An image, GeoTIFF, .hgt, .asc or .r16, or a ZIP of one.{" "}
        <a href={HEIGHTMAP_SITE} target="_blank" rel="noreferrer">
          Heightmapper
        </a>{" "}
        makes them of real places.
      </p>
      <details>
        <summary>Options for the next upload</summary>
        <div class="stack">
          <Choice
            legend="How heights are stored"
            options={ENCODINGS}
            value={encoding}
            onChoose={setEncoding}
          />
          <Choice legend="Missing data" options={MISSING} value={missing} onChoose={setMissing} />
          <label class="row">
            <input type="checkbox" checked={invert} onChange={() => setInvert(!invert)} />
            Invert: dark is high
          </label>
        </div>
      </details>
      {about?.notices.map((notice) => (
        <Message key={notice} level="warning" text={notice} />
      ))}
      {about?.could_be_sea && (
        <Button
          label="Make the gaps a level sea"
          onClick={() => upload(about.file, { ...about.options, missing: "sea" }, about.name)}
        />
      )}
    </Section>
  );
}
