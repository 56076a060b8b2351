// Made from common/commands.def by `./dev generate`. Do not edit.

export const SUBPROTOCOL = "herdsim.v1";
export const LATEST_MODEL = 2;
export const PROTOCOL_VERSION = 1;

export type Speed = -4 | -1 | 1 | 2 | 4;

export type Species = string;

export type Param =
  | "herd-size"
  | "max-velocity"
  | "max-acceleration"
  | "view-angle"
  | "drag-factor"
  | "cruising-speed"
  | "comfort-zone"
  | "danger-zone"
  | "flockmate-range"
  | "obstacle-range"
  | "separation"
  | "alignment"
  | "cohesion"
  | "noise"
  | "hunger-threshold"
  | "informed-share"
  | "metabolism"
  | "effort-cost"
  | "appetite"
  | "food-range"
  | "food-value"
  | "breeding-energy"
  | "birth-rate"
  | "crowd-limit"
  | "body"
  | "ground-range"
  | "wall-range"
  | "swimming"
  | "patience"
  | "usual-number"
  | "trail-following"
  | "scent-fading"
  | "shade";

export type Biome =
  | "grass"
  | "sand"
  | "snow"
  | "rock"
  | "ice"
  | "water";

export type ObstacleKind =
  | "tree"
  | "boulder"
  | "bush";

export type Edge =
  | "bounce"
  | "wrap"
  | "follow"
  | "void"
  | "repel";

export type Shape =
  | "circle"
  | "square";

export type SculptMode =
  | "raise"
  | "lower"
  | "smooth";

export type Role =
  | "observer"
  | "student"
  | "teacher";

export type Action =
  | "spawn"
  | "ground"
  | "erase"
  | "waypoints"
  | "parameters"
  | "edges"
  | "fill"
  | "clear_all"
  | "time"
  | "experiments"
  | "species"
  | "fences"
  | "zones"
  | "nests"
  | "steering"
  | "disease";

export type Preset =
  | "sandbox"
  | "lesson";

export type Habitat =
  | "liking"
  | "drag"
  | "grip"
  | "food";

export type Look =
  | "sheep"
  | "elephant"
  | "fox"
  | "penguin"
  | "flamingo"
  | "swallow"
  | "wolf"
  | "cat"
  | "bear"
  | "deer"
  | "horse"
  | "giraffe"
  | "pig"
  | "rabbit"
  | "tortoise"
  | "dinosaur"
  | "beetle"
  | "fish"
  | "bat"
  | "butterfly"
  | "eagle"
  | "dragon"
  | "ant"
  | "dog";

export type Marking =
  | "plain"
  | "spots"
  | "stripes"
  | "band"
  | "zigzag"
  | "ring";

export type Relation =
  | "eats"
  | "flees"
  | "follows";

export type UpkeepPart =
  | "living"
  | "size"
  | "speed"
  | "sight"
  | "flight"
  | "prey"
  | "mixed-diet";

export type Gene =
  | "max-velocity"
  | "cruising-speed"
  | "flockmate-range"
  | "view-angle"
  | "separation"
  | "alignment"
  | "cohesion"
  | "shade";

export type Health =
  | "well"
  | "sick"
  | "immune";

export type DiseaseParam =
  | "range"
  | "transmission"
  | "duration"
  | "lethality";

export const OWN_MEASURES = ["mine", "mine_energy", "catches"];

export type Edit =
  | {
      cmd: "spawn";
      species: Species;
      x: number;
      y: number;
      count?: number;
      radius?: number;
      vx?: number;
      vy?: number;
      owner?: number;
      branch?: boolean;
      epoch?: number;
      gesture?: number;
    }
  | {
      cmd: "scatter";
      species: Species;
      count?: number;
      owner?: number;
      branch?: boolean;
      epoch?: number;
      gesture?: number;
    }
  | {
      cmd: "obstacle";
      kind: ObstacleKind;
      x: number;
      y: number;
      branch?: boolean;
      epoch?: number;
      gesture?: number;
    }
  | {
      cmd: "paint";
      biome: Biome;
      shape?: Shape;
      size: number;
      points: [number, number][];
      branch?: boolean;
      epoch?: number;
      gesture?: number;
    }
  | {
      cmd: "fill";
      biome: Biome;
      x: number;
      y: number;
      branch?: boolean;
      epoch?: number;
      gesture?: number;
    }
  | {
      cmd: "sculpt";
      mode: SculptMode;
      shape?: Shape;
      size: number;
      points: [number, number][];
      strength?: number;
      branch?: boolean;
      epoch?: number;
      gesture?: number;
    }
  | {
      cmd: "erase";
      shape?: Shape;
      size: number;
      points: [number, number][];
      animal?: number;
      obstacle?: number;
      keep_fences?: boolean;
      keep_nests?: boolean;
      branch?: boolean;
      epoch?: number;
      gesture?: number;
    }
  | {
      cmd: "waypoint";
      species: Species;
      x: number;
      y: number;
      mine?: boolean;
      owner?: number;
      branch?: boolean;
      epoch?: number;
      gesture?: number;
    }
  | {
      cmd: "clear_waypoint";
      species?: Species;
      mine?: boolean;
      owner?: number;
      branch?: boolean;
      epoch?: number;
      gesture?: number;
    }
  | {
      cmd: "set";
      species: Species;
      param: Param;
      value: number;
      reset?: boolean;
      branch?: boolean;
      epoch?: number;
      gesture?: number;
    }
  | {
      cmd: "edge";
      mode: Edge;
      branch?: boolean;
      epoch?: number;
      gesture?: number;
    }
  | {
      cmd: "foraging";
      on: boolean;
      regrowth?: number;
      branch?: boolean;
      epoch?: number;
      gesture?: number;
    }
  | {
      cmd: "habitat";
      species: Species;
      biome: Biome;
      liking?: number;
      drag?: number;
      grip?: number;
      food?: number;
      branch?: boolean;
      epoch?: number;
      gesture?: number;
    }
  | {
      cmd: "newcomers";
      on: boolean;
      branch?: boolean;
      epoch?: number;
      gesture?: number;
    }
  | {
      cmd: "model";
      model: number;
      branch?: boolean;
      epoch?: number;
      gesture?: number;
    }
  | {
      cmd: "species";
      name: Species;
      like?: Species;
      label?: string;
      colour?: string;
      look?: Look;
      marking?: Marking;
      size?: number;
      mass?: number;
      flies?: boolean;
      grazes?: boolean;
      home?: Biome;
      top_speed?: number;
      sight?: number;
      owner?: number;
      branch?: boolean;
      epoch?: number;
      gesture?: number;
    }
  | {
      cmd: "relation";
      species: Species;
      other: Species;
      eats?: boolean;
      flees?: boolean;
      follows?: boolean;
      feared?: boolean;
      branch?: boolean;
      epoch?: number;
      gesture?: number;
    }
  | {
      cmd: "remove_species";
      species: Species;
      erase?: boolean;
      branch?: boolean;
      epoch?: number;
      gesture?: number;
    }
  | {
      cmd: "fence";
      points: [number, number][];
      owner?: number;
      branch?: boolean;
      epoch?: number;
      gesture?: number;
    }
  | {
      cmd: "gate";
      x: number;
      y: number;
      width: number;
      branch?: boolean;
      epoch?: number;
      gesture?: number;
    }
  | {
      cmd: "zone";
      name: string;
      points: [number, number][];
      owner?: number;
      branch?: boolean;
      epoch?: number;
      gesture?: number;
    }
  | {
      cmd: "remove_zone";
      name: string;
      branch?: boolean;
      epoch?: number;
      gesture?: number;
    }
  | {
      cmd: "nest";
      x: number;
      y: number;
      owner?: number;
      branch?: boolean;
      epoch?: number;
      gesture?: number;
    }
  | {
      cmd: "food";
      x: number;
      y: number;
      amount?: number;
      owner?: number;
      branch?: boolean;
      epoch?: number;
      gesture?: number;
    }
  | {
      cmd: "take";
      animal?: number;
      species?: Species;
      owner?: number;
      branch?: boolean;
      epoch?: number;
      gesture?: number;
    }
  | {
      cmd: "steer";
      x: number;
      y: number;
      owner?: number;
      branch?: boolean;
      epoch?: number;
      gesture?: number;
    }
  | {
      cmd: "release";
      owner?: number;
      branch?: boolean;
      epoch?: number;
      gesture?: number;
    }
  | {
      cmd: "steering";
      aims: string;
      branch?: boolean;
      epoch?: number;
      gesture?: number;
    }
  | {
      cmd: "enter";
      team?: number;
      count?: number;
      owner?: number;
      branch?: boolean;
      epoch?: number;
      gesture?: number;
    }
  | {
      cmd: "inherit";
      species: Species;
      param: Gene;
      spread?: number;
      mutation?: number;
      on?: boolean;
      branch?: boolean;
      epoch?: number;
      gesture?: number;
    }
  | {
      cmd: "disease";
      range?: number;
      transmission?: number;
      duration?: number;
      lethality?: number;
      on?: boolean;
      branch?: boolean;
      epoch?: number;
      gesture?: number;
    }
  | {
      cmd: "infect";
      animal?: number;
      species?: Species;
      count?: number;
      x?: number;
      y?: number;
      branch?: boolean;
      epoch?: number;
      gesture?: number;
    }
  | {
      cmd: "vaccinate";
      species?: Species;
      share?: number;
      shape?: Shape;
      size?: number;
      points?: [number, number][];
      branch?: boolean;
      epoch?: number;
      gesture?: number;
    }
  | {
      cmd: "restore";
      effect: string;
      member?: number;
      branch?: boolean;
      epoch?: number;
      gesture?: number;
    }
  | {
      cmd: "undo";
      branch?: boolean;
      epoch?: number;
      gesture?: number;
    }
  | {
      cmd: "revert";
      member: number;
      seq?: number;
      tick?: number;
      seconds?: number;
      branch?: boolean;
      epoch?: number;
      gesture?: number;
    };

export type Control =
  | {
      cmd: "play";
      speed?: Speed;
      until?: number;
    }
  | {
      cmd: "pause";
    }
  | {
      cmd: "seek";
      tick: number;
      seq?: number;
    }
  | {
      cmd: "step";
      ticks?: number;
    }
  | {
      cmd: "checkout";
      branch: number;
      tick?: number;
      seq?: number;
    }
  | {
      cmd: "name_branch";
      branch: number;
      name: string;
    }
  | {
      cmd: "delete_branch";
      branch: number;
    }
  | {
      cmd: "bookmark";
      name?: string;
      branch?: number;
      tick?: number;
      seq?: number;
    }
  | {
      cmd: "delete_bookmark";
      bookmark: number;
    }
  | {
      cmd: "trim";
      tick: number;
      seq?: number;
    }
  | {
      cmd: "start_round";
    }
  | {
      cmd: "again";
      setup?: number;
    }
  | {
      cmd: "policy";
      preset?: Preset;
      frozen?: boolean;
      locked?: boolean;
      observers?: boolean;
      display?: boolean;
      spawn?: boolean;
      ground?: boolean;
      erase?: boolean;
      waypoints?: boolean;
      parameters?: boolean;
      edges?: boolean;
      fill?: boolean;
      clear_all?: boolean;
      time?: boolean;
      experiments?: boolean;
      species?: boolean;
      fences?: boolean;
      zones?: boolean;
      nests?: boolean;
      steering?: boolean;
      disease?: boolean;
      share?: number;
      brush?: number;
      species_share?: number;
      fence_share?: number;
      place_share?: number;
      groups?: boolean;
    }
  | {
      cmd: "member";
      member: number;
      muted?: boolean;
      name?: string;
      role?: Role;
      removed?: boolean;
    }
  | {
      cmd: "remove";
      member: number;
    }
  | {
      cmd: "anonymise";
      groups?: boolean;
    }
  | {
      cmd: "label";
      species: Species;
      label?: string;
      hidden?: boolean;
      groups?: boolean;
    }
  | {
      cmd: "new_code";
    }
  | {
      cmd: "announce";
      text?: string;
      groups?: boolean;
    }
  | {
      cmd: "gather";
      camera_x: number;
      camera_y: number;
      camera_span: number;
      branch?: number;
      tick?: number;
      seq?: number;
    }
  | {
      cmd: "recall";
    }
  | {
      cmd: "hello";
      name?: string;
      key?: string;
      token?: string;
      run?: string;
      watch?: boolean;
      tokens?: string;
      interactive?: boolean;
      changes?: boolean;
      mine?: boolean;
      protocol?: number;
      x?: number;
      y?: number;
      width?: number;
      height?: number;
      pixels?: number;
      all?: boolean;
    }
  | {
      cmd: "ping";
    }
  | {
      cmd: "review";
      branch?: number;
      tick?: number;
      seq?: number;
      speed?: Speed | 0;
      until?: number;
    }
  | {
      cmd: "live";
    }
  | {
      cmd: "cursor";
      x?: number;
      y?: number;
      camera_x: number;
      camera_y: number;
      camera_span: number;
    }
  | {
      cmd: "view";
      x?: number;
      y?: number;
      width?: number;
      height?: number;
      pixels?: number;
      all?: boolean;
    }
  | {
      cmd: "activity";
      member?: number;
      before?: number;
    }
  | {
      cmd: "look";
    }
  | {
      cmd: "active";
    };

export type Command = Edit | Control;

export const COMMANDS: Record<
  string,
  { needs: Action[]; mark?: string; says: { text: string; when?: string }[] } | undefined
> = {
  spawn: {"needs": ["spawn"], "mark": "Animals added", "says": [{"text": "added {animals}"}]},
  scatter: {"needs": ["spawn"], "mark": "Animals added", "says": [{"text": "scattered {animals}"}]},
  obstacle: {"needs": ["ground"], "mark": "Obstacle placed", "says": [{"text": "placed {obstacle}"}]},
  paint: {"needs": ["ground"], "mark": "Ground painted", "says": [{"text": "painted {biome}"}]},
  fill: {"needs": ["ground", "fill"], "mark": "Band filled", "says": [{"text": "filled a band with {biome}"}]},
  sculpt: {"needs": ["ground"], "mark": "Ground shaped", "says": [{"text": "raised the ground", "when": "mode=raise"}, {"text": "lowered the ground", "when": "mode=lower"}, {"text": "smoothed the ground", "when": "mode=smooth"}, {"text": "shaped the ground"}]},
  erase: {"needs": ["erase"], "mark": "Eraser used", "says": [{"text": "used the eraser"}]},
  waypoint: {"needs": ["waypoints"], "mark": "Waypoint placed", "says": [{"text": "placed a {species} waypoint of their own", "when": "mine=true"}, {"text": "placed the {species} waypoint"}]},
  clear_waypoint: {"needs": ["waypoints"], "mark": "Waypoint cleared", "says": [{"text": "cleared their own waypoint", "when": "mine=true"}, {"text": "cleared the {species} waypoint", "when": "species"}, {"text": "cleared all waypoints"}]},
  set: {"needs": ["parameters"], "mark": "Behaviour changed", "says": [{"text": "changed the {species}'s {param}"}]},
  edge: {"needs": ["edges"], "mark": "Edge changed", "says": [{"text": "set the edge to {edge}"}]},
  foraging: {"needs": ["parameters"], "mark": "Foraging changed", "says": [{"text": "turned foraging off", "when": "on=false"}, {"text": "set how fast food grows back", "when": "regrowth"}, {"text": "turned foraging on"}]},
  habitat: {"needs": ["parameters"], "mark": "Habitat changed", "says": [{"text": "changed how the {species} gets on with {biome}"}]},
  newcomers: {"needs": ["parameters"], "mark": "Newcomers changed", "says": [{"text": "turned newcomers on", "when": "on=true"}, {"text": "turned newcomers off"}]},
  model: {"needs": [], "mark": "Model changed", "says": [{"text": "changed the world's model"}]},
  species: {"needs": ["species"], "mark": "Species designed", "says": [{"text": "invented the {species}", "when": "like"}, {"text": "redesigned the {species}"}]},
  relation: {"needs": ["species"], "mark": "Food web changed", "says": [{"text": "made the {species} eat the {other}", "when": "eats=true"}, {"text": "stopped the {species} eating the {other}", "when": "eats=false"}, {"text": "changed how the {species} treats the {other}"}]},
  remove_species: {"needs": ["species"], "mark": "Species removed", "says": [{"text": "removed the {species}"}]},
  fence: {"needs": ["fences"], "mark": "Fence built", "says": [{"text": "built a fence"}]},
  gate: {"needs": ["fences"], "mark": "Gate cut", "says": [{"text": "cut a gate"}]},
  zone: {"needs": ["zones"], "mark": "Zone drawn", "says": [{"text": "drew the zone {name}"}]},
  remove_zone: {"needs": ["zones"], "mark": "Zone removed", "says": [{"text": "removed the zone {name}"}]},
  nest: {"needs": ["nests"], "mark": "Nest placed", "says": [{"text": "placed a nest"}]},
  food: {"needs": ["nests"], "mark": "Food placed", "says": [{"text": "put out food"}]},
  take: {"needs": ["steering"], "says": [{"text": "took an animal to steer"}]},
  steer: {"needs": ["steering"], "says": [{"text": "steered an animal"}]},
  release: {"needs": [], "says": [{"text": "let an animal go"}]},
  steering: {"needs": [], "says": [{"text": "steered animals"}]},
  enter: {"needs": [], "says": [{"text": "entered the game"}]},
  inherit: {"needs": ["parameters"], "mark": "Inheritance changed", "says": [{"text": "stopped the {species} inheriting its {param}", "when": "on=false"}, {"text": "set how the {species} inherits its {param}"}]},
  disease: {"needs": ["parameters"], "mark": "Disease changed", "says": [{"text": "switched the disease off", "when": "on=false"}, {"text": "set how the disease behaves"}]},
  infect: {"needs": ["disease"], "mark": "Animals infected", "says": [{"text": "infected an animal", "when": "count=1"}, {"text": "infected some animals"}]},
  vaccinate: {"needs": ["disease"], "mark": "Animals vaccinated", "says": [{"text": "vaccinated a share of the {species}", "when": "species"}, {"text": "vaccinated animals"}]},
  restore: {"needs": [], "mark": "Change undone", "says": [{"text": "undid a change"}]},
  undo: {"needs": [], "mark": "Change undone", "says": [{"text": "undid a change"}]},
  revert: {"needs": [], "mark": "Change undone", "says": [{"text": "undid changes by {whose}"}]},
  play: {"needs": ["time"], "says": [{"text": "pressed play", "when": "speed=1"}, {"text": "rewound", "when": "speed=-1"}, {"text": "rewound at ×{speed}", "when": "speed=-4"}, {"text": "ran ahead at ×{speed}"}]},
  pause: {"needs": ["time"], "says": [{"text": "paused the room"}]},
  seek: {"needs": ["time"], "says": [{"text": "moved the playhead"}]},
  step: {"needs": ["time"], "says": [{"text": "stepped through time"}]},
  checkout: {"needs": ["time"], "says": [{"text": "took the room to another branch"}]},
  name_branch: {"needs": ["time"], "says": [{"text": "named a branch"}]},
  delete_branch: {"needs": ["time"], "says": [{"text": "deleted a branch"}]},
  bookmark: {"needs": [], "says": [{"text": "added a bookmark"}]},
  delete_bookmark: {"needs": ["time"], "says": [{"text": "deleted a bookmark"}]},
  trim: {"needs": ["time"], "says": [{"text": "trimmed the history"}]},
  start_round: {"needs": ["time"], "says": []},
  again: {"needs": ["time"], "says": []},
};
