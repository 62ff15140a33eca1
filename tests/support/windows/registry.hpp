#pragma once

#include <string>

namespace tw::test {

/// While it lives, this process sees an empty registry, so that a test neither reads nor harms the real one.
class EmptyRegistry {
public:
    EmptyRegistry();
    EmptyRegistry(const EmptyRegistry&) = delete;
    EmptyRegistry& operator=(const EmptyRegistry&) = delete;
    ~EmptyRegistry();

    /// As a 32-bit installer would.
    void set(const std::string& key, const std::string& name, const std::string& text) const;

private:
    std::wstring scratch_;
};

}  // namespace tw::test
