#include <tilewright/tools/convert.hpp>

#include <algorithm>

#include <fmt/core.h>

#include <tilewright/tools/export.hpp>
#include <tilewright/world/shapes.hpp>

namespace tw {

namespace converting {

namespace {

ConvertTarget target_of(const Document& document, const std::string& path, const ConvertOptions& options) {
    if (options.target) return *options.target;
    const std::string name = fold_case(path.substr(path.find_last_of("/\\") + 1));
    const std::string extension = name.substr(std::min(name.rfind('.'), name.size()));
    const std::string own = document.file().extension();
    if (extension == own || (own == ".tmj" && extension == ".json")) return ConvertTarget::same;
    if (extension == ".tmx" || extension == ".tmj" || extension == ".json") return ConvertTarget::tiled;
    if (extension == ".txt") return options.load.rules ? ConvertTarget::character_grid : ConvertTarget::digit_map;
    refuse("unknown-format", {path},
           fmt::format("this kind of file ({}) cannot be written with that extension", document.kind()),
           fmt::format("Use .tmx, .tmj, .txt{}. For a picture, use `tilewright render`.",
                       document.abilities().save ? " or its own, " + own : ""));
}

bool has_errors(const Document& document) {
    return std::ranges::count(document.findings(), Severity::error, &Finding::severity) > 0;
}

Converted copy_of(const Document& document, const std::string& path, const LoadOptions& load) {
    Converted result{require(save_as(document, path))};
    if (has_errors(document) || !File::open(path)) return result;
    if (const auto copy = open_document(path, load); !copy || has_errors(**copy))
        result.losses.push_back({Severity::warning,
                                 "files-left-behind",
                                 {path},
                                 "the copy does not find all of its tilesets or art from where it lies",
                                 "Copy them too, or keep it beside the original."});
    return result;
}

}  // namespace

}  // namespace converting

Result<Converted> convert(const Document& document, const std::string& path, const ConvertOptions& options) {
    return attempt([&] {
        const ConvertTarget target = converting::target_of(document, path, options);
        if (target != ConvertTarget::character_grid && (options.layer || options.room))
            refuse("usage", {}, "a layer or a room is picked only for a character grid");
        if (target == ConvertTarget::same) return converting::copy_of(document, path, options.load);
        refuse("unknown-format", {path}, "only the file's own format can be written so far");
    });
}

}  // namespace tw
