// A JSON value that knows its place, and how plain values are read from one.
#pragma once

#include "io/descriptions/json.h"

#include <scree/graph.h>
#include <scree/material.h>
#include <scree/math.h>

#include <filesystem>
#include <optional>
#include <span>

namespace scree {

/// Where some JSON came from.
struct Source {
    std::filesystem::path folder{};   ///< Relative paths start here.
    std::string identity{};           ///< The same however the file was named.
    const Source* named_by = nullptr; ///< The description that led to this one.
};

struct Node {
    const Json& json;
    const Source& source;
    std::string path{}; ///< Such as "axles[0].wheel". Empty at the top.

    bool is(Json::Kind kind) const { return json.kind == kind; }
    /// A list's entry, or the value of an object's key, by its position.
    Node item(std::size_t index) const;
    std::optional<Node> find(std::string_view key) const;

    /// An error that reads as the path, then `complaint`.
    tl::unexpected<Error> complain(std::string_view complaint) const;
    /// "... must be `wanted`, not" what it is.
    tl::unexpected<Error> must_be(std::string_view wanted) const;
};

// On failure these may leave `out` half changed: callers read into a copy.

Result<> read(const Node& node, bool& out);
Result<> read(const Node& node, double& out);
Result<> read(const Node& node, float& out);
Result<> read(const Node& node, std::string& out);
/// Relative to the source's folder. Empty text or null gives an empty path.
Result<> read(const Node& node, std::filesystem::path& out);
Result<> read(const Node& node, DVec2& out);
Result<> read(const Node& node, Vec3& out);
Result<> read(const Node& node, DVec3& out);
Result<> read(const Node& node, Color& out);
Result<> read(const Node& node, Graph::Point& out);

/// A whole number from 0 to `max`.
Result<double> read_whole(const Node& node, double max);
/// The position of the node's text among `names`, in any case.
Result<std::size_t> read_choice(const Node& node, std::span<const std::string> names);

/// The entry of a list of `size` that an override's step picks by number.
Result<std::size_t> picked_index(const Node& step, std::size_t size);

} // namespace scree
