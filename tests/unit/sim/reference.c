#include "reference.h"

#include "scenes.h"
#include "sim/scent.h"

typedef struct {
    const World *world;
    const Animals *animals;
    int index;
    Species species;
    const float *params; // With its own genes.
    Real3 velocity, heading;
    bool detours;
    const Point *waypoint, *aim; // Or NULL.
    bool walled[8];              // In each direction, by an edge, an obstacle or shunned ground.
} Self;

static Real3 add(Real3 a, Real3 b, double times) {
    return (Real3){a.x + b.x * times, a.y + b.y * times, a.z + b.z * times};
}

static Real3 scale(Real3 a, double times) {
    return add((Real3){0}, a, times);
}

static double dot(Real3 a, Real3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static double length(Real3 a) {
    return sqrt(dot(a, a));
}

static Real3 unit(Real3 a) {
    return length(a) > 0 ? scale(a, 1 / length(a)) : a;
}

static Real3 limit(Real3 a, double most) {
    return length(a) > most ? scale(unit(a), most) : a;
}

static const SpeciesInfo *info_of(const Self *self) {
    return world_species(self->world, self->species);
}

static Real3 velocity_of(const Animals *animals, int i) {
    return (Real3){animals->vx[i], animals->vy[i], animals->vz[i]};
}

static Real3 way_to(const Self *self, Point point) {
    Real3 way = {(double)point.x - self->animals->x[self->index],
                 (double)point.y - self->animals->y[self->index]};
    if (self->world->settings.edge != EDGE_WRAP)
        return way;
    return (Real3){remainder(way.x, self->world->ground.size),
                   remainder(way.y, self->world->ground.size)};
}

static Real3 way_to_animal(const Self *self, int other) {
    Real3 way = way_to(self, position_of(self->world, other));
    way.z = self->animals->z[other] - self->animals->z[self->index];
    return way;
}

static bool within_sight(const Self *self, Real3 way, double range) {
    bool wraps = self->world->settings.edge == EDGE_WRAP;
    return length(way) < (wraps ? fmin(range, self->world->ground.size / 2.0) : range);
}

static Real3 level_way_to(const Self *self, int other) {
    return way_to(self, position_of(self->world, other));
}

static bool sees_along(const Self *self, int other, Real3 way, double range) {
    return other != self->index && within_sight(self, way, range) &&
           acos(CLAMP(dot(unit(way), self->heading), -1, 1)) / M_PI * 180 <=
               self->params[PARAM_VIEW_ANGLE];
}

static bool sees(const Self *self, int other, double range) {
    return sees_along(self, other, way_to_animal(self, other), range);
}

static int nearer(const Self *self, int best, int other) {
    return best < 0 || length(way_to_animal(self, other)) < length(way_to_animal(self, best))
               ? other
               : best;
}

static double usual_speed(const Self *self, int index) {
    return self->world->settings.params[self->animals->species[index]][PARAM_MAX_VELOCITY];
}

static double seeming_distance(const Self *self, Relation relation, int other) {
    const World *world = self->world;
    double distance = length(level_way_to(self, other));
    if (relation != RELATION_FOLLOWS &&
        world->settings.heredity[self->animals->species[other]][GENE_SHADE].heritable) {
        double contrast =
            world_gene(world, other, GENE_SHADE) - biome_info[biome_under(world, other)].shade;
        distance /= 0.3 + 0.7 * fmin(pow(contrast / 0.6, 2), 1);
    }
    double own = self->params[PARAM_MAX_VELOCITY], usual = usual_speed(self, self->index);
    if (relation == RELATION_EATS)
        distance *= fmax(usual - usual_speed(self, other), usual / 4) /
                    fmax(own - world_gene(world, other, GENE_MAX_VELOCITY), own / 4);
    return distance;
}

static int nearest_with(const Self *self, Relation relation, double range) {
    int best = -1;
    for (int other = 0; other < self->animals->count; other++)
        if (species_relates(info_of(self), relation, self->animals->species[other]) &&
            sees_along(self, other, level_way_to(self, other), range) &&
            within_sight(self, (Real3){seeming_distance(self, relation, other)}, range) &&
            (best < 0 ||
             seeming_distance(self, relation, other) < seeming_distance(self, relation, best)))
            best = other;
    return best;
}

static Real3 match(const Self *self, Real3 wanted) {
    return scale(add(wanted, self->velocity, -1), 2 / usual_speed(self, self->index));
}

static double body_of(const World *world, int i) {
    Species species = world->animals.species[i];
    return world->settings.params[species][PARAM_BODY] * world_species(world, species)->size / 2;
}

typedef struct {
    Real3 from, to;
} Line;

// From the animal. In a wrapped world it is the nearest copy, whole.
static Line fence_from(const Self *self, int index) {
    const Fence *fence = features_fence(&self->world->features, index);
    Real3 half = {(fence->to.x - fence->from.x) / 2, (fence->to.y - fence->from.y) / 2};
    Real3 middle = way_to(self, point_between(fence->from, fence->to, 0.5F));
    return (Line){add(middle, half, -1), add(middle, half, 1)};
}

static Real3 nearest_on(Line line) {
    Real3 along = add(line.to, line.from, -1);
    return add(line.from, along, CLAMP(-dot(line.from, along) / dot(along, along), 0, 1));
}

// How far along a way its line is, if the way passes within `width` of it. Or else INFINITY.
static double gap_to(Line line, Real3 way, double width) {
    Real3 right = {-way.y, way.x};
    double first = dot(line.from, right), last = dot(line.to, right);
    double gap =
        dot(line.from, way) + (dot(line.to, way) - dot(line.from, way)) * first / (first - last);
    return fmin(first, last) < width && fmax(first, last) > -width && gap > 0 ? gap : INFINITY;
}

static bool fenced_off(const Self *self, Real3 way) {
    for (int i = 0; i < features_count(&self->world->features, FEATURE_FENCES); i++) {
        Line line = fence_from(self, i);
        Real3 overlap = scale(add(line.to, line.from, -1), 0.01);
        if (gap_to((Line){add(line.from, overlap, -1), add(line.to, overlap, 1)}, unit(way), 0) <
            length(way))
            return true;
    }
    return false;
}

static Real3 avoid(const Self *self) {
    if (species_is(info_of(self), TRAIT_FLIES)) {
        double z = self->animals->z[self->index];
        return (Real3){.z = (CLAMP(z, 40, 80) - z) / 20};
    }
    double range = self->params[PARAM_OBSTACLE_RANGE], nearest = range;
    Real3 sideways = {-self->heading.y, self->heading.x}, request = {0};
    for (int i = 0; i < self->world->obstacles.count; i++) {
        const Obstacle *obstacle = &self->world->obstacles.items[i];
        double radius = obstacle_info[obstacle->kind].radius;
        Real3 way = way_to(self, obstacle->at);
        if (within_sight(self, way, nearest + radius) && dot(way, self->heading) > 0 &&
            fabs(dot(way, sideways)) < radius + info_of(self)->size / 2) {
            nearest = length(way) - radius;
            request = scale(sideways, copysign(1 - nearest / range, -dot(way, sideways)));
        }
    }
    double gap = INFINITY, to_the_right = 0;
    for (int i = 0; i < features_count(&self->world->features, FEATURE_FENCES); i++) {
        Line line = fence_from(self, i);
        Real3 way = nearest_on(line);
        if (length(way) >= range)
            continue;
        gap = fmin(gap, gap_to(line, self->heading, body_of(self->world, self->index) / 4));
        to_the_right +=
            dot(way, sideways) * length(add(line.to, line.from, -1)) / (dot(way, way) + 1);
    }
    return gap < nearest ? scale(sideways, copysign(1 - gap / range, -to_the_right)) : request;
}

// Eighths of a turn to the right of the heading.
static Real3 direction_of(const Self *self, int eighths) {
    double angle = atan2(self->heading.y, self->heading.x) + eighths * M_PI / 4;
    return (Real3){cos(angle), sin(angle)};
}

static Real3 point_towards(const Self *self, int eighths, double distance) {
    Real3 at = {self->animals->x[self->index], self->animals->y[self->index]};
    return add(at, direction_of(self, eighths), distance);
}

static double liking_towards(const Self *self, int eighths, double distance) {
    if (45 * MIN(eighths, 8 - eighths) >
        fmax(self->world->settings.params[self->species][PARAM_VIEW_ANGLE], 45))
        distance = 0;
    Real3 at = point_towards(self, eighths, distance);
    int size = self->world->ground.size, x = (int)floor(at.x), y = (int)floor(at.y);
    Biome biome =
        self->world->settings.edge == EDGE_WRAP
            ? ground_biome(&self->world->ground, (x + size) % size, (y + size) % size)
            : ground_biome(&self->world->ground, CLAMP(x, 0, size - 1), CLAMP(y, 0, size - 1));
    return self->world->settings.habitats[self->species][HABITAT_LIKING][biome];
}

static bool shuns(const Self *self, int eighths, double distance) {
    double there = liking_towards(self, eighths, distance);
    return there <= -0.5 && there < liking_towards(self, 0, 0);
}

static bool meets_edge(const Self *self, int eighths) {
    Real3 end = point_towards(self, eighths, self->params[PARAM_WALL_RANGE]);
    Edge edge = self->world->settings.edge;
    return edge != EDGE_WRAP && edge != EDGE_VOID &&
           (fmin(end.x, end.y) < 0 || fmax(end.x, end.y) > self->world->ground.size);
}

static bool meets_obstacle(const Self *self, int eighths) {
    if (species_is(info_of(self), TRAIT_FLIES))
        return false;
    for (int i = 0; i < self->world->obstacles.count && self->params[PARAM_WALL_RANGE] > 0; i++) {
        const Obstacle *obstacle = &self->world->obstacles.items[i];
        double radius = obstacle_info[obstacle->kind].radius;
        Real3 way = way_to(self, obstacle->at);
        if (length(way) - radius < self->params[PARAM_WALL_RANGE] &&
            dot(way, direction_of(self, eighths)) > 0 &&
            fabs(dot(way, direction_of(self, eighths + 2))) <
                radius + body_of(self->world, self->index) / 4)
            return true;
    }
    for (int i = 0; i < features_count(&self->world->features, FEATURE_FENCES); i++) {
        Line line = fence_from(self, i);
        double gap =
            gap_to(line, direction_of(self, eighths), body_of(self->world, self->index) / 4);
        if (fmax(gap, length(nearest_on(line))) < self->params[PARAM_WALL_RANGE])
            return true;
    }
    return false;
}

// A unit vector.
static Real3 open_way(const Self *self, const bool walled[8], Real3 way) {
    int nearest = 0, best = -1;
    double scores[8];
    for (int i = 0; i < 8; i++) {
        double closeness = dot(unit(way), direction_of(self, i)), onward = cos(i * M_PI / 4);
        scores[i] = closeness + onward * (onward > 0 ? 0.5 : 2.5);
        if (closeness > dot(unit(way), direction_of(self, nearest)))
            nearest = i;
        if (!walled[i] && (best < 0 || scores[i] > scores[best]))
            best = i;
    }
    return walled[nearest] && best >= 0 ? direction_of(self, best) : unit(way);
}

static Real3 habitat(const Self *self, double pace) {
    double ceiling = self->waypoint || self->detours ? 0 : 1;
    Real3 better = {self->animals->better_x[self->index], self->animals->better_y[self->index]};
    Real3 sum = scale(match(self, scale(unit(better), pace)), length(better));
    for (int i = 0; i < 8; i++) {
        double gain = fmin(liking_towards(self, i, self->params[PARAM_GROUND_RANGE]), ceiling) -
                      fmin(liking_towards(self, 0, 0), ceiling);
        if (self->world->settings.edge == EDGE_BOUNCE && !self->waypoint && meets_edge(self, i))
            gain -= 0.5;
        sum = add(sum, direction_of(self, i), 0.414 * gain);
    }
    return sum;
}

static Real3 follow(const Self *self, double pace) {
    int leader = nearest_with(self, RELATION_FOLLOWS, self->params[PARAM_FLOCKMATE_RANGE]);
    Real3 way = leader < 0 ? (Real3){0} : level_way_to(self, leader);
    if (length(way) <= 2 * self->params[PARAM_COMFORT_ZONE])
        return (Real3){0};
    Real3 request = match(self, scale(open_way(self, self->walled, way), pace));
    return (Real3){request.x, request.y};
}

static Real3 seek(const Self *self, Point goal, double pace) {
    Real3 way = way_to(self, goal);
    double far_ring = 2.25 * self->params[PARAM_GROUND_RANGE];
    bool walled[8], is_far = length(way) > fmax(far_ring, self->params[PARAM_WALL_RANGE]);
    for (int i = 0; i < 8; i++)
        walled[i] = is_far && (self->walled[i] || shuns(self, i, far_ring));
    return match(self, scale(open_way(self, walled, way), pace));
}

// To the nearest pile in sight if it has no food, or else to its nest if it is going there.
static bool sees_goal(const Self *self, bool homing, Real3 *goal) {
    bool found[SITE_KINDS] = {false};
    Real3 ways[SITE_KINDS] = {{0}};
    for (int i = 0; i < features_count(&self->world->features, FEATURE_SITES); i++) {
        const Site *site = features_site(&self->world->features, i);
        Real3 way = way_to(self, site->at);
        bool wanted = site->kind == SITE_FOOD
                          ? !self->animals->carrying[self->index]
                          : homing && site->id == self->animals->nest[self->index];
        if (wanted && within_sight(self, way, self->params[PARAM_FLOCKMATE_RANGE]) &&
            !fenced_off(self, way) &&
            (!found[site->kind] || length(way) < length(ways[site->kind]))) {
            found[site->kind] = true;
            ways[site->kind] = way;
        }
    }
    *goal = ways[found[SITE_FOOD] ? SITE_FOOD : SITE_NEST];
    return found[SITE_FOOD] || found[SITE_NEST];
}

static Real3 trail(const Self *self, double pace) {
    const World *world = self->world;
    bool homing = self->animals->carrying[self->index] || self->animals->scent[self->index] < 0.01F;
    const Scent *scent = scent_of_nest(&world->scents, self->animals->nest[self->index]);
    Real3 goal;
    if (sees_goal(self, homing, &goal))
        return match(self, scale(unit(goal), pace));
    double smelt[3] = {0};
    for (int i = 0; scent && i < 3; i++) {
        Real3 way = add(scale(self->heading, i == 1 ? 12 : 12 * 0.7648), direction_of(self, 2),
                        12 * 0.6442 * (i - 1));
        Point at = {self->animals->x[self->index] + (float)way.x,
                    self->animals->y[self->index] + (float)way.y};
        at = world->settings.edge == EDGE_WRAP ? space_admit(space_of(world), at) : at;
        if (space_holds(space_of(world), at) && !fenced_off(self, way))
            smelt[i] = *scent_at(scent, world->ground.size, homing ? SCENT_HOME : SCENT_FOOD, at) /
                       65535.0;
    }
    double turn = 12 * (smelt[2] - smelt[0]) / (smelt[0] + smelt[1] + smelt[2] + 0.005);
    return scale(direction_of(self, 2), CLAMP(turn, -1, 1) * self->params[PARAM_TRAIL_FOLLOWING]);
}

static Real3 shove(const Self *self) {
    double own = body_of(self->world, self->index);
    Real3 sum = {0};
    for (int other = 0; other < self->animals->count && own > 0; other++) {
        double both = own + body_of(self->world, other);
        Real3 way = way_to_animal(self, other);
        sum = add(sum, unit(way), -fmax(0.75 * both - length(way), 0) * 0.7 * (both - own) / both);
    }
    return limit(sum, 2);
}

static Real3 flee(const Self *self) {
    double range =
        species_is(info_of(self), TRAIT_NESTS) ? self->params[PARAM_FLOCKMATE_RANGE] : 150;
    int hunter =
        species_is(info_of(self), TRAIT_HUNTED) ? nearest_with(self, RELATION_FLEES, range) : -1;
    if (hunter < 0)
        return (Real3){0};
    Real3 way = level_way_to(self, hunter);
    return scale(open_way(self, self->walled, scale(way, -1)),
                 (range - length(way)) / (range * 2 / 3));
}

static void hunt(const Self *self, double cruising_speed, Forecast *out) {
    if (!species_is(info_of(self), TRAIT_HUNTS))
        return;
    double range = self->params[PARAM_FLOCKMATE_RANGE], top = self->params[PARAM_MAX_VELOCITY];
    bool hungry = self->animals->hunger[self->index] > self->params[PARAM_HUNGER_THRESHOLD];
    for (int i = 0; i < self->animals->count; i++)
        if (!self->aim && self->animals->id[i] == self->animals->target[self->index] &&
            length(level_way_to(self, i)) <= 200)
            out->prey = i;
    if (out->prey < 0 && hungry)
        out->prey = nearest_with(self, RELATION_EATS, range);
    int glimpse = hungry ? nearest_with(self, RELATION_EATS, 3 * range) : -1;
    if (out->prey >= 0) {
        Real3 way = level_way_to(self, out->prey);
        Real3 aim = add(way, velocity_of(self->animals, out->prey), fmin(length(way) / top, 1));
        aim.z = 0;
        out->asked[RULE_HUNT] = unit(match(self, scale(unit(aim), top)));
    } else if (glimpse >= 0) {
        out->asked[RULE_HUNT] =
            match(self, scale(unit(level_way_to(self, glimpse)), cruising_speed));
        out->asked[RULE_HUNT].z = 0;
    }
}

static Real3 separate(const Self *self) {
    double comfort = self->params[PARAM_COMFORT_ZONE], danger = self->params[PARAM_DANGER_ZONE];
    Real3 sum = {0};
    for (int other = 0; other < self->animals->count; other++) {
        Species kind = self->animals->species[other];
        bool either_flies = species_is(world_species(self->world, kind), TRAIT_FLIES) ||
                            species_is(info_of(self), TRAIT_FLIES);
        if ((either_flies && kind != self->species) || !sees(self, other, comfort))
            continue;
        Real3 way = way_to_animal(self, other);
        double push = length(way) < danger ? danger * danger / dot(way, way)
                                           : (comfort * comfort - dot(way, way)) /
                                                 (comfort * comfort - danger * danger);
        sum = add(sum, unit(way), -push);
    }
    return scale(sum, self->params[PARAM_SEPARATION]);
}

static void flock(const Self *self, Forecast *out) {
    Real3 offsets = {0}, velocities = {0};
    int room = (int)self->params[PARAM_HERD_SIZE] - herd_size_of(self->world, self->index);
    for (int other = 0; other < self->animals->count; other++) {
        if (self->animals->species[other] != self->species ||
            !sees(self, other, self->params[PARAM_FLOCKMATE_RANGE]))
            continue;
        if (self->animals->herd[other] == self->animals->herd[self->index]) {
            out->flockmates++;
            offsets = add(offsets, way_to_animal(self, other), 1);
            velocities = add(velocities, velocity_of(self->animals, other), 1);
        } else if (herd_size_of(self->world, other) <= room) {
            out->stranger = nearer(self, out->stranger, other);
        }
    }
    if (out->flockmates == 0)
        return;
    out->asked[RULE_ALIGN] =
        scale(match(self, scale(velocities, 1.0 / out->flockmates)), self->params[PARAM_ALIGNMENT]);
    out->asked[RULE_COHERE] =
        scale(offsets, self->params[PARAM_COHESION] / 50 / (double)out->flockmates);
}

// Finds by halving how much of the last request fits.
static Real3 sum_requests(const Real3 *asked) {
    Real3 sum = {0};
    for (Rule rule = 0; rule < RULE_COUNT && length(sum) < 0.99995; rule++) {
        double share = 0;
        for (int bit = 1; bit < 40; bit++)
            if (length(add(sum, asked[rule], share + ldexp(1, -bit))) <= 1 ||
                length(add(sum, asked[rule], 1)) <= 1)
                share += ldexp(1, -bit);
        sum = add(sum, asked[rule], share);
    }
    return sum;
}

static Real3 ground_force(const Self *self, Biome biome, Real3 gradient) {
    double drag = fminf(self->world->settings.habitats[self->species][HABITAT_DRAG][biome],
                        info_of(self)->mass * 30);
    Real3 flow = {0};
    if (biome == BIOME_WATER && !species_is(info_of(self), TRAIT_WADES))
        flow = scale(limit(scale(gradient, -60), 15), 1 - self->animals->swim[self->index]);
    Real3 force = scale(add(self->velocity, flow, -1), -drag);
    if (biome == BIOME_WATER || biome == BIOME_ICE)
        return force;
    double ascent = dot(self->velocity, unit(gradient));
    double resistance = self->params[PARAM_DRAG_FACTOR] * length(gradient) * (ascent > 0 ? 1 : 0.2);
    resistance = fmin(resistance / (self->detours ? 4 : 1), info_of(self)->mass * 30 - drag);
    return add(force, unit(gradient), -resistance * ascent);
}

static double repulsion(double near, double size) {
    return 3 * (pow(fmax(1 - near / 100, 0), 2) - pow(fmax(1 - (size - near) / 100, 0), 2));
}

static void move(const Self *self, Biome biome, Forecast *out) {
    const Ground *ground = &self->world->ground;
    Real3 at = {self->animals->x[self->index], self->animals->y[self->index],
                self->animals->z[self->index]};
    double strength = self->params[PARAM_MAX_ACCELERATION], grip = 1;
    Real3 acceleration =
              scale(self->aim ? out->asked[RULE_STEER] : sum_requests(out->asked), strength),
          gradient = {0};
    if (self->world->settings.edge == EDGE_REPEL)
        acceleration =
            add(acceleration, (Real3){repulsion(at.x, ground->size), repulsion(at.y, ground->size)},
                strength);
    if (species_is(info_of(self), TRAIT_WALKS)) {
        Point slope = ground_gradient(ground, (int)at.x, (int)at.y);
        gradient = (Real3){slope.x, slope.y};
        grip = self->world->settings.habitats[self->species][HABITAT_GRIP][biome];
        acceleration =
            add(acceleration, ground_force(self, biome, gradient), 1 / info_of(self)->mass);
    }
    out->velocity = limit(add(self->velocity, limit(acceleration, strength * grip), 1.0 / 30),
                          self->params[PARAM_MAX_VELOCITY]);
    out->position = add(at, out->velocity, 1.0 / 30 / hypot(1, dot(gradient, unit(out->velocity))));
    Real3 pushed = shove(self);
    double against = -dot(out->velocity, unit(pushed));
    out->position = add(out->position, pushed, 1);
    out->velocity = add(out->velocity, unit(pushed), CLAMP(against, 0, 30 * length(pushed)));
}

static void find_orders(Self *self) {
    const World *world = self->world;
    if (world->settings.waypoints[self->species].placed)
        self->waypoint = &world->settings.waypoints[self->species].at;
    for (int i = 0; i < features_count(&world->features, FEATURE_WAYPOINTS); i++) {
        const OwnWaypoint *own = features_waypoint(&world->features, i);
        if (own->owner == self->animals->owner[self->index] &&
            strcmp(own->species, info_of(self)->name) == 0)
            self->waypoint = &own->at;
    }
    for (int i = 0; i < world_count_aims(world); i++)
        if (world_aim(world, i)->animal == self->animals->id[self->index])
            self->aim = &world_aim(world, i)->at;
}

static Real3 steer(const Self *self) {
    Real3 way = way_to(self, *self->aim);
    double speed = CLAMP((length(way) - 3) / 0.4, 0, 1.5 * self->params[PARAM_MAX_VELOCITY]);
    return scale(add(scale(unit(way), speed), self->velocity, -1),
                 1 / (0.1 * self->params[PARAM_MAX_ACCELERATION]));
}

Forecast reference_forecast(const World *world, int index) {
    const Animals *animals = &world->animals;
    Species species = animals->species[index];
    float params[PARAM_COUNT];
    memcpy(params, world->settings.params[species], sizeof params);
    for (Gene gene = 0; gene < GENE_COUNT; gene++)
        params[gene_info[gene].param] = world_gene(world, index, gene);
    Self self = {world,
                 animals,
                 index,
                 species,
                 params,
                 velocity_of(animals, index),
                 {animals->heading_x[index], animals->heading_y[index]}};
    Biome biome = ground_biome(&world->ground, (int)animals->x[index], (int)animals->y[index]);
    double pace =
        fminf(params[PARAM_CRUISING_SPEED] * (1 + world_species(world, species)->haste[biome]),
              params[PARAM_MAX_VELOCITY]);

    find_orders(&self);
    Real3 detour = {animals->detour_x[index], animals->detour_y[index]};
    self.detours = length(detour) > 0;
    for (int i = 0; i < 8; i++)
        self.walled[i] = shuns(&self, i, params[PARAM_GROUND_RANGE]) || meets_edge(&self, i) ||
                         meets_obstacle(&self, i);

    Forecast out = {.stranger = -1, .prey = -1};
    if (self.aim)
        out.asked[RULE_STEER] = steer(&self);
    out.asked[RULE_AVOID] = avoid(&self);
    out.asked[RULE_FLEE] = flee(&self);
    if (self.detours)
        out.asked[RULE_DETOUR] = match(&self, scale(open_way(&self, self.walled, detour), pace));
    out.asked[RULE_HABITAT] = habitat(&self, pace);
    hunt(&self, pace, &out);
    out.asked[RULE_SEPARATE] = separate(&self);
    if (species_is(info_of(&self), TRAIT_NESTS))
        out.asked[RULE_TRAIL] = trail(&self, pace);
    flock(&self, &out);
    if (self.waypoint && !self.detours)
        out.asked[RULE_SEEK] = seek(&self, *self.waypoint, pace);
    else if (!self.waypoint)
        out.asked[RULE_SEEK] = follow(&self, pace);
    out.asked[RULE_CRUISE] = scale(self.heading, fmax(1 - length(self.velocity) / pace, 0));
    out.asked[RULE_CRUISE].z = -self.velocity.z / usual_speed(&self, index);
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        out.asked[rule] = limit(out.asked[rule], 1);
    move(&self, biome, &out);
    return out;
}

void reference_herds(const World *world, const Forecast *forecasts, int *herds) {
    const Animals *animals = &world->animals;
    for (int i = 0; i < animals->count; i++)
        herds[i] = forecasts[i].flockmates > 0 ? (int)animals->herd[i] : -i;
    for (int i = 0; i < animals->count; i++) {
        if (forecasts[i].stranger < 0)
            continue;
        int own = herds[i], other = herds[forecasts[i].stranger], together = 0;
        for (int j = 0; j < animals->count; j++)
            together += herds[j] == own || herds[j] == other;
        if (together > (int)world->settings.params[animals->species[i]][PARAM_HERD_SIZE])
            continue;
        for (int j = 0; j < animals->count; j++)
            herds[j] = herds[j] == own ? other : herds[j];
    }
}
