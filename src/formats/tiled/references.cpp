#include "references.hpp"

#include <fmt/format.h>

#include <tilewright/codec/image_file.hpp>
#include <tilewright/core/paths.hpp>

#include "built_in.hpp"
#include "packing.hpp"
#include "project.hpp"

namespace tw::tiled {

namespace {

constexpr const char* missing_remedy =
    "Paths count from the file that holds them. Correct the path, or name a folder that has the file with --assets.";

Result<SheetPtr> embedded_sheet(const ImageReference& image, const File& holder) {
    std::optional<std::string> bytes = from_base64(image.element.child("data").content());
    if (!bytes) return fail("bad-image", image.element.place(), "this embedded picture is not base64 text");
    return probe_image(*bytes, holder.display()).transform([&](ImageFacts facts) {
        auto decode = [bytes = std::move(*bytes), name = holder.display()] { return decode_image(bytes, name); };
        return Sheet::make({"embedded picture", facts.size, std::move(decode), std::nullopt, image.color_key});
    });
}

/// Tiled also finds a picture that is named without its extension.
std::optional<File> find_picture(const File& holder, std::string_view name, const LoadOptions& options) {
    for (const char* extension : {"", ".png", ".bmp", ".gif", ".jpeg", ".jpg", ".aseprite", ".ase"})
        if (auto file = find_named_file(holder, std::string(name) + extension, options); file && !file->is_folder())
            return file;
    return std::nullopt;
}

/// Tiled goes by the picture itself, so a senseless size does no harm.
Size stated_size(const Element& element, const char* width, const char* height) {
    return {parse_number<int>(element.text(width)).value_or(0), parse_number<int>(element.text(height)).value_or(0)};
}

}  // namespace

std::optional<File> find_named_file(const File& holder, std::string_view name, const LoadOptions& options) {
    if (name.starts_with("file://")) name.remove_prefix(7);
    if (name == built_in_path || (name.starts_with("qrc") && name.substr(3) == built_in_path))
        return built_in_tileset();
    std::optional<File> found;
    if (name.starts_with("ext:")) {
        name.remove_prefix(4);
        Loader loader(options);
        if (const ProjectPtr project = find_project(holder.parent(), loader))
            found = project->file.parent().find(fmt::format("{}/{}", project->extensions_path, name));
    }
    if (!found) found = holder.parent().find(name);
    if (!found) found = holder.parent().find(trim(name));
    if (!found) found = find_in(options.assets, name);
    if (!found) found = find_in(options.assets, split_path(name).name);
    return found;
}

Finding missing_file(Place place, std::string_view what, std::string_view name) {
    return fail("missing-file", std::move(place), fmt::format("the {} \"{}\" is missing", what, name), missing_remedy)
        .error();
}

std::optional<ImageReference> find_image(const Element& owner) {
    ImageReference image;
    if (owner.is_xml()) {
        const Element element = owner.child("image");
        if (!element.has("source") && !element.child("data")) return std::nullopt;
        image = {element, element.text("source"), stated_size(element, "width", "height"), element.color("trans")};
    } else {
        if (!owner.has("image")) return std::nullopt;
        image = {owner.child("image"), owner.text("image"), stated_size(owner, "imagewidth", "imageheight"),
                 owner.color("transparentcolor")};
    }
    if (image.color_key) image.color_key->a = 255;
    return image;
}

SheetPtr load_sheet(const ImageReference& image, const File& holder, Loader& loader, Size likely_size) {
    Result<SheetPtr> sheet = fail("missing-file", image.element.place(), "no such picture", missing_remedy);
    if (image.name.empty())
        sheet = embedded_sheet(image, holder);
    else if (const std::optional<File> file = find_picture(holder, image.name, loader.options()))
        sheet = loader.sheet(*file, image.color_key);
    if (sheet) return std::move(*sheet);

    // No file backs this size, so it is not trusted far.
    constexpr int most_pixels = 1 << 24;
    Size size = image.size.empty() ? likely_size : image.size;
    size.width = std::clamp(size.width, 1, 1 << 14);
    size.height = std::clamp(size.height, 1, std::min(most_pixels / size.width, 1 << 14));
    return Sheet::stand_in(std::string(image.name), size, std::move(sheet.error()));
}

}  // namespace tw::tiled
