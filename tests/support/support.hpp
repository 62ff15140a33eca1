// What the tests share.
#pragma once

#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tilewright/core/file.hpp>
#include <tilewright/core/image.hpp>

namespace tw {

std::ostream& operator<<(std::ostream& out, Color color);
std::ostream& operator<<(std::ostream& out, Size size);
std::ostream& operator<<(std::ostream& out, const Finding& finding);
/// Small pictures are printed pixel by pixel.
std::ostream& operator<<(std::ostream& out, const Image& image);
template <class T, class Space>
std::ostream& operator<<(std::ostream& out, BasicPoint<T, Space> p) {
    return out << p.x << ',' << p.y;
}
template <class P>
std::ostream& operator<<(std::ostream& out, BasicRect<P> r) {
    return out << r.x << ',' << r.y << ' ' << r.width << 'x' << r.height;
}

}  // namespace tw

namespace tw::test {

inline constexpr Color red = Color::rgb(0xff0000);
inline constexpr Color green = Color::rgb(0x00ff00);
inline constexpr Color blue = Color::rgb(0x0000ff);
inline constexpr Color yellow = Color::rgb(0xffff00);

/// A pixel for each letter: r, g, b, y, w (white), k (black); anything else is clear.
Image picture(const std::vector<std::string_view>& rows);

/// A path in the project's tree, such as "examples/cave".
std::string source_path(std::string_view relative);

/// A new folder that is removed with all that it holds.
class TempFolder {
public:
    TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    std::string path(std::string_view relative = {}) const;
    /// Gives the file's path.
    std::string write(std::string_view relative, std::string_view bytes) const;
    std::string read(std::string_view relative) const;
    /// Copies a folder's contents here.
    void copy_from(const std::string& folder) const;
    /// Makes a symbolic link, or skips the test where none can be made.
    void link(std::string_view relative, const std::string& target) const;

private:
    std::string path_;
};

/// Sets an environment variable, or with no value removes it, for as long as it lives.
class ScopedVariable {
public:
    ScopedVariable(std::string name, const std::optional<std::string>& value);
    ScopedVariable(const ScopedVariable&) = delete;
    ScopedVariable& operator=(const ScopedVariable&) = delete;
    ~ScopedVariable();

private:
    std::string name_;
    std::optional<std::string> before_;
};

/// GTEST_SKIP for a helper: it ends the whole test.
[[noreturn]] void skip_test(const std::string& reason);

/// The value at a JSON pointer such as `/layers/0/name`, as compact JSON; text comes without quotes or escapes.
/// Nothing if the JSON is faulty or has no such value.
std::optional<std::string> json_at(std::string_view json, std::string_view pointer = {});

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;
};

struct Surroundings {
    std::string folder;  ///< To start in; by default the test's own.
    std::string input;
};

/// Runs one of the project's programs, with no shell between.
Outcome run_program(std::string_view program, const std::vector<std::string>& arguments,
                    const Surroundings& surroundings = {});
Outcome run_tilewright(const std::vector<std::string>& arguments, const Surroundings& surroundings = {});

}  // namespace tw::test
