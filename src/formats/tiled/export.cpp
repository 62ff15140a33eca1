#include <tilewright/formats/tiled.hpp>

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include <tilewright/core/parallel.hpp>
#include <tilewright/core/paths.hpp>
#include <tilewright/formats/project_encoder.hpp>
#include <tilewright/formats/save.hpp>

#include "../export/sheet_files.hpp"
#include "built_in.hpp"
#include "export_records.hpp"
#include "layout.hpp"
#include "project_copy.hpp"
#include "record_markup.hpp"
#include "record_reader.hpp"
#include "respelling.hpp"

namespace tw::tiled {

namespace {

using exporting::Lowering;
using exporting::SheetFiles;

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

/// What stands in the map for a tileset: all of it, or the name of its file.
using TilesetEntry = std::function<Record(const TilesetSlot&)>;

Record whole_tileset(const Tileset& tileset, SheetFiles& sheets) {
    return tileset_record(tileset, [&](const SheetPtr& sheet) { return sheets.path_of(sheet); });
}

Record named_tileset(std::string_view source) { return Record(kinds::tileset).set("source", source); }

Record map_record(const Map& map, bool embed, const TilesetEntry& entry_of, SheetFiles& sheets, Losses& losses) {
    const SheetPath path_of = [&](const SheetPtr& sheet) { return sheets.path_of(sheet); };
    const bool is_slanted = map.grid.kind == GridKind::isometric || map.grid.skew != Point{};
    std::int64_t last_object = 0;
    for (const Layer& layer : map.layers) {
        if (!layer.objects()) continue;
        for (const Object& object : layer.objects()->objects) {
            last_object = std::max(last_object, object.id);
            if (is_slanted && (object.shape.kind == ShapeKind::ellipse || object.shape.kind == ShapeKind::capsule))
                losses.add(Severity::note, "on a slanted grid, ellipses and capsules become polygons", layer.name);
        }
    }

    Record root(kinds::map, {{"nextlayerid", map.next_layer_id}, {"nextobjectid", last_object + 1}});
    put_grid(root, map);
    put_parallax_origin(root, map, losses);
    if (map.background.a != 0) root.set("backgroundcolor", map.background);
    put_properties(root, map_properties(map));
    for (const TilesetSlot& slot : map.tilesets) root.append(entry_of(slot).set("firstgid", slot.first_id));
    // Small maps stay readable, and mergeable line by line.
    constexpr std::int64_t most_as_text = 256 * 256;
    std::size_t next = 0;
    append_layers(root, 0, next, map, path_of, !embed && map.cells.size().area() > most_as_text);
    note_file_properties(root, losses);
    return root.set("version", needed_version(root, "1.10"));
}

Converted export_map(const Map& map, const std::string& path, TiledOptions options) {
    const auto reach = [&](double done) {
        if (options.progress && !options.progress(done)) refuse("cancelled", {path}, "the export was cancelled");
    };
    Lowering lowering({.name = "Tiled", .origin = tiled_origin, .can_name = [](const Tileset& tileset) {
                           return is_built_in(tileset) ||
                                  (tileset.file && tileset.file->disk_path() && matches_its_file(tileset));
                       }});
    const Map lowered = lowering.lower(map).map;
    reach(0.4);

    SheetFiles sheets(path, lowered, exporting::is_on_disk, lowering);
    const auto entry_of = [&](const TilesetSlot& slot) {
        const std::optional<File>& file = slot.tileset->file;
        if (!file) return whole_tileset(*slot.tileset, sheets);
        if (is_built_in(*slot.tileset)) return named_tileset(built_in_path);
        if (!options.embed) return named_tileset(sheets.path_to(*file));
        return embedded_tileset(read_records(SourceFile(*file, require(file->read()))), *file, path);
    };
    const std::string text =
        spell_file(map_record(lowered, options.embed, entry_of, sheets, lowering.losses()), syntax_for(path));
    reach(0.7);
    const std::vector<Companion> companions = sheets.take_pictures();
    reach(0.95);
    options.saving.inputs.append_range(sources_of(map));
    return {require(write_with_companions(path, text, companions, options.saving)), lowering.findings(path)};
}

std::string tsx_text(Record record) {
    return spell_file(record.set("version", needed_version(record, "1.10")), Syntax::xml);
}

class MapProject final : public ProjectEncoder {
public:
    std::optional<Findings> copy_whole(const File& input, const Project& project, Loader& loader,
                                       const std::string& folder, Outputs& outputs) override {
        std::optional<ProjectCopy> copy = copy_project(input, project, loader, folder, outputs);
        has_project_file_ = copy && copy->has_project_file;
        return copy.transform([](const ProjectCopy& made) { return made.findings; });
    }

    std::string map_extension() const override { return ".tmx"; }

    std::vector<Companion> add_map(const Map& map, const std::string& name) override {
        const exporting::Lowered lowered = lowering_.lower(map);
        std::vector<Companion> files{{"maps/" + name + ".tmx"}};
        const auto entry_of = [&](const TilesetSlot& slot) {
            if (is_built_in(*slot.tileset)) return named_tileset(built_in_path);
            if (!lowered.shared.contains(slot.first_id)) return whole_tileset(*slot.tileset, sheets_);
            std::string text = tsx_text(whole_tileset(*slot.tileset, sheets_));
            const auto [known, is_new] = tileset_paths_.try_emplace(text);
            if (is_new) {
                known->second = names_.claim("tilesets/" + file_word(slot.tileset->name), ".tsx");
                files.push_back({known->second, std::move(text)});
            }
            return named_tileset("../" + known->second);
        };
        const Record root = map_record(lowered.map, false, entry_of, sheets_, lowering_.losses());
        files.front().bytes = spell_file(root, Syntax::xml);
        files.append_range(sheets_.take_pictures());
        return files;
    }

    std::vector<Companion> add_world(const std::vector<Member>& members, const std::string& name) override {
        std::string maps;
        for (const auto& [member, area] : members)
            maps.append(maps.empty() ? "\n        " : ",\n        ")
                .append(to_json(Properties{{"fileName", member + ".tmx"},
                                           {"x", area.x},
                                           {"y", area.y},
                                           {"width", area.width},
                                           {"height", area.height}}));
        return {{"maps/" + name + ".world", "{\n    \"type\": \"world\",\n    \"maps\": [" + maps + "\n    ]\n}\n"}};
    }

    std::vector<Companion> finish(const std::string& title, const File& folder) override {
        const std::string name = file_word(title) + ".tiled-project";
        if (has_project_file_ || folder.find(name)) return {};
        return {{name, "{\n    \"folders\": [\".\"]\n}\n"}};
    }

    Findings losses(const std::string& file) const override { return lowering_.findings(file); }

private:
    Lowering lowering_{{.name = "Tiled", .origin = tiled_origin, .can_name = is_built_in}};
    SheetFiles sheets_{lowering_};
    std::map<std::string, std::string> tileset_paths_;  ///< By their text.
    UniqueNames names_;
    bool has_project_file_ = false;
};

}  // namespace

}  // namespace tw::tiled

namespace tw {

Result<Converted> write_tiled(const Map& map, const std::string& path, const Progress& progress, SaveOptions options) {
    return attempt([&] { return tiled::export_map(map, path, {.progress = progress, .saving = std::move(options)}); });
}

std::unique_ptr<ProjectEncoder> tiled_project_encoder() { return std::make_unique<tiled::MapProject>(); }

bool is_other_spelling(const Document& document, const std::string& path) {
    const auto* own = dynamic_cast<const tiled::TiledDocument*>(&document);
    const std::string_view subject = own ? own->source().subject() : "world";
    const char* extensions = subject == "tileset"    ? ".tsx .tsj .json"
                             : subject == "template" ? ".tx .tj .json"
                                                     : ".tmx .tmj .json";
    return subject != "world" && names_include(extensions, split_path(path).extension);
}

Result<Converted> write_tiled(const Document& document, const std::string& path, TiledOptions options) {
    return attempt([&] {
        options.saving.inputs.append_range(sources_of(document));
        if (!is_other_spelling(document, path)) {
            require(expect_map(document, "For tilesets, use `tilewright tileset convert`."));
            return tiled::export_map(document.map(), path, std::move(options));
        }
        Losses losses;
        std::vector<Companion> pictures;
        const std::string text =
            respell(static_cast<const tiled::TiledDocument&>(document), path, options.embed, losses, pictures);
        return Converted{require(write_with_companions(path, text, pictures, options.saving)), losses.findings(path)};
    });
}

Result<std::string> encode_tsx(const Tileset& tileset, std::string_view image_path) {
    if (!exporting::is_plain_cut(tileset))
        return fail("unsavable-tileset", {}, fmt::format("the tileset \"{}\" is not cut from one sheet", tileset.name));
    return tiled::tsx_text(
        tiled::tileset_record(tileset, [&](const SheetPtr& /*sheet*/) { return std::string(image_path); }));
}

}  // namespace tw
