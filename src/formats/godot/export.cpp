#include <tilewright/formats/godot.hpp>

#include <fmt/format.h>

#include <tilewright/codec/png_chunks.hpp>
#include <tilewright/core/paths.hpp>
#include <tilewright/formats/project_encoder.hpp>

#include "resource.hpp"
#include "scene_writer.hpp"

namespace tw {

namespace godot {

namespace {

std::optional<File> project_around(File folder) {
    for (; !folder.find("project.godot"); folder = folder.parent())
        if (folder.is_top()) return std::nullopt;
    return folder;
}

class SceneProject final : public ProjectEncoder {
public:
    std::string map_extension() const override { return ".tscn"; }

    std::vector<Companion> add_map(const Map& map, const std::string& name) override {
        std::vector<Companion> files{{"maps/" + name + ".tscn", scene_text(lower_for_godot(map, lowering_), name,
                                                                           tile_sets_, sheets_, lowering_.losses())}};
        files.append_range(sheets_.take_pictures());
        return files;
    }

    std::vector<Companion> add_world(const std::vector<Member>& members, const std::string& name) override {
        NodeTree tree(name, {});
        for (const auto& [member, area] : members)
            tree.add_instance(".", member, member + ".tscn", Lines().set_unless("position", to_vec2(area.origin())));
        return {{"maps/" + name + ".tscn", tree.text()}};
    }

    std::vector<Companion> finish(const std::string& title, const File& folder) override {
        std::vector<Companion> files = tile_sets_.files();
        if (!project_around(folder))
            files.push_back({"project.godot", fmt::format("config_version=5\n\n[application]\n\nconfig/name={}\n\n"
                                                          "[rendering]\n\n"
                                                          "textures/canvas_textures/default_texture_filter=0\n",
                                                          string_literal(title))});
        return files;
    }

    Findings losses(const std::string& file) const override { return lowering_.findings(file); }

private:
    exporting::Lowering lowering_{dialect()};
    exporting::SheetFiles sheets_{lowering_};
    TileSets tile_sets_{sheets_, lowering_.losses(), true};
};

}  // namespace

}  // namespace godot

std::unique_ptr<ProjectEncoder> godot_project_encoder() { return std::make_unique<godot::SceneProject>(); }

Result<std::string> encode_godot_tileset(const Tileset& tileset, std::string_view image_path, Losses& losses) {
    const Tileset::Cutting& cutting = tileset.cutting;
    if (tileset.sheets.size() != 1 || !tileset.composed.empty() || cutting.columns <= 0)
        return fail("unsupported", {}, fmt::format(R"(tileset "{}" is not cut from one sheet)", tileset.name),
                    "A collection of images cannot become a Godot atlas.");
    // Godot needs an animation's frames side by side, and the sheet stays as it is.
    const auto still = std::make_shared<Tileset>(tileset);
    for (auto& [number, details] : still->details)
        if (!std::exchange(details.animation.frames, {}).empty())
            losses.add(Severity::warning, "the animations of tiles are left out", tileset.name);
    godot::Atlas atlas{tileset.name, std::string(image_path), tileset.tile_size, cutting.margin, cutting.spacing};
    for (int number = 0; number < cutting.columns * cutting.rows; ++number)
        atlas.tiles[number] = {number % cutting.columns, number / cutting.columns};
    return attempt([&] {
        return godot::TileSetWriter({.cell = tileset.tile_size}, {{still, {std::move(atlas)}}}, losses).resource_text();
    });
}

Result<Converted> write_godot_scene(const Map& map, const std::string& path, const SaveOptions& options) {
    return attempt([&] {
        const PathParts parts = split_path(path);
        const File folder = File::at(path).parent();
        // Godot loads no picture from outside its project.
        const auto stays = [root = godot::project_around(folder).value_or(folder)](const Sheet& sheet) {
            return exporting::is_on_disk(sheet) && sheet.file()->extension() == ".png" && !sheet.color_key() &&
                   !leads_outside(sheet.file()->path_from(root));
        };
        exporting::Lowering lowering(godot::dialect());
        const exporting::Lowered lowered = godot::lower_for_godot(map, lowering);
        exporting::SheetFiles sheets(path, lowered.map, stays, lowering);
        godot::TileSets tile_sets(sheets, lowering.losses(), false);
        const std::string text = godot::scene_text(lowered, parts.stem, tile_sets, sheets, lowering.losses());

        Outputs outputs(options.force);
        outputs.protect(options.inputs);
        outputs.protect(sources_of(map));
        // A scene is what a game is built in, so one that differs is someone's work.
        require(outputs.write(Target::named(path), text));
        for (const auto& [name, picture] : sheets.take_pictures())
            require(outputs.write(picture_target(parts.folder + name, path), sealed(picture)));
        return Converted{require(outputs.commit()), lowering.findings(path)};
    });
}

}  // namespace tw
