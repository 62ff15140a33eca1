#include <tilewright/formats/save.hpp>

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include <tilewright/core/output_file.hpp>
#include <tilewright/core/paths.hpp>

#include "relocation.hpp"

namespace tw {

namespace saving {

namespace {

struct Output {
    std::string path;
    std::string_view bytes;
};

/// The main file takes its name last, so that it never names a companion that is not there yet.
WrittenFiles write_outputs(const std::vector<Output>& outputs) {
    // Each stays open until it is renamed, and a process may hold only so many.
    constexpr std::size_t most_open = 200;
    std::vector<OutputFile> files;
    const auto rename_all_but = [&](std::size_t kept) {
        for (; files.size() > kept; files.pop_back()) require(files.back().commit(Durability::cached));
    };
    WrittenFiles written;
    for (const Output& output : outputs) {
        if (files.size() == most_open) rename_all_but(1);
        OutputFile& file = files.emplace_back(require(OutputFile::create(output.path)));
        require(file.write(output.bytes));
        require(file.flush(Durability::disk));
        written.push_back(output.path);
    }
    rename_all_but(0);
    return written;
}

/// A format may offer another file that an edit once changed, although it is now as it is on the disk.
Result<std::vector<EncodedFile>> changed_files(const Document& document) {
    return document.encode().transform([](std::vector<EncodedFile> files) {
        const auto is_current = [](const EncodedFile& other) { return other.file.read() == other.bytes; };
        files.erase(std::remove_if(files.begin() + 1, files.end(), is_current), files.end());
        return files;
    });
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

/// Whether the output's earlier version quotes the name, or finds the file in the folder that is named after it.
bool belonged_to(const std::optional<std::string>& earlier, const std::string& stem, const std::string& name) {
    return earlier && (name.starts_with(stem + "-tiles/") || earlier->contains('"' + name + '"'));
}

}  // namespace

}  // namespace saving

Result<WrittenFiles> write_together(const std::vector<OutputBytes>& outputs) {
    std::vector<saving::Output> borrowed;
    borrowed.reserve(outputs.size());
    for (const OutputBytes& output : outputs) borrowed.push_back({output.path, output.bytes});
    return attempt([&] { return saving::write_outputs(borrowed); });
}

Result<WrittenFiles> save(const Document& document) { return saving::changed_files(document).and_then(save_encoded); }

Result<WrittenFiles> save_encoded(const std::vector<EncodedFile>& encoded) {
    return attempt([&] {
        std::vector<saving::Output> outputs;
        outputs.reserve(encoded.size());
        for (const EncodedFile& file : encoded) outputs.push_back({saving::writable_path(file.file), file.bytes});
        return saving::write_outputs(outputs);
    });
}

Result<WrittenFiles> save_as(const Document& document, const std::string& path) {
    if (const auto target = File::open(path); target && *target == document.file()) return save(document);
    const auto follow = [&](std::vector<EncodedFile> encoded) { return relocated(document, std::move(encoded), path); };
    return saving::changed_files(document).and_then(follow).and_then([&](std::vector<EncodedFile> encoded) {
        std::vector<Companion> companions;
        for (EncodedFile& other : std::span(encoded).subspan(1))
            companions.push_back({other.file.name(), std::move(other.bytes)});
        return write_with_companions(path, encoded.front().bytes, companions);
    });
}

Result<WrittenFiles> write_with_companions(const std::string& path, std::string_view bytes,
                                           const std::vector<Companion>& companions) {
    return attempt([&] {
        const PathParts parts = split_path(path);
        const auto earlier = companions.empty() ? std::nullopt : saving::bytes_at(path);
        std::set<std::string> taken{fold_case(path)};
        std::vector<saving::Output> outputs{{path, bytes}};
        for (const Companion& companion : companions) {
            const std::string target = parts.folder + companion.name;
            if (!saving::stays_inside(companion.name) || !taken.insert(fold_case(target)).second)
                refuse("unwritable-file", {path},
                       fmt::format("\"{}\" cannot be the name of a file that goes with it", companion.name));
            const auto present = saving::bytes_at(target);
            if (present && *present != companion.bytes && !saving::belonged_to(earlier, parts.stem, companion.name))
                refuse("file-in-the-way", {target}, fmt::format("writing {} would replace this unrelated file", path),
                       "Choose another name or folder for the output, or move this file away.");
            outputs.push_back({target, companion.bytes});
        }
        return saving::write_outputs(outputs);
    });
}

}  // namespace tw
