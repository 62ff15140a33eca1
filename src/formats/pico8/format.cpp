#include "../format.hpp"

namespace tw {

Format pico8_format() { return {}; }

}  // namespace tw
