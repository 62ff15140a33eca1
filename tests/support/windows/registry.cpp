#include "registry.hpp"

#include "core/windows/api.hpp"

namespace tw::test {

EmptyRegistry::EmptyRegistry() : scratch_(L"Software\\tilewright-test-" + std::to_wstring(GetCurrentProcessId())) {
    HKEY key = nullptr;
    const LSTATUS error =
        RegCreateKeyExW(HKEY_CURRENT_USER, scratch_.c_str(), 0, nullptr, 0, KEY_ALL_ACCESS, nullptr, &key, nullptr);
    if (error != 0) throw std::system_error(error, std::system_category());
    for (const HKEY root : {HKEY_CURRENT_USER, HKEY_LOCAL_MACHINE}) RegOverridePredefKey(root, key);
    RegCloseKey(key);
}

EmptyRegistry::~EmptyRegistry() {
    for (const HKEY root : {HKEY_CURRENT_USER, HKEY_LOCAL_MACHINE}) RegOverridePredefKey(root, nullptr);
    RegDeleteTreeW(HKEY_CURRENT_USER, scratch_.c_str());
}

void EmptyRegistry::set(const std::string& key, const std::string& name, const std::string& text) const {
    HKEY opened = nullptr;
    RegCreateKeyExW(HKEY_LOCAL_MACHINE, windows::wide(key).c_str(), 0, nullptr, 0, KEY_SET_VALUE | KEY_WOW64_32KEY,
                    nullptr, &opened, nullptr);
    const std::wstring value = windows::wide(text);
    RegSetValueExW(opened, windows::wide(name).c_str(), 0, REG_SZ, reinterpret_cast<const BYTE*>(value.c_str()),
                   static_cast<DWORD>((value.size() + 1) * sizeof(wchar_t)));
    RegCloseKey(opened);
}

}  // namespace tw::test
