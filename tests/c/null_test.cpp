// Every pointer of every function is made null in turn, while the other arguments are good.
#include "twins.h"

#include <set>

namespace scree::test {
namespace {

/// The arguments that the header says may be null, by function and place.
const std::set<std::pair<std::string_view, std::size_t>> may_be_null{
    {"scree_field_function", 1}, {"scree_field_shape", 1},   {"scree_ground_region", 2},
    {"scree_mesh_repair", 1},    {"scree_planet_create", 0}, {"scree_receiver_create", 1},
    {"scree_receiver_step", 1},  {"scree_sender_create", 1}, {"scree_solid_mass_properties", 1},
    {"scree_world_create", 0},   {"scree_world_reset", 1},   {"scree_world_step", 2}};

/// As every count, and as the size of a definition that has no more than its size.
constexpr std::size_t count = sizeof(size_t);

/// A good argument of any type.
class Arguments {
public:
    Arguments() {
        ok(scree_planet_create(nullptr, planet_.out()));
        ok(scree_field_torus(1, 0.5f, field_.out()));
        ok(scree_world_copy_solid(twins_.c, wall_, solid_.out()));
        ok(scree_world_snapshot(twins_.c, snapshot_.out()));
        ok(scree_world_create(nullptr, streamed_.out()));
        ok(scree_sender_create(streamed_, nullptr, sender_.out()));
        ok(scree_receiver_create(streamed_, nullptr, receiver_.out()));
    }

    template <class T>
    T get() {
        if constexpr (std::is_void_v<std::remove_pointer_t<T>>)
            return several<char>({});
        else if constexpr (std::is_pointer_v<T>)
            return pointer(static_cast<std::remove_const_t<std::remove_pointer_t<T>>*>(nullptr));
        else if constexpr (std::is_same_v<T, size_t>)
            return count;
        else if constexpr (std::is_same_v<T, ScreeSolidId>)
            return wall_;
        else
            return T{1};
    }

private:
    using Density = float(void*, float, float, float);

    ScreeWorld* pointer(ScreeWorld* /*type*/) const { return twins_.c; }
    ScreeBuffer* pointer(ScreeBuffer* /*type*/) const { return twins_.buffer; }
    ScreePlanet* pointer(ScreePlanet* /*type*/) { return planet_; }
    ScreeField* pointer(ScreeField* /*type*/) { return field_; }
    ScreeSolid* pointer(ScreeSolid* /*type*/) { return solid_; }
    ScreeSnapshot* pointer(ScreeSnapshot* /*type*/) { return snapshot_; }
    ScreeSender* pointer(ScreeSender* /*type*/) { return sender_; }
    ScreeReceiver* pointer(ScreeReceiver* /*type*/) { return receiver_; }
    ScreeWorld** pointer(ScreeWorld** /*type*/) { return new_world_.out(); }
    ScreePlanet** pointer(ScreePlanet** /*type*/) { return new_planet_.out(); }
    ScreeField** pointer(ScreeField** /*type*/) { return new_field_.out(); }
    ScreeSender** pointer(ScreeSender** /*type*/) { return new_sender_.out(); }
    ScreeReceiver** pointer(ScreeReceiver** /*type*/) { return new_receiver_.out(); }
    static Density* pointer(Density* /*type*/) {
        return [](void*, float x, float, float) { return x; };
    }
    ScreePose* pointer(ScreePose* /*type*/) { return several(c_pose({})); }
    ScreeDVec3* pointer(ScreeDVec3* /*type*/) { return several<ScreeDVec3>({1, 0, 0}); }
    ScreeRay* pointer(ScreeRay* /*type*/) { return several<ScreeRay>({{}, {0, 1, 0}, 1}); }
    ScreeRegion* pointer(ScreeRegion* /*type*/) { return several<ScreeRegion>({-1, 0, 0, count, 1}); }
    ScreeShape* pointer(ScreeShape* /*type*/) { return several<ScreeShape>({.radius = 1}); }
    /// Any other, unless it is opaque.
    template <class T>
        requires requires { T{}; }
    T* pointer(T* /*type*/) {
        T value{};
        if constexpr (requires { value.struct_size; })
            value.struct_size = count;
        return several(value);
    }

    template <class T>
    T* several(T value) {
        const auto values = std::make_shared<std::vector<T>>(count, value);
        kept_.push_back(values);
        return values->data();
    }

    Twins twins_;
    ScreeSolidId wall_ = add_wall(twins_);
    CWorld streamed_, new_world_;
    CPlanet planet_, new_planet_;
    CField field_, new_field_;
    CSolid solid_;
    CSnapshot snapshot_;
    CSender sender_, new_sender_;
    CReceiver receiver_, new_receiver_;
    std::vector<std::shared_ptr<void>> kept_;
};

/// A flat world takes no patch, and nothing needs an executor.
template <class T>
constexpr bool is_left_null =
    std::is_same_v<T, const ScreePatchId*> || std::is_same_v<T, const ScreeExecutor*>;

/// Returns how many nulls were refused.
template <class... Parameters>
int try_nulls(std::string_view name, ScreeStatus (*function)(Parameters...)) {
    constexpr std::array<bool, sizeof...(Parameters)> is_tried{
        (std::is_pointer_v<Parameters> && !is_left_null<Parameters>)...};
    Arguments good;
    int refused = 0;
    for (std::size_t null = 0; null < is_tried.size(); ++null) {
        if (!is_tried[null])
            continue;
        std::size_t place = 0;
        [[maybe_unused]] const auto next = [&]<class T>(T none) {
            return place++ == null || is_left_null<T> ? none : good.get<T>();
        };
        const std::tuple<Parameters...> arguments{next(Parameters{})...};
        const ScreeStatus status = std::apply(function, arguments);
        const std::string_view message = status < 0 ? scree_last_error() : "";
        const bool names_null = status == SCREE_INVALID_VALUE && message.starts_with(name) &&
                                message.find("is null") != std::string_view::npos;
        EXPECT_NE(names_null, may_be_null.contains({name, null})) << name << ", " << null << ": " << message;
        refused += names_null ? 1 : 0;
    }
    return refused;
}

template <class Handle>
int try_nulls(std::string_view /*name*/, void (*destroy)(Handle*)) {
    destroy(nullptr);
    return 0;
}

int try_nulls(std::string_view /*name*/, const char* (* /*function*/)()) {
    return 0;
}

TEST(CNulls, EachIsRefusedByNameUnlessTheHeaderAllowsIt) {
    int refused = 0;
#define VISIT(function) refused += try_nulls(#function, function);
#include "every_function.inc"
    EXPECT_GT(refused, 200);
}

} // namespace
} // namespace scree::test
