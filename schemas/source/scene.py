"""The keys of a scene: docs/scenes.md."""

from kinds import (
    Schema,
    built_in,
    choice,
    color,
    defined,
    description,
    either,
    flag,
    heading,
    many,
    moment,
    number,
    optional,
    path,
    table,
    text,
    whole,
    xyz,
    xz,
)
from solids import BUDGET, HIT, SOLID, WEAPON
from vehicle import VEHICLE


def named_or_inline(kind: str, about: str | None = None) -> Schema:
    return either(about, *built_in(kind)["anyOf"], defined(kind))


def between(name: str, unit: str, low: float | None = None, high: float | None = None) -> dict[str, Schema]:
    return {
        f"min_{name}": number(f"It holds only from this {name} up. {unit}", low, high),
        f"max_{name}": number(f"It holds only up to this {name}. {unit}", low, high),
    }


LAID_SOIL = named_or_inline(
    "soil", "The name of one of the scene's soils, or a built-in, a file or an object."
)
ROUTE = many("It passes these positions, each [x, z] in m, and stops at the last.", xz())

GRADING = table(
    "A strip to level: a plot, an embankment or a river bed.",
    points=many("Along its middle, each [x, z] in m. One makes a disc.", xz(), 1, 256),
    height=number("m that it is brought to.", -1e6, 1e6, 0),
    width=number("m that are level.", 0, 1e6, 10),
    bank=number("m on each side over which it returns to the terrain.", 0.01, 1e6, 5),
)

TERRAIN = table(
    "The shape of the ground.",
    kind=choice("earth and moon are planets.", "flat hills file mountains shore earth moon", "flat"),
    file=path("A height map. Giving it makes the kind file."),
    cell=optional(number("m between samples. By default 1, or the file's own.", 0.001, 1e6)),
    size=number("Generated: m along each side, 2 to 8,192 cells.", default=1024),
    origin=xz("Generated: where the north-west corner lies."),
    relief=number("Generated: about how many m hills rise and fall.", 0, 1e4, 14),
    scale=number("Generated: m from one hill or ridge to the next, or across the beach.", 0.1, 1e6, 220),
    seed=whole("Chooses the landforms, and the ragged edges of soils."),
    height_scale=number("File: multiplies its values.", -1e6, 1e6, 1),
    raw_columns=whole("Raw file: its width in samples, if it is not square."),
    raw_rows=whole("Raw file: its height in samples, if it is not square."),
    raw_type=choice(
        "Raw file: its samples. By default they go by its extension.", "u16le u16be i16le i16be f32le"
    ),
    grading=many("Strips to level, in order. Not on a planet.", GRADING, None, 256),
    at=many("Planet: the start's [latitude, longitude], in degrees.", number(), 2, 2),
    heading=heading("Planet: for vehicles that have neither a heading nor a route.", 0),
    radius=optional(
        number("Planet: m from the centre to height zero. With a file, it makes one.", 1000, 1e8)
    ),
    inner_radius=optional(number("Planet: m from the centre to below the lowest ground.")),
    outer_radius=optional(number("Planet: m from the centre to above the highest ground.")),
)

PAINT = table(
    "Lays its soil wherever all its conditions hold.",
    soil=LAID_SOIL,
    **{key: optional(rule) for key, rule in between("height", "m", -1e6, 1e6).items()},
    **{key: optional(rule) for key, rule in between("slope", "Degrees from level.", 0, 90).items()},
    image=path("A PNG over the whole terrain, north at the top. It holds where that is nearer white."),
)

PATCH = table(
    "A round area of another soil, with a ragged edge.",
    soil=LAID_SOIL,
    center=xz("Its middle."),
    radius=number("m", 0.01, 1e6, 10),
    flatten=number("How much of the terrain's relief is taken out.", 0, 1, 0),
)

ZONE = table(
    "Lays its soil wherever all its conditions hold.",
    soil=LAID_SOIL,
    **between("height", "m"),
    **between("slope", "Degrees from level.", 0, 90),
    **between("temperature", "°C"),
    **between("moisture", "About 0 in a desert, and 1 in a marsh."),
)

ROAD = table(
    None,
    points=many("Two or more, each [x, z] in m, through which a smooth curve runs.", xz()),
    width=number("m that are level, 2 to 100.", default=7),
    verge=number("m on each side over which it returns to the land, 5 to 100.", default=9),
    smoothing=number("m of its length over which the land's height is averaged.", default=150),
    soil=LAID_SOIL,
)

LANDMARK = table(
    "A hill, a hollow, a level plot or a marsh.",
    position=xz("Its middle."),
    radius=number("m within which it has its full effect.", default=0),
    bank=number("m further, at least 10, over which that fades.", default=30),
    flatten=number("0 to 1: how far the land is brought to the height at its middle.", default=0),
    rise=number("m that are then added, up or down by at most its bank.", default=0),
    moisture=number("Added to the land's, so that the zones lay another soil there.", default=0),
)

INPUTS = table(
    None,
    time=moment("From when these are held"),
    throttle=number("Negative is reverse.", -1, 1, 0),
    steer=number("Negative is left.", -1, 1, 0),
    brake=number("Share of the full brake.", 0, 1, 0),
    handbrake=number("Share of the full handbrake.", 0, 1, 0),
    blade=number("Negative lowers it.", -1, 1, 0),
)

PLACED_VEHICLE = table(
    "A vehicle, where it starts, and who drives it.",
    **VEHICLE["properties"],
    position=optional(xz("By default, level ground near the middle.")),
    heading=optional(heading("By default along the route, or north.")),
    driver=table(
        "It has one of script, route, tour and straight. With none, the vehicle waits.",
        script=many("Inputs in order of time, each held until the next.", INPUTS),
        route=ROUTE,
        tour=flag("An autopilot wanders over the terrain."),
        straight=flag("On a planet, an autopilot keeps to the great circle that the heading starts."),
        speed=number("m/s, for the autopilot.", 0.01, 100, 5),
    ),
)

STRIDE = table(
    None,
    time=moment("From when this is held"),
    heading=heading("Which way it walks.", 0),
    pace=number("Multiplies the walker's speed.", 0, 10, 1),
)

WALKER = table(
    "A figure on foot. It has a route or a script, or else it stands.",
    position=xz("Where it starts."),
    heading=optional(heading("By default along the route, or north.")),
    speed=number("m/s. It runs from about 2.", 0.1, 8, 1.4),
    mass=number("kg, with whatever it carries.", 1, 1e4, 80),
    first_person=flag("A player who controls it sees through its eyes."),
    route=ROUTE,
    script=many("In order of time, each held until the next.", STRIDE),
)

RAGDOLL = table(
    "A limp figure, let go with its arms and legs spread.",
    position=xz("Of its pelvis."),
    heading=heading("Which way it faces.", 0),
    height=number("m from the ground to its lowest point.", 0, 1e4, 1),
    lean=number("Degrees backward from upright.", -180, 180, 80),
    velocity=xyz("Up to 100 m/s."),
    mass=number("kg", 1, 1e4, 75),
)

PROP = table(
    "A loose rigid body.",
    shape=choice("Round shapes stand along y.", "box sphere capsule cylinder", "box"),
    size=xyz("Of its bounding box, in m. x is a round shape's diameter."),
    mass=number("kg", 0.001, 1e7, 30),
    friction=number("Its coefficient.", 0, 10, 0.6),
    position=xz("Where it starts."),
    heading=heading("Which way it faces.", 0),
    height=number("m from the ground to its underside.", 0, 1e4, 0),
    color=color("How it is drawn."),
)

SHOT = table(
    "A blast. It makes a crater, and shatters every solid within its radius.",
    time=moment(),
    position=xz("The point of the ground."),
    radius=number("m. The crater is 0.4 times as deep.", 0.1, 200, 2),
    height=number("m above the ground. From a whole radius up there is no crater.", 0, 1e4, 0),
    **{"from": optional(xyz("It goes off at the first ground or solid on its way from here, in m."))},
)

EARTHWORK = table(
    None,
    time=moment(),
    kind=choice(
        "Takes out a ball whose centre is on the ground, or lays its volume there.", "dig dump", "dig"
    ),
    position=xz("The point of the ground."),
    radius=number("m", 0.05, 50, 1),
)

TUNNEL = table(
    "It has a flat floor and an arched roof, and is dug from its first point to its last.",
    time=moment("When the digging starts"),
    points=many(
        "Along its floor, in m: [x, z], or [x, y, z] to fix the height.", many(None, number(), 2, 3), 2, 256
    ),
    width=number("m", 0.5, 20, 5),
    height=number("m", 0.5, 20, 4.5),
    speed=number("m/s. 0 digs it all in one step.", 0, 1000, 10),
)

HINT = table(
    None,
    text=text("Up to 400 bytes."),
    position=xz("Where it applies."),
    radius=number("m within which the player sees it.", 0.1, 1e7, 20),
)

LINE = table(
    None,
    points=many("Each [x, z] in m.", xz(), 2, 4096),
    width=number("m", 0.01, 100, 4),
    color=color("Of the line."),
    dash=number("m of each dash and each gap. 0 is unbroken.", 0, 1e6, 0),
    smooth=flag("Rounds off the corners."),
)

COLORING = table(
    "Changes only how the ground is drawn.",
    by_height=many(
        "In rising order. They colour the top of the first soil.",
        table(None, height=number("m", -1e6, 1e6), color=color("At that height.")),
        most=16,
    ),
    water_level=optional(number("m. Lower ground is drawn under water.", -1e6, 1e6)),
    overlay=path("A PNG of roads and markings over the whole terrain, north at the top."),
    lines=many("Drawn over that, in order.", LINE),
)

SKY = table(
    "The light and the air.",
    sun_heading=heading("Where the sun stands.", 235),
    sun_elevation=number("Degrees above the horizon.", 0, 90, 27),
    visibility=number("m at which haze hides things.", 1, 1e7, 6000),
    space=flag("No air and no ground, and so nothing but solids."),
)

CAMERA = table(
    "Where a flying camera starts, and the view of a screenshot.",
    position=xyz("Where it is, in m."),
    target=xyz("What it looks at, in m."),
)

SCENE = description(
    "scene",
    "A terrain, the soils that cover it, and what stands on it.",
    terrain=TERRAIN,
    soils=many("The first lies wherever nothing lays another.", named_or_inline("soil"), 1, 64),
    paint=many("Rules that lay soils on a flat map, in order.", PAINT, most=64),
    patches=many("On a flat map, after the paint.", PATCH, most=1024),
    zones=many("Rules that lay soils on a planet. The last that holds decides.", ZONE, most=64),
    roads=many("On a planet.", ROAD, most=256),
    landmarks=many("On a planet, in order, before the roads.", LANDMARK, most=256),
    vehicles=many("Built-in names, files or objects.", named_or_inline("vehicle"), most=256),
    walkers=many("Figures on foot.", WALKER, most=256),
    ragdolls=many("Limp figures.", RAGDOLL, most=256),
    props=many("Loose rigid bodies.", PROP, most=4096),
    solids=many("Breakable things.", SOLID, most=4096),
    materials=many(
        "What solids are made of. A built-in one need not be listed.", named_or_inline("material"), most=256
    ),
    weapon=table("What the player fires.", **WEAPON),
    hits=many("Damage to solids, each once.", HIT, most=65536),
    budget=BUDGET,
    shots=many("Blasts on the ground, each once.", SHOT, most=65536),
    earthworks=many("Digs and dumps, each once.", EARTHWORK, most=65536),
    tunnels=many("Up to 5 km in all.", TUNNEL, most=256),
    player=choice("What the player controls. By default the first that there is.", "vehicle walker camera"),
    camera=optional(CAMERA),
    hints=many("The sandbox shows the first that the player is near.", HINT, most=256),
    demo=flag("Shots, hits, earthworks and tunnels still to come are dropped when the player takes over."),
    coloring=COLORING,
    sky=SKY,
    soil_cell=number("m between the finest samples of a rut.", 0.001, 0.25, 0.05),
    cave_cell=number("m between the samples of a cave.", 0.05, 4, 0.25),
    gravity=number("m/s²", 0, 100, 9.81),
    rate=number("Steps a second.", 1, 1e4, 60),
    seconds=number("How long it runs with no window, in s.", 0, 1e7, 20),
    memory_cap=whole(
        "Bytes of deformation, from 1,048,576, near which old ruts fade. 0 is no cap.", default=0
    ),
)
