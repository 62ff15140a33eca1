#include <tilewright/formats/save.hpp>

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include <tilewright/codec/image_file.hpp>
#include <tilewright/codec/png_chunks.hpp>
#include <tilewright/core/paths.hpp>
#include <tilewright/world/sheet_problems.hpp>

#include "format.hpp"
#include "relocation.hpp"

namespace tw {

namespace saving {

namespace {

using Fate = EncodedFile::Fate;

/// A format may offer another file that an edit once changed, although it is now as it is on the disk.
std::vector<EncodedFile> changed_files(const Document& document) {
    std::vector<EncodedFile> files = require(document.encode());
    // The document may have been read from an earlier state of its files, but it is saved over the real ones.
    for (EncodedFile& encoded : files) encoded.file = encoded.file.seen_through(nullptr);
    const auto is_current = [](const EncodedFile& other) {
        const Result<std::string> present = other.file.read();
        return other.fate == Fate::removed ? !present : present == other.bytes;
    };
    files.erase(std::remove_if(files.begin() + 1, files.end(), is_current), files.end());
    return files;
}

/// What a file was made from is no longer what it holds once the document has been saved. A file that the format
/// reads again for each save may have moved on since, which does no harm.
void expect_as_last_seen(const Document& document, EncodedFile& encoded) {
    const auto seen = document.on_disk().find(encoded.file.identity());
    if (seen == document.on_disk().end()) return;
    if (encoded.file != document.file() && encoded.file.read().transform(digest_of) != seen->second) return;
    encoded.made_from = seen->second;
    if (encoded.fate == Fate::created) encoded.fate = Fate::changed;
}

std::string writable_path(const File& file) {
    if (file.disk_path()) return file.display();
    refuse("read-only-file", {file.display()}, "a file inside a zip cannot be changed",
           "Unpack the zip, or save under another name.");
}

bool stays_inside(std::string_view name) {
    return name.find_first_of(std::string_view(":\\\0", 3)) == std::string_view::npos &&
           std::ranges::none_of(split(name, '/'), [](std::string_view part) { return part.empty() || part == ".."; });
}

Target companion_target(const std::string& path, const std::string& name, Target::MayReplace is_ours) {
    if (!stays_inside(name))
        refuse("unwritable-file", {path}, fmt::format("\"{}\" cannot be the name of a file that goes with it", name));
    return Target::companion(split_path(path).folder + name, path, std::move(is_ours));
}

/// For bytes that are known as `kind` where their name has no say.
Target named_target(const std::string& path, std::string_view bytes, Recognition kind, const SaveOptions& options) {
    const Recognition under_name = recognise(File::at(path), bytes, options.load);
    if (!kind.format) kind = under_name;
    if (under_name.format && under_name.format != kind.format && !options.force)
        refuse("misleading-name", {path},
               "a file of this name, in this place, is expected to be of another format than the output",
               "Choose another name or folder, or add --force.");
    return Target::named(path, [kind, load = options.load](const File& present) {
        if (!kind.format || recognise(present, load) != kind) return false;
        if (!load.rules) return true;
        // With rules any text passes for a character grid, until it is read.
        const Result<DocumentPtr> grid = Loader(load).open(present);
        return grid && !has_errors((*grid)->findings()) && !has_errors((*grid)->check());
    });
}

bool is_our_picture(const File& file) { return file.read().transform(is_sealed).value_or(false); }

}  // namespace

}  // namespace saving

Result<WrittenFiles> save(const Document& document, const SaveOptions& options) {
    return attempt([&] {
        std::vector<EncodedFile> files = saving::changed_files(document);
        for (EncodedFile& file : files) saving::expect_as_last_seen(document, file);
        WrittenFiles written = require(save_encoded(files, options));
        for (const EncodedFile& file : files) document.on_disk()[file.file.identity()] = digest_of(file.bytes);
        return written;
    });
}

Result<WrittenFiles> save_encoded(const std::vector<EncodedFile>& encoded, const SaveOptions& options) {
    using enum EncodedFile::Fate;
    return attempt([&] {
        Outputs outputs(options.force);
        for (const auto& [file, bytes, made_from, fate] : encoded) {
            const std::string path = saving::writable_path(file);
            const std::string named = encoded.front().file.display();
            const Target target =
                fate == created ? Target::created(path, named) : Target::edited(path, named, made_from);
            require(fate == removed ? outputs.remove(target) : outputs.write(target, bytes));
        }
        return require(outputs.commit());
    });
}

Result<WrittenFiles> save_as(const Document& document, const std::string& path, const SaveOptions& options) {
    if (same_file(File::at(path), document.file())) return save(document, options);
    return attempt([&] {
        const File copy = File::at(path);
        std::vector<EncodedFile> files = require(document.encode_copy(copy));
        const bool is_placed = !files.empty();
        if (!is_placed) files = require(relocated(document, saving::changed_files(document), path));
        Outputs outputs(options.force);
        outputs.protect(sources_of(document));
        outputs.protect(options.inputs);
        const std::string& own = files.front().bytes;
        require(outputs.write(saving::named_target(path, own, recognise(document.file(), own, options.load), options),
                              own));

        const auto is_ours = [&](const File& present) {
            const auto seen = document.on_disk().find(present.identity());
            return seen != document.on_disk().end() && present.read().transform(digest_of) == seen->second;
        };
        std::map<std::string, Digest> copies;
        for (const EncodedFile& other : std::span(files).subspan(1)) {
            if (other.fate == EncodedFile::Fate::removed) continue;
            const Target target = saving::companion_target(
                path, is_placed ? other.file.path_from(copy.parent()) : other.file.name(), is_ours);
            require(outputs.write(target, other.bytes));
            copies[absolute_path(target.path)] = digest_of(other.bytes);
        }
        WrittenFiles written = require(outputs.commit());
        for (const auto& [place, digest] : copies) document.on_disk()[place] = digest;
        return written;
    });
}

Result<WrittenFiles> write_with_companions(const std::string& path, std::string_view bytes,
                                           const std::vector<Companion>& companions, const SaveOptions& options) {
    return attempt([&] {
        Outputs outputs(options.force);
        outputs.protect(options.inputs);
        const File nameless = File::in_memory({}).child("output");
        require(
            outputs.write(saving::named_target(path, bytes, recognise(nameless, bytes, options.load), options), bytes));
        // With no earlier version of the output, pictures of ours belong to some other map.
        const Target::MayReplace is_ours = File::open(path) ? saving::is_our_picture : nullptr;
        for (const auto& [name, picture] : companions)
            require(outputs.write(saving::companion_target(path, name, is_ours), sealed(picture)));
        return require(outputs.commit());
    });
}

std::vector<File> sources_of(const Map& map) {
    std::vector<File> sources;
    for (const SheetPtr& sheet : sheets_of(map))
        if (sheet->file()) sources.push_back(*sheet->file());
    for (const TilesetSlot& slot : map.tilesets)
        if (slot.tileset->file) sources.push_back(*slot.tileset->file);
    return sources;
}

std::vector<File> sources_of(const Document& document) {
    std::vector<File> sources = sources_of(document.map());
    sources.append_range(document.dependencies());
    sources.push_back(document.file());
    return sources;
}

Target picture_target(std::string path) {
    Target target = Target::named(
        std::move(path), [](const File& present) { return is_picture(present) && !recognise(present, {}).format; });
    target.durability = Durability::cached;
    return target;
}

Target picture_target(std::string path, std::string named_path) {
    Target target = Target::companion(std::move(path), std::move(named_path), saving::is_our_picture);
    target.durability = Durability::cached;
    return target;
}

}  // namespace tw
