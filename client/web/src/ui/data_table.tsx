// A chart's numbers, for those who cannot see it or want them exactly.
import { useState } from "preact/hooks";
import { say } from "../sentences";

interface DataTableProps {
  caption: string;
  /** The first is the headings, and the first cell of each other is its own. */
  rows(): string[][];
}

export function DataTable({ caption, rows }: DataTableProps) {
  const [open, setOpen] = useState(false);
  const [headings = [], ...body] = open ? rows() : [];
  return (
    <details class="data-table" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{say("experiment.as_a_table")}</summary>
      {open && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
        <section aria-label={say("chart.table_of", { caption })} tabIndex={0}>
          <table>
            <thead>
              <tr>
                {headings.map((heading, i) => (
                  <th key={i} scope="col">
                    {heading}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {body.map(([heading, ...cells], i) => (
                <tr key={i}>
                  <th scope="row">{heading}</th>
                  {cells.map((cell, j) => (
                    <td key={j}>{cell}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </section>
      )}
    </details>
  );
}
