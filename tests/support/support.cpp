#include "support.hpp"

#include <filesystem>
#include <random>

#include <fmt/format.h>

#include <tilewright/core/output_file.hpp>
#include <tilewright/core/paths.hpp>
#include <tilewright/core/system.hpp>

#include "core/system_files.hpp"
#include "shell.hpp"
#include "system.hpp"

namespace tw {

std::ostream& operator<<(std::ostream& out, Color color) { return out << to_hex(color); }

std::ostream& operator<<(std::ostream& out, Size size) { return out << size.width << 'x' << size.height; }

std::ostream& operator<<(std::ostream& out, const Finding& finding) { return out << to_string(finding); }

std::ostream& operator<<(std::ostream& out, const Image& image) {
    out << image.size();
    for (int y = 0; y < image.height() && image.size().area() <= 144; ++y) {
        out << '\n';
        for (const Color color : image.row(y)) out << fmt::format("{:10}", to_hex(color));
    }
    return out;
}

}  // namespace tw

namespace tw::test {

namespace {

Color letter_color(char letter) {
    switch (letter) {
        case 'r': return red;
        case 'g': return green;
        case 'b': return blue;
        case 'y': return yellow;
        case 'w': return white;
        case 'k': return black;
        default: return {};
    }
}

// What is installed on the machine must not change what a test sees.
const ScopedVariable no_installed_games("TILEWRIGHT_FIND_GAMES", "no");

Outcome run_command(const std::vector<std::string>& words, const Surroundings& surroundings) {
    const TempFolder streams;
    const int status =
        run_with_streams(words, surroundings.folder.empty() ? "." : surroundings.folder,
                         {streams.write("in", surroundings.input), streams.path("out"), streams.path("err")});
    return {status, streams.read("out"), streams.read("err")};
}

std::optional<std::string> find_on_path(const std::string& program) {
    const std::string folders = system::variable("PATH").value_or("");
    for (const std::string_view folder : split(folders, path_separator))
        if (const auto file = File::open(fmt::format("{}/{}{}", folder, program, program_ending)))
            return file->identity();
    return std::nullopt;
}

}  // namespace

Image picture(const std::vector<std::string_view>& rows) {
    Image image({static_cast<int>(rows.front().size()), static_cast<int>(rows.size())});
    for (int y = 0; y < image.height(); ++y) std::ranges::transform(rows[y], image.row(y).begin(), letter_color);
    return image;
}

std::string source_path(std::string_view relative) {
    return fmt::format("{}/{}", absolute_path(TILEWRIGHT_SOURCE_DIR), relative);
}

TempFolder::TempFolder()
    : path_(generic_path(std::filesystem::temp_directory_path() /
                         fmt::format("tilewright-test-{:08x}", std::random_device{}()))) {
    std::filesystem::create_directories(path_);
    path_ = File::at(path_).resolved().identity();
}

TempFolder::~TempFolder() { system::remove_tree_now(native_path(path_)); }

std::string TempFolder::path(std::string_view relative) const {
    return relative.empty() ? path_ : fmt::format("{}/{}", path_, relative);
}

std::string TempFolder::write(std::string_view relative, std::string_view bytes) const {
    require(write_file(path(relative), bytes, Durability::cached));
    return path(relative);
}

std::string TempFolder::read(std::string_view relative) const {
    return require(require(File::open(path())).find(relative).value().read());
}

void TempFolder::copy_from(const std::string& folder) const {
    std::filesystem::copy(folder, path_, std::filesystem::copy_options::recursive);
}

void TempFolder::link(std::string_view relative, const std::string& target) const {
    const std::filesystem::path link = native_path(path(relative));
    make_link(link, native_path(target));
    if (!system::is_link(link)) skip_test("symbolic links cannot be made here");
}

ScopedVariable::ScopedVariable(std::string name, const std::optional<std::string>& value)
    : name_(std::move(name)), before_(system::variable(name_)) {
    set_variable(name_, value);
}

ScopedVariable::~ScopedVariable() { set_variable(name_, before_); }

void skip_test(const std::string& reason) {
    [&] { GTEST_SKIP() << reason; }();
    // GoogleTest takes this to mean that the result is already reported.
    throw testing::AssertionException({testing::TestPartResult::kSkip, __FILE__, __LINE__, reason.c_str()});
}

Outcome run_shell(std::string_view script) {
    const std::optional<std::string> bash = find_on_path("bash");
    if (!bash) skip_test("Bash is not installed");
    const TempFolder folder;
    const ScopedVariable path("PATH",
                              fmt::format("{}{}{}", TILEWRIGHT_BIN_DIR, path_separator, *system::variable("PATH")));
    return run_command({*bash, folder.write("script", script)}, {});
}

Outcome run_program(std::string_view program, const std::vector<std::string>& arguments,
                    const Surroundings& surroundings) {
    std::vector<std::string> words{absolute_path(fmt::format("{}/{}{}", TILEWRIGHT_BIN_DIR, program, program_ending))};
    words.append_range(arguments);
    return run_command(words, surroundings);
}

Outcome run_tilewright(const std::vector<std::string>& arguments, const Surroundings& surroundings) {
    return run_program("tilewright", arguments, surroundings);
}

}  // namespace tw::test
