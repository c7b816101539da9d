from flask import g
from hypothesis import given
from hypothesis import strategies as st
from jinja2 import ChoiceLoader, DictLoader, Undefined, pass_context
from markupsafe import Markup, escape

from companion.base.languages import Speaker
from companion.base.text import _
from web.drawings import Drawings
from web.templating import escaped


def test_a_drawing_is_shared_until_what_it_shows_changes():
    drawings, made = Drawings(), iter("abc")
    asked = [("log", 1), ("log", 1), ("news", 1), ("log", 2)]
    assert [drawings.get(key, shows, lambda: next(made)) for key, shows in asked] == ["a", "a", "b", "c"]


def test_a_reused_piece_knows_only_what_it_is_given_and_follows_names_and_language(serve):
    app = serve().rig.app
    piece = DictLoader({"piece.html": "{{ secret }}{{ _('watching') }} {{ Player(seat) }}"})
    app.jinja_env.loader = ChoiceLoader([piece, app.jinja_env.loader])
    page = app.jinja_env.from_string("{{ reuse('piece.html', seat=seat) }}")

    def drawn(language, names, seat):
        with app.app_context():
            g.speaker = Speaker(language, names)
            return page.render(seat=seat, secret="Cylon")

    assert drawn("en", ["Ana", "Bo"], 0) == "watching Ana"
    assert drawn("en", ["Ana", "Bo"], 1) == "watching Bo"
    assert drawn("en", ["Ana", "<b>"], 1) == "watching &lt;b&gt;"
    assert drawn("fr", ["Ana", "<b>"], 1) == f"{Speaker('fr')(_('watching'))} &lt;b&gt;"


TYPED = st.text("&<>'\"\n aé’")


@given(
    TYPED
    | TYPED.map(Markup)
    | st.lists(TYPED)
    | st.integers()
    | st.floats()
    | st.sampled_from([None, True, Undefined()])
)
def test_values_are_escaped_just_as_markupsafe_does(value):
    assert escaped(value) == escape(value)


def test_a_games_function_can_ask_for_the_templates_context(bench):
    page = bench.app.jinja_env.from_string(
        "{% for n in [1] %}{% set inner = '<' %}{{ look_up('inner') }}{{ look_up('outer') }}{% endfor %}"
    )
    assert page.render(look_up=pass_context(lambda context, name: context[name]), outer=2) == "&lt;2"
