"""Settings for Sphinx."""

project = html_title = "PCA by hand"
extensions = ["myst_nb"]
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
nb_execution_mode = "off"
nb_code_prompt_show = "Show the result"
nb_code_prompt_hide = "Hide the result"
nb_scroll_outputs = False
exclude_patterns = ["_cache"]

html_theme = "sphinx_book_theme"
html_theme_options = {
    "use_download_button": False,
    "use_fullscreen_button": False,
    "footer_content_items": [],
    "pygments_light_style": "a11y-high-contrast-light",
    "pygments_dark_style": "a11y-high-contrast-dark",
}
html_context = {"default_mode": "auto"}
html_css_files = ["pages.css"]
html_js_files = [("sliders.js", {"defer": "defer"}), ("frames.js", {"defer": "defer"})]
html_js_files += [("pages.js", {"defer": "defer"})]
html_copy_source = False
html_show_search_summary = False  # summaries cannot be fetched from file://
