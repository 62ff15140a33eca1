#include <tilewright/audio/sound.hpp>

#include <algorithm>
#include <string>

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <SDL_mixer.h>

#include <tilewright/core/file.hpp>
#include <tilewright/nav/passage.hpp>

namespace tw {

/// With no real one it opens SDL's dummy, so that a bad file is an error on every machine.
class AudioDevice {
public:
    AudioDevice() : is_open_(open()) {
        if (!is_open_) {
            SDL_SetHintWithPriority("SDL_AUDIODRIVER", "dummy", SDL_HINT_OVERRIDE);
            is_open_ = open();
        }
        if (is_open_) Mix_AllocateChannels(32);
    }
    AudioDevice(const AudioDevice&) = delete;
    AudioDevice& operator=(const AudioDevice&) = delete;
    ~AudioDevice() {
        if (!is_open_) return;
        Mix_CloseAudio();
        Mix_Quit();
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }

    static std::shared_ptr<AudioDevice> shared() {
        static std::weak_ptr<AudioDevice> only;
        std::shared_ptr<AudioDevice> device = only.lock();
        if (!device) only = device = std::make_shared<AudioDevice>();
        return device;
    }

    bool is_open() const { return is_open_; }
    const Mix_Music* playing() const { return is_open_ && Mix_PlayingMusic() != 0 ? last_played_ : nullptr; }
    void play(Mix_Music* music, int loops) {
        last_played_ = music;
        Mix_PlayMusic(music, loops);
    }

private:
    static bool open() {
        SDL_SetMainReady();
        // SDL would turn Ctrl+C into an event, which nobody reads where there is no window.
        SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
        if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return false;
        if (Mix_OpenAudio(44100, MIX_DEFAULT_FORMAT, 2, 1024) == 0) return true;
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
        return false;
    }

    bool is_open_;
    const Mix_Music* last_played_ = nullptr;
};

namespace {

int mixer_volume(double volume) { return volume > 0 ? floor_to_int(std::min(volume, 1.0) * MIX_MAX_VOLUME) : 0; }

/// `bytes` must outlive what `decode` makes of them. Null if not even the dummy device opens.
template <class Decode>
auto* decoded(const AudioDevice& device, const std::string& bytes, std::string_view path, Decode decode) {
    auto* made =
        device.is_open() ? decode(SDL_RWFromConstMem(bytes.data(), static_cast<int>(bytes.size())), 1) : nullptr;
    if (device.is_open() && !made)
        refuse("bad-sound", {std::string(path)}, std::string("this cannot be played: ") + SDL_GetError());
    return made;
}

}  // namespace

struct Sound::Data {
    std::shared_ptr<AudioDevice> device = AudioDevice::shared();
    std::unique_ptr<Mix_Chunk, void (*)(Mix_Chunk*)> chunk{nullptr, Mix_FreeChunk};
};

struct Music::Data {
    std::shared_ptr<AudioDevice> device = AudioDevice::shared();
    std::string bytes;
    std::unique_ptr<Mix_Music, void (*)(Mix_Music*)> music{nullptr, Mix_FreeMusic};
};

Sound::Sound() = default;
Sound::Sound(const Sound& other) = default;
Sound::Sound(Sound&& other) noexcept = default;
Sound& Sound::operator=(const Sound& other) = default;
Sound& Sound::operator=(Sound&& other) noexcept = default;
Sound::~Sound() = default;

Result<Sound> Sound::load(std::string_view path) {
    return attempt([&] {
        const std::string bytes = require(require(File::open(path)).read());
        auto data = std::make_shared<Data>();
        data->chunk.reset(decoded(*data->device, bytes, path, Mix_LoadWAV_RW));
        Sound sound;
        sound.data_ = std::move(data);
        return sound;
    });
}

void Sound::play(double volume) const {
    const int channel = data_ && data_->chunk ? Mix_GroupAvailable(-1) : -1;
    if (channel < 0) return;
    Mix_Volume(channel, mixer_volume(volume));
    Mix_PlayChannel(channel, data_->chunk.get(), 0);
}

Music::Music() = default;
Music::Music(const Music& other) = default;
Music::Music(Music&& other) noexcept = default;
Music& Music::operator=(const Music& other) = default;
Music& Music::operator=(Music&& other) noexcept = default;
Music::~Music() = default;

Result<Music> Music::load(std::string_view path) {
    return attempt([&] {
        auto data = std::make_shared<Data>();
        data->bytes = require(require(File::open(path)).read());
        data->music.reset(decoded(*data->device, data->bytes, path, Mix_LoadMUS_RW));
        Music music;
        music.data_ = std::move(data);
        return music;
    });
}

void Music::play(double volume, End end) const {
    if (!data_ || !data_->music) return;
    Mix_VolumeMusic(mixer_volume(volume));
    if (!is_playing()) data_->device->play(data_->music.get(), end == End::loop ? -1 : 0);
}

bool Music::is_playing() const { return data_ && data_->music && data_->device->playing() == data_->music.get(); }

void Music::stop() {
    if (SDL_WasInit(SDL_INIT_AUDIO) != 0) Mix_HaltMusic();
}

bool is_audible() {
    const std::shared_ptr<AudioDevice> device = AudioDevice::shared();
    return device->is_open() && std::string_view(SDL_GetCurrentAudioDriver()) != "dummy";
}

const Sound& Footsteps::on(const Ground& ground) const {
    for (const auto& [surface, sound] : by_surface)
        if (surface == ground.surface) return sound;
    if (ground.ladder && ladder) return ladder;
    return ground.bush && bush ? bush : usual;
}

}  // namespace tw
