// The account of all soil moved.
#pragma once

#include "ground/grid.h"

#include <array>

namespace scree {

/// Counts in one `Height` over one cell. Each level has its own account, as their cells differ, and every
/// entry is made on both sides of removed + added = heaped + compacted + carried.
class Ledger {
public:
    struct Account {
        std::int64_t removed = 0, added = 0, heaped = 0, compacted = 0, carried = 0;
    };

    /// Soil pressed out on level 0, of which some rose again nearby.
    void displace(std::int64_t removed, std::int64_t heaped) {
        Account& fine = accounts_[0 - map_level];
        fine.removed += removed;
        fine.heaped += heaped;
        fine.compacted += removed - heaped;
    }

    /// Soil that an edit or a blade took off or brought. What it did not heap, it carried away.
    void move(int level, std::int64_t removed, std::int64_t added, std::int64_t heaped) {
        Account& entry = accounts_[level - map_level];
        entry.removed += removed;
        entry.added += added;
        entry.heaped += heaped;
        entry.carried += removed + added - heaped;
    }

    /// A sample set from outside.
    void edit(int level, std::int64_t rise) {
        Account& entry = accounts_[level - map_level];
        (rise > 0 ? entry.added : entry.removed) += std::abs(rise);
        (rise > 0 ? entry.heaped : entry.carried) += std::abs(rise);
    }

    const Account& account(int level) const { return accounts_[level - map_level]; }
    Account& account(int level) { return accounts_[level - map_level]; }

    SoilVolumes volumes(const Grid& grid) const {
        SoilVolumes sum;
        for (int level = map_level; level <= max_tile_level; ++level) {
            const double unit = to_metres(1) * grid.cell_area(level);
            const Account& entry = account(level);
            sum.removed += static_cast<double>(entry.removed) * unit;
            sum.added += static_cast<double>(entry.added) * unit;
            sum.heaped += static_cast<double>(entry.heaped) * unit;
            sum.compacted += static_cast<double>(entry.compacted) * unit;
            sum.carried += static_cast<double>(entry.carried) * unit;
        }
        return sum;
    }

private:
    std::array<Account, max_tile_level - map_level + 1> accounts_{};
};

} // namespace scree
