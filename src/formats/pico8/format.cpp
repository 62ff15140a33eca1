#include "../format.hpp"

#include <fmt/format.h>

#include <tilewright/codec/image_file.hpp>

#include "../fixed_layout.hpp"
#include "cart_file.hpp"

namespace tw::pico8 {

namespace {

class CartDocument final : public Document {
public:
    CartDocument(const File& source, std::string bytes)
        : Document(source), source_(read_cart_file(std::move(bytes), source)) {
        map() = source_->cart().map();
        map().name = source.name().substr(0, fold_case(source.name()).rfind(".p8"));
        original_ = map();
    }

    std::string kind() const override { return "PICO-8 cart"; }

    Properties facts() const override {
        const Cart& cart = source_->cart();
        int drawn = 0;
        std::array<List, 8> flagged;
        for (int sprite = 0; sprite < sprite_count; ++sprite) {
            drawn += cart.sprite(sprite) != Image({sprite_side, sprite_side}) ? 1 : 0;
            for (int flag = 0; flag < 8; ++flag)
                if ((cart.flags(sprite) >> flag & 1) != 0) flagged[flag].emplace_back(sprite);
        }
        Properties flags;
        for (int flag = 0; flag < 8; ++flag)
            if (!flagged[flag].empty()) set(flags, std::to_string(flag), std::move(flagged[flag]));
        return {{"version", source_->version()}, {"sprites", drawn}, {"sprites_by_flag", std::move(flags)}};
    }

    Value contents() const override {
        // The lower half of the sheet is already listed as cells.
        const Cart cart = attempt([&] { return edited_cart(); }).value_or(source_->cart());
        Properties sprites;
        for (int sprite = 0; sprite < sprite_count / 2; ++sprite) {
            std::string digits;
            for (int i = 0; i < 64; ++i) {
                digits += "0123456789abcdef"[cart.pixel({sprite % 16 * 8 + i % 8, sprite / 16 * 8 + i / 8})];
                if (i % 8 == 7 && i < 63) digits += ' ';
            }
            if (digits.find_first_not_of("0 ") != std::string::npos)
                sprites.push_back({std::to_string(sprite), digits});
        }
        Properties flags;
        for (int sprite = 0; sprite < sprite_count; ++sprite)
            if (cart.flags(sprite) != 0) flags.push_back({std::to_string(sprite), cart.flags(sprite)});
        Properties all{{"version", source_->version()}, {"sprites", std::move(sprites)}, {"flags", std::move(flags)}};
        for (Property& part : source_->other_parts()) all.push_back(std::move(part));
        return all;
    }

    Findings check() const override { return source_->faults(); }

    Abilities abilities() const override { return {.save = true, .tile_traits = true}; }

    Result<std::vector<EncodedFile>> encode() const override {
        return attempt([&] { return std::vector<EncodedFile>{{file(), source_->encode(edited_cart())}}; });
    }

private:
    [[noreturn]] void refuse_change(std::string message, std::optional<Cell> cell = {}) const {
        refuse("cannot-save", {.file = file().display(), .cell = cell}, std::move(message));
    }

    Cart edited_cart() const {
        require_same_layout(original_, *this);
        Cart cart = source_->cart();
        const Tileset& sprites = *map().tilesets.front().tileset;
        store_pixels(cart, sprites);
        for (int sprite = 0; sprite < sprite_count; ++sprite) cart.set_flags(sprite, flags_of(sprite, sprites));

        const Layer& layer = map().layers.front();
        const CellStore<Tile>& tiles = layer.cells()->tiles;
        for (const Cell cell : tiles.differences(original_.layers.front().cells()->tiles)) {
            if (!map_cells.contains(cell)) refuse_change("the cell lies outside the 128x64 map", cell);
            if (const Result<> held =
                    rules_of(*original_.layers.front().cells()).admit(map(), layer, cell, tiles.at(cell).bits);
                !held)
                refuse_change(held.error().message, cell);
            cart.set_sprite_at(cell, static_cast<std::uint8_t>(tiles.at(cell).bits));
        }
        return cart;
    }

    void store_pixels(Cart& cart, const Tileset& sprites) const {
        if (sprites.sheets.size() != 1 || sprites.sheets.front()->size() != sheet_size)
            refuse_change("a cart has one sheet of 128x128 pixels");
        const Image& sheet = sprites.sheets.front()->image();
        for (int y = 0; y < sheet_size.height; ++y)
            for (int x = 0; x < sheet_size.width; ++x) {
                const Color shown = sheet[{x, y}];
                std::uint8_t number = 0;
                while (shown.a != 0 && number < 16 && color(number) != shown) ++number;
                if (number == 16) refuse_change(fmt::format("{} is not one of PICO-8's 16 colours", to_hex(shown)));
                cart.set_pixel({x, y}, number);
            }
    }

    /// Blocking is flag 0, so a change to either one is saved as that flag.
    std::uint8_t flags_of(int sprite, const Tileset& sprites) const {
        const Traits now = sprites.traits_of(sprite);
        if (now != Traits{.blocked = now.blocked, .flags = now.flags} || (now.blocked != 0 && now.blocked != side::all))
            refuse_change(fmt::format("sprite {} can only have its eight flags, of which flag 0 blocks", sprite));
        const bool blocked_before = (source_->cart().flags(sprite) & 1) != 0;
        if ((now.blocked != 0) == blocked_before) return now.flags;
        return static_cast<std::uint8_t>((now.flags & ~1) | (blocked_before ? 0 : 1));
    }

    std::unique_ptr<CartFile> source_;
    Map original_;
};

Recognised recognise_cart(const Probe& probe) {
    if (probe.extension == ".p8" || probe.start.starts_with(text_signature)) return Recognised::map;
    // Other consoles use the same extension, and a ROM has no signature.
    if (probe.extension == ".rom" && fold_case(probe.file.name()).contains(".p8")) return Recognised::map;
    if (probe.extension != ".png") return Recognised::no;
    if (fold_case(probe.file.name()).ends_with(".p8.png")) return Recognised::map;
    // A browser renames a second download to "game.p8 (1).png".
    const Result<ImageFacts> facts = probe_image(probe.start, {});
    return facts && facts->size == png_size && facts->has_alpha ? Recognised::map : Recognised::no;
}

DocumentPtr open_cart(const File& file, std::string bytes, Loader& /*loader*/) {
    return std::make_unique<CartDocument>(file, std::move(bytes));
}

}  // namespace

}  // namespace tw::pico8

namespace tw {

Format pico8_format() { return {pico8::recognise_cart, pico8::open_cart}; }

}  // namespace tw
