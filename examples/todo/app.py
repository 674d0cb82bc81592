"""A to-do list in GTK 3, for docs/testing.md to test."""
import gi

gi.require_version("Gtk", "3.0")
from gi.repository import Gtk

entry = Gtk.Entry(placeholder_text="New task", hexpand=True)
add = Gtk.Button(label="Add", sensitive=False)
tasks = Gtk.Box(orientation=Gtk.Orientation.VERTICAL, spacing=4, vexpand=True)
tasks.get_accessible().set_name("Tasks")
summary = Gtk.Label(label="0 left", xalign=0)


def count(*_):
    summary.set_text(f"{sum(not task.get_active() for task in tasks.get_children())} left")


def add_task(*_):
    if entry.get_text().strip():
        task = Gtk.CheckButton(label=entry.get_text().strip(), visible=True)
        task.connect("toggled", count)
        tasks.add(task)
        entry.set_text("")
        count()


entry.connect("changed", lambda _: add.set_sensitive(bool(entry.get_text().strip())))
entry.connect("activate", add_task)
add.connect("clicked", add_task)

top = Gtk.Box(spacing=6)
column = Gtk.Box(orientation=Gtk.Orientation.VERTICAL, spacing=10, margin=12)
for box, parts in ((top, (entry, add)), (column, (top, tasks, summary))):
    for part in parts:
        box.add(part)
window = Gtk.Window(title="To do", child=column, default_width=320, default_height=240)
window.connect("destroy", Gtk.main_quit)
window.show_all()
Gtk.main()
