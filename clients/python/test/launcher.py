"""The launcher's test game. tests/e2e/support/sidecar_fixtures.py says how it is used."""

import logging
import os
from pathlib import Path

import menace

logging.basicConfig(level=logging.INFO, format="log %(message)s")
seconds, ticks, program, world, *options = Path(os.environ["LAUNCH"]).read_text().split("\n")
try:
    with menace.Sidecar(world, command=program, options=options,
                        start_seconds=float(seconds)) as client:
        client.subscribe("poses")
        # In one write, because another thread is logging.
        print(f"joined {client.call('world')['name']}\n", end="", flush=True)
        while client.mirror.tick < int(ticks) and client.state is not menace.State.CLOSED:
            client.poll(1)
        problem = client.problem
    print(f"closed {problem}" if problem else "finished")
except menace.MenaceError as error:
    print("closed", error)
