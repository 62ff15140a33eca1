#include <tilewright/formats/loader.hpp>

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <mutex>

#include <fmt/format.h>

#include <tilewright/codec/image_file.hpp>
#include <tilewright/core/limits.hpp>
#include <tilewright/world/sheet_problems.hpp>

#include "budget.hpp"
#include "format.hpp"

namespace tw {

namespace {

constexpr std::size_t probe_bytes = 8192;

/// Those that can tell their files for certain come first.
const auto& all_formats() {
    static const std::array formats{celeste_format(), rpgmaker_format(), pico8_format(),    ldtk_format(),
                                    tiled_format(),   godot_format(),    movingai_format(), digit_map_format()};
    return formats;
}

/// Hidden files, other people's packages, and what editors and version control leave behind are no part of a project.
bool is_stray(const File& file, const File& project) {
    const std::string way = '/' + fold_case(file.path_from(project));
    if (way.contains("/backups/") || way.contains("/node_modules/")) return true;
    constexpr std::array<std::string_view, 8> leftovers{".bak", ".backup", ".old", ".orig",
                                                        ".rej", ".swp",    ".tmp", ".saving"};
    const std::string name = file.name();
    if (name.starts_with('.') || name.starts_with('#') || name.ends_with('~') ||
        std::ranges::contains(leftovers, file.extension()))
        return true;
    // A link that leads nowhere, or a pipe.
    return !file.parent().find(name);
}

std::size_t count_faults(const Result<DocumentPtr>& opened) {
    if (!opened) return std::numeric_limits<std::size_t>::max();
    return (*opened)->findings().size() + std::ranges::count_if(sheets_of((*opened)->map()), &Sheet::is_stand_in);
}

}  // namespace

Recognition recognise(const File& file, std::string_view bytes, const LoadOptions& options) {
    Result<Text> start = decode_text(std::string(bytes.substr(0, probe_bytes)), {});
    // The cut may have split a pair of UTF-16 units.
    if (!start) start = decode_text(std::string(bytes.substr(0, probe_bytes - 2)), {});
    const Probe probe{file, file.extension(), start ? std::string_view(start->utf8) : bytes.substr(0, probe_bytes),
                      options};
    for (const Format& format : all_formats())
        if (const Recognised kind = format.recognise(probe); kind != Recognised::no) return {&format, kind};
    return {};
}

Recognition recognise(const File& file, const LoadOptions& options) {
    const Result<std::string> start = file.read_start(probe_bytes);
    return recognise(file, start ? *start : std::string_view{}, options);
}

struct Loader::Memory {
    std::mutex mutex;
    std::map<std::string, std::shared_ptr<const void>> things;

    std::shared_ptr<const void> remember(const std::string& key,
                                         const std::function<std::shared_ptr<const void>()>& make) {
        std::unique_lock lock(mutex);
        if (const auto found = things.find(key); found != things.end()) return found->second;
        // Made outside the lock, since `make` may ask for more. If two threads race, both get the first one's result.
        lock.unlock();
        auto made = make();
        lock.lock();
        return things.emplace(key, std::move(made)).first->second;
    }
};

Loader::Loader(LoadOptions options)
    : options_(std::move(options)), memory_(std::make_shared<Memory>()), sheets_(std::make_shared<Memory>()) {}

Loader Loader::afresh() const {
    Loader other(options_);
    other.sheets_ = sheets_;
    return other;
}

Result<DocumentPtr> Loader::open_as_spelled(const File& file, std::string bytes) {
    if (bytes.empty()) return fail("not-a-map", {file.display()}, "the file is empty");
    const Format* format = recognise(file, bytes, options_).format;
    if (!format) {
        // It may well be a map, in an encoding that hides what it is.
        if (const Result<Text> text = decode_text(std::move(bytes), file.display()); !text)
            return std::unexpected(text.error());
        return fail("not-a-map", {file.display()}, "this is not a kind of file that Tilewright reads",
                    "It reads Celeste, RPG Maker, PICO-8, Tiled, LDtk and Moving AI maps, and digit maps.\n"
                    "A character grid needs --rules.");
    }
    Result<DocumentPtr> opened = attempt([&] {
        const Digest as_read = digest_of(bytes);
        DocumentPtr document = format->open(file, std::move(bytes), *this);
        document->on_disk()[file.identity()] = as_read;
        if (document->has_map()) require_modest_stand_ins(document->map(), file);
        document->finish_opening(*this);
        return document;
    });
    if (!opened && opened.error().place.file.empty()) opened.error().place.file = file.display();
    return opened;
}

Result<DocumentPtr> Loader::open(const File& file) {
    if (file.is_folder())
        return fail("not-a-map", {file.display()},
                    open_project(file).maps.empty() ? "there are no maps in here that Tilewright reads"
                                                    : "this is a folder or a zip: name one of the maps in it");
    return file.read().and_then([&](std::string bytes) { return open(file, std::move(bytes)); });
}

Result<DocumentPtr> Loader::open(const File& file, std::string bytes) {
    const File real_folder = file.parent().resolved();
    if (real_folder == file.parent()) return open_as_spelled(file, std::move(bytes));
    // A link may bring a folder into a project, or be a shortcut to a folder of one.
    Result<DocumentPtr> spelled = open_as_spelled(file, bytes);
    if (count_faults(spelled) == 0) return spelled;
    Result<DocumentPtr> real = open_as_spelled(real_folder.child(file.name()), std::move(bytes));
    return std::move(count_faults(real) < count_faults(spelled) ? real : spelled);
}

Project Loader::open_project(const File& folder) const {
    std::map<const Format*, std::vector<Project::Entry>> families;
    for (File& file : folder.files_below()) {
        const auto [format, kind] = recognise(file, options_);
        if (kind != Recognised::map || is_stray(file, folder)) continue;
        std::string title = file.path_from(folder);
        families[format].push_back({std::move(file), std::move(title)});
    }
    Project project{folder.name(), folder, {}};
    for (auto& [format, maps] : families) {
        if (format->arrange) format->arrange(maps);
        project.maps.append_range(maps);
    }
    return project;
}

std::vector<File> Loader::recognised_files(const File& folder) const {
    std::vector<File> files = folder.files_below();
    std::erase_if(files, [&](const File& file) { return !recognise(file, options_).format || is_stray(file, folder); });
    return files;
}

Result<SheetPtr> Loader::sheet(const File& file, std::optional<Color> color_key) {
    return *shared<Result<SheetPtr>>(file.identity() + (color_key ? '\0' + to_hex(*color_key) : ""), [&] {
        return attempt([&] {
            std::string bytes = require(file.read());
            const Size size = require(probe_image(bytes, file.display())).size;
            return Sheet::make({.name = file.name(),
                                .size = size,
                                .file = file,
                                .color_key = color_key,
                                .decode_top = top_decoder(std::move(bytes), file.display())});
        });
    });
}

std::shared_ptr<const void> Loader::remember(const std::string& key,
                                             const std::function<std::shared_ptr<const void>()>& make) {
    return (key.starts_with(typeid(Result<SheetPtr>).name()) ? sheets_ : memory_)->remember(key, make);
}

std::span<const std::string_view> unmistakable_endings() {
    static constexpr std::array<std::string_view, 13> endings{".tmx",  ".tmj",    ".tsj",     ".tx",     ".tj",
                                                              ".ldtk", ".ldtkl",  ".rvdata2", ".rvdata", ".rxdata",
                                                              ".p8",   ".p8.png", ".p8.rom"};
    return endings;
}

Result<std::vector<EncodedFile>> blank_map_files(const BlankMap& wanted, Loader& loader) {
    return attempt([&] {
        if (wanted.size.empty() || std::max(wanted.size.width, wanted.size.height) > limits::cell_coordinate ||
            wanted.size.area() > limits::map_cells)
            refuse("too-large", {},
                   fmt::format("a map has 1 to {} cells, and {} a side", limits::map_cells, limits::cell_coordinate));
        for (const Format& format : all_formats())
            if (auto files = format.blank ? format.blank(wanted, loader) : std::vector<EncodedFile>{}; !files.empty())
                return files;
        return std::vector<EncodedFile>{};
    });
}

Result<DocumentPtr> open_document(std::string_view path, LoadOptions options) {
    return File::open(path).and_then([&](const File& file) { return Loader(std::move(options)).open(file); });
}

Result<> expect_map(const Document& document, std::string remedy) {
    if (document.has_map()) return {};
    if (document.lacks_parts() && !document.findings().empty()) return std::unexpected(document.findings().front());
    return fail("not-a-map", {document.file().display()}, "this file (" + document.kind() + ") holds no map",
                std::move(remedy));
}

Result<Map> load_map(std::string_view path, LoadOptions options) {
    return attempt([&] {
        const DocumentPtr document = require(open_document(path, std::move(options)));
        require(expect_map(*document));
        for (const Finding& finding : document->findings())
            if (finding.severity == Severity::error) throw Refusal(finding);
        return std::move(*document).take_map();
    });
}

}  // namespace tw
