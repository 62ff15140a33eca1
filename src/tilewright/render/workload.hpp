// Telling beforehand whether a picture would take absurdly long to draw.
#pragma once

#include <cstddef>

#include <tilewright/render/scene.hpp>

namespace tw {

/// Fails with `too-large` if drawing the view at that size, so many times, would paint each pixel over and over: see
/// `limits::overdraw`. It decodes no art.
[[nodiscard]] Result<> check_workload(const Scene& scene, const View& view, Size size, std::size_t frames = 1);

}  // namespace tw
