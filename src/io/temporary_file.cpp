#include "io/temporary_file.h"

#include "core/fail.h"
#include "io/files.h"

#include <cerrno>
#include <random>
#include <utility>

#include <fcntl.h>
#include <sys/stat.h>
#ifdef _WIN32
#include <io.h>
#else
#include <sys/file.h>
#include <unistd.h>
#endif

namespace scree {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view prefix = ".scree-", suffix = ".tmp";
constexpr std::size_t digits = 8;

#ifdef _WIN32

// Windows lets nobody remove or rename a file that is open, which is all the lock that is needed.
constexpr bool renames_open_files = false;

int create_held(const fs::path& file) {
    return _wopen(file.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
}
void remove_unless_held(const fs::path& file) {
    _wunlink(file.c_str());
}
bool flush(int handle) {
    return _commit(handle) == 0;
}
void flush_folder(const fs::path& /*folder*/) {}
void release(int handle) {
    _close(handle);
}

#else

constexpr bool renames_open_files = true;

/// The lock goes when the process does, however it ends.
int create_held(const fs::path& file) {
    const int handle = open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (handle < 0)
        return handle;
    const bool taken = flock(handle, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (struct stat status{}; !taken && stat(file.c_str(), &status) == 0)
        return handle;
    close(handle); // Another writer took it for litter before it was locked.
    errno = EEXIST;
    return -1;
}
void remove_unless_held(const fs::path& file) {
    const int handle = open(file.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (handle < 0)
        return;
    if (flock(handle, LOCK_EX | LOCK_NB) == 0)
        unlink(file.c_str());
    close(handle);
}
bool flush(int handle) {
#ifdef F_FULLFSYNC // Apple's fsync leaves the data in the drive's cache.
    if (fcntl(handle, F_FULLFSYNC) == 0)
        return true;
#endif
    return fsync(handle) == 0 || errno == EINVAL || errno == ENOTSUP; // Not every file system can.
}
/// Makes a rename last. If it fails, a power cut may bring back the old file, which is whole too.
void flush_folder(const fs::path& folder) {
    if (const int handle = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC); handle >= 0) {
        flush(handle);
        close(handle);
    }
}
void release(int handle) {
    close(handle);
}

#endif

tl::unexpected<Error> system_failure(std::error_code error = {errno, std::generic_category()}) {
    return fail(ErrorCode::system, "cannot be written: {}", error.message());
}

fs::path folder_of(const fs::path& file) {
    return file.has_parent_path() ? file.parent_path() : ".";
}

bool is_temporary_name(std::string_view name) {
    return name.size() == prefix.size() + digits + suffix.size() && name.starts_with(prefix) &&
           name.ends_with(suffix) &&
           name.find_first_not_of("0123456789abcdef", prefix.size()) == prefix.size() + digits;
}

void remove_litter(const fs::path& folder) {
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); entry != fs::directory_iterator();
         entry.increment(error))
        if (is_temporary_name(display(entry->path().filename())) && entry->is_regular_file(error))
            remove_unless_held(entry->path());
}

} // namespace

Result<TemporaryFile> TemporaryFile::beside(const fs::path& target) {
    constexpr int max_tries = 16;
    remove_litter(folder_of(target));
    std::random_device random;
    for (int tries = 1;; ++tries) {
        fs::path path = folder_of(target) / fmt::format("{}{:08x}{}", prefix, random(), suffix);
        if (const int handle = create_held(path); handle >= 0)
            return TemporaryFile(std::move(path), handle);
        if (errno != EEXIST || tries == max_tries)
            return system_failure();
    }
}

TemporaryFile::TemporaryFile(TemporaryFile&& other) noexcept
    : path_(std::exchange(other.path_, {})), handle_(std::exchange(other.handle_, -1)) {}

TemporaryFile::~TemporaryFile() {
    if (handle_ >= 0)
        release(handle_);
    if (std::error_code ignored; !path_.empty())
        fs::remove(path_, ignored);
}

Result<> TemporaryFile::replace(const fs::path& target) {
    std::error_code error;
    if (const fs::file_status old = fs::status(target, error); fs::is_regular_file(old))
        fs::permissions(path_, old.permissions() & fs::perms::all, error);
    if (!flush(handle_))
        return system_failure();
    if (!renames_open_files)
        release(std::exchange(handle_, -1));
    fs::rename(path_, target, error);
    if (error)
        return system_failure(error);
    path_.clear();
    flush_folder(folder_of(target));
    return {};
}

} // namespace scree
