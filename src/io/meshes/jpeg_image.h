// Pictures in JPEG files.
#pragma once

#include <scree/image.h>
#include <scree/result.h>

#include <string_view>

namespace scree::meshes {

/// Grey or colour, up to `max_image_pixels`. A truncated one is refused.
Result<Image> decode_jpeg(std::string_view bytes);

} // namespace scree::meshes
