"""Gives the program a file past each limit of docs/files.md. It must name the limit, in little memory.

Usage: limits_test.py SCREE. It prints the processor time and the memory that each refusal took.
"""

import os
import struct
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

MIB = 1 << 20
MOST_MIB = 100  # Beyond what the program takes to do nothing.
RUN, INFO = "run", "info"
CARVE = "carve none.obj --method csg -o out.obj --hits"


class Case(NamedTuple):
    command: str
    name: str
    words: str
    parts: Iterable[bytes] = ()
    size: int = 0  # Zeros, which take no room on the disk, follow the parts up to this size.


def repeated(head: bytes, entry: bytes, count: int, tail: bytes = b"") -> Iterable[bytes]:
    yield head
    for done in range(0, count, 10_000):
        yield entry * min(10_000, count - done)
    yield tail


def png_start(width: int, height: int) -> bytes:
    chunk = b"IHDR" + struct.pack(">IIBBBBB", width, height, 16, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n\0\0\0\x0d" + chunk + struct.pack(">I", zlib.crc32(chunk))


def vox(*chunks: bytes) -> list[bytes]:
    return [b"VOX " + struct.pack("<i4sii", 150, b"MAIN", 0, sum(map(len, chunks))), *chunks]


def vox_group(node: int, *children: int) -> bytes:
    return struct.pack(
        f"<4s5i{len(children)}i", b"nGRP", 12 + 4 * len(children), 0, node, 0, len(children), *children
    )


def gltf(nodes: Iterable[str]) -> list[bytes]:
    return [
        b'{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[',
        ",".join(nodes).encode(),
        b",{}]}",
    ]


PLY = b"ply\nformat ascii 1.0\nelement vertex %d\nproperty float x\nelement face %d\nend_header\n"
EMPTY_MODEL = struct.pack("<4s5i4s3i", b"SIZE", 12, 0, 1, 1, 1, b"XYZI", 4, 0, 0)
REPEATS = b'{"solids":[{"blocks":[{"repeat":[{"count":99999},{"count":99999}]}]}]}'
CASES = [
    Case(RUN, "long.json", "the limit is 4194304", size=4 * MIB + 1),
    Case(RUN, "deep.json", "nested more than 32 deep", [b"[" * (4 * MIB)]),
    Case(RUN, "keys.json", "at most 256 keys", [b"{", *(b'"%d":0,' % key for key in range(300)), b"}"]),
    Case(RUN, "values.json", "500000 values", repeated(b"[", b"0,", 2_000_000, b"]")),
    Case(
        RUN,
        "objects.json",
        "100000 objects",
        repeated(b'{"solids":[{"field":{"union":[', b"{},", MIB, b"]}}]}"),
    ),
    Case(RUN, "itself.json", "is based on itself", [b'{"base":"itself.json"}']),
    Case(RUN, "soils.json", "at most 64", repeated(b'{"soils":[', b'"mud",', 400_000, b"]}")),
    Case(RUN, "patches.json", "at most 1024", repeated(b'{"patches":[', b'{"soil":"mud"},', 99_000, b"]}")),
    Case(RUN, "solids.json", "at most 4096", repeated(b'{"solids":[', b"{},", 99_000, b"]}")),
    Case(RUN, "shots.json", "to 65536 entries", repeated(b'{"shots":[', b"{},", 99_000, b"]}")),
    Case(RUN, "repeats.json", "the limit is 100000", [REPEATS]),
    Case(RUN, "terrain.json", "2 to 8192 cells", [b'{"terrain":{"size":1e6}}']),
    Case(CARVE, "long.csv", "the limit is 67108864", size=64 * MIB + 1),
    Case(CARVE, "wide.csv", "limit of 65536 bytes", repeated(b"x,y,z,radius\n", b",", 8 * MIB)),
    Case(CARVE, "hits.csv", "limit of 1000000 hits", repeated(b"", b"1,2,3,4\n", 1_000_001)),
    Case(CARVE, "titles.csv", "line 1001: no row above", repeated(b"", b"a\n", 4 * MIB)),
    Case(INFO, "long.asc", "the limit is 4000000000", [b"ncols 9\nnrows 9\n"], 4_000_000_001),
    Case(INFO, "samples.asc", "the limit is 300000000", [b"ncols 20000\nnrows 20000\n1 2"], 2000 * MIB),
    Case(INFO, "samples.png", "the limit is 300000000", [png_start(20000, 20000)], 700 * MIB),
    Case(INFO, "samples.r16", "the limit is 300000000", size=2 * 20000**2),
    Case(INFO, "long.obj", "the limit is 1073741824", size=1024 * MIB + 1),
    Case(INFO, "faces.obj", "4000000 triangles", repeated(b"", b"f 1 2 3 4 5 6\n", 1_000_001), 900 * MIB),
    Case(INFO, "faces.stl", "4000000 triangles", [bytes(80), struct.pack("<I", 10**7)], 84 + 50 * 10**7),
    Case(INFO, "faces.ply", "4000000 triangles", [PLY % (9, 10**7)], 500 * MIB),
    Case(INFO, "vertices.ply", "12000000 vertices", [PLY % (10**8, 9)], 500 * MIB),
    Case(INFO, "deep.gltf", "nested more than 128", gltf(f'{{"children":[{n}]}}' for n in range(1, 9999))),
    Case(INFO, "long.vox", "the limit is 268435456", size=256 * MIB + 1),
    Case(
        "carve --method voxel --hits none.csv -o out.obj",
        "deep.vox",
        "nested more than 256",
        vox(EMPTY_MODEL, *(vox_group(node, node + 1) for node in range(999)), vox_group(999)),
    ),
]


def run(arguments: list[str], folder: str) -> tuple[int, str, float, float]:
    """Gives the status, the standard error, the processor's seconds and the most MiB that it held."""
    command = [os.path.abspath(sys.argv[1]), *arguments]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        assert process.stderr
        message = process.stderr.read().decode()
        _, status, usage = os.wait4(process.pid, 0)
    return os.waitstatus_to_exitcode(status), message, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> int:
    failures = 0
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "none.csv").write_text("x,y,z,radius\n")
        idle = run(["list"], folder)[3]
        for case in CASES:
            with Path(folder, case.name).open("wb") as file:
                file.writelines(case.parts)
                file.truncate(max(case.size, file.tell()))
            status, message, seconds, mib = run([*case.command.split(), case.name], folder)
            Path(folder, case.name).unlink()
            print(f"{case.name:14} {seconds:5.2f} s {mib:5.0f} MiB")
            heavy = mib - idle > MOST_MIB
            if status != 1 or case.words not in message or case.name not in message or heavy:
                print(f"  FAILED with status {status}: {message}")
                failures += 1
    return min(failures, 1)


if __name__ == "__main__":
    sys.exit(main())
