// CGAL's exact booleans at the work of csg_bench.cpp. Prints the mean seconds of the last ten hits.
//
//     cgal SOLID.obj CUTTER.obj HITS.csv COUNT
#include <CGAL/Exact_predicates_exact_constructions_kernel.h>
#include <CGAL/Polygon_mesh_processing/corefinement.h>
#include <CGAL/Surface_mesh.h>
#include <CGAL/boost/graph/IO/OBJ.h>

#include <ctime>
#include <fstream>
#include <iostream>

namespace {

using Kernel = CGAL::Exact_predicates_exact_constructions_kernel;
using Mesh = CGAL::Surface_mesh<Kernel::Point_3>;

Mesh read_mesh(const std::string& file) {
    Mesh mesh;
    if (!CGAL::IO::read_OBJ(file, mesh))
        throw std::runtime_error("cannot read " + file);
    return mesh;
}

/// The cutter as the next row of the hits places it.
Mesh next_cutter(Mesh cutter, std::istream& hits) {
    std::array<double, 4> row{};
    for (double& value : row)
        (hits >> value).ignore();
    for (const Mesh::Vertex_index vertex : cutter.vertices()) {
        const auto placed = [&](int axis) {
            return row[axis] + row[3] * CGAL::to_double(cutter.point(vertex)[axis]);
        };
        cutter.point(vertex) = {placed(0), placed(1), placed(2)};
    }
    return cutter;
}

} // namespace

int main(int argc, char** argv) try {
    if (argc != 5)
        return 2;
    Mesh solid = read_mesh(argv[1]);
    const Mesh cutter = read_mesh(argv[2]);
    std::ifstream hits(argv[3]);
    hits.ignore(1000, '\n');
    std::clock_t start = 0;
    for (int left = std::stoi(argv[4]); left > 0; --left) {
        if (left == 10)
            start = std::clock();
        Mesh placed = next_cutter(cutter, hits);
        if (!CGAL::Polygon_mesh_processing::corefine_and_compute_difference(solid, placed, solid))
            throw std::runtime_error("the result is not a manifold");
    }
    std::cout << static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / 10 << '\n';
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
