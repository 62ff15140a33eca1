#include <tilewright/formats/json.hpp>

#include "json.hpp"

namespace tw {

Result<Value> from_json(std::string text, const std::string& name) {
    return attempt([&] { return JsonFile(std::move(text), name).root().to_value(); });
}

}  // namespace tw
