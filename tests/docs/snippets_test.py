"""Fails if code in the manual has drifted from the example that it quotes. Give it the project's folder.

A block that follows a line such as <!-- examples/ruts.cpp --> must be lines of that file, in order, at any
one indentation. A line that is only "// ..." or "# ..." stands for lines that are left out.
"""

import re
import sys
import textwrap
import unittest
from pathlib import Path

ROOT = Path(sys.argv[1])
# All the code on these pages is quoted.
QUOTING_PAGES = ("c-api.md", "integration.md", "tutorial.md")
BLOCK = re.compile(r"(?:^<!-- (\S+) -->\n)?^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
GAP = re.compile(r"^ *(?://|#) \.\.\.\n", re.MULTILINE)


def first_drift(snippet: str, source: str) -> str:
    """The first stretch of the snippet that is not in the source, after those before it. Empty if none."""
    lines = source.splitlines(keepends=True)
    start = 0
    for stretch in map(textwrap.dedent, GAP.split(snippet)):
        count = stretch.count("\n")
        while textwrap.dedent("".join(lines[start : start + count])) != stretch:
            start += 1
            if start > len(lines):
                return stretch
        start += count
    return ""


class Snippets(unittest.TestCase):
    def test_each_is_in_its_file(self) -> None:
        for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]:
            blocks = BLOCK.findall(page.read_text(encoding="utf-8"))
            if page.name in QUOTING_PAGES:
                self.assertTrue(blocks, f"{page.name} has no code")
            for name, language, snippet in blocks:
                with self.subTest(page=page.name, first_line=snippet.partition("\n")[0]):
                    if name:
                        drift = first_drift(snippet, (ROOT / name).read_text(encoding="utf-8"))
                        self.assertFalse(drift, f"{name} no longer has these lines")
                    elif page.name in QUOTING_PAGES:
                        self.assertNotIn(language, ("c", "cpp", "python"), "it names no example")

    def test_drift_is_found(self) -> None:
        source = "void f() {\n    a();\n    b();\n    c();\n}\n"
        self.assertEqual(first_drift("a();\nb();\n", source), "")
        self.assertEqual(first_drift("a();\n// ...\nc();\n", source), "")
        self.assertEqual(first_drift("a();\nc();\n", source), "a();\nc();\n")
        self.assertEqual(first_drift("c();\n// ...\na();\n", source), "a();\n")
        self.assertEqual(first_drift("a(1);\n", source), "a(1);\n")

    def test_the_first_examples_stay_short(self) -> None:
        for name in ("ruts.cpp", "wall.cpp"):
            self.assertLess(len((ROOT / "examples" / name).read_text(encoding="utf-8").splitlines()), 40)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
