#!/usr/bin/env python3
"""An example HerdSim client: it makes a flock, leads it, and measures it.

    sudo apt install python3-websockets python3-msgpack
    python3 herd.py 'http://192.168.1.20:8080/r/main/#key=K7M2QX'

Start with lesson(), and change it as you like. docs/commands.md lists the
commands, and docs/measures.md the measures.
"""
import argparse
import asyncio
import json
import re
import sys
import urllib.error
import urllib.parse
import urllib.request

try:
    import msgpack
    import websockets
except ImportError as error:
    sys.exit(f"herd.py: this needs the Python package {error.name}.")

TICKS_PER_SECOND = 30


async def lesson(room, seconds):
    size = room.welcome["size"]
    await room.do("spawn", species="sheep", count=30, radius=40,
                  x=size / 4, y=size / 2)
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


class Room:
    """Commands and frames go over a WebSocket, and measures over HTTP."""

    def __init__(self, url, socket):
        self.url = url
        self.socket = socket
        self.welcome = None

    async def receive(self):
        message = msgpack.unpackb(await self.socket.recv())
        if message["type"] in ("error", "bye"):
            raise Trouble(message["message"])
        return message

    async def do(self, command, **fields):
        """Sends a command, and waits until the server has carried it out."""
        await self.socket.send(msgpack.packb({"cmd": command, **fields}))
        while True:
            message = await self.receive()
            if message["type"] in ("ack", "welcome"):
                return message

    async def next_frame(self):
        while True:
            message = await self.receive()
            if message["type"] == "frame":
                return message

    def get(self, route):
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


def read_link(link):
    """Gives the room's address, which ends in a slash, and the key."""
    found = re.fullmatch(r"(https?://[^\s#?]+?)(/r/[^/#]+)?/?(?:#key=(.*))?",
                         link.strip())
    if not found:
        raise Trouble("That is not a room's link. One looks like "
                      "http://192.168.1.20:8080/r/main/#key=K7M2QX")
    server, room, key = found.groups()
    return f"{server}{room or '/r/main'}/", urllib.parse.unquote(key or "")


async def visit(link, seconds):
    url, key = read_link(link)
    try:
        socket = await websockets.connect("ws" + url[len("http"):] + "ws",
                                          subprotocols=["herdsim.v1"],
                                          max_size=None, max_queue=None)
    except (OSError, ValueError, asyncio.TimeoutError,
            websockets.WebSocketException) as error:
        raise Trouble(f"No HerdSim server answers at {url}: {error}")
    try:
        room = Room(url, socket)
        room.welcome = await room.do("hello", name="Python", key=key)
        await lesson(room, seconds)
    except (OSError, websockets.ConnectionClosed):
        raise Trouble("The connection to the server was lost.")
    finally:
        await socket.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("link", help="a student's or a teacher's link")
    parser.add_argument("--seconds", type=int, default=10,
                        help="how much of the room's time to watch: 10")
    options = parser.parse_args()
    if options.seconds < 1:
        parser.error("--seconds must be at least 1")
    try:
        asyncio.run(visit(options.link, options.seconds))
    except Trouble as trouble:
        sys.exit(f"herd.py: {trouble}")
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
