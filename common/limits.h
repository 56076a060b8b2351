// The fixed measures of a world, and the limits that both ends know. docs/limits.md lists them.
#pragma once

enum {
    TICKS_PER_SECOND = 30,
    FRAMES_PER_SECOND = 15, // On the wire. The recording has every tick.
    TICKS_PER_BEAT = TICKS_PER_SECOND / FRAMES_PER_SECOND,
    MAX_TICK = 2000000000, // Two years of play.

    MIN_WORLD_SIZE = 256, // Terrain pixels along each side.
    MAX_WORLD_SIZE = 4096,
    DEFAULT_WORLD_SIZE = 512,
    DEFAULT_RELIEF = 128, // From the lowest ground to the highest, in terrain pixels.
    MAX_RELIEF = 4096,
    CONTOUR_BANDS = 15,

    TILE_SHIFT = 6, // Ground is stored and sent in tiles of 64 by 64 pixels.
    TILE_SIZE = 1 << TILE_SHIFT,
    TILE_PIXELS = TILE_SIZE * TILE_SIZE,

    MAX_ANIMALS = 250000,
    MAX_OBSTACLES = 20000,
    MAX_FENCES = 20000, // Lengths, into which a longer stretch is divided...
    LONGEST_FENCE = 32, // ...of at most so many pixels.
    MAX_FENCE_SHARE = MAX_FENCES * LONGEST_FENCE,
    MAX_ZONES = 64,
    MAX_ZONE_CORNERS = 256,
    MAX_NESTS = 40,
    MAX_PILES = 200,    // Of food...
    MAX_PILE = 1000000, // ...and the loads in one.
    MAX_OWN_WAYPOINTS = 1000,
    MAX_PLAYERS = 1000,  // Members who have steered an animal or entered a game.
    RECENT_CASES = 2000, // Of disease, that a world remembers. Its history has the earlier ones,
    MAX_CASES = 20000,   // for which it must keep all of one tick's.
    MAX_INFECTED = 1000, // By one command.
    MAX_TEAMS = 12,
    MAX_SETUPS = 6,
    MAX_ENTRY = 200, // Animals that one player is given in a game.
    MAX_SPEED = 100, // Pixels a second.
    MAX_DRAG = 50,
    MAX_GRIP = 3,
    MAX_BRUSH_SIZE = 200,
    MAX_STROKE_POINTS = 1024,
    MAX_STEP_TICKS = 1000000,
    MAX_UNTIL_TICKS = 108000,

    MAX_NAME_LENGTH = 40, // Characters in a nickname, or a branch's, bookmark's or zone's name.
    NAME_BYTES = 4 * MAX_NAME_LENGTH + 1,
    MAX_ANNOUNCEMENT_LENGTH = 280,
    ANNOUNCEMENT_BYTES = 4 * MAX_ANNOUNCEMENT_LENGTH + 1,
    MAX_KEY_LENGTH = 128,         // Characters in a key or a token.
    MAX_OTHER_TOKENS = 5,         // In a hello.
    MAX_ID_BYTES = 64,            // In a command's id, if it is text.
    MAX_SLUG_LENGTH = 40,         // Characters in a room's or a terrain's name.
    MAX_MESSAGE_BYTES = 64 << 10, // From a client.
    MAX_EFFECT_BYTES = 8 << 20,   // Of a restore, before it is written as base64.

    MAX_IMAGE_BYTES = 64 << 20,
    MAX_IMAGE_SIDE = 8192,
    MAX_UNZIPPED_BYTES = 128 << 20,
    // For the formats that are read a part at a time: TIFF, ASCII grids and raw heights.
    MAX_GRID_BYTES = 2000 << 20,
    MAX_GRID_SIDE = 20000,
};

#define MAX_MEMBER (1LL << 53) // JavaScript counts exactly up to here.

// How many animals a world holds: one for every 16 pixels, and never too few for a pile-up.
static inline int animal_limit(int world_size) {
    int by_area = world_size * world_size / 16;
    return by_area < 20000 ? 20000 : by_area > MAX_ANIMALS ? MAX_ANIMALS : by_area;
}

// Each nest's scent takes memory in proportion to the world's area.
static inline int nest_limit(int world_size) {
    int by_area = 8 * MAX_WORLD_SIZE * MAX_WORLD_SIZE / (world_size * world_size);
    return by_area > MAX_NESTS ? MAX_NESTS : by_area;
}

// By this, a client knows to ask the server where such a key leads.
#define COLLEAGUE_KEY_PREFIX "C-"
