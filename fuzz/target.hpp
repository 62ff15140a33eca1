// What the fuzzer can be aimed at. Each target has its first inputs in fuzz/seeds/NAME.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <tilewright/core/file.hpp>

namespace tw::fuzz {

struct Target {
    std::string_view name;
    /// Gives the reason if the input was refused, and ends the program if it shows a fault.
    std::function<Result<>(std::string_view input)> run;
};

/// Those whose input replaces files of a small project.
std::vector<Target> file_targets();
/// Those whose input says how to change a map.
std::vector<Target> change_targets();
Target picture_target();
Target game_target();

void expect(bool holds, std::string_view complaint);

template <class T>
T expect_done(Result<T> result) {
    if (!result) expect(false, to_string(result.error()));
    return require(std::move(result));
}

File source_file(std::string_view path);

using Files = std::map<std::string, std::string>;
/// Those of fuzz/project, and of these folders in examples/.
Files project_files(const std::vector<std::string_view>& examples = {});

/// An input may hold several files, with a line `NEXT FILE` between them. Gives the first, and takes it off.
std::string_view take_file(std::string_view& input);

}  // namespace tw::fuzz
