// OpenVDB at the work of field_bench.cpp, on one thread. Prints the seconds that one repeat takes.
//
//     openvdb mesh    meshes a sphere of radius 100 voxels, which has been sampled already
//     openvdb hole    removes a ball of radius 8 from its surface, and meshes the leaves round that
#include <openvdb/openvdb.h>
#include <openvdb/tools/Composite.h>
#include <openvdb/tools/LevelSetSphere.h>
#include <openvdb/tools/VolumeToMesh.h>
#include <tbb/global_control.h>

#include <cstdio>
#include <ctime>

namespace {

using Grid = openvdb::FloatGrid;

Grid::Ptr sphere(float radius, openvdb::Vec3f center) {
    return openvdb::tools::createLevelSetSphere<Grid>(radius, center, 1);
}

void mesh(const Grid& grid) {
    std::vector<openvdb::Vec3s> points;
    std::vector<openvdb::Vec4I> quads;
    openvdb::tools::volumeToMesh(grid, points, quads, 0);
    if (quads.empty())
        throw std::runtime_error("the mesh is empty");
}

/// The holes lie along a spiral, and do not meet.
void dig(Grid& planet, int hole) {
    const double height = 0.036 * hole - 0.9;
    const double across = std::sqrt(1 - height * height);
    const openvdb::Vec3d center =
        openvdb::Vec3d(across * std::cos(2.4 * hole), height, across * std::sin(2.4 * hole)) * 100;
    // Pruning, or `tools::clip`, would visit the whole tree.
    openvdb::tools::csgDifference(planet, *sphere(8, openvdb::Vec3f(center)), false);
    const openvdb::Coord middle = openvdb::Coord::round(center);
    const Grid::Ptr near = planet.copyWithNewTree();
    const Grid::ConstAccessor from = planet.getConstAccessor();
    const openvdb::Coord first = middle.offsetBy(-10) & ~7;
    const openvdb::Coord last = middle.offsetBy(10);
    for (int x = first.x(); x <= last.x(); x += 8)
        for (int y = first.y(); y <= last.y(); y += 8)
            for (int z = first.z(); z <= last.z(); z += 8)
                if (const auto* leaf = from.probeConstLeaf({x, y, z}))
                    *near->tree().touchLeaf({x, y, z}) = *leaf;
    mesh(*near);
}

} // namespace

int main(int argc, char** argv) try {
    const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
    openvdb::initialize();
    const bool holes = argc > 1 && std::string_view(argv[1]) == "hole";
    const Grid::Ptr planet = sphere(100, openvdb::Vec3f(0));
    mesh(*planet);
    const int repeats = holes ? 50 : 10;
    const std::clock_t start = std::clock();
    for (int i = 0; i < repeats; ++i) {
        if (holes)
            dig(*planet, i);
        else
            mesh(*planet);
    }
    std::printf("%g\n", static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC /
                            repeats); // NOLINT(modernize-use-std-print)
    return 0;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
