// A tract as bytes: its pages, and its books. Whatever is read is safe for a field of the shape that it has.
#pragma once

#include "world/snapshot/ground_image.h"

namespace scree {

// stored_pages.cpp

void write_shape(ByteWriter& out, const FieldShape& shape);
FieldShape read_shape(ByteReader& in);

/// A page's bytes depend on no others, so many can be made or read at once.
std::vector<std::byte> bytes_of(const Page& page);
Result<std::shared_ptr<const Page>> page_from(std::span<const std::byte> bytes, PageKey key,
                                              const FieldShape& shape, bool on_planet,
                                              std::size_t max_memory);
/// What it counts for against a reader's limit.
std::size_t memory_of(const Page& page);
std::uint64_t hash_of(const Page& page);
/// Whether no sum of the levels can overflow a `Height`.
bool has_possible_heights(const PageList& pages);

// stored_books.cpp

/// All but its shape and its pages.
void write_books(ByteWriter& out, const TractImage& tract);
TractImage read_books(ByteReader& in, const FieldShape& shape, bool on_planet);

} // namespace scree
