#include "staged_file.hpp"

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <memory>
#include <random>

#include <fmt/format.h>

#include <tilewright/core/paths.hpp>
#include <tilewright/core/system.hpp>

#include "system_files.hpp"

namespace tw {

namespace {

using OwnedStream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

OwnedStream open_for_writing(const std::string& path, const char* mode, const std::string& name) {
    OwnedStream stream(system::open_stream(path, mode), std::fclose);
    if (!stream) refuse_writing(name);
    return stream;
}

void pour(OwnedStream stream, const std::function<void(const ByteSink&)>& produce, Durability durability,
          const std::string& name) {
    produce([&](std::string_view bytes) {
        return attempt([&] {
            if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), stream.get()) != bytes.size())
                refuse_writing(name);
        });
    });
    if (std::fflush(stream.get()) != 0 || (durability == Durability::disk && !system::sync_stream(stream.get())) ||
        std::fclose(stream.release()) != 0)
        refuse_writing(name);
}

std::filesystem::path unused_name_beside(const std::filesystem::path& place) {
    thread_local std::random_device random;
    return place.parent_path() / fmt::format(".tilewright-{:08x}{:08x}.tmp", random(), random());
}

/// Unlike `copy_file`, it leaves the permissions of `to` alone, which only its owner could set.
std::error_code copy_content(const std::filesystem::path& from, const std::filesystem::path& to) {
    std::ifstream in(from, std::ios::binary);
    if (!in) return {errno, std::generic_category()};
    std::ofstream out(to, std::ios::binary);
    if (in.peek() != EOF) out << in.rdbuf();
    out.close();
    if (out && in.peek() == EOF) return {};
    return {errno != 0 ? errno : EIO, std::generic_category()};
}

}  // namespace

void refuse_writing(const std::string& name, std::error_code error) {
    refuse("unwritable-file", {name}, fmt::format("cannot write the file: {}", error.message()));
}

void refuse_writing(const std::string& name) { refuse_writing(name, {errno, std::generic_category()}); }

void write_straight(const std::string& path, const std::function<void(const ByteSink&)>& produce) {
    pour(open_for_writing(path, "wb", path), produce, Durability::cached, path);
}

StagedFile::~StagedFile() {
    Litter litter;
    litter.remove(fresh_);
    litter.remove(old_);
}

void StagedFile::fill(const std::function<void(const ByteSink&)>& produce, Durability durability) {
    OwnedStream stream = [&] {
        Litter litter;
        const std::filesystem::path name = unused_name_beside(place_);
        OwnedStream opened = open_for_writing(generic_path(name), "wbx", name_);
        litter.add(fresh_ = name);
        return opened;
    }();
    renames_ = system::inherit_access(fresh_, place_);
    pour(std::move(stream), produce, durability, name_);
}

void StagedFile::apply(Litter& litter, bool undoable) {
    if (const system::Hold hold = system::wait_for_release(place_); hold != system::Hold::none) {
        if (hold == system::Hold::allows_nothing || fresh_.empty())
            refuse("unwritable-file", {name_}, "another program has the file open", "Close it there, and try again.");
        renames_ = false;
    }
    std::error_code error;
    if ((undoable || !renames_) && exists(place_, error)) {
        litter.add(old_ = unused_name_beside(place_));
        if (renames_) create_hard_link(place_, old_, error);
        if (!renames_ || error) copy_file(place_, old_, error);
        if (error) refuse_writing(name_, error);
    }
    if (fresh_.empty()) {
        std::filesystem::remove(place_, error);
    } else if (renames_) {
        system::move_into_place(fresh_, place_, error);
        if (!error) litter.forget(fresh_);
    } else {
        applied_ = true;
        error = copy_content(fresh_, place_);
    }
    if (error) refuse_writing(name_, error);
    applied_ = true;
}

void StagedFile::undo(Litter& litter) noexcept {
    if (!applied_) return;
    std::error_code error;
    if (old_.empty())
        std::filesystem::remove(place_, error);
    else if (renames_)
        system::move_into_place(old_, place_, error);
    else
        error = copy_content(old_, place_);
    // It is then the only copy of the old file.
    if (error) litter.forget(old_);
}

StagedFolder::~StagedFolder() {
    Litter litter;
    litter.remove(fresh_);
    litter.remove(old_);
}

void StagedFolder::fill(const std::function<void(const FolderSink&)>& produce) {
    {
        Litter litter;
        std::error_code error;
        const std::filesystem::path name = unused_name_beside(place_);
        if (!create_directory(name, error)) refuse_writing(name_, error);
        litter.add_tree(fresh_ = name);
    }
    const std::string folder = generic_path(fresh_) + '/';
    const auto open = [&](const std::string& path) {
        const Litter no_sweep_meanwhile;
        if (OwnedStream stream{system::open_stream(path, "wbx"), std::fclose}) return stream;
        std::error_code error;
        create_directories(native_path(path).parent_path(), error);
        return open_for_writing(path, "wbx", name_);
    };
    produce([&](const std::string& name, std::string_view bytes) {
        return attempt([&] {
            OwnedStream stream = open(folder + name);
            static_cast<void>(std::setvbuf(stream.get(), nullptr, _IONBF, 0));
            pour(std::move(stream), [&](const ByteSink& sink) { require(sink(bytes)); }, Durability::cached, name_);
        });
    });
}

void StagedFolder::apply(Litter& litter) {
    std::error_code error;
    if (exists(place_, error)) {
        std::filesystem::permissions(fresh_, status(place_, error).permissions(), error);
        const std::filesystem::path name = unused_name_beside(place_);
        system::move_into_place(place_, name, error);
        if (error) refuse_writing(name_, error);
        litter.add_tree(old_ = name);
    }
    system::move_into_place(fresh_, place_, error);
    if (error) refuse_writing(name_, error);
    applied_ = true;
}

void StagedFolder::undo(Litter& litter) noexcept {
    std::error_code error;
    if (applied_) system::move_into_place(place_, fresh_, error);
    if (!old_.empty()) system::move_into_place(old_, place_, error);
    if (error) litter.forget(old_);
}

}  // namespace tw
