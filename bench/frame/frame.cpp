// A 1080p frame of three layers on one thread: beside pixman, SDL2's blits and a memset of the frame.
// The ground is full and opaque; the layers above fill 30% and 10% of the cells with round, cut-out or translucent art.
#include <cstring>
#include <memory>

#include <SDL.h>
#include <fmt/format.h>
#include <pixman.h>

#include <tilewright/core/hash.hpp>
#include <tilewright/render/renderer.hpp>

#include "allocations.hpp"
#include "timing.hpp"

namespace tw::bench {

namespace {

constexpr Size screen{1920, 1080};
constexpr int sheet_side = 8;
constexpr std::array<std::uint32_t, 3> percent_filled{100, 30, 10};

Image make_sheet(int tile, Coverage coverage) {
    Image image({tile * sheet_side, tile * sheet_side});
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const double radius = 0.4 + 0.2 * pick(hash_cell({x / tile, y / tile}, 7), 100) / 100;
            const double out = std::hypot((x % tile + 0.5) / tile - 0.5, (y % tile + 0.5) / tile - 0.5) / radius;
            const double alpha = coverage == Coverage::opaque    ? 1
                                 : out >= 1                      ? 0
                                 : coverage == Coverage::cut_out ? 1
                                                                 : 1 - out * out;
            image[{x, y}] = faded(Color::rgb(hash_cell({x, y}, 1)), alpha);
        }
    }
    return image;
}

Map make_map(int tile, Coverage upper, int side) {
    Map map = Map::blank({.cell = {tile, tile}}, {side, side});
    for (std::uint32_t i = 0; i < percent_filled.size(); ++i) {
        const std::uint32_t first = map.add_tileset(Tileset::cut(
            "art", Sheet::from_image("art", make_sheet(tile, i == 0 ? Coverage::opaque : upper)), {tile, tile}));
        CellStore<Tile>& tiles = map.add_tile_layer("layer").cells()->tiles;
        std::vector<Tile> row(side);
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < side; ++x)
                row[x] = {pick(hash_cell({x, y}, i), 100) < percent_filled[i]
                              ? first + pick(hash_cell({x, y}, 9 + i), sheet_side * sheet_side)
                              : 0};
            tiles.write_row({0, y}, row);
        }
    }
    return map;
}

/// What the peers are spared: finding the visible cells is done for them beforehand.
struct PeerBlit {
    std::size_t layer;
    Point from;
    Point to;
};

std::vector<PeerBlit> peer_blits(const Map& map, Rect view) {
    std::vector<PeerBlit> blits;
    const CellRect cells = map.grid.cells_near(view);
    for (std::size_t layer = 0; layer < map.layers.size(); ++layer) {
        for (int y = cells.y; y < cells.bottom(); ++y) {
            for (int x = cells.x; x < cells.right(); ++x) {
                const Tile tile = map.layers[layer].cells()->tiles.at({x, y});
                if (tile.empty()) continue;
                const TileRef found = *map.find_tile(tile);
                blits.push_back({layer, found.tileset->art(found.number)->pieces[0].source.origin(),
                                 map.grid.box({x, y}).origin() - view.origin()});
            }
        }
    }
    return blits;
}

/// Both peers get the pixel layout that they are quickest with. Swapping red and blue changes no blend.
class Peers {
public:
    Peers(const Map& map, Rect view, std::vector<Pixel>& frame)
        : tile_(map.grid.cell.width),
          blits_(peer_blits(map, view)),
          pixman_frame_(
              pixman_image_create_bits(PIXMAN_a8r8g8b8, screen.width, screen.height, frame.data(), screen.width * 4),
              pixman_image_unref),
          sdl_frame_(wrap(frame, screen)) {
        for (const TilesetSlot& slot : map.tilesets) {
            const Image& image = slot.tileset->sheets[0]->image();
            std::vector<Pixel>& multiplied = pixels_.emplace_back(image.pixels().size());
            std::ranges::transform(image.pixels(), multiplied.begin(), premultiplied);
            pixman_sheets_.emplace_back(pixman_image_create_bits(PIXMAN_a8r8g8b8, image.width(), image.height(),
                                                                 multiplied.data(), image.width() * 4),
                                        pixman_image_unref);
            std::vector<Pixel>& plain = pixels_.emplace_back(image.pixels().size());
            std::memcpy(plain.data(), image.pixels().data(), image.pixels().size_bytes());
            sdl_sheets_.push_back(wrap(plain, image.size()));
            SDL_SetSurfaceBlendMode(sdl_sheets_.back().get(), SDL_BLENDMODE_BLEND);
        }
    }

    /// `told` says that the ground is opaque, which a sheet with an alpha channel does not.
    void draw_with_pixman(bool told) const {
        for (const auto& [layer, from, to] : blits_)
            pixman_image_composite32(told && layer == 0 ? PIXMAN_OP_SRC : PIXMAN_OP_OVER, pixman_sheets_[layer].get(),
                                     nullptr, pixman_frame_.get(), from.x, from.y, 0, 0, to.x, to.y, tile_, tile_);
    }

    void draw_with_sdl(bool told) const {
        SDL_SetSurfaceBlendMode(sdl_sheets_[0].get(), told ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
        for (const auto& [layer, from, to] : blits_) {
            const SDL_Rect source{from.x, from.y, tile_, tile_};
            SDL_Rect target{to.x, to.y, tile_, tile_};
            SDL_BlitSurface(sdl_sheets_[layer].get(), &source, sdl_frame_.get(), &target);
        }
    }

private:
    using PixmanImage = std::unique_ptr<pixman_image_t, pixman_bool_t (*)(pixman_image_t*)>;
    using SdlSurface = std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)>;

    static SdlSurface wrap(std::vector<Pixel>& pixels, Size size) {
        return {SDL_CreateRGBSurfaceWithFormatFrom(pixels.data(), size.width, size.height, 32, size.width * 4,
                                                   SDL_PIXELFORMAT_ARGB8888),
                SDL_FreeSurface};
    }

    int tile_;
    std::vector<PeerBlit> blits_;
    std::vector<std::vector<Pixel>> pixels_;
    PixmanImage pixman_frame_;
    SdlSurface sdl_frame_;
    std::vector<PixmanImage> pixman_sheets_;
    std::vector<SdlSurface> sdl_sheets_;
};

/// A scrolled camera, so that tiles are cut at all four edges.
constexpr View view{.area = {37, 21, screen.width, screen.height}, .is_camera = true};

bool race_peers(int tile, Coverage upper) {
    const Map map = make_map(tile, upper, 256);
    const Scene scene(map);
    Renderer renderer;
    std::vector<Pixel> frame(screen.area());
    const Peers peers(map, view.area, frame);
    const auto draw = [&] { renderer.draw(scene, view, {frame.data(), Rect::at({}, screen), screen.width}); };
    peers.draw_with_pixman(false);
    const std::vector<Pixel> expected = frame;
    std::ranges::fill(frame, 0);
    draw();
    const bool agrees = frame == expected;

    const std::vector<double> ms =
        best_milliseconds({draw, [&] { peers.draw_with_pixman(false); }, [&] { peers.draw_with_sdl(false); },
                           [&] { peers.draw_with_pixman(true); }, [&] { peers.draw_with_sdl(true); },
                           [&] { std::memset(frame.data(), 1, frame.size() * sizeof(Pixel)); }},
                          8, 4);
    fmt::print(
        "{:2} px {:11} {:.3f} ms | pixman {:4.1f}x, SDL2 {:4.1f}x | told the ground is opaque: {:3.1f}x, {:3.1f}x | "
        "memset {:.3f} ms | {}\n",
        tile, upper == Coverage::cut_out ? "cut-out" : "translucent", ms[0], ms[1] / ms[0], ms[2] / ms[0],
        ms[3] / ms[0], ms[4] / ms[0], ms[5], agrees ? "same pixels" : "PIXELS DIFFER");
    return agrees;
}

bool compare_map_sizes() {
    const Map small = make_map(16, Coverage::cut_out, 128);
    const Map large = make_map(16, Coverage::cut_out, 4096);
    const Scene small_scene(small);
    const Scene large_scene(large);
    Renderer renderer;
    std::vector<Pixel> frame(screen.area());
    const Surface surface{frame.data(), Rect::at({}, screen), screen.width};
    View moving = view;
    const auto draw_large = [&] {
        moving.area = view.area.moved({30'000 + (moving.area.x + 3) % 16, 30'000});
        renderer.draw(large_scene, moving, surface);
    };
    const std::vector<double> ms = best_milliseconds({[&] { renderer.draw(small_scene, view, surface); }, draw_large});

    const std::size_t before = allocation_count();
    for (int i = 0; i < 100; ++i) draw_large();
    const std::size_t allocations = allocation_count() - before;
    fmt::print("128x128 map {:.3f} ms, 4096x4096 map {:.3f} ms: {:.2f}x; {} allocations in 100 warm frames\n", ms[0],
               ms[1], ms[1] / ms[0], allocations);
    return allocations == 0;
}

}  // namespace

}  // namespace tw::bench

int main() {
    bool sound = true;
    for (const int tile : {8, 16, 32, 48})
        for (const tw::Coverage upper : {tw::Coverage::cut_out, tw::Coverage::translucent})
            sound = tw::bench::race_peers(tile, upper) && sound;
    return tw::bench::compare_map_sizes() && sound ? 0 : 1;
}
