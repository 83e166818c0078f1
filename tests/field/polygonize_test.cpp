#include "fields.h"

#include "solid/rays.h"

namespace scree::test {
namespace {

std::vector<Polygonizer> every_polygonizer() {
    std::vector<Polygonizer> all;
    for (const CellSearch search : {CellSearch::culled, CellSearch::exhaustive, CellSearch::continuation})
        for (const CellShape cells : {CellShape::cubes, CellShape::tetrahedra})
            for (const int subdivisions : {0, 4})
                all.push_back({search, cells, subdivisions});
    return all;
}

/// The paper's sphere, which is no distance.
Field squared_ball(float radius) {
    return Field::function([=](Vec3 p) { return dot(p, p) - radius * radius; });
}

TEST(Polygonize, EveryPolygonizerGivesASphereItsVolumeAndNormals) {
    for (const Polygonizer& how : every_polygonizer()) {
        const Mesh mesh = ok(polygonize({ball(3.2f), 0.1f}, how)).mesh;
        EXPECT_TRUE(is_closed(mesh));
        EXPECT_NEAR(volume_of(mesh) / ball_volume(3.2), 1, 0.005);
        float least = 1;
        for (const Vertex& vertex : mesh.vertices)
            least = std::min(least, dot(vertex.normal, normalized(vertex.position)));
        EXPECT_GT(least, std::cos(radians(1.5f)));
    }
}

TEST(Polygonize, AUsersFunctionNeedNotBeADistance) {
    for (const Polygonizer& how : {Polygonizer{}, Polygonizer{CellSearch::continuation}}) {
        const Mesh mesh = ok(polygonize({squared_ball(320), 20, expanded({}, 400)}, how)).mesh;
        EXPECT_NEAR(volume_of(mesh) / ball_volume(320), 1, 0.005);
    }
}

TEST(Polygonize, RandomFieldsAreClosedAndAgreeWithThePlainSearch) {
    BackwardsExecutor executor;
    for (int seed = 0; seed < 25; ++seed) {
        Random random(seed);
        const FieldDef def{random_field(random, 3), 0.06f};
        const Mesh tuned = ok(polygonize(def)).mesh;
        const Mesh plain = ok(polygonize(def, {CellSearch::exhaustive})).mesh;
        ASSERT_TRUE(is_closed(tuned) && is_closed(plain)) << seed;
        ASSERT_TRUE(is_closed(ok(polygonize(def, {.cells = CellShape::tetrahedra})).mesh)) << seed;
        ASSERT_EQ(tuned.indices.size(), plain.indices.size()) << seed;
        ASSERT_NEAR(volume_of(tuned), volume_of(plain), 0.01 * volume_of(plain) + 1e-4) << seed;
        if (seed % 4 == 0) {
            const Mesh other = ok(polygonize(def, {}, {.executor = &executor, .scalar = true})).mesh;
            ASSERT_EQ(other.indices, tuned.indices) << seed;
            ASSERT_EQ(fingerprint(other), fingerprint(tuned)) << seed;
        }
    }
}

TEST(Polygonize, EveryAmbiguousCellIsResolvedSoThatNoEdgeHasFourTriangles) {
    const Field speckle = Field::function([](Vec3 p) {
        const auto cube = [](float at) { return static_cast<std::uint64_t>(at + 100); };
        return static_cast<float>(Hasher().add(cube(p.x)).add(cube(p.y)).add(cube(p.z)).value() % 200) -
               99.5f;
    });
    const FieldDef def{speckle, 1, expanded({}, 8)};
    EXPECT_TRUE(is_closed(ok(polygonize(def)).mesh));
    const Mesh mesh = ok(polygonize(def, {CellSearch::exhaustive})).mesh;
    EXPECT_TRUE(is_closed(mesh));
    std::vector<std::uint64_t> edges(mesh.indices.size());
    for (std::size_t i = 0; i < edges.size(); ++i)
        edges[i] = std::uint64_t{mesh.indices[i]} << 32 | mesh.indices[i % 3 == 2 ? i - 2 : i + 1];
    std::ranges::sort(edges);
    EXPECT_GT(edges.size(), 20'000u);
    EXPECT_EQ(std::ranges::adjacent_find(edges), edges.end());
}

TEST(Polygonize, AFalseSteepnessStillGivesAClosedMesh) {
    const Field lying = Field::function([](Vec3 p) { return 30 * (length(p) - 2); }, 1);
    EXPECT_TRUE(is_closed(ok(polygonize({lying.united(ball(1)), 0.1f, expanded({}, 3)})).mesh));
}

TEST(Polygonize, ContinuationGrowsAsTheSquareAndTheExhaustiveSearchAsTheCube) {
    const auto exponent = [](CellSearch search) {
        const auto count = [&](float cell) {
            return static_cast<double>(ok(polygonize({ball(1), cell}, {search})).evaluations);
        };
        return std::log2(count(1.0f / 64) / count(1.0f / 32));
    };
    EXPECT_NEAR(exponent(CellSearch::continuation), 2, 0.05);
    EXPECT_NEAR(exponent(CellSearch::exhaustive), 3, 0.25);
}

TEST(Polygonize, EvaluationsAreCountedAsTheyAreMade) {
    std::uint64_t calls = 0;
    const Field counted = Field::function(
        [&](Vec3 p) {
            ++calls;
            return length(p) - 1;
        },
        1);
    const Polygonizer how{CellSearch::continuation, CellShape::tetrahedra, 5};
    const std::uint64_t evaluations = ok(polygonize({counted, 0.2f, expanded({}, 2)}, how)).evaluations;
    EXPECT_EQ(evaluations, calls);
}

TEST(Polygonize, EachSubdivisionHalvesTheError) {
    // Interpolation is no help on a step.
    const Field step = Field::function([](Vec3 p) { return length(p) < 1 ? -0.01f : 0.01f; }, 1);
    for (const int subdivisions : {0, 3, 8}) {
        const Polygonizer how{CellSearch::exhaustive, CellShape::cubes, subdivisions};
        double worst = 0;
        for (const Vertex& vertex : ok(polygonize({step, 0.2f, expanded({}, 2)}, how)).mesh.vertices)
            worst = std::max(worst, std::abs(length(vertex.position) - 1.0));
        EXPECT_NEAR(worst * (1 << subdivisions), 0.08, 0.021);
    }
}

TEST(Polygonize, TheExhaustiveSearchFindsABlobThatOneSeedMisses) {
    const FieldDef def{ball(1).united(ball(0.5f, {3, 1, 0})), 0.05f};
    const std::array seeds{Vec3{}, Vec3{3, 1, 0}, Vec3{0.5f, 0, 0}};
    const auto volume = [&](CellSearch search, std::size_t count) {
        return volume_of(
            ok(polygonize(def, {.search = search, .seeds = std::span(seeds).first(count)})).mesh);
    };
    EXPECT_NEAR(volume(CellSearch::continuation, 1), ball_volume(1), 0.02);
    EXPECT_NEAR(volume(CellSearch::continuation, 3), ball_volume(1) + ball_volume(0.5), 0.02);
    EXPECT_NEAR(volume(CellSearch::exhaustive, 0), ball_volume(1) + ball_volume(0.5), 0.02);
    const std::array astray{Vec3{2, -0.9f, 0.9f}};
    EXPECT_TRUE(fails_with(polygonize(def, {.search = CellSearch::continuation, .seeds = astray}), "seed"));
}

TEST(Polygonize, AnEndlessSurfaceStopsAndClosesAtItsBounds) {
    EXPECT_TRUE(fails_with(polygonize({Field::half_space()}), "bounds"));
    for (const Polygonizer& how : every_polygonizer()) {
        const Mesh mesh = ok(polygonize({Field::half_space(), 0.1f, expanded({}, 1)}, how)).mesh;
        EXPECT_TRUE(is_closed(mesh));
        EXPECT_NEAR(volume_of(mesh), 4, 0.06);
    }
}

TEST(Polygonize, RaysAtTheFieldAndAtTheSolidAgreeWithTheMeshWithinHalfACell) {
    constexpr float cell = 0.1f;
    const Field planet = ball(2).roughened({0.15f, 1.5f, 2}).minus(ball(0.8f, {0, 2, 0}), 0.2f).made_of(2);
    const Mesh mesh = ok(polygonize({planet, cell})).mesh;
    const Solid solid = ok(field_solid({planet, cell}));
    Random random(3);
    for (int i = 0; i < 150; ++i) {
        const Vec3 out = normalized(random_point(random, 1));
        const Ray ray{to_double(out * 5), normalized(random_point(random, 0.1) - out)};
        const SurfaceHit expected = *cast_ray_at(mesh, ray);
        for (const SurfaceHit& hit : {*ok(planet.cast_ray(ray)), *solid.cast_ray(ray)}) {
            EXPECT_NEAR(hit.distance, expected.distance, cell / 2);
            EXPECT_GT(dot(hit.normal, expected.normal), 0.9);
            EXPECT_EQ(hit.facet.material, 2);
        }
    }
}

TEST(Polygonize, NaNIsANamedError) {
    const Field root = Field::function([](Vec3 p) { return std::sqrt(p.x + 0.5f) - 1; });
    const FieldDef def{root, 0.2f, expanded({}, 1)};
    for (const Polygonizer& how : every_polygonizer())
        EXPECT_TRUE(fails_with(polygonize(def, how), "NaN"));
    EXPECT_TRUE(fails_with(field_solid(def), "NaN"));
    EXPECT_TRUE(fails_with(root.cast_ray({{-1, 0, 0}, {1, 0, 0}, 2}), "NaN"));
}

TEST(Polygonize, TooFineACellIsRefusedWithOneThatFits) {
    FieldDef def{.field = ball(10), .cell = 1e-4f, .max_bytes = 8 << 20};
    EXPECT_TRUE(fails_with(polygonize(def), "would fit"));
    const Error error = field_solid(def).error();
    EXPECT_EQ(error.code, ErrorCode::over_limit);
    def.cell = std::stof(error.message.substr(error.message.rfind("a cell of ") + 10));
    const std::size_t bytes = ok(field_solid(def)).bytes();
    EXPECT_LT(bytes, def.max_bytes);
    EXPECT_GT(bytes, def.max_bytes / 4);

    EXPECT_TRUE(fails_with(polygonize({ball(1), 0}), "cell"));
    EXPECT_TRUE(fails_with(polygonize({ball(1, {5e5, 0, 0})}), "from its origin"));
    EXPECT_TRUE(fails_with(polygonize({ball(1)}, {.subdivisions = -1}), "subdivisions"));
    EXPECT_TRUE(fails_with(polygonize({ball(1), 0.1f, Box{}}), "bounds"));
}

} // namespace
} // namespace scree::test
