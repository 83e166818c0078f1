"""The keys of materials, solids and weapons: docs/scene-solids.md."""

from kinds import (
    Schema,
    built_in,
    choice,
    color,
    defined,
    description,
    either,
    flag,
    graph,
    many,
    moment,
    number,
    optional,
    path,
    table,
    text,
    whole,
    xyz,
)


def made_of(about: str) -> Schema:
    return built_in("material", f"{about} The name of one of the scene's materials, or of a built-in one.")


def varying(about: str) -> Schema:
    return defined("animated", about)


def varying_xyz(about: str | None = None) -> Schema:
    return many(about and f"{about} As [x, y, z], with y up.", defined("animated"), 3, 3)


def box(about: str) -> Schema:
    return table(about, min=xyz("The lowest corner, in m."), max=xyz("The highest corner, in m."))


def operation(about: str) -> Schema:
    return many(about, defined("field"), 1)


MATERIAL = description(
    "material",
    "What a solid is made of.",
    color=color("Of its surface."),
    inner_color=optional(color("Of where it has broken.")),
    texture=choice(
        "A pattern.", "none brick concrete stone plaster wood tiles metal floor rock lava", "none"
    ),
    image=path("A PNG in place of the pattern. The colour multiplies it."),
    wetness=number("0 is matt, and 1 is glossy.", 0, 1, 0),
    grip=number("Multiplies a tyre's friction.", 0, 10, 0.7),
    density=number("kg/m³", 1, 1e5, 2300),
    toughness=number("J that a hit spends on each m³ that it removes.", 1, 1e12, 2e5),
    strength=table(
        "The stresses at which a bond gives way.",
        compression=number("Pa", 1, 1e12, 20e6),
        tension=number("Pa", 1, 1e12, 2e6),
        shear=number("Pa", 1, 1e12, 3e6),
    ),
)

ROTATION = "Degrees about each axis. It turns about z, then x, then y."

REPEAT = table(
    "Copy n moves n steps, and then turns n times about the y axis of the frame that holds it.",
    count=whole("With the first.", 1, 100_000, 1),
    step=xyz("m"),
    turn=number("Degrees", -360, 360, 0),
)

BLOCK = table(
    "A convex shape, or a group of blocks. Those that touch are bonded.",
    shape=choice("It is centred on its position.", "box cylinder sphere hull", "box"),
    size=xyz("Of a box, in m."),
    min=xyz("The lowest corner of a box, in m, in place of size and position."),
    max=xyz("The highest corner of a box, in m."),
    radius=number("m, of a cylinder or a sphere.", 0.001, 4096, 0.5),
    height=number("m, of a cylinder, which stands along y.", 0.001, 4096, 1),
    sides=whole("Of a cylinder.", 3, 64, 16),
    points=many("Giving them makes it a hull.", xyz(), 4, 256),
    blocks=many("Makes it a group, whose frame these are in.", defined("block"), 1),
    position=xyz("In m."),
    rotation=xyz(ROTATION),
    repeat=either("In a list, each repeats all the copies so far.", REPEAT, many(None, REPEAT, None, 8)),
    material=made_of("By default its group's, or the solid's."),
    dice=optional(number("m: as the solid's.", 0, 4096)),
    cut=flag("It is taken out of every block before it in the solid."),
)

ANIMATED = either(
    None,
    number(),
    table(
        "A number that changes with time: the sum of a constant, a graph and a sine wave.",
        mean=number("The constant."),
        keys=graph("From the time, in s, to a value.", None, None),
        loop=flag("The graph starts again at its last time."),
        amplitude=number("Of the wave."),
        period=number("Of the wave, in s."),
        phase=number("Of the wave, in degrees.", -720, 720, 0),
    ),
)

FIELD = table(
    "An implicit shape, or an operation on others.",
    shape=choice(
        "A half_space is all below y = 0.", "box cylinder sphere hull capsule torus half_space blobs model"
    ),
    size=varying_xyz("Of a box, in m."),
    radius=varying("m, of a sphere, a cylinder, a capsule or a torus."),
    height=varying("m, of a cylinder, or of a capsule without its ends."),
    tube_radius=varying("m, of a torus, which lies round the y axis."),
    points=many("Giving them makes it a hull.", varying_xyz(), 4, 256),
    blobs=many("Balls that merge.", table(None, position=varying_xyz("In m."), radius=varying("m")), 1, 4096),
    model=path("A mesh."),
    union=operation("All that is in any of these."),
    difference=operation("The first of these, less the others."),
    intersection=operation("Only what is in all of these."),
    blend=varying("m over which an operation's crease is rounded, or within which blobs draw together."),
    inflate=varying("m by which the surface moves out, or in if negative."),
    noise=table(
        "Roughens the surface.",
        amplitude=varying("m"),
        wavelength=varying("m"),
        octaves=whole("How many scales of it there are.", 1, 12, 3),
        seed=whole("Chooses the noise.", default=0),
        offset=varying_xyz("Slides the noise through the shape, in m."),
    ),
    material=made_of("Of it, and of the fields in it that name none."),
    layers=many(
        "From the surface inward.",
        table(None, material=made_of("What the layer is."), thickness=varying("m")),
        None,
        16,
    ),
    paint=many("Fields, each of which gives its material to what lies in it.", defined("field"), None, 16),
    twist=varying("Degrees for each m along y."),
    bend=varying("Degrees toward +x for each m along y."),
    scale=either("A factor, or one for each axis.", defined("animated"), varying_xyz()),
    rotation=varying_xyz(ROTATION),
    position=varying_xyz("In m."),
)

SPRING = table(
    "A liquid, whose drops well up at the solid's origin and run down the ground.",
    rate=number("Drops a second. There may be 1,000 at one time.", 0.01, 1000, 20),
    until=number("s at which it runs dry.", 0, 1e7),
    life=number("s that a drop lasts.", 0.1, 1e7, 10),
    radius=number("m, of a drop.", 0.02, 10, 0.25),
    blend=number("m within which drops draw together.", 0, 10, 0.25),
    velocity=xyz("Of a new drop, in m/s."),
    spread=number("m/s: the most by which chance changes that along each axis.", 0, 100, 0.3),
    drag=number("The share of its speed that a drop loses to the ground in a second.", 0, 1000, 1),
)

PLACEMENT = {
    "position": many(
        "In m. [x, z] puts its origin on the ground, and [x, y, z] at that point.", number(), 2, 3
    ),
    "height": number("m further up.", -1e4, 1e4, 0),
    "heading": number("Degrees clockwise. At 0 its axes are the world's.", -720, 720, 0),
}

RULE = table(
    None,
    name=text("Of a mesh, a node or a material in the model, in any case. * stands for any text."),
    material=made_of("What that is made of."),
)

SOLID = table(
    "A breakable thing. Its source is one of blocks, model, field and spring.",
    name=text("For bonded_to, hits and overrides."),
    blocks=many("Convex shapes.", defined("block")),
    model=path("An .obj, .stl, .ply, .gltf, .glb or .vox file."),
    field=optional(defined("field", "An implicit shape.")),
    spring=SPRING,
    method=choice(
        "How it is held and cut. By default it suits the source.", "convex csg implicit voxel height_map"
    ),
    material=made_of("For whatever names none."),
    interior=made_of("For csg: what lies under its surface."),
    cell=optional(number("m between the samples of implicit and voxel.", 0.001, 100)),
    dice=number("m: the size of convex's cells, or of csg's parts. 0 leaves blocks whole.", 0, 4096, 0),
    scale=optional(number("m for each of a model's units or voxels.", 1e-6, 1e6)),
    thickness=number("m. A model's open surfaces become walls this thick.", 0, 100, 0),
    materials=many("For a model. The first rule that fits a mesh decides what it is made of.", RULE),
    bounds=optional(box("Where a field is cut off.")),
    **PLACEMENT,
    copies=many("More of the same. They share their memory until they are hit.", table(None, **PLACEMENT)),
    on_ground=flag("It is anchored wherever it touches the ground.", True),
    anchors=many("What lies in these is clamped.", box("In the solid's own frame."), None, 256),
    bonded_to=many("Names of earlier solids that hold it up wherever it touches them.", text()),
    fixed=flag("All of it is anchored, so nothing of it ever falls."),
    stress=flag("Overloaded bonds break, and what is out of balance topples.", True),
    breakup=number("It breaks up once it has lost this share of its mass. 1 is never.", 0.01, 1, 0.8),
    velocity=xyz("In m/s, if nothing anchors it at the start."),
    spin=xyz("Degrees a second about each axis, if nothing anchors it at the start."),
    refresh=number("Hz at which an animated field or a spring is sampled anew.", 0.1, 1000, 30),
)

WEAPON = {
    "pattern": choice("The shape of the damage.", "ball punch shatter slice crack"),
    "energy": number("J. With the toughness of what it strikes, it gives the radius.", 1, 1e12),
    "radius": number("m, in place of the energy.", 0, 200),
    "depth": number("m that a punch or a shatter reaches. 0 is one radius.", 0, 1000),
    "max_toughness": number("J/m³. It leaves alone what is tougher.", 0),
    "kick": number("m/s at which it throws small pieces.", 0, 100),
    "digs": {"description": "It bores a tunnel along the aim instead.", "type": "boolean"},
}

HIT = table(
    "It takes from the scene's weapon any of a weapon's keys that it does not have itself.",
    time=moment(),
    position=xyz("Where it goes off, or what it is aimed at, in m."),
    **{"from": optional(xyz("It is fired from here, in m, and strikes the first thing in its way."))},
    direction=xyz("Of one that is not fired. A slice cuts across it."),
    solid=text("Its position, from and direction are in the frame in which this solid was placed."),
    **WEAPON,
)

BUDGET = table(
    "Limits on work, not on time, so that a run repeats exactly.",
    max_pieces=whole("With more loose pieces than this, the lightest are retired.", 1, 20_000, 1000),
    critical_mass=number("kg. A lighter piece crumbles away.", 0, 1e9, 2),
    hits_per_step=whole("Hits beyond this wait, in order.", 1, 10_000, 16),
    stress_per_step=whole("Bonds that the stress solver visits.", 1000, 10**9, 100_000),
)
