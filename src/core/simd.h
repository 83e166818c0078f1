// Choosing between a kernel's compiled forms. Include after <hwy/highway.h>.
//
// A kernel's file is compiled once for each instruction set. Every form gives the same bits: kernels use
// only correctly rounded operations, never MulAdd, and add across lanes only in integers.
#pragma once

#ifndef HWY_DYNAMIC_POINTER // Before Highway 1.0.4.
#define HWY_DYNAMIC_POINTER(function) HWY_DISPATCH_TABLE(function)[hwy::GetChosenTarget().GetIndex()]
#endif

/// The form of a HWY_EXPORTed function to call. The choice is the world's, not the process's, so it leaves
/// a host's own use of Highway alone.
#define SCREE_KERNEL(function, scalar)                                                                       \
    ((scalar) ? HWY_CHOOSE_FALLBACK(function) : HWY_DYNAMIC_POINTER(function))
