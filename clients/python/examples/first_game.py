"""The least that a game does: join, say where its player is, and hear what the AI makes of it."""

import argparse
import sys
import time

import menace

FRAME_SECONDS = 1 / 60
WALK_M_PER_S = 2.0


def play(client: menace.Client, seconds: float) -> None:
    client.subscribe("poses", "decisions", "events")
    x, y = 2.5, 3.5
    me = client.call("spawn", kind="player", at=[x, y])["id"]
    for _ in range(round(seconds / FRAME_SECONDS)):
        x = min(x + WALK_M_PER_S * FRAME_SECONDS, 26.5)  # your own controls and physics
        client.notify("move", id=me, to=[x, y], facing=0)
        for event in client.poll():
            agent = client.mirror.agents.get(event.agent or 0)
            if isinstance(event, menace.events.State) and agent and agent.kind == "guard":
                at = client.mirror.pose(agent).at  # where to draw it
                print(f"tick {event.tick}: the guard at {at.x:.1f}, {at.y:.1f} goes to "
                      f"{event.to}: {event.reason}", flush=True)
        time.sleep(FRAME_SECONDS)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Walk a player across the starter world.")
    parser.add_argument("--port", type=int, default=7777)
    parser.add_argument("--seconds", type=float, default=15)
    options = parser.parse_args()
    try:
        with menace.Client(port=options.port) as connection:
            play(connection, options.seconds)
    except menace.MenaceError as error:
        sys.exit(str(error))
