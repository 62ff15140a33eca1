// A draw list as textured triangles, for any GPU renderer.
//
//     batches.build(list);
//     for (const tw::AtlasPage& page : batches.pages()) upload(page.image, page.changed);
//     for (const tw::DrawCall& call : batches.calls()) draw(call, batches.vertices(), batches.indices());
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include <tilewright/render/draw_list.hpp>

namespace tw {

struct Vertex {
    float x;  ///< In pixels from the top left of the list's area.
    float y;
    Color color;  ///< Multiplies the texture.
    float u;      ///< From 0 to 1 across the page.
    float v;

    friend bool operator==(const Vertex&, const Vertex&) = default;
};

/// A texture with straight alpha, to be sampled without smoothing.
struct AtlasPage {
    Image image;
    Rect changed;  ///< By the last `build`. A page may also have changed its size.
};

struct DrawCall {
    std::uint32_t page = 0;
    BlendMode blend = BlendMode::normal;  ///< Only ever `normal` or `add`.
    Rect clip;                            ///< From the top left of the list's area.
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;
};

struct BatchOptions {
    int page_side = 2048;       ///< A picture that is larger gets a page of its own.
    int texture_side = 8192;    ///< The most that the GPU takes.
    bool upright_only = false;  ///< For a renderer that only copies well: scaled and turned pictures are baked too.
};

/// Keeps its atlas and its buffers from frame to frame: a picture is packed once, and a warm `build` allocates nothing.
/// What a GPU would draw differently is drawn by the compositor instead: polygons and smoothed pictures once, into the
/// atlas, and a frame with another blend mode as a whole.
class VertexBatches {
public:
    explicit VertexBatches(BatchOptions options = {});
    VertexBatches(VertexBatches&& other) noexcept;
    VertexBatches& operator=(VertexBatches&& other) noexcept;
    ~VertexBatches();

    /// What follows is valid until the next call.
    void build(const DrawList& list);

    std::span<const AtlasPage> pages() const;
    std::span<const Vertex> vertices() const;
    /// Always the same pattern of two triangles to four vertices, so it needs uploading only when it grows.
    std::span<const std::uint32_t> indices() const;
    /// To be drawn in order over a cleared target. The list's background is among them.
    std::span<const DrawCall> calls() const;
    /// False if a vertex buffer from the `build` before is still good.
    bool vertices_changed() const;
    /// Whether the whole frame was drawn by the compositor.
    bool composed() const;

private:
    class Builder;
    std::unique_ptr<Builder> builder_;
};

}  // namespace tw
