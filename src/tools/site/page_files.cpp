#include "page_files.hpp"

#include <vector>

#include <fmt/format.h>

#include <tilewright/core/digest.hpp>

namespace tw::site {

namespace {

struct PageFile {
    std::string_view name;
    std::string_view text;
};

std::string seal_of(std::string_view name, std::string_view text) {
    const std::string words = fmt::format("Written by Tilewright: {:016x}", digest_of(text).crc);
    return name.ends_with(".html") ? "<!-- " + words + " -->\n" : "/* " + words + " */\n";
}

bool is_as_written(const File& file) {
    const std::string text = file.read().value_or("");
    const std::size_t seal_size = seal_of(file.name(), {}).size();
    return text.size() >= seal_size &&
           text.ends_with(seal_of(file.name(), std::string_view(text).substr(0, text.size() - seal_size)));
}

}  // namespace

void write_page_file(Outputs& outputs, const std::string& folder, std::string_view name, std::string_view text) {
    Target target = Target::companion(fmt::format("{}/{}", folder, name), folder, is_as_written);
    target.durability = Durability::cached;
    const std::string lines = fmt::format("{}{}", text, text.ends_with('\n') ? "" : "\n");
    require(outputs.write(target, lines + seal_of(name, lines)));
}

void write_page_files(Outputs& outputs, const std::string& folder) {
    const std::vector<PageFile> files{
#include <page_files.inc>
    };
    if (files.empty())
        refuse("unsupported", {}, "this build of Tilewright lacks Leaflet, which a site needs",
               "Install libjs-leaflet, and build again.");
    for (const auto& [name, text] : files) write_page_file(outputs, folder, name, text);
}

}  // namespace tw::site
