#include "../format.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tilewright/codec/image_file.hpp>

#include "records.hpp"

namespace tw::pico8 {

namespace {

class CartDocument final : public Document {
public:
    CartDocument(const File& source, std::string bytes)
        : Document(source), source_(read_cart_file(std::move(bytes), source)) {
        map() = source_->cart().map();
        map().name = source.name().substr(0, fold_case(source.name()).rfind(".p8"));
    }

    std::string kind() const override { return "PICO-8 cart"; }

    Properties own_facts() const override {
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

    Findings own_check() const override { return source_->faults(); }

    std::vector<FieldSpec> fields_of(const Draft& draft, const Address& address) const override {
        const Record& record = draft.at(address);
        std::vector<FieldSpec> fields;
        if (&record.kind() == &flags_kind) {
            for (int sprite = 0; sprite < sprite_count; ++sprite)
                fields.push_back({.name = std::to_string(sprite),
                                  .type = FieldSpec::Type::whole,
                                  .inherited = 0,
                                  .least = 0,
                                  .most = 255,
                                  .is_optional = true});
            return fields;
        }
        fields = Document::fields_of(draft, address);
        for (FieldSpec& field : fields) {
            field.has_lines = field.name == "text";
            field.is_read_only = !field.has_lines || record.text("name") != "lua";
        }
        return fields;
    }

    /// Code is kept as the file would give it back.
    void follow(Draft& draft, const Change& change) const override {
        const Record* record = draft.find(change.address);
        if (record && &record->kind() == &section_kind)
            draft.set(change.address, "text",
                      fmt::to_string(fmt::join(split_lines(without_blank_end(record->text("text"))), "\n")));
    }

    bool holds_traits() const override { return true; }

    /// Blocking is flag 0, so a change to either one is saved as that flag.
    void set_traits(Draft& draft, const Map& shown, std::span<const Tile> tiles, const Traits& traits) const override {
        const Address flags = Address{} / *draft.at({}).first(flags_kind);
        for (const Tile tile : tiles) {
            if (traits != Traits{.blocked = traits.blocked, .flags = traits.flags} ||
                (traits.blocked != 0 && traits.blocked != side::all))
                refuse("cannot-hold", {},
                       fmt::format("sprite {} can only have its eight flags, of which flag 0 blocks", tile.id()));
            const bool turns = traits.blocked != shown.traits_of(tile).blocked;
            const int wanted = turns ? (traits.flags & ~1) | (traits.blocked != 0 ? 1 : 0) : traits.flags;
            if (wanted == 0)
                draft.unset(flags, std::to_string(tile.id()));
            else
                draft.set(flags, std::to_string(tile.id()), wanted);
        }
    }

private:
    Record read_records() const override { return to_records({source_->cart(), source_->version(), source_->parts()}); }

    std::vector<EncodedFile> write(const Revision& revision) const override {
        return {{file(), source_->encode(from_records(*revision.after))}};
    }

    Binding bind(const Draft& draft, const Map& shown) const override {
        Binding binding;
        binding.layers[shown.layers.front().id].record = Address{} / *draft.at({}).first(map_layer_kind);
        return binding;
    }

    std::unique_ptr<CartFile> source_;
};

Recognised recognise_cart(const Probe& probe) {
    if (probe.extension == ".p8" || probe.start.starts_with(text_signature)) return Recognised::map;
    // Other consoles use the same extension, and a ROM has no signature.
    if (probe.extension == ".rom" && fold_case(probe.file.name()).contains(".p8")) return Recognised::map;
    if (probe.extension != ".png") return Recognised::no;
    // A browser renames a second download to "game.p8 (1).png".
    const Result<ImageFacts> facts = probe_image(probe.start, {});
    const bool seems_one =
        fold_case(probe.file.name()).ends_with(".p8.png") || (facts && facts->size == png_size && facts->has_alpha);
    // The picture of a cart's map may well have such a name.
    return seems_one && !is_sealed(probe.file.read().value_or("")) ? Recognised::map : Recognised::no;
}

DocumentPtr open_cart(const File& file, std::string bytes, Loader& /*loader*/) {
    return std::make_unique<CartDocument>(file, std::move(bytes));
}

/// It shows the top left `size` of its map, a screen at a time, and has four plain sprites to paint with.
std::vector<EncodedFile> blank_cart(const BlankMap& wanted, Loader& /*loader*/) {
    if (wanted.file.extension() != ".p8") return {};
    if (wanted.size.width > map_cells.width || wanted.size.height > map_cells.height)
        refuse("usage", {}, "a cart's map has at most 128x64 cells");
    if (wanted.cell && wanted.cell != Size{sprite_side, sprite_side})
        refuse("usage", {}, "a cart's cells are always 8x8 pixels");
    const std::string title = wanted.name.value_or(wanted.file.stem());
    const auto farthest = [](int cells, int screen) { return std::max(0, cells * sprite_side - screen); };
    const std::string code =
        fmt::format(R"(-- {}
x,y=0,0

function _update()
 if (btn(0)) x-=2
 if (btn(1)) x+=2
 if (btn(2)) y-=2
 if (btn(3)) y+=2
 x,y=mid(0,x,{}),mid(0,y,{})
end

function _draw()
 cls()
 camera(x,y)
 map(0,0,0,0,{},{})
end)",
                    fmt::join(split_lines(title), " "), farthest(wanted.size.width, screen_size.width),
                    farthest(wanted.size.height, screen_size.height), wanted.size.width, wanted.size.height);

    CartContent content{.version = 41, .parts = {{"lua", code}}};
    // Grass, sand, water and wall: a colour, and another for the pattern. The last two block.
    constexpr std::array<std::array<std::uint8_t, 2>, 4> colors{{{3, 11}, {15, 9}, {12, 7}, {4, 2}}};
    for (int sprite = 1; sprite <= 4; ++sprite) {
        for (int y = 0; y < sprite_side; ++y)
            for (int x = 0; x < sprite_side; ++x) {
                const bool is_mortar = y % 4 == 3 || x == (y < 4 ? 7 : 3);
                const bool is_speck = (x == 1 && y == 2) || (x == 5 && y == 6);
                content.cart.set_pixel({sprite * sprite_side + x, y},
                                       colors[sprite - 1][(sprite == 4 ? is_mortar : is_speck) ? 1 : 0]);
            }
        content.cart.set_flags(sprite, sprite > 2 ? 1 : 0);
    }
    const auto empty = read_text_cart(fmt::format("{} // http://www.pico-8.com\n", text_signature), {});
    return {{wanted.file, empty->encode(content), {}, EncodedFile::Fate::created}};
}

}  // namespace

}  // namespace tw::pico8

namespace tw {

Format pico8_format() { return {pico8::recognise_cart, pico8::open_cart, nullptr, pico8::blank_cart}; }

}  // namespace tw
