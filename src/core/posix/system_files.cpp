#include "../system_files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <string>
#include <string_view>
#include <thread>

#include <tilewright/core/limits.hpp>

#ifdef __linux__
#include <dirent.h>
#include <sys/xattr.h>
#endif

namespace tw::system {

namespace {

#ifdef __linux__
/// Allocates nothing, unlike `opendir`.
void remove_tree_at(int parent, const char* name) {
    if (unlinkat(parent, name, 0) == 0) return;
    const int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (folder < 0) return;
    alignas(dirent64) std::array<char, 2048> entries{};
    for (ssize_t size = 0; (size = getdents64(folder, entries.data(), entries.size())) > 0;)
        for (ssize_t at = 0; at < size;) {
            const auto* entry = reinterpret_cast<const dirent64*>(&entries[at]);
            if (const std::string_view child = entry->d_name; child != "." && child != "..")
                remove_tree_at(folder, entry->d_name);
            at += entry->d_reclen;
        }
    close(folder);
    unlinkat(parent, name, AT_REMOVEDIR);
}
#endif

}  // namespace

bool is_link(const std::filesystem::path& path) {
    std::error_code error;
    return is_symlink(path, error);
}

std::filesystem::path without_links(std::filesystem::path path, std::error_code& error) {
    for (int depth = 0; depth < limits::nesting && is_link(path); ++depth)
        path = path.parent_path() / read_symlink(path, error);
    return weakly_canonical(path, error);
}

std::filesystem::file_status status_of(const std::filesystem::path& path) {
    std::error_code error;
    return status(path, error);
}

std::optional<std::string> name_on_disk(const std::string& /*path*/) { return std::nullopt; }

bool allows_path(const std::string& /*path*/) { return true; }

std::optional<FileId> file_id(const std::filesystem::path& path) {
    struct stat facts{};
    if (stat(path.c_str(), &facts) != 0) return std::nullopt;
    return FileId{static_cast<std::uint64_t>(facts.st_dev), static_cast<std::uint64_t>(facts.st_ino)};
}

bool may_write(const std::filesystem::path& path) { return faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) == 0; }

bool inherit_access(const std::filesystem::path& fresh, const std::filesystem::path& old) {
    struct stat before{};
    struct stat now{};
    if (stat(old.c_str(), &before) != 0 || stat(fresh.c_str(), &now) != 0) return true;
    // Some file systems have no permissions to set, and that is no reason to refuse the save.
    chmod(fresh.c_str(), before.st_mode & 0777);
#ifdef __linux__
    if (getxattr(old.c_str(), "system.posix_acl_access", nullptr, 0) > 0) return false;
#endif
    if (before.st_nlink > 1) return false;
    return (before.st_uid == now.st_uid && before.st_gid == now.st_gid) ||
           chown(fresh.c_str(), before.st_uid, before.st_gid) == 0;
}

std::shared_ptr<void> lock_folder(const std::filesystem::path& folder) {
    const int handle = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (handle < 0) return nullptr;
    std::shared_ptr<void> lock(nullptr, [handle](void* /*nothing*/) { close(handle); });
    const auto deadline = std::chrono::steady_clock::now() + longest_wait_for_lock;
    while (flock(handle, LOCK_EX | LOCK_NB) != 0) {
        if (errno != EWOULDBLOCK || std::chrono::steady_clock::now() > deadline) return nullptr;
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    return lock;
}

Hold wait_for_release(const std::filesystem::path& /*path*/) { return Hold::none; }

void move_into_place(const std::filesystem::path& from, const std::filesystem::path& to, std::error_code& error) {
    std::filesystem::rename(from, to, error);
}

void catch_stop_signals(void (*handler)(int)) {
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXCPU, SIGXFSZ}) {
        struct sigaction before{};
        if (sigaction(number, nullptr, &before) == 0 && before.sa_handler == SIG_DFL)
            static_cast<void>(std::signal(number, handler));
    }
}

void remove_now(const std::filesystem::path& path) {
    if (unlink(path.c_str()) != 0) rmdir(path.c_str());
}

void remove_tree_now(const std::filesystem::path& path) {
#ifdef __linux__
    remove_tree_at(AT_FDCWD, path.c_str());
#else
    std::error_code error;
    remove_all(path, error);
#endif
}

}  // namespace tw::system
