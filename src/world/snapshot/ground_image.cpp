#include "world/snapshot/ground_image.h"

#include "core/fail.h"
#include "core/sorted_pairs.h"
#include "world/globe.h"
#include "world/snapshot/news.h"

namespace scree {

EarthworksImage Earthworks::image() const {
    const std::span<const HalfSpace> faces = shapes_.all_faces();
    return {{faces.begin(), faces.end()}, bodies_,    blades_, edits_, standing_,
            slumper_.progress(),          edit_count_};
}

void Earthworks::restore(const EarthworksImage& image) {
    shapes_.assign(image.faces);
    bodies_ = image.bodies;
    blades_ = image.blades;
    edits_ = image.edits;
    standing_ = image.standing;
    walls_.clear();
    for (const auto& [blade, pose] : standing_)
        walls_.emplace_back(blade, pose, field_->grid);
    slumper_.resume(image.slumping);
    edit_count_ = image.edit_count;
}

TractImage Tract::image() {
    return {image_of(*field_), queue_, imprints_applied_, earthworks_.image()};
}

void Tract::restore(const TractImage& image, ChangeLog& news) {
    scree::restore(*field_, image.field, news);
    queue_ = image.wheels;
    imprints_applied_ = image.imprints_applied;
    earthworks_.restore(image.earthworks);
}

GroundImage Globe::image() {
    GroundImage image{{}, edits_queued_, edit_count_, was_reset_};
    const Lock lock(mutex_);
    for (auto& [id, site] : sites_) {
        if (!site.changed)
            continue;
        if (site.active || !site.image) {
            TractImage tract = site.tract->image();
            tract.field.books.map_hash = 0; // It depends on whether the map is there.
            tract.active = site.active;
            tract.edit_numbers = site.edit_numbers;
            site.image = std::make_shared<const TractImage>(std::move(tract));
        }
        image.tracts.emplace_back(id.index, site.image);
    }
    return image;
}

Result<> Globe::check(const GroundImage& image) const {
    const int level = planet_.physics_level();
    const Lock lock(mutex_);
    for (const auto& [index, tract] : image.tracts) {
        const auto site = sites_.find({level, index});
        const bool known = site != sites_.end() && site->second.tract != nullptr;
        if (index >= patch_count(level) ||
            tract->field.shape !=
                FieldShape::of(known ? site->second.tract->field().grid : grid_of({level, index})))
            return fail(ErrorCode::bad_format, "the snapshot's patch {} is not one of this planet's", index);
    }
    return {};
}

/// With no image, it is as if nothing had ever touched the patch.
void Globe::restore_site(PatchId patch, const std::shared_ptr<const TractImage>& image, GroundNews& news) {
    const bool active = image != nullptr && image->active;
    if (active)
        awake_site(patch);
    Lock lock(mutex_);
    Site& site = sites_.try_emplace(patch, patch, planet_).first->second;
    if (!site.tract)
        make_tract(site, std::make_unique<HeightField>(grid_of(patch), std::vector<Strata>(), scalar_));

    const TractImage untouched{{FieldShape::of(site.tract->field().grid)}};
    ChangeLog log;
    site.tract->restore(image ? *image : untouched, log);
    news.add(log.pending(), patch, site.frame);
    site.edit_numbers = (image ? *image : untouched).edit_numbers;
    site.image = image;
    site.changed = image != nullptr;
    site.active = active;
    if (active)
        active_.push_back(&site);
    if (!site.changed && !site.awake)
        site.tract = nullptr;
}

void Globe::restore(const GroundImage& image, GroundNews& news) {
    const GroundImage now = this->image();
    active_.clear();
    for_each_pair(now.tracts, image.tracts, &GroundImage::Entry::first,
                  [&](const GroundImage::Entry* had, const GroundImage::Entry* wanted) {
                      // Those that are active have just been given new images, so they are never skipped.
                      if (had == nullptr || wanted == nullptr || had->second != wanted->second)
                          restore_site({planet_.physics_level(), (had ? had : wanted)->first},
                                       wanted ? wanted->second : nullptr, news);
                  });
    if (was_reset_)
        news.add({.bounds = bounds(), .map = true});
    edits_queued_ = image.edits_queued;
    edit_count_ = image.edit_count;
    was_reset_ = image.was_reset;
}

void Globe::restore_strata() {
    const Lock lock(mutex_);
    for (auto& [id, site] : sites_)
        if (site.tract)
            restore_strata_of(site.tract->field(), strata_of(settings_->soils));
}

} // namespace scree
