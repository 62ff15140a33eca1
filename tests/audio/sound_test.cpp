#include <tilewright/audio/sound.hpp>

#include <tilewright/nav/passage.hpp>

#include "support/support.hpp"

namespace tw::sound_test {

namespace {

class WithNoDevice : public testing::Test {
protected:
    static std::string path(const std::string& name) { return test::source_path("examples/adventure/" + name); }

    test::ScopedVariable driver{"SDL_AUDIODRIVER", "none-such"};
};

TEST_F(WithNoDevice, SoundsAndMusicLoadAndPlaySilently) {
    const Sound chime = require(Sound::load(path("chime.wav")));
    for (int i = 0; i < 40; ++i) chime.play();
    Sound().play();
    const Music music = require(Music::load(path("morning.mod")));
    EXPECT_FALSE(music.is_playing());
    music.play();
    EXPECT_TRUE(music.is_playing());
    Music::stop();
    EXPECT_FALSE(music.is_playing());
    EXPECT_FALSE(is_audible());
}

TEST_F(WithNoDevice, AWrongFileIsStillAnError) {
    const test::TempFolder folder;
    EXPECT_EQ(Sound::load(folder.write("notes.wav", "These are words")).error().code, "bad-sound");
    EXPECT_EQ(Music::load(folder.write("empty.ogg", "")).error().code, "bad-sound");
    EXPECT_EQ(Sound::load(folder.path("absent.wav")).error().code, "missing-file");
}

TEST_F(WithNoDevice, FootstepsGoByWhatLiesUnderfoot) {
    const Sound step = require(Sound::load(path("step.wav")));
    const Sound rustle = require(Sound::load(path("rustle.wav")));
    const Sound rung = require(Sound::load(path("rung.wav")));
    const Footsteps steps{.by_surface = {{3, rung}}, .bush = rustle, .usual = step};
    EXPECT_TRUE(steps.on({.bush = true, .surface = 3}) == rung);
    EXPECT_TRUE(steps.on({.bush = true, .surface = 4}) == rustle);
    EXPECT_TRUE(steps.on({.ladder = true}) == step);
}

}  // namespace

}  // namespace tw::sound_test
