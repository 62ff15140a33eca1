#include "../format.hpp"

namespace tw {

Format digit_map_format() { return {}; }

}  // namespace tw
