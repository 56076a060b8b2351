// The steering rules. Each asks for a vector, in units of the animal's greatest effort.
#pragma once

#include "sim/colony.h"
#include "sim/hunt.h"
#include "sim/kernel/probes.h"
#include "sim/kernel/scans.h"
#include "sim/pasture.h"

enum {
    PANIC_PART = 3,      // Within this part of its alarm range, prey flees with all that it has.
    GLIMPSE_RANGES = 3,  // How far a hungry hunter makes prey out, in multiples of its range.
    COHESION_SCALE = 50, // Pixels from its flockmates' middle that call for a full effort.
    FLIGHT_MARGIN = 20,  // Pixels beyond the floor or the ceiling that call for a full effort.
    NOISE_TICKS = 16,    // How long one random turn is held.
};

#define EDGE_LIKING (-0.5F)
#define LONGEST_LEAD 1.0F // Seconds by which a hunter aims ahead.

// For parameters that may be zero.
INLINE float as_divisor(float value) {
    return MAX(value, 0.01F);
}

// Asks for a change of velocity: in full, once that is half of its species' top speed. Were that
// the animal's own, a slow gene would also be a gene for steering more keenly.
INLINE Vectors change_velocity(const SpeciesContext *context, Vectors change) {
    return times(change, floats(2 / as_divisor(context->params[PARAM_MAX_VELOCITY])));
}

INLINE Vectors head_along(const Block *block, const SpeciesContext *context, Vectors way,
                          Floats speed) {
    return change_velocity(context, minus(resized(way, speed), block->velocity));
}

// Those that are steered, and the way to the aim of each.
typedef struct {
    Mask steered;
    Vectors way;
} Aims;

INLINE Aims aims_of(const Block *block, const SpeciesContext *context) {
    Aims aims = {0};
    if (!context->step->has_orders)
        return aims;
    Floats x = block->position.x, y = block->position.y;
    for (int lane = 0; lane < MIN(block->count, LANES); lane++) {
        const Aim *aim = context->step->orders[block->index[lane]].aim;
        aims.steered[lane] = -(aim != NULL);
        x[lane] = aim ? aim->at.x : x[lane];
        y[lane] = aim ? aim->at.y : y[lane];
    }
    aims.way = block_offset_to(block, context, x, y);
    return aims;
}

#define REACH 3.0F    // Pixels. It stops so far short of its aim, and so does not turn round on it.
#define ARRIVAL 0.4F  // Seconds. It wants the speed that would take it there in so long,
#define RESPONSE 0.1F // and the effort that would bring it to that speed in so long.
#define EAGERNESS 1.5F // Times its top speed, which it may want so as to overcome drag.

INLINE Vectors rule_steer(const Block *block, const SpeciesContext *context, const Aims *aims) {
    Floats speed = at_least(length(aims->way) - REACH, floats(0)) / ARRIVAL;
    Vectors wanted = resized(aims->way, at_most(speed, EAGERNESS * block->top_speed));
    float effort = 1 / as_divisor(RESPONSE * context->params[PARAM_MAX_ACCELERATION]);
    return times(minus(wanted, block->velocity), only(aims->steered, floats(effort)));
}

INLINE Vectors rule_avoid(const Block *block, const SpeciesContext *context, const Hazard *hazard) {
    Floats nearness = 1 - hazard->gap / as_divisor(context->params[PARAM_OBSTACLE_RANGE]);
    Floats urgency = only(hazard->gap < INFINITY, nearness);
    // With an obstacle dead ahead, each animal has a side that it prefers.
    Mask turns_left =
        (hazard->beside > 0) | ((hazard->beside == 0) & ((block->random_key & 1) == 0));
    return times(block_sideways(block), pick(turns_left, -urgency, urgency));
}

INLINE Vectors rule_keep_altitude(const Block *block) {
    Floats too_low = at_least(FLIGHT_FLOOR - block->position.z, floats(0));
    Floats too_high = at_least(block->position.z - FLIGHT_CEILING, floats(0));
    return (Vectors){.z = (too_low - too_high) / FLIGHT_MARGIN};
}

INLINE Vectors offset_to_animal(const Block *block, const SpeciesContext *context, Ints others) {
    const Animals *animals = &context->step->world->animals;
    return block_offset_to(block, context, field_of(block, animals->x, others),
                           field_of(block, animals->y, others));
}

INLINE Floats alarm_range(const Block *block, const SpeciesContext *context) {
    return senses_are_short(context->info) ? block->range : floats(ALARM_RANGE);
}

INLINE Vectors rule_flee(const Block *block, const SpeciesContext *context, Ints blocked) {
    Floats range = alarm_range(block, context);
    Ints hunter = scan_for(block, context, RELATION_FLEES, range);
    if (!any(hunter != NOBODY))
        return (Vectors){0};
    Vectors offset = offset_to_animal(block, context, hunter);
    Floats distance = length(offset);
    if (context->forages) { // The hungry take risks: to them, a hunter seems further off.
        Floats energy = own_field(block, context->step->world->animals.energy);
        distance *= FULL_ENERGY / at_least(energy, floats(1));
    }
    Floats urgency = at_least(range - distance, floats(0)) / (range - range / (float)PANIC_PART);
    Vectors way = compass_open_way(block, blocked, times(offset, floats(-1)));
    return resized(way, at_most(urgency, floats(1)));
}

// What is left of each one's detour.
INLINE Vectors detour_of(const Block *block, const SpeciesContext *context) {
    const Animals *animals = &context->step->world->animals;
    if (context->params[PARAM_PATIENCE] == 0)
        return (Vectors){0};
    return (Vectors){own_field(block, animals->detour_x), own_field(block, animals->detour_y)};
}

INLINE Vectors rule_detour(const Block *block, const SpeciesContext *context, Vectors detour,
                           Mask detours, Ints blocked, Floats cruising_speed) {
    Vectors way = compass_open_way(block, blocked & detours, detour);
    return pick_level(detours, head_along(block, context, way, cruising_speed), (Vectors){0});
}

// What each hunter is after. Both are indexes, or NOBODY.
typedef struct {
    Ints prey;    // It is locked on this one.
    Ints glimpse; // It is hungry, has no prey, and can just make this one out.
} Target;

// A hunter can only prowl along a fence. One that is not `looking` minds that only in its turn.
INLINE Ints unless_fenced_off(const Block *block, const SpeciesContext *context, Ints prey,
                              Mask looking) {
    for (int lane = 0; lane < MIN(block->count, LANES); lane++) {
        int hunter = block->index[lane];
        if (prey[lane] != NOBODY && (looking[lane] || has_turn(context->step->world, hunter)) &&
            hunt_is_fenced_off(context->step, hunter, prey[lane]))
            prey[lane] = NOBODY;
    }
    return prey;
}

// One that is steered locks on to nothing, so that it can bite whatever is nearest.
INLINE Target choose_target(const Block *block, const SpeciesContext *context, Mask steered) {
    Target target = {ints(NOBODY), ints(NOBODY)};
    if (!context->hunts)
        return target;
    const World *world = context->step->world;
    for (int lane = 0; lane < LANES; lane++)
        target.prey[lane] = steered[lane] ? NOBODY : hunt_kept_target(world, block->index[lane]);
    Floats hunger = own_field(block, world->animals.hunger);
    Floats range = context->forages ? floats(context->params[PARAM_FOOD_RANGE]) : block->range;

    Mask looking = (target.prey == NOBODY) & (hunger > context->params[PARAM_HUNGER_THRESHOLD]);
    if (context->forages)
        looking &= own_field(block, world->animals.energy) < context->params[PARAM_APPETITE];
    if (any(looking))
        target.prey =
            pick_ints(looking, scan_for(block, context, RELATION_EATS, range), target.prey);
    if (context->is_fenced)
        target.prey = unless_fenced_off(block, context, target.prey, looking);
    looking &= target.prey == NOBODY;
    // Hunters that breed, and find prey however scarce it is, would eat it all.
    if (!context->forages && any(looking))
        target.glimpse = pick_ints(
            looking, scan_for(block, context, RELATION_EATS, (float)GLIMPSE_RANGES * range),
            target.glimpse);
    return target;
}

// Always a full effort, so that nothing less urgent makes it shy away at the last moment.
INLINE Vectors charge(const Block *block, const SpeciesContext *context, Ints prey) {
    const Animals *animals = &context->step->world->animals;
    Vectors offset = offset_to_animal(block, context, prey);
    Vectors flight = {field_of(block, animals->vx, prey), field_of(block, animals->vy, prey)};
    Floats lead =
        at_most(length(offset) / at_least(block->top_speed, floats(0.01F)), floats(LONGEST_LEAD));
    Vectors wanted = resized(plus(offset, times(flight, lead)), block->top_speed);
    return resized(minus(wanted, block->velocity), only(prey != NOBODY, floats(1)));
}

// Prey keeps out of a hunter's range, so one that only wandered would seldom find any.
INLINE Vectors rule_hunt(const Block *block, const SpeciesContext *context, Target target,
                         Floats cruising_speed) {
    Vectors request = charge(block, context, target.prey);
    Vectors way = offset_to_animal(block, context, target.glimpse);
    add_where(&request, target.glimpse != NOBODY, head_along(block, context, way, cruising_speed),
              false);
    return request;
}

// For animals on one spot, which have no way that leads apart. It is not of any one length.
INLINE Vectors random_parting(const Block *block, const SpeciesContext *context) {
    Bits tick = (Bits)ints((int32_t)context->step->world->tick);
    Vectors parting = {block_random(block, context, DRAW_PARTING_X, tick),
                       block_random(block, context, DRAW_PARTING_Y, tick)};
    if (context->flies)
        parting.z = block_random(block, context, DRAW_PARTING_Z, tick);
    return parting;
}

INLINE Vectors rule_separate(const Block *block, const SpeciesContext *context,
                             const Crowd *crowd) {
    Vectors away = minus((Vectors){0}, crowd->pressure);
    Mask stacked = crowd->on_the_spot > 1;
    if (any(stacked)) // As hard as a neighbour one pixel away would push.
        add_where(&away, stacked, resized(random_parting(block, context), floats(crowd->danger)),
                  true);
    return times(away, block->separation);
}

// How far the bodies that it is in push a walker. This is no request: it takes no effort or grip.
INLINE Vectors shove_of(const Block *block, const SpeciesContext *context, const Crowd *crowd) {
    Vectors shove = minus((Vectors){0}, crowd->overlap);
    Mask stacked = crowd->on_the_spot > 1;
    if (any(stacked))
        add_where(&shove, stacked, random_parting(block, context), false);
    return limited(shove, floats(LONGEST_SHOVE));
}

// Herds that only bounced would string out along the edge, so what lies beyond it counts as poor
// ground.
INLINE Vectors rule_habitat(const Block *block, const SpeciesContext *context,
                            const GroundRating *rating, Ints edges, Floats cruising_speed) {
    Floats keenness = length(rating->better);
    Vectors request =
        plus(rating->preference,
             times(head_along(block, context, rating->better, cruising_speed), keenness));
    if (context->step->world->settings.edge != EDGE_BOUNCE || !any(edges != 0))
        return request;
    for (int direction = 0; direction < DIRECTIONS; direction++)
        add_where(&request, compass_has(edges, direction),
                  times(compass_vector(block, direction), floats(EDGE_LIKING * PROBE_WEIGHT)),
                  false);
    return request;
}

// A turn that changed every tick would cancel itself out. Animals change theirs at different times.
INLINE Vectors rule_noise(const Block *block, const SpeciesContext *context) {
    Bits spell =
        ((uint32_t)context->step->world->tick + block->random_key % NOISE_TICKS) / NOISE_TICKS;
    Floats turn = block_random(block, context, DRAW_NOISE, spell) * context->params[PARAM_NOISE];
    return times(block_sideways(block), turn);
}

INLINE Vectors rule_forage(const Block *block, const SpeciesContext *context, Ints blocked,
                           Floats cruising_speed) {
    const World *world = context->step->world;
    Floats x = {0}, y = {0}, keenness = {0};
    for (int lane = 0; lane < block->count; lane++) {
        uint32_t patch = world->animals.patch[block->index[lane]];
        Point centre = patch ? pasture_patch_centre(world->ground.size, patch) : (Point){0};
        x[lane] = centre.x;
        y[lane] = centre.y;
        keenness[lane] = patch != 0;
    }
    Vectors way = compass_open_way(block, blocked, block_offset_to(block, context, x, y));
    return times(head_along(block, context, way, cruising_speed), keenness);
}

// `fenced` are those with a fence near enough to hide a scent.
INLINE Vectors rule_trail(const Block *block, const SpeciesContext *context, Mask fenced,
                          Floats cruising_speed, Inspection *inspection) {
    Floats turn = {0}, x = {0}, y = {0};
    Mask sees = {0};
    for (int lane = 0; lane < MIN(block->count, LANES); lane++) {
        Smell smell = colony_smell(context->step, block->index[lane], fenced[lane]);
        turn[lane] = colony_turn(&smell);
        sees[lane] = -(smell.goal != NULL);
        x[lane] = smell.goal ? smell.goal->at.x : 0;
        y[lane] = smell.goal ? smell.goal->at.y : 0;
        if (inspection)
            inspection->smell = smell;
    }
    return pick_level(
        sees, head_along(block, context, block_offset_to(block, context, x, y), cruising_speed),
        times(block_sideways(block), turn * context->params[PARAM_TRAIL_FOLLOWING]));
}

INLINE Vectors weighted_mean(const Kin *kin, Vectors sum, Floats weight) {
    Floats count = __builtin_convertvector(kin->flockmates, Floats);
    return times(sum, weight / at_least(count, floats(1)));
}

INLINE Vectors rule_align(const Block *block, const SpeciesContext *context, const Kin *kin) {
    Vectors difference = weighted_mean(kin, kin->velocities, block->alignment);
    return change_velocity(context, difference);
}

INLINE Vectors rule_cohere(const Block *block, const Kin *kin) {
    return weighted_mean(kin, kin->offsets, block->cohesion / (float)COHESION_SCALE);
}

// Each one's waypoint.
typedef struct {
    Floats x, y;
    Mask placed, known;
} Goals;

INLINE Goals goals_of(const Block *block, const SpeciesContext *context) {
    const Waypoint *shared = context->waypoint;
    Goals goals = {floats(shared->at.x), floats(shared->at.y), ints(-shared->placed),
                   ints(-shared->placed)};
    if (!context->step->has_orders &&
        (!shared->placed || context->params[PARAM_INFORMED_SHARE] == 1))
        return goals;
    for (int lane = 0; lane < MIN(block->count, LANES); lane++) {
        const Point *goal = step_context_goal(context->step, block->index[lane]);
        goals.known[lane] = -(goal != NULL);
        goals.x[lane] = goal ? goal->x : 0;
        goals.y[lane] = goal ? goal->y : 0;
    }
    goals.placed |= goals.known;
    return goals;
}

// After the nearest that it follows, but no closer than twice its comfort zone.
INLINE Vectors rule_follow(const Block *block, const SpeciesContext *context, Ints blocked,
                           Floats cruising_speed) {
    Ints leader = scan_for(block, context, RELATION_FOLLOWS, block->range);
    Vectors way = offset_to_animal(block, context, leader);
    Mask lags = dot(way, way) > squared(2 * context->params[PARAM_COMFORT_ZONE]);
    way = compass_open_way(block, blocked & lags, way);
    return pick_level(lags, head_along(block, context, way, cruising_speed), (Vectors){0});
}

// Walls beyond the waypoint are not in its way, so within their range it heads straight there.
INLINE Vectors rule_seek(const Block *block, const SpeciesContext *context, const Goals *goals,
                         Mask seeks, Ints blocked, Floats cruising_speed) {
    Vectors way = block_offset_to(block, context, goals->x, goals->y);
    float range = MAX(habitat_ring_radius(context->space, context->params, 1),
                      context->params[PARAM_WALL_RANGE]);
    blocked &= dot(way, way) > range * range;
    way = compass_open_way(block, blocked, way);
    return times(head_along(block, context, way, cruising_speed), only(seeks, floats(1)));
}

// `pressure` is whatever else is acting on the animal. If that pushes it exactly backwards, the two
// would balance for ever, so it veers a little, by an amount of its own.
INLINE Vectors rule_cruise(const Block *block, const SpeciesContext *context, Floats cruising_speed,
                           Vectors pressure) {
    Floats veer = 0.01F * block_random(block, context, DRAW_VEER, (Bits){0});
    Vectors sideways = block_sideways(block);
    Mask thwarted = magnitude(dot(pressure, sideways)) < -1e-4F * dot(pressure, block->heading);
    Vectors way = plus(block->heading, times(sideways, only(thwarted, veer)));
    Floats shortfall = at_least(cruising_speed - length(block->velocity), floats(0));
    Vectors request = times(way, shortfall / at_least(cruising_speed, floats(0.01F)));
    // The heading is level, so a flier also eases out of a climb or a dive.
    request.z = -block->velocity.z / as_divisor(context->params[PARAM_MAX_VELOCITY]);
    return request;
}

// The sum of the requests so far.
typedef struct {
    Vectors sum;
    Mask spent; // The sum has reached length 1.
    Inspection *inspection;
} Steering;

INLINE Vector first_lane(Vectors vectors) {
    return (Vector){vectors.x[0], vectors.y[0], vectors.z[0]};
}

// Adds a request, or as much of it as brings the sum to length 1.
INLINE void steering_add(Steering *steering, Rule rule, Vectors request) {
    const float full = 0.9999F; // A sum that is 1 but for rounding leaves no room either.
    request = limited(request, floats(1));
    Vectors whole = plus(steering->sum, request);
    Floats square = dot(whole, whole);
    Floats share = only(~steering->spent, floats(1));
    Mask too_long = ~steering->spent & (square > 1);
    if (any(too_long)) { // Solves |sum + share * request| = 1.
        Floats a = dot(request, request), b = dot(steering->sum, request);
        Floats room = 1 - dot(steering->sum, steering->sum);
        share = pick(too_long, (root(b * b + a * room) - b) / a, share);
    }
    Vectors used = times(request, share);
    steering->sum = plus(steering->sum, used);
    steering->spent |= square >= full;
    if (steering->inspection) {
        steering->inspection->asked[rule] = first_lane(request);
        steering->inspection->used[rule] = first_lane(used);
    }
}
