#include "api.hpp"

namespace tw::windows {

namespace {

/// As the C runtime reads it back: backslashes count double, but only before a quote.
std::wstring quoted_word(std::wstring_view word) {
    std::wstring quoted = L"\"";
    std::size_t backslashes = 0;
    for (const wchar_t c : word) {
        if (c == L'"') quoted.append(backslashes + 1, L'\\');
        backslashes = c == L'\\' ? backslashes + 1 : 0;
        quoted += c;
    }
    return quoted.append(backslashes, L'\\') + L'"';
}

}  // namespace

std::wstring wide(std::string_view utf8) {
    std::wstring text(utf8.size(), L'\0');
    text.resize(MultiByteToWideChar(CP_UTF8, 0, utf8.data(), static_cast<int>(utf8.size()), text.data(),
                                    static_cast<int>(text.size())));
    return text;
}

std::string narrow(std::wstring_view utf16) {
    std::string text(3 * utf16.size(), '\0');
    text.resize(WideCharToMultiByte(CP_UTF8, 0, utf16.data(), static_cast<int>(utf16.size()), text.data(),
                                    static_cast<int>(text.size()), nullptr, nullptr));
    return text;
}

std::wstring without_prefix(std::wstring path) {
    if (path.starts_with(LR"(\\?\UNC\)")) return path.erase(2, 6);
    if (path.starts_with(LR"(\\?\)") && path.size() > 5 && path[5] == L':') return path.erase(0, 4);
    return path;
}

DWORD run_program(const std::vector<std::string>& words, std::error_code& error) {
    std::wstring line;
    for (const std::string& word : words) line += (line.empty() ? L"" : L" ") + quoted_word(wide(word));
    STARTUPINFOW start{.cb = sizeof start,
                       .dwFlags = STARTF_USESTDHANDLES,
                       .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                       .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                       .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION started{};
    if (!CreateProcessW(wide(words.front()).c_str(), line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &start,
                        &started)) {
        error = last_error();
        return 0;
    }
    CloseHandle(started.hThread);
    const Handle process = owned(started.hProcess);
    WaitForSingleObject(process.get(), INFINITE);
    DWORD status = 0;
    GetExitCodeProcess(process.get(), &status);
    return status;
}

}  // namespace tw::windows
