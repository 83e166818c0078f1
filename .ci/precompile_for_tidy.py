"""Precompiles the build's headers again with Clang, which then takes them in place of GCC's."""

import json
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def precompile(entry: dict[str, str], extra: list[str]) -> None:
    header = entry["file"].removesuffix(".cxx")
    words = shlex.split(entry["command"])
    flags = words[1 : words.index("-x")]
    command = ["clang++-22", "--no-default-config", *flags, *extra, "-w"]
    command += ["-fpch-instantiate-templates", "-x", "c++-header", header, "-o", f"{header}.pch"]
    subprocess.run(command, cwd=entry["directory"], check=True)


def main(build: str, *extra: str) -> None:
    entries = json.loads(Path(build, "compile_commands.json").read_text())
    headers = [entry for entry in entries if entry["file"].endswith("cmake_pch.hxx.cxx")]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda entry: precompile(entry, list(extra)), headers))


if __name__ == "__main__":
    main(*sys.argv[1:])
