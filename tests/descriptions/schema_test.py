"""Holds the schemas to the readers: the same keys, choices, types, ranges and defaults.

Usage: schema_test.py VERDICTS, the program that verdicts.cpp makes.
"""

import json
import re
import subprocess
import sys
import unittest
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jsonschema  # type: ignore[import-untyped]

ROOT = Path(__file__).resolve().parents[2]
KINDS = ("scene", "vehicle", "soil", "material")
SCHEMAS = {kind: json.loads((ROOT / f"schemas/{kind}.schema.json").read_bytes()) for kind in KINDS}
VALIDATORS = {kind: jsonschema.Draft7Validator(schema) for kind, schema in SCHEMAS.items()}
SAMPLES: list[Any] = [None, True, 1, 0.5, "x", [], {}, [0, 1], [0, 1, 0]]

# Valid values, by key, for what cannot be empty or has keys that depend on others. An object is tried with
# the first that has the key in question, or else with the first.
HULL = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]
BALL = [{"material": "rock"}]
VALID: dict[str, list[Any]] = {
    "scene": [
        {},
        {"terrain": {"kind": "earth"}, "zones": [], "roads": [], "landmarks": []},
        {"vehicles": ["truck"], "player": "vehicle"},
    ],
    "terrain": [
        {},
        {"file": "a.tif", "height_scale": 1, "cell": 1},
        {"kind": "earth", "at": [0, 0], "heading": 0, "radius": 6e6},
    ],
    "axles": [[{}, {}]],
    "bekker": [{"n": 1, "kc": 1, "kphi": 1, "cohesion": 1, "friction_angle": 1, "shear_modulus": 1}],
    "grading[]": [{"points": [[0, 0]]}],
    "tunnels[]": [{"points": [[0, 0], [9, 9]]}],
    "lines[]": [{"points": [[0, 0], [9, 9]]}],
    "hints[]": [{"text": "a"}],
    "materials[]": [{"name": "a"}, {"name": "a", "material": "wood"}],
    "bounds": [{"min": [0, 0, 0], "max": [1, 1, 1]}],
    "anchors[]": [{"min": [0, 0, 0], "max": [1, 1, 1]}],
    "solids[]": [
        {"blocks": [{}]},
        {"model": "a.obj", "scale": 1, "thickness": 0, "materials": []},
        {"field": {}, "bounds": None},
        {"spring": {}},
    ],
    "blocks[]": [{}, {"shape": "cylinder", "radius": 1, "height": 1, "sides": 3}, {"points": HULL}],
    "field": [
        {},
        {"shape": "box", "size": [1, 1, 1]},
        {"shape": "cylinder", "height": 1},
        {"shape": "torus", "tube_radius": 1},
        {"union": BALL, "blend": 0},
    ],
    "size": [[1, 1, 1]],
    "size[]": [{"mean": 1}],
    "profile[]": [1],
    "ratios[]": [1],
}


@dataclass
class Spot:
    """A place in a kind of file, what the schema says of it, and how to make a file with a value there."""

    kind: str
    path: str
    schema: dict[str, Any]
    file_with: Callable[[Any], Any]

    def valid(self, key: str = "") -> Any:
        options = VALID.get(self.path.rsplit(".", 1)[-1], [{}])
        return next((option for option in options if key in option), options[0])

    def forms(self, seen: set[str]) -> Iterator["Spot"]:
        """With the alternatives apart, and each definition followed only if it has not been seen."""
        if name := self.schema.get("$ref", "").rsplit("/")[-1]:
            forms = [] if name in seen else [SCHEMAS[self.kind]["definitions"][name]]
            seen.add(name)
        elif not (forms := self.schema.get("anyOf", [])):
            yield self
        for form in forms:
            yield from Spot(self.kind, self.path, form, self.file_with).forms(seen)

    def member(self, key: str) -> "Spot":
        schema = self.schema["properties"][key]
        return Spot(
            self.kind, f"{self.path}.{key}", schema, lambda v: self.file_with(self.valid(key) | {key: v})
        )

    def entry(self) -> "Spot":
        others = self.valid()[1:] if isinstance(self.valid(), list) else []
        return Spot(self.kind, f"{self.path}[]", self.schema["items"], lambda v: self.file_with([v, *others]))


def walk(spot: Spot, seen: set[str]) -> Iterator[tuple[Spot, Spot]]:
    """Each spot from this one down, with each of its forms."""
    for form in spot.forms(seen):
        yield spot, form
        for key in form.schema.get("properties", {}):
            yield from walk(form.member(key), seen)
        if "items" in form.schema:
            yield from walk(form.entry(), seen)


SPOTS = [pair for kind in KINDS for pair in walk(Spot(kind, kind, SCHEMAS[kind], lambda v: v), set())]


def forms_with(keyword: str) -> list[Spot]:
    return [form for _, form in SPOTS if keyword in form.schema]


def parsed(text: str) -> Any:
    return json.loads(re.sub(r'("(?:\\.|[^"\\])*")|//.*', lambda match: match[1] or "", text))


class Schemas(unittest.TestCase):
    reader: "subprocess.Popen[str]"

    def verdict(self, spot: Spot, value: Any) -> str:
        assert self.reader.stdin and self.reader.stdout
        print(spot.kind, json.dumps(spot.file_with(value)), file=self.reader.stdin, flush=True)
        return str(self.reader.stdout.readline().strip())

    def choices(self, spot: Spot, value: Any) -> set[str]:
        return set(self.verdict(spot, value).split("the choices are ")[-1].split(", "))

    def test_are_schemas_and_are_what_their_source_makes(self) -> None:
        sys.path.insert(0, str(ROOT / "schemas/source"))
        from make import schema_text

        for kind in KINDS:
            jsonschema.Draft7Validator.check_schema(SCHEMAS[kind])
            self.assertTrue(json.loads(schema_text(kind)) == SCHEMAS[kind], "run schemas/source/make.py")

    def test_accept_every_built_in_file(self) -> None:
        for kind in KINDS:
            files = sorted((ROOT / f"content/{kind}s").glob("*.json"))
            self.assertGreater(len(files), 4)
            for file in files:
                with self.subTest(file.name):
                    VALIDATORS[kind].validate(parsed(file.read_text(encoding="utf-8")))

    def test_have_the_readers_keys_and_describe_each(self) -> None:
        for spot in forms_with("properties"):
            with self.subTest(spot.path):
                keys = spot.schema["properties"]
                self.assertEqual(self.choices(spot, {"qqqq": 0}), set(keys) - {"$schema"})
                self.assertEqual([key for key in keys if "description" not in keys[key]], [])
                self.assertFalse(VALIDATORS[spot.kind].is_valid(spot.file_with({"qqqq": 0})))

    def test_have_the_readers_choices(self) -> None:
        for spot, form in SPOTS:
            if "enum" in spot.schema:
                with self.subTest(spot.path):
                    self.assertEqual(self.choices(form, "qqqq"), set(form.schema["enum"]))

    def test_have_the_readers_types(self) -> None:
        wrong_type = re.compile(r"must be (a number|a list|an object|text|true or false), not")
        for spot in (spot for spot, _ in SPOTS if "$schema" not in spot.path):
            for sample in SAMPLES:
                verdict = self.verdict(spot, sample)
                if verdict.startswith("ok") or wrong_type.search(verdict):
                    with self.subTest(spot.path, sample=sample, verdict=verdict):
                        accepted = VALIDATORS[spot.kind].is_valid(spot.file_with(sample))
                        self.assertEqual(accepted, verdict.startswith("ok"))

    def test_refuse_no_number_that_the_reader_takes(self) -> None:
        for bound, way in ("minimum", -1), ("maximum", 1):
            for spot in forms_with(bound):
                limit = spot.schema[bound]
                margin = (
                    1 + limit // 1000 if spot.schema["type"] == "integer" else max(abs(limit) * 1e-3, 1e-9)
                )
                key = spot.path.rsplit(".", 1)[-1].removesuffix("[]")
                with self.subTest(spot.path, bound=bound):
                    self.assertRegex(self.verdict(spot, limit + way * margin), rf"{key}\S* (must be|is \d)")

    def test_refuse_no_list_that_the_reader_takes(self) -> None:
        for bound, way in ("minItems", -1), ("maxItems", 1):
            for spot in forms_with(bound):
                entry = next(iter(VALID.get(spot.entry().path.rsplit(".", 1)[-1], [])), None)
                if entry is None:
                    valid = VALIDATORS[spot.kind].evolve(schema=spot.schema["items"]).is_valid
                    entry = next(sample for sample in [{}, *SAMPLES[2:]] if valid(sample))
                with self.subTest(spot.path, bound=bound):
                    verdict = self.verdict(spot, [entry] * (spot.schema[bound] + way))
                    self.assertRegex(verdict, r"entries, not|not a list of|limit is|points|at most")

    def test_have_the_readers_defaults(self) -> None:
        for spot in forms_with("properties"):
            for key, schema in spot.schema["properties"].items():
                if "default" in schema:
                    others = {name: value for name, value in spot.valid(key).items() if name != key}
                    if key in ("kind", "shape"):
                        others = {}
                    with self.subTest(f"{spot.path}.{key}"):
                        omitted = self.verdict(spot, others)
                        self.assertRegex(omitted, "^ok")
                        self.assertEqual(self.verdict(spot, others | {key: schema["default"]}), omitted)


if __name__ == "__main__":
    with subprocess.Popen(
        sys.argv[1], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as process:
        Schemas.reader = process
        unittest.main(argv=sys.argv[:1])
