"""Prints, as JSON, the text that the apps on this desktop say they show, once two walks of their trees agree."""
import json
import sys
import time

import gi

gi.require_version("Atspi", "2.0")
from gi.repository import Atspi, GLib

SCREEN = Atspi.CoordType.SCREEN
NAMED = {"push button", "toggle button", "check box", "radio button", "page tab", "menu", "menu item", "list item",
         "table column header", "column header", "label", "table cell"}
SCALE = int(sys.argv[1])


def inside(box, clip):
    return (box[0] >= clip[0] and box[1] >= clip[1] and box[0] + box[2] <= clip[0] + clip[2]
            and box[1] + box[3] <= clip[1] + clip[3])


def rect(extents):
    return [extents.x, extents.y, extents.width, extents.height]


def lines_of(node):
    offset, count = 0, min(Atspi.Text.get_character_count(node), 3000)
    while offset < count:
        line = Atspi.Text.get_string_at_offset(node, offset, Atspi.TextGranularity.LINE)
        end = line.start_offset + len(line.content.rstrip())
        yield line.content, rect(Atspi.Text.get_range_extents(node, line.start_offset, end, SCREEN))
        offset = max(line.end_offset, offset + 1)


def walk(node, clip):
    role = node.get_role_name()
    # A tool bar's buttons have names, but show icons.
    if not node.get_state_set().contains(Atspi.StateType.SHOWING) or role in ("tool bar", "password text"):
        return
    interfaces = node.get_interfaces()
    box = rect(node.get_extents(SCREEN)) if "Component" in interfaces else clip
    if role in ("scroll pane", "viewport"):
        clip = box
    is_square_button = role in ("push button", "toggle button") and box[2] < 1.3 * box[3]
    is_icon = is_square_button or "Image" in interfaces and node.get_image_size().x > 0
    if role in ("label", "text") and "Text" in interfaces:
        yield from ((text, line) for text, line in lines_of(node) if inside(line, clip) and inside(line, grown(box)))
    elif role in NAMED and not is_icon and inside(box, clip) and box[2] >= 5 * len(node.get_name()):
        yield node.get_name(), box
    if node.get_child_count() < 500:
        for index in range(node.get_child_count()):
            child = node.get_child_at_index(index)
            if child:
                yield from walk(child, clip)


def grown(box):
    return [box[0] - 2, box[1] - 2, box[2] + 4, box[3] + 4]


def labels():
    desktop = Atspi.get_desktop(0)
    found = []
    for app in filter(None, map(desktop.get_child_at_index, range(desktop.get_child_count()))):
        for window in filter(None, map(app.get_child_at_index, range(app.get_child_count()))):
            for text, box in walk(window, [0, 0, 1920 // SCALE, 1080 // SCALE]):
                label = {"text": " ".join(text.split()),
                         "box": dict(zip(("x", "y", "width", "height"), (SCALE * side for side in box)))}
                if any(map(str.isalnum, text)) and min(box[2:]) > 3 and label not in found:
                    found.append(label)
    return found


before, deadline = [], time.monotonic() + 120
while time.monotonic() < deadline:
    time.sleep(1)
    while GLib.MainContext.default().iteration(False):
        pass
    try:
        now = labels()
    except GLib.Error:
        continue
    if now and [label["box"] for label in now] == [label["box"] for label in before]:
        print(json.dumps(now))
        sys.exit()
    before = now
sys.exit("No app showed a steady tree")
