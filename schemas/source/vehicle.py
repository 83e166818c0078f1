"""The keys of a vehicle: docs/vehicles.md."""

from kinds import Schema, choice, color, description, graph, many, number, optional, path, table, xyz


def limited_slip(between: str) -> Schema:
    about = f"The ratio of {between} speeds at which all torque goes to the slower. Large is open."
    return number(about, 1.01, 1e9, 1.3)


def pivot(about: str) -> Schema:
    return table(about, position=number("m forward of the origin."), height=number("m above the origin."))


CHASSIS = table(
    "The body. Its frame has +z forward and +x to the left, from the ground under its middle.",
    size=xyz("The width, height and length of the box that collides, in m."),
    clearance=number("m from the ground to that box.", 0, 10, 0.45),
    center_of_mass=xyz("In m. It must lie between the first axle and the last."),
    drag_area=number("m²: frontal area times the coefficient of air drag.", 0, 100, 1.6),
)

ENGINE = table(
    "For a vehicle on wheels.",
    max_torque=number("N m", 0.001, 1e6, 480),
    min_rpm=number("Its idling speed, in turns a minute.", 1, 1e5, 900),
    max_rpm=number("Its top speed, in turns a minute.", 2, 1e5, 5200),
    inertia=number("kg m²", 1e-6, 1000, 0.5),
    torque_curve=graph("From the share of max_rpm to the share of max_torque."),
)

GEARBOX = table(
    "For a vehicle on wheels. It changes gear by itself.",
    ratios=many("The forward gears, lowest first.", number(None, 0.05, 500), 1, 24),
    reverse_ratio=number("Positive.", 0.05, 500, 3.6),
    final_ratio=number("In the differentials.", 0.05, 500, 4.1),
    shift_up_rpm=number("Turns a minute, below the engine's max_rpm.", 1, 1e5, 4000),
    shift_down_rpm=number("Turns a minute, below shift_up_rpm.", 1, 1e5, 1800),
    shift_time=number("s", 0, 5, 0.25),
    clutch_strength=number("N m for each rad/s of slip.", 1e-5, 1e5, 12),
    limited_slip=limited_slip("axle"),
)

AXLE = table(
    "A pair of wheels. It starts from the base's at the same place, or from its last.",
    position=number("m forward of the origin.", -25, 25),
    track=number("m between the middles of the tyres.", 0.02, 20, 1.7),
    wheel=table("The size of each.", radius=number("m", 0.01, 4, 0.43), width=number("m", 0.005, 4, 0.32)),
    wheel_mass=number("kg each, for their inertia.", 0.001, 1e4, 40),
    max_steer=number("Degrees. Negative steers the other way, as a rear axle may.", -80, 80),
    brake_torque=number("N m on each wheel.", 0, 1e7, 3500),
    handbrake_torque=number("N m on each wheel.", 0, 1e7),
    drive_share=number("Of the engine's torque, relative to the other axles. 0 is undriven.", 0, 100, 1),
    limited_slip=limited_slip("wheel"),
    suspension=table(
        "Of each wheel.",
        travel=number("m from full droop to the bump stop.", 0.001, 3, 0.34),
        frequency=number("Hz, under this axle's share of the mass.", 0.2, 20, 1.3),
        damping=number("1 is critical.", 0, 5, 0.55),
        anti_roll=number("N/m", 0, 1e7, 12000),
    ),
)

BLADE = table(
    "An upright plate that cuts the soil and pushes a heap. Null takes it off.",
    width=number("m", 0.05, 12, 3),
    height=number("m", 0.02, 4, 1.1),
    position=number("m forward of the origin.", 0, 30, 2.7),
    max_lift=number("m that its edge can go above the origin.", 0, 5, 0.8),
    max_depth=number("m that its edge can go below the origin.", 0, 2, 0.25),
    speed=number("m/s at which it rises and drops.", 0.001, 10, 0.5),
)

VEHICLE = description(
    "vehicle",
    "The chassis, drive, axles and looks of a vehicle.",
    mass=number("kg, with the wheels.", 0.1, 1e6, 2400),
    running_gear=choice("What it runs on.", "wheels tracks rocker_bogie", "wheels"),
    tire_grip=number("Multiplies the ground's grip.", 0, 10, 1),
    steer_time=number("s from straight ahead to full lock.", 0, 10, 0.4),
    chassis=CHASSIS,
    engine=ENGINE,
    gearbox=GEARBOX,
    motor=table(
        "For tracks and rocker-bogies, in place of the engine, gearbox and brakes.",
        max_torque=number("N m on each wheel, or on each track at its first road wheel.", 0.001, 1e7, 120),
        max_speed=number("rad/s of that wheel.", 0.001, 1000, 6),
        acceleration=number("rad/s² at which it follows the throttle.", 0.001, 1e4, 3),
    ),
    axles=many("Front first. At least one must be driven.", AXLE, 2, 8),
    rocker_bogie=table(
        "The linkage of a rocker-bogie, which has three axles.",
        rocker=pivot("The rockers' pivot, between the first axle and the bogies' pivot."),
        bogie=pivot("The bogies' pivot, between the second axle and the third."),
    ),
    blade=optional(BLADE),
    appearance=table(
        "How it is drawn.",
        style=choice("The body that is made if there is no model.", "truck buggy lorry dozer rover", "truck"),
        color=color("Its paint."),
        model=path("A .glb or .gltf file, from which the vehicle also takes its axles and its size."),
        model_scale=number("m for each of the model's units.", 1e-4, 1e4, 1),
    ),
)
