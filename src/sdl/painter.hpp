// Executes vertex batches with SDL's renderer, on a texture the size of the game's screen.
#pragma once

#include <vector>

#include <tilewright/render/vertex_batches.hpp>

#include "handles.hpp"

namespace tw::sdl {

class Painter {
public:
    explicit Painter(SDL_Renderer* renderer);

    /// Gives the screen's texture, which stays the renderer's target.
    SDL_Texture* paint(const DrawList& list);
    /// For when the GPU has lost its textures.
    void forget_textures();
    std::size_t draw_calls() const { return batches_.calls().size(); }

private:
    struct Texture {
        Owned<SDL_Texture> handle;
        Size size;
    };

    /// Whether it had to be made anew.
    bool provide(Texture& texture, Size size, SDL_TextureAccess access) const;
    void upload_pages();

    SDL_Renderer* renderer_;
    VertexBatches batches_;
    std::vector<Texture> pages_;
    Texture screen_;
};

}  // namespace tw::sdl
