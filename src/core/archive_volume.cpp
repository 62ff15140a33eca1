// Volumes that are a flat list of paths: zips and memory.
#include <algorithm>
#include <atomic>
#include <mutex>
#include <set>

#include <fmt/format.h>
#include <zip.h>

#include <tilewright/core/limits.hpp>
#include <tilewright/core/text.hpp>

#include "volume.hpp"

namespace tw {

namespace {

class ArchiveVolume : public Volume {
public:
    Kind kind(const std::string& path) const override {
        if (entries_.contains(path)) return Kind::file;
        return folders_.contains(path) ? Kind::folder : Kind::nothing;
    }

    std::vector<std::string> names_in(const std::string& folder) const override {
        const auto found = folders_.find(folder);
        std::vector<std::string> names;
        if (found != folders_.end())
            for (const auto& [folded, alike] : found->second) names.append_range(alike);
        return names;
    }

    std::vector<std::string> names_like(const std::string& folder, const std::string& folded) const override {
        const auto found = folders_.find(folder);
        return found == folders_.end() ? std::vector<std::string>{} : names_under(found->second, folded);
    }

protected:
    /// `.` and `..` in a stored name are dropped, so that no entry lies outside the archive. A name that no disk could
    /// hold is left out, since its folders' paths would take memory by the square of its length.
    void add(std::string name, std::size_t index) {
        std::ranges::replace(name, '\\', '/');
        constexpr std::size_t longest_name = 4096;
        if (name.ends_with('/') || name.size() > longest_name || std::ranges::count(name, '/') > limits::nesting)
            return;
        std::string path;
        for (const std::string_view part : split(name, '/')) {
            if (part.empty() || part == "." || part == "..") continue;
            folders_[path.empty() ? "/" : path][fold_case(part)].emplace(part);
            path.append("/").append(part);
        }
        entries_.emplace(std::move(path), index);
    }

    Result<std::size_t> index_of(const std::string& path) const {
        const auto found = entries_.find(path);
        if (found == entries_.end()) return fail("unreadable-file", {display(path)}, "this is a folder, not a file");
        return found->second;
    }

private:
    std::map<std::string, std::size_t> entries_;
    std::map<std::string, FoldedNames> folders_{{"/", {}}};
};

class MemoryVolume final : public ArchiveVolume {
public:
    explicit MemoryVolume(std::map<std::string, std::string> files) {
        static std::atomic<std::uint64_t> made = 0;
        number_ = ++made;
        for (auto& [name, bytes] : files) {
            add(name, contents_.size());
            contents_.push_back(std::move(bytes));
        }
    }

    Result<std::string> read(const std::string& path, std::size_t most) const override {
        return index_of(path).transform([&](std::size_t index) { return contents_[index].substr(0, most); });
    }
    std::string display(const std::string& path) const override { return path == "/" ? "." : path.substr(1); }
    std::string identity(const std::string& path) const override { return fmt::format("memory {}:{}", number_, path); }

private:
    std::vector<std::string> contents_;
    std::uint64_t number_ = 0;
};

class ZipVolume final : public ArchiveVolume {
public:
    ZipVolume(zip_t* archive, std::string disk_path)
        : archive_(archive, zip_discard), disk_path_(std::move(disk_path)) {
        for (zip_int64_t i = 0; i < zip_get_num_entries(archive, 0); ++i)
            if (const char* name = zip_get_name(archive, i, 0)) add(name, i);
    }

    Result<std::string> read(const std::string& path, std::size_t most) const override {
        return attempt([&] {
            const std::size_t index = require(index_of(path));
            const auto damaged = [&](const char* why) {
                refuse("unreadable-file", {display(path)}, fmt::format("cannot unpack the file: {}", why));
            };
            const std::scoped_lock lock(mutex_);
            zip_stat_t facts;
            const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> entry(zip_fopen_index(archive_.get(), index, 0),
                                                                          zip_fclose);
            if (!entry || zip_stat_index(archive_.get(), index, 0, &facts) != 0) damaged(zip_strerror(archive_.get()));

            const std::size_t count = require(readable_bytes(facts.size, most, display(path)));
            std::string bytes(count, '\0');
            if (std::cmp_not_equal(zip_fread(entry.get(), bytes.data(), count), count))
                damaged(zip_file_strerror(entry.get()));
            // The checksum is only tested by a read that meets the end.
            char beyond = 0;
            if (count == facts.size && zip_fread(entry.get(), &beyond, 1) != 0) damaged(zip_file_strerror(entry.get()));
            return bytes;
        });
    }

    std::string display(const std::string& path) const override { return disk_volume()->display(identity(path)); }
    std::string identity(const std::string& path) const override {
        return path == "/" ? disk_path_ : disk_path_ + path;
    }

private:
    std::unique_ptr<zip_t, void (*)(zip_t*)> archive_;
    std::string disk_path_;
    mutable std::mutex mutex_;
};

}  // namespace

Result<std::shared_ptr<const Volume>> zip_volume(const std::string& disk_path) {
    int code = 0;
    if (zip_t* archive = zip_open(disk_path.c_str(), ZIP_RDONLY, &code))
        return std::make_shared<const ZipVolume>(archive, disk_path);
    zip_error_t error;
    zip_error_init_with_code(&error, code);
    const std::string why = zip_error_strerror(&error);
    zip_error_fini(&error);
    return fail("bad-zip", {disk_volume()->display(disk_path)}, fmt::format("cannot open the zip: {}", why));
}

std::shared_ptr<const Volume> memory_volume(std::map<std::string, std::string> files) {
    return std::make_shared<const MemoryVolume>(std::move(files));
}

}  // namespace tw
