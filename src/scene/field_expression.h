// A described field, as it is at some time.
#pragma once

#include "scene/material_shelf.h"

#include <scree/field.h>

namespace scree {

double value_at(const Animated& number, double time);

/// A region within a field that is of another material.
struct FieldInlay {
    Field region{};
    MaterialId material = 0;
};

class FieldExpression {
public:
    /// Reads its models once. `root` must outlive it. What no node gives a material is of `material`.
    static Result<FieldExpression> create(const FieldNode& root, MaterialId material,
                                          MaterialShelf& materials, std::vector<std::string>& warnings);

    Field at(double time) const;
    /// The layers and the paint of the outermost node. Each lies over those before it.
    std::vector<FieldInlay> inlays_at(double time) const;
    bool moves() const { return moves_; }

private:
    FieldExpression(const FieldNode& root, MaterialId material) : root_(&root), material_(material) {}

    Result<> prepare(const FieldNode& node, MaterialShelf& materials, std::vector<std::string>& warnings);
    Field shape_at(const FieldNode& node, double time) const;
    Field operation_at(const FieldNode& node, double time, MaterialId material) const;
    Field node_at(const FieldNode& node, double time, MaterialId material) const;

    const FieldNode* root_;
    MaterialId material_;
    std::map<std::string, MaterialId> materials_;
    std::map<std::filesystem::path, Field> models_;
    bool moves_ = false;
};

} // namespace scree
