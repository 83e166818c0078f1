"""Drives the rover to a goal on the Moon, a step at a time: python rover_control.py PATH/TO/scree"""

import json
import math
import subprocess
import sys
from typing import Any

GOAL_X, GOAL_Z = 104.0, 92.0  # m east and south
RADIUS = 0.25  # m, of a wheel
# m forward and to the left of the rover's middle, in the order of its wheels.
WHEELS = [(forward, left) for forward in (0.9, 0.0, -0.9) for left in (0.75, -0.75)]


def wheel_commands(speed: float, curvature: float) -> list[dict[str, float]]:
    """Rolls every wheel round one centre. A positive curvature turns left."""
    commands = []
    for forward, left in WHEELS:
        along, across = 1 - curvature * left, curvature * forward
        spin = speed * math.hypot(along, across) / RADIUS
        commands.append({"speed": spin, "steer_angle": math.atan2(across, along)})
    return commands


def goal_from(state: dict[str, Any]) -> tuple[float, float]:
    """The distance to the goal, and how far it lies to the left, in radians."""
    x, y, z, w = (state[key] for key in ("qx", "qy", "qz", "qw"))
    yaw = math.atan2(2 * (x * z + w * y), 1 - 2 * (x * x + y * y))
    east, south = GOAL_X - state["x_m"], GOAL_Z - state["z_m"]
    return math.hypot(east, south), math.remainder(math.atan2(east, south) - yaw, math.tau)


def main(program: str) -> None:
    arguments = "drive flat --vehicle rover --soil lunar --gravity 1.62 --from 100,100 --control -"
    command = [program, *arguments.split()]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as scree:
        assert scree.stdin and scree.stdout
        curvature = 0.0
        for _ in range(60 * 60):
            print(json.dumps({"wheels": wheel_commands(0.4, curvature)}), file=scree.stdin, flush=True)
            state = json.loads(scree.stdout.readline())
            if "error" in state:
                sys.exit(state["error"])
            distance, bearing = goal_from(state)
            if distance < 0.2:
                slip = sum(wheel["slip"] for wheel in state["wheels"]) / len(WHEELS)
                print(f"Arrived after {state['time_s']:.1f} s, with a slip of {slip:.0%}")
                return
            curvature = max(-0.5, min(0.5, bearing))
    sys.exit("The rover did not arrive")


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "scree")
