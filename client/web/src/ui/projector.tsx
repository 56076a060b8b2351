// What stands beside the map in the projector view: one chart and the join code, both large.
import { useState } from "preact/hooks";
import type { Routes } from "../net/http";
import { say } from "../sentences";
import { rowsOnOffer } from "../state/measure_rows";
import { commonTick, figureLabel, lineValueAt, spanOf } from "../state/plot";
import type { Room } from "../state/room";
import { Graph } from "./graph";
import { useWatch } from "./hooks";
import { Invitation, type InviteProps } from "./invite";
import { useLines } from "./measure_tab";
import { Button, Select } from "./widgets";

const LINES_IN_A_SCREEN = 400; // Of a small chart's pixels, from the top to the bottom.

interface Props {
  invite: InviteProps;
  routes: Routes;
  /** Null until there is a picture. */
  room: Room | null;
  onLeave(): void;
}

/** The first of the Measure tab's. */
function ProjectedChart({ routes, room }: { routes: Routes; room: Room }) {
  const { lab, mirror } = room;
  const lines = useLines(room, routes);
  const all = lines.map(({ measures }) => measures);
  const span = spanOf(all);
  const tick = useWatch(mirror.framed, () =>
    commonTick(all, Math.min(mirror.playhead.tick, lab.own?.head ?? span[1])),
  );
  const [measure, ...others] = lab.choices.charts;
  const rows = rowsOnOffer(all[0]?.measures ?? [], mirror.tables, [measure]);
  const row = rows.find(({ name }) => name === measure) ?? rows[0];
  if (!row) return null;
  return (
    <section class="card chart" aria-label={row.label}>
      <Select
        label={say("room.measure")}
        bare
        options={mirror.rules.limited ? [row] : rows}
        value={row.name}
        onChoose={(name) => lab.choose({ charts: [name, ...others] })}
      />
      <Graph {...{ row, lines, span }} scale={Math.max(innerHeight / LINES_IN_A_SCREEN, 1)}>
        {lab.own && (
          <div
            class="future"
            style={{ left: `${(100 * (tick - span[0])) / (span[1] - span[0])}%` }}
          />
        )}
      </Graph>
      <ul class="figures">
        {lines.map((line) => (
          <li key={line.label} class={line.dashed ? "dashed" : undefined}>
            <span class="stroke" style={{ "--colour": line.colour }} />
            <bdi>{line.label}</bdi> <b>{figureLabel(lineValueAt(line, row.name, tick), row)}</b>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Projector({ invite, routes, room, onLeave }: Props) {
  const [inviting, setInviting] = useState(true);
  const [charting, setCharting] = useState(true);
  const fillScreen = () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
  return (
    <div class="projector">
      <div class="card row">
        <Button
          look="icon"
          icon="qr"
          label={say("map.show_the_join_code")}
          first
          pressed={inviting}
          onClick={() => setInviting(!inviting)}
        />
        <Button
          look="icon"
          icon="chart"
          label={say("map.show_a_chart")}
          pressed={charting}
          onClick={() => setCharting(!charting)}
        />
        {document.fullscreenEnabled && (
          <Button look="icon" icon="fit" label={say("common.full_screen")} onClick={fillScreen} />
        )}
        <Button
          look="icon"
          icon="close"
          label={say("map.leave_the_projector_view")}
          onClick={onLeave}
        />
      </div>
      {inviting && (
        <div class="card">
          <Invitation {...invite} />
        </div>
      )}
      {charting && room && <ProjectedChart {...{ routes, room }} />}
    </div>
  );
}
