#include <simdjson.h>

#include "support.hpp"

namespace tw::test {

std::optional<std::string> json_at(std::string_view json, std::string_view pointer) {
    simdjson::dom::parser parser;
    simdjson::dom::element value;
    if (parser.parse(json.data(), json.size()).at_pointer(pointer).get(value) != simdjson::SUCCESS) return std::nullopt;
    return value.is_string() ? std::string(value.get_string().value()) : simdjson::minify(value);
}

}  // namespace tw::test
