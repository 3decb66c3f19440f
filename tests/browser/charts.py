"""Exporting the chart that is on the screen, for the browser tests to share."""

from user import downloaded


def unfold_exports(page):
    opener = page.get_by_role("button", name="Export", exact=True)
    if opener.get_attribute("aria-expanded") == "false":
        opener.click()


def exported(page, kind):
    unfold_exports(page)
    return downloaded(page, f"Export {kind}")
