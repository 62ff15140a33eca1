#include "preview_page.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>
#include <tilewright/render/font.hpp>

namespace tw::workshop {

namespace {

constexpr Color paper = Color::rgb(0x1b1e27);
constexpr Color card_color = Color::rgb(0x282d3a);
constexpr Color gap_card_color = Color::rgb(0x55222b);
/// Middle tones in a chequer, so that neither dark nor light art, nor any one colour, is lost on them.
constexpr std::array air_colors{Color::rgb(0x66707f), Color::rgb(0x717b8a)};
constexpr Color ink = Color::rgb(0xe8ebf2);
constexpr Color faint_ink = Color::rgb(0x9aa3b8);
constexpr Color alarm = Color::rgb(0xff5566);

constexpr int margin = 16;
constexpr int gutter = 6;
constexpr int least_width = 900;
constexpr int symbol_side = 11;
constexpr int most_tiles_in_row = 4;

/// A part of the page. It is only a list of what to paint, so that each pixel is painted once it has its place.
struct Block {
    struct Mark {
        Rect area;
        Color color;      ///< Fills the area.
        Picture picture;  ///< Or this does, repeated if need be.
    };

    Size size;
    std::vector<Mark> marks;

    static Block filled(Size size, Color color) { return {size, {{Rect::at({}, size), color}}}; }
    static Block showing(const Picture& picture, Size size) { return {size, {{Rect::at({}, size), {}, picture}}}; }

    void put(const Block& other, Point at) {
        for (const Mark& mark : other.marks) marks.push_back({mark.area.moved(at), mark.color, mark.picture});
    }
};

Image painted(const Block& block, Color background) {
    Image image(block.size, background);
    for (const auto& [area, color, picture] : block.marks) {
        if (!picture) image.fill(area, color);
        for (int y = 0; picture && y < area.height; y += picture->height())
            for (int x = 0; x < area.width; x += picture->width())
                image.draw(*picture, {0, 0, area.width - x, area.height - y}, area.origin() + Point{x, y});
    }
    return image;
}

/// Left to right, starting a new row where `width` would be passed.
Block flowed(const std::vector<Block>& items, int width, int gap) {
    Block all;
    Point next;
    for (const Block& item : items) {
        if (next.x > 0 && next.x + item.size.width > width) next = {0, all.size.height + gap};
        all.put(item, next);
        if (!item.size.empty())
            all.size = {std::max(all.size.width, next.x + item.size.width),
                        std::max(all.size.height, next.y + item.size.height)};
        refuse_if_huge(all.size.area());
        next.x += item.size.width + gap;
    }
    return all;
}

Block stacked(const std::vector<Block>& items, int gap) { return flowed(items, 0, gap); }

Block framed(const Block& content, int border, Color color, int least = 0) {
    Block frame =
        Block::filled({std::max(least, content.size.width + 2 * border), content.size.height + 2 * border}, color);
    frame.put(content, {border, border});
    return frame;
}

Image air_pattern() {
    constexpr int squares = 16;
    Image image({squares * gutter, squares * gutter});
    for (int y = 0; y < squares; ++y)
        for (int x = 0; x < squares; ++x) image.fill({x * gutter, y * gutter, gutter, gutter}, air_colors[(x + y) % 2]);
    return image;
}

class PageSetter {
public:
    explicit PageSetter(const PreviewOptions& options) : options_(&options) {}

    Block page(const Page& page) {
        const std::string coverage = page.gaps == 0 ? "every case covered" : counted(page.gaps, "case") + " uncovered";
        std::vector parts{text(page.title, 20, ink),
                          text(fmt::format("{}; {}", page.summary, coverage), 13, page.gaps == 0 ? faint_ink : alarm)};
        int width = least_width;
        if (options_->shape) {
            const Block shape = in_air(page.shape, page.columns, page.tile);
            parts.push_back(options_->rules ? flowed({shape, legend()}, shape.size.width + least_width, margin)
                                            : shape);
            width = std::max(width, parts.back().size.width);
        } else {
            parts.push_back(legend());
        }
        if (options_->rules) parts.push_back(cards(page, width));
        return stacked(parts, gutter);
    }

private:
    /// Every page has much the same words.
    Block text(std::string_view words, int size, Color color) {
        Picture& drawn = texts_[fmt::format("{} {} {}", size, to_hex(color), words)];
        if (!drawn) drawn = std::make_shared<const Image>(font_.draw(words, {.pixel_size = size, .color = color}));
        return Block::showing(drawn, drawn->size());
    }

    Block in_air(std::span<const Picture> tiles, int columns, Size tile) const {
        const int count = static_cast<int>(tiles.size());
        Block block = Block::showing(air_, {columns * tile.width, count / columns * tile.height});
        for (int i = 0; i < count; ++i)
            if (tiles[i])
                block.put(Block::showing(tiles[i], tile), {i % columns * tile.width, i / columns * tile.height});
        return block;
    }

    Block symbol(char kind, bool is_middle) {
        constexpr Size size{symbol_side, symbol_side};
        if (is_middle || kind == '1') return Block::filled(size, Color::rgb(is_middle ? 0xffc857 : 0xd5dcea));
        Block block = Block::filled(size, Color::rgb(kind == '0' ? 0x0d0f14 : 0x3f4658));
        if (kind == 'x') {
            block.marks.push_back({Rect::at({}, size).grown(-4), faint_ink});
        } else if (kind != '0') {
            const Block letter = text({&kind, 1}, symbol_side - 1, Color::rgb(0x7fe3d4));
            block.put(letter, {(symbol_side - letter.size.width) / 2, (symbol_side - letter.size.height) / 2 - 1});
        }
        return block;
    }

    Block legend() {
        const auto entry = [&](char kind, bool is_middle, std::string_view meaning) {
            return flowed({framed(symbol(kind, is_middle), 2, card_color), text(meaning, 12, faint_ink)}, least_width,
                          gutter);
        };
        const std::vector entries{entry('1', true, "the tile itself"), entry('1', false, "1: a joined neighbour"),
                                  entry('0', false, "0: air, or not joined"), entry('x', false, "x: either")};
        return options_->shape ? stacked(entries, gutter) : flowed(entries, least_width, margin);
    }

    Block card(const Card& card, Size tile_size) {
        std::vector<Block> symbols;
        symbols.reserve(card.symbols.size());
        for (std::size_t i = 0; i < card.symbols.size(); ++i)
            symbols.push_back(symbol(card.symbols[i], i == card.symbols.size() / 2));
        std::vector<Block> tiles;
        tiles.reserve(card.tiles.size());
        for (const Picture& tile : card.tiles) tiles.push_back(in_air({&tile, 1}, 1, tile_size));
        // Many tiles make a card wider rather than taller, which keeps the rows of cards even.
        const int across = std::ssize(tiles) > most_tiles_in_row ? 3 * most_tiles_in_row : most_tiles_in_row;
        const Block art = flowed(tiles, across * (tile_size.width + 2), 2);
        const Block words = flowed({text(card.label, 11, ink), text(card.note, 11, faint_ink)}, least_width, gutter);
        return stacked(
            {flowed({flowed(symbols, card.columns * (symbol_side + 1), 1), art}, 1 << 20, 2 * gutter), words}, 2);
    }

    /// Each card fills a whole number of columns.
    Block cards(const Page& page, int width) {
        std::vector<Block> contents;
        int column = 1;
        for (const Card& each : page.cards) {
            contents.push_back(card(each, page.tile));
            if (std::ssize(each.tiles) <= most_tiles_in_row)
                column = std::max(column, contents.back().size.width + 3 * gutter);
        }
        column = (width + gutter) / std::max(1, (width + gutter) / column);
        for (std::size_t i = 0; i < contents.size(); ++i)
            contents[i] = framed(contents[i], gutter, page.cards[i].tiles.empty() ? gap_card_color : card_color,
                                 ceil_div(contents[i].size.width + 3 * gutter, column) * column - gutter);
        return flowed(contents, width, gutter);
    }

    const PreviewOptions* options_;
    Font font_ = require(Font::system());
    Picture air_ = std::make_shared<const Image>(air_pattern());
    std::map<std::string, Picture> texts_;
};

}  // namespace

Image gap_mark(Size tile) {
    Image mark(tile, Color::rgb(0x8c1f30));
    for (int x = 0; x < tile.width; ++x) {
        const int y = x * tile.height / tile.width;
        mark[{x, y}] = mark[{tile.width - 1 - x, y}] = alarm;
    }
    return mark;
}

void refuse_if_huge(std::int64_t pixels) {
    if (pixels > limits::image_pixels)
        refuse("too-large", {}, "the preview would be too large", "Choose tilesets with --only, or a smaller --scale.");
}

Image draw_pages(const std::vector<Page>& pages, const PreviewOptions& options) {
    PageSetter setter(options);
    std::vector<Block> blocks;
    int width = 0;
    double height = 0;
    for (const Page& page : pages) {
        blocks.push_back(setter.page(page));
        width = std::max(width, blocks.back().size.width);
        height += blocks.back().size.height;
    }
    for (Block& block : blocks) block.size.width = width;
    // At most about four times as high as it is wide.
    const int columns = static_cast<int>(std::ceil(std::sqrt(height / width / 4)));
    const Block all = flowed(blocks, columns * (width + 2 * margin), 2 * margin);
    Block sheet{{all.size.width + 2 * margin, all.size.height + 2 * margin}};
    sheet.put(all, {margin, margin});
    return painted(sheet, paper);
}

}  // namespace tw::workshop
