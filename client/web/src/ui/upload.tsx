// The loader's corner for a teacher's own heightmap.
import { useState } from "preact/hooks";
import type { Routes } from "../net/http";
import { UploadButton } from "./files";
import { useTask } from "./hooks";
import { Choice, Message, Section } from "./widgets";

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

export function Upload({
  routes,
  onUploaded,
}: {
  routes: Routes;
  onUploaded(name: string): Promise<void>;
}) {
  const [invert, setInvert] = useState(false);
  const [encoding, setEncoding] = useState("");
  const [notices, setNotices] = useState<string[]>([]);
  const { busy, error, run } = useTask();

  const upload = (file: File) =>
    run(async () => {
      setNotices([]);
      const answer = await routes.upload(file, { invert, encoding });
      await onUploaded(answer.name);
      setNotices(answer.notices);
    });
  return (
    <Section title="Your own landscape">
      <UploadButton
        label={busy ? "Uploading…" : "Upload Heightmap"}
        disabled={busy}
        onFile={upload}
      />
      <p class="help">
        PNG, JPEG, BMP or TIFF.{" "}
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
          <label class="row">
            <input type="checkbox" checked={invert} onChange={() => setInvert(!invert)} />
            Invert: dark is high
          </label>
        </div>
      </details>
      <Message level="error" text={error} />
      {notices.map((notice) => (
        <Message key={notice} level="warning" text={notice} />
      ))}
    </Section>
  );
}
