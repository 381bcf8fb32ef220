import argparse
import tempfile

from playwright.sync_api import sync_playwright

from tools.driver.chromium import CHROMIUM, FLAGS
from tools.driver.site import Site
from tools.table import figures, screenshots

JOBS = {"figures": figures.measure, "screenshots": screenshots.retake}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.table")
    parser.add_argument("job", choices=JOBS)
    job = JOBS[parser.parse_args().job]
    if CHROMIUM is None:
        parser.error("needs Chromium on PATH (Debian: apt-get install chromium)")
    with tempfile.TemporaryDirectory() as data_dir, sync_playwright() as playwright:
        site = Site(data_dir).start()
        try:
            job(site, playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS))
        finally:
            site.kill()


if __name__ == "__main__":
    main()
