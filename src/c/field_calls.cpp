// Building fields.
#include "c/mirrors.h"

using namespace scree;
using namespace scree::c;

namespace {

/// In C++ a field carries its error to where it is used. Here the call that causes one reports it.
template <class Make>
ScreeStatus make_field(const char* function, ScreeField** result, const Make& make) {
    return create(function, result, [&] {
        Field made = make();
        take(made.check());
        return made;
    });
}

ScreeStatus combine(const char* function, const ScreeField* field, const ScreeField* other, float blend,
                    ScreeField** result, Field (Field::*operation)(const Field&, float) const) {
    return make_field(function, result,
                      [&] { return (use(field, "field").*operation)(use(other, "other"), blend); });
}

} // namespace

ScreeStatus scree_field_noise_init(ScreeFieldNoise* noise, size_t size) {
    return init<FieldNoise>(__func__, noise, size);
}

ScreeStatus scree_field_shape(const ScreeShape* shape, const ScreePose* pose, ScreeField** result) {
    return make_field(__func__, result, [&] {
        Reader in;
        return Field::shape(in.need<Shape>("shape", shape), in.get<Pose>("pose", pose));
    });
}

ScreeStatus scree_field_torus(float radius, float tube_radius, ScreeField** result) {
    return make_field(__func__, result, [&] { return Field::torus(radius, tube_radius); });
}

ScreeStatus scree_field_half_space(ScreeField** result) {
    return make_field(__func__, result, [] { return Field::half_space(); });
}

ScreeStatus scree_field_blobs(const ScreeBlob* blobs, size_t count, float blend, ScreeField** result) {
    return make_field(__func__, result,
                      [&] { return Field::blobs(Reader().all<Blob>("blobs", blobs, count), blend); });
}

ScreeStatus scree_field_function(float (*density)(void* user, float x, float y, float z), void* user,
                                 float steepness, ScreeField** result) {
    return make_field(__func__, result, [&] {
        required(density, "density");
        return Field::function([density, user](Vec3 p) { return density(user, p.x, p.y, p.z); }, steepness);
    });
}

ScreeStatus scree_field_united(const ScreeField* field, const ScreeField* other, float blend,
                               ScreeField** result) {
    return combine(__func__, field, other, blend, result, &Field::united);
}

ScreeStatus scree_field_minus(const ScreeField* field, const ScreeField* other, float blend,
                              ScreeField** result) {
    return combine(__func__, field, other, blend, result, &Field::minus);
}

ScreeStatus scree_field_intersected(const ScreeField* field, const ScreeField* other, float blend,
                                    ScreeField** result) {
    return combine(__func__, field, other, blend, result, &Field::intersected);
}

ScreeStatus scree_field_moved(const ScreeField* field, const ScreePose* pose, ScreeField** result) {
    return make_field(__func__, result,
                      [&] { return use(field, "field").moved(Reader().need<Pose>("pose", pose)); });
}

ScreeStatus scree_field_stretched(const ScreeField* field, ScreeVec3 factors, ScreeField** result) {
    return make_field(__func__, result,
                      [&] { return use(field, "field").stretched(Reader().get<Vec3>("factors", factors)); });
}

ScreeStatus scree_field_inflated(const ScreeField* field, float distance, ScreeField** result) {
    return make_field(__func__, result, [&] { return use(field, "field").inflated(distance); });
}

ScreeStatus scree_field_bent(const ScreeField* field, float curvature, ScreeField** result) {
    return make_field(__func__, result, [&] { return use(field, "field").bent(curvature); });
}

ScreeStatus scree_field_twisted(const ScreeField* field, float rate, ScreeField** result) {
    return make_field(__func__, result, [&] { return use(field, "field").twisted(rate); });
}

ScreeStatus scree_field_roughened(const ScreeField* field, const ScreeFieldNoise* noise,
                                  ScreeField** result) {
    return make_field(__func__, result, [&] {
        return use(field, "field").roughened(Reader().need<FieldNoise>("noise", noise));
    });
}

ScreeStatus scree_field_made_of(const ScreeField* field, ScreeMaterialId material, ScreeField** result) {
    return make_field(__func__, result, [&] { return use(field, "field").made_of(material); });
}

ScreeStatus scree_field_layered(const ScreeField* field, const ScreeFieldLayer* layers, size_t count,
                                ScreeField** result) {
    return make_field(__func__, result, [&] {
        return use(field, "field").layered(Reader().all<FieldLayer>("layers", layers, count));
    });
}

ScreeStatus scree_field_painted(const ScreeField* field, const ScreeField* region, ScreeMaterialId material,
                                ScreeField** result) {
    return make_field(__func__, result,
                      [&] { return use(field, "field").painted(use(region, "region"), material); });
}

void scree_field_destroy(ScreeField* field) {
    destroy(__func__, field);
}
