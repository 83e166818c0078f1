// A tract as bytes: its pages, and its books. Whatever is read is safe for a field of the shape that it has.
#pragma once

#include "world/snapshot/ground_image.h"

namespace scree {

// stored_pages.cpp

void write_shape(ByteWriter& out, const FieldShape& shape);
FieldShape read_shape(ByteReader& in);

void write_page(ByteWriter& out, const Page& page);
std::shared_ptr<const Page> read_page(ByteReader& in, PageKey key, const FieldShape& shape, bool on_planet);
std::uint64_t hash_of(const Page& page);
/// Whether no sum of the levels can overflow a `Height`.
bool has_possible_heights(const PageList& pages);

// stored_books.cpp

/// All but its shape and its pages.
void write_books(ByteWriter& out, const TractImage& tract);
TractImage read_books(ByteReader& in, const FieldShape& shape, bool on_planet);

} // namespace scree
