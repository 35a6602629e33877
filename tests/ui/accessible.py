"""Reads and works a window's controls over AT-SPI, as a screen reader does.

It speaks D-Bus directly, because that lets it ask for a whole level of the tree at once. One round
trip a question would wait for a frame each while the arena plays.
"""

from dataclasses import dataclass, field

from gi.repository import Gio, GLib

ATSPI = "org.a11y.atspi."
PROPERTIES = "org.freedesktop.DBus.Properties"
TIMEOUT_MS = 30000
WINDOW_COORDINATES = 1
STATES = {"checked": 4, "expanded": 10, "focused": 12, "pressed": 20, "selected": 23,
          "sensitive": 24, "invalid": 36}


def connect(address):
    flags = Gio.DBusConnectionFlags
    return Gio.DBusConnection.new_for_address_sync(
        address, flags.AUTHENTICATION_CLIENT | flags.MESSAGE_BUS_CONNECTION, None, None)


def call(bus, owner, path, interface, method, signature=None, *arguments):
    packed = GLib.Variant(f"({signature})", arguments) if signature else None
    return bus.call_sync(owner, path, interface, method, packed, None, 0, TIMEOUT_MS).unpack()


@dataclass(eq=False)
class Control:
    """One node of the tree, as it was when read. Roles have GTK's names, such as "text box"."""

    bus: Gio.DBusConnection = field(repr=False)
    owner: str = field(repr=False)
    path: str = field(repr=False)
    parent: "Control" = field(default=None, repr=False)
    name: str = ""
    role: str = ""
    children: list = field(default_factory=list, repr=False)

    def call(self, interface, method, *arguments):
        return call(self.bus, self.owner, self.path, ATSPI + interface, method, *arguments)

    def get(self, interface, key):
        return call(self.bus, self.owner, self.path, PROPERTIES, "Get", "ss", ATSPI + interface,
                    key)[0]

    def walk(self):
        yield self
        for child in self.children:
            yield from child.walk()

    def outline(self, depth=0):
        """The named nodes as indented text, for a failure's message."""
        line = f"{'  ' * depth}{self.role}: {self.name!r}\n" if self.name else ""
        return line + "".join(child.outline(depth + bool(line)) for child in self.children)

    def has(self, state):
        low, high = self.call("Accessible", "GetState")[0]
        return bool((high << 32 | low) >> STATES[state] & 1)

    def press(self):
        assert self.call("Action", "DoAction", "i", 0)[0], f"{self} did not respond"

    def select(self, index):
        assert self.call("Selection", "SelectChild", "i", index)[0]

    @property
    def description(self):
        return self.get("Accessible", "Description")

    @property
    def extents(self):
        """x, y, width and height within its window."""
        return self.call("Component", "GetExtents", "u", WINDOW_COORDINATES)[0]

    @property
    def value(self):
        return self.get("Value", "CurrentValue")

    @value.setter
    def value(self, number):
        call(self.bus, self.owner, self.path, PROPERTIES, "Set", "ssv", ATSPI + "Value",
             "CurrentValue", GLib.Variant("d", number))

    @property
    def text(self):
        return self.call("Text", "GetText", "ii", 0, self.get("Text", "CharacterCount"))[0]

    @text.setter
    def text(self, text):
        assert self.call("EditableText", "SetTextContents", "s", text)[0]


def read_tree(bus, owner, path):
    """The tree under one object. Nodes that vanish while it is read are left blank."""
    context = GLib.MainContext.default()
    waiting = set()

    def ask(control, interface, method, arguments, take):
        def finish(_bus, result):
            waiting.remove(finish)
            try:
                take(bus.call_finish(result).unpack()[0])
            except GLib.Error:
                pass

        waiting.add(finish)
        bus.call(owner, control.path, interface, method, arguments, None, 0, TIMEOUT_MS, None,
                 finish)

    def visit(child_path, parent):
        control = Control(bus, owner, child_path, parent)
        accessible = ATSPI + "Accessible"
        ask(control, PROPERTIES, "Get", GLib.Variant("(ss)", (accessible, "Name")),
            lambda name: setattr(control, "name", name))
        ask(control, accessible, "GetRoleName", None, lambda role: setattr(control, "role", role))
        ask(control, accessible, "GetChildren", None,
            lambda children: control.children.extend(visit(at, control) for _, at in children))
        return control

    root = visit(path, None)
    while waiting:
        context.iteration(True)
    return root
