// The tools: what pressing, dragging and hovering over a map do.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <tilewright/nav/pathfinder.hpp>

#include "clipping.hpp"
#include "object_tool.hpp"
#include "placing_tool.hpp"
#include "room_tool.hpp"

namespace tw::editor {

enum class Tool { brush, line, rectangle, fill, eraser, picker, select, measure, objects, place, rooms };

/// Cells for several layers at once, and the objects among them.
struct Stack {
    Clipping::Planes planes;
    Clipping source;
};

/// A terrain, or else exact tiles.
struct Brush {
    std::optional<std::uint32_t> terrain;
    Patch patch;
    std::shared_ptr<const Stack> stack;  ///< If set, `patch` only gives its shape.

    friend bool operator==(const Brush&, const Brush&) = default;
};

struct Measurement {
    std::vector<Vec2> ends;
    std::vector<Vec2> path;  ///< Through the centres of its cells; empty if there is none.
    std::string summary;
};

class Toolbox {
public:
    explicit Toolbox(Session& session) : session_(&session), objects_(session), placing_(session), rooms_(session) {}

    Tool tool() const { return tool_; }
    void choose_tool(Tool tool);
    /// Null while a tool for cells is chosen.
    RecordTool* record_tool();
    ObjectTool& objects() { return objects_; }
    RoomTool& rooms() { return rooms_; }
    const std::optional<Article>& article() const { return placing_.article; }
    /// Also takes up the tool that places it.
    void choose_article(Article article);
    void set_snapping(bool snaps) { objects_.snaps = placing_.snaps = snaps; }
    /// Whether the map's own rules follow each stroke.
    void set_runs_rules(bool runs) { runs_rules_ = runs; }
    /// Takes up a tool that suits the layer, too.
    void choose_layer(const Layer& layer);
    const Brush& brush() const { return brush_; }
    /// Also leaves a tool that does not paint for the brush.
    void choose_brush(Brush brush);
    void choose_tiles(Patch patch);
    /// Gives the current layer a brush that suits it, after the layer or its rules changed.
    void suit_brush();
    void turn_brush(Patch::Turn turn);
    /// Whether the format's own editor chooses the layer for a tile, and whether the toolbox does as it would.
    bool can_choose_layers() const;
    bool chooses_layers() const { return wants_layers_chosen_ && can_choose_layers(); }
    void set_chooses_layers(bool wanted);
    /// In cells across; for terrains, single tiles and the eraser.
    int size() const { return size_; }
    void set_size(int size);

    void hover(const Aim& aim);
    void leave();
    /// With `picks`, as with the right button, the drag takes a new brush from the map.
    void press(const Aim& aim, bool picks = false);
    void drag(const Aim& aim);
    void release();
    /// Gives up the drag, or else the selection and the measurement.
    void cancel();
    bool is_dragging() const {
        return gesture_ || objects_.is_dragging() || placing_.is_dragging() || rooms_.is_dragging();
    }
    /// Runs `work` on the map without the preview.
    void without_preview(const std::function<void()>& work);

    /// Painting stays inside it.
    std::optional<CellRect> selection() const { return selection_; }
    void select(std::optional<CellRect> area);
    void select_all();

    // These act on the selected cells or the chosen records, whichever the tool is for.
    bool has_selection() const { return tool_ >= Tool::objects ? !session_->chosen().empty() : selection_.has_value(); }
    std::optional<Clipping> copy(Clipping::Depth depth = Clipping::Depth::layer);
    /// Cells become the brush, and objects land at `aim`. Gives what there is to tell.
    [[nodiscard]] Result<std::string> paste(const Clipping& clipping, const Aim& aim);
    [[nodiscard]] Result<> duplicate_objects();
    void erase_selection();
    /// False if nothing is chosen that the arrows would move.
    bool nudge(Cell way, bool far);

    const Grid& grid() const;
    const std::optional<Aim>& aim() const { return aim_; }
    /// The cells to outline: what a click would touch, or what the drag spans.
    std::vector<Cell> footprint() const;
    std::optional<CellRect> dragged_area() const;
    const std::optional<Measurement>& measurement() const { return measurement_; }
    /// What the cell under the pointer really holds, whatever the preview shows.
    const std::string& inspection() const { return inspection_; }

    std::function<void(const std::string&)> on_message;

private:
    static constexpr std::int64_t most_dragged_cells = 1 << 22;

    struct Gesture {
        Tool tool;
        Aim start;
    };

    void say(const std::string& message) const;
    void report(const Result<>& outcome) const;
    void inspect();
    /// Where the brush paints.
    LayerId brush_layer() const;
    bool writes_patch(Tool tool) const { return tool != Tool::eraser && !brush_.terrain; }
    /// A patch of several cells keeps its own shape, whatever the size.
    bool stamps(Tool tool) const { return writes_patch(tool) && brush_.patch.entries.size() > 1; }
    std::vector<Cell> dab(Cell centre, Tool tool) const;
    Vec2 offset_of(const Layer& layer) const { return appearance_of(session_->map(), layer).offset; }
    /// The layer's cells in that part of the map's pixels, within its bounds or not.
    CellRect cells_seen(const Layer& layer, Rect area) const;
    /// With Shift a stroke begins where the last one ended.
    Cell line_start(const Aim& aim) const;
    /// Shares the layer's patch out among it and its namesakes in other rooms, each part in its own layer's cells. What
    /// lies outside the selection or the rooms is left out.
    std::vector<std::pair<LayerId, Patch>> share_out(const Layer& layer, Patch patch) const;
    /// These two add to the draft. The first stamps the brush on each cell; the second covers the cells with it.
    Result<> stroke(const std::vector<Cell>& path, Tool tool);
    Result<> cover(const std::vector<Cell>& cells, Tool tool, Cell origin);
    Result<> write(std::vector<Patch::Entry> entries, Tool tool);
    Result<> paint(Edit& edit, LayerId layer, const Patch& patch, Tool tool) const;
    Result<> cover_all_layers(const std::vector<Cell>& cells, Tool tool, Cell origin);
    CellRect workable(CellRect area) const;
    void take_up(const Clipping& clipping);
    Result<> continue_gesture(Cell from);
    void pick(CellRect area, const Aim& aim);
    void measure();

    Session* session_;
    ObjectTool objects_;
    PlacingTool placing_;
    RoomTool rooms_;
    Tool tool_ = Tool::brush;
    Brush brush_;
    std::map<std::string, Brush> brush_of_layer_;
    std::string brush_layer_;
    bool brush_is_of_tiles_ = false;
    bool wants_layers_chosen_ = true;
    bool runs_rules_ = true;
    int size_ = 1;
    std::optional<Aim> aim_;
    std::optional<Gesture> gesture_;
    std::optional<Vec2> last_painted_;
    std::optional<CellRect> selection_;
    std::optional<Pathfinder> finder_;
    std::optional<Measurement> measurement_;
    std::string inspection_;
};

}  // namespace tw::editor
