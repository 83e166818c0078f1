#include "scene/recording/record_writer.h"

#include "core/compression.h"
#include "core/fail.h"
#include "io/files.h"

#include <fstream>

namespace scree::recording {
namespace {

constexpr std::size_t max_jobs = 16;

Result<> check(const std::ofstream& out) {
    if (!out)
        return fail(ErrorCode::system, "cannot be written: {}", std::generic_category().message(errno));
    return {};
}

void append(std::ofstream& out, std::span<const std::byte> bytes) {
    out.write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
}

} // namespace

RecordWriter::RecordWriter(std::filesystem::path file)
    : file_(std::move(file)), thread_([this] { work(); }) {}

RecordWriter::~RecordWriter() {
    {
        const std::scoped_lock lock(mutex_);
        abandoned_ = true;
    }
    changed_.notify_all();
    thread_.join();
}

void RecordWriter::add(const Head& head, Pack pack) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return jobs_.size() < max_jobs; });
    if (!outcome_)
        jobs_.push_back({head, std::move(pack)});
    changed_.notify_all();
}

std::uint64_t RecordWriter::keyframe_size() const {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] {
        return std::ranges::all_of(jobs_, [](const Job& job) { return job.head.kind == Kind::inputs; });
    });
    return keyframe_size_;
}

Result<> RecordWriter::status() const {
    const std::scoped_lock lock(mutex_);
    return outcome_.value_or(Result<>{});
}

Result<> RecordWriter::finish() {
    add({Kind::end}, [](Head& /*head*/) { return std::vector<std::byte>(); });
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return outcome_.has_value(); });
    return *outcome_;
}

void RecordWriter::work() {
    Result<> outcome = write_whole(file_, [&](const std::filesystem::path& temporary) -> Result<> {
        try {
            return write_to(temporary);
        } catch (const std::bad_alloc&) {
            return fail(ErrorCode::system, "cannot be written: out of memory");
        }
    });
    const std::scoped_lock lock(mutex_);
    outcome_ = std::move(outcome);
    jobs_.clear();
    changed_.notify_all();
}

Result<> RecordWriter::write_to(const std::filesystem::path& temporary) {
    std::ofstream out(temporary, std::ios::binary);
    append(out, header());
    HeadChain chain;
    for (std::size_t count = 0; count < max_records; ++count) {
        SCREE_TRY(check(out));
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return abandoned_ || !jobs_.empty(); });
        if (abandoned_)
            return fail(ErrorCode::system, "the recording was abandoned");
        auto [head, pack] = std::move(jobs_.front());
        lock.unlock();

        const auto body = pack(head);
        SCREE_TRY(body);
        head.body_size = body->size();
        head.body_crc = crc32_of(*body);
        append(out, chain.write(head));
        append(out, *body);
        if (head.kind == Kind::end) {
            out.close();
            return check(out);
        }

        lock.lock();
        if (head.kind != Kind::inputs)
            keyframe_size_ = head.body_size;
        jobs_.pop_front();
        changed_.notify_all();
    }
    return fail(ErrorCode::over_limit, "a recording may have at most {} records", max_records);
}

} // namespace scree::recording
