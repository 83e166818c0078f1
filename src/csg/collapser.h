// Takes out what breaking ties has left: edges of no length, and strips of no width.
#pragma once

#include "csg/brep.h"

namespace scree::csg {

class Collapser {
public:
    /// Only unfinished faces are suspect. False if something of no size stays.
    bool run(Brep& brep);

private:
    void weld_points(Brep& brep);
    Use current(Use use) const;
    void cancel_uses(Brep& brep, Face& face);
    bool has_spike(const Brep& brep, const Face& face);
    void index_uses(const Brep& brep, const Face& face);
    void forget_uses(const Brep& brep, const Face& face);

    IndexTable table_;
    Sets same_points_;
    std::vector<Use> replacements_; // For each use.
    std::vector<Index> leaving_, also_;
    std::vector<Use> left_;
};

} // namespace scree::csg
