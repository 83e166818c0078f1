// Stands for your game's way with errors.
#pragma once

#include <scree/result.h>

#include <cstdlib>
#include <iostream>

template <class T>
T or_exit(scree::Result<T> result) {
    if (!result) {
        std::cerr << result.error().message << '\n';
        std::exit(1);
    }
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}
