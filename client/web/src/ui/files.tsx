// Files on their way in from the user, and out to the browser's downloads.
import { useRef } from "preact/hooks";
import { freeName, roomName } from "../net/address";
import { Button } from "./widgets";

const SAVING_MS = 60000; // A browser may read a download's address well after the click.

export function save(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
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
