// --log: a row of CSV for each step of the player's vehicle, streamed so that a run can be of any length.
#pragma once

#include "scene/scene.h"

#include <fstream>

namespace scree {

class StepLog {
public:
    /// Writes the columns' names.
    StepLog(const std::filesystem::path& file, const Scene& scene);

    void add(const Scene& scene);
    /// Fails if any of it could not be written.
    Result<> close();

private:
    std::ofstream stream_;
    std::size_t wheels_;        ///< A vehicle that is reloaded with other axles keeps the same columns.
    std::size_t wheel_columns_; ///< For each wheel.
};

} // namespace scree
