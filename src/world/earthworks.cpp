#include "world/earthworks.h"

#include "core/fail.h"
#include "soil/input_checks.h"

namespace scree {
namespace {

/// A sweep that has jumped starts where it ends.
template <class Sweep>
Sweep without_jump(Sweep sweep, double max_travel) {
    if (length(sweep.to.position - sweep.from.position) > max_travel)
        sweep.from = sweep.to;
    return sweep;
}

bool exists(const HeightField& field, MaterialId material) {
    const std::size_t soil = material / Ground::max_layers;
    return soil < field.strata.size() && material % Ground::max_layers < field.strata[soil].count;
}

} // namespace

Result<> Earthworks::add(const BodyImprint& imprint) {
    const Result<QuantizedBody> body = QuantizedBody::create(imprint, field_->grid, shapes_);
    SCREE_TRY(body);
    bodies_.push_back(*body);
    return {};
}

Result<> Earthworks::add(const BladeImprint& imprint) {
    const Result<BladeImprint> blade = quantized(imprint, field_->grid);
    SCREE_TRY(blade);
    blades_.push_back(*blade);
    return {};
}

Result<> Earthworks::add(const Edit& edit) {
    FieldChecker check;
    check_position(check, "edit.pose.position", edit.pose.position);
    check_rotation(check, "edit.pose.rotation", edit.pose.rotation);
    check.require(edit.operation == Operation::remove || edit.operation == Operation::add, "edit.operation",
                  "must be remove or add");
    check.require(edit.operation == Operation::remove || exists(*field_, edit.material), "edit.material",
                  "must be a layer of one of the world's soils");
    SCREE_TRY(check.result());
    const Result<QuantizedShape> shape = shapes_.add(edit.shape, "edit.shape");
    SCREE_TRY(shape);
    edits_.emplace_back(
        QuantizedEdit{*shape, quantized(edit.pose, field_->grid), edit.operation, edit.material});
    return {};
}

Result<> Earthworks::add(const Crater& crater) {
    SCREE_TRY(check(crater));
    const Vec3 sizes = to_float(quantized(DVec3{crater.radius, crater.depth, crater.rim}));
    edits_.emplace_back(Crater{quantized(crater.center - field_->grid.origin()), sizes.x, sizes.y, sizes.z});
    return {};
}

void Earthworks::apply_blades(std::span<const Soil> soils, double max_travel) {
    const Grid& grid = field_->grid;
    std::swap(walls_, last_walls_);
    walls_.clear();
    standing_.clear();
    for (const BladeImprint& blade : blades_) {
        standing_.emplace_back(blade.blade, blade.to);
        const int level = walls_.emplace_back(blade.blade, blade.to, grid).level;
        slumper_.wake(*field_, level, cutter_.sweep(*field_, soils, without_jump(blade, max_travel)));
    }
    // A heap falls when the blade that held it up has gone.
    for (const BladeWall& wall : last_walls_)
        if (std::ranges::find(walls_, wall) == walls_.end())
            slumper_.wake(*field_, wall.level, grid.samples_around(wall.area(grid, 0), wall.level));
}

void Earthworks::apply_edits() {
    moved_.clear();
    for (int i = 0; std::cmp_less(i, edits_.size()); ++i) {
        if (std::holds_alternative<std::monostate>(edits_[i]))
            continue;
        const auto* edit = std::get_if<QuantizedEdit>(&edits_[i]);
        const auto [level, changed] = edit ? excavator_.apply(*field_, *edit, shapes_.faces(edit->shape))
                                           : excavator_.apply(*field_, std::get<Crater>(edits_[i]));
        excavator_.report(field_->grid, i, moved_);
        slumper_.wake(*field_, level, changed);
    }
    edit_count_ += edits_.size();
}

void Earthworks::step(BodyPresser::Soils soils, double dt, double max_travel) {
    if (dt > 0) {
        for (const QuantizedBody& body : bodies_)
            presser_.sweep(*field_, soils, without_jump(body, max_travel), shapes_.faces(body.shape));
        apply_blades(soils.given, max_travel);
    }
    apply_edits();
    if (dt > 0)
        slumper_.step(*field_, soils.given, walls_);
    clear_queue();
}

void Earthworks::clear_queue() {
    shapes_.clear();
    bodies_.clear();
    blades_.clear();
    edits_.clear();
}

void Earthworks::reset() {
    clear_queue();
    slumper_.reset();
    walls_.clear();
    standing_.clear();
    edit_count_ = 0;
}

} // namespace scree
