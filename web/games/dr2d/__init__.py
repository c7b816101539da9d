"""Des Robots et Des Dalles on the web: what its templates draw with, and the floor editor."""

from web.games.dr2d import screens
from web.games.dr2d.floors import blueprint

blueprint.record_once(lambda setup: setup.app.jinja_env.globals.update(dr2d=screens))
blueprint.add_app_template_filter(screens.centre, "dr2d_centre")
blueprint.add_app_template_filter(screens.position, "dr2d_position")

__all__ = ["blueprint"]
