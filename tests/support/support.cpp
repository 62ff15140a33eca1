#include "support.hpp"

#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <random>

#include <fmt/format.h>

#include <tilewright/core/output_file.hpp>

#include "shell.hpp"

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

std::string shell_quoted(std::string_view word) {
    std::string quoted = "'";
    for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return quoted + "'";
}

}  // namespace

Image picture(const std::vector<std::string_view>& rows) {
    Image image({static_cast<int>(rows.front().size()), static_cast<int>(rows.size())});
    for (int y = 0; y < image.height(); ++y) std::ranges::transform(rows[y], image.row(y).begin(), letter_color);
    return image;
}

std::string source_path(std::string_view relative) { return fmt::format("{}/{}", TILEWRIGHT_SOURCE_DIR, relative); }

TempFolder::TempFolder()
    : path_((std::filesystem::temp_directory_path() / fmt::format("tilewright-test-{:08x}", std::random_device{}()))
                .string()) {
    std::filesystem::create_directories(path_);
}

TempFolder::~TempFolder() {
    std::error_code error;
    std::filesystem::remove_all(path_, error);
}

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

Outcome run_shell(std::string_view script) {
    const TempFolder folder;
    const std::string line = fmt::format("PATH={}:\"$PATH\" bash {} >{} 2>{}", shell_quoted(TILEWRIGHT_BIN_DIR),
                                         shell_quoted(folder.write("script", script)), shell_quoted(folder.path("out")),
                                         shell_quoted(folder.path("err")));
    const int status = std::system(line.c_str());  // NOLINT(concurrency-mt-unsafe): tests run on one thread
    return {WEXITSTATUS(status), folder.read("out"), folder.read("err")};
}

Outcome run_program(std::string_view program, const std::vector<std::string>& arguments) {
    std::string line = shell_quoted(fmt::format("{}/{}", TILEWRIGHT_BIN_DIR, program));
    for (const std::string& argument : arguments) line += " " + shell_quoted(argument);
    return run_shell(line);
}

Outcome run_tilewright(const std::vector<std::string>& arguments) { return run_program("tilewright", arguments); }

}  // namespace tw::test
