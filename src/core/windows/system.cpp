#include <tilewright/core/system.hpp>

#include <fcntl.h>
#include <io.h>

#include <algorithm>
#include <cstdlib>
#include <thread>

#include <tilewright/core/paths.hpp>
#include <tilewright/core/text.hpp>

#include "../system_files.hpp"
#include "../system_threads.hpp"
#include "api.hpp"

namespace tw::system {

namespace {

HANDLE handle_of(std::FILE* stream) { return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream))); }

/// Windows' own matching also tries the short 8.3 names, by which `*.tmx` would take in `a.tmx_old`.
bool matches(std::u32string_view pattern, std::u32string_view name) {
    std::vector<char> reached(name.size() + 1);
    reached[0] = true;
    for (const char32_t c : pattern) {
        if (c == U'*') {
            std::fill(std::ranges::find(reached, true), reached.end(), true);
            continue;
        }
        for (std::size_t i = name.size(); i > 0; --i) reached[i] = reached[i - 1] && (c == U'?' || c == name[i - 1]);
        reached[0] = false;
    }
    return reached.back();
}

std::vector<std::string> paths_matching(const std::string& pattern) {
    std::error_code error;
    // The question mark of `\\?\` is no wildcard.
    const std::size_t wildcard = pattern.find_first_of("*?", pattern.starts_with(R"(\\?\)") ? 4 : 0);
    if (wildcard == std::string::npos)
        return exists(native_path(absolute_path(pattern)), error) ? std::vector{pattern} : std::vector<std::string>{};
    const std::size_t end = std::min(pattern.find_first_of("/\\", wildcard), pattern.size());
    const PathParts parts = split_path(std::string_view(pattern).substr(0, end));
    const std::u32string wanted = to_utf32(fold_case(parts.name));
    std::vector<std::string> paths;
    for (const auto& entry : std::filesystem::directory_iterator(native_path(absolute_path(parts.folder)), error)) {
        const std::string name = generic_path(entry.path().filename());
        if ((!name.starts_with('.') || parts.name.starts_with('.')) && matches(wanted, to_utf32(fold_case(name))))
            paths.append_range(paths_matching(parts.folder + name + pattern.substr(end)));
    }
    return paths;
}

}  // namespace

void start_elsewhere(std::jthread& /*thread*/) {}

int core_count() { return static_cast<int>(std::max(1U, std::thread::hardware_concurrency())); }

bool sync_stream(std::FILE* stream) { return _commit(_fileno(stream)) == 0; }

// `_isatty` holds for NUL too.
bool is_terminal(std::FILE* stream) {
    DWORD mode = 0;
    return _fileno(stream) >= 0 && GetConsoleMode(handle_of(stream), &mode);
}

void prepare_console() {
    for (std::FILE* stream : {stdin, stdout, stderr})
        if (_fileno(stream) >= 0 && !is_terminal(stream)) _setmode(_fileno(stream), _O_BINARY);
    if (!is_terminal(stdout) && !is_terminal(stderr)) return;
    for (std::FILE* stream : {stdout, stderr})
        if (DWORD mode = 0; GetConsoleMode(handle_of(stream), &mode))
            SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    // The console outlives the program, and other programs count on its code page.
    static const UINT usual = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] {
        std::fflush(nullptr);
        SetConsoleOutputCP(usual);
    });
}

std::vector<std::string> expand_wildcards(const std::string& argument) {
    std::vector<std::string> paths = paths_matching(argument);
    std::ranges::sort(paths);
    return paths.empty() ? std::vector{argument} : paths;
}

void expect_to_fill(void* /*memory*/, std::size_t /*bytes*/) {}

std::optional<std::string> variable(const std::string& name) {
    const std::wstring value = windows::text_from(
        [&](wchar_t* text, DWORD size) { return GetEnvironmentVariableW(windows::wide(name).c_str(), text, size); });
    return value.empty() ? std::nullopt : std::optional(windows::narrow(value));
}

std::optional<std::string> registry_text(const std::string& key, const std::string& name) {
    for (const HKEY root : {HKEY_CURRENT_USER, HKEY_LOCAL_MACHINE}) {
        HKEY opened = nullptr;
        if (RegOpenKeyExW(root, windows::wide(key).c_str(), 0, KEY_QUERY_VALUE | KEY_WOW64_32KEY, &opened) != 0)
            continue;
        std::wstring text(4096, L'\0');
        auto bytes = static_cast<DWORD>(text.size() * sizeof(wchar_t));
        const LSTATUS error =
            RegGetValueW(opened, nullptr, windows::wide(name).c_str(), RRF_RT_REG_SZ, nullptr, text.data(), &bytes);
        RegCloseKey(opened);
        if (error == 0) return windows::narrow(text.c_str());
    }
    return std::nullopt;
}

std::vector<std::string> steam_folders() {
    const std::optional<std::string> folder = registry_text(R"(Software\Valve\Steam)", "SteamPath");
    return folder ? std::vector{*folder} : std::vector<std::string>{};
}

const char* font_settings() {
    return R"(<fontconfig>
  <dir>WINDOWSFONTDIR</dir>
  <dir>~/AppData/Local/Microsoft/Windows/Fonts</dir>
  <cachedir>LOCAL_APPDATA_FONTCONFIG_CACHE</cachedir>
  <alias><family>serif</family><prefer><family>Times New Roman</family><family>DejaVu Serif</family></prefer></alias>
  <alias><family>monospace</family><prefer><family>Consolas</family><family>DejaVu Sans Mono</family></prefer></alias>
  <match><edit name="family" mode="append_last">
    <string>Segoe UI</string><string>Arial</string><string>Tahoma</string><string>DejaVu Sans</string>
  </edit></match>
</fontconfig>)";
}

std::string program_folder() {
    const std::wstring program =
        windows::text_from([](wchar_t* text, DWORD size) { return GetModuleFileNameW(nullptr, text, size); });
    return generic_path(std::filesystem::path(windows::without_prefix(program)).parent_path());
}

Result<int> run_sibling(const std::string& name, const std::vector<std::string>& arguments) {
    std::vector<std::string> words{program_folder() + "/" + name + ".exe"};
    words.append_range(arguments);
    std::error_code error;
    const DWORD status = windows::run_program(words, error);
    if (error) return cannot_start(words[0], error);
    return static_cast<int>(status);
}

}  // namespace tw::system
