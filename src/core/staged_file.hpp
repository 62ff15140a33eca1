// One file's change, made ready beside it so that it can take effect, and be taken back, in a moment.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <system_error>
#include <vector>

#include <tilewright/core/output_file.hpp>

#include "litter.hpp"

namespace tw {

[[noreturn]] void refuse_writing(const std::string& name, std::error_code error);
/// With the reason in `errno`.
[[noreturn]] void refuse_writing(const std::string& name);

/// Everything here throws a Refusal if the system will not do it.
class StagedFile {
public:
    /// `place` has no links in it, and `name` is for messages. Until `fill`, the change is to remove the file.
    StagedFile(std::filesystem::path place, std::string name) : place_(std::move(place)), name_(std::move(name)) {}
    StagedFile(const StagedFile&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;
    ~StagedFile();

    const std::filesystem::path& place() const { return place_; }

    void fill(const std::function<void(const ByteSink&)>& produce, Durability durability);
    /// `undoable` keeps the old file until this is destroyed.
    void apply(Litter& litter, bool undoable);
    void undo(Litter& litter) noexcept;

private:
    std::filesystem::path place_;
    std::string name_;
    std::filesystem::path fresh_;
    std::filesystem::path old_;
    bool renames_ = true;  ///< Otherwise the bytes are copied into the old file, which keeps all that goes with it.
    bool applied_ = false;
};

/// The same for a folder and all that it holds. Its memory does not grow with the number of files.
class StagedFolder {
public:
    StagedFolder(std::filesystem::path place, std::string name) : place_(std::move(place)), name_(std::move(name)) {}
    StagedFolder(const StagedFolder&) = delete;
    StagedFolder& operator=(const StagedFolder&) = delete;
    ~StagedFolder();

    void fill(const std::function<void(const FolderSink&)>& produce);
    void apply(Litter& litter);
    void undo(Litter& litter) noexcept;

private:
    std::filesystem::path place_;
    std::string name_;
    std::filesystem::path fresh_;
    std::filesystem::path old_;
    bool applied_ = false;
};

/// For a device or a pipe, which has no old content to lose.
void write_straight(const std::string& path, const std::function<void(const ByteSink&)>& produce);

}  // namespace tw
