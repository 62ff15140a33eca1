#include "references.hpp"

#include <fmt/format.h>

#include <tilewright/codec/image_file.hpp>
#include <tilewright/core/paths.hpp>

#include "packing.hpp"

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

}  // namespace

std::optional<File> find_named_file(const File& holder, std::string_view name, const LoadOptions& options) {
    if (name.starts_with("file://")) name.remove_prefix(7);
    std::optional<File> found = holder.parent().find(name);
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
        image = {element,
                 element.text("source"),
                 {element.integer("width"), element.integer("height")},
                 element.color("trans")};
    } else {
        if (!owner.has("image")) return std::nullopt;
        image = {owner.child("image"),
                 owner.text("image"),
                 {owner.integer("imagewidth"), owner.integer("imageheight")},
                 owner.color("transparentcolor")};
    }
    if (image.color_key) image.color_key->a = 255;
    return image;
}

SheetPtr load_sheet(const ImageReference& image, const File& holder, Loader& loader, Size likely_size) {
    Result<SheetPtr> sheet = fail("missing-file", image.element.place(), "no such picture", missing_remedy);
    if (image.name.empty())
        sheet = embedded_sheet(image, holder);
    else if (const std::optional<File> file = find_named_file(holder, image.name, loader.options()))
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
