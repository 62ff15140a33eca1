// Loads RPG Maker maps beside Ruby's own Marshal. Usage: bench_marshal [MAP.rvdata2...]; `ruby` must be on the path.
#include <array>
#include <cstdio>
#include <filesystem>
#include <sstream>

#include <fmt/format.h>

#include <tilewright/core/file.hpp>
#include <tilewright/core/output_file.hpp>

#include "../../src/formats/rpgmaker/data_file.hpp"
#include "timing.hpp"

namespace {

// Tables stay as bytes in both. Ruby's best run is its time, so one without a garbage collection where there is any.
constexpr std::string_view peer = R"ruby(
%w[Table Color Tone].each do |name|
  Object.const_set(name, Class.new { attr_accessor :bytes; def self._load(bytes) = new.tap { _1.bytes = bytes } })
end
def make(name, **fields)
  owner = name.split('::').inject(Object) { |at, part| at.const_defined?(part, false) ? at.const_get(part) : at.const_set(part, Class.new) }
  owner.new.tap { |object| fields.each { |field, value| object.instance_variable_set("@#{field}", value) } }
end
def items(object, field) = object.instance_variable_get(field)

path, events = ARGV
if events
  command = ->(code, *parameters) { make('RPG::EventCommand', code: code, indent: 0, parameters: parameters) }
  event = lambda do |id|
    list = (1..12).flat_map { [command.(101, 'Face', 0, 0, 2), command.(401, "Line #{_1} of event #{id}"), command.(121, id, id, 0)] }
    pages = [make('RPG::Event::Page', trigger: 0, through: false, priority_type: 1, list: list)]
    [id, make('RPG::Event', id: id, name: "EV#{id}", x: id % 50, y: id / 50, pages: pages)]
  end
  File.binwrite(path, Marshal.dump(make('RPG::Map', width: 50, height: 50, events: (1..events.to_i).to_h(&event))))
end
bytes = File.binread(path)
map = begin
  Marshal.load(bytes)
rescue ArgumentError => error
  make(error.message[/undefined class\/module (\S+)/, 1])
  retry
end
now = -> { Process.clock_gettime(Process::CLOCK_MONOTONIC, :float_millisecond) }
best = Array.new(60) { start = now.(); Marshal.load(bytes); now.() - start }.min
commands = items(map, :@events).values.flat_map { items(_1, :@pages) }.flat_map { items(_1, :@list) }
puts "#{best} #{commands.sum { items(_1, :@code) }}"
)ruby";

struct PeerResult {
    double milliseconds = 0;
    std::int64_t code_sum = -1;
};

PeerResult ask_ruby(const std::string& script, const std::string& map, std::string_view events) {
    const std::string command = fmt::format(R"(ruby "{}" "{}" {})", script, map, events);
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> ruby(popen(command.c_str(), "r"), pclose);
    std::array<char, 128> line{};
    PeerResult result;
    if (!ruby || !std::fgets(line.data(), line.size(), ruby.get())) tw::refuse("no-peer", {map}, "Ruby gave no answer");
    std::istringstream(line.data()) >> result.milliseconds >> result.code_sum;
    return result;
}

std::int64_t code_sum(tw::rpg::Datum map) {
    std::int64_t sum = 0;
    for (const auto& event : map["events"].entries())
        for (const auto& page : event.value["pages"].entries())
            for (const auto& command : page.value["list"].entries()) sum += command.value["code"].integer_or(0);
    return sum;
}

void race(const std::string& script, const std::string& path, std::string_view events = {}) {
    const PeerResult ruby = ask_ruby(script, path, events);
    const tw::File file = tw::require(tw::File::open(path));
    const std::string bytes = tw::require(file.read());
    const tw::rpg::DataFile data(file);
    if (code_sum(data.root()) != ruby.code_sum || data.write() != bytes)
        tw::refuse("wrong-answer", {path}, "Tilewright and Ruby disagree");
    const double own =
        tw::bench::best_milliseconds({[&] { benchmark::DoNotOptimize(tw::marshal::Tree(bytes, path).root()); }})[0];
    fmt::print("{:24} {:9} {:10.3f} {:10.3f} {:7.1f}x\n", file.name(), bytes.size(), ruby.milliseconds, own,
               ruby.milliseconds / own);
}

}  // namespace

int main(int argc, char** argv) {
    const auto folder = std::filesystem::temp_directory_path() / "tilewright-bench-marshal";
    const std::string script = (folder / "peer.rb").string();
    const tw::Result<> done = tw::attempt([&] {
        tw::require(tw::write_file(script, peer));
        fmt::print("{:24} {:>9} {:>10} {:>10} {:>8}\n", "map", "bytes", "Ruby ms", "own ms", "ratio");
        for (const std::string events : {"10", "100", "999"})
            race(script, (folder / (events + "-events.rvdata2")).string(), events);
        for (int i = 1; i < argc; ++i) race(script, argv[i]);
    });
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
    if (!done) fmt::print(stderr, "{}\n", to_string(done.error()));
    return done ? 0 : 1;
}
