#!/usr/bin/env python3
"""A sheepdog that collects and drives, after Strömbom and others (2014).

Start the lesson "The sheepdog trial", and give this the room's link.
"""
from math import cos, sin, sqrt

from herd_bot import Sight, Vector, middle, steer

BEHIND = 70  # Pixels that it keeps from the sheep that it moves.


def sheepdog(sight: Sight) -> Vector:
    me, pen = sight.me.at, sight.goal
    sheep = [it.at for it in sight.others if it.species == "sheep"]
    ours = [at for at in sheep if all(abs(at - pen) <= abs(at - it) for it in sight.zones.values())]
    flock = [at for at in ours if abs(at - pen) > 50]
    if not flock:  # Search: go round the field.
        field = middle([pen, Vector(sight.size / 2, sight.size / 2)])
        return field + Vector(cos(sight.seconds / 3), sin(sight.seconds / 3)) * 120

    centre = middle(flock)
    stray = max(flock, key=lambda at: abs(at - centre) + abs(at - pen))
    if abs(stray - centre) > 9 * len(flock) ** (2 / 3):  # Collect: get beyond the stray.
        aim = stray + (stray - centre).unit() * BEHIND
    else:  # Drive: get behind the flock.
        aim = centre + (centre - pen).unit() * (BEHIND + 2 * sqrt(len(flock)))
    too_near = max(0, 1 - abs(me - centre) / 110)  # Go round them, and not through.
    return aim + (me - centre).unit() * (too_near * abs(aim - me))


if __name__ == "__main__":
    steer(sheepdog)
