// How numbers and messages read in the panels and on the map.

/** Such as "40°", "1.5×" or "18 px/s". */
export function valueLabel(value: number, unit: string): string {
  return `${Number(value.toFixed(2))}${/^[a-z]/i.test(unit) ? " " : ""}${unit}`;
}

/** The server's messages also serve scripts, and may lack a capital or a full stop. */
export function sentence(message: string): string {
  return message.charAt(0).toUpperCase() + message.slice(1) + (/[.?!]$/.test(message) ? "" : ".");
}

export function bytesLabel(bytes: number): string {
  const megabytes = bytes / 2 ** 20;
  return `${megabytes < 10 ? Math.max(megabytes, 0.1).toFixed(1) : Math.round(megabytes)} MB`;
}
