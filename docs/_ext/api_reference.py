"""Show a class that has no public constructor without one, and say where its values come from."""


def hide_constructor(app, what, name, obj, options, signature, returns):
    return ("", None) if what == "class" and hasattr(obj, "_made_by") else None


def name_maker(app, what, name, obj, options, lines):
    if what == "class" and hasattr(obj, "_made_by"):
        lines += ["", f"It comes from {obj._made_by}.", ""]


def setup(app):
    app.connect("autodoc-process-signature", hide_constructor)
    app.connect("autodoc-process-docstring", name_maker)
    return {"parallel_read_safe": True}
