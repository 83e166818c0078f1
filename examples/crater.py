"""Blows a crater through ctypes. Give it the path of the shared library."""

import math
import sys
from ctypes import CDLL, Structure, byref, c_char_p, c_double, c_float, c_size_t, c_void_p, sizeof


class DVec3(Structure):
    _fields_ = (("x", c_double), ("y", c_double), ("z", c_double))


class Crater(Structure):
    # A definition may stop early. This one leaves out `rim`, which then has its default.
    _fields_ = (("struct_size", c_size_t), ("center", DVec3), ("radius", c_float), ("depth", c_float))


class SoilVolumes(Structure):
    _fields_ = tuple((name, c_double) for name in ("removed", "added", "heaped", "compacted", "carried"))


scree = CDLL(sys.argv[1])
scree.scree_last_error.restype = c_char_p


def check(status: int) -> None:
    if status < 0:
        raise RuntimeError(scree.scree_last_error().decode())


world = c_void_p()
check(scree.scree_world_create(None, byref(world)))

crater = Crater()
check(scree.scree_crater_init(byref(crater), c_size_t(sizeof(crater))))
crater.center, crater.radius, crater.depth = DVec3(50, 0, 50), 4, 2
check(scree.scree_world_apply_crater(world, byref(crater)))
check(scree.scree_world_step(world, c_double(1 / 60), None))

volumes = SoilVolumes()
check(scree.scree_world_soil_volumes(world, byref(volumes)))
scree.scree_world_destroy(world)

# It is a cone, and by default half of its soil lands in the rim.
cone = math.pi * 4**2 * 2 / 3
print(f"The crater took {volumes.removed:.1f} cubic metres, and its rim holds {volumes.heaped:.1f}.")
is_cone = math.isclose(volumes.removed, cone, rel_tol=0.01)
sys.exit(0 if is_cone and math.isclose(volumes.heaped, cone / 2, rel_tol=0.01) else 1)
