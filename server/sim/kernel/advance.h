// One tick for one block after another: look, steer, move, and write down what came of it.
#pragma once

#include "sim/collide.h"
#include "sim/kernel/fences.h"
#include "sim/kernel/motion.h"
#include "sim/kernel/rules.h"

// What a block has seen.
typedef struct {
    Hazard hazard;
    Crowd crowd;
    Kin kin;
    Target target;
    GroundRating rating;
    Floats fence_square; // Of the distance to the nearest, if one is near.
    Ints edges;          // The directions in which one is near.
    Vectors detour;
    Mask detours;
    Goals goals;
    Aims aims;
} Findings;

INLINE Vectors seek_or_follow(const Block *block, const SpeciesContext *context,
                              const GroundSample *under, const Findings *found, Ints blocked,
                              Floats cruising_speed) {
    const Goals *goals = &found->goals;
    Vectors request = {0};
    if (any(goals->placed))
        request = rule_seek(block, context, goals, goals->known & ~found->detours,
                            blocked | scan_shores(block, context, under->liking), cruising_speed);
    if (context->info->relations[RELATION_FOLLOWS] && any(~goals->placed))
        request = pick_level(goals->placed, request,
                             rule_follow(block, context, blocked, cruising_speed));
    return request;
}

INLINE Vectors steer(const Block *block, const SpeciesContext *context, const GroundSample *under,
                     const Findings *found, Inspection *inspection) {
    Floats cruising_speed = at_most(block->cruising_speed * (1 + under->haste), block->top_speed);
    Ints blocked = found->rating.blocked | found->hazard.blocked | found->edges;
    Steering steering = {.inspection = inspection};
    if (any(found->aims.steered))
        steering_add(&steering, RULE_STEER, rule_steer(block, context, &found->aims));
    steering.spent |= found->aims.steered;
    steering_add(&steering, RULE_AVOID,
                 context->flies ? rule_keep_altitude(block)
                                : rule_avoid(block, context, &found->hazard));
    if (context->hunted)
        steering_add(&steering, RULE_FLEE, rule_flee(block, context, blocked));
    if (any(found->detours))
        steering_add(
            &steering, RULE_DETOUR,
            rule_detour(block, context, found->detour, found->detours, blocked, cruising_speed));
    if (context->hunts)
        steering_add(&steering, RULE_HUNT,
                     rule_hunt(block, context, found->target, cruising_speed));
    steering_add(&steering, RULE_SEPARATE, rule_separate(block, context, &found->crowd));
    if (any(minds_ground(&found->rating) | (found->edges != 0)))
        steering_add(&steering, RULE_HABITAT,
                     rule_habitat(block, context, &found->rating,
                                  found->edges & ~found->goals.known, cruising_speed));
    if (context->params[PARAM_NOISE] > 0)
        steering_add(&steering, RULE_NOISE, rule_noise(block, context));
    if (context->nests)
        steering_add(&steering, RULE_TRAIL,
                     rule_trail(block, context, found->fence_square < squared(PROBE_RANGE + 1),
                                cruising_speed, inspection));
    if (context->forages)
        steering_add(&steering, RULE_FORAGE, rule_forage(block, context, blocked, cruising_speed));
    steering_add(&steering, RULE_ALIGN, rule_align(block, context, &found->kin));
    steering_add(&steering, RULE_COHERE, rule_cohere(block, &found->kin));
    if (any(found->goals.placed) || context->info->relations[RELATION_FOLLOWS])
        steering_add(&steering, RULE_SEEK,
                     seek_or_follow(block, context, under, found, blocked, cruising_speed));
    Vectors pressure = plus(steering.sum, edge_push(block, context));
    steering_add(&steering, RULE_CRUISE, rule_cruise(block, context, cruising_speed, pressure));
    return steering.sum;
}

// `square` is that of its distance from the nearest fence, before the move.
INLINE bool may_meet_fence(const SpeciesContext *context, Point from, const Outcome *moved,
                           float square) {
    float move = fabsf(moved->x - from.x) + fabsf(moved->y - from.y);
    return square < squared(context->body + move + 0.25F);
}

INLINE void write_down(const Block *block, const SpeciesContext *context, const Findings *found,
                       const GroundSample *under, const Motion *next) {
    const World *world = context->step->world;
    Mask leaves = (found->kin.flockmates == 0) & (block->herd_size > 1);
    Mask wants_out =
        minds_ground(&found->rating) | found->detours | (found->edges != 0) | found->aims.steered;
    Ints current = pick_ints(wants_out, ints(CURRENT_FOUGHT), ints(CURRENT_CARRIES)) & under->flows;
    for (int lane = 0; lane < MIN(block->count, LANES); lane++) {
        int prey = found->target.prey[lane];
        Outcome *outcome = &context->population->outcomes[block->first + lane];
        *outcome = (Outcome){next->position.x[lane], next->position.y[lane], next->position.z[lane],
                             next->velocity.x[lane], next->velocity.y[lane], next->velocity.z[lane],
                             next->heading.x[lane],  next->heading.y[lane]};
        Fate fate = FATE_LIVES;
        if (!space_holds(context->space, (Point){next->position.x[lane], next->position.y[lane]}))
            fate = collide_with_edge(world, outcome);
        Point from = {block->position.x[lane], block->position.y[lane]};
        if (found->hazard.close[lane] && fate == FATE_LIVES)
            collide_with_obstacles(context->step, context->body, from, outcome);
        if (context->is_fenced && fate == FATE_LIVES &&
            may_meet_fence(context, from, outcome, found->fence_square[lane]))
            collide_with_fences(context->step, context->body, from, outcome);
        context->population->encounters[block->first + lane] = (Encounter){
            .joins = found->kin.stranger.which[lane],
            .prey = prey,
            .work = next->work[lane],
            .leaves = leaves[lane],
            .bites = prey != NOBODY && hunt_touches(context->step, block->index[lane], prey),
            .fate = (uint8_t)fate,
            .current = (uint8_t)current[lane],
        };
    }
}

INLINE void advance_block(const Block *block, const SpeciesContext *context,
                          Inspection *inspection) {
    const bool walks = !context->flies, is_choosy = context->is_choosy;
    Footprints prints = {0};
    if (walks)
        footprints_fetch(&prints, block, context);
    Findings found;
    found.goals = goals_of(block, context);
    found.aims = aims_of(block, context);
    found.detour = detour_of(block, context);
    found.detours = (found.detour.x != 0) | (found.detour.y != 0);
    found.hazard = scan_obstacles(block, context,
                                  found.goals.known | found.detours |
                                      ints(-(context->hunted || context->forages)));
    found.fence_square =
        context->is_fenced
            ? scan_fences(block, context,
                          MAX(context->body + context->longest_move, PROBE_RANGE + 1),
                          &found.hazard)
            : floats(INFINITY);
    Probes probes;
    if (is_choosy)
        probes_fetch(&probes, block, context, 0);
    found.crowd = scan_crowd(block, context);
    found.kin = scan_kin(block, context);
    found.target = choose_target(block, context, found.aims.steered);
    GroundSample under = walks ? ground_sample_of(block, &prints, context, found.detours)
                               : (GroundSample){.grip = floats(1)};
    found.rating = is_choosy ? scan_ground(block, context, &probes, under.liking,
                                           found.goals.known | found.detours)
                             : (GroundRating){0};
    found.edges = scan_edges(block, context);
    Motion next =
        motion_of(block, context, &under, steer(block, context, &under, &found, inspection));
    if (context->body > 0)
        motion_give_way(&next, shove_of(block, context, &found.crowd));
    write_down(block, context, &found, &under, &next);
    if (inspection) {
        inspection->terrain = first_lane(next.terrain);
        inspection->acceleration = first_lane(next.acceleration);
        inspection->is_steered = found.aims.steered[0];
        inspection->flockmates = found.kin.flockmates[0];
        inspection->target = found.target.prey[0] == NOBODY
                                 ? 0
                                 : context->step->world->animals.id[found.target.prey[0]];
    }
}

INLINE void advance_run(StepContext *step, Species species, Run run, Inspection *inspection) {
    const SpeciesContext context = species_context_of(step, species);
    while (run.first < run.end && !step_context_abandoned(step)) {
        Block block;
        block_load(&block, &context, run);
        run.first += block.count;
        advance_block(&block, &context, inspection);
    }
}
