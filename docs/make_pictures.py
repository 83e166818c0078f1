"""Remakes the pictures in docs/images: all of them, or those that are named. `./run pictures` runs it.

Two are of the window, and need Xvfb and xdotool.
"""

import contextlib
import os
import re
import shlex
import shutil
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

DOCS = Path(__file__).resolve().parent

SCREENSHOTS = {
    "beach": "beach",
    "corridor": "corridor --size 960x540",
    "craters": "craters --seconds 4.6 --set camera.position=[556,92,846] --set camera.target=[740,62,950]",
    "demolition": "demolition",
    "earth": "earth --seconds 14 --size 960x540 --altitude 100",
    "expedition": "expedition --seconds 5.9 --size 1600x900"
    """ --set 'camera={"position":[4,4.6,-3],"target":[-0.5,2,-50]}'""",
    "methods": f"{shlex.quote(str(DOCS / 'methods.json'))} --size 1400x480",
    "mud": "mud --size 1600x900",
    "planets": "planets",
    "tunnel": "expedition --seconds 19.5",
}

PLOTS = {
    "soil-bin-sand": "--radius 0.47 --width 0.3 --load 6000 --slip 0,0.1,0.2,0.3,0.4,0.5,0.6,0.7,0.8",
    "soil-bin-measured": "--set 'soil.name=laboratory sand' --set bekker.n=1.46 --set bekker.kc=0"
    " --set bekker.kphi=8e6 --set bekker.cohesion=1000 --set bekker.friction_angle=29"
    " --set bekker.shear_modulus=0.021"
    " --radius 0.058 --width 0.05 --load 24 --speed 0.01 --slip=-0.5,0,0.2,0.5,0.9",
}

WINDOWS = ("debugger", "window")


@contextlib.contextmanager
def running(*words: str | Path, folder: Path) -> Iterator["subprocess.Popen[str]"]:
    with subprocess.Popen(words, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


def screen_as_ppm(dump: bytes) -> bytes:
    """From an X window dump whose pixels are blue, green, red and a spare byte."""
    header = struct.unpack(">20I", dump[:80])
    width, height = header[4:6]
    pixels = dump[header[0] + 12 * header[19] :][: 4 * width * height]
    rgb = bytearray(3 * width * height)
    for channel in range(3):
        rgb[channel::3] = pixels[2 - channel :: 4]
    return f"P6 {width} {height} 255\n".encode() + rgb


def photograph(command: list[str], ready: Callable[[str], bool], settle: float, folder: Path) -> bytes:
    """Opens a window on an X server of its own, and takes the screen a while after its title is `ready`."""
    server = ("Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-fbdir", folder)
    with running(*server, folder=folder) as xvfb:
        assert xvfb.stdout is not None
        os.environ["DISPLAY"] = f":{int(xvfb.stdout.readline())}"
        os.environ.pop("WAYLAND_DISPLAY", None)
        with running(*command, folder=folder) as program:
            find = ["xdotool", "search", "--name", "^Scree"]
            ask = [*find, "getwindowname"]
            while not ready(subprocess.run(ask, capture_output=True, text=True, check=False).stdout):
                if program.poll() is not None:
                    sys.exit(f"{shlex.join(command)} ended before its picture was taken")
                time.sleep(0.1)
            # A software driver starts at low quality.
            subprocess.run([*find, "windowfocus", "--sync", "key", "F2"], check=True)
            time.sleep(settle)
            return screen_as_ppm((folder / "Xvfb_screen0").read_bytes())


def has_reached_the_outpost(title: str) -> bool:
    driven = re.search(r"(\d+) m driven", title)
    return driven is not None and int(driven[1]) >= 30


def make(scree: str, name: str, folder: Path) -> None:
    def run(arguments: str) -> None:
        subprocess.run([scree, *shlex.split(arguments)], cwd=folder, stdout=subprocess.DEVNULL, check=True)

    if name in PLOTS:
        run(f"soil-bin --soil dry-sand {PLOTS[name]} --plot plot.svg")
        shutil.copyfile(folder / "plot.svg", DOCS / "images" / f"{name}.svg")
        return
    if name in SCREENSHOTS:
        run(f"run {SCREENSHOTS[name]} --screenshot picture.png")
        picture = (folder / "picture.png").read_bytes()
    elif name == "debugger":
        run("run expedition --seconds 24 --record run.rec")
        command = [scree, "replay", "run.rec", "--seconds", "8.2", "--debug", "all"]
        picture = photograph(command, lambda title: "paused" in title, 20, folder)
    else:
        picture = photograph([scree, "play", "expedition"], has_reached_the_outpost, 12, folder)
    packed = subprocess.run(["cjpeg", "-quality", "88"], input=picture, stdout=subprocess.PIPE, check=True)
    (DOCS / "images" / f"{name}.jpg").write_bytes(packed.stdout)


def main(scree: str, *wanted: str) -> None:
    known = [*SCREENSHOTS, *PLOTS, *WINDOWS]
    names = wanted or known
    if unknown := set(names) - set(known):
        sys.exit(f"there is no picture {min(unknown)}: name some of {', '.join(known)}")
    if set(names) & set(WINDOWS) and not (shutil.which("Xvfb") and shutil.which("xdotool")):
        sys.exit(f"the pictures {' and '.join(WINDOWS)} need Xvfb and xdotool: install them, or name others")
    for name in names:
        print(name, flush=True)
        with tempfile.TemporaryDirectory() as folder:
            make(str(Path(scree).resolve()), name, Path(folder))


if __name__ == "__main__":
    main(*sys.argv[1:])
