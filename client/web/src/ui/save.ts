// Hands a file to the browser's downloads.

const SAVING_MS = 60000; // A browser may read a download's address well after the click.

export function save(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
}
