"""The least that a game does: join, say what its player does, and hear what the AI makes of it."""

import argparse
import sys
import time

import menace

FRAME_SECONDS = 1 / 60
WALK_M_PER_S = 2.0
FRAMES_BETWEEN_SHOUTS = 300


def play(client: menace.Client) -> None:
    client.subscribe("poses", "events")
    x, y = 2.5, 3.5
    me = client.call("spawn", kind="player", at=[x, y])["id"]
    for frame in range(round(120 / FRAME_SECONDS)):
        x = min(x + WALK_M_PER_S * FRAME_SECONDS, 10.5)  # your own controls and physics
        client.notify("move", id=me, to=[x, y], facing=0)
        if frame % FRAMES_BETWEEN_SHOUTS == 0:
            client.notify("noise", at=[x, y], radius=80, by=me)
        for event in client.poll():
            agent = client.mirror.agents.get(event.agent or 0)
            if isinstance(event, menace.events.State) and agent and agent.kind == "guard":
                at = client.mirror.pose(agent).at  # where to draw it
                print(f"the guard at {at.x:.1f}, {at.y:.1f} goes to {event.to}: {event.reason}")
            if isinstance(event, menace.events.Damage) and event.agent == me:
                print("he has caught you")
                return
        time.sleep(FRAME_SECONDS)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Draw the starter world's guard to a player.")
    parser.add_argument("--port", type=int, default=7777)
    try:
        with menace.Client(port=parser.parse_args().port) as connection:
            play(connection)
    except menace.MenaceError as error:
        sys.exit(str(error))
