#include "../format.hpp"

namespace tw {

Format tiled_format() { return {}; }

}  // namespace tw
