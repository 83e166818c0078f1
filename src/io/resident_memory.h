#pragma once

#include <fstream>
#include <string>

namespace scree {

/// The memory that the whole process has in use, where the system tells. Otherwise 0.
inline double resident_megabytes() {
    std::ifstream status("/proc/self/status");
    double kilobytes = 0;
    for (std::string word; status >> word;)
        if (word == "VmRSS:")
            status >> kilobytes;
    return kilobytes * 1.024e-3;
}

} // namespace scree
