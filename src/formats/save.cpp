#include <tilewright/formats/save.hpp>

#include <algorithm>

#include <fmt/core.h>

#include <tilewright/core/output_file.hpp>

namespace tw {

namespace saving {

namespace {

struct Output {
    std::string path;
    std::string_view bytes;
};

WrittenFiles write_together(const std::vector<Output>& outputs) {
    std::vector<OutputFile> files;
    WrittenFiles written;
    for (const Output& output : outputs) {
        OutputFile& file = files.emplace_back(require(OutputFile::create(output.path)));
        require(file.write(output.bytes));
        written.push_back(output.path);
    }
    // The main file comes last, so that it never names a companion that is not there yet.
    for (std::size_t i = files.size(); i-- > 0;) require(files[i].commit(Durability::disk));
    return written;
}

std::string writable_path(const File& file) {
    if (auto path = file.disk_path()) return std::move(*path);
    refuse("read-only-file", {file.display()}, "a file inside a zip cannot be changed",
           "Unpack the zip, or save under another name.");
}

std::optional<std::string> bytes_at(const std::string& path) {
    const auto bytes = File::open(path).and_then([](const File& file) { return file.read(); });
    return bytes ? std::optional(*bytes) : std::nullopt;
}

bool stays_inside(std::string_view name) {
    return name.find_first_of(std::string_view(":\\\0", 3)) == std::string_view::npos &&
           std::ranges::none_of(split(name, '/'), [](std::string_view part) { return part.empty() || part == ".."; });
}

/// Whether the text holds the name as a whole quoted string.
bool names(std::string_view text, const std::string& name) {
    return text.find('"' + name + '"') != std::string_view::npos;
}

}  // namespace

}  // namespace saving

Result<WrittenFiles> save(const Document& document) {
    return attempt([&] {
        const std::vector<EncodedFile> encoded = require(document.encode());
        std::vector<saving::Output> outputs;
        outputs.reserve(encoded.size());
        for (const EncodedFile& file : encoded) outputs.push_back({saving::writable_path(file.file), file.bytes});
        return saving::write_together(outputs);
    });
}

Result<WrittenFiles> save_as(const Document& document, const std::string& path) {
    if (const auto target = File::open(path); target && *target == document.file()) return save(document);
    return document.encode().and_then([&](std::vector<EncodedFile> encoded) {
        std::vector<Companion> companions;
        for (EncodedFile& other : std::span(encoded).subspan(1))
            companions.push_back({other.file.name(), std::move(other.bytes)});
        return write_with_companions(path, encoded.front().bytes, companions);
    });
}

Result<WrittenFiles> write_with_companions(const std::string& path, std::string_view bytes,
                                           const std::vector<Companion>& companions) {
    return attempt([&] {
        const std::string folder = path.substr(0, path.find_last_of("/\\") + 1);
        const std::string earlier = companions.empty() ? "" : saving::bytes_at(path).value_or("");
        std::vector<saving::Output> outputs{{path, bytes}};
        for (const Companion& companion : companions) {
            const std::string target = folder + companion.name;
            const auto taken = [&](const saving::Output& output) { return same_name(output.path, target); };
            if (!saving::stays_inside(companion.name) || std::ranges::any_of(outputs, taken))
                refuse("unwritable-file", {path},
                       fmt::format("\"{}\" cannot be the name of a file that goes with it", companion.name));
            const auto present = saving::bytes_at(target);
            if (present && *present != companion.bytes && !saving::names(earlier, companion.name))
                refuse("file-in-the-way", {target}, fmt::format("writing {} would replace this unrelated file", path),
                       "Choose another name or folder for the output, or move this file away.");
            outputs.push_back({target, companion.bytes});
        }
        return saving::write_together(outputs);
    });
}

}  // namespace tw
