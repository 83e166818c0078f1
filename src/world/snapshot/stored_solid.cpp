#include "world/snapshot/stored_solid.h"

#include "convex/stored_matter.h"
#include "csg/stored_matter.h"
#include "field/field_matter.h"
#include "field/radial/radial_matter.h"
#include "voxel/grid.h"

namespace scree {
namespace {

void save_matter(ByteWriter& out, const Matter& matter) {
    out(matter.method());
    switch (matter.method()) {
    case Method::convex: convex::save_matter(out, matter); break;
    case Method::csg: csg::save_matter(out, matter); break;
    case Method::implicit: static_cast<const field::FieldMatter&>(matter).save(out); break;
    case Method::voxel: static_cast<const voxel::Grid&>(matter).save(out); break;
    case Method::height_map: static_cast<const radial::RadialMatter&>(matter).save(out); break;
    }
}

std::shared_ptr<Matter> load_matter(ByteReader& in) {
    switch (in.read<Method>()) {
    case Method::convex: return convex::load_matter(in);
    case Method::csg: return csg::load_matter(in);
    case Method::implicit: return field::FieldMatter::load(in);
    case Method::voxel: return voxel::Grid::load(in);
    case Method::height_map: return radial::RadialMatter::load(in);
    }
    in.require(false, "a solid is of an unknown kind");
    return nullptr;
}

} // namespace

void transfer(ByteWriter& out, const Solid& solid) {
    const std::shared_ptr<const Matter> unowned(std::shared_ptr<void>(), matter_of(solid));
    out.shared(unowned, [&](const Matter& matter) { save_matter(out, matter); });
}

void transfer(ByteReader& in, Solid& solid) {
    std::shared_ptr<Matter> matter;
    in.shared(matter, [&] { return load_matter(in); });
    solid = as_solid(std::move(matter));
}

} // namespace scree
