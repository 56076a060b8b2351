// Small images for tests to import.

/** A BMP file. `colourAt(x, y)` gives [red, green, blue], and `width` is a multiple of 4. */
export function bitmap(width, height, colourAt) {
  const header = 54;
  const file = Buffer.alloc(header + 3 * width * height);
  file.write("BM");
  [file.length, 0, header, 40, width, height, (24 << 16) | 1].forEach((value, index) => {
    file.writeUInt32LE(value, 2 + 4 * index);
  });
  for (let at = 0; at < width * height; at++) {
    const [red, green, blue] = colourAt(at % width, height - 1 - Math.floor(at / width));
    file.set([blue, green, red], header + 3 * at);
  }
  return file;
}

/** An ESRI grid of a round hill, with no data all round it. */
export function islandGrid(side = 64) {
  const heightAt = (x, y) => Math.round(240 - 10 * Math.hypot(x - side / 2, y - side / 2));
  const along = Array.from({ length: side }, (_, i) => i);
  const rows = along.map((y) =>
    along.map((x) => (heightAt(x, y) > 0 ? heightAt(x, y) : -9999)).join(" "),
  );
  const header = `ncols ${side}\nnrows ${side}\nxllcorner 0\nyllcorner 0\ncellsize 30\nNODATA_value -9999`;
  return `${header}\n${rows.join("\n")}\n`;
}
