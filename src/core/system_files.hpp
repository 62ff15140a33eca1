// What differs between operating systems in finding and replacing a file.
#pragma once

#include <chrono>
#include <compare>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <system_error>

#include <tilewright/core/finding.hpp>

namespace tw::system {

/// The same for every path that leads to one file.
struct FileId {
    std::uint64_t device = 0;
    std::uint64_t number = 0;

    friend auto operator<=>(FileId, FileId) = default;
};

/// What other programs that have a file open still allow. Only Windows lets them forbid anything.
enum class Hold { none, allows_writing, allows_nothing };

inline constexpr std::chrono::milliseconds longest_wait_for_lock{10'000};

// MinGW's standard library knows neither links nor devices, so these three stand in for its functions.
/// A symbolic link, or a junction.
bool is_link(const std::filesystem::path& path);
/// Where an absolute path leads. Its end need not be there yet.
std::filesystem::path without_links(std::filesystem::path path, std::error_code& error);
std::filesystem::file_status status_of(const std::filesystem::path& path);

/// The file's name in the letter case that it was given, where the system finds it in any other too.
std::optional<std::string> name_on_disk(const std::string& path);
/// False if no file can have this path, as it is spelled.
bool allows_path(const std::string& path);

std::optional<FileId> file_id(const std::filesystem::path& path);
/// Whether a plain write would be allowed. If not, `errno` says why.
bool may_write(const std::filesystem::path& path);
/// Gives `fresh` the permissions and the owner of `old`. False if a rename would still lose something that a plain
/// write keeps: the owner, an access list or a second name.
bool inherit_access(const std::filesystem::path& fresh, const std::filesystem::path& old);
/// Keeps other processes that ask for the same folder waiting for as long as the result lives. Gives nothing where
/// there are no locks, or after a wait so long that the holder must be some other kind of program.
std::shared_ptr<void> lock_folder(const std::filesystem::path& folder);
/// Gives other programs, such as a virus scanner, a moment to close the file.
Hold wait_for_release(const std::filesystem::path& path);
/// Renames a file or a folder, replacing a file, with the same patience.
void move_into_place(const std::filesystem::path& from, const std::filesystem::path& to, std::error_code& error);

/// Handles those signals that would end the program as it is set up now.
void catch_stop_signals(void (*handler)(int));
/// A file or an empty folder. Safe in a signal handler.
void remove_now(const std::filesystem::path& path);
/// A folder with all that it holds, following no link. On Linux it is safe in a signal handler too.
void remove_tree_now(const std::filesystem::path& path);

inline std::unexpected<Finding> cannot_start(const std::string& program, std::error_code error) {
    return fail("missing-program", {program}, "cannot start the program: " + error.message());
}

}  // namespace tw::system
