// What bundle.mjs supplies besides code.

declare module "herdsim:art" {
  /** SVG text, by names such as "animals/fox-0". */
  const art: Record<string, string>;
  export default art;
}

declare module "*.woff2" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
