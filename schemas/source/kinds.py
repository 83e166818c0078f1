"""The kinds of value that descriptions hold, each as a piece of JSON Schema (draft 7)."""

from pathlib import Path
from typing import Any

Schema = dict[str, Any]

CONTENT = Path(__file__).resolve().parents[2] / "content"


def piece(about: str | None, **keywords: Any) -> Schema:
    return {key: value for key, value in {"description": about, **keywords}.items() if value is not None}


def number(
    about: str | None = None,
    low: float | None = None,
    high: float | None = None,
    default: float | None = None,
) -> Schema:
    return piece(about, type="number", minimum=low, maximum=high, default=default)


def whole(about: str, low: int = 0, high: int | None = None, default: int | None = None) -> Schema:
    return number(about, low, high, default) | {"type": "integer"}


def flag(about: str, default: bool = False) -> Schema:
    return piece(about, type="boolean", default=default)


def text(about: str | None = None) -> Schema:
    return piece(about, type="string")


def choice(about: str, names: str, default: str | None = None) -> Schema:
    return piece(about, enum=names.split(), default=default)


def table(about: str | None, **keys: Schema) -> Schema:
    return piece(about, type="object", additionalProperties=False, properties=keys)


def many(about: str | None, entry: Schema, least: int | None = None, most: int | None = None) -> Schema:
    return piece(about, type="array", minItems=least, maxItems=most, items=entry)


def either(about: str | None, *forms: Schema) -> Schema:
    return piece(about, anyOf=list(forms))


def defined(name: str, about: str | None = None) -> Schema:
    """Draft 7 ignores whatever stands beside a $ref, so one with a description is wrapped."""
    reference = {"$ref": f"#/definitions/{name}"}
    return either(about, reference) if about else reference


def optional(schema: Schema) -> Schema:
    """Null unsets what a base has set."""
    if "type" in schema:
        return schema | {"type": [schema["type"], "null"]}
    return schema | {"anyOf": [*schema["anyOf"], {"type": "null"}]}


def path(about: str) -> Schema:
    return optional(text(f"{about} Its path is relative to this file."))


def built_in(kind: str, about: str | None = None) -> Schema:
    """Any text, with the names of the built-in ones offered."""
    names = sorted(file.stem for file in (CONTENT / f"{kind}s").glob("*.json"))
    return either(about, {"enum": names}, text())


def xz(about: str | None = None) -> Schema:
    return many(about and f"{about} [x, z] in m: x is east and z is south.", number(), 2, 2)


def xyz(about: str | None = None) -> Schema:
    return many(about and f"{about} As [x, y, z], with y up.", number(), 3, 3)


def color(about: str) -> Schema:
    code = {"type": "string", "pattern": "^#[0-9a-fA-F]{6}$", "format": "color-hex"}
    return either(f'{about} sRGB, as "#rrggbb" or [r, g, b] from 0 to 1.', code, many(None, number(), 3, 3))


def graph(about: str, least: int | None = 1, most: int | None = 32) -> Schema:
    rule = "[[x, y], ...] with rising x: straight between the points, and level beyond."
    return many(f"{about} {rule}", many(None, number(), 2, 2), least, most)


def heading(about: str, default: float | None = None) -> Schema:
    return number(f"{about} Degrees clockwise from north.", -720, 720, default)


def moment(about: str = "When it happens") -> Schema:
    return number(f"{about}, in s from the start.", 0, 1e7, 0)


def description(kind: str, about: str, **keys: Schema) -> Schema:
    """An object with the keys that every kind of file has, and then its own."""
    shared = {
        "$schema": text("Where editors find this schema. Scree ignores it."),
        "version": whole("Of the file's format.", 1, 1, 1),
        "base": built_in(kind, f"A built-in {kind} or a file to start from. The other keys change it."),
        "name": text("By default the file's name without its extension. An inline object keeps its base's."),
    }
    return table(about, **shared, **keys)
