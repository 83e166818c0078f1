// The small tiling textures from which all surface detail and the clouds are made.
#pragma once

#include "render/gl.h"

namespace scree {

/// Each holds a height in red, its slopes in green and blue, and an unrelated value in alpha.
class NoiseMaps {
public:
    /// llvmpipe filters 8-bit texels quickly, but to 8 bits, which leaves seams in whatever they bend.
    /// `precise` avoids that.
    NoiseMaps(float anisotropy, bool precise);

    void bind() const;

private:
    gl::Texture noise_; ///< Fractal noise.
    gl::Texture clods_; ///< Rounded lumps of many sizes.
};

/// Fractal noise in a volume, for solids: its slopes in red, green and blue, and its value in alpha.
gl::Texture grain_map();

} // namespace scree
