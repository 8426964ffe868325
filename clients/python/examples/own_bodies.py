"""A game that owns its bodies and its damage, and leaves only the thinking to Menace.

Its player raids the soldiers' camp in `outpost`, on autopilot, while the alien stalks it. `Body`
stands for an engine's character controller, and `Game` has all that touches Menace.
"""

import argparse
import math
import random
import sys
from collections import Counter, deque
from dataclasses import dataclass, field
from typing import Any, Sequence

import menace
from menace import Agent, Point, events

TAKEN_KINDS = ("soldier", "alien")
START = Point(55.5, 46.5)
RAID = [Point(55.5, 36.5), Point(55.5, 27.5), Point(42.5, 20.5), Point(34.5, 28.5), START]
PLAYER_M_PER_S, SHOULDER_M, TURN_DEG_PER_S = 3.0, 0.2, 540
ARMOUR = 0.25  # the share of a bullet that reaches the player
RIFLE_M, RIFLE_DAMAGE, RIFLE_SECONDS, RIFLE_NOISE_M = 14, 30, 0.4, 30
STUCK_SECONDS, RESPAWN_SECONDS = 3, 5


@dataclass
class Body:
    at: Point
    facing: float
    health: float
    busy_seconds: float = 0  # spent on its animation, or spent stuck
    finished: int = 0  # the last action reported, so that none is reported twice
    path: list[Point] = field(default_factory=list)

    def turn_to(self, point: Point, seconds: float) -> None:
        if math.dist(self.at, point) > 0.01:
            wanted = math.degrees(math.atan2(point.y - self.at.y, point.x - self.at.x))
            most = TURN_DEG_PER_S * seconds
            self.facing += max(-most, min(most, (wanted - self.facing + 180) % 360 - 180))

    def towards(self, point: Point, metres: float) -> Point:
        share = min(1.0, metres / max(math.dist(self.at, point), 1e-9))
        return Point(*(a + (b - a) * share for a, b in zip(self.at, point)))

    def walk(self, grid: menace.Grid, speed: float, seconds: float) -> bool:
        """Follows `path`, sliding along walls. Returns whether it moved."""
        while self.path and math.dist(self.at, self.path[0]) < 0.05:
            del self.path[0]
        if not self.path:
            return False
        self.turn_to(self.path[0], seconds)
        x, y, _ = self.towards(self.path[0], speed * seconds)
        for step in (Point(x, y), Point(x, self.at.y), Point(self.at.x, y)):
            if math.dist(step, self.at) > 1e-3 and fits(grid, step):
                self.at = step
                return True
        return False


def fits(grid: menace.Grid, at: Point) -> bool:
    return all(grid.at((at.x + dx, at.y + dy)) == "."
               for dx in (-SHOULDER_M, SHOULDER_M) for dy in (-SHOULDER_M, SHOULDER_M))


def in_line(grid: menace.Grid, start: Point, end: Point) -> bool:
    steps = math.ceil(4 * math.dist(start, end))
    return all(grid.at([a + (b - a) * i / steps for a, b in zip(start, end)]) != "#"
               for i in range(1, steps))


def find_path(grid: menace.Grid, start: Point, goal: Point) -> list[Point]:
    """The autopilot's way, from the middle of one cell to the next."""
    came_from: dict[Point, Point | None] = {goal: None}
    frontier = deque([goal])
    while frontier:
        here = frontier.popleft()
        for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1)):
            cell = Point(here.x + dx, here.y + dy)
            if cell not in came_from and grid.at(cell) == ".":
                came_from[cell] = here
                frontier.append(cell)
    path = [Point(int(start.x) + 0.5, int(start.y) + 0.5)]
    while after := came_from[path[-1]]:
        path.append(after)
    return path


class Game:
    def __init__(self, world: menace.Lockstep, seed: int) -> None:
        self.world, self.dice = world, random.Random(seed)
        description = world.call("world")
        self.kinds: dict[str, Any] = description["kinds"]
        self.grid = menace.Grid(description["level"])
        self.frame_seconds = 1 / description["rate"]
        self.bodies: dict[int, Body] = {}
        self.score: Counter[str] = Counter()
        self.raid = deque(RAID)
        self.me = 0
        self.wait_seconds = 0.0  # until the player may fire, or come back

        world.call("despawn", name="bot")  # the world's own stand-in for a player
        world.call("take", hits=True)
        for kind in TAKEN_KINDS:
            world.call("take", kind=kind)
        world.mirror.on_added = self.on_added
        world.mirror.on_removed = lambda agent: self.bodies.pop(agent.id, None)
        world.mirror.on_action = self.on_action
        for agent in world.mirror.agents.values():
            self.on_added(agent)

    def say(self, text: str) -> None:
        print(f"{self.world.mirror.tick * self.frame_seconds:6.1f} s  {text}")

    def on_added(self, agent: Agent) -> None:
        if agent.kind in TAKEN_KINDS or agent.id == self.me:
            self.bodies[agent.id] = Body(agent.at, agent.facing, agent.health)

    def on_action(self, agent: Agent) -> None:
        if agent.id in self.bodies:
            self.bodies[agent.id].busy_seconds = 0

    def frame(self) -> None:
        self.play()
        living = {id: body for id, body in self.bodies.items()
                  if self.world.mirror.agents[id].alive}
        reports = [(id, self.obey(self.world.mirror.agents[id], body))
                   for id, body in living.items() if id != self.me]
        self.world.notify("poses", agents=[
            {"id": id, "at": body.at, "facing": body.facing} for id, body in living.items()])
        for id, ok in reports:  # after the poses, so that a walk ends where the body is
            if ok is not None:
                self.world.notify("finish", id=id, action=living[id].finished, ok=ok)
                self.score["actions finished" if ok else "actions failed"] += 1
        for event in self.world.step():  # a game in real time would poll instead
            self.on_event(event)

    def obey(self, agent: Agent, body: Body) -> bool | None:
        """Carries out a frame of the agent's intent. True once it is done, False if it failed."""
        action = agent.action
        if action is None or action.id == body.finished:
            return None
        body.busy_seconds += self.frame_seconds
        outcome = (self.go_to if action.body == "go_to" else self.animate)(agent, body, action)
        if outcome is not None:
            body.finished = action.id
        return outcome

    def go_to(self, agent: Agent, body: Body, action: menace.Action) -> bool | None:
        speed = self.kinds[agent.kind]["body"]["speeds"][action.gait]
        body.path = list(action.path)
        if body.walk(self.grid, speed, self.frame_seconds):
            body.busy_seconds = 0
        if action.to and math.dist(body.at, action.to) < 0.1:
            return True
        return False if body.busy_seconds > STUCK_SECONDS else None

    def animate(self, agent: Agent, body: Body, action: menace.Action) -> bool | None:
        """An engine would play `action.animation`, and report when its clip ends."""
        left = action.seconds - body.busy_seconds
        if action.to:
            body.turn_to(action.to, self.frame_seconds)
        if action.ends_at:
            share = self.frame_seconds / max(left, self.frame_seconds)
            body.at = body.towards(action.ends_at, math.dist(body.at, action.ends_at) * share)
        return True if left <= 0 and action.animation != "idle" else None

    def play(self) -> None:
        """The autopilot: it walks the raid's round, and stops to fire at any soldier in range."""
        self.wait_seconds -= self.frame_seconds
        player = self.bodies.get(self.me)
        if player is None or player.health <= 0:
            if self.wait_seconds <= 0:
                self.spawn()
            return
        targets = [(math.dist(player.at, body.at), id) for id, body in self.bodies.items()
                   if self.world.mirror.agents[id].kind == "soldier" and body.health > 0
                   and math.dist(player.at, body.at) < RIFLE_M
                   and in_line(self.grid, player.at, body.at)]
        if targets:
            self.fire(player, *min(targets))
            return
        if not player.path:
            player.path = find_path(self.grid, player.at, self.raid[0])
            self.raid.rotate(-1)
        player.walk(self.grid, PLAYER_M_PER_S, self.frame_seconds)

    def spawn(self) -> None:
        if self.me:
            self.world.notify("despawn", id=self.me)
        self.me = self.world.call("spawn", kind="player", at=START)["id"]
        self.raid, self.wait_seconds = deque(RAID), 1
        self.say("you set out for the camp")

    def fire(self, player: Body, range_m: float, target: int) -> None:
        player.turn_to(self.bodies[target].at, self.frame_seconds)
        if self.wait_seconds > 0:
            return
        self.wait_seconds = RIFLE_SECONDS
        self.world.notify("noise", at=player.at, radius=RIFLE_NOISE_M, by=self.me)
        if self.dice.random() > 0.7 * range_m / RIFLE_M:
            self.score["hits dealt"] += 1
            self.hurt(target, RIFLE_DAMAGE, self.me)

    def hurt(self, id: int, amount: float, by: int | None, cause: str | None = None) -> None:
        if id in self.bodies:
            self.bodies[id].health -= amount
        if id == self.me and self.bodies[id].health <= 0:
            self.wait_seconds = RESPAWN_SECONDS
        self.world.notify("damage", id=id, amount=amount, by=by, cause=cause)

    def on_event(self, event: menace.Event) -> None:
        agents = self.world.mirror.agents
        kind = agents[event.agent].kind if event.agent in agents else "stranger"
        if isinstance(event, events.Hit) and event.target in agents:
            # Menace only proposes a hit. What it costs is for the game's own rules.
            armoured = event.target == self.me and kind == "soldier"
            self.hurt(event.target, event.amount * (ARMOUR if armoured else 1), event.agent,
                      event.cause)
            self.score[f"{kind} hits taken"] += event.target == self.me
        elif isinstance(event, events.Death) and event.agent in self.bodies:
            self.say(f"{kind} dies: {event.cause}")
            self.score[f"{kind} deaths"] += 1
            self.bodies[event.agent].health = 0
        elif isinstance(event, events.Notice) and event.subject == self.me and kind == "alien":
            self.say(f"the alien has noticed you, by its {event.sense}")
            self.score["times noticed by the alien"] += 1
        elif isinstance(event, events.Stage):
            self.say("the alien comes out" if event.to == "front" else "the alien withdraws")
        elif isinstance(event, events.Say) and kind == "soldier":
            self.say(f'soldier: "{event.line}"')


def main(words: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(description="A game that owns its bodies and its damage.")
    parser.add_argument("--seconds", type=float, default=120, help="of the game's time")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--record", metavar="FILE", help="a session file, for `menace replay`")
    options = parser.parse_args(words)
    try:
        with menace.Lockstep("outpost", seed=options.seed, record=options.record) as world:
            game = Game(world, options.seed)
            for _ in range(round(options.seconds / game.frame_seconds)):
                game.frame()
    except menace.MenaceError as error:
        sys.exit(str(error))
    for name, count in sorted((+game.score).items()):
        print(f"{name}: {count}")


if __name__ == "__main__":
    main(sys.argv[1:])
