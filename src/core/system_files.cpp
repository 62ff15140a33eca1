#include "system_files.hpp"

#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <string>
#include <string_view>
#include <thread>

#ifdef _WIN32
#define NOMINMAX
#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#endif
#ifdef __linux__
#include <dirent.h>
#include <sys/xattr.h>
#endif

namespace tw::system {

namespace {

constexpr std::chrono::milliseconds longest_wait_for_lock{10'000};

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

#ifdef _WIN32

std::optional<FileId> file_id(const std::filesystem::path& path) {
    const HANDLE file = CreateFileW(path.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                                    OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    if (file == INVALID_HANDLE_VALUE) return std::nullopt;
    BY_HANDLE_FILE_INFORMATION facts;
    const bool known = GetFileInformationByHandle(file, &facts) != 0;
    CloseHandle(file);
    if (!known) return std::nullopt;
    return FileId{facts.dwVolumeSerialNumber, std::uint64_t{facts.nFileIndexHigh} << 32 | facts.nFileIndexLow};
}

bool may_write(const std::filesystem::path& path) { return _waccess(path.c_str(), 2) == 0; }

bool inherit_access(const std::filesystem::path& /*fresh*/, const std::filesystem::path& old) {
    std::error_code error;
    return hard_link_count(old, error) <= 1 || error;
}

std::shared_ptr<void> lock_folder(const std::filesystem::path& folder) {
    const FileId id = file_id(folder).value_or(FileId{});
    const std::wstring name = L"tilewright-" + std::to_wstring(id.device) + L'-' + std::to_wstring(id.number);
    const HANDLE mutex = CreateMutexW(nullptr, FALSE, name.c_str());
    if (!mutex) return nullptr;
    WaitForSingleObject(mutex, static_cast<DWORD>(longest_wait_for_lock.count()));
    return {mutex, [](HANDLE held) {
                ReleaseMutex(held);
                CloseHandle(held);
            }};
}

void catch_stop_signals(void (*handler)(int)) {
    for (const int number : {SIGINT, SIGTERM, SIGBREAK})
        if (const auto before = std::signal(number, handler); before != SIG_DFL) std::signal(number, before);
}

void remove_now(const std::filesystem::path& path) {
    if (!DeleteFileW(path.c_str())) RemoveDirectoryW(path.c_str());
}

#else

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

#endif

void remove_tree_now(const std::filesystem::path& path) {
#ifdef __linux__
    remove_tree_at(AT_FDCWD, path.c_str());
#else
    std::error_code error;
    remove_all(path, error);
#endif
}

}  // namespace tw::system
