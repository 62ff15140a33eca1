// One row of a list of commands, such as an event's, as people read it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include <tilewright/world/object.hpp>

namespace tw {

struct Statement {
    enum class Role {
        whole,   ///< It can be moved, copied and removed, with all that is nested in it.
        part,    ///< It belongs to an earlier one, as an "else" does.
        ending,  ///< The place after the last of a block, before which more can go.
    };

    std::string caption;
    Role role = Role::whole;
    int depth = 0;
    std::size_t first = 0;  ///< The list's items that it stands for, nested ones included.
    std::size_t count = 0;
    std::optional<std::string> text;  ///< What a message says.
    std::optional<Link> link;         ///< Where a transfer leads.
};

}  // namespace tw
