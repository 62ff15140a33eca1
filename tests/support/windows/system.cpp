#include "../system.hpp"

#include <cstdlib>

#include "core/windows/api.hpp"

namespace tw::test {

int run_with_streams(std::vector<std::string> words, const std::string& folder,
                     const std::array<std::string, 3>& files) {
    constexpr std::array streams{STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE};
    std::array<HANDLE, 3> own{};
    std::vector<windows::Handle> opened;
    SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
    for (std::size_t i = 0; i < streams.size(); ++i) {
        own[i] = GetStdHandle(streams[i]);
        opened.push_back(windows::owned(CreateFileW(windows::wide(files[i]).c_str(), GENERIC_READ | GENERIC_WRITE,
                                                    FILE_SHARE_READ, &inherited, OPEN_ALWAYS, 0, nullptr)));
        SetStdHandle(streams[i], opened.back().get());
    }
    const std::filesystem::path own_folder = std::filesystem::current_path();
    std::filesystem::current_path(windows::wide(folder));
    std::error_code error;
    const DWORD status = windows::run_program(words, error);
    std::filesystem::current_path(own_folder);
    for (std::size_t i = 0; i < streams.size(); ++i) SetStdHandle(streams[i], own[i]);
    return error ? 127 : static_cast<int>(status);
}

void set_variable(const std::string& name, const std::optional<std::string>& value) {
    _wputenv_s(windows::wide(name).c_str(), windows::wide(value.value_or("")).c_str());
}

void make_link(const std::filesystem::path& link, const std::filesystem::path& target) {
    const DWORD kind = is_directory(link.parent_path() / target) ? SYMBOLIC_LINK_FLAG_DIRECTORY : 0;
    CreateSymbolicLinkW(link.c_str(), std::filesystem::path(target).make_preferred().c_str(),
                        kind | SYMBOLIC_LINK_FLAG_ALLOW_UNPRIVILEGED_CREATE);
}

}  // namespace tw::test
