// The controls of a world that has genes: which traits are heritable, and their histograms.
import { max, sum } from "d3-array";
import { colours } from "../../../../assets/controls.json";
import { numberText } from "../language";
import { BINS_TO_1, type Bins, type Histogram } from "../net/features";
import { say } from "../sentences";
import { binsOnShow, coatsOf, geneNumber, genesInUse, geneValue } from "../state/genes";
import { valueLabel } from "../state/labels";
import type { Mirror } from "../state/mirror";
import type { Room } from "../state/room";
import { DataTable } from "./data_table";
import { useSignals, useWatch } from "./hooks";
import { SettingSlider } from "./setting_slider";
import { Button, Section, Select, Switch } from "./widgets";

const USUAL = { spread: 0.2, mutation: 0.05 };
const MOST_HISTOGRAMS = 4;
const [WIDTH, HEIGHT] = [300, 70]; // Of a histogram's own coordinates.

/** A button for each trait of the species that the panels are about. */
export function GeneChoice({ room }: { room: Room }) {
  const { mirror, editor, species } = room;
  useSignals(mirror.settingsChanged, room.toolbox.changed);
  const own = mirror.scene.settings.heredity[species.place] ?? {};
  return (
    <>
      <p class="help">
        {say("genes.which", { species: species.label })}{" "}
        {!mirror.scene.settings.foraging && <b>{say("genes.needs_foraging")}</b>}
      </p>
      <div class="gene-choice">
        {mirror.tables.genes.map(({ name, label }, gene) => (
          <Button
            key={name}
            label={label}
            detail={say("genes.inherit", { gene: label })}
            pressed={Boolean(own[gene])}
            reason={mirror.rules.againstChanging(species, "parameters")}
            onClick={() =>
              editor.once({ cmd: "inherit", species: species.name, param: name, on: !own[gene] })
            }
          />
        ))}
      </div>
    </>
  );
}

export function GeneSettings({ room }: { room: Room }) {
  const { tables, scene } = room.mirror;
  const { name: species, place } = room.species;
  const sliders = tables.genes.flatMap(({ name: param, label: gene }, i) => {
    const own = scene.settings.heredity[place]?.[i];
    const words = {
      spread: { label: say("genes.spread", { gene }), help: say("genes.spread_help") },
      mutation: { label: say("genes.mutation", { gene }), help: say("genes.mutation_help") },
    };
    return (own ? (["spread", "mutation"] as const) : []).map((what) => (
      <SettingSlider
        key={`${species} ${param} ${what}`}
        room={room}
        row={{ ...words[what], min: 0, max: 1, step: 0.01 }}
        value={own?.[what]}
        initial={USUAL[what]}
        editOf={(value) => ({ cmd: "inherit", species, param, [what]: value })}
      />
    ));
  });
  return (
    <div class="genes stack">
      <h3>{say("genes.title")}</h3>
      <GeneChoice room={room} />
      {sliders.length > 0 && <div class="sliders">{sliders}</div>}
    </div>
  );
}

/** Of one gene, in the species that have it: the user's own and the one in hand first. */
export function Histograms({ room }: { room: Room }) {
  const { mirror, lab } = room;
  useSignals(mirror.settingsChanged, lab.chosen);
  const all = useWatch(mirror.framed, () => mirror.scene.features.histograms);
  const genes = genesInUse(mirror);
  if (genes.length === 0) return null;
  const gene = genes.find((it) => it === geneNumber(mirror, lab.choices.gene)) ?? genes[0];
  const { name, label, help } = mirror.tables.genes[gene];
  const rank = ({ species }: Histogram) => Number(species !== room.species.place);
  const shown = all
    .filter((it) => it.gene === gene && mirror.tables.species[it.species]?.hidden === false)
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, MOST_HISTOGRAMS);
  const coloured = lab.choices.colouring !== null;
  return (
    <Section title={genes.length > 1 ? say("genes.title") : label}>
      {genes.length > 1 && (
        <Select
          label={say("genes.gene")}
          bare
          options={genes.map((it) => mirror.tables.genes[it])}
          value={name}
          onChoose={(chosen) => lab.choose({ gene: chosen, colouring: coloured ? chosen : null })}
        />
      )}
      {shown.map((it) => (
        <HistogramFigure key={it.species} mirror={mirror} histogram={it} bins={binsOnShow(shown)} />
      ))}
      <p class="help">{say("genes.histogram_help")}</p>
      {name !== "shade" && (
        <Switch
          label={say("genes.colour")}
          help={help}
          on={lab.choices.colouring === name}
          onFlip={(on) => lab.choose({ colouring: on ? name : null })}
        />
      )}
    </Section>
  );
}

interface FigureProps {
  mirror: Mirror;
  histogram: Histogram;
  bins: [number, number];
}

/** Both sets of bins are drawn as shares of their own totals, so that only their shapes differ. */
function HistogramFigure({ mirror, histogram, bins: [first, end] }: FigureProps) {
  const { species, gene, now, start } = histogram;
  const sharesOf = ({ counts }: Bins) =>
    counts.slice(first, end).map((it) => it / (sum(counts) || 1));
  const [bars, outline] = [sharesOf(now), sharesOf(start)];
  const tallest = max([...bars, ...outline]) || 1;
  const x = (bin: number) => (bin * WIDTH) / (end - first);
  const y = (share: number) => HEIGHT * (1 - share / tallest);
  const deviationAt = (bin: number) => (first + bin) / BINS_TO_1 - 1;
  const reading = (deviation: number) => {
    const { value, unit } = geneValue(mirror, species, gene, deviation);
    return valueLabel(Number(value.toPrecision(3)), unit);
  };
  const coatOf = coatsOf(mirror, species, gene);
  const { label } = mirror.tables.species[species];
  return (
    <figure class="histogram">
      <figcaption>
        {sum(bars) > 0
          ? say("genes.means", {
              species: label,
              now: reading(now.mean),
              start: reading(start.mean),
            })
          : say("genes.none_left", { species: label })}
      </figcaption>
      <svg viewBox={`0 -2 ${WIDTH} ${HEIGHT + 3}`} preserveAspectRatio="none" aria-hidden="true">
        {bars.map((share, bin) => (
          <rect
            key={bin}
            x={x(bin)}
            y={y(share)}
            width={x(1)}
            height={HEIGHT - y(share)}
            fill={coatOf(deviationAt(bin + 0.5))}
          />
        ))}
        <path
          stroke={colours.histogram.start}
          d={`M0 ${HEIGHT}${outline.map((it, bin) => `V${y(it)}H${x(bin + 1)}`).join("")}V${HEIGHT}`}
        />
      </svg>
      <div class="ends" aria-hidden="true">
        {[0, end - first].map((bin) => (
          <span key={bin}>{reading(deviationAt(bin))}</span>
        ))}
      </div>
      <DataTable
        caption={label}
        rows={() => [
          [mirror.tables.genes[gene].label, say("genes.now"), say("genes.at_the_start")],
          ...bars.map((_, bin) => [
            reading(deviationAt(bin + 0.5)),
            ...[now, start].map(({ counts }) => numberText(counts[first + bin])),
          ]),
        ]}
      />
    </figure>
  );
}
