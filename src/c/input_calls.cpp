// What is queued for a step, and the queries of wheels and blades.
#include "c/mirrors.h"
#include "core/field_checker.h"
#include "ground/tread.h"
#include "soil/input_checks.h"

using namespace scree;
using namespace scree::c;

namespace {

template <class Imprint>
ScreeStatus press(const char* function, ScreeWorld* world, const auto* imprint) {
    return change_world(function, world, [&](World& target) {
        return target.press(Reader().need<Imprint>("imprint", imprint));
    });
}

template <class Change>
ScreeStatus queue(const char* function, ScreeWorld* world, const char* name, const auto* change) {
    return change_world(function, world,
                        [&](World& target) { return target.apply(Reader().need<Change>(name, change)); });
}

// In C++ an impossible query finds nothing. Here it is refused, with the cause.

constexpr double max_gravity = 1e4; // m/s²

void check_wheel_on_line(FieldChecker& check, Wheel wheel, Vec3 direction) {
    check.range("wheel.radius", wheel.radius, min_wheel_size, max_wheel_size, "m");
    check.range("wheel.width", wheel.width, min_wheel_size, max_wheel_size, "m");
    check.require(direction != Vec3{}, "direction", "must not be zero");
}

Result<> check_cast(const WheelCast& cast) {
    FieldChecker check;
    check.set_prefix("cast.");
    check_wheel_on_line(check, cast.wheel, cast.direction);
    check.require(cast.max_distance >= 0, "max_distance", "must not be negative");
    return check.result();
}

Result<> check_query(const WheelContactQuery& query) {
    FieldChecker check;
    check.set_prefix("query.");
    check_wheel_on_line(check, query.wheel, query.direction);
    check.range("load", query.load, 0, max_wheel_load, "N");
    check.range("stiffness", query.stiffness, 0, 1e15, "N/m");
    check.range("velocity", length(query.velocity), 0, max_wheel_speed, "m/s");
    check.range("spin", query.spin, -1e7, 1e7, "rad/s");
    check.range("dt", query.dt, 0, 1e6, "s");
    check.range("churn", query.churn, 0, 100);
    check.range("gravity", query.gravity, 0, max_gravity, "m/s²");
    return check.result();
}

Result<> check_blade_query(const BladeImprint& sweep, float gravity) {
    FieldChecker ranges;
    ranges.range("gravity", gravity, 0, max_gravity, "m/s²");
    return ranges.result() ? check(sweep) : ranges.result();
}

} // namespace

ScreeStatus scree_wheel_imprint_init(ScreeWheelImprint* imprint, size_t size) {
    return init<WheelImprint>(__func__, imprint, size);
}

ScreeStatus scree_body_imprint_init(ScreeBodyImprint* imprint, size_t size) {
    return init<BodyImprint>(__func__, imprint, size);
}

ScreeStatus scree_blade_imprint_init(ScreeBladeImprint* imprint, size_t size) {
    return init<BladeImprint>(__func__, imprint, size);
}

ScreeStatus scree_world_press_wheel(ScreeWorld* world, const ScreeWheelImprint* imprint) {
    return press<WheelImprint>(__func__, world, imprint);
}

ScreeStatus scree_world_press_body(ScreeWorld* world, const ScreeBodyImprint* imprint) {
    return press<BodyImprint>(__func__, world, imprint);
}

ScreeStatus scree_world_press_blade(ScreeWorld* world, const ScreeBladeImprint* imprint) {
    return press<BladeImprint>(__func__, world, imprint);
}

ScreeStatus scree_wheel_cast_init(ScreeWheelCast* cast, size_t size) {
    return init<WheelCast>(__func__, cast, size);
}

ScreeStatus scree_world_cast_wheel(const ScreeWorld* world, const ScreeWheelCast* cast, ScreeWheelHit* hit) {
    return guard(__func__, [&] {
        const auto given = Reader().need<WheelCast>("cast", cast);
        take(check_cast(given));
        return write_if_any(required(hit, "hit"), read_world(world).ground().cast_wheel(given));
    });
}

ScreeStatus scree_wheel_contact_query_init(ScreeWheelContactQuery* query, size_t size) {
    return init<WheelContactQuery>(__func__, query, size);
}

ScreeStatus scree_world_wheel_contact(const ScreeWorld* world, const ScreeWheelContactQuery* query,
                                      ScreeWheelContact* contact) {
    return guard(__func__, [&] {
        const auto given = Reader().need<WheelContactQuery>("query", query);
        take(check_query(given));
        return write_if_any(required(contact, "contact"), read_world(world).contact(given));
    });
}

ScreeStatus scree_world_blade_contact(const ScreeWorld* world, const ScreeBladeImprint* sweep, float gravity,
                                      ScreeBladeContact* contact) {
    return guard(__func__, [&] {
        const auto given = Reader().need<BladeImprint>("sweep", sweep);
        take(check_blade_query(given, gravity));
        return write_if_any(required(contact, "contact"), read_world(world).contact(given, gravity));
    });
}

ScreeStatus scree_edit_init(ScreeEdit* edit, size_t size) {
    return init<Edit>(__func__, edit, size);
}

ScreeStatus scree_crater_init(ScreeCrater* crater, size_t size) {
    return init<Crater>(__func__, crater, size);
}

ScreeStatus scree_hit_init(ScreeHit* hit, size_t size) {
    return init<Hit>(__func__, hit, size);
}

ScreeStatus scree_blast_init(ScreeBlast* blast, size_t size) {
    return init<Blast>(__func__, blast, size);
}

ScreeStatus scree_world_apply_edit(ScreeWorld* world, const ScreeEdit* edit) {
    return queue<Edit>(__func__, world, "edit", edit);
}

ScreeStatus scree_world_apply_crater(ScreeWorld* world, const ScreeCrater* crater) {
    return queue<Crater>(__func__, world, "crater", crater);
}

ScreeStatus scree_world_apply_hit(ScreeWorld* world, const ScreeHit* hit) {
    return queue<Hit>(__func__, world, "hit", hit);
}

ScreeStatus scree_world_apply_blast(ScreeWorld* world, const ScreeBlast* blast) {
    return queue<Blast>(__func__, world, "blast", blast);
}
