// From a view of a scene to pixels, at any scale.
#pragma once

#include <memory>

#include <tilewright/render/scene.hpp>

namespace tw {

/// Holds one thread's working memory, so that drawing allocates nothing once it is warm.
class Renderer {
public:
    Renderer();
    Renderer(Renderer&& other) noexcept;
    Renderer& operator=(Renderer&& other) noexcept;
    ~Renderer();

    /// Draws the target's part of the view, whose top left is pixel 0,0.
    void draw(const Scene& scene, const View& view, Surface target, std::span<const Sprite> sprites = {});
    /// The same for a view that is stretched or shrunk to `size`. Shrinking costs about as much as the smaller picture.
    void draw_scaled(const Scene& scene, const View& view, Size size, Surface target);

private:
    struct Memory;
    std::unique_ptr<Memory> memory_;
};

/// A whole view in memory, drawn on all cores, at its own size or at `size`.
Image render_image(const Scene& scene, const View& view, std::optional<Size> size = {});
/// The map's canvas at time 0.
Image render_image(const Map& map, SceneOptions options = {});

}  // namespace tw
