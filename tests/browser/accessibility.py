from axe_playwright_python.sync_playwright import Axe


def assert_accessible(page):
    """axe-core finds no serious or critical fault on the page as it stands."""
    found = Axe().run(page).response["violations"]
    faults = [
        (fault["id"], [node["html"][:200] for node in fault["nodes"][:3]])
        for fault in found
        if fault["impact"] in ("serious", "critical")
    ]
    assert not faults, f"{page.url}: {faults}"
