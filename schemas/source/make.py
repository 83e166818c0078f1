"""Writes schemas/KIND.schema.json for each kind of description. Run it after changing a key or content/."""

import json
from pathlib import Path
from typing import Any

from solids import ANIMATED, BLOCK, FIELD, MATERIAL
from vehicle import VEHICLE

from scene import PLACED_VEHICLE, SCENE
from soil import SOIL

IN_A_SCENE = {
    "soil": SOIL,
    "vehicle": PLACED_VEHICLE,
    "material": MATERIAL,
    "block": BLOCK,
    "field": FIELD,
    "animated": ANIMATED,
}
# Each stands alone, so that it can be copied beside a user's file.
KINDS = {"scene": SCENE | {"definitions": IN_A_SCENE}, "vehicle": VEHICLE, "soil": SOIL, "material": MATERIAL}


def laid_out(value: Any, indent: str = "") -> str:
    """JSON with a line for each key of the described file."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, list):
        return "[" + ", ".join(laid_out(entry, indent) for entry in value) + "]"
    if not isinstance(value, dict):
        return json.dumps(value, ensure_ascii=False)
    members = []
    for key, member in value.items():
        if key in ("properties", "definitions"):
            lines = (
                f'\n{indent}  "{name}": {laid_out(each, indent + "  ")}' for name, each in member.items()
            )
            members.append(f'"{key}": {{{",".join(lines)}\n{indent}}}')
        else:
            members.append(f'"{key}": {laid_out(member, indent)}')
    return "{" + ", ".join(members) + "}"


def schema_text(kind: str) -> str:
    head = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": f"Scree {kind}",
        # Visual Studio Code reads these two.
        "allowComments": True,
        "allowTrailingCommas": True,
    }
    return laid_out(head | KINDS[kind]) + "\n"


if __name__ == "__main__":
    for name in KINDS:
        file = Path(__file__).resolve().parents[1] / f"{name}.schema.json"
        file.write_text(schema_text(name), encoding="utf-8", newline="\n")
