#include <tilewright/core/file.hpp>

#include <algorithm>
#include <limits>

#include <tilewright/core/limits.hpp>

#include "volume.hpp"

namespace tw {

namespace {

void collect_files(const File& folder, int depth, std::vector<File>& files) {
    for (File& entry : folder.children()) {
        if (!entry.is_folder()) {
            files.push_back(std::move(entry));
            continue;
        }
        std::error_code error;
        const auto on_disk = entry.disk_path();
        const bool linked = on_disk && std::filesystem::is_symlink(native_path(*on_disk), error);
        if (!linked && !entry.name().starts_with('.') && depth < limits::nesting)
            collect_files(entry, depth + 1, files);
    }
}

}  // namespace

File::File(std::shared_ptr<const Volume> volume, std::string path)
    : volume_(std::move(volume)), path_(std::move(path)) {}

Result<File> File::open(std::string_view path) {
    const auto missing = [&] { return fail("missing-file", {std::string(path)}, "no such file or folder"); };
    std::error_code error;
    const auto whole = std::filesystem::absolute(native_path(path), error);
    if (error) return missing();

    // Walk as far as the disk goes; what is left may lie inside a zip.
    auto outer = whole;
    while (outer.has_relative_path() && !exists(outer, error)) outer = outer.parent_path();
    // Folders are resolved so that `..` means what it does to the system. A linked file keeps its own name.
    outer =
        is_directory(outer, error) ? canonical(outer, error) : canonical(outer.parent_path(), error) / outer.filename();
    if (error) return missing();
    File found(disk_volume(), generic_path(outer));
    const bool whole_exists = exists(whole, error);
    if (found.extension() != ".zip" || found.is_folder()) {
        if (whole_exists) return found;
        return missing();
    }

    auto zip = zip_volume(found.path_);
    if (!zip) return std::unexpected(std::move(zip.error()));
    std::filesystem::path inner;
    for (auto rest = whole; !exists(rest, error); rest = rest.parent_path()) inner = rest.filename() / inner;
    if (auto inside = File(std::move(*zip), "/").find(generic_path(inner))) return std::move(*inside);
    return missing();
}

File File::in_memory(std::map<std::string, std::string> files) { return {memory_volume(std::move(files)), "/"}; }

File File::child(std::string_view name) const {
    return {volume_, std::string(path_).append(is_top() ? "" : "/").append(name)};
}

std::optional<File> File::find(std::string_view relative) const {
    std::string text(relative);
    if (text.contains('\0')) return std::nullopt;
    std::ranges::replace(text, '\\', '/');
    const auto path = native_path(text).lexically_normal();
    text = generic_path(path.relative_path());
    const auto parts = split(text, '/');
    if (parts.size() > limits::nesting) return std::nullopt;
    if (path.has_root_directory()) return File(volume_, generic_path(path.root_path())).find_parts(parts, 0);
    return find_parts(parts, 0);
}

std::optional<File> File::find_parts(const std::vector<std::string_view>& parts, std::size_t next) const {
    if (next == parts.size()) return *this;
    const std::string_view part = parts[next];
    if (part.empty() || part == ".") return find_parts(parts, next + 1);
    if (part == "..") return parent().find_parts(parts, next + 1);

    if (const File exact = child(part); volume_->kind(exact.path_) != Volume::Kind::nothing)
        if (auto found = exact.find_parts(parts, next + 1)) return found;
    const std::string folded = fold_case(part);
    std::vector<std::string> names = volume_->names_in(path_);
    std::erase_if(names, [&](const std::string& name) { return name == part || fold_case(name) != folded; });
    std::ranges::sort(names);
    for (const std::string& name : names)
        if (const File other = child(name); volume_->kind(other.path_) != Volume::Kind::nothing)
            if (auto found = other.find_parts(parts, next + 1)) return found;
    return std::nullopt;
}

File File::parent() const { return {volume_, generic_path(native_path(path_).parent_path())}; }

bool File::is_top() const { return path_.ends_with('/'); }

bool File::is_folder() const { return volume_->kind(path_) == Volume::Kind::folder; }

std::vector<File> File::children() const {
    std::vector<std::string> names = volume_->names_in(path_);
    std::ranges::sort(names);
    std::vector<File> entries;
    entries.reserve(names.size());
    for (const std::string& name : names) entries.push_back(child(name));
    return entries;
}

std::vector<File> File::files_below() const {
    std::vector<File> files;
    collect_files(*this, 0, files);
    return files;
}

std::string File::name() const { return generic_path(native_path(is_top() ? identity() : path_).filename()); }

std::string File::stem() const { return generic_path(native_path(name()).stem()); }

std::string File::extension() const { return fold_case(generic_path(native_path(name()).extension())); }

std::string File::display() const { return volume_->display(path_); }

std::string File::identity() const { return volume_->identity(path_); }

std::string File::path_from(const File& folder) const {
    return generic_path(native_path(path_).lexically_relative(native_path(folder.path_)));
}

std::optional<std::string> File::disk_path() const {
    if (volume_ != disk_volume()) return std::nullopt;
    return path_;
}

Result<std::string> File::read() const { return read_start(std::numeric_limits<std::size_t>::max()); }

Result<std::string> File::read_start(std::size_t count) const { return volume_->read(path_, count); }

Result<Text> File::read_text() const {
    return read().and_then([&](std::string bytes) { return decode_text(std::move(bytes), display()); });
}

bool same_file(const File& a, const File& b) {
    const auto first = a.disk_path();
    const auto second = b.disk_path();
    std::error_code error;
    return first && second ? equivalent(native_path(*first), native_path(*second), error)
                           : a.identity() == b.identity();
}

std::optional<File> find_in(const std::vector<File>& roots, std::string_view relative) {
    for (const File& root : roots)
        if (auto found = root.find(relative)) return found;
    return std::nullopt;
}

}  // namespace tw
