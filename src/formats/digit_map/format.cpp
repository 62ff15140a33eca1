#include "../format.hpp"

#include <bitset>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>
#include <tilewright/world/cell_rules.hpp>

#include "../plain_grid.hpp"
#include "digit_text.hpp"
#include "pictures.hpp"

namespace tw::digit_map {

namespace {

/// A layer's value is the number of a tile in the tileset of the same index.
class DigitRules final : public CellRules {
public:
    explicit DigitRules(std::size_t index) : index_(index) {}

    Tile tile_for(std::uint32_t first_id, std::uint32_t value) const {
        return {value == 0 && index_ > 0 ? 0 : first_id + value};
    }

    Result<> admit(const Map& map, const Layer& layer, Cell /*cell*/, std::uint32_t authored) const override {
        if (authored > highest_value)
            return fail("unknown-tile", {}, fmt::format("{} does not fit a digit map's three digits", authored));
        if (authored == 0 || map.tilesets[index_].tileset->has(authored)) return {};
        return fail("unknown-tile", {}, fmt::format("the folder {} has no picture {}", layer.name, authored),
                    fmt::format("Put one there, named {0}.png or {0}.bmp.", authored));
    }

    void derive(MapWriter& writer, LayerId layer, std::span<const Cell> changed) const override {
        const CellLayer& cells = *writer.map().layer(layer)->cells();
        const std::uint32_t first_id = writer.map().tilesets[index_].first_id;
        for (const Cell cell : changed)
            writer.set_tile(layer, cell,
                            cells.bounds.contains(cell) ? tile_for(first_id, cells.values.at(cell)) : Tile{});
    }

    std::vector<Terrain> terrains(const Map& map, const Layer& layer) const override {
        std::vector<Terrain> all;
        for (const ValueKind& kind : layer.cells()->legend)
            all.push_back({kind.value, kind.name, tile_for(map.tilesets[index_].first_id, kind.value)});
        return all;
    }

    Result<> paint_terrain(MapWriter& writer, LayerId layer, std::span<const Cell> cells,
                           std::optional<std::uint32_t> terrain) const override {
        const std::uint32_t value = terrain.value_or(0);
        return admit(writer.map(), *writer.map().layer(layer), {}, value).transform([&] {
            for (const Cell cell : cells) writer.set_value(layer, cell, value);
            derive(writer, layer, cells);
        });
    }

    std::optional<std::uint32_t> terrain_at(const Map& /*map*/, const Layer& layer, Cell cell) const override {
        const std::uint32_t value = layer.cells()->values.at(cell);
        return value == 0 && index_ > 0 ? std::nullopt : std::optional(value);
    }

private:
    std::size_t index_;
};

ValueKind kind_of(std::uint32_t value, std::string_view folder, bool first_layer) {
    struct Usual {
        std::string_view folder;
        std::uint32_t value;
        std::string_view name;
        std::uint32_t color;
    };
    constexpr std::array<Usual, 9> usual{{{"ground", 0, "water", 0x3c78c8},
                                          {"ground", 1, "sand", 0xe0cc8c},
                                          {"ground", 2, "grass", 0x58a844},
                                          {"ground", 3, "clay", 0xa8704c},
                                          {"ground", 4, "snow", 0xf0f4f8},
                                          {"objects", 1, "tree", 0x286c34},
                                          {"objects", 2, "building", 0xb04838},
                                          {"objects", 3, "rock", 0x848890},
                                          {"objects", 4, "campfire", 0xf89820}}};
    ValueKind kind{value, std::to_string(value), distinct_color(value), usual_traits(value, first_layer)};
    for (const Usual& known : usual) {
        if (known.value != value || !same_name(known.folder, folder)) continue;
        kind.name = known.name;
        kind.color = Color::rgb(known.color);
    }
    return kind;
}

class DigitDocument final : public Document {
public:
    DigitDocument(const File& source, std::string bytes, const std::vector<File>& folders, Loader& loader)
        : Document(source, !folders.empty()),
          text_(require(decode_text(std::move(bytes), source.display())), source.display(),
                std::max(1, static_cast<int>(folders.size()))) {
        // All of its rows can still be compared and merged as one layer.
        if (folders.empty()) {
            layer_names_ = {"all"};
            report({Severity::error,
                    "missing-pictures",
                    {source.display()},
                    "this digit map's picture folders were not found, and only they tell how many layers it has",
                    "Put ground/ and objects/ beside the map or its folder, or name each with --tiles, lowest layer "
                    "first.\n"
                    "If this is a character grid, give --rules."});
            return;
        }
        const Size cell = load_pictures(folders.front(), true, loader)->tile_size;
        if (std::max(cell.width, cell.height) > limits::tile_side ||
            std::max(std::int64_t{cell.width} * text_.size().width, std::int64_t{cell.height} * text_.size().height) >
                limits::pixel_coordinate)
            refuse("too-large", {source.display()},
                   fmt::format("with pictures of {}x{} pixels, the map is too large", cell.width, cell.height));
        map() = Map::blank({.cell = cell}, text_.size());
        map().name = source.stem();
        for (const File& folder : folders) add_layer(folder, loader);
    }

    std::string kind() const override { return "digit map"; }

    Properties own_facts() const override { return {{"picture_folders", folder_names_}}; }

    Findings own_check() const override {
        Findings found;
        if (!has_map()) return found;
        const Size cell = map().grid.cell;
        for (const SheetPtr& sheet : map().tilesets.front().tileset->sheets)
            if (sheet->file() && sheet->size() != cell)
                found.push_back({Severity::warning,
                                 "picture-size",
                                 {sheet->file()->display()},
                                 fmt::format("the picture is {}x{}, but the ground's first one is {}x{}",
                                             sheet->size().width, sheet->size().height, cell.width, cell.height),
                                 "Ground pictures of another size leave gaps or cover their neighbours."});
        return found;
    }

    bool lacks_parts() const override { return !has_map(); }

    std::vector<FieldSpec> fields_of(const Draft& draft, const Address& address) const override {
        return fixed_fields(draft.at(address));
    }
    std::optional<Size> size_of(const Record& record) const override {
        return has_map() && &record.kind() == &plain_map_kind ? std::optional(size_in(record)) : std::nullopt;
    }
    void resize(Draft& draft, const Address& address, CellRect keep) const override {
        if (!size_of(draft.at(address))) return Document::resize(draft, address, keep);
        resize_layers(draft, address, keep, 0);
    }

    /// Where each layer starts depends on the height, so without the folders a resize would be merged wrongly.
    void align(std::span<Draft> versions) const override {
        if (has_map() || versions.size() != 3) return;
        const auto [base, ours, theirs] = std::array{versions[0].at({}), versions[1].at({}), versions[2].at({})};
        if (ours != base && theirs != base && (size_in(ours) != size_in(base) || size_in(theirs) != size_in(base)))
            throw Refusal(findings().front());
    }

private:
    Record read_records() const override {
        Record root = plain_map_record(text_.size());
        std::vector<std::uint32_t> row(text_.size().width);
        for (std::size_t index = 0; index < layer_names_.size(); ++index) {
            Numbers values;
            for (int y = 0; y < text_.size().height; ++y) {
                text_.read_row(static_cast<int>(index), y, row);
                values.write_row({0, y}, row);
            }
            root.append(Record(plain_layer_kind, {{"name", layer_names_[index]}}).set_cells(std::move(values)));
        }
        return root;
    }

    std::vector<EncodedFile> write(const Revision& revision) const override {
        const Size size = size_in(*revision.after);
        std::vector<const Values*> layers;
        for (const Record& layer : revision.after->children()) {
            layer.cells().for_each([&](Cell cell, std::uint32_t value) {
                if (!CellRect::at({}, size).contains(cell))
                    refuse("cannot-save", {.cell = cell}, "the cell lies outside the map");
                if (value > highest_value)
                    refuse("cannot-save", {.cell = cell},
                           fmt::format("{} does not fit a digit map's three digits", value));
            });
            layers.push_back(&layer.cells());
        }
        if (layers.size() != layer_names_.size())
            refuse("cannot-save", {}, "a digit map has one layer for each of its picture folders");
        return {{file(), text_.encode(size, layers)}};
    }

    Binding bind(const Draft& draft, const Map& shown) const override { return bind_in_order(draft, shown); }

    void add_layer(const File& folder, Loader& loader) {
        const std::size_t index = map().layers.size();
        const auto rules = std::make_shared<DigitRules>(index);
        CellLayer cells{.grid = map().grid, .bounds = map().cells, .authored = Authored::values, .rules = rules};
        const std::uint32_t first_id = map().id_count();
        std::bitset<highest_value + 1> used;
        std::vector<std::uint32_t> values(text_.size().width);
        std::vector<Tile> tiles(values.size());
        for (int y = 0; y < text_.size().height; ++y) {
            text_.read_row(static_cast<int>(index), y, values);
            for (std::size_t x = 0; x < values.size(); ++x) {
                used[values[x]] = true;
                tiles[x] = rules->tile_for(first_id, values[x]);
            }
            cells.values.write_row({0, y}, values);
            cells.tiles.write_row({0, y}, tiles);
        }

        TilesetPtr pictures = load_pictures(folder, index == 0, loader);
        if (index > 0) used[0] = false;
        for (const auto& entry : pictures->composed) used[entry.first] = false;
        if (used.any()) pictures = with_stand_ins(*pictures, used, folder, index == 0);
        for (const auto& entry : pictures->composed)
            cells.legend.push_back(kind_of(entry.first, folder.name(), index == 0));
        map().add_tileset(std::move(pictures));
        map().add_layer({.name = folder.name(), .content = std::move(cells)});
        layer_names_.push_back(folder.name());
        folder_names_.emplace_back(folder.display());
    }

    TilesetPtr with_stand_ins(Tileset tileset, const std::bitset<highest_value + 1>& missing, const File& folder,
                              bool first_layer) const {
        const Finding problem{Severity::error,
                              "missing-art",
                              {file().display()},
                              fmt::format("{} has no picture for these values", folder.display()),
                              "Add a BMP, JPEG or PNG that is named after the value, such as 7.bmp."};
        for (std::uint32_t value = 0; value <= highest_value; ++value)
            if (missing[value])
                add_picture(tileset, value, Sheet::stand_in(std::to_string(value), map().grid.cell, problem),
                            first_layer);
        return std::make_shared<const Tileset>(std::move(tileset));
    }

    DigitText text_;
    List folder_names_;
    std::vector<std::string> layer_names_;
};

Recognised recognise_digits(const Probe& probe) {
    if (probe.options.rules || !is_mostly_digits(probe.start)) return Recognised::no;
    if (is_plainly_digit_map(probe.start)) return Recognised::map;
    const std::vector<File> folders = find_picture_folders(probe.file, probe.options);
    if (folders.empty()) return Recognised::no;
    if (!probe.options.tile_folders.empty() || folders.front().parent().name().ends_with(own_folders_suffix))
        return Recognised::map;
    // A game also keeps scores and settings as numbers, but not in long rows with leading zeros.
    const std::string_view first_row = split_lines(trim(probe.start)).front();
    return first_row.size() >= 6 && first_row.starts_with('0') ? Recognised::map : Recognised::no;
}

DocumentPtr open_digits(const File& file, std::string bytes, Loader& loader) {
    const std::vector<File> folders = find_picture_folders(file, loader.options());
    for (const File& folder : folders)
        if (!folder.is_folder())
            refuse("missing-pictures", {folder.display()}, "this is not a folder of numbered pictures");
    return std::make_unique<DigitDocument>(file, std::move(bytes), folders, loader);
}

}  // namespace

}  // namespace tw::digit_map

namespace tw {

Format digit_map_format() { return {digit_map::recognise_digits, digit_map::open_digits}; }

}  // namespace tw
