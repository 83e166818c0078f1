#pragma once

#include <utility>

namespace scree {

template <class Signature>
class FunctionRef;

/// A callback that does not outlive the call it is passed to, and so never allocates.
template <class R, class... Args>
class FunctionRef<R(Args...)> {
public:
    template <class F>
    FunctionRef(const F& function)
        : object_(&function), call_([](const void* object, Args... args) -> R {
              return (*static_cast<const F*>(object))(std::forward<Args>(args)...);
          }) {}

    R operator()(Args... args) const { return call_(object_, std::forward<Args>(args)...); }

private:
    const void* object_;
    R (*call_)(const void*, Args...);
};

} // namespace scree
