"""The keys of a soil: docs/soil-files.md."""

from kinds import Schema, choice, color, description, graph, many, number, table, text


def cause(speed: str) -> Schema:
    return table(
        f"Digging by the speed {speed}.",
        displacement=graph("From that speed, in m/s, to the depth taken off in one pass, 0 to 2 m."),
        load_multiplier=graph("From the wheel's load, in N, to a factor from 0 to 100."),
    )


LAYER = table(
    "A stratum. It starts from the base's at the same place, or from its last.",
    name=text("The material's name."),
    thickness=number("m", 0, 100, 0.3),
    color=color("How it is drawn."),
    wetness=number("For drawing: 0 is dry and matt, and 1 is soaked.", 0, 1),
    grip=number("Multiplies a tyre's friction.", 0, 5, 0.7),
    rolling_resistance=number("Share of a wheel's load, before what ploughing adds.", 0, 1, 0.02),
    softness=number("Multiplies the rate of deformation. 0 is rigid.", 0, 4, 1),
)

BEKKER = table(
    "Measured values, in N and Pa and not the kN and kPa of books. With no base, the first six are needed.",
    n=number("Exponent of sinkage.", 0.01, 3),
    kc=number("Cohesive modulus, in N/m^(n+1).", 0, 1e10),
    kphi=number("Frictional modulus, in N/m^(n+2).", 0, 1e11),
    cohesion=number("Pa", 0, 1e7),
    friction_angle=number("Degrees", 0, 70),
    shear_modulus=number("Janosi's K, in m.", 1e-4, 1),
    density=number("kg/m³", 1, 20000, 1600),
    slip_sinkage=number("At a slip of s, a wheel sinks 1 + this × s times as deep.", 0, 10, 0.8),
    ploughing=number("Multiplies the resistance of soil that is pushed aside.", 0, 10, 1),
)

SOIL = description(
    "soil",
    "How one kind of ground gives way.",
    model=choice("How wheels sink and grip.", "graphs bekker", "graphs"),
    layers=many("Strata from the surface down. The last rests on the fully compressed floor.", LAYER, 1, 4),
    normal_speed=cause("of the vehicle toward the ground. At 0 it is the rut that rolling alone leaves"),
    longitudinal_slip=cause("of the tread over the ground, as in wheelspin or a skid"),
    lateral_slip=cause("of the wheel along its axle"),
    standard_depth=number("m above the floor at which the soil starts to harden.", 0.001, 100, 0.2),
    depth_multiplier=graph("From m above the floor to a factor, 0 to 4, in place of standard_depth.", None),
    berm=table(
        "The soil that is heaped beside a rut.",
        profile=many("The share of each ring round the tyre, nearest first.", number(None, 0, 1000), 1, 16),
        width=number("m across all the rings.", 0.001, 1, 0.2),
        max_height=number("m. What would rise higher is compacted.", 0.001, 10, 0.2),
        compaction=number("Share of the displaced soil that is squeezed, not heaped.", 0, 1, 0.35),
    ),
    repose_angle=number("Degrees. Loose heaps that are steeper slump.", 5, 90, 60),
    bekker=BEKKER,
)
