// One tick for one block after another: look, steer, move, and write down what came of it.
#pragma once

#include "sim/collide.h"
#include "sim/kernel/motion.h"
#include "sim/kernel/rules.h"

// What a block has seen.
typedef struct {
    Hazard hazard;
    Crowd crowd;
    Kin kin;
    Quarry quarry;
    Outlook outlook;
    Ints edges; // The directions in which one is near.
    Vectors detour;
    Mask bound, detours;
} Findings;

INLINE Vectors steer(const Block *block, const Breed *breed, const Underfoot *under,
                     const Findings *found, Insight *insight) {
    Floats cruising_speed = at_most(breed->params[PARAM_CRUISING_SPEED] * (1 + under->haste),
                                    floats(breed->params[PARAM_MAX_VELOCITY]));
    Ints blocked = found->outlook.blocked | found->hazard.blocked | found->edges;
    Steering steering = {.insight = insight};
    steering_add(&steering, RULE_AVOID,
                 breed->flies ? rule_keep_altitude(block)
                              : rule_avoid(block, breed, &found->hazard));
    if (breed->hunted)
        steering_add(&steering, RULE_FLEE, rule_flee(block, breed, blocked));
    if (any(found->detours))
        steering_add(
            &steering, RULE_DETOUR,
            rule_detour(block, breed, found->detour, found->detours, blocked, cruising_speed));
    if (breed->hunts)
        steering_add(&steering, RULE_HUNT, rule_hunt(block, breed, found->quarry, cruising_speed));
    steering_add(&steering, RULE_SEPARATE, rule_separate(block, breed, &found->crowd));
    if (any(minds_ground(&found->outlook) | (found->edges != 0)))
        steering_add(&steering, RULE_HABITAT,
                     rule_habitat(block, breed, &found->outlook, found->edges & ~found->bound,
                                  cruising_speed));
    if (breed->params[PARAM_NOISE] > 0)
        steering_add(&steering, RULE_NOISE, rule_noise(block, breed));
    if (breed->forages)
        steering_add(&steering, RULE_FORAGE, rule_forage(block, breed, blocked, cruising_speed));
    steering_add(&steering, RULE_ALIGN, rule_align(breed, &found->kin));
    steering_add(&steering, RULE_COHERE, rule_cohere(breed, &found->kin));
    if (breed->waypoint->placed)
        steering_add(&steering, RULE_SEEK,
                     rule_seek(block, breed, found->bound & ~found->detours,
                               blocked | scan_shores(block, breed, under->liking), cruising_speed));
    Vectors pressure = plus(steering.sum, edge_push(block, breed));
    steering_add(&steering, RULE_CRUISE, rule_cruise(block, breed, cruising_speed, pressure));
    return steering.sum;
}

INLINE void write_down(const Block *block, const Breed *breed, const Findings *found,
                       const Underfoot *under, const Motion *next) {
    const World *world = breed->survey->world;
    Mask leaves = (found->kin.flockmates == 0) & (block->herd_size > 1);
    Mask wants_out = minds_ground(&found->outlook) | found->detours | (found->edges != 0);
    Ints current = pick_ints(wants_out, ints(CURRENT_FOUGHT), ints(CURRENT_CARRIES)) & under->flows;
    for (int lane = 0; lane < MIN(block->count, LANES); lane++) {
        int prey = found->quarry.prey[lane];
        Outcome *outcome = &breed->population->outcomes[block->first + lane];
        *outcome = (Outcome){next->position.x[lane], next->position.y[lane],
                             next->position.z[lane], next->velocity.x[lane],
                             next->velocity.y[lane], next->velocity.z[lane],
                             next->heading.x[lane],  next->heading.y[lane],
                             next->work[lane],       prey};
        Fate fate = FATE_LIVES;
        if (!space_holds(breed->space, (Point){next->position.x[lane], next->position.y[lane]}))
            fate = collide_with_edge(world, outcome);
        if (found->hazard.close[lane] && fate == FATE_LIVES)
            collide_with_obstacles(breed->survey, breed->body,
                                   (Point){block->position.x[lane], block->position.y[lane]},
                                   outcome);
        breed->population->encounters[block->first + lane] = (Encounter){
            .joins = found->kin.stranger.which[lane],
            .leaves = leaves[lane],
            .bites = prey != NOBODY && hunt_touches(world, block->index[lane], prey),
            .fate = (uint8_t)fate,
            .current = (uint8_t)current[lane],
        };
    }
}

INLINE void advance_block(const Block *block, const Breed *breed, Insight *insight) {
    const bool walks = !breed->flies, is_choosy = breed->is_choosy;
    Footprints prints;
    if (walks)
        footprints_fetch(&prints, block, breed);
    Findings found;
    found.bound = bound_for_waypoint(block, breed);
    found.detour = detour_of(block, breed);
    found.detours = (found.detour.x != 0) | (found.detour.y != 0);
    found.hazard = scan_obstacles(
        block, breed, found.bound | found.detours | ints(-(breed->hunted || breed->forages)));
    Probes probes;
    if (is_choosy)
        probes_fetch(&probes, block, breed, 0);
    found.crowd = scan_crowd(block, breed);
    found.kin = scan_kin(block, breed);
    found.quarry = choose_quarry(block, breed);
    Underfoot under =
        walks ? underfoot_of(block, &prints, breed, found.detours) : (Underfoot){.grip = floats(1)};
    found.outlook =
        is_choosy ? scan_ground(block, breed, &probes, under.liking, found.bound | found.detours)
                  : (Outlook){0};
    found.edges = scan_edges(block, breed);
    Motion next = motion_of(block, breed, &under, steer(block, breed, &under, &found, insight));
    if (breed->body > 0)
        motion_give_way(&next, shove_of(block, breed, &found.crowd));
    write_down(block, breed, &found, &under, &next);
    if (insight) {
        insight->terrain = first_lane(next.terrain);
        insight->acceleration = first_lane(next.acceleration);
        insight->flockmates = found.kin.flockmates[0];
        insight->target = found.quarry.prey[0] == NOBODY
                              ? 0
                              : breed->survey->world->animals.id[found.quarry.prey[0]];
    }
}

INLINE void advance_run(Survey *survey, Species species, Run run, Insight *insight) {
    const Breed breed = breed_of(survey, species);
    while (run.first < run.end && !survey_abandoned(survey)) {
        Block block;
        block_load(&block, breed.population, run);
        run.first += block.count;
        advance_block(&block, &breed, insight);
    }
}
