// Windows' own interface, and what every use of it needs.
#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <memory>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace tw::windows {

/// What is not valid in one encoding becomes U+FFFD in the other.
std::wstring wide(std::string_view utf8);
std::string narrow(std::wstring_view utf16);

/// Null where Windows gives INVALID_HANDLE_VALUE.
using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;
inline Handle owned(HANDLE handle) { return {handle == INVALID_HANDLE_VALUE ? nullptr : handle, CloseHandle}; }

inline std::error_code last_error() { return {static_cast<int>(GetLastError()), std::system_category()}; }

/// For the calls that fill a buffer, or else say how large it must be. Empty if the call fails.
template <class Call>
std::wstring text_from(Call call) {
    std::wstring text(MAX_PATH, L'\0');
    for (;;) {
        const DWORD size = call(text.data(), static_cast<DWORD>(text.size()));
        const bool fits = size < text.size();
        text.resize(fits ? size : size + text.size());
        if (fits) return text;
    }
}

/// Without `\\?\`, which other programs put before long paths.
std::wstring without_prefix(std::wstring path);

/// Runs a program, the first word, to its end. It gets the standard streams, and each word exactly as it is.
DWORD run_program(const std::vector<std::string>& words, std::error_code& error);

}  // namespace tw::windows
