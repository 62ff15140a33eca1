#include "../system_files.hpp"

#include <fcntl.h>
#include <io.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <thread>

#include <tilewright/core/paths.hpp>
#include <tilewright/core/system.hpp>
#include <tilewright/core/text.hpp>

#include "api.hpp"

namespace tw::system {

namespace {

namespace fs = std::filesystem;

constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

/// A file or a folder.
windows::Handle open_existing(const fs::path& path, DWORD access = 0, DWORD sharing = share_all) {
    return windows::owned(
        CreateFileW(path.c_str(), access, sharing, nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

std::optional<BY_HANDLE_FILE_INFORMATION> information_on(const fs::path& path) {
    BY_HANDLE_FILE_INFORMATION facts{};
    const windows::Handle file = open_existing(path);
    return file && GetFileInformationByHandle(file.get(), &facts) ? std::optional(facts) : std::nullopt;
}

/// What the folder's listing says of the path itself, even if it is a link.
std::optional<WIN32_FIND_DATAW> entry_of(const fs::path& path) {
    WIN32_FIND_DATAW entry{};
    const HANDLE search = FindFirstFileExW(path.c_str(), FindExInfoBasic, &entry, FindExSearchNameMatch, nullptr, 0);
    if (search == INVALID_HANDLE_VALUE) return std::nullopt;
    FindClose(search);
    return entry;
}

/// Tries again for up to two seconds, for as long as `is_in_the_way`.
template <class Try>
bool gives_way(Try is_in_the_way) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(2);
    while (is_in_the_way()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return true;
}

bool is_device(std::string_view absolute) { return absolute.starts_with("//./") && !absolute.contains(':'); }

}  // namespace

// Unlike `_wfopen`, it lets the file be removed while it is open, which Ctrl-C needs.
std::FILE* open_stream(const std::string& path, const char* mode) {
    const std::string_view letters = mode;
    const bool reads = letters.contains('r');
    const bool appends = letters.contains('a');
    const DWORD access = letters.contains('+') ? GENERIC_READ | GENERIC_WRITE : reads ? GENERIC_READ : GENERIC_WRITE;
    const DWORD creation = reads                   ? OPEN_EXISTING
                           : appends               ? OPEN_ALWAYS
                           : letters.contains('x') ? CREATE_NEW
                                                   : CREATE_ALWAYS;
    HANDLE file = INVALID_HANDLE_VALUE;
    DWORD error = 0;
    gives_way([&] {
        file = CreateFileW(native_path(path).c_str(), access, share_all, nullptr, creation, 0, nullptr);
        error = GetLastError();
        return file == INVALID_HANDLE_VALUE && error == ERROR_SHARING_VIOLATION;
    });
    if (file == INVALID_HANDLE_VALUE) {
        const std::error_condition reason = std::system_category().default_error_condition(static_cast<int>(error));
        errno = error == ERROR_SHARING_VIOLATION               ? EBUSY
                : reason.category() == std::generic_category() ? reason.value()
                                                               : EIO;
        return nullptr;
    }
    const int descriptor = _open_osfhandle(reinterpret_cast<std::intptr_t>(file),
                                           (letters.contains('b') ? _O_BINARY : _O_TEXT) | (appends ? _O_APPEND : 0));
    std::string plain_mode(letters);
    std::erase(plain_mode, 'x');
    return _fdopen(descriptor, plain_mode.c_str());
}

bool is_link(const fs::path& path) {
    const DWORD attributes = GetFileAttributesW(path.c_str());
    if (attributes == INVALID_FILE_ATTRIBUTES || !(attributes & FILE_ATTRIBUTE_REPARSE_POINT)) return false;
    // OneDrive's files are reparse points too, with a tag of another kind. Wine gives its links no tag.
    const DWORD tag = entry_of(path).value_or(WIN32_FIND_DATAW{}).dwReserved0;
    return tag == 0 || IsReparseTagNameSurrogate(tag);
}

fs::path without_links(fs::path path, std::error_code& error) {
    error.clear();
    const windows::Handle file = open_existing(path);
    if (!file) return path.has_relative_path() ? without_links(path.parent_path(), error) / path.filename() : path;
    const std::wstring place = windows::text_from(
        [&](wchar_t* text, DWORD size) { return GetFinalPathNameByHandleW(file.get(), text, size, 0); });
    // Some disks, such as those in memory, cannot tell.
    return place.empty() ? path : fs::path(windows::without_prefix(place));
}

fs::file_status status_of(const fs::path& path) {
    std::error_code error;
    return is_device(generic_path(path)) ? fs::file_status(fs::file_type::character) : status(path, error);
}

std::optional<std::string> name_on_disk(const std::string& path) {
    return entry_of(native_path(path)).transform([](const auto& entry) { return windows::narrow(entry.cFileName); });
}

bool allows_path(const std::string& path) {
    const std::string whole = absolute_path(path);
    // Whoever writes `con.png` means a file.
    if (is_device(whole)) return split_path(path).extension.empty();
    return std::ranges::none_of(generic_path(native_path(whole).relative_path()), [](char c) {
        return static_cast<unsigned char>(c) < ' ' || std::string_view(R"(<>:"|?*)").contains(c);
    });
}

std::optional<FileId> file_id(const fs::path& path) {
    return information_on(path).transform([](const auto& facts) {
        return FileId{facts.dwVolumeSerialNumber, std::uint64_t{facts.nFileIndexHigh} << 32 | facts.nFileIndexLow};
    });
}

bool may_write(const fs::path& path) {
    errno = EACCES;
    return open_existing(path, GENERIC_WRITE) || GetLastError() != ERROR_ACCESS_DENIED;
}

bool inherit_access(const fs::path& fresh, const fs::path& old) {
    const auto before = information_on(old);
    if (!before) return true;
    // Some file systems have no access lists, and that is no reason to refuse the save.
    DWORD size = 0;
    GetFileSecurityW(old.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
    if (std::vector<std::byte> list(size);
        GetFileSecurityW(old.c_str(), DACL_SECURITY_INFORMATION, list.data(), size, &size))
        SetFileSecurityW(fresh.c_str(), DACL_SECURITY_INFORMATION, list.data());
    if (before->dwFileAttributes & FILE_ATTRIBUTE_HIDDEN)
        SetFileAttributesW(fresh.c_str(), FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_ARCHIVE);
    return before->nNumberOfLinks <= 1;
}

std::shared_ptr<void> lock_folder(const fs::path& folder) {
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

Hold wait_for_release(const fs::path& path) {
    if (gives_way([&] { return !open_existing(path, DELETE, 0) && GetLastError() == ERROR_SHARING_VIOLATION; }))
        return Hold::none;
    return open_existing(path, GENERIC_READ | GENERIC_WRITE) ? Hold::allows_writing : Hold::allows_nothing;
}

void move_into_place(const fs::path& from, const fs::path& to, std::error_code& error) {
    gives_way([&] {
        error = MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING) ? std::error_code()
                                                                                 : windows::last_error();
        return error.value() == ERROR_SHARING_VIOLATION || error.value() == ERROR_ACCESS_DENIED;
    });
}

void catch_stop_signals(void (*handler)(int)) {
    for (const int number : {SIGINT, SIGTERM, SIGBREAK})
        if (const auto before = std::signal(number, handler); before != SIG_DFL) std::signal(number, before);
}

void remove_now(const fs::path& path) {
    if (!DeleteFileW(path.c_str())) RemoveDirectoryW(path.c_str());
}

void remove_tree_now(const fs::path& path) {
    std::error_code error;
    if (!is_link(path))
        for (fs::directory_iterator at(path, error); !error && at != fs::directory_iterator(); at.increment(error))
            remove_tree_now(at->path());
    remove_now(path);
}

}  // namespace tw::system
