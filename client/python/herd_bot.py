"""Bots: a function of yours sees what its animal senses, and says where to go.

Start from sheepdog.py. docs/games.md says more.
"""
from __future__ import annotations

import argparse
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from herd import TICKS_PER_SECOND, Message, Room, join, run

FAST_TICKS = 6  # Between a bot's decisions, when it moves time on by itself.


@dataclass(frozen=True)
class Vector:
    """A place or a way, in pixels. x runs to the right, and y downwards."""

    x: float
    y: float

    def __add__(self, other: Vector) -> Vector:
        return Vector(self.x + other.x, self.y + other.y)

    def __sub__(self, other: Vector) -> Vector:
        return Vector(self.x - other.x, self.y - other.y)

    def __mul__(self, factor: float) -> Vector:
        return Vector(self.x * factor, self.y * factor)

    def __abs__(self) -> float:
        """Its length."""
        return math.hypot(self.x, self.y)

    def unit(self) -> Vector:
        return self * (1 / abs(self)) if abs(self) else self


def middle(places: Iterable[Vector]) -> Vector:
    each = list(places)
    return sum(each, Vector(0, 0)) * (1 / len(each))


@dataclass(frozen=True)
class Animal:
    id: int
    species: str
    at: Vector
    velocity: Vector


@dataclass(frozen=True)
class Sight:
    """All that a bot knows."""

    seconds: float
    me: Animal
    energy: float
    hunger: float
    others: list[Animal]  # Those that it senses, the nearest first.
    size: int  # Of the world.
    zones: dict[str, Vector]  # The middle of each.
    goal: Vector  # That of the zone that its team scores in, or else of the world.


Bot = Callable[[Sight], "Vector | None"]


def read_animal(seen: Message) -> Animal:
    at, velocity = Vector(seen["x"], seen["y"]), Vector(seen["vx"], seen["vy"])
    return Animal(seen["id"], seen["species"], at, velocity)


class Player:
    """A bot in a room."""

    def __init__(self, room: Room, species: str) -> None:
        self.room = room
        self.species = species
        self.size: int = room.welcome["size"]
        self.plan: Message = room.welcome.get("lesson", {}).get("game", {})
        self.zones = {
            name: middle(Vector(*corner) for corner in corners)
            for name, corners in room.get("state")["zone_points"].items()
        }

    async def find_animal(self) -> None:
        """A game gives it one, once a round is on. Elsewhere it adds one."""
        if self.plan.get("gives") and self.plan["most"] == 1:
            await self.room.attempt("enter")
        else:
            centre = self.size / 2
            added = await self.room.do("spawn", species=self.species, x=centre, y=centre)
            await self.room.do("take", animal=added["first"])

    def goal_of(self, team: int) -> Vector:
        own = self.plan["teams"][team - 1] if team else {}
        zone = {**self.plan, **own}.get("measure", "").partition(":")[2]
        named = [at for name, at in self.zones.items() if name.lower() == zone.lower()]
        return (named or [*self.zones.values(), Vector(self.size / 2, self.size / 2)])[0]

    async def take_turn(self, bot: Bot) -> None:
        seen = await self.room.attempt("look")
        if not seen:
            await self.find_animal()
            return
        me, others = seen["animal"], [read_animal(it) for it in seen["sees"]]
        aim = bot(
            Sight(
                seen["tick"] / TICKS_PER_SECOND,
                read_animal(me),
                me["energy"],
                me["hunger"],
                others,
                self.size,
                self.zones,
                self.goal_of(seen["team"]),
            )
        )
        if aim is not None:
            await self.room.attempt("steer", x=aim.x, y=aim.y)

    async def play(self, bot: Bot) -> None:
        while True:
            await self.take_turn(bot)
            await self.room.next_frame()

    async def play_fast(self, bot: Bot, seconds: int) -> None:
        """Stops time while the bot thinks. So the same world gives the same result."""
        await self.room.do("pause")
        for _ in range(seconds * TICKS_PER_SECOND // FAST_TICKS):
            await self.take_turn(bot)
            await self.room.attempt("step", ticks=FAST_TICKS)
            if self.room.game.get("phase") == "over":
                return


def steer(bot: Bot, species: str = "dog") -> None:
    """Joins the room that the command line names, and has `bot` steer an animal there.

    Up to 15 times a second, it is given a Sight. It returns the place to make for, or
    None to carry on.
    """
    parser = argparse.ArgumentParser(description="Steers an animal in a HerdSim room.")
    parser.add_argument("link", help="a student's or a teacher's link")
    parser.add_argument("--name", default="Bot", help="its nickname")
    parser.add_argument(
        "--fast",
        type=int,
        metavar="SECONDS",
        help="play so much of the room's time as fast as can be, and stop",
    )
    options = parser.parse_args()

    async def work() -> None:
        async with join(options.link, options.name) as room:
            player = Player(room, species)
            await (player.play_fast(bot, options.fast) if options.fast else player.play(bot))

    run(work())
