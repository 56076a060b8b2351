#include "timeline/share.h"

#include <inttypes.h>

#include "common/ids.h"
#include "common/memory.h"
#include "proto/command_table.h"
#include "sim/fences.h"

static bool was_placed_by(const Animals *animals, int i, int64_t member) {
    return animals->owner[i] == member && animals->founder[i] == 0;
}

int share_count(const Animals *animals, int64_t member) {
    int count = 0;
    for (int i = 0; i < animals->count; i++)
        count += was_placed_by(animals, i, member);
    return count;
}

static bool check_change(const char *thing, int64_t owner, int64_t member, const Policy *policy,
                         Error *err) {
    if (owner == NO_MEMBER)
        return policy_check_actions(policy, 1U << ACTION_PARAMETERS, err);
    return owner == member ||
           FAIL(err, ERROR_FORBIDDEN, "That %s is someone else's. You can change only your own.",
                thing);
}

// Or else a hunter could take away its prey's fear, and then eat it.
static bool check_prey(const Settings *settings, const Command *edit, const Policy *policy,
                       Error *err) {
    if (edit->kind != CMD_RELATION || edit->relations[RELATION_EATS] != 1 || edit->feared)
        return true;
    const SpeciesInfo *prey = settings_preview_species(settings, "other", edit->other, err);
    return !prey || check_change("species", prey->owner, edit->owner, policy, err) ||
           FAIL(err, ERROR_FORBIDDEN, "That prey is not yours, so add \"feared\":true.");
}

static int count_species(const Settings *settings, int64_t member) {
    int count = 0;
    for (Species species = 0; species < settings->species_count; species++)
        count += settings->species[species].owner == member;
    return count;
}

static bool check_invention(const Settings *settings, int64_t member, const Policy *policy,
                            Error *err) {
    int own = count_species(settings, member);
    return own < policy->species_share ||
           FAIL(err, ERROR_FULL,
                "You have %d species, and may have %" PRId64 ". Change one, or remove it.", own,
                policy->species_share);
}

bool share_check_return(const Settings *now, const Settings *then, const Bounds *bounds,
                        Error *err) {
    for (Species species = FIRST_SPECIES; species < then->species_count; species++) {
        int64_t member = then->species[species].owner, share = bounds->policy->species_share;
        if (member != NO_MEMBER && bounds->is_student(bounds->people, member) &&
            count_species(then, member) > MAX(count_species(now, member), share))
            return FAIL(err, ERROR_FULL,
                        "That would bring back a species, and you may have only %" PRId64 ".",
                        share);
    }
    return true;
}

// What one member has on the map.
typedef struct {
    double fence; // Pixels.
    int zones, sites[SITE_KINDS];
} Property;

static Property property_of(const Features *features, int64_t member) {
    Property own = {0};
    for (int i = 0; i < features_count(features, FEATURE_FENCES); i++)
        if (features_fence(features, i)->owner == member)
            own.fence += fence_length(features_fence(features, i));
    for (int i = 0; i < features_count(features, FEATURE_ZONES); i++)
        own.zones += features_zone(features, i)->owner == member;
    for (int i = 0; i < features_count(features, FEATURE_SITES); i++)
        own.sites[features_site(features, i)->kind] += features_site(features, i)->owner == member;
    return own;
}

static bool check_fence(const World *world, const Command *edit, const Policy *policy, Error *err) {
    double built = property_of(&world->features, edit->owner).fence;
    double asked = fences_length_along(world->ground.size, edit->path);
    return round(built + asked) <= (double)policy->fence_share ||
           FAIL(err, ERROR_FULL,
                "You have built %.0f of your %" PRId64
                " pixels of fence, so there is no room for %.0f more. Erase some, or undo.",
                built, policy->fence_share, asked);
}

static bool check_place(const Features *features, const Command *edit, const Policy *policy,
                        Error *err) {
    bool is_zone = edit->kind == CMD_ZONE, is_nest = edit->kind == CMD_NEST;
    Property own = property_of(features, edit->owner);
    return (is_zone ? own.zones : own.sites[is_nest ? SITE_NEST : SITE_FOOD]) <
               policy->place_share ||
           FAIL(err, ERROR_FULL,
                "You have as many %s as you may, which is %" PRId64 ". Remove one, or undo.",
                is_zone   ? PHRASE("zones")
                : is_nest ? PHRASE("nests")
                          : PHRASE("piles of food"),
                policy->place_share);
}

static bool passes_share(Property now, Property then, const Policy *policy) {
    bool passes = round(then.fence) > fmax(round(now.fence), (double)policy->fence_share) ||
                  then.zones > MAX(now.zones, policy->place_share);
    for (SiteKind kind = 0; kind < SITE_KINDS; kind++)
        passes |= then.sites[kind] > MAX(now.sites[kind], policy->place_share);
    return passes;
}

// Each record ends with its owner.
static bool check_owners(const ListType *type, const Blob *returns, const Features *now,
                         const Features *then, const Bounds *bounds, Error *err) {
    int64_t *checked = NEW(int64_t, list_count(type, returns));
    bool fits = true;
    for (int i = 0, count = 0; fits && i < list_count(type, returns); i++) {
        int64_t owner;
        memcpy(&owner, (const char *)list_at(type, returns, i) + type->size - sizeof owner,
               sizeof owner);
        int known = 0;
        while (known < count && checked[known] != owner)
            known++;
        if (known < count)
            continue;
        checked[count++] = owner;
        fits = owner == NO_MEMBER || !bounds->is_student(bounds->people, owner) ||
               !passes_share(property_of(now, owner), property_of(then, owner), bounds->policy);
    }
    free(checked);
    return fits ||
           FAIL(err, ERROR_FULL,
                "That would bring back more fence, zones, nests or food than their owner's share.");
}

bool share_check_features(const Features *now, const Features *then, const Bounds *bounds,
                          Error *err) {
    static const Action actions[OWNED_LISTS] = {ACTION_FENCES, ACTION_ZONES, ACTION_WAYPOINTS,
                                                ACTION_NESTS};
    bool ok = true;
    for (FeatureList list = 0; ok && list < OWNED_LISTS; list++) {
        Blob *returns = list_unlike(&feature_types[list], then->lists[list], now->lists[list]);
        ok = !returns || (policy_check_actions(bounds->policy, 1U << actions[list], err) &&
                          check_owners(&feature_types[list], returns, now, then, bounds, err));
        blob_release(returns);
    }
    return ok;
}

static bool check_animals(const World *world, const Command *edit, const Policy *policy,
                          Error *err) {
    int living = share_count(&world->animals, edit->owner);
    return living + edit->count <= policy->share || policy->share == MAX_ANIMALS ||
           FAIL(err, ERROR_FULL,
                "You have %d of your %" PRId64 " animals, so there is no room for %" PRId64
                " more. Erase some, or undo.",
                living, policy->share, edit->count);
}

bool share_check(const World *world, const Command *edit, const Policy *policy, Error *err) {
    if (command_invents(edit))
        return check_invention(&world->settings, edit->owner, policy, err);
    if (command_changes_species(edit)) {
        const SpeciesInfo *info =
            settings_preview_species(&world->settings, "species", edit->species, err);
        return !info || (check_change("species", info->owner, edit->owner, policy, err) &&
                         check_prey(&world->settings, edit, policy, err));
    }
    const Zone *zone = features_find_zone(&world->features, edit->name);
    if (zone)
        return check_change("zone", zone->owner, edit->owner, policy, err);
    switch (command_info[edit->kind].cost) {
    case COST_ANIMALS:
        return check_animals(world, edit, policy, err);
    case COST_FENCE:
        return check_fence(world, edit, policy, err);
    case COST_PLACE:
        return check_place(&world->features, edit, policy, err);
    default:
        return true;
    }
}

typedef struct {
    int64_t member, spare;
} Account;

static int64_t spare_of(const World *world, const Bounds *bounds, const IdSet *gone,
                        int64_t member) {
    if (!bounds->is_student(bounds->people, member))
        return MAX_ANIMALS;
    int64_t spare = bounds->policy->share;
    for (int i = 0; i < world->animals.count; i++)
        spare -=
            was_placed_by(&world->animals, i, member) && !id_set_has(gone, world->animals.id[i]);
    return spare;
}

int share_withhold(const World *world, const Bounds *bounds, Reversal *reversal) {
    Animals *returns = &reversal->animals;
    Account *accounts = NEW(Account, returns->count);
    int *excess = NEW(int, returns->count);
    int account_count = 0, count = 0;
    for (int i = 0; i < returns->count; i++) {
        int64_t member = returns->owner[i];
        if (!was_placed_by(returns, i, member))
            continue;
        int own = account_count - 1;
        while (own >= 0 && accounts[own].member != member)
            own--;
        if (own < 0)
            accounts[own = account_count++] =
                (Account){member, spare_of(world, bounds, &reversal->gone_animals, member)};
        if (accounts[own].spare-- <= 0)
            excess[count++] = i;
    }
    animals_remove(returns, excess, count);
    free(accounts);
    free(excess);
    return count;
}

typedef struct {
    const History *history;
    HistoryPosition position;
    Animals *animals;
} Credit;

// Animals outlive a trim, so this goes on past branches that are no longer joined.
static bool leads_to_position(const Credit *credit, const Birth *birth) {
    const Branch *branch = history_branch(credit->history, credit->position.owner);
    int64_t until = credit->position.mark.seq;
    for (; branch && branch->id > birth->branch;
         branch = history_branch(credit->history, branch->parent))
        until = MIN(until, branch->fork.seq);
    return branch && branch->id == birth->branch && birth->seq <= until;
}

static void credit_birth(void *context, const Birth *birth) {
    const Credit *credit = context;
    Animals *animals = credit->animals;
    int i = (int)ids_count_below(animals->id, (size_t)animals->count, sizeof *animals->id,
                                 birth->first);
    if (i == animals->count || animals->id[i] > birth->last || !leads_to_position(credit, birth))
        return;
    for (; i < animals->count && animals->id[i] <= birth->last; i++)
        animals->owner[i] = animals->owner[i] ? animals->owner[i] : birth->member;
}

bool share_credit_births(const History *history, HistoryPosition position, Animals *animals,
                         Error *err) {
    return rows_visit_births(history->store, credit_birth, &(Credit){history, position, animals},
                             err);
}
