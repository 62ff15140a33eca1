#include "documents.hpp"

#include <mutex>

#include <fmt/format.h>

#include "checks.hpp"
#include "file_paths.hpp"
#include "map_markup.hpp"
#include "object_reader.hpp"
#include "properties.hpp"
#include "references.hpp"
#include "saving.hpp"
#include "world_reader.hpp"

namespace tw::tiled {

namespace {

Properties tile_contents(const TileDetails& details) {
    Properties fields;
    if (!details.type.empty()) fields.push_back({"class", details.type});
    if (details.probability != 1) fields.push_back({"probability", details.probability});
    if (!details.properties.empty()) fields.push_back({"properties", details.properties});
    List frames;
    for (const Animation::Frame& frame : details.animation.frames)
        frames.emplace_back(fmt::format("{} for {} ms", frame.tile, frame.duration.count() / 1000));
    if (!frames.empty()) fields.push_back({"animation", std::move(frames)});
    List shapes;
    for (const Shape& shape : details.collision)
        shapes.emplace_back(to_source(object_markup({.id = std::ssize(shapes) + 1, .shape = shape}, {}, Syntax::xml),
                                      Syntax::xml, {""}));
    if (!shapes.empty()) fields.push_back({"collision", std::move(shapes)});
    return fields;
}

Properties wang_contents(const WangSet& set) {
    List terrains;
    for (const WangSet::Terrain& terrain : set.terrains)
        terrains.emplace_back(
            Properties{{"name", terrain.name}, {"color", terrain.color}, {"probability", terrain.probability}});
    Properties tiles;
    for (const auto& [number, labels] : set.tiles)
        tiles.push_back({std::to_string(number), List(labels.begin(), labels.end())});
    return {{"name", set.name},
            {"type", name_of(wang_kinds, set.kind)},
            {"copies", List{set.may_flip_x, set.may_flip_y, set.may_turn}},
            {"colors", std::move(terrains)},
            {"tiles", std::move(tiles)}};
}

/// Says the same of both syntaxes, and nothing that depends on whether the pictures are at hand.
Properties tileset_contents(const TilesetSource& read) {
    const Tileset& tileset = *read.tileset;
    Properties fields{{"name", tileset.name}, {"tile_size", List{tileset.tile_size.width, tileset.tile_size.height}}};
    if (const auto image = find_image(read.element)) {
        fields.push_back({"image", image->name});
        fields.push_back({"margin", tileset.cutting.margin});
        fields.push_back({"spacing", tileset.cutting.spacing});
        if (image->color_key) fields.push_back({"color_key", *image->color_key});
    }
    if (tileset.offset != Point{}) fields.push_back({"offset", List{tileset.offset.x, tileset.offset.y}});
    if (!tileset.properties.empty()) fields.push_back({"properties", tileset.properties});
    std::map<std::uint32_t, Properties> by_number;
    for (const auto& [number, details] : tileset.details) by_number[number] = tile_contents(details);
    for (const Element& tile : read.element.list(lists::tiles))
        if (const auto image = find_image(tile)) by_number[tile_number(tile)].push_back({"image", image->name});
    Properties tiles;
    for (auto& [number, tile] : by_number) tiles.push_back({std::to_string(number), std::move(tile)});
    if (!tiles.empty()) fields.push_back({"tiles", std::move(tiles)});
    List sets;
    for (const WangSet& set : tileset.wang_sets) sets.emplace_back(wang_contents(set));
    if (!sets.empty()) fields.push_back({"wang_sets", std::move(sets)});
    return fields;
}

/// The properties of Wang sets, their colours and collision shapes, for which a Map has no place.
void add_unmodelled_properties(const Element& tileset, Properties& found) {
    const auto add = [&](const Element& owner) {
        std::ranges::move(read_properties(owner), std::back_inserter(found));
    };
    for (const Element& set : tileset.list(lists::wang_sets)) {
        add(set);
        std::ranges::for_each(set.list(lists::wang_colors), add);
    }
    for (const Element& tile : tileset.list(lists::tiles))
        std::ranges::for_each(tile.child("objectgroup").list(lists::objects), add);
}

class TiledDocument : public Document {
public:
    Result<std::string> with_paths_changed(const EncodedFile& encoded, const PathChange& change) const override {
        return attempt([&] { return tiled::with_paths_changed(SourceFile(encoded.file, encoded.bytes), change); });
    }

protected:
    using Document::Document;
};

class MapDocument final : public TiledDocument {
public:
    explicit MapDocument(MapSource read) : TiledDocument(read.source->file()), read_(std::move(read)) {
        map() = read_.map;
        for (const Finding& finding : read_.findings) report(finding);
        for (const File& other : read_.dependencies) depend_on(other);
    }

    std::string kind() const override { return "Tiled map"; }

    Properties facts() const override {
        const Element root = read_.source->root();
        Properties facts{{"infinite", root.flag("infinite")}};
        if (root.has("tiledversion")) facts.push_back({"tiled_version", root.text("tiledversion")});
        return facts;
    }

    Value contents() const override {
        List tilesets;
        Properties unmodelled;
        for (const auto& [reference, definition] : read_.slots) {
            if (!reference) continue;
            const Element& element = definition.element;
            if (const Result<> read = attempt([&] { add_unmodelled_properties(element, unmodelled); }); !read)
                set(unmodelled, "unreadable", read.error().message);
            Properties fields{{"firstgid", reference.integer("firstgid")}};
            if (reference.has("source"))
                fields.push_back({"source", reference.text("source")});
            else
                fields.append_range(tileset_contents(definition));
            tilesets.emplace_back(std::move(fields));
        }
        Properties templates;
        for (const Element& layer : read_.layers)
            if (layer.layer_kind() == LayerKind::objects)
                for (const Element& object : layer.list(lists::objects))
                    if (object.has("template"))
                        templates.push_back({fmt::format("object {}", object.text("id")), object.text("template")});
        Properties fields{{"tilesets", std::move(tilesets)}};
        if (!templates.empty()) fields.push_back({"templates", std::move(templates)});
        if (!unmodelled.empty()) fields.push_back({"wang_and_collision_properties", std::move(unmodelled)});
        return fields;
    }

    Findings check() const override { return check_map(read_); }

    Abilities abilities() const override {
        return {.save = true,
                .resize = !read_.source->root().flag("infinite"),
                .arrange_layers = true,
                .layer_settings = true,
                .flips = true,
                .tile_traits = true};
    }

    Result<std::vector<EncodedFile>> encode() const override {
        const std::scoped_lock lock(mutex_);
        return attempt([&] { return encode_map(read_, map(), rewritten_); });
    }

private:
    MapSource read_;
    mutable std::mutex mutex_;
    mutable std::set<std::size_t> rewritten_;
};

class TilesetDocument final : public TiledDocument {
public:
    explicit TilesetDocument(TilesetSource read) : TiledDocument(read.source->file(), false), read_(std::move(read)) {
        map().name = read_.tileset->name;
        map().add_tileset(read_.tileset);
    }

    std::string kind() const override { return "Tiled tileset"; }
    Value contents() const override { return tileset_contents(read_); }
    Findings check() const override { return check_tileset(read_); }
    Abilities abilities() const override { return {.save = true, .tile_traits = true}; }

    Result<std::vector<EncodedFile>> encode() const override {
        return attempt([&] {
            if (map().tilesets.size() != 1 || !map().layers.empty())
                refuse_edit(read_.element.place(), "anything but its own tileset");
            SourceEditor editor(*read_.source);
            save_tileset(editor, read_, *map().tilesets.front().tileset);
            return std::vector<EncodedFile>{{file(), editor.bytes()}};
        });
    }

private:
    TilesetSource read_;
};

class TemplateDocument final : public TiledDocument {
public:
    TemplateDocument(SourcePtr source, Loader& loader)
        : TiledDocument(source->file(), false), source_(std::move(source)) {
        stored_ = read_object(source_->root().child("object"));
        const Element reference = source_->root().child("tileset");
        if (!reference.has("source")) return;
        const std::optional<File> found = find_named_file(file(), reference.text("source"), loader.options());
        const Result<TilesetSource> read =
            found ? load_tileset(*found, loader)
                  : std::unexpected(missing_file(reference.place(), "tileset", reference.text("source")));
        if (read)
            tileset_ = read->tileset;
        else
            report(read.error());
    }

    std::string kind() const override { return "Tiled object template"; }
    Findings check() const override { return check_template(source_, tileset_.get()); }

    Value contents() const override {
        const Markup object = object_markup(stored_.object, {}, Syntax::xml);
        return Properties{{"tileset", source_->root().child("tileset").text("source")},
                          {"gid", stored_.tile.bits},
                          {"object", to_source(object, Syntax::xml, {""})}};
    }

private:
    SourcePtr source_;
    StoredObject stored_;
    TilesetPtr tileset_;
};

class WorldDocument final : public TiledDocument {
public:
    WorldDocument(const File& file, WorldSource read) : TiledDocument(file), members_(std::move(read.members)) {
        map() = std::move(read.map);
        for (Finding& finding : read.findings) report(std::move(finding));
        for (File& other : read.dependencies) depend_on(std::move(other));
    }

    std::string kind() const override { return "Tiled world"; }

    Findings check() const override {
        Findings found;
        for (const MapSource& member : members_) std::ranges::move(check_map(member), std::back_inserter(found));
        return found;
    }

    Result<std::vector<EncodedFile>> encode() const override {
        return fail("read-only-format", {file().display()}, "a Tiled world can be read but not saved",
                    "Open one of its maps to edit it.");
    }

private:
    std::vector<MapSource> members_;
};

}  // namespace

DocumentPtr open_tiled(const File& file, std::string bytes, Loader& loader) {
    const auto source = std::make_shared<const SourceFile>(file, std::move(bytes));
    const std::string_view subject = source->subject();
    if (subject == "tileset") return std::make_unique<TilesetDocument>(read_tileset(source, source->root(), loader));
    if (subject == "template") return std::make_unique<TemplateDocument>(source, loader);
    if (subject == "world" && !source->root().is_xml())
        return std::make_unique<WorldDocument>(file, read_world(*source, loader));
    return std::make_unique<MapDocument>(read_map(source, loader));
}

}  // namespace tw::tiled
