// The loader's pictures of the landscapes, and the arrows that flip through them.

import { wrap } from "../maths";
import type { Routes, Terrain } from "../net/http";
import type { BiomeRow } from "../net/tables";
import { say } from "../sentences";
import { Button } from "./widgets";

interface FlipperProps {
  terrains: Terrain[];
  place: number;
  onPlace(place: number): void;
}

export function Flipper({ terrains, place, onPlace }: FlipperProps) {
  const terrain: Terrain | undefined = terrains[place];
  const arrow = (offset: number, icon: string, label: string) => (
    <Button
      look="icon"
      {...{ icon, label }}
      disabled={!terrain}
      onClick={() => onPlace(wrap(place + offset, terrains.length))}
    />
  );
  return (
    <div class="row">
      {arrow(-1, "left", say("loader.previous_terrain"))}
      <div class="caption grow" aria-live="polite">
        <h3>
          <bdi>{terrain?.label ?? say("common.loading")}</bdi>
        </h3>
        <p class="help">
          {terrain &&
            say("loader.terrain_place", {
              place: place + 1,
              total: terrains.length,
              help: terrain.help,
            })}
        </p>
      </div>
      {arrow(1, "right", say("loader.next_terrain"))}
    </div>
  );
}

interface PreviewsProps {
  routes: Routes;
  terrain: Terrain;
  biomes: BiomeRow[];
  biome: number;
  onBiome(biome: number): void;
}

/** The chosen biome, large, between its two neighbours. */
export function Previews({ routes, terrain, biomes, biome, onBiome }: PreviewsProps) {
  const picture = ({ name, label }: BiomeRow, pixels: number, alt: string) => (
    <>
      <img
        src={routes.previewUrl(terrain.name, name, devicePixelRatio > 1 ? 2 * pixels : pixels)}
        alt={alt}
      />
      <span>{label}</span>
    </>
  );
  const neighbour = (offset: number) => {
    const index = wrap(biome + offset, biomes.length);
    return (
      <button type="button" class="preview" onClick={() => onBiome(index)}>
        {picture(biomes[index], 128, "")}
      </button>
    );
  };
  return (
    <div class="previews">
      {neighbour(-1)}
      <div class="preview large">
        {picture(biomes[biome], 384, say("loader.map_name", { name: terrain.label }))}
      </div>
      {neighbour(1)}
    </div>
  );
}
