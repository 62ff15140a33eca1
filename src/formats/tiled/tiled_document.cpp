#include "tiled_document.hpp"

#include <algorithm>

#include <tilewright/core/paths.hpp>

#include "../relocation.hpp"
#include "editing/record_writer.hpp"
#include "file_paths.hpp"
#include "record_reader.hpp"
#include "references.hpp"

namespace tw::tiled {

ProjectPtr TiledDocument::project() const {
    if (!project_) project_ = find_project(file().parent(), loader());
    return *project_;
}

std::optional<File> TiledDocument::find_named(std::string_view path) const {
    return path.empty() ? std::nullopt : find_named_file(file(), path, loader().options());
}

Record TiledDocument::template_object(const Draft& draft, std::string_view path) const {
    std::vector<Record> chain;
    File holder = file();
    constexpr std::size_t longest = 8;
    for (std::string next(path); !next.empty();) {
        const std::optional<File> found = find_named_file(holder, next, loader().options());
        if (!found) throw Refusal(missing_file({holder.display()}, "template", next));
        const Record root = draft.at(require(draft.open(*found)));
        if (&root.kind() != &kinds::object_template || !root.first(kinds::object))
            refuse("not-a-map", {found->display()}, "this file is not a Tiled template");
        if (chain.size() == longest) refuse("too-large", {found->display()}, "templates are nested too deeply");
        Record object = *root.first(kinds::object);
        next = object.text("template");
        holder = *found;

        const Tile tile{static_cast<std::uint32_t>(object.number("gid"))};
        if (const Record* link = root.first(kinds::tileset); link && !tile.empty()) {
            const std::optional<File> named = find_named_file(holder, link->text("source"), loader().options());
            for (const auto& [first_id, tileset] : latest().map().tilesets)
                if (named && tileset->file && same_file(*tileset->file, *named))
                    object.set("gid", tile.bits + first_id - static_cast<std::uint32_t>(link->number("firstgid", 1)));
        }
        chain.push_back(tiled::with_paths_changed(object, path_change(holder, file().display())));
    }
    Record object(kinds::object);
    for (; !chain.empty(); chain.pop_back()) object = detached(chain.back(), object);
    return object;
}

Result<std::string> TiledDocument::with_paths_changed(const EncodedFile& encoded, const PathChange& change) const {
    return attempt([&] {
        const SourceFile written(encoded.file, encoded.bytes);
        const Record before = records_of(written, nullptr);
        return write_records(written, pair_by_origin(before, tiled::with_paths_changed(before, change)));
    });
}

Record TiledDocument::read_records() const { return records_of(*source_, nullptr); }

std::vector<EncodedFile> TiledDocument::write(const Revision& revision) const {
    return {{file(), write_records(*source_, revision)}};
}

Record TiledDocument::records_of(const SourceFile& source, const Map* map) const {
    return tiled::read_records(source, {map, [this] { return project(); }});
}

Record detached(const Record& instance, const Record& base) {
    const auto is_shape = [](std::string_view name) { return name == "shape" || name.starts_with("text"); };
    const bool has_shape = instance.field("shape") || instance.field("text");
    const bool has_size = instance.number("width") > 0 && instance.number("height") > 0;
    Record whole = instance;
    whole.unset("template");
    for (const Property& field : base.fields()) {
        const bool is_size = field.name == "width" || field.name == "height";
        const bool is_own =
            is_size ? has_size
                    : instance.field(field.name) && (is_custom(field.name) || instance[field.name] != Value(""));
        if (!is_own && !names_include("id x y template", field.name) && !(has_shape && is_shape(field.name)))
            whole.set(field);
    }
    if (!has_shape)
        for (const Record& point : base.children()) whole.append(point.as_new());
    return whole;
}

}  // namespace tw::tiled
