#include <scree/material.h>

namespace scree {

const Material& Materials::fallback() {
    static const Material plain;
    return plain;
}

} // namespace scree
