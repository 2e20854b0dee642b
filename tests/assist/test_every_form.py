"""Each feature answers under each form, on a sound poem and on a faulty one."""

import pytest

from syllabify_lsp.assist.actions import plan_actions
from syllabify_lsp.assist.completion import plan_completions
from syllabify_lsp.assist.hints import Hinter
from syllabify_lsp.assist.hover import hover
from syllabify_lsp.assist.places import place_at
from tests.kept_forms import KEPT
from tests.poems import ENGINE, analyse, edited, found


@pytest.mark.parametrize("form", [it for it in KEPT if it not in ("haibun", "monoku")])
def test_a_lengthened_last_line(form):
    above, _, last = KEPT[form].rpartition("\n")
    text = f"{above}\nAnd just {last}"
    analysis = analyse(text, form=form)
    row, before = len(analysis.source) - 1, found(text, form=form)
    assert len(Hinter(analysis).hints(0, row)) == len(list(filter(None, analysis.source)))
    assert f"{form}: " in hover(place_at(analysis, row, 1), ENGINE, markdown=False)[1]
    assert plan_completions(analysis, row, 1)() == []
    actions = plan_actions(analysis, (row, 1), (row, 1), asked=True)()
    assert actions
    for action in actions:
        if action.finding and action.edits:
            assert len(found(edited(text, action.edits), form=form)) < len(before), action.title
