// Files on their way in from the user, and out to the browser's downloads.
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { freeName, roomName } from "../net/address";
import type { TableFormat } from "../net/lab";
import { preferenceRead, preferenceWrite } from "../preferences";
import { say } from "../sentences";
import { Button, Select } from "./widgets";

const SAVING_MS = 60000; // A browser may read a download's address well after the click.

export function save(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
}

/** Under the name that it came with. */
export async function saveDownload(download: Promise<File>): Promise<void> {
  const file = await download;
  save(file, file.name);
}

export function pngOf(canvas: HTMLCanvasElement): Promise<Blob> {
  return new Promise((resolve, reject) =>
    canvas.toBlob((blob) =>
      blob ? resolve(blob) : reject(new Error(say("file.browser_could_not"))),
    ),
  );
}

const FORMATS: { name: TableFormat; label: string }[] = [
  { name: "csv", label: say("file.decimal_points") },
  { name: "semicolon", label: say("file.csv_decimal_commas") },
  { name: "xlsx", label: say("file.workbook_any_spreadsheet") },
];

/** The format for tables, which the browser remembers, and the control that chooses it. */
export function useTableFormat(): [TableFormat, ComponentChildren] {
  const [format, setFormat] = useState(() => preferenceRead("tableFormat") ?? "csv");
  const choose = (name: TableFormat) => {
    preferenceWrite("tableFormat", name);
    setFormat(name);
  };
  return [
    format,
    <Select
      key="format"
      label={say("file.format_of_tables")}
      bare
      options={FORMATS}
      value={format}
      onChoose={choose}
    />,
  ];
}

interface UploadButtonProps {
  label: string;
  disabled: boolean;
  onFile(file: File): Promise<void>;
}

export function UploadButton({ label, disabled, onFile }: UploadButtonProps) {
  const picker = useRef<HTMLInputElement>(null);
  const chosen = async (input: HTMLInputElement) => {
    const file = input.files?.[0];
    if (file) await onFile(file);
    input.value = ""; // So that the same file can be chosen again.
  };
  return (
    <>
      <Button icon="upload" {...{ label, disabled }} onClick={() => picker.current?.click()} />
      <input ref={picker} type="file" hidden onChange={(event) => chosen(event.currentTarget)} />
    </>
  );
}

/** The nearest thing to a file's name that nothing has. */
export function nameForFile({ name }: File, taken: string[]): string {
  return freeName(roomName(name.replace(/\.\w+$/, "")) || "upload", taken);
}
