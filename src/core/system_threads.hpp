// Where threads run.
#pragma once

#include <thread>

namespace tw::system {

/// Moves a new thread off the caller's core. Linux often queues it there, where it waits for milliseconds while other
/// cores are idle.
void start_elsewhere(std::jthread& thread);

}  // namespace tw::system
