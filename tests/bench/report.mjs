// How a benchmark in JavaScript gives its results, in the lines that report.h describes.

export const atMost = (limit) => ({ text: `≤ ${limit}`, holds: (figure) => figure <= limit });
export const atLeast = (limit) => ({ text: `≥ ${limit}`, holds: (figure) => figure >= limit });

/** `neighbours` is the mean for each animal, if it was counted. */
export function scene(size, animals, neighbours) {
  const crowding = neighbours ? `, ${neighbours.toFixed(1)} neighbours` : "";
  return `${size} world, ${animals} animals${crowding}`;
}

export function figureText(figure) {
  return figure.toFixed(Number.isInteger(figure) || figure >= 100 ? 0 : figure < 10 ? 2 : 1);
}

/** `where` is a scene(). `target` is from atMost() or atLeast(), in the figure's unit, or left out. */
export function report(what, where, figure, unit, target) {
  const verdict = target ? [target.text, target.holds(figure) ? "met" : "missed"] : ["", ""];
  console.log([what, where, `${figureText(figure)} ${unit}`, ...verdict].join("\t"));
}

/** The value that this share of the values does not pass: 0.5 for the median, 1 for the worst. */
export function percentile(values, share) {
  return [...values].sort((a, b) => a - b)[Math.floor(share * (values.length - 1))];
}
