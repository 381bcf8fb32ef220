from axe_playwright_python.sync_playwright import Axe


def violations_of(page):
    """All that axe-core finds on the page as it stands."""
    return [
        f"{page.url}: {fault['id']} {[node['html'][:200] for node in fault['nodes'][:3]]}"
        for fault in Axe().run(page).response["violations"]
    ]


def assert_accessible(page):
    assert not (faults := violations_of(page)), "\n".join(faults)
