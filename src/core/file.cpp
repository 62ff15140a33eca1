#include <tilewright/core/file.hpp>

#include <algorithm>
#include <limits>

#include <tilewright/core/limits.hpp>

#include "system_files.hpp"
#include "volume.hpp"

namespace tw {

namespace {

/// macOS keeps each file's attributes in a twin of the same extension, when it writes to a zip or a foreign disk.
bool is_mac_addition(std::string_view name) { return name.starts_with("._") || name == "__MACOSX"; }

void collect_files(const File& folder, int depth, std::vector<File>& files, std::vector<File>& links) {
    for (File& entry : folder.children()) {
        if (!entry.is_folder()) {
            files.push_back(std::move(entry));
            continue;
        }
        if (entry.name().starts_with('.') || depth >= limits::nesting) continue;
        if (const auto on_disk = entry.disk_path(); on_disk && system::is_link(native_path(*on_disk)))
            links.push_back(std::move(entry));
        else
            collect_files(entry, depth + 1, files, links);
    }
}

bool lies_in(const std::string& path, const std::string& folder) {
    return path.starts_with(folder) &&
           (path.size() == folder.size() || folder.ends_with('/') || path[folder.size()] == '/');
}

}  // namespace

File::File(std::shared_ptr<const Volume> volume, std::string path)
    : volume_(std::move(volume)), path_(std::move(path)) {}

Result<File> File::open(std::string_view path) {
    const auto missing = [&] { return fail("missing-file", {std::string(path)}, "no such file or folder"); };
    if (path.empty()) return missing();
    std::error_code error;
    const auto whole = native_path(absolute_path(path));

    // Walk as far as the disk goes; what is left may lie inside a zip.
    auto outer = whole;
    while (outer.has_relative_path() && !exists(outer, error)) outer = outer.parent_path();
    File found(disk_volume(), generic_path(outer));
    if (found.extension() != ".zip" || found.is_folder()) {
        if (outer == whole) return found;
        return missing();
    }

    auto zip = zip_volume(found.path_);
    if (!zip) return std::unexpected(std::move(zip.error()));
    if (auto inside = File(std::move(*zip), "/").find(generic_path(whole.lexically_relative(outer))))
        return std::move(*inside);
    return missing();
}

File File::at(std::string_view path) { return {disk_volume(), absolute_path(path)}; }

File File::in_memory(std::map<std::string, std::string> files) { return {memory_volume(std::move(files)), "/"}; }

File File::seen_through(std::shared_ptr<const Overlay> overlay) const {
    File seen = *this;
    seen.overlay_ = std::move(overlay);
    return seen;
}

File File::at_path(std::string path) const {
    File other(volume_, std::move(path));
    other.overlay_ = overlay_;
    return other;
}

bool File::is_there() const {
    if (!overlay_) return volume_->kind(path_) != Volume::Kind::nothing;
    const std::string name = identity();
    if (const auto laid = overlay_->find(name); laid != overlay_->end()) return laid->second.has_value();
    const auto inside = overlay_->lower_bound(name + '/');
    return volume_->kind(path_) != Volume::Kind::nothing ||
           (inside != overlay_->end() && inside->first.starts_with(name + '/'));
}

File File::child(std::string_view name) const {
    return at_path(std::string(path_).append(is_top() ? "" : "/").append(name));
}

std::optional<File> File::find(std::string_view relative) const {
    std::string text(relative);
    if (text.contains('\0')) return std::nullopt;
    std::ranges::replace(text, '\\', '/');
    const auto path = native_path(text).lexically_normal();
    text = generic_path(path.relative_path());
    const auto parts = split(text, '/');
    if (parts.size() > limits::nesting) return std::nullopt;
    if (!path.has_root_directory()) return find_parts(parts, 0);
    // A path that names no drive stays on this one.
    const auto root = (path.has_root_name() ? path : native_path(path_)).root_path();
    return at_path(generic_path(root)).find_parts(parts, 0);
}

std::optional<File> File::find_parts(const std::vector<std::string_view>& parts, std::size_t next) const {
    if (next == parts.size()) return *this;
    const std::string_view part = parts[next];
    if (part.empty() || part == ".") return find_parts(parts, next + 1);
    if (part == "..") return parent().find_parts(parts, next + 1);

    if (const File exact = child(part); exact.is_there()) {
        const auto listed = volume_ == disk_volume() ? system::name_on_disk(exact.path_) : std::nullopt;
        if (auto found = (listed ? child(*listed) : exact).find_parts(parts, next + 1)) return found;
        if (listed) return std::nullopt;
    }
    for (const std::string& name : volume_->names_like(path_, fold_case(part)))
        if (const File other = child(name); name != part && other.is_there())
            if (auto found = other.find_parts(parts, next + 1)) return found;
    return std::nullopt;
}

File File::parent() const { return at_path(generic_path(native_path(path_).parent_path())); }

bool File::is_top() const { return path_.ends_with('/'); }

bool File::is_folder() const { return volume_->kind(path_) == Volume::Kind::folder; }

File File::resolved() const {
    if (volume_ != disk_volume()) return *this;
    std::error_code error;
    const auto path = system::without_links(native_path(path_), error);
    return error ? *this : at_path(generic_path(path));
}

std::vector<File> File::children() const {
    std::vector<std::string> names = volume_->names_in(path_);
    std::erase_if(names, is_mac_addition);
    std::ranges::sort(names);
    std::vector<File> entries;
    entries.reserve(names.size());
    for (const std::string& name : names) entries.push_back(child(name));
    return entries;
}

std::vector<File> File::files_below() const {
    std::vector<File> files;
    std::vector<File> links;
    collect_files(*this, 0, files, links);
    if (links.empty()) return files;

    std::vector<std::string> listed_folders{resolved().path_};
    for (std::size_t i = 0; i < links.size(); ++i) {
        const File link = links[i];
        std::string place = link.resolved().path_;
        const auto overlaps = [&](const std::string& other) { return lies_in(place, other) || lies_in(other, place); };
        if (std::ranges::any_of(listed_folders, overlaps)) continue;
        listed_folders.push_back(std::move(place));
        collect_files(link, 0, files, links);
    }
    std::ranges::sort(files, {}, [](const File& file) { return native_path(file.path_); });
    return files;
}

std::string File::name() const { return generic_path(native_path(is_top() ? identity() : path_).filename()); }

std::string File::listed_name() const {
    std::string typed = name();
    const std::vector<std::string> alike = volume_->names_like(parent().path_, fold_case(typed));
    return alike.empty() || std::ranges::contains(alike, typed) ? typed : alike.back();
}

std::string File::stem() const { return generic_path(native_path(name()).stem()); }

std::string File::extension() const { return fold_case(generic_path(native_path(name()).extension())); }

std::string File::display() const { return volume_->display(path_); }

std::string File::identity() const { return volume_->identity(path_); }

std::string File::path_from(const File& folder) const {
    return generic_path(native_path(path_).lexically_proximate(native_path(folder.path_)));
}

std::optional<std::string> File::disk_path() const {
    if (volume_ != disk_volume()) return std::nullopt;
    return path_;
}

Result<std::string> File::read() const { return read_start(std::numeric_limits<std::size_t>::max()); }

Result<std::string> File::read_start(std::size_t count) const {
    if (overlay_)
        if (const auto laid = overlay_->find(identity()); laid != overlay_->end() && laid->second)
            return laid->second->substr(0, count);
    return volume_->read(path_, count);
}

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
