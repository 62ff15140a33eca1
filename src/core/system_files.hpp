// What differs between operating systems in replacing a file.
#pragma once

#include <compare>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>

namespace tw::system {

/// The same for every path that leads to one file.
struct FileId {
    std::uint64_t device = 0;
    std::uint64_t number = 0;

    friend auto operator<=>(FileId, FileId) = default;
};

std::optional<FileId> file_id(const std::filesystem::path& path);
/// Whether a plain write would be allowed. If not, `errno` says why.
bool may_write(const std::filesystem::path& path);
/// Gives `fresh` the permissions and the owner of `old`. False if a rename would still lose something that a plain
/// write keeps: the owner, an access list or a second name.
bool inherit_access(const std::filesystem::path& fresh, const std::filesystem::path& old);
/// Keeps other processes that ask for the same folder waiting for as long as the result lives. Gives nothing where
/// there are no locks, or after a wait so long that the holder must be some other kind of program.
std::shared_ptr<void> lock_folder(const std::filesystem::path& folder);

/// Handles those signals that would end the program as it is set up now.
void catch_stop_signals(void (*handler)(int));
/// A file or an empty folder. Safe in a signal handler.
void remove_now(const std::filesystem::path& path);
/// A folder with all that it holds, following no link. On Linux it is safe in a signal handler too.
void remove_tree_now(const std::filesystem::path& path);

}  // namespace tw::system
