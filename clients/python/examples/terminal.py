"""Draws a live grid world in the terminal, and lets the keyboard walk a player through it.

    menace serve forest &
    python3 terminal.py
"""

import argparse
import curses
import itertools
import locale
import math
import os
import sys
import time
from collections import deque
from typing import TYPE_CHECKING, Sequence

import menace

if TYPE_CHECKING:
    from _curses import _CursesWindow as Window

HELP = "arrows or WASD walk, space stops, g gait, n noise, r respawn, q quits"
HEADINGS = {curses.KEY_RIGHT: (1, 0), curses.KEY_DOWN: (0, 1), curses.KEY_LEFT: (-1, 0),
            curses.KEY_UP: (0, -1), ord("d"): (1, 0), ord("s"): (0, 1), ord("a"): (-1, 0),
            ord("w"): (0, -1), ord(" "): (0, 0)}
GAITS = ["walk", "run", "sneak"]
LOG_LINES = 4
FRAME_SECONDS = 1 / 30
ALERT, FRIEND, CREATURE, WALL = 1, 2, 3, 4


class Game:
    def __init__(self, client: menace.Client, at: Sequence[float] | None) -> None:
        self.client, self.start = client, at
        self.me = 0
        self.heading = (0, 0)
        self.gait = GAITS[0]
        self.log: deque[str] = deque(maxlen=LOG_LINES)
        self.load()
        client.call("subscribe", topics=["poses", "percepts", "decisions", "events"])
        self.spawn()
        client.on_disconnected = self.log.append
        client.on_connected = self.on_connected
        client.on_frame = lambda frame: self.load() if frame.get("reloaded") else None
        client.on_notification = lambda name, fields: self.log.append(fields.get("text", name))

    def load(self) -> None:
        self.world = self.client.call("world")
        self.grid = menace.Grid(self.world["level"])

    def on_connected(self, rejoined: bool) -> None:
        self.log.append("connected again")
        if not rejoined:
            self.load()
            self.spawn()

    def spawn(self) -> None:
        self.heading = (0, 0)
        if self.me in self.client.mirror.agents:
            self.client.notify("despawn", id=self.me)
        at = self.start or self.entrance()
        self.me = self.client.call("spawn", kind="player", at=at, linger=True)["id"]

    def entrance(self) -> Sequence[float]:
        """The world's start, or else the floor nearest to the middle."""
        for place in self.world["places"]:
            if "start" in (place["type"], place.get("name")):
                return list(place["at"])
        grid = self.grid
        floor = ((x + 0.5, y + 0.5) for y, row in enumerate(grid.rows)
                 for x, letter in enumerate(row) if letter == ".")
        x, y = min(floor, key=lambda at: math.dist(at, (grid.width / 2, grid.height / 2)))
        return x * grid.cell, y * grid.cell

    def press(self, key: int) -> None:
        player = self.client.mirror.agents.get(self.me)
        if player is None or not player.alive:
            if key == ord("r") and self.client.connected:
                self.spawn()
            return
        if key == ord("n"):
            self.client.notify("noise", at=player.at, radius=20)
        if key == ord("g"):
            self.gait = GAITS[(GAITS.index(self.gait) + 1) % len(GAITS)]
        # A terminal does not say when a key is let go, so the player keeps going.
        self.heading = HEADINGS.get(key, self.heading)
        speed = self.world["kinds"]["player"]["body"]["speeds"][self.gait]
        self.client.notify("move", id=self.me, gait=self.gait,
                           velocity=[part * speed for part in self.heading])

    def is_aware(self, agent: menace.Agent) -> bool:
        return any(percept.id == self.me and percept.visible for percept in agent.percepts)

    def note(self, event: menace.Event) -> None:
        agent = self.client.mirror.agents.get(event.agent or 0)
        if agent is None:
            return
        who = "you" if agent.id == self.me else agent.name or f"{agent.kind} {agent.id}"
        if isinstance(event, menace.events.Death):
            self.log.append(f"{who} died: {event.cause}")
        elif isinstance(event, menace.events.Say):
            self.log.append(f"{who}: {event.line}")
        elif isinstance(event, menace.events.State) and self.is_aware(agent):
            self.log.append(f"{who} sees you, and goes to {event.to}")


class Screen:
    """Two characters to a cell, so that the map is about square."""

    def __init__(self, window: "Window", game: Game) -> None:
        self.window, self.game = window, game
        self.left = self.top = 0
        window.nodelay(True)
        if curses.has_colors():
            curses.curs_set(0)
            curses.use_default_colors()
            for pair, colour in ((ALERT, curses.COLOR_RED), (FRIEND, curses.COLOR_GREEN),
                                 (CREATURE, curses.COLOR_YELLOW), (WALL, curses.COLOR_BLUE)):
                curses.init_pair(pair, colour, -1)

    def put(self, row: int, column: int, text: str, style: int = 0) -> None:
        height, width = self.window.getmaxyx()
        if 0 <= row < height and 0 <= column < width - 1:
            printable = "".join(letter if letter.isprintable() else "?" for letter in text)
            self.window.addnstr(row, column, printable, width - 1 - column, style)

    def draw(self) -> None:
        game, mirror = self.game, self.game.client.mirror
        height, width = self.window.getmaxyx()
        rows, columns = height - LOG_LINES - 2, width // 2
        player = mirror.agents.get(game.me)
        if player:
            x, y = (int(part / game.grid.cell) for part in player.at[:2])
            self.left = max(0, min(x - columns // 2, game.grid.width - columns))
            self.top = max(0, min(y - rows // 2, game.grid.height - rows))
        self.window.erase()
        for row, cells in enumerate(itertools.islice(game.grid.rows[self.top:], max(0, rows))):
            text = "".join(cell * 2 for cell in cells[self.left:self.left + columns])
            self.put(row, 0, text.replace(".", " "), curses.color_pair(WALL))
        for agent in sorted(mirror.agents.values(), key=lambda a: (a is player, a.alive, a.doing)):
            self.draw_agent(agent, rows)
        self.put(rows, 0, self.status(player), curses.A_BOLD)
        for row, line in enumerate(game.log, rows + 1):
            self.put(row, 0, line)
        self.put(height - 1, 0, HELP, curses.A_DIM)
        self.window.refresh()

    def draw_agent(self, agent: menace.Agent, rows: int) -> None:
        at, cell = self.game.client.mirror.pose(agent).at, self.game.grid.cell
        if not agent.alive:
            letter, colour = "x", 0
        elif agent.id == self.game.me:
            letter, colour = "@", FRIEND
        elif self.game.is_aware(agent):
            letter, colour = agent.kind[0].upper(), ALERT
        else:
            letter, colour = agent.kind[0], CREATURE if agent.doing else 0
        row = int(at.y / cell) - self.top
        if row < rows:
            self.put(row, int(2 * at.x / cell) - 2 * self.left, letter,
                     curses.color_pair(colour) | curses.A_BOLD)

    def status(self, player: menace.Agent | None) -> str:
        head = f"{self.game.world['name']}  tick {self.game.client.mirror.tick}"
        if player is None or not player.alive:
            return f"{head}  you are not alive: press r"
        return (f"{head}  at {player.at.x:.1f}, {player.at.y:.1f}  health {player.health:.0f}"
                f"  {self.game.gait}")


def play(window: "Window", game: Game) -> None:
    screen = Screen(window, game)
    while True:
        while (key := window.getch()) != curses.ERR:
            if key == ord("q"):
                return
            game.press(key)
        for event in game.client.poll():
            game.note(event)
        screen.draw()
        time.sleep(FRAME_SECONDS)


def main() -> None:
    parser = argparse.ArgumentParser(description="Walk a player through a live world.")
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=7777)
    parser.add_argument("--at", type=float, nargs=2, metavar=("X", "Y"), help="where to start")
    options = parser.parse_args()
    locale.setlocale(locale.LC_CTYPE, "")
    try:
        with menace.Client(options.host, options.port, token=os.getenv("MENACE_TOKEN")) as client:
            game = Game(client, options.at)
            try:
                curses.wrapper(play, game)
            finally:
                client.notify("despawn", id=game.me)
    except (menace.MenaceError, ValueError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        pass


if __name__ == "__main__":
    main()
