"""Runs the panels with no window and no painter, and works them as a user would."""

from imgui_bundle import imgui, implot

from evo3d.lab.desk import Desk
from evo3d.lab.setups import set_up
from evo3d.lab.simulation import Simulation
from evo3d.render.following import follow
from evo3d.render.view import View
from evo3d.storage.preferences import Preferences
from evo3d.ui.panels import Panels

Key = imgui.Key


class Driver:
    """The run starts paused. Set `status` to show the panels that instead of the real one."""

    def __init__(
        self,
        experiment="open-range",
        size=(1920, 1080),
        scale=1.0,
        settings=None,
        world="meadow",
        **options,
    ):
        self.contexts = imgui.create_context(), implot.create_context()
        imgui.set_current_context(self.contexts[0])
        implot.set_current_context(self.contexts[1])
        self.io = imgui.get_io()
        self.io.set_ini_filename("")
        self.io.backend_flags |= imgui.BackendFlags_.renderer_has_textures.value
        self.io.config_mac_osx_behaviors = False
        self.size, self.status = size, None
        self.simulation = Simulation(set_up(world, experiment, None, settings), playing=False)
        self.view, self.preferences = View(), Preferences(scale=scale)
        self.desk = Desk(self.simulation)
        self.panels = Panels(self.desk, self.view, self.preferences, **options)
        self.bench = self.panels.bench
        self.settle()

    def close(self):
        self.desk.autosaves = False
        self.desk.close()
        self.simulation.close()
        implot.destroy_context(self.contexts[1])
        imgui.destroy_context(self.contexts[0])

    def draw(self, seconds=1 / 60):
        self.desk.tick(0)
        status = self.status or self.simulation.status
        follow(self.view, status.frame)
        self.io.display_size, self.io.delta_time = imgui.ImVec2(*self.size), seconds
        imgui.new_frame()
        self.free = self.panels.draw(status)
        imgui.render()

    def settle(self):
        """Let the simulation obey, files be read and written, and cards find their height."""
        self.simulation.wait()
        if not self.desk.study:  # a test may want to see its progress
            self.desk.wait()
        for _ in range(3):
            self.draw(0.2)

    def run(self, seasons):
        self.simulation.skip(seasons)
        self.settle()

    @property
    def frame(self):
        return self.simulation.status.frame

    @property
    def widgets(self):
        return self.panels.widgets

    @property
    def words(self):
        return [text for text, _ in self.panels.canvas.words]

    def says(self, phrase):
        return any(phrase in text for text in self.words)

    def beside(self, label):
        """The words on the same line as a label, to its right in the same card."""
        drawn = self.panels.canvas.words
        box = next(box for text, box in reversed(drawn) if text == label and box.height < 17)
        line = [(b.x, text) for text, b in drawn if b.y == box.y and 0 < b.x - box.x < 240]
        return min(line)[1]

    def point(self, name, along=0.5):
        x, y, width, height = self.widgets[name]
        self.io.add_mouse_pos_event(x + width * along, y + height / 2)
        self.draw()

    def button(self, down):
        self.io.add_mouse_button_event(0, down)
        self.draw()

    def click(self, *names):
        for name in names:
            self.point(name)
            self.button(True)
            self.button(False)
            self.settle()

    def drag(self, name, along):
        self.point(name)
        self.button(True)
        self.point(name, along)
        self.button(False)
        self.settle()

    def hover(self, name):
        self.point(name)
        for _ in range(4):
            self.draw(0.3)

    def scroll(self, name, notches):
        self.point(name)
        self.io.add_mouse_wheel_event(0, -notches)
        self.settle()

    def press(self, *keys):
        for down in (True, False):
            for key in keys:
                self.io.add_key_event(key, down)
            self.draw()
        self.settle()

    def type(self, name, text, then=Key.enter):
        self.click(name)
        self.press(Key.backspace)
        self.io.add_input_characters_utf8(text)
        self.draw()
        if then:
            self.press(then)

    def select(self, animal_id):
        self.view.selected = int(animal_id)
        self.settle()
