#include <tilewright/formats/tiled.hpp>

#include <algorithm>
#include <filesystem>
#include <set>

#include <fmt/format.h>

#include <tilewright/codec/image_file.hpp>
#include <tilewright/core/parallel.hpp>
#include <tilewright/core/paths.hpp>
#include <tilewright/formats/save.hpp>
#include <tilewright/world/sheet_problems.hpp>

#include "built_in.hpp"
#include "export_records.hpp"
#include "record_markup.hpp"
#include "record_reader.hpp"
#include "respelling.hpp"

namespace tw::tiled {

namespace {

/// Gives each sheet its path from the map, and remembers those that have to be written.
class SheetFiles {
public:
    SheetFiles(const std::filesystem::path& map_path, const Map& map)
        : folder_(map_path.parent_path()), art_folder_(file_word(generic_path(map_path.stem())) + "-tiles") {
        // A picture that stays in use must not be written over.
        const auto reserve = [&](const SheetPtr& sheet) {
            if (sheet && is_on_disk(*sheet)) taken_.insert(fold_case(path_to(*sheet->file())));
        };
        for (const TilesetSlot& slot : map.tilesets) std::ranges::for_each(slot.tileset->sheets, reserve);
        for (const Layer& layer : map.layers)
            if (const auto* image = std::get_if<ImageLayer>(&layer.content)) reserve(image->sheet);
    }

    std::string path_to(const File& file) const {
        if (!file.disk_path()) return std::string(built_in_path);
        return generic_path(native_path(*file.disk_path()).lexically_proximate(folder_));
    }

    std::string path_of(const SheetPtr& sheet) {
        if (is_on_disk(*sheet)) return path_to(*sheet->file());
        const auto [entry, is_new] = paths_.try_emplace(sheet);
        if (!is_new) return entry->second;
        const std::string_view name = sheet->name();
        const std::string word =
            file_word(name.substr(0, fold_case(name).ends_with(".png") ? name.size() - 4 : name.size()));
        entry->second = fmt::format("{}/{}.png", art_folder_, word);
        for (int& count = repeats_[word]; !taken_.insert(fold_case(entry->second)).second;)
            entry->second = fmt::format("{}/{}-{}.png", art_folder_, word, ++count + 1);
        written_.push_back(sheet);
        return entry->second;
    }

    const std::vector<SheetPtr>& written() const { return written_; }

    std::vector<Companion> companions() const {
        std::vector<Companion> files(written_.size());
        parallel_for(files.size(),
                     [&](std::size_t i) { files[i] = {paths_.at(written_[i]), encode_png(written_[i]->image())}; });
        return files;
    }

private:
    std::filesystem::path folder_;
    std::string art_folder_;
    std::set<std::string> taken_;
    std::map<std::string, int> repeats_;
    std::map<SheetPtr, std::string> paths_;
    std::vector<SheetPtr> written_;
};

void put_grid(Record& root, const Map& map) {
    const Grid& grid = map.grid;
    root.set("orientation", name_of(orientations, grid.kind)).set("renderorder", name_of(render_orders, grid.order));
    root.set("width", map.cells.width).set("height", map.cells.height);
    root.set("tilewidth", grid.cell.width).set("tileheight", grid.cell.height);
    root.set("infinite", std::ranges::any_of(
                             map.layers, [](const Layer& layer) { return layer.cells() && layer.cells()->endless; }));
    if (grid.kind == GridKind::hexagonal) root.set("hexsidelength", grid.hex_side);
    if (grid.is_staggered())
        root.set("staggeraxis", name_of(stagger_axes, grid.stagger))
            .set("staggerindex", name_of(stagger_indexes, grid.shifted));
    if (grid.kind == GridKind::oblique) root.set("skewx", grid.skew.x).set("skewy", grid.skew.y);
}

void put_parallax_origin(Record& root, const Map& map, Losses& losses) {
    std::optional<Vec2> origin;
    for (const Layer& layer : map.layers) {
        if (layer.scroll.parallax == Vec2{1, 1}) continue;
        if (!origin) origin = layer.scroll.origin;
        if (*origin != layer.scroll.origin)
            losses.add(Severity::warning, "Tiled has one parallax origin for all layers", layer.name);
    }
    put(root, "parallaxoriginx", origin.value_or(Vec2{}).x);
    put(root, "parallaxoriginy", origin.value_or(Vec2{}).y);
}

Properties map_properties(const Map& map) {
    Properties properties = map.properties;
    for (const auto& [name, member] : movement_flags)
        if (map.movement.*member) set(properties, name, true);
    if (map.movement.rule != Movement{}.rule)
        set(properties, "passage_rule", name_of(passage_rules, map.movement.rule));
    return properties;
}

/// Adds the layers from `next` on for as long as they belong to `parent`.
void append_layers(Record& owner, LayerId parent, std::size_t& next, const Map& map, const SheetPath& path_of,
                   bool packs) {
    while (next < map.layers.size() && map.layers[next].parent == parent) {
        const Layer& layer = map.layers[next++];
        Record record = layer_record(layer, map, path_of);
        if (layer.cells() && packs) record.set("encoding", "base64").set("compression", "zlib");
        if (std::holds_alternative<GroupLayer>(layer.content))
            append_layers(record, layer.id, next, map, path_of, packs);
        owner.append(std::move(record));
    }
}

void note_file_properties(const Record& record, Losses& losses) {
    for (const Property& property : custom_properties(record))
        if (property.type == "file" && property.value != Value(""))
            losses.add(Severity::note,
                       "paths in properties are copied as they are, and may not lead from the new folder",
                       property.name);
    for (const Record& child : record.children()) note_file_properties(child, losses);
}

Record map_record(const Map& map, const std::string& path, bool embed, SheetFiles& sheets, Losses& losses) {
    const SheetPath path_of = [&](const SheetPtr& sheet) { return sheets.path_of(sheet); };
    std::int64_t last_object = 0;
    for (const Layer& layer : map.layers)
        if (layer.objects())
            for (const Object& object : layer.objects()->objects) last_object = std::max(last_object, object.id);

    Record root(kinds::map, {{"nextlayerid", map.next_layer_id}, {"nextobjectid", last_object + 1}});
    put_grid(root, map);
    put_parallax_origin(root, map, losses);
    if (map.background.a != 0) root.set("backgroundcolor", map.background);
    put_properties(root, map_properties(map));
    for (const auto& [first_id, tileset] : map.tilesets) {
        const std::optional<File>& file = tileset->file;
        Record record = !file ? tileset_record(*tileset, path_of)
                        : embed && !is_built_in(*tileset)
                            ? embedded_tileset(read_records(SourceFile(*file, require(file->read()))), *file, path)
                            : Record(kinds::tileset).set("source", sheets.path_to(*file));
        root.append(record.set("firstgid", first_id));
    }
    // Small maps stay readable, and mergeable line by line.
    constexpr std::int64_t most_as_text = 256 * 256;
    std::size_t next = 0;
    append_layers(root, 0, next, map, path_of, !embed && map.cells.size().area() > most_as_text);
    note_file_properties(root, losses);
    return root.set("version", needed_version(root, "1.10"));
}

TiledExport export_map(const Map& map, const std::string& path, TiledOptions options) {
    const auto reach = [&](double done) {
        if (options.progress && !options.progress(done)) refuse("cancelled", {path}, "the export was cancelled");
    };
    Losses losses;
    Map lowered = lower_layers(map, losses);
    reach(0.2);
    std::vector<SheetPtr> art = lower_tilesets(lowered, losses);
    reach(0.4);

    SheetFiles sheets(native_path(absolute_path(path)), lowered);
    const std::string text = spell_file(map_record(lowered, path, options.embed, sheets, losses), syntax_for(path));
    reach(0.7);
    const std::vector<Companion> companions = sheets.companions();
    reach(0.95);
    options.saving.inputs.append_range(sources_of(map));
    TiledExport written{require(write_with_companions(path, text, companions, options.saving))};

    art.append_range(sheets.written());
    std::ranges::stable_sort(art, {}, &Sheet::name);
    written.losses = sheet_problems(art);
    written.losses.append_range(losses.findings(path));
    return written;
}

}  // namespace

void Losses::add(Severity severity, const std::string& what, const std::string& name) {
    std::vector<std::string>& names = names_[{severity, what}];
    if (!name.empty() && !std::ranges::contains(names, name)) names.push_back(name);
}

Findings Losses::findings(const std::string& file) const {
    Findings found;
    for (const auto& [loss, names] : names_)
        found.push_back(
            {loss.first, "not-carried-over", {file}, names.empty() ? loss.second : loss.second + ": " + listed(names)});
    return found;
}

}  // namespace tw::tiled

namespace tw {

Result<TiledExport> write_tiled(const Map& map, const std::string& path, const Progress& progress,
                                SaveOptions options) {
    return attempt([&] { return tiled::export_map(map, path, {.progress = progress, .saving = std::move(options)}); });
}

bool is_other_spelling(const Document& document, const std::string& path) {
    const auto* own = dynamic_cast<const tiled::TiledDocument*>(&document);
    const std::string_view subject = own ? own->source().subject() : "world";
    const char* extensions = subject == "tileset"    ? ".tsx .tsj .json"
                             : subject == "template" ? ".tx .tj .json"
                                                     : ".tmx .tmj .json";
    return subject != "world" && names_include(extensions, split_path(path).extension);
}

Result<TiledExport> write_tiled(const Document& document, const std::string& path, TiledOptions options) {
    return attempt([&] {
        options.saving.inputs.append_range(sources_of(document));
        if (!is_other_spelling(document, path)) {
            require(expect_map(document, "For tilesets, use `tilewright tileset convert`."));
            return tiled::export_map(document.map(), path, std::move(options));
        }
        tiled::Losses losses;
        std::vector<Companion> pictures;
        const std::string text =
            respell(static_cast<const tiled::TiledDocument&>(document), path, options.embed, losses, pictures);
        return TiledExport{require(write_with_companions(path, text, pictures, options.saving)), losses.findings(path)};
    });
}

Result<std::string> encode_tsx(const Tileset& tileset, std::string_view image_path) {
    if (!tiled::is_plain_cut(tileset))
        return fail("unsavable-tileset", {}, fmt::format("the tileset \"{}\" is not cut from one sheet", tileset.name));
    Record record = tiled::tileset_record(tileset, [&](const SheetPtr& /*sheet*/) { return std::string(image_path); });
    return tiled::spell_file(record.set("version", tiled::needed_version(record, "1.10")), tiled::Syntax::xml);
}

}  // namespace tw
