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
    /// The same for a view that is stretched or shrunk to `size`. Shrinking works from shrunken tiles.
    void draw_scaled(const Scene& scene, const View& view, Size size, Surface target);
    /// The same as indexes into the palette that a survey of this view gave. Scaling picks the nearest pixel.
    void draw_scaled(const Scene& scene, const View& view, Size size, IndexSurface target, const Palette& palette);

private:
    struct Memory;
    std::unique_ptr<Memory> memory_;
};

/// Whether scaling a view to this size only picks pixels and never mixes them.
bool scales_crisply(const Scene& scene, const View& view, Size size);

/// A whole view in memory, drawn on all cores, at its own size or at `size`.
Image render_image(const Scene& scene, const View& view, std::optional<Size> size = {});
/// The map's canvas at time 0.
Image render_image(const Map& map, SceneOptions options = {});

}  // namespace tw
