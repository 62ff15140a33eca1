#include <tilewright/formats/scenarios.hpp>

#include <array>

#include <tilewright/core/limits.hpp>

namespace tw {

namespace movingai {

namespace {

/// Read from the right, since the map's name may hold spaces.
std::optional<Scenario> parse_scenario(std::string_view row) {
    const auto take_last = [&] {
        const std::size_t start = row.find_last_of(" \t") + 1;
        const std::string_view field = row.substr(start);
        row = trim(row.substr(0, start));
        return field;
    };
    const std::optional<double> length = parse_number<double>(take_last());
    std::array<int, 6> numbers{};
    for (std::size_t i = numbers.size(); i-- > 0;) {
        const std::optional<int> number = parse_number<int>(take_last());
        if (!number || *number < -limits::cell_coordinate || *number > limits::cell_coordinate) return std::nullopt;
        numbers[i] = *number;
    }
    if (!length || row.find_first_of(" \t") == std::string_view::npos) return std::nullopt;
    return Scenario{{numbers[2], numbers[3]}, {numbers[4], numbers[5]}, *length, {numbers[0], numbers[1]}};
}

}  // namespace

}  // namespace movingai

Result<std::vector<Scenario>> load_scenarios(const File& file) {
    return attempt([&] {
        const Text text = require(file.read_text());
        std::vector<Scenario> scenarios;
        bool has_version = false;
        int line = 0;
        for (const std::string_view whole : split_lines(text.utf8)) {
            ++line;
            const std::string_view row = trim(whole);
            if (row.empty()) continue;
            if (!has_version) {
                has_version = same_name(row.substr(0, 7), "version");
                if (has_version) continue;
                break;
            }
            const std::optional<Scenario> scenario = movingai::parse_scenario(row);
            if (!scenario)
                refuse("bad-scenario", {file.display(), line}, "this line is not a scenario",
                       "Its nine fields are: bucket, map, width, height, start x and y, goal x and y, length.");
            scenarios.push_back(*scenario);
            scenarios.back().line = line;
        }
        if (!has_version)
            refuse("bad-scenario", {file.display(), line},
                   "this is not a scenario file, which starts with \"version 1\"");
        return scenarios;
    });
}

}  // namespace tw
