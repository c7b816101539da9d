"""A stand-in camera that is steered with the name of one of `scenes.faulty_views`."""

import time
from dataclasses import dataclass

from tests.camera import scenes
from vision.simulate import SimulatedCamera


@dataclass
class Stills:
    name: str

    def steer(self, order):
        self.name = order

    def open(self):
        self._camera, self._views = SimulatedCamera(), scenes.faulty_views()
        return self

    def read(self):
        time.sleep(0.05)
        return self._camera.shoot(self._views[self.name])

    def meter(self, focus=False):
        pass
