#include "painter.hpp"

namespace tw::sdl {

namespace {

BatchOptions options_for(SDL_Renderer* renderer) {
    SDL_RendererInfo info{};
    ensure(SDL_GetRendererInfo(renderer, &info) == 0, "ask about the GPU");
    // SDL's software renderer samples mirrored and turned quads half a pixel off.
    BatchOptions options{.upright_only = (info.flags & SDL_RENDERER_SOFTWARE) != 0};
    if (const int most = std::min(info.max_texture_width, info.max_texture_height); most > 0)
        options.texture_side = most;
    return options;
}

}  // namespace

Painter::Painter(SDL_Renderer* renderer) : renderer_(renderer), batches_(options_for(renderer)) {}

void Painter::forget_textures() {
    pages_.clear();
    screen_ = {};
}

bool Painter::provide(Texture& texture, Size size, SDL_TextureAccess access) const {
    if (texture.handle && texture.size == size) return false;
    texture = {
        own(SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, access, size.width, size.height), "make a texture"),
        size};
    SDL_SetTextureScaleMode(texture.handle.get(), SDL_ScaleModeNearest);
    return true;
}

void Painter::upload_pages() {
    pages_.resize(batches_.pages().size());
    for (std::size_t i = 0; i < pages_.size(); ++i) {
        const auto& [image, changed] = batches_.pages()[i];
        const Rect stale = provide(pages_[i], image.size(), SDL_TEXTUREACCESS_STATIC) ? image.bounds() : changed;
        if (stale.empty()) continue;
        const SDL_Rect area = to_sdl(stale);
        const auto pitch = static_cast<int>(image.row(0).size_bytes());
        ensure(SDL_UpdateTexture(pages_[i].handle.get(), &area, &image.row(stale.y)[stale.x], pitch) == 0,
               "fill a texture");
    }
}

SDL_Texture* Painter::paint(const DrawList& list) {
    batches_.build(list);
    upload_pages();
    provide(screen_, {std::max(list.area().width, 1), std::max(list.area().height, 1)}, SDL_TEXTUREACCESS_TARGET);
    ensure(SDL_SetRenderTarget(renderer_, screen_.handle.get()) == 0, "draw to a texture");
    SDL_SetRenderDrawColor(renderer_, 0, 0, 0, 255);
    SDL_RenderClear(renderer_);

    for (const DrawCall& call : batches_.calls()) {
        SDL_Texture* page = pages_[call.page].handle.get();
        SDL_SetTextureBlendMode(page, call.blend == BlendMode::add ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND);
        const SDL_Rect clip = to_sdl(call.clip);
        SDL_RenderSetClipRect(renderer_, &clip);
        // SDL checks every vertex that it is given, so each call gets only its own, and the indices from their start.
        const Vertex& first = batches_.vertices()[call.first_index / 6 * 4];
        constexpr int stride = sizeof(Vertex);
        const auto count = static_cast<int>(call.index_count);
        ensure(SDL_RenderGeometryRaw(renderer_, page, &first.x, stride,
                                     reinterpret_cast<const SDL_Color*>(&first.color), stride, &first.u, stride,
                                     count / 6 * 4, batches_.indices().data(), count, sizeof(std::uint32_t)) == 0,
               "draw");
    }
    SDL_RenderSetClipRect(renderer_, nullptr);
    return screen_.handle.get();
}

}  // namespace tw::sdl
