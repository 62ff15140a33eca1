#include <cerrno>
#include <chrono>
#include <cstdio>
#include <mutex>
#include <system_error>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>
#include <tilewright/core/system.hpp>
#include <tilewright/core/text.hpp>

#include "volume.hpp"

namespace tw {

namespace {

class DiskVolume final : public Volume {
public:
    Kind kind(const std::string& path) const override {
        std::error_code error;
        const auto status = std::filesystem::status(native_path(path), error);
        if (is_directory(status)) return Kind::folder;
        // Devices and pipes are no files: a map that names one could otherwise hang its reader.
        return is_regular_file(status) ? Kind::file : Kind::nothing;
    }

    std::vector<std::string> names_in(const std::string& folder) const override {
        std::vector<std::string> names;
        std::error_code error;
        for (const auto& entry : std::filesystem::directory_iterator(native_path(folder), error))
            names.push_back(generic_path(entry.path().filename()));
        return names;
    }

    std::vector<std::string> names_like(const std::string& folder, const std::string& folded) const override {
        const Clock::time_point start = Clock::now();
        std::unique_lock lock(mutex_);
        std::erase_if(listings_, [&](const auto& entry) { return entry.second.expires < start; });
        if (const auto kept = listings_.find(folder); kept != listings_.end())
            return names_under(kept->second.names, folded);
        lock.unlock();

        FoldedNames names;
        for (std::string& name : names_in(folder)) names[fold_case(name)].insert(std::move(name));
        std::vector<std::string> alike = names_under(names, folded);
        if (names.size() < least_names_kept) return alike;
        const Clock::time_point end = Clock::now();
        lock.lock();
        listings_[folder] = {std::move(names), end + (end - start) * listing_lifetime};
        return alike;
    }

    Result<std::string> read(const std::string& path, std::size_t most) const override {
        const auto unreadable = [&](std::error_code error) {
            return fail("unreadable-file", {display(path)}, fmt::format("cannot read the file: {}", error.message()));
        };
        std::error_code error;
        const std::uint64_t size = std::filesystem::file_size(native_path(path), error);
        if (error) return unreadable(error);
        const auto count = readable_bytes(size, most, display(path));
        if (!count) return std::unexpected(count.error());

        const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(system::open_stream(path, "rb"), std::fclose);
        if (!stream) return unreadable({errno, std::generic_category()});
        std::string bytes;
        // With room for the padding that simdjson needs, which would otherwise cost a copy.
        bytes.reserve(*count + 64);
        system::expect_to_fill(bytes.data(), *count);
        bytes.resize(*count);
        bytes.resize(std::fread(bytes.data(), 1, bytes.size(), stream.get()));
        if (std::ferror(stream.get())) return unreadable({errno, std::generic_category()});
        return bytes;
    }

    std::string display(const std::string& path) const override {
        std::error_code error;
        const std::string here = generic_path(std::filesystem::current_path(error));
        if (path == here) return ".";
        return !error && path.starts_with(here + "/") ? path.substr(here.size() + 1) : path;
    }

    std::string identity(const std::string& path) const override { return path; }

private:
    using Clock = std::chrono::steady_clock;

    // A large folder's listing is kept for a multiple of the time that it took. So listing is never more than a small
    // share of any job, and a new file is soon found in another letter case too; in its own it is found at once.
    static constexpr std::size_t least_names_kept = 100;
    static constexpr int listing_lifetime = 20;
    struct Listing {
        FoldedNames names;
        Clock::time_point expires;
    };

    mutable std::mutex mutex_;
    mutable std::map<std::string, Listing> listings_;
};

}  // namespace

std::shared_ptr<const Volume> disk_volume() {
    static const auto disk = std::make_shared<const DiskVolume>();
    return disk;
}

std::vector<std::string> names_under(const FoldedNames& names, const std::string& folded) {
    const auto found = names.find(folded);
    if (found == names.end()) return {};
    return {found->second.begin(), found->second.end()};
}

Result<std::size_t> readable_bytes(std::uint64_t size, std::size_t most, const std::string& display) {
    const std::uint64_t count = std::min<std::uint64_t>(size, most);
    if (count > limits::file_bytes)
        return fail("too-large", {display},
                    fmt::format("the file holds {} MiB; the limit is {}", size >> 20, limits::file_bytes >> 20));
    return static_cast<std::size_t>(count);
}

}  // namespace tw
