"""Donne au site ses styles et, sous le thème Furo, ses gabarits et ses couleurs."""

from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.typing import ExtensionMetadata

ICI = Path(__file__).parent


def regler(app: Sphinx, config: Config) -> None:
    config.html_math_renderer = "katex"
    # Équations et figures sont numérotées par page.
    config.numfig, config.numfig_secnum_depth = True, 1
    config.numfig_format |= {"figure": "Figure %s.", "table": "Tableau %s."}
    config.html_static_path.insert(0, str(ICI / "statique"))
    config.html_scaled_image_link = False
    styles = ["katex/katex.min.css", "blocs.css"]
    if config.html_theme == "furo":
        styles = ["katex/katex.min.css", "texte.css", "blocs.css", "navigation.css"]
        config.html_js_files.append(("clavier.js", {}))
        config.templates_path.append(str(ICI / "gabarits"))
        config.html_theme_options.setdefault("top_of_page_buttons", [])
        config.html_copy_source = config.html_use_index = config.html_domain_indices = False
        config.pygments_style = config.pygments_style or "a11y-high-contrast-light"
        config.pygments_dark_style = "a11y-dark"
    config.html_css_files[:0] = [(style, {}) for style in styles]


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("config-inited", regler, priority=900)
    return {}
