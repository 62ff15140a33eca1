#include "documents.hpp"

#include "checks.hpp"
#include "map_document.hpp"
#include "references.hpp"
#include "world_document.hpp"

namespace tw::tiled {

namespace {

class TilesetDocument final : public TiledDocument {
public:
    explicit TilesetDocument(TilesetSource read) : TiledDocument(read.source, false), read_(std::move(read)) {
        map().name = read_.tileset->name;
        map().add_tileset(read_.tileset);
    }

    std::string kind() const override { return "Tiled tileset"; }
    Findings own_check() const override { return check_tileset(read_); }

private:
    TilesetSource read_;
};

class TemplateDocument final : public TiledDocument {
public:
    TemplateDocument(const SourcePtr& source, Loader& loader) : TiledDocument(source, false), source_(source) {
        read_object(source->root().child("object"));
        const Element reference = source->root().child("tileset");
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
    Findings own_check() const override { return check_template(source_, tileset_.get()); }

private:
    SourcePtr source_;
    TilesetPtr tileset_;
};

}  // namespace

DocumentPtr open_tiled(const File& file, std::string bytes, Loader& loader) {
    const auto source = std::make_shared<const SourceFile>(file, std::move(bytes));
    const std::string_view subject = source->subject();
    if (subject == "tileset") return std::make_unique<TilesetDocument>(read_tileset(source, source->root(), loader));
    if (subject == "template") return std::make_unique<TemplateDocument>(source, loader);
    if (subject == "world" && !source->root().is_xml())
        return std::make_unique<WorldDocument>(source, read_world(*source, loader));
    return std::make_unique<MapDocument>(read_map(source, loader));
}

}  // namespace tw::tiled
