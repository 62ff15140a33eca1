#include "preview_page.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include <tilewright/core/limits.hpp>
#include <tilewright/render/font.hpp>

#include "terrain_art.hpp"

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

void refuse_if_huge(std::int64_t width, std::int64_t height) {
    if (width * height > limits::image_pixels)
        refuse("too-large", {}, "the preview would be too large", "Choose tilesets with --only, or a smaller --scale.");
}

void put(Image& target, const Image& source, Point at) { target.draw(source, source.bounds(), at); }

/// Left to right, starting a new row where `width` would be passed.
Image flowed(const std::vector<Image>& items, int width, int gap) {
    std::vector<Point> places;
    Rect used;
    Point next;
    for (const Image& item : items) {
        if (next.x > 0 && next.x + item.width() > width) next = {0, used.bottom() + gap};
        places.push_back(next);
        used = used.united(Rect::at(next, item.size()));
        refuse_if_huge(used.right(), used.bottom());
        next.x += item.width() + gap;
    }
    Image image({used.right(), used.bottom()});
    for (std::size_t i = 0; i < items.size(); ++i) image.paste(items[i], items[i].bounds(), places[i]);
    return image;
}

Image stacked(const std::vector<Image>& items, int gap) { return flowed(items, 0, gap); }

Image framed(const Image& content, int border, Color color, int least = 0) {
    Image image({std::max(least, content.width() + 2 * border), content.height() + 2 * border}, color);
    put(image, content, {border, border});
    return image;
}

class PagePainter {
public:
    PagePainter(Size tile, const PreviewOptions& options)
        : options_(&options),
          scale_(options.scale.value_or(ceil_div(24, std::max(tile.width, tile.height)))),
          font_(require(Font::system())) {
        constexpr int most_scale = 32;
        if (scale_ < 1 || scale_ > most_scale)
            refuse("bad-scale", {}, fmt::format("the scale is from 1 to {}", most_scale));
    }

    Image page(const Page& page) const {
        const std::string coverage = page.gaps == 0 ? "every case covered" : counted(page.gaps, "case") + " uncovered";
        std::vector parts{text(page.title, 20, ink),
                          text(fmt::format("{}; {}", page.summary, coverage), 13, page.gaps == 0 ? faint_ink : alarm)};
        int width = least_width;
        if (options_->shape) {
            const Image shape = enlarged(page.shape);
            parts.push_back(options_->rules ? flowed({shape, legend()}, shape.width() + least_width, margin) : shape);
            width = std::max(width, parts.back().width());
        } else {
            parts.push_back(legend());
        }
        if (options_->rules) parts.push_back(cards(page, width));
        return stacked(parts, gutter);
    }

private:
    Image text(std::string_view words, int size, Color color) const {
        return font_.draw(words, {.pixel_size = size, .color = color});
    }

    Image enlarged(const Image& art) const {
        refuse_if_huge(std::int64_t{art.width()} * scale_, std::int64_t{art.height()} * scale_);
        Image image({art.width() * scale_, art.height() * scale_});
        for (int y = 0; y < image.height(); ++y)
            for (int x = 0; x < image.width(); ++x) image[{x, y}] = air_colors[(x / gutter + y / gutter) % 2];
        put(image, resized(art, image.size()), {});
        return image;
    }

    Image symbol(char kind, bool is_middle) const {
        Image image({symbol_side, symbol_side}, Color::rgb(kind == '0' ? 0x0d0f14 : 0x3f4658));
        if (is_middle || kind == '1') {
            image.fill(image.bounds(), Color::rgb(is_middle ? 0xffc857 : 0xd5dcea));
        } else if (kind == 'x') {
            image.fill(image.bounds().grown(-4), faint_ink);
        } else if (kind != '0') {
            const Image letter = text({&kind, 1}, symbol_side - 1, Color::rgb(0x7fe3d4));
            put(image, letter, {(symbol_side - letter.width()) / 2, (symbol_side - letter.height()) / 2 - 1});
        }
        return image;
    }

    Image legend() const {
        const auto entry = [&](char kind, bool is_middle, std::string_view meaning) {
            return flowed({framed(symbol(kind, is_middle), 2, card_color), text(meaning, 12, faint_ink)}, least_width,
                          gutter);
        };
        const std::vector entries{entry('1', true, "the tile itself"), entry('1', false, "1: a joined neighbour"),
                                  entry('0', false, "0: air, or not joined"), entry('x', false, "x: either")};
        return options_->shape ? stacked(entries, gutter) : flowed(entries, least_width, margin);
    }

    Image card(const Card& card) const {
        std::vector<Image> symbols;
        symbols.reserve(card.symbols.size());
        for (std::size_t i = 0; i < card.symbols.size(); ++i)
            symbols.push_back(symbol(card.symbols[i], i == card.symbols.size() / 2));
        std::vector<Image> tiles;
        tiles.reserve(card.tiles.size());
        for (const Image& tile : card.tiles) tiles.push_back(enlarged(tile));
        // Many tiles make a card wider rather than taller, which keeps the rows of cards even.
        const int across = std::ssize(tiles) > most_tiles_in_row ? 3 * most_tiles_in_row : most_tiles_in_row;
        const Image art = flowed(tiles, tiles.empty() ? 0 : across * (tiles.front().width() + 2), 2);
        const Image words = flowed({text(card.label, 11, ink), text(card.note, 11, faint_ink)}, least_width, gutter);
        return stacked(
            {flowed({flowed(symbols, card.columns * (symbol_side + 1), 1), art}, 1 << 20, 2 * gutter), words}, 2);
    }

    /// Each card fills a whole number of columns.
    Image cards(const Page& page, int width) const {
        std::vector<Image> contents;
        int column = 1;
        for (const Card& each : page.cards) {
            contents.push_back(card(each));
            if (std::ssize(each.tiles) <= most_tiles_in_row)
                column = std::max(column, contents.back().width() + 3 * gutter);
        }
        column = (width + gutter) / std::max(1, (width + gutter) / column);
        for (std::size_t i = 0; i < contents.size(); ++i)
            contents[i] = framed(contents[i], gutter, page.cards[i].tiles.empty() ? gap_card_color : card_color,
                                 ceil_div(contents[i].width() + 3 * gutter, column) * column - gutter);
        return flowed(contents, width, gutter);
    }

    const PreviewOptions* options_;
    int scale_;
    Font font_;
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

Image draw_pages(const std::vector<Page>& pages, const PreviewOptions& options) {
    const PagePainter painter(pages.front().tile, options);
    std::vector<Image> drawn;
    std::int64_t height = 0;
    for (const Page& page : pages) {
        drawn.push_back(painter.page(page));
        height += drawn.back().height();
        refuse_if_huge(drawn.back().width(), height);
    }
    return framed(stacked(drawn, 2 * margin), margin, paper);
}

}  // namespace tw::workshop
