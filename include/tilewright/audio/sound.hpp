// Sounds and music. Without a device everything here works, and is silent.
//
//     const tw::Sound chime = tw::require(tw::Sound::load("chime.wav"));
//     chime.play();
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include <tilewright/core/finding.hpp>

namespace tw {

struct Ground;

/// Decoded once, and cheap to copy. It stops when its last copy goes. All of this belongs to the main thread.
class Sound {
public:
    /// One that makes no sound.
    Sound();
    Sound(const Sound& other);
    Sound(Sound&& other) noexcept;
    Sound& operator=(const Sound& other);
    Sound& operator=(Sound&& other) noexcept;
    ~Sound();
    /// Any file that SDL2_mixer reads, such as WAV, Ogg, MP3 or FLAC.
    [[nodiscard]] static Result<Sound> load(std::string_view path);

    /// Beside whatever else plays, up to 32 at once. `volume` is from 0 to 1.
    void play(double volume = 1) const;

    explicit operator bool() const { return data_ != nullptr; }
    friend bool operator==(const Sound&, const Sound&) = default;

private:
    struct Data;
    std::shared_ptr<const Data> data_;
};

/// Decoded as it plays. One plays at a time, until its last copy goes.
class Music {
public:
    enum class End { loop, stop };

    Music();
    Music(const Music& other);
    Music(Music&& other) noexcept;
    Music& operator=(const Music& other);
    Music& operator=(Music&& other) noexcept;
    ~Music();
    /// Tracker modules too.
    [[nodiscard]] static Result<Music> load(std::string_view path);

    /// If it is playing already, it goes on at the new volume.
    void play(double volume = 1, End end = End::loop) const;
    bool is_playing() const;
    static void stop();

private:
    struct Data;
    std::shared_ptr<const Data> data_;
};

/// Whether there is a device. It is open while any sound or music is loaded.
bool is_audible();

/// The sound of a step, by what lies underfoot. The first of these that is set and fits is chosen.
struct Footsteps {
    std::vector<std::pair<std::uint16_t, Sound>> by_surface;  ///< By `Ground::surface`.
    Sound ladder;
    Sound bush;
    Sound usual;

    const Sound& on(const Ground& ground) const;
};

}  // namespace tw
