"""Keep an exercise from changing the names that the rest of its lesson needs.

A learner who copies a lesson's code into an exercise copies names such as `fit` too. Later cells
would then show the exercise's numbers under the lesson's prose.
"""

from typing import Any

from IPython.core.getipython import get_ipython


def protect_lesson_names() -> None:
    """After each cell that calls `check`, put back any name that another cell had set."""
    shell = get_ipython()
    if shell is None:
        return
    names, before = shell.user_ns, dict(shell.user_ns)
    lesson: dict[str, Any] = {}

    def after_cell(result: Any) -> None:
        changed = {
            name: value
            for name, value in names.items()
            if not name.startswith("_") and (name not in before or before[name] is not value)
        }
        if 'check("' not in result.info.raw_cell:
            lesson.update(changed)
        elif reused := sorted(changed.keys() & lesson.keys()):
            names.update({name: lesson[name] for name in reused})
            print("These names have their earlier values again, for the lesson:", ", ".join(reused))
        before.update(names)

    shell.events.register("post_run_cell", after_cell)
