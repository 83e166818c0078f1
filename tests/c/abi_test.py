"""Holds scree.h to its promise. Give it the header, the shared library and nm.

abi.txt has a line for each thing that has been promised. A line never goes, and never changes, but that a
struct which may grow gets more fields at its end. With --record and the header, this prints the lines anew.
"""

import re
import subprocess
import sys
import unittest
from pathlib import Path

DECLARATION = re.compile(r"(?:[^;{}]|\{[^}]*\})+;")


def declarations(header: str) -> dict[str, str]:
    """Each type, constant and function by name, without its comments."""
    text = re.sub(r"//.*", "", header)
    text = re.sub(r"#ifdef __cplusplus.*?#endif", "", text, flags=re.DOTALL)
    text = re.sub(r"^#.*", "", text, flags=re.MULTILINE)
    found: dict[str, str] = {}
    for match in DECLARATION.findall(text):
        words = " ".join(match.split())
        if words.startswith("enum"):
            found.update(re.findall(r"(\w+) = (-?\d+)", words))
        elif struct := re.fullmatch(r"typedef struct (\w+) \{ (.*) \} \1;", words):
            found[struct[1]] = struct[2]
        elif alias := re.fullmatch(r"typedef (.*) (\w+);", words):
            found[alias[2]] = alias[1]
        elif function := re.fullmatch(r"(.*?) (scree_\w+)(\(.*\));", words):
            found[function[2]] = function[1] + function[3]
        else:
            raise ValueError(f"cannot read: {words}")
    del found["SCREE_API_VERSION"]
    return found


def keeps(name: str, promised: str, now: str) -> bool:
    may_grow = promised.startswith("size_t struct_size;") or name == "ScreeEvents"
    return now.startswith(promised) if may_grow else now == promised


class Abi(unittest.TestCase):
    def setUp(self) -> None:
        self.declared = declarations(Path(sys.argv[1]).read_text(encoding="utf-8"))
        lines = Path(__file__).with_name("abi.txt").read_text(encoding="utf-8").splitlines()
        self.promised = dict(line.split(": ", 1) for line in lines)

    def test_no_promise_is_broken(self) -> None:
        broken = [
            name for name, text in self.promised.items() if not keeps(name, text, self.declared.get(name, ""))
        ]
        self.assertEqual(broken, [])

    def test_all_that_is_declared_is_recorded(self) -> None:
        self.assertEqual(
            [name for name, text in self.declared.items() if self.promised.get(name) != text], []
        )

    def test_only_definitions_may_grow(self) -> None:
        sized = "size_t struct_size; float a;"
        self.assertTrue(keeps("ScreeHit", sized, sized + " float b;"))
        self.assertFalse(keeps("ScreeHit", sized, "size_t struct_size; float b; float a;"))
        self.assertFalse(keeps("ScreeRay", "float a;", "float a; float b;"))

    def test_the_library_exports_the_functions_and_nothing_else(self) -> None:
        command = [sys.argv[3], "--dynamic", "--defined-only", sys.argv[2]]
        table = subprocess.run(command, check=True, capture_output=True, text=True).stdout
        exported = {line.split()[-1] for line in table.splitlines()}
        self.assertEqual(exported, {name for name in self.declared if name.startswith("scree_")})


if __name__ == "__main__":
    if sys.argv[1] == "--record":
        for key, value in declarations(Path(sys.argv[2]).read_text(encoding="utf-8")).items():
            print(f"{key}: {value}")
    else:
        unittest.main(argv=sys.argv[:1])
