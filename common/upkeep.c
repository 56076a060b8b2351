#include "common/upkeep.h"

const UpkeepInfo upkeep_info[UPKEEP_COUNT] = {
    {{"living", "Living", "The same for every animal."}, 0.15F},
    {{"size", "Size", "For each pixel."}, 0.0125F},
    {{"speed", "Speed", "For the square of its top speed."}, 0.0005F},
    {{"sight", "Sight", "For each pixel that it sees all round."}, 0.002F},
    {{"flight", "Flight", "If it flies."}, 0.3F},
    {{"prey", "Hunting", "For each species that it eats."}, 0.03F},
    {{"mixed-diet", "Mixed diet", "If it eats both plants and animals."}, 0.4F},
};

const Vocabulary upkeep_words = VOCABULARY("UpkeepPart", upkeep_info);

static float sight_all_round(float sight, float angle) {
    return sight * angle / 180;
}

float upkeep_of_speed_and_sight(float top_speed, float sight, float angle) {
    return upkeep_info[UPKEEP_SPEED].price * squared(top_speed) +
           upkeep_info[UPKEEP_SIGHT].price * sight_all_round(sight, angle);
}

Upkeep upkeep_of(const SpeciesInfo *info, const float params[PARAM_COUNT]) {
    const float amounts[UPKEEP_COUNT] = {
        [UPKEEP_LIVING] = 1,
        [UPKEEP_SIZE] = info->size,
        [UPKEEP_SPEED] = squared(params[PARAM_MAX_VELOCITY]),
        [UPKEEP_SIGHT] = sight_all_round(upkeep_sight(params), params[PARAM_VIEW_ANGLE]),
        [UPKEEP_FLIGHT] = species_is(info, TRAIT_FLIES),
        [UPKEEP_PREY] = (float)__builtin_popcountll(info->relations[RELATION_EATS]),
        [UPKEEP_MIXED_DIET] = species_is(info, TRAIT_GRAZES | TRAIT_HUNTS),
    };
    Upkeep upkeep = {0};
    for (UpkeepPart part = 0; part < UPKEEP_COUNT; part++) {
        upkeep.parts[part] = upkeep_info[part].price * amounts[part];
        upkeep.total += upkeep.parts[part];
    }
    return upkeep;
}

float upkeep_of_origin(const Settings *settings, Species species) {
    return upkeep_of(&builtin_at(settings->species[species].origin)->info,
                     settings_defaults(settings, species, settings->model)->params)
        .total;
}

float upkeep_paid(const Settings *settings, Species species) {
    const SpeciesInfo *info = &settings->species[species];
    const float *params = settings->params[species];
    if (!species_is(info, TRAIT_INVENTED))
        return params[PARAM_METABOLISM];
    return params[PARAM_METABOLISM] *
           (upkeep_of(info, params).total / upkeep_of_origin(settings, species));
}
