#include "solid/matter.h"

namespace scree {

void Matter::append_hulls(PartId part, Hulls& out) const {
    if (!parts_[part].mesh)
        return;
    for (const Vertex& vertex : parts_[part].mesh->vertices)
        out.points.push_back(vertex.position);
    out.ends.push_back(static_cast<std::uint32_t>(out.points.size()));
}

} // namespace scree
