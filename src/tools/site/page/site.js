// Shows the maps in maps.js. The address holds all of the state, so every link is a plain one and Back works.
// Whatever comes from a map enters the page through `element`, as text.

const mostResults = 100;
const closestZoom = 4; // Zoom 0 is full size, and each step doubles it.
/** Further out than half size, more markers than this would hide the map. */
const mostDistantMarkers = 60;

const byId = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const point = (/** @type {number} */ x, /** @type {number} */ y) => L.latLng(y, x);
const bounds = (/** @type {Box} */ [x, y, width, height]) => L.latLngBounds(point(x, y), point(x + width, y + height));
const nameOf = (/** @type {Marker} */ marker) => marker.name || marker.type || "Object";

const maps = new Map(site.maps.map((map) => [map.id, map]));
const view = L.map("map", {
  crs: L.Util.extend({}, L.CRS.Simple, { transformation: new L.Transformation(1, 0, 1, 0) }),
  renderer: L.canvas({ tolerance: matchMedia("(pointer: coarse)").matches ? 12 : 4 }),
  maxZoom: closestZoom,
  attributionControl: false,
  // A zoom that is still under way would undo a jump to another map.
  zoomAnimation: false,
  fadeAnimation: false,
});
view.createPane("background").style.zIndex = "100";
const backgrounds = L.svg({ pane: "background", padding: 1 });
const picture = L.layerGroup().addTo(view);
const dots = L.layerGroup();
const highlight = L.layerGroup().addTo(view);
/** @type {SiteMap | undefined} */
let shown;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(string | Node)[]} children
 */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * @param {Record<string, string | number>} place
 */
function address(place) {
  return `#${Object.entries(place)
    .map(([key, value]) => `${key}=${encodeURIComponent(value)}`)
    .join("&")}`;
}

/**
 * @param {Record<string, string | number>} place
 * @param {string} text
 * @param {string[]} details
 */
function link(place, text, ...details) {
  const detail = details.filter(Boolean).join(" · ");
  return Object.assign(element("a", text, detail && element("small", detail)), { href: address(place) });
}

/**
 * @param {SiteMap} map
 * @param {number} index
 * @param {Marker} marker
 */
function openPopup(map, index, marker) {
  const doors = site.doors.filter((door) => door.from === map.id && door.marker === index);
  const exits = new Map(doors.map(({ to, x, y }) => [`${to} ${x} ${y}`, { map: to, x, y }]));
  const content = element(
    "div",
    element("h2", nameOf(marker)),
    element("small", [marker.name && marker.type, marker.room].filter(Boolean).join(" · ")),
    ...[...exits.values()].map((exit) => link(exit, `Go to ${maps.get(exit.map)?.title}`)),
    element(
      "table",
      ...marker.properties.map(([key, value]) => element("tr", element("th", key), element("td", value))),
    ),
  );
  const { x: width, y: height } = view.getSize();
  L.popup({ minWidth: 190, maxWidth: Math.min(360, width - 70), maxHeight: Math.max(120, height / 2 - 60) })
    .setLatLng(bounds(marker.box).getCenter())
    .setContent(content)
    .openOn(view);
  highlight.clearLayers().addLayer(L.rectangle(bounds(marker.box), { color: "#fff", weight: 2, interactive: false }));
}

/** @param {SiteMap} map */
function showMap(map) {
  shown = map;
  const whole = bounds([0, 0, map.width, map.height]);
  const minZoom = Math.min(-map.deepest, 0);
  view.options.minZoom = minZoom;
  picture.clearLayers();
  dots.clearLayers();
  if (map.background) {
    const style = { stroke: false, fillColor: map.background, fillOpacity: 1, interactive: false };
    picture.addLayer(L.rectangle(whole, { ...style, renderer: backgrounds }));
  }
  const levels = { minZoom, maxNativeZoom: 0, zoomOffset: map.deepest, bounds: whole };
  picture.addLayer(L.tileLayer(`${encodeURI(map.tiles)}{z}/{x}/{y}.png`, levels));

  for (const { box } of map.rooms)
    picture.addLayer(
      L.rectangle(bounds(box), { color: "#fff", opacity: 0.3, weight: 1, fill: false, interactive: false }),
    );

  const doors = new Set(site.doors.filter((door) => door.from === map.id).map((door) => door.marker));
  for (const [index, marker] of map.markers.entries()) {
    const style = doors.has(index) ? { radius: 6, fillColor: "#7cc4ff" } : { radius: 4, fillColor: "#ffd166" };
    L.circleMarker(bounds(marker.box).getCenter(), { ...style, color: "#14161b", weight: 1.5, fillOpacity: 1 })
      .bindTooltip(() => element("span", nameOf(marker)))
      .on("click", (event) => {
        L.DomEvent.stop(event);
        openPopup(map, index, marker);
      })
      .addTo(dots);
  }
  document.title = map.title === site.title ? site.title : `${map.title} – ${site.title}`;
  byId("title").replaceChildren(map.title, element("span", document.title.slice(map.title.length)));
  byId("toggle").hidden = map.markers.length === 0;
  showList();
  document.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
}

function showDots() {
  const isClear = view.getZoom() >= -1 || (shown?.markers.length ?? 0) <= mostDistantMarkers;
  if (byId("markers").checked && isClear) dots.addTo(view);
  else dots.remove();
  byId("hint").hidden = isClear || !byId("markers").checked;
}

/** @param {string[]} words */
function* search(words) {
  const matches = (/** @type {string[]} */ ...texts) => {
    const text = texts.join(" ").normalize().toLowerCase();
    return words.every((word) => text.includes(word));
  };
  const nearestFirst = [...site.maps].sort((a, b) => Number(b === shown) - Number(a === shown));
  const where = (/** @type {SiteMap} */ map) => (site.maps.length > 1 ? map.title : "");
  for (const map of site.maps) if (matches(map.title)) yield link({ map: map.id }, map.title, "map");
  for (const map of nearestFirst)
    for (const { name } of map.rooms)
      if (matches(name)) yield link({ map: map.id, room: name }, name, "room", where(map));
  const byName = (/** @type {Marker} */ { name, type }) => matches(name, type);
  const byValue = (/** @type {Marker} */ marker) =>
    !byName(marker) && matches(marker.name, marker.type, ...marker.properties.map(([, value]) => value));
  for (const fits of [byName, byValue])
    for (const map of nearestFirst) {
      const found = [...map.markers.entries()].filter(([, marker]) => fits(marker));
      // A room may hold hundreds of one kind, which make one result.
      const kinds = Map.groupBy(found, ([index, one]) => (one.room ? `${one.room}\n${nameOf(one)}` : index));
      for (const [first, ...others] of kinds.values()) {
        if (!first) continue;
        const [object, marker] = first;
        const count = others.length > 0 ? `${others.length + 1} of them` : "";
        const why = fits === byValue ? (marker.properties.find(([, value]) => matches(value))?.join(": ") ?? "") : "";
        yield link({ map: map.id, object }, nameOf(marker), why.slice(0, 60), count, marker.room, where(map));
      }
    }
}

function showList() {
  const words = byId("search").value.normalize().toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length > 0) {
    const found = [];
    for (const result of search(words)) if (found.push(result) > mostResults) break;
    const count = found.length > mostResults ? `The first ${mostResults}` : `${found.length || "Nothing"} found`;
    byId("list").replaceChildren(element("p", count), ...found.slice(0, mostResults));
    return;
  }
  const rows = site.maps.flatMap((map) => {
    const row = link({ map: map.id }, map.title);
    row.style.setProperty("--depth", String(map.depth));
    if (map !== shown) return [row];
    row.setAttribute("aria-current", "page");
    const rooms = map.rooms.map(({ name }) => link({ map: map.id, room: name }, name));
    for (const room of rooms) room.style.setProperty("--depth", String(map.depth + 1));
    return [row, ...rooms];
  });
  byId("list").replaceChildren(element("h2", "Maps"), ...rows);
}

function followAddress() {
  const place = new URLSearchParams(location.hash.slice(1));
  const number = (/** @type {string} */ key) => Number.parseFloat(place.get(key) ?? "");
  const map = maps.get(place.get("map") ?? "") ?? site.maps[0];
  const room = map.rooms.find(({ name }) => name === place.get("room"));
  const marker = map.markers[number("object")];
  const at = Number.isFinite(number("x") + number("y")) ? point(number("x"), number("y")) : undefined;
  const still = { animate: false, reset: true }; // A pan would round the centre to a pixel of the screen.

  view.closePopup();
  highlight.clearLayers();
  if (map !== shown) showMap(map);
  if (marker) {
    view.setView(bounds(marker.box).getCenter(), Math.max(marker.box[2], marker.box[3]) < 32 ? 1 : 0, still);
    openPopup(map, number("object"), marker);
  } else if (at && Number.isFinite(number("zoom"))) {
    view.setView(at, Math.round(number("zoom")), still);
  } else if (at) {
    view.setView(at, 0, still);
    highlight.addLayer(L.circleMarker(at, { radius: 16, color: "#7cc4ff", fill: false, interactive: false }));
  } else {
    const area = bounds(room?.box ?? [0, 0, map.width, map.height]);
    view.fitBounds(area, { ...still, maxZoom: 2 });
    if (room) highlight.addLayer(L.rectangle(area, { color: "#7cc4ff", weight: 2, fill: false, interactive: false }));
  }
  showDots();
}

/** @param {boolean} open */
function showPanel(open) {
  byId("menu").setAttribute("aria-expanded", String(open));
  byId("menu").textContent = open ? "Close" : "Browse";
}

view.on("moveend", () => {
  const { lng, lat } = view.getCenter();
  const place = { map: shown?.id ?? "", x: Math.round(lng), y: Math.round(lat), zoom: view.getZoom() };
  history.replaceState(null, "", address(place));
  byId("map").classList.toggle("crisp", view.getZoom() >= 0);
  showDots();
});
view.on("popupclose", () => highlight.clearLayers());
byId("menu").addEventListener("click", () => showPanel(byId("menu").getAttribute("aria-expanded") === "false"));
byId("list").addEventListener("click", () => showPanel(false));
byId("search").addEventListener("input", showList);
byId("search").addEventListener("keydown", ({ key }) => key === "Enter" && byId("list").querySelector("a")?.click());
byId("markers").addEventListener("change", showDots);
addEventListener("hashchange", followAddress);
followAddress();
