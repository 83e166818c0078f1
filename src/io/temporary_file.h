// A file that is filled beside another, and then takes its place.
#pragma once

#include <scree/result.h>

#include <filesystem>

namespace scree {

/// It is held open for as long as it lives. So one that nobody holds is what a crash has left, and the next
/// to be made in that folder removes it.
class TemporaryFile {
public:
    /// Errors give only the cause.
    static Result<TemporaryFile> beside(const std::filesystem::path& target);

    TemporaryFile(TemporaryFile&& other) noexcept;
    TemporaryFile& operator=(TemporaryFile&&) = delete;
    /// Removes it, unless it has replaced its target.
    ~TemporaryFile();

    const std::filesystem::path& path() const { return path_; }
    /// Once it is filled and closed: flushes it to the disk, and renames it. It takes the old file's
    /// permissions.
    Result<> replace(const std::filesystem::path& target);

private:
    TemporaryFile(std::filesystem::path path, int handle) : path_(std::move(path)), handle_(handle) {}

    std::filesystem::path path_;
    int handle_;
};

} // namespace scree
