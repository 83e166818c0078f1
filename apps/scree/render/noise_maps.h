// The two small tiling textures from which all surface detail and the clouds are made.
#pragma once

#include "render/gl.h"

namespace scree {

/// Each holds a height in red, its slopes in green and blue, and an unrelated value in alpha.
class NoiseMaps {
public:
    explicit NoiseMaps(float anisotropy);

    void bind() const;

private:
    gl::Texture noise_; ///< Fractal noise.
    gl::Texture clods_; ///< Rounded lumps of many sizes.
};

} // namespace scree
