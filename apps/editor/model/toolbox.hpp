// The painting tools: what pressing, dragging and hovering over a map do.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <tilewright/nav/pathfinder.hpp>

#include "clipping.hpp"
#include "session.hpp"

namespace tw::editor {

enum class Tool { brush, line, rectangle, fill, eraser, picker, select, measure };

/// A terrain, or else exact tiles.
struct Brush {
    std::optional<std::uint32_t> terrain;
    Patch patch;

    friend bool operator==(const Brush&, const Brush&) = default;
};

/// Where the pointer is.
struct Aim {
    Vec2 point;  ///< In the map's pixels.
    Cell cell;   ///< On the current layer's grid.
    bool shift = false;
};

struct Measurement {
    std::vector<Vec2> ends;
    std::vector<Vec2> path;  ///< Through the centres of its cells; empty if there is none.
    std::string summary;
};

class Toolbox {
public:
    explicit Toolbox(Session& session) : session_(&session) {}

    Tool tool() const { return tool_; }
    void choose_tool(Tool tool);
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
    bool is_dragging() const { return gesture_.has_value(); }
    /// Runs `work` on the map without the preview.
    void without_preview(const std::function<void()>& work);

    /// Painting stays inside it.
    std::optional<CellRect> selection() const { return selection_; }
    void select(std::optional<CellRect> area);
    void select_all();
    std::optional<Clipping> copy();
    /// Makes the cells the brush.
    [[nodiscard]] Result<> paste(const Clipping& clipping);
    void erase_selection();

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
    struct Gesture {
        Tool tool;
        Aim start;
    };

    void say(const std::string& message) const;
    void inspect();
    /// Where the brush paints.
    LayerId brush_layer() const;
    bool writes_patch(Tool tool) const { return tool != Tool::eraser && !brush_.terrain; }
    /// A patch of several cells keeps its own shape, whatever the size.
    bool stamps(Tool tool) const { return writes_patch(tool) && brush_.patch.entries.size() > 1; }
    std::vector<Cell> dab(Cell centre, Tool tool) const;
    bool may_write(Cell cell, const std::vector<CellRect>& rooms) const;
    std::vector<CellRect> rooms_near(CellRect area) const;
    /// These two add to the draft. The first stamps the brush on each cell; the second covers the cells with it.
    Result<> stroke(const std::vector<Cell>& path, Tool tool);
    Result<> cover(const std::vector<Cell>& cells, Tool tool, Cell origin);
    Result<> write(std::vector<Patch::Entry> entries, Tool tool);
    Result<> continue_gesture(Cell from);
    void pick(CellRect area, bool exactly);
    void measure();

    Session* session_;
    Tool tool_ = Tool::brush;
    Brush brush_;
    std::map<std::string, Brush> brush_of_layer_;
    std::string brush_layer_;
    bool brush_is_of_tiles_ = false;
    bool wants_layers_chosen_ = true;
    int size_ = 1;
    std::optional<Aim> aim_;
    std::optional<Gesture> gesture_;
    std::optional<Cell> last_painted_;
    std::optional<CellRect> selection_;
    std::optional<Pathfinder> finder_;
    std::optional<Measurement> measurement_;
    std::string inspection_;
};

}  // namespace tw::editor
