// The solids of a snapshot as bytes: each slot, and their books.
#pragma once

#include "core/archive.h"
#include "world/snapshot/solids_image.h"

namespace scree {

void write_slot(ByteWriter& out, const SlotImage& slot);
SlotImage read_slot(ByteReader& in, std::uint32_t index);
/// The matter and the stress are hashed only once, however many snapshots share them.
std::uint64_t hash_of(const SlotImage& slot);
/// `Solid::hash`, likewise.
std::uint64_t matter_hash_of(const SolidRecord& record);

void write_books(ByteWriter& out, const SolidBooks& books);
SolidBooks read_solid_books(ByteReader& in);

} // namespace scree
