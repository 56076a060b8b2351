#!/usr/bin/env python3
"""A small HerdSim client, which gives commands and reads measures.

Run by itself, it makes a flock, leads it, and measures it:

    sudo apt install python3-websockets python3-msgpack
    python3 herd.py 'http://192.168.1.20:8080/r/main/#key=K7M2QX'

Start with lesson(), and change it as you like. docs/commands.md lists the
commands, and docs/measures.md the measures. For a bot, see herd_bot.py.
"""
from __future__ import annotations

import argparse
import asyncio
import contextlib
import json
import os
import re
import sys
import urllib.error
import urllib.parse
import urllib.request
from collections.abc import AsyncIterator, Coroutine
from typing import Any

try:
    import msgpack
    import websockets
except ImportError as error:
    sys.exit(f"herd.py: this needs the Python package {error.name}.")

TICKS_PER_SECOND = 30


PASSING = ("not_found", "conflict", "in_past", "interrupted")

Message = dict[str, Any]


async def lesson(room: Room, seconds: int) -> None:
    size = room.welcome["size"]
    await room.do("spawn", species="sheep", count=30, radius=40, x=size / 4, y=size / 2)
    await room.do("waypoint", species="sheep", x=size * 3 / 4, y=size / 2)
    start = (await room.do("play", speed=1))["tick"]
    end = start + seconds * TICKS_PER_SECOND

    # The animals themselves are packed in a frame's "data": docs/frames.md.
    # It is easier to ask for them with room.get("state").
    while (await room.next_frame())["tick"] <= end:
        pass
    await room.do("clear_waypoint", species="sheep")

    chart = room.get(f"measures?from={start}&to={end}")
    sheep = chart["series"].get("sheep", {})
    names = ["population", "polarisation", "waypoint_distance"]
    print("tick", *names, sep=",")
    for row in zip(chart["ticks"], *(sheep.get(name, []) for name in names)):
        print(*("" if value is None else value for value in row), sep=",")


class Trouble(Exception):
    """Something to tell the user, in a sentence."""

    code = ""  # The server's, if it has refused something: see docs/protocol.md.


class Room:
    """Commands and frames go over a WebSocket, and measures over HTTP."""

    def __init__(self, url: str, socket: Any) -> None:
        self.url = url
        self.socket = socket
        self.welcome: Message = {}
        self.game: Message = {}  # The latest scoreboard, if the lesson has a game.

    async def receive(self) -> Message:
        message: Message = msgpack.unpackb(await self.socket.recv())
        if message["type"] in ("error", "bye"):
            trouble = Trouble(message["message"])
            trouble.code = message.get("limit", message["code"])
            raise trouble
        if message["type"] == "game":
            self.game = message
        return message

    async def do(self, command: str, **fields: Any) -> Message:
        """Sends a command, and waits until the server has carried it out."""
        await self.socket.send(msgpack.packb({"cmd": command, **fields}))
        while True:
            message = await self.receive()
            if message["type"] in ("ack", "welcome"):
                return message

    async def attempt(self, command: str, **fields: Any) -> Message | None:
        """The same, but gives None if the moment is wrong: say, the animal has just been eaten."""
        try:
            return await self.do(command, **fields)
        except Trouble as trouble:
            if trouble.code == "too_fast":
                await asyncio.sleep(0.1)
                return await self.attempt(command, **fields)
            if trouble.code not in PASSING:
                raise
            return None

    async def next_frame(self) -> Message:
        while True:
            message = await self.receive()
            if message["type"] == "frame":
                return message

    def get(self, route: str) -> Any:
        """Gives JSON as Python values, and a CSV export as its text."""
        key = {"Authorization": "Bearer " + self.welcome["token"]}
        request = urllib.request.Request(self.url + route, headers=key)
        try:
            with urllib.request.urlopen(request, timeout=60) as response:
                if response.headers.get_content_type() == "application/json":
                    return json.load(response)
                return response.read().decode("utf-8-sig")
        except urllib.error.HTTPError as refusal:
            ours = refusal.headers["Content-Type"] == "application/json"
            raise Trouble(json.load(refusal)["message"] if ours else refusal)


def read_link(link: str) -> tuple[str, str]:
    """Gives the room's address, which ends in a slash, and the key."""
    found = re.fullmatch(r"(https?://[^\s#?]+?)(/r/[^/#]+)?/?(?:#key=(.*))?", link.strip())
    if not found:
        raise Trouble(
            "That is not a room's link. One looks like "
            "http://192.168.1.20:8080/r/main/#key=K7M2QX"
        )
    server, room, key = found.groups()
    return f"{server}{room or '/r/main'}/", urllib.parse.unquote(key or "")


@contextlib.asynccontextmanager
async def join(link: str, name: str = "Python") -> AsyncIterator[Room]:
    url, key = read_link(link)
    try:
        socket = await websockets.connect(
            "ws" + url.removeprefix("http") + "ws",
            subprotocols=[websockets.Subprotocol("herdsim.v1")],
            max_size=None,
            max_queue=None,
        )
    except (OSError, ValueError, asyncio.TimeoutError, websockets.WebSocketException) as error:
        raise Trouble(f"No HerdSim server answers at {url}: {error}")
    try:
        room = Room(url, socket)
        room.welcome = await room.do("hello", name=name, key=key)
        yield room
    except (OSError, websockets.ConnectionClosed):
        raise Trouble("The connection to the server was lost.")
    finally:
        await socket.close()


async def visit(link: str, seconds: int) -> None:
    async with join(link) as room:
        await lesson(room, seconds)


def run(work: Coroutine[Any, Any, None]) -> None:
    try:
        asyncio.run(work)
    except Trouble as trouble:
        sys.exit(f"{os.path.basename(sys.argv[0])}: {trouble}")
    except KeyboardInterrupt:
        sys.exit(130)


def main() -> None:
    parser = argparse.ArgumentParser(description="Makes a flock, leads it, and measures it.")
    parser.add_argument("link", help="a student's or a teacher's link")
    parser.add_argument(
        "--seconds", type=int, default=10, help="how much of the room's time to watch: 10"
    )
    options = parser.parse_args()
    if options.seconds < 1:
        parser.error("--seconds must be at least 1")
    run(visit(options.link, options.seconds))


if __name__ == "__main__":
    main()
